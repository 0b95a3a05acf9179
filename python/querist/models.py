"""A fitted model as a function of instances."""

import importlib
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from .values import Instance


class Model(Protocol):
    """A classifier in the manner of scikit-learn."""

    def predict(self, rows: Any, /) -> Any: ...


def predicts(model: Model, names: Sequence[str], positive: object) -> Callable[[Instance], bool]:
    """Whether `model` gives an instance the class `positive`.

    A model that was fitted on named columns gets them by name, and any other in the features'
    order.
    """
    classes = [getattr(each, "item", lambda: each)() for each in getattr(model, "classes_", [0, 1])]
    if positive is None and set(classes) != {0, 1}:
        raise ValueError(f"say which class is the concept, with positive= one of {classes}")
    if positive is not None and hasattr(model, "classes_") and positive not in classes:
        raise ValueError(f"positive={positive!r} is not one of the model's classes {classes}")
    wanted = 1 if positive is None else positive

    if not hasattr(model, "feature_names_in_"):
        return lambda instance: bool(model.predict([[instance[n] for n in names]])[0] == wanted)
    columns = list(model.feature_names_in_)
    if set(columns) != set(names):
        raise ValueError(f"the model was fitted on {columns}, but the features are {list(names)}")
    frame = importlib.import_module("pandas").DataFrame
    return lambda instance: bool(model.predict(frame([instance], columns=columns))[0] == wanted)
