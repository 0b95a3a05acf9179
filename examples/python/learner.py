"""A learner of forbidden combinations, for `querist bench --outside`. See docs/python.md."""

from typing import Any

import querist

Values = dict[str, Any]


def covers(combination: Values, instance: Values) -> bool:
    return all(instance[name] == value for name, value in combination.items())


def shrunk(negative: Values) -> Values:
    """The values that seem to matter: changing any other one still got a no."""
    combination = dict(negative)
    for name, values in oracle.features.items():
        wider = {other: value for other, value in combination.items() if other != name}
        if any(covers(wider, positive) for positive in positives):
            continue
        changed = {**negative, name: values[-1] if negative[name] == values[0] else values[0]}
        if oracle.member(changed):
            positives.append(changed)
        else:
            combination, negative = wider, changed
    return combination


oracle = querist.connect()
never: list[Values] = []
positives = oracle.given
while example := oracle.equivalence(never=never).counterexample:
    if example.label:
        positives.append(example.instance)
        never = [each for each in never if not covers(each, example.instance)]
    else:
        never.append(shrunk(example.instance))
oracle.submit(never=never)
