"""Tells one function or model from another that has the same name."""

import hashlib
import inspect
import pickle
from types import CodeType, FunctionType
from typing import Any

_PLAIN = (bool, int, float, str, bytes, type(None))


def _code_parts(code: CodeType) -> list[object]:
    return [code.co_code, code.co_names,
            [_code_parts(each) if isinstance(each, CodeType) else each
             for each in code.co_consts if not isinstance(each, frozenset)]]


def fingerprint(function: Any) -> str:
    """Differs for other code, other plain values that the code has captured, or another fit.

    It cannot see what a function calls or reads in its turn.
    """
    if isinstance(function, FunctionType):
        names = inspect.getclosurevars(function)
        captured = [*names.nonlocals.values(), *(function.__defaults__ or ()),
                    *(value for _, value in sorted(names.globals.items()))]
        state = repr([_code_parts(function.__code__),
                      [each for each in captured if isinstance(each, _PLAIN)]]).encode()
    else:
        try:
            state = pickle.dumps(function)
        except Exception:  # Whatever an object of the user's raises.
            state = type(function).__qualname__.encode()
    return hashlib.sha256(state).hexdigest()[:16]
