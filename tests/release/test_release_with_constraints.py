"""What commit bffc469 stored still opens whole, and resumes."""

import json
import shutil
import sqlite3
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
MADE = HERE / "made-with-constraints"


@pytest.mark.parametrize("name", sorted(path.stem for path in MADE.glob("*.sql")))
def test_a_store_opens_whole_and_resumes_to_the_same_rules(querist, name):
    """The folder of its run is gone, as for a store from another machine."""
    shutil.copytree(HERE / "inputs", querist.folder, dirs_exist_ok=True)
    store = sqlite3.connect(querist.folder / "s")
    store.executescript((MADE / f"{name}.sql").read_text())
    store.close()
    old = list(map(json.loads, (MADE / f"{name}.jsonl").read_text().splitlines()))

    def assert_answers_are_as_they_were():
        lines = querist.run("answers", "list", "s", "--json").stdout.splitlines()
        assert all(was.items() <= json.loads(line).items() for was, line in zip(old, lines))
        assert len(lines) >= len(old) > 0
    assert_answers_are_as_they_were()
    assert "<h1" in querist.run("report", "s", "--output", "-").stdout

    is_person = name in ("person", "merged")
    result = querist.json("resume", "s", "--output", "new.json", input="", code=3 * is_person)
    assert result["queries"]["total"] >= len(old)
    assert_answers_are_as_they_were()
    if not is_person:
        querist.run("diff", "--exit-code", "new.json", MADE / f"{name}.json")


@pytest.mark.parametrize("name", ["program.json", "scaled.json", "program.constraints"])
def test_a_result_still_allows_the_same(querist, name):
    assert querist.json("count", MADE / name)["count"] == "30"
