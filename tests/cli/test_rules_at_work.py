"""querist check, count, sample and cover, and classify on every form"""

import csv
import io
import itertools
import json
import shlex
import signal
import subprocess
from collections import Counter

import pytest

FEATURES = {"Paper": ["A4", "A3", "Label"], "Copies": range(1, 100), "Duplex": [False, True],
            "Staple": [False, True], "Punch": [False, True]}


def prints(Paper, Copies, Duplex, Staple, Punch):
    return not (Paper != "A4" and Copies >= 50 or Duplex and Paper == "Label"
                or Staple and not Duplex and Copies > 9 or Staple and Punch)


VALID = [row for row in itertools.product(*FEATURES.values()) if prints(*row)]
TOOL = """#!/bin/sh
case "$*" in *-z*-std=c89*) echo "error: -z came with c99" >&2; exit 1;; esac
"""


@pytest.fixture
def printer(examples):
    return examples / "printer/printer.constraints"


@pytest.fixture
def store(querist):
    """A run of a learner of rules on a program with a nominal feature."""
    querist.write("tool", TOOL).chmod(0o755)
    querist.write("f.features", "-z\nstd: default, c89, c99\n")
    querist.run("learn", "horn", "--features", "f.features", "--answers", "run.sqlite", "--output",
                "run.json", "--omit", "default", "--", "./tool", "{}", "-std={std}")
    return "run.sqlite"


def rows_of(found):
    return [tuple(instance.values()) for instance in found["instances"]]


def pairs_of(rows):
    return {pair for row in rows for pair in itertools.combinations(enumerate(row), 2)}


def test_check_gives_the_broken_constraints_and_the_smallest_repairs(querist, printer):
    items = ["--", "Paper=A3", "Copies=70", "Duplex"]
    assert querist.run("check", printer, *items, code=1).stdout == (
        "invalid\nIt breaks:\n  Copies >= 50 only with Paper = A4\n"
        "    the side tray holds 49 sheets\nTo repair it: set Paper = A4, or set Copies = 49\n")
    found = querist.json("check", printer, *items, code=1)
    assert not found["valid"] and found["repairs"] == [{"Paper": "A4"}, {"Copies": 49}]
    assert found["broken"] == [
        {"never": {"Paper": ["A3", "Label"], "Copies": {"min": 50, "max": 99}},
         "certain": True, "reason": "the side tray holds 49 sheets"}]
    assert querist.run("check", printer, "--", "Paper=a4", "Copies=70").stdout == "valid\n"


def test_check_takes_no_items_for_every_flag_off(querist):
    querist.write("cut.constraints", "-b\n-c\nexactly one of: -b, -c")
    assert "add -b, or add -c" in querist.run("check", "cut.constraints", "--", code=1).stdout


def test_check_says_what_a_partial_instance_forces(querist, printer):
    found = querist.json("check", printer, "--partial", "--", "Paper=Label", "Staple")
    assert found["valid"] and not found["complete"] and prints(**found["completion"])
    assert found["forced"] == {"Copies": {"min": 1, "max": 9}, "Duplex": [False], "Punch": [False]}
    stuck = querist.json("check", printer, "--", "Paper=Label", "Staple", "Copies=20", "Duplex=?",
                         code=1)
    assert len(stuck["broken"]) == 2
    assert stuck["repairs"] == [{"Paper": "A4"}, {"Paper": "A3"}, {"Copies": 9}, {"Staple": False}]


@pytest.mark.parametrize("items, message", [
    (["--", "Stapel"], 'did you mean "Staple"?'), (["--", "paper=A4"], 'did you mean "Paper=A4"?'),
    (["--", "Paper=Lable"], 'did you mean "Label"?'), (["--", "A3"], 'did you mean "Paper=A3"?'),
    (["--", "Copies=100"], "from 1 to 99"), (["--", "Paper"], "needs a value"),
    (["--", "Paper=A3", "Paper=A4"], "two values"), (["Staple"], "put -- before")])
def test_check_names_a_slip(querist, printer, items, message):
    assert message in querist.run("check", printer, *items, code=2).stderr


