"""Which arguments does Python's open() take together?"""

import os

from querist_oracle import serve


def opens(given: dict[str, bool]) -> bool | tuple[bool, str]:
    values = {"encoding": "utf-8", "errors": "ignore", "newline": "", "buffering": 0}
    arguments = {name: value for name, value in values.items() if given[name]}
    try:
        open(os.devnull, "rb" if given["binary"] else "r", **arguments).close()  # type: ignore
    except ValueError as error:
        return False, str(error)
    return True


serve(["binary", "encoding", "errors", "newline", "buffering"], opens)
