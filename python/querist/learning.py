"""`learn`: one run of the program, with a function or a model as its oracle."""

import csv
import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from querist_oracle import Oracle
from querist_oracle.features import Features
from querist_oracle.server import Classifier

from .answering import Desk
from .fingerprint import fingerprint
from .models import Model, predicts
from .program import failure, flags, program, run
from .progress import ProgressLine, is_watched
from .result import Result
from .values import Given, Schema

Examples = Iterable[Given | tuple[Given, bool]]
_HAS_RESULT = (0, 3, 4)  # The exit codes of a run that finished, stopped or was inconsistent.


def learn(features: Features, function: Classifier | Model, *, learner: str = "constraints",
          positive: object = None, examples: Examples | str | os.PathLike[str] | None = None,
          store: str | os.PathLike[str] | None = None, concept: str = "", oracle_id: str = "",
          jobs: int = 1, progress: bool | Callable[[int], object] | None = None,
          **options: object) -> Result:
    """Learns for which instances `function` says yes.

    `features` is a list of Boolean features, or maps each name to `bool`, a `range`, a list of
    values, `Ordered(...)` or `Steps(...)`. `function` gets a dict of values by name, and returns
    True, False or None for "cannot tell", alone or in a pair with a reason; an exception that it
    raises for its arguments is a no with its text. In its place may stand
    a fitted model; the concept is then its class `positive`.

    `examples` are known already: positive instances, pairs of an instance and its label, a data
    frame of positives, or a table's path. Each answer goes into `store` as it comes, and a later
    call with that store carries on. The store refuses another `oracle_id`, which is by default the
    function's name, and answers that no longer hold.
    `progress` is a switch, or gets the number of answers so far.

    Any other keyword is an option of `querist learn`: `max_questions=100`, `seed=2`, `trace=True`.
    Ctrl-C returns the result so far, with the status "stopped".
    """
    schema = Schema(features)
    known = re.findall(r"^  ([a-z][\w-]*)  ", run("learn", "--help"), re.MULTILINE)
    if learner not in known:
        raise ValueError(f"learner={learner!r} is not one of {', '.join(known)}")
    command = [program(), "learn", learner]
    name = getattr(function, "__qualname__", type(function).__qualname__)
    if not oracle_id:
        options.setdefault("oracle_version", fingerprint(function))
    if hasattr(function, "predict"):
        function = predicts(function, [feature.name for feature in schema.features], positive)
        name += f" class {1 if positive is None else positive}"
        concept = concept or ("" if positive is None else f"class {positive}")
    elif not callable(function):
        raise TypeError(f"{function!r} is neither a function nor a model with predict()")
    elif positive is not None:
        raise ValueError("positive= names a class of a model; a function returns True or False")

    desk = Desk(function, jobs)
    token = secrets.token_hex(16)  # Other users of this machine can reach the port.
    with tempfile.TemporaryDirectory(prefix="querist-") as scratch, Oracle(
            features, desk.classify, concept=concept, oracle_id=oracle_id or f"python:{name}",
            jobs=jobs, token=token) as oracle:
        folder = Path(scratch)
        if isinstance(examples, str | os.PathLike):
            options["examples"] = os.fspath(examples)
        elif examples is not None:
            options.update(_write_examples(examples, schema, folder / "examples.csv"))
        command += flags({"oracle": oracle.address, "answers": store and os.fspath(store),
                          "output": folder / "result.json", "retry_for": "2s", **options})
        text = _run_learner(command, token, folder, desk, progress, bool(options.get("trace")))
        data = json.loads(Path(str(options.get("output", folder / "result.json"))).read_bytes())

    if desk.first_exception and not desk.has_worked and data.get("nothing_worked"):
        raise desk.first_exception
    if resume := data.pop("resume", None):
        text = text.replace(resume, f"the same call, with store={data['store']!r}")
    answers = run("answers", "export", "--json", os.path.abspath(data["store"]))
    return Result(data, text, schema, [json.loads(line) for line in answers.split("\n") if line])


def _write_examples(examples: Any, schema: Schema, path: Path) -> dict[str, object]:
    """Returns the options that read them."""
    names = [feature.name for feature in schema.features]
    label = "label"
    while label in map(str.lower, names):
        label += "_"
    rows = examples.to_dict("records") if hasattr(examples, "to_dict") else list(examples)
    with open(path, "w", newline="", encoding="utf-8") as file:
        table = csv.writer(file, quoting=csv.QUOTE_ALL)
        table.writerow([*names, label])
        for row in rows:
            is_pair = isinstance(row, tuple) and len(row) == 2 and not isinstance(row[1], str)
            instance, is_positive = row if is_pair else (row, True)
            if is_positive not in (True, False):
                raise ValueError(f"an example's label is {is_positive!r}, and not True or False")
            table.writerow([*schema.spellings(instance).values(), "yes" if is_positive else "no"])
    return {"examples": path, "label": label} if rows else {}


def _run_learner(command: list[str], token: str, folder: Path, desk: Desk,
                 progress: bool | Callable[[int], object] | None, is_traced: bool) -> str:
    """Returns the result as text."""
    line = ProgressLine()
    if progress is None:
        progress = is_watched() and not is_traced
    show = line if progress is True else progress
    told = 0

    with open(folder / "out", "wb") as out, open(folder / "err", "wb") as err, open(
            folder / "err", encoding="utf-8", errors="replace") as messages:
        def tick() -> None:
            nonlocal told
            if is_traced:
                sys.stderr.write(messages.read())
            if show and (show is line or desk.answered > told):
                told = desk.answered
                show(told)

        # In a session of its own, so that it gets one signal for one Ctrl-C.
        learner = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=out, stderr=err,
                                   env={**os.environ, "QUERIST_TOKEN": token},
                                   start_new_session=True)
        try:
            desk.attend(learner, tick)
            tick()
        except KeyboardInterrupt:
            if learner.returncode not in _HAS_RESULT:
                raise
            line.clear()
            print("Stopped by Ctrl-C; this is the result so far.", file=sys.stderr)
        except Exception:
            line.clear()
            sys.stderr.write(messages.read())  # It says where the answers are kept.
            raise
        line.clear()
    if learner.returncode not in _HAS_RESULT:
        raise failure(learner.returncode, (folder / "err").read_text("utf-8", "replace"))
    return (folder / "out").read_text("utf-8", "replace")