def test_check_takes_a_table(querist, printer):
    querist.write("jobs.csv", "name,Paper,Copies,Duplex,Staple,Punch\n"
                              "memo,A4,3,no,yes,no\nbook,A4,3,no,yes,yes\n")
    assert querist.run("check", printer, "jobs.csv", code=1).stdout == (
        "memo: valid\nbook: invalid: Staple does not go with Punch; to repair it: drop Staple, "
        "or drop Punch\n\n2 rows: 1 valid, 1 invalid.\n")
    found = querist.json("check", printer, "jobs.csv", code=1)
    assert [(row["name"], row["valid"]) for row in found["rows"]] == [
        ("memo", True), ("book", False)]


def test_a_stored_run_gives_the_programs_reasons_answers_and_command(querist, store):
    for rules in (store, "run.json"):
        found = querist.json("check", rules, "--", "-z", "std=c89", code=1)
        assert found["broken"][0]["reason"] == "error: -z came with c99"
        assert {answer["label"] for answer in found["answers"]} == {"no"}
    assert querist.json("check", store, "--", "-std=c99")["instance"] == {"-z": False, "std": "c99"}
    assert sorted(querist.run("cover", store, "--format", "commands").stdout.splitlines()) == [
        "./tool", "./tool -std=c89", "./tool -std=c99", "./tool -z", "./tool -z -std=c99"]
    querist.run("answers", "retract", store, "1")
    assert querist.json("count", store)["count"] == "5"


def test_check_takes_a_command_line_as_it_would_be_run(querist):
    querist.write("head.features", '"-n 1"\n-q\nBytes: none, 1, 1X\n')
    querist.run("learn", "constraints", "--features=head.features", "--split", "--omit=none",
                "--answers=head.sqlite", "--", "head", "{}", "-c {Bytes}", "/dev/null")

    def instance(line, *options, code=0):
        found = querist.json("check", "head.sqlite", *options, "--", *line.split(), code=code)
        return list(found["instance"].values())
    assert instance("head -n 1 -c 1X /dev/null", code=1) == [True, False, "1X"]
    assert instance("-c 1 -q") == [False, True, "1"]
    assert instance("-n 1") == [True, False, "none"]
    assert instance("-n 1 Bytes=?") == [True, False, None]
    assert instance("-n 1", "--partial") == [True, None, None]
    assert querist.json("check", "head.sqlite", "--", "-n", 2)["unlisted"] == ["-n", "2"]
    assert querist.json("count", "head.sqlite", "--", "-n", 1, "-c", 1)["count"] == "2"


def test_classify_refuses_a_value_that_was_never_declared(querist, store):
    querist.write("good.csv", "-z,std\nyes,c89\nyes,default\n")
    querist.write("slip.csv", "-z,std\nyes,c98\n")
    querist.run("export", store, "--output", "run.constraints")
    for rules in ("run.json", store, "run.constraints"):
        rows = querist.json("classify", rules, "good.csv")["rows"]
        assert [row["label"] for row in rows] == ["no", "yes"]
        assert '"c98" is not a value' in querist.run("classify", rules, "slip.csv", code=2).stderr


def test_count_is_exact_and_closes_given_values(querist, printer):
    assert querist.json("count", printer)["count"] == str(len(VALID))
    found = querist.json("count", printer, "--given", "Copies>=50", "--", "Staple")
    assert found["count"] == "50"
    assert found["always"] == {
        "Paper": ["A4"], "Duplex": [True], "Staple": [True], "Punch": [False]}
    assert found["never"]["Copies"] == {"min": 1, "max": 49}
    assert querist.json("count", printer, "--", "Staple", "Punch")["count"] == "0"


