"""Instances and concepts, between the user's own Python values and the program's."""

import difflib
from collections.abc import Iterable, Mapping
from typing import Any

from querist_oracle.contract import messages
from querist_oracle.features import Feature, Features, declare

Instance = dict[str, Any]
"""A value for each feature, by its name."""

Given = Mapping[str, Any] | Iterable[str]
"""An instance, or the names of its true features. A Boolean feature that is left out is false."""

Concept = dict[str, Any]
"""For some features, what is allowed: a list of values, or `{"min": ..., "max": ...}`."""


def by_name(given: Given) -> Instance:
    if hasattr(given, "items"):  # A row of pandas is no Mapping.
        return dict(given.items())
    return dict.fromkeys([given] if isinstance(given, str) else given, True)


class Schema:
    """The declared features, in order."""

    def __init__(self, features: Features) -> None:
        self.features = declare(features)
        self._places = {feature.name: place for place, feature in enumerate(self.features)}

    def place(self, name: str) -> int:
        if name in self._places:
            return self._places[name]
        near = difflib.get_close_matches(str(name), self._places, n=1)
        raise ValueError(f'"{name}" is not a feature'
                         + (f'; did you mean "{near[0]}"?' if near else ""))

    def __getitem__(self, name: str) -> Feature:
        return self.features[self.place(name)]

    def complete(self, given: Given) -> Instance:
        named = by_name(given)
        for name in named:
            self.place(name)
        for feature in self.features:
            if feature.name not in named and feature.message.kind != messages.FEATURE_KIND_BOOLEAN:
                raise ValueError(f'the instance has no value for "{feature.name}"')
        return {feature.name: named.get(feature.name, False) for feature in self.features}

    def spellings(self, given: Given) -> dict[str, str]:
        return {name: self[name].spelling(value) for name, value in self.complete(given).items()}

    def typed(self, name: str, value: Any) -> Any:
        """What the program's JSON says of a feature, with the values that the user declared."""
        if isinstance(value, list):
            return [self.typed(name, each) for each in value]
        if isinstance(value, dict):
            return {end: self.typed(name, each) for end, each in value.items()}
        return None if value is None else self[name].value(self[name].number(value))

    def read(self, json: Mapping[str, Any]) -> dict[str, Any]:
        """An instance or a concept of the program's JSON."""
        return {name: self.typed(name, value) for name, value in json.items()}

    def text(self, concept: Concept) -> str:
        """A concept in the notation of the files: `Duplex & Copies >= 50`."""
        return " & ".join(self._condition(self[name], allowed)
                          for name, allowed in concept.items()) or "true"

    @staticmethod
    def _condition(feature: Feature, allowed: Any) -> str:
        name, spelt = feature.name, feature.spelling
        if feature.message.kind == messages.FEATURE_KIND_BOOLEAN:
            return name if allowed[0] else f"not {name}"
        if isinstance(allowed, list):
            parts = [f"{spelt(each['min'])}..{spelt(each['max'])}" if isinstance(each, dict)
                     else spelt(each) for each in allowed]
            return f"{name} = {parts[0]}" if len(parts) == 1 else f"{name} = [{', '.join(parts)}]"
        low, high = spelt(allowed["min"]), spelt(allowed["max"])
        if low == high:
            return f"{name} = {low}"
        if low == spelt(feature.values[0]):
            return f"{name} <= {high}"
        if high == spelt(feature.values[-1]):
            return f"{name} >= {low}"
        return f"{low} <= {name} <= {high}"
