"""A fitted model as a function of instances."""

import importlib
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from querist_oracle.slips import Slip

from .values import Instance


class Model(Protocol):
    """A classifier in the manner of scikit-learn."""

    def predict(self, rows: Any, /) -> Any: ...


def _is_regressor(model: Any) -> bool:
    """By scikit-learn's tags, in their new form or the old."""
    if hasattr(model, "__sklearn_tags__"):
        return bool(model.__sklearn_tags__().estimator_type == "regressor")
    return getattr(model, "_estimator_type", None) == "regressor"


def predicts(model: Model, names: Sequence[str], positive: object) -> Callable[[Instance], bool]:
    """Whether `model` gives an instance the class `positive`.

    A model that was fitted on named columns gets them by name, and any other in the features'
    order.
    """
    if _is_regressor(model):
        raise TypeError(
            f"{type(model).__name__} predicts numbers, and not classes. Give a function that says "
            "which numbers are a yes: lambda x: model.predict([list(x.values())])[0] > 0.5")
    classes = [getattr(each, "item", lambda: each)() for each in getattr(model, "classes_", [0, 1])]
    if positive is None and set(classes) != {0, 1}:
        raise ValueError(f"say which class is the concept, with positive= one of {classes}")
    if positive is not None and hasattr(model, "classes_") and positive not in classes:
        raise ValueError(f"positive={positive!r} is not one of the model's classes {classes}")
    wanted = 1 if positive is None else positive

    def is_wanted(rows: Any) -> bool:
        try:
            found = model.predict(rows)[0]
        except Exception as error:
            raise Slip(f"the model cannot predict: {error!r}") from error
        is_class = found in classes if positive is None else not (
            isinstance(found, float) and not found.is_integer() and found not in classes)
        if not is_class:
            raise Slip(f"the model predicted {found!r}, which is not a class. Name the class "
                       "with positive=, or give a function that returns True or False")
        return bool(found == wanted)

    if not hasattr(model, "feature_names_in_"):
        return lambda instance: is_wanted([[instance[n] for n in names]])
    columns = list(model.feature_names_in_)
    if set(columns) != set(names):
        raise ValueError(f"the model was fitted on {columns}, but the features are {list(names)}")
    frame = importlib.import_module("pandas").DataFrame
    return lambda instance: is_wanted(frame([instance], columns=columns))
