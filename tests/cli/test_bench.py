"""`querist bench` and `querist report`."""

import csv
import json
import math
import shlex
import signal
import statistics
import subprocess
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from wire_support import wait_until

GRID = ["--target", "random-horn:attributes=6,12", "--variants", "default,textbook", "--seeds", "3"]
COUNTS = ["run", "status", "correct", "membership", "equivalence", "deduced", "rules_sent", "curve"]


def rows_of(querist, name="bench.csv"):
    with open(querist.folder / name, newline="") as file:
        return list(csv.DictReader(file))


def counts_of(rows):
    return [[row[column] for column in COUNTS] for row in rows]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def plots(self):
        """Checks that the page stands alone, and returns the plots that it offers."""
        ids = {"#" + attributes.get("id", "") for _, attributes in self.tags}
        links = [a[key] for _, a in self.tags for key in ("href", "src") if key in a]
        assert all(link in ids or link.startswith("data:image/svg+xml,") for link in links)
        assert not any(tag == "script" for tag, _ in self.tags)
        return {a["download"]: ElementTree.fromstring(unquote(a["href"].partition(",")[2]))
                for _, a in self.tags if "download" in a}


def test_rows_hold_what_learn_counts_and_means_follow_from_them(querist, examples):
    target = examples / "dolphins/dolphins.horn"
    (group,) = querist.json("bench", "--target", target, "--policies", "largest")["groups"]
    rows = rows_of(querist)
    direct = querist.json("learn", "horn", "--oracle", target, "--counterexamples", "largest",
                          "--seed", rows[1]["seed"])["queries"]
    assert [int(rows[1][kind]) for kind in ("membership", "equivalence")] == [
        direct["membership"], direct["equivalence"]]
    questions = [int(row["questions"]) for row in rows]
    assert group["questions"] == pytest.approx(statistics.mean(questions))
    assert group["questions_margin"] == pytest.approx(2.776 * statistics.stdev(questions) / 5**0.5)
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


def test_the_report_of_a_grid_has_fitted_exponents_and_plots_to_save(querist):
    groups = querist.json("bench", *GRID)["groups"]
    querist.run("report", "bench.csv", "--plots", "plots")
    page = Page(querist.folder / "bench.html")
    small, large = (group["questions"] for group in groups if group["variant"] == "textbook")
    assert f"horn (textbook), exponent {math.log2(large / small):.2f}" in page.text
    assert sorted(page.plots()) == sorted(p.name for p in (querist.folder / "plots").iterdir())
    assert len(page.plots()) == 2


@pytest.mark.parametrize("source", ["s", "r.json", "retracted"])
def test_the_report_of_a_run_keeps_names_as_text(querist, source):
    querist.write("t.horn", '"<script>alert(1)</script>" & B -> C\nC & D -> false\n')
    querist.run("learn", "horn", "--oracle", "t.horn", "--answers", "s", "--output", "r.json")
    if source == "retracted":
        querist.run("answers", "retract", source := "s", 1)
    querist.run("report", source, "--output", "run.html")
    page = Page(querist.folder / "run.html")
    assert sorted(page.plots()) == ["learning-curve.svg", "rules.svg"]
    assert '"<script>alert(1)</script>" & B -> C' in page.text
    total = json.loads((querist.folder / "r.json").read_text())["queries"]["total"]
    assert sum(a.get("id", "").startswith("answer-") for _, a in page.tags) == total


def test_the_report_of_a_concept_draws_a_small_version_space(querist, examples):
    querist.run("learn", "candidate-elimination", "--answers", "s", "--max-questions", 1,
                "--membership", examples / "enjoysport/enjoysport.concept", "--label", "EnjoySport",
                "--examples", examples / "enjoysport/enjoysport.csv", code=3)
    querist.run("report", "s")
    assert sorted(Page(querist.folder / "s.html").plots()) == [
        "learning-curve.svg", "version-space.svg"]
