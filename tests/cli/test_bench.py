"""`querist bench`."""

import csv
import shlex
import signal
import statistics
import subprocess

import pytest
from wire_support import wait_until

GRID = ["--target", "random-horn:attributes=6,12", "--variants", "default,textbook", "--seeds", "3"]
COUNTS = ["run", "status", "correct", "membership", "equivalence", "deduced", "rules_sent", "curve"]


def rows_of(querist, name="bench.csv"):
    with open(querist.folder / name, newline="") as file:
        return list(csv.DictReader(file))


def counts_of(rows):
    return [[row[column] for column in COUNTS] for row in rows]


def test_rows_hold_what_learn_counts_and_means_follow_from_them(querist, examples):
    target = examples / "dolphins/dolphins.horn"
    (group,) = querist.json("bench", "--target", target, "--counterexamples", "largest")["groups"]
    rows = rows_of(querist)
    direct = querist.json("learn", "horn", "--oracle", target, "--counterexamples", "largest",
                          "--seed", rows[1]["seed"])["queries"]
    assert [int(rows[1][kind]) for kind in ("membership", "equivalence")] == [
        direct["membership"], direct["equivalence"]]
    questions = [int(row["questions"]) for row in rows]
    assert group["questions"] == pytest.approx(statistics.mean(questions))
    assert group["questions_margin"] == pytest.approx(
        2.776445 * statistics.stdev(questions) / 5**0.5)
    assert all(row["curve"].endswith(f" {row['questions']}=0") for row in rows)
    assert all(float(row["peak_memory_mb"]) > 1 for row in rows) and group["correct"] == 5


def test_shards_under_gnu_parallel_merge_to_one_machines_counts(querist):
    querist.run("bench", *GRID, "--output", "whole.csv")
    querist.write("study.grid", "# Two sizes\ntarget: random-horn:attributes=6,12\n"
                                "variants: default, textbook\nseeds = 3\n")
    subprocess.run(
        ["parallel", "--will-cite", "--halt", "now,fail=1",
         f"{shlex.quote(querist.path)} bench --grid study.grid --shard {{}}/3 --output {{}}.jsonl",
         ":::", "1", "2", "3"], cwd=querist.folder, check=True, capture_output=True, timeout=300)
    querist.run("bench", "merge", "1.jsonl", "2.jsonl", "3.jsonl", "1.jsonl")
    assert len((querist.folder / "2.jsonl").read_text().splitlines()) == 4
    assert counts_of(rows_of(querist)) == counts_of(rows_of(querist, "whole.csv"))


def test_an_interrupted_grid_resumes_and_a_torn_row_is_made_again(querist):
    grid = ["bench", "--target", "chain:attributes=6", "--seeds", "40", "--jobs", "1"]
    output = querist.folder / "bench.csv"
    run = querist.start(*grid)
    wait_until(lambda: output.exists() and output.read_text().count("\n") > 3)
    run.send_signal(signal.SIGINT)
    assert run.wait(60) == 3
    before = rows_of(querist)
    output.write_text(output.read_text()[:-30])
    assert f"holds {len(before) - 1} of the 40 runs" in querist.run(*grid).stderr
    after = rows_of(querist)
    assert after[:len(before) - 1] == before[:-1] and len(after) == 40


def test_a_failed_run_is_recorded_and_the_others_go_on(querist):
    def children(pid):
        return subprocess.run(["pgrep", "-P", str(pid)], capture_output=True).stdout.split()

    run = querist.start("bench", "--target", "random-horn:attributes=400,6", "--seeds", 1,
                        "--variants", "textbook", "--jobs", 1)
    subprocess.run(["kill", "-KILL", *wait_until(lambda: children(run.pid))], check=True)
    assert run.wait(120) == 1 and "killed by signal 9" in run.stderr.read()
    assert [(row["status"], row["correct"]) for row in rows_of(querist)] == [
        ("exact", "true"), ("failed", "false")]


def test_a_stopped_run_is_in_no_mean(querist):
    (group,) = querist.json("bench", "--target", "chain:attributes=9", "--max-questions", 2,
                            "--seeds", 1)["groups"]
    assert (group["finished"], group["correct"], "questions" in group) == (0, 0, False)


def test_the_passive_learner_stands_beside_its_bound(querist):
    active, passive = querist.json(
        "bench", "--target", "conjunction:features=4:conditions=2", "--seeds", 3,
        "--learners", "passive,candidate-elimination")["groups"]
    assert passive["upper_bound"] == 75  # (ln(3^4 + 1) + ln 20) / 0.1, rounded up.
    assert 0 < passive["questions"] < 75 and active["correct"] == 3
    assert active["lower_bound"] == pytest.approx(2.585, abs=0.001)


