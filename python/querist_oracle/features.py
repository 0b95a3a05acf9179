"""Features as a user declares them, and their values on the wire."""

from collections.abc import Mapping, Sequence
from typing import Any

from .contract import messages


class Ordered:
    """The ascending values of an ordinal feature: `Ordered("calm", "breezy", "stormy")`."""

    def __init__(self, *values: object) -> None:
        self.values = values


Domain = type[bool] | range | Ordered | Sequence[object]
Features = Mapping[str, Domain] | Sequence[str]


class Feature:
    """One feature: its message, and the Python value for each number on the wire."""

    def __init__(self, name: str, domain: Domain) -> None:
        self.name = name
        self.values: Sequence[object]
        self.first = 0
        self.message = messages.Feature(name=name)
        if domain is bool:
            self.values = (False, True)
            self.message.kind = messages.FEATURE_KIND_BOOLEAN
        elif isinstance(domain, range) and domain.step == 1:
            self.values, self.first = domain, domain.start
            self.message.kind = messages.FEATURE_KIND_INTEGER
            self.message.min, self.message.max = domain.start, domain.stop - 1
        elif isinstance(domain, Ordered | range):
            self._list(messages.FEATURE_KIND_ORDINAL,
                       domain.values if isinstance(domain, Ordered) else sorted(domain))
        elif isinstance(domain, list | tuple):
            self._list(messages.FEATURE_KIND_NOMINAL, domain)
        else:
            raise TypeError(f'the feature "{name}" must be bool, a range, a list or Ordered(...), '
                            f"not {domain!r}")
        if not self.values:
            raise ValueError(f'the feature "{name}" has no values')

    def _list(self, kind: int, values: Sequence[object]) -> None:
        self.values = tuple(values)
        self.message.kind = kind
        self.message.values.extend(map(str, values))
        if len(set(self.message.values)) < len(values):
            raise ValueError(f'the feature "{self.name}" has a value twice')

    def value(self, number: int) -> object:
        last = self.first + len(self.values) - 1
        if not self.first <= number <= last:
            raise ValueError(f'the value {number} of "{self.name}" is outside its range '
                             f"{self.first}..{last}")
        return self.values[number - self.first]


def declare(features: Features) -> list[Feature]:
    if isinstance(features, Mapping):
        return [Feature(name, domain) for name, domain in features.items()]
    if isinstance(features, str) or len(set(features)) < len(features):
        raise ValueError("give the features as a list of different names, or as a dict")
    return [Feature(name, bool) for name in features]


def decode(instance: Any, features: Sequence[Feature]) -> dict[str, Any] | None:
    """The values by name, or None where some are unknown. Raises ValueError where it is amiss."""
    if len(instance.values) != len(features):
        raise ValueError(f"an instance has {len(instance.values)} values "
                         f"for {len(features)} features")
    if any(index >= len(features) for index in instance.unknown):
        raise ValueError("an unknown value belongs to no feature")
    if instance.unknown:
        return None
    return {feature.name: feature.value(number)
            for feature, number in zip(features, instance.values)}
