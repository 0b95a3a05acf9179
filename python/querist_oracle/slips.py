"""Tells an exception that refuses a function's arguments from a slip in the function itself."""

import dis
from pathlib import Path


class Slip(TypeError):
    """A fault that says nothing about the instance."""


_ALWAYS = (Slip, NameError, ImportError, SyntaxError, MemoryError)
_IN_OWN_CODE = (AttributeError, KeyError, IndexError, TypeError, ZeroDivisionError)
_PACKAGES = Path(__file__).parent.parent


def is_slip(error: Exception) -> bool:
    """Some kinds always are. Others are where they arise in the file of the user's function,
    unless it raises a TypeError or a KeyError on purpose."""
    if isinstance(error, _ALWAYS):
        return True
    steps, step = [], error.__traceback__
    while step is not None:
        folder = Path(step.tb_frame.f_code.co_filename).parent
        if folder not in (_PACKAGES / "querist", _PACKAGES / "querist_oracle"):
            steps.append(step)
        step = step.tb_next
    if not steps:  # The call itself failed, or the package refused what it returned.
        return isinstance(error, TypeError)
    first, last = steps[0].tb_frame.f_code, steps[-1].tb_frame.f_code
    is_raised = dis.opname[last.co_code[steps[-1].tb_lasti]] == "RAISE_VARARGS"
    return (isinstance(error, _IN_OWN_CODE) and first.co_filename == last.co_filename
            and not (is_raised and isinstance(error, TypeError | KeyError)))