def test_sample_lists_all_or_draws_evenly(querist, printer):
    assert sorted(rows_of(querist.json("sample", printer, "--all"))) == sorted(VALID)
    given = ["--given", "Paper=Label", "--given", "Staple"]
    drawn = Counter(rows_of(querist.json("sample", printer, "--size", 1800, *given)))
    assert len(drawn) == 9 and all(150 < count < 250 for count in drawn.values())
    distinct = querist.json("sample", printer, "--size", 9, "--distinct", *given)
    assert set(rows_of(distinct)) == set(drawn)
    first, again, other = (
        querist.run("sample", printer, "--size", 5, "--seed", seed).stdout for seed in (1, 1, 2))
    assert first == again != other and len(list(csv.DictReader(io.StringIO(first)))) == 5


def test_an_endless_list_has_a_cap_and_stops_at_ctrl_c(querist):
    querist.write("many.features", "\n".join(f"x{i}" for i in range(80)))
    cut = querist.json("sample", "many.features", "--all", "--limit", 7, code=3)
    assert cut["truncated"] and len(cut["instances"]) == 7 and cut["count"] == str(2 ** 80)
    lister = querist.start("sample", "many.features", "--all", "--json")
    start = lister.stdout.read(1000)
    lister.send_signal(signal.SIGINT)
    assert json.loads(start + lister.stdout.read())["truncated"] and lister.wait() == 3


def test_cover_holds_every_valid_pair_and_finds_what_rows_miss(querist, printer):
    found = querist.json("cover", printer, "--effort", 0.01)
    assert set(rows_of(found)) <= set(VALID) and pairs_of(rows_of(found)) == pairs_of(VALID)
    assert found["combinations"] == len(pairs_of(VALID))
    lines = querist.run("cover", printer, "--effort", 0.01).stdout.splitlines()
    querist.write("all.csv", "\n".join(lines))
    assert "miss none" in querist.run("cover", printer, "--missing", "all.csv").stderr
    querist.write("some.csv", "\n".join([*lines[:50], "A4,1,no,yes,yes"]))
    report = querist.json("cover", printer, "--missing", "some.csv", code=1)
    assert len(report["missing"]) == len(pairs_of(VALID) - pairs_of(rows_of(found)[:49]))
    refusal = querist.run("cover", printer, "--extend", "some.csv", code=2).stderr
    assert "row 50: invalid: Staple does not go with Punch" in refusal


def test_cover_extends_rows_and_fills_in_their_open_values(querist, printer):
    querist.write("mine.csv", "Paper,Copies,Staple\nA3,17,yes\nLabel,?,no\n")
    rows = rows_of(querist.json("cover", printer, "--extend", "mine.csv", "--effort", 0.01))
    assert rows[0] == ("A3", 17, True, True, False) and rows[1][0] == "Label"
    assert pairs_of(rows) == pairs_of(VALID)


def test_command_lines_keep_values_as_text(querist):
    querist.write("f.features", 'word: "a b", "$(touch x)", "it\'s"')
    call = ["cover", "f.features", "--", "printf", "%s\\n", "{word}"]
    shell = subprocess.run(["sh"], input=querist.run(*call).stdout, text=True, capture_output=True,
                           cwd=querist.folder, check=True)
    assert sorted(shell.stdout.splitlines()) == ["$(touch x)", "a b", "it's"]
    (line,) = querist.run(*call[:2], "--format", "matrix", *call[2:]).stdout.splitlines()
    jobs = json.loads(line)["include"]
    assert len(jobs) == 3 and all(shlex.split(job["command"])[2] == job["word"] for job in jobs)


def test_a_public_feature_model_is_counted_as_z3_lists_it(querist, data):
    model = data / "feature-models/berkeleydb.dimacs"
    listed = querist.json("sample", model, "--all")["instances"]
    assert querist.json("count", model)["count"] == str(len(listed)) == "32"
    script = querist.run("export", model, "--format", "smt-lib").stdout
    for instance in listed:
        values = " ".join(f"(= |{name}| {json.dumps(value)})" for name, value in instance.items())
        script += f"(check-sat-assuming ((and {values}))) (assert (not (and {values})))\n"
    solver = subprocess.run(["z3", "-in"], input=script + "(check-sat)", text=True,
                            capture_output=True, check=True)
    assert solver.stdout.split() == ["sat"] * 33 + ["unsat"]
