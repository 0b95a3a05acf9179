"""Writes random spaces whose rules relate numbers, as .constraints files.

usage: drawn_spaces.py FOLDER [--count N] [--seed N] [--large]

A space has 3 to 8 numbers, a few other features and 2 to 5 rules. With --large it has 30 numbers
among 100 features, and 10 relations. Each rule refuses some cases that the others allow.
"""

import argparse
import math
import random
import re
from pathlib import Path

# In a rule, L stands for a limit, K for a small factor, C for a small offset and M for a modulus.
ON_ONE = ["x % M = 0", "x is a power of 2", "x <= L", "x >= L"]
ON_TWO = ["x <= y", "x < y", "x <= y + C", "x + C <= y", "x >= K * y", "x <= K * y", "x != y",
          "x + y <= L", "x + y >= L", "x * y <= L", "x * y >= L", "x % y = 0", "x % y = 0",
          "x % (2 * y) = 0", "x = y"]
ON_THREE = ["x + y <= z", "x * y <= z", "x + y + z <= L", "x * y * z <= L", "x % (y * z) = 0"]
DRAWS = 3000
MOST_CASES_OF_A_GROUP = 4e6


def drawn_number(rng):
    """Its values, and how they are declared."""
    if rng.random() < 0.6:
        low, high = rng.choice([0, 1, 1, 1, 2]), rng.choice([8, 16, 30, 64, 100, 256, 500, 1000])
        return range(low, high + 1), f"{low}..{high}"
    first, step = rng.randint(0, 4), rng.choice([2, 8, 10, 32])
    values = rng.choice([[2 ** i for i in range(first, first + rng.randint(4, 9))],
                         [step * i for i in range(1, rng.randint(6, 20))]])
    return values, ", ".join(map(str, values))


def as_python(rule, features):
    """Code that says whether a case meets the rule."""
    rule = re.sub(r"(?<== )[a-z]\w*", lambda w: w[0] if w[0] in features else repr(w[0]), rule)
    rule = rule.replace(" = [", " in [").replace(" = ", " == ").replace(" & ", " and ")
    rule = re.sub(r"(\w+) is a power of 2", r"(\1 > 0 and \1 & (\1 - 1) == 0)", rule)
    rule = re.sub("never: (.*)", r"\1 -> False", rule.removeprefix("always: "))
    guard, _, rest = rule.rpartition(" -> ")
    return compile(f"not ({guard or True}) or ({rest})", "rule", "eval")


def drawn_rule(rng, numbers, others, cases, shapes):
    shape = rng.choice(rng.choice(shapes))
    names = dict(zip("xyz", rng.sample(sorted(numbers), 3)))
    if any(0 in numbers[names[v]] for v in re.findall("[yz]", shape.partition("%")[2])):
        return None
    words = names | {"K": rng.choice([2, 3, 4, 5, 8, 10]), "C": rng.randint(1, 9),
                     "M": rng.choice([2, 3, 4, 8, 10, 16])}
    rule = re.sub(r"\b[xyzKCM]\b", lambda word: str(words[word[0]]), shape)
    if rule.endswith("L"):
        some = max(eval(rule[:-5], {}, rng.choice(cases)), 1)
        rule = rule[:-1] + str(rng.choice(
            [some, 2 ** round(math.log2(some)), round(some, 1 - len(str(some)))]))
    if rng.random() > 0.35 and shape not in ("x <= L", "x = y"):
        return "always: " + rule
    guard = rng.choice(sorted(others))
    if others[guard][0] is False:
        return f"{rng.choice(['', '', 'not '])}{guard} -> {rule}"
    return f"{guard} = {rng.choice(others[guard])} -> {rule}"


def drawn_space(rng, is_large):
    numbers, others, lines = {}, {}, []
    for i in range(30 if is_large else rng.randint(3, 8)):
        numbers[f"n{i}"], text = drawn_number(rng)
        lines.append(f"n{i}: {text}")
    for i in range(70 if is_large else rng.randint(1, 4)):
        others[f"o{i}"] = [False, True] if rng.random() < 0.75 else ["slow", "fast", "safe"]
        lines.append(f"o{i}" + (": slow, fast, safe" if len(others[f"o{i}"]) > 2 else ""))
    values = numbers | others
    cases = [{name: rng.choice(values[name]) for name in values} for _ in range(DRAWS)]
    shapes = [ON_TWO, ON_TWO, ON_TWO, ON_THREE] + ([] if is_large else [ON_ONE])
    rules, groups, wanted = [], [], 10 if is_large else rng.randint(2, 5)
    for _ in range(1000):
        rule = drawn_rule(rng, numbers, others, cases, shapes)
        if not rule or len(rules) == wanted:
            continue
        scope = set(re.findall(r"\b[no]\d+", rule))
        group = scope.union(*(each for each in groups if each & scope))
        code = as_python(rule, values)
        kept = [case for case in cases if eval(code, {}, case)]
        size = math.prod(len(values[name]) for name in group)
        if max(10, 0.02 * len(cases)) < len(kept) < 0.99 * len(cases) and (
                is_large or size <= MOST_CASES_OF_A_GROUP):
            rules.append(rule)
            groups = [each for each in groups if not each & scope] + [group]
            # Fresh values for the other features keep the cases varied.
            cases = [rng.choice(kept) | {name: rng.choice(values[name]) for name in values
                                         if not any(name in each for each in groups)}
                     for _ in range(DRAWS)]
    return "\n".join([*lines, "", *rules, ""])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--large", action="store_true")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for seed in range(args.seed, args.seed + args.count):
        (args.folder / f"drawn-{seed}.constraints").write_text(
            drawn_space(random.Random(seed), args.large))


if __name__ == "__main__":
    main()
