"""The line that shows a run going on, in a terminal or a notebook."""

import sys
import time

_INTERVAL = 0.2


def is_watched() -> bool:
    return "ipykernel" in sys.modules or sys.stderr.isatty()


class ProgressLine:
    def __init__(self) -> None:
        self._start = self._drawn = time.monotonic()
        self._width = 0

    def __call__(self, answered: int) -> None:
        now = time.monotonic()
        if now - self._drawn < _INTERVAL:
            return
        self._drawn = now
        minutes, seconds = divmod(int(now - self._start), 60)
        line = f"{answered} question{'s' * (answered != 1)} answered; {minutes}:{seconds:02}"
        self._width = len(line)
        print("\r" + line, end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)
        self._width = 0
