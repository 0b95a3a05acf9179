"""What a run found, and what can be done with it."""

import datetime
import html
import json
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .program import flags, run
from .values import Given, Instance, Schema, by_name

_MOST_SHOWN = 100


@dataclass(frozen=True)
class Check:
    """The verdict on one instance, which is true where the instance is valid."""

    valid: bool
    broken: list[dict[str, Any]]
    """The constraints that it breaks, as in `Result.constraints`."""
    repairs: list[Instance]
    """Each gives the features to change, with their new values."""
    basis: str
    """Either "answered", where this very instance was asked, or "proved" or "inferred"."""

    def __bool__(self) -> bool:
        return self.valid


class Result:
    """The result of `learn`. `json` is the program's own, as docs/results.md describes it."""

    def __init__(self, data: dict[str, Any], text: str, schema: Schema,
                 answers: list[dict[str, Any]]) -> None:
        self.json = data
        self.learner: str = data["learner"]
        self.status: str = data["status"]
        self.store = os.path.abspath(data["store"])
        self.questions: int = data["queries"]["total"]
        """Asked over this call and all that it carried on."""
        self._text = text.rstrip("\n")
        self._schema = schema
        self._answers = answers

    @property
    def constraints(self) -> list[dict[str, Any]]:
        """Each has `never` (or else `when` and `relation`), its `text`, `certain` and `reason`."""
        return [self._constraint(each) for each in self.json.get("constraints", [])]

    @property
    def transcript(self) -> list[dict[str, Any]]:
        """A row for each answer, for `pandas.DataFrame`.

        It has the features, and then `label`, `note`, `answer` (its number), `time` and
        `retracted`. Such a name that a feature has taken ends in an underscore.
        """
        rows = []
        for answer in self._answers:
            example = answer.get("example", {})
            row = self._schema.read(example.get("declared", example.get("instance")) or {})
            time = datetime.datetime.fromtimestamp(answer["time_ms"] / 1000, datetime.timezone.utc)
            for name, value in {"label": {"yes": True, "no": False}.get(example.get("label")),
                                "note": example.get("note", ""), "answer": answer["id"],
                                "time": time, "retracted": answer["retracted"]}.items():
                while name in row:
                    name += "_"
                row[name] = value
            rows.append(row)
        return rows

    def check(self, instance: Given = (), /, **values: object) -> Check:
        """Judges one instance: `check({"Paper": "A3"})`, or `check(Paper="A3", Duplex=True)`."""
        spelt = self._schema.spellings({**by_name(instance), **values})
        items = [f"{name}={value}" for name, value in spelt.items()]
        reply = self._command("check", "--", *items, codes=(0, 1))
        return Check(reply["valid"], [self._constraint(each) for each in reply["broken"]],
                     [self._schema.read(repair) for repair in reply["repairs"]], reply["basis"])

    def count(self) -> int:
        """The number of valid instances."""
        return int(self._command("count")["count"])

    def sample(self, size: int | None = None, *, seed: int = 0) -> list[Instance]:
        """Valid instances, drawn uniformly; with no size, all of them."""
        return self._instances("sample", all=size is None, size=size, seed=seed)

    def cover(self, strength: int = 2) -> list[Instance]:
        """Few valid instances that hold every valid combination of `strength` values."""
        return self._instances("cover", strength=strength)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the JSON, which every command of the program reads."""
        Path(path).write_text(json.dumps({**self.json, "store": self.store}, indent=2) + "\n")

    def report(self, path: str | os.PathLike[str]) -> None:
        """Writes a page of HTML with the evidence, the learning curve and the transcript."""
        self._output("report", f"--output={os.fspath(path)}")

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        def row(cell: str, *texts: str) -> str:
            return "<tr>" + "".join(f'<{cell} style="text-align:left">{html.escape(text)}</{cell}>'
                                    for text in texts) + "</tr>"

        constraints = self.constraints
        if not constraints or self.status == "inconsistent":
            return f"<pre>{html.escape(self._text)}</pre>"
        opening = html.escape(self._text.partition("\n\n")[0]).replace("\n", "<br>")
        rows = [row("td", ("never: " if "never" in each else "") + each["text"],
                    "certain" if each["certain"] else "not proved", each["reason"])
                for each in constraints[:_MOST_SHOWN]]
        if len(constraints) > _MOST_SHOWN:
            rows.append(row("td", f"and {len(constraints) - _MOST_SHOWN} more", "", ""))
        closing = " ".join([f"Questions asked: {self.questions}.", *self.json["notes"]])
        return (f"<p>{opening}</p><table><thead>{row('th', 'constraint', 'how sure', 'reason')}"
                "</thead>"
                f"<tbody>{''.join(rows)}</tbody></table><p>{html.escape(closing)}</p>")

    def _constraint(self, given: dict[str, Any]) -> dict[str, Any]:
        known = {"certain": given["certain"], "reason": given.get("reason", ""),
                 "outcome": given.get("outcome")}
        if "relation" in given:
            return {"when": self._schema.read(given["when"]), "relation": given["relation"],
                    "text": given["text"], **known}
        never = self._schema.read(given["never"])
        return {"never": never, "text": self._schema.text(never), **known}

    def _instances(self, command: str, **options: object) -> list[Instance]:
        return [self._schema.read(each)
                for each in self._command(command, *flags(options))["instances"]]

    def _command(self, command: str, *arguments: str, codes: tuple[int, ...] = (0,)) -> Any:
        return json.loads(self._output(command, "--json", *arguments, codes=codes))

    def _output(self, command: str, *arguments: str, codes: tuple[int, ...] = (0,)) -> str:
        with tempfile.TemporaryDirectory(prefix="querist-") as folder:
            path = os.path.join(folder, "result.json")
            self.save(path)
            return run(command, path, *arguments, codes=codes)