@pytest.mark.parametrize("arguments, cause", [
    (["--target", "random-horn"], "attributes=20"),
    (["--target", "random-horn:atoms=3"], "atoms"),
    (["--target", "rundom"], "random-horn"),
    (["--target", "mine.csv:lable=a"], ":label=COLUMN"),
    (["--target", "random-constraints:features=1"], "at least 2 features"),
    (["--outside", "mine:"], "NAME: COMMAND"),
    (["--shard", "4/3"], "from 1 to 3"),
    (["--target", "chain:attributes=3", "--learners", "passive"], "grid is empty"),
    (["--grid", "bad.grid"], "bad.grid:2:"),
    (["--output", "mine.csv"], "not from `querist bench`"),
])
def test_a_wrong_grid_is_refused_before_it_starts(querist, arguments, cause):
    querist.write("bad.grid", "seeds: 2\npolicies: nastiest\n")
    mine = querist.write("mine.csv", "a,b\n1,2\n")
    assert cause in querist.run("bench", *arguments, code=2).stderr
    assert mine.read_text() == "a,b\n1,2\n"


def test_a_merge_names_the_shards_that_are_missing_or_unfinished(querist):
    grid = ["bench", "--target", "chain:attributes=3", "--seeds", 7, "--in-process", "--shard"]
    for shard in ("1/3", "3/3"):
        querist.run(*grid, shard)
    first = querist.folder / "bench-1.csv"
    first.write_text("".join(first.read_text().splitlines(True)[:-1]))
    warnings = querist.run("bench", "merge", "bench-1.csv", "bench-3.csv").stderr
    assert warnings.splitlines() == ["Warning: Shard 1/3 has only 2 of its 3 runs.",
                                     "Warning: Shard 2/3 is missing, with its 2 runs."]
    assert "Shard 2/3 is missing" in querist.run("report", "bench.csv", "--output", "-").stdout
    for shard in ("1/3", "2/3"):
        querist.run(*grid, shard)
    assert querist.json("bench", "merge", "bench-1.csv", "bench-2.csv")["missing_shards"] == []


def test_constraints_are_run_with_and_without_messages_and_equivalence(querist):
    querist.write("t.constraints", "Cc: gcc, clang, tcc\nO: 0..3\nLto\nLto -> Cc != tcc\n"
                                   "never: Cc = clang & O >= 2\n")
    groups = querist.json("bench", "--target", "t.constraints", "--messages", "no,yes",
                          "--seeds", 1, "--counterexamples", "none,smallest")["groups"]
    assert [(g["learner"], g["policy"], g["settings"], g["correct"]) for g in groups] == [
        ("constraints", policy, settings, 1)
        for policy in ("none", "smallest") for settings in ("", "with messages")]
    assert [g["rules_sent"] > 0 for g in groups] == [False, False, True, True]
    direct = querist.json("learn", "constraints", "--oracle", "t.constraints", "--messages",
                          "--counterexamples", "smallest", "--seed", 1)
    assert groups[3]["questions"] == direct["queries"]["total"]
    assert groups[3]["rules_sent"] == direct["effort"]["rules_sent"]


def test_the_overlap_shows_how_near_a_form_comes_that_cannot_say_the_target(querist):
    querist.write("either.cnf", "p cnf 3 1\n1 2 0\n")
    groups = querist.json("bench", "--target", "either.cnf", "--seeds", 1,
                          "--learners", "constraints,horn,rote")["groups"]
    assert [(g["learner"], g["correct"], g["overlap"]) for g in groups] == [
        ("constraints", 1, 1), ("horn", 0, 6 / 8), ("rote", 1, 1)]


def test_a_table_is_its_rules_or_a_pool_of_labelled_rows(querist, examples):
    querist.write("t.csv", "size,sky,go\n1,sun,no\n2,sun,yes\n3,sun,yes\n3,rain,no\n4,sun,no\n")
    groups = querist.json("bench", "--target", examples / "shapes/quadrilaterals.csv", "--seeds", 1,
                          "--target", "t.csv:label=go")["groups"]
    assert [(g["learner"], g["correct"]) for g in groups] == [
        ("horn", 1), ("candidate-elimination", 1)]
    assert groups[1]["questions"] <= 5


def test_rows_without_the_newer_columns_resume_and_report(querist):
    grid = ["bench", "--target", "chain:attributes=3", "--seeds"]
    querist.run(*grid, 1)
    (row,) = rows_of(querist)
    for column in ("form", "target_form", "overlap", "shard"):
        del row[column]
    querist.write("bench.csv", ",".join(row) + "\n" + ",".join(row.values()) + "\n")
    assert "holds 1 of the 2 runs" in querist.run(*grid, 2).stderr
    assert [row["overlap"] for row in rows_of(querist)] == ["", "1"]
    querist.run("report", "bench.csv")


def test_a_hypothesis_with_a_relation_is_scored_and_has_its_curve(querist):
    querist.write("t.constraints", "lo: 0..40\nhi: 0..40\nalways: lo <= hi\n")
    querist.run("bench", "--target", "t.constraints", "--learners", "constraints", "--seeds", 1)
    (row,) = rows_of(querist)
    assert row["status"] == "exact" and float(row["curve"].split("=")[-1]) == 0
