"""Runs the ```console blocks of a page, and compares what they print with what the page shows.

A line that starts with "$ " is a command; it goes on while lines end in a backslash. The lines up
to the next command are its output: stdout, or stderr and then stdout. "..." stands for any text
within a line, and alone on a line for any number of lines. A command must exit with 0, unless it
ends in a comment such as "# exit 4". All commands of a page share one bash, in a scratch folder
with a copy of examples/, with python/ and with `querist` on the PATH.
"""

import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Step:
    line: int
    command: str
    shown: list = field(default_factory=list)

    @property
    def exit_code(self):
        stated = re.search(r"# exit (\d+)$", self.command)
        return int(stated[1]) if stated else 0


def steps_of(text):
    steps, inside = [], False
    for number, line in enumerate(text.splitlines(), 1):
        if line.startswith("```"):
            inside = line == "```console"
        elif not inside:
            continue
        elif steps and steps[-1].command.endswith("\\"):
            steps[-1].command += "\n" + line
        elif line.startswith("$ "):
            steps.append(Step(number, line[2:]))
        else:
            steps[-1].shown.append(line)
    return steps


def matches(shown, printed):
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..."
        else ".*".join(map(re.escape, line.rstrip().split("..."))) + r" *\n"
        for line in shown)
    return re.fullmatch(pattern, printed) is not None


def check_page(page, querist, skip=lambda command: False):
    """Runs the page in the folder of the fixture `querist`, but for the commands to `skip`."""
    steps = [step for step in steps_of(page.read_text()) if not skip(step.command)]
    assert steps, f"{page} has no commands"
    shutil.copytree(ROOT / "examples", querist.folder / "examples")
    (querist.folder / "python").symlink_to(ROOT / "python")
    records = querist.folder / ".console"
    records.mkdir()
    (records / "querist").symlink_to(querist.path)
    script = ""
    for step in steps:
        record = shlex.quote(str(records / str(step.line)))
        script += f"{{ {step.command}\n}} >{record}.out 2>{record}.err; echo $? >{record}.code\n"
    subprocess.run(["bash", "-o", "pipefail", "-c", script], cwd=querist.folder, timeout=600,
                   env={**querist.env, "PATH": f"{records}:{querist.env['PATH']}"},
                   stdin=subprocess.DEVNULL, check=True)
    for step in steps:
        out, err, code = (
            (records / f"{step.line}.{kind}").read_text() for kind in ("out", "err", "code"))
        report = f"{page}:{step.line}: $ {step.command}\nexit {code}{err}{out}"
        assert int(code) == step.exit_code, report
        assert matches(step.shown, out) or matches(step.shown, err + out), report
