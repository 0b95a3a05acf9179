"""`querist.connect`, and learners from outside under `querist bench`."""

import csv
import json
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PRINTER = """Paper: A4, A3, Label
Copies: 1..9
Duplex
never: Paper = [A3, Label] & Copies >= 5  # too heavy
Duplex -> Paper != Label
"""


@pytest.fixture(autouse=True)
def printer(querist):
    querist.env["PYTHONPATH"] = str(ROOT / "python")
    querist.env["PYTHONDONTWRITEBYTECODE"] = "1"
    querist.write("printer.constraints", PRINTER)


def rows_of(querist):
    with open(querist.folder / "bench.csv", newline="") as file:
        return list(csv.DictReader(file))


def test_each_kind_of_question_is_a_line(package, querist):
    querist.write("t.horn", "A -> B\nB & C -> false\n")
    with package.connect(querist.serve("t.horn")[1]) as oracle:
        assert [oracle.member(["A", "B"]), oracle.member({"A": True})] == [True, False]
        assert oracle.implication(["A", "C"], False)
        breach = oracle.implication(["B"], ["A"]).counterexample
        assert breach.label and breach.instance == {"A": False, "B": True, "C": False}
        assert oracle.equivalence(rules=[(["A"], ["B"]), (["B", "C"], False)])
        assert oracle.equivalence(concept=False).counterexample.label
        assert oracle.counts == {"membership": 2, "implication": 2, "equivalence": 2}

    oracle = package.connect(querist.serve("printer.constraints", "--messages")[1])
    assert oracle.features["Copies"] == range(1, 10)
    assert oracle.classify({"Paper": "A3", "Copies": 5})[1:] == (False, "too heavy")
    heavy = {"Paper": ["A3", "Label"], "Copies": [{"min": 5, "max": 6}, {"min": 7}]}
    assert oracle.equivalence(never=[heavy]).counterexample.instance["Duplex"]
    assert oracle.equivalence(never=[heavy, {"Duplex": True, "Paper": "Label"}])


def test_a_question_that_the_oracle_lacks_is_named(package, querist):
    querist.write("t.csv", "size,ok\n1,yes\n2,no\n3,no\n")
    oracle = package.connect(querist.serve("t.csv", "--label", "ok")[1])
    assert [oracle.member(row) for row in oracle.pool] == [True, False, False]
    with pytest.raises(package.QueristError, match="answers no ConstraintOracle"):
        oracle.equivalence(never=[])


def test_the_example_stands_beside_the_built_in_learner_with_the_oracles_counts(querist):
    querist.write("counted.py", f"""import json, os, runpy
counts = runpy.run_path({str(ROOT / "examples/python/learner.py")!r})["oracle"].counts
json.dump(counts, open(os.environ["QUERIST_SEED"] + ".json", "w"))""")
    groups = querist.json("bench", "--target", "printer.constraints", "--seeds", 2,
                          "--outside", f"example: {sys.executable} counted.py")["groups"]
    assert [(g["learner"], g["correct"], g["overlap"]) for g in groups] == [
        ("constraints", 2, 1), ("example", 2, 1)]
    for row in rows_of(querist)[2:]:
        own = json.loads((querist.folder / f"{row['seed']}.json").read_text())
        assert {kind: int(row[kind]) for kind in own} == own and len(own) == 2
        assert row["status"] == "exact" and row["curve"].endswith(f" {row['questions']}=0")
        assert int(row["rules_sent"]) > int(row["largest_hypothesis"]) > 0
    page = querist.run("report", "bench.csv", "--output", "-").stdout
    for group in groups:
        assert f"{group['learner']} on printer.constraints: {group['questions']:.1f} q" in page


def test_a_budget_stops_an_outside_learner(querist):
    querist.run("bench", "--target", "printer.constraints", "--seeds", 1, "--max-questions", 4,
                "--learners", "passive", "--", sys.executable, ROOT / "examples/python/learner.py")
    (row,) = rows_of(querist)
    assert (row["learner"], row["status"], row["questions"]) == ("learner.py", "stopped", "4")


@pytest.mark.parametrize("command, status, overlap, failure", [
    ("echo 'never: Paper != A4 & Copies > 4'; echo 'Duplex -> Paper != Label'",
     "approximate", 1, ""),
    ("echo '{\"constraints\": []}'", "approximate", 30 / 54, ""),
    ("test \"$QUERIST_GIVEN\" != [] && echo '{\"concept\": false}'", "approximate", 0, ""),
    ("sleep 60", "stopped", 30 / 54, ""),
    ("true", "failed", None, "printed no result"),
    ("echo thinking", "failed", None, "prints just its result"),
    ("echo broken >&2; exit 7", "failed", None, "broken"),
])
def test_the_referee_judges_what_a_learner_prints(querist, command, status, overlap, failure):
    (group,) = querist.json(
        "bench", "--target", "printer.constraints", "--seeds", 1, "--counterexamples", "none",
        "--learners", "passive", "--outside", f"mine: {command}",
        *["--max-time", "0.2"] * (status == "stopped"), code=1 if failure else 0)["groups"]
    (row,) = rows_of(querist)
    assert (row["status"], group["correct"]) == (status, overlap == 1)
    assert group["overlap"] == (overlap and pytest.approx(overlap)) and failure in row["failure"]


def test_an_edited_learner_is_run_again(querist):
    for rule in ("never: Duplex", "never: Paper = A3"):
        querist.write("mine.sh", f"echo '{rule}'")
        querist.run("bench", "--target", "printer.constraints", "--seeds", 1,
                    "--learners", "passive", "--outside", "sh mine.sh")
    assert len({row["overlap"] for row in rows_of(querist)}) == 2


def test_a_name_beside_a_range_comes_as_that_name(package, querist):
    querist.write("t.constraints", "n: auto, 1..1000000000\nm: 1..9\nalways: n > m")
    with package.connect(querist.serve("t.constraints")[1]) as oracle:
        assert [oracle.member({"n": n, "m": 5}) for n in ("auto", 5, 6)] == [True, False, True]
        assert oracle.classify({"n": "auto", "m": 1}).instance["n"] == "auto"
        with pytest.raises(ValueError, match="'auto', 1, ... 1000000000"):
            oracle.member({"n": 0, "m": 5})
