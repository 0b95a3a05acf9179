"""Features as a user declares them, and their values on the wire."""

from collections.abc import Hashable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any

from .contract import messages

_MOST_STEPS = 100_000


class Ordered:
    """The ascending values of an ordinal feature: `Ordered("calm", "breezy", "stormy")`."""

    def __init__(self, *values: object) -> None:
        self.values = values
        self.names = tuple(map(str, values))


class Steps(Ordered):
    """A real-valued feature, with both ends: `Steps(0.1, 2.5, 0.1)`.

    The steps are taken in decimal, so the third value is 0.3 and not 0.30000000000000004.
    """

    def __init__(self, first: float, last: float, step: float) -> None:
        low, high, stride = numbers = [Decimal(str(number)) for number in (first, last, step)]
        if not all(number.is_finite() for number in numbers) or stride <= 0 or low > high:
            raise ValueError(f"Steps({first}, {last}, {step}) must go upwards, by a step above 0")
        if (high - low) / stride > _MOST_STEPS:
            raise ValueError(f"Steps({first}, {last}, {step}) is past the limit of {_MOST_STEPS} "
                             "steps; take larger ones")
        count, over = divmod(high - low, stride)
        if over:
            raise ValueError(f"steps of {step} from {first} miss {last}; end the range at "
                             f"{high - over} or {high - over + stride}")
        decimals = max(0, *(-int(number.as_tuple().exponent) for number in numbers))
        self.names = tuple(f"{low + i * stride:.{decimals}f}" for i in range(int(count) + 1))
        self.values = tuple(map(float if decimals else int, self.names))


class _NamesAndRange(Sequence[object]):
    """Names and then a range, which is never listed."""

    def __init__(self, names: Sequence[object], numbers: range) -> None:
        self.names, self.numbers = names, numbers

    def __len__(self) -> int:
        return len(self.names) + len(self.numbers)

    def __getitem__(self, place: Any) -> Any:
        place = range(len(self))[place]
        named = len(self.names)
        return self.names[place] if place < named else self.numbers[place - named]


Domain = type[bool] | range | Ordered | Sequence[object]
Features = Mapping[str, Domain] | Sequence[str]


class Feature:
    """One feature: its message, and the Python value for each number on the wire."""

    def __init__(self, name: str, domain: Domain) -> None:
        self.name = name
        self.values: Sequence[object]
        self.first = 0
        self._numbers = range(0)
        self.message = messages.Feature(name=name)
        if domain is bool:
            self.values = (False, True)
            self.message.kind = messages.FEATURE_KIND_BOOLEAN
        elif isinstance(domain, range) and domain.step == 1:
            self._range([], domain)
        elif (isinstance(domain, list | tuple) and len(domain) > 1
              and isinstance(domain[-1], range) and domain[-1].step == 1):
            self._range(domain[:-1], domain[-1])
        elif isinstance(domain, Ordered | range):
            ordered = domain if isinstance(domain, Ordered) else Ordered(*sorted(domain))
            self._list(messages.FEATURE_KIND_ORDINAL, ordered)
        elif isinstance(domain, list | tuple):
            self._list(messages.FEATURE_KIND_NOMINAL, Ordered(*domain))
        else:
            raise TypeError(f'the feature "{name}" must be bool, a range, a list, Ordered(...) '
                            f"or Steps(...), not {domain!r}")
        if not self.values:
            raise ValueError(f'the feature "{name}" has no values')

    def _range(self, names: Sequence[object], numbers: range) -> None:
        self._numbers = numbers
        self.values = _NamesAndRange(names, numbers) if names else numbers
        self.first = numbers.start - len(names)
        self.message.kind = messages.FEATURE_KIND_INTEGER
        self.message.min, self.message.max = self.first, numbers.stop - 1
        self.message.names.extend(map(str, names))

    def _list(self, kind: int, listed: Ordered) -> None:
        self.values = listed.values
        self.message.kind = kind
        self.message.values.extend(listed.names)
        if len(set(listed.names)) < len(listed.names):
            raise ValueError(f'the feature "{self.name}" has a value twice')

    def value(self, number: int) -> object:
        last = self.first + len(self.values) - 1
        if not self.first <= number <= last:
            raise ValueError(f'the value {number} of "{self.name}" is outside its range '
                             f"{self.first}..{last}")
        return self.values[number - self.first]

    def number(self, value: Any) -> int:
        """The number on the wire of a value, or of its name."""
        if self.message.kind == messages.FEATURE_KIND_INTEGER:
            if str(value) in self.message.names:
                return self.first + list(self.message.names).index(str(value))
            if not isinstance(value, str) and value == value // 1 and int(value) in self._numbers:
                return int(value)
        else:
            # Arithmetic leaves 0.1 + 0.2 a hair from the step 0.3.
            rounded = float(f"{value:.14g}") if isinstance(value, float) else value
            if (found := self._by_name.get(str(value))) is not None:
                return found
            for candidate in (value, rounded):
                if isinstance(candidate, Hashable) and candidate in self._by_value:
                    return self._by_value[candidate]
        few = len(self.values) <= 8
        known = (", ".join(map(repr, self.values)) if few
                 else f"{self.values[0]!r}, {self.values[1]!r}, ... {self.values[-1]!r}")
        raise ValueError(f'{value!r} is not a value of "{self.name}", which has {known}')

    def spelling(self, value: object) -> str:
        """A value as the program reads and writes it."""
        number = self.number(value)
        if self.message.kind == messages.FEATURE_KIND_BOOLEAN:
            return "true" if number else "false"
        return str(self.message.values[number] if self.message.values else self.value(number))

    @cached_property
    def _by_name(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.message.values)}

    @cached_property
    def _by_value(self) -> dict[object, int]:
        return {value: number for number, value in enumerate(self.values)
                if isinstance(value, Hashable)}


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
