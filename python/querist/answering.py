"""Answers the program's questions with the user's function, until the program ends."""

import queue
import signal
import subprocess
import threading
from collections.abc import Callable

from querist_oracle.server import Classifier, Reply, answer_of

from .values import Instance

_PATIENCE = 0.05  # Seconds between looks at the program, and at the other threads.


class _Abandoned(BaseException):
    """The run has ended. It is no Exception, which the server would print as a fault."""


class Desk:
    """Takes the server's calls to the thread of `attend`.

    So with one job the function runs where the user called `learn`: Ctrl-C reaches it, and it may
    use signals, a database connection or a debugger. With more, it runs on the server's threads.
    """

    def __init__(self, function: Classifier, jobs: int) -> None:
        self._function = function
        self._jobs = jobs
        self._tasks: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._closed = threading.Event()
        self._lock = threading.Lock()
        self.answered = 0
        self.has_worked = False
        self.first_exception: Exception | None = None

    def classify(self, instance: Instance) -> Reply:
        """For the server's threads."""
        reply: queue.SimpleQueue[Reply] = queue.SimpleQueue()

        def answer() -> None:
            said = answer_of(self._function, instance)
            with self._lock:
                self.answered += 1
                self.has_worked = self.has_worked or said.label is True
                self.first_exception = self.first_exception or said.exception
            reply.put(said)

        if self._jobs == 1:
            self._tasks.put(answer)
        else:
            self._answer_here(answer)
        while not self._closed.is_set():
            try:
                return reply.get(timeout=_PATIENCE)
            except queue.Empty:
                pass
        raise _Abandoned

    def _answer_here(self, answer: Callable[[], None]) -> None:
        try:
            answer()
        except BaseException as error:
            fault = error

            def fail() -> None:
                raise fault
            self._tasks.put(fail)

    def attend(self, learner: "subprocess.Popen[bytes]", tick: Callable[[], None]) -> None:
        """Returns or raises only when `learner` has ended, having stored what it was told."""
        try:
            while learner.poll() is None:
                try:
                    task = self._tasks.get(timeout=_PATIENCE)
                except queue.Empty:
                    task = tick
                task()
                tick()
        finally:
            try:
                learner.send_signal(signal.SIGINT)
                learner.wait()
            finally:
                learner.kill()  # After a second Ctrl-C.
                self._closed.set()
