"""Finding and running the `querist` program."""

import os
import shutil
import subprocess
from collections.abc import Mapping


class QueristError(RuntimeError):
    """The program, or an oracle, refused or failed. The message is its own."""


def program() -> str:
    """The path of $QUERIST, or of `querist` on the PATH."""
    name = os.environ.get("QUERIST") or "querist"
    if path := shutil.which(name):
        return os.path.abspath(path)
    raise QueristError(
        f'this package drives the program "{name}", which was not found. In a checkout of Querist, '
        "run `./dev build` and then `sudo cmake --install build`, or set $QUERIST to the path of "
        "its build/querist. docs/installing.md there has other ways")


def flags(options: Mapping[str, object]) -> list[str]:
    """`max_questions=9` as `--max-questions=9`. True is a bare flag, and a list repeats it."""
    words = []
    for name, given in options.items():
        flag = "--" + name.replace("_", "-")
        for value in given if isinstance(given, list | tuple) else [given]:
            if value is not None and value is not False:
                words.append(flag if value is True else f"{flag}={value}")
    return words


def failure(code: int, stderr: str) -> QueristError:
    message = ("\n" + stderr).partition("\nquerist: ")[2] or stderr
    return QueristError(message.strip() or f"the program ended with the code {code}")


def run(*arguments: str, codes: tuple[int, ...] = (0,)) -> str:
    """What the program prints. Any other exit code than `codes` is a QueristError."""
    done = subprocess.run([program(), *arguments], stdin=subprocess.DEVNULL, capture_output=True,
                          encoding="utf-8", errors="replace")
    if done.returncode not in codes or (done.returncode != 0 and not done.stdout):
        raise failure(done.returncode, done.stderr)
    return done.stdout
