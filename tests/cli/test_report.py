"""`querist report`: every figure is the run's own, and the evidence is the telling one."""

import csv
import json
import math
import re
import shutil
import statistics
from collections import Counter
from html import unescape
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

SVG = "{http://www.w3.org/2000/svg}"
GRID = ["--target", "random-horn:attributes=6,12", "--variants", "default,textbook", "--seeds", "3"]


def text_of(markup):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", markup)).split())


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.html = path.read_text()
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def plots(self):
        """Checks that the page stands alone, and returns the plots that it offers."""
        ids = {"#" + attributes.get("id", "") for _, attributes in self.tags}
        links = [a[key] for _, a in self.tags for key in ("href", "src") if key in a]
        assert all(link in ids or link.startswith("data:image/svg+xml,") for link in links)
        assert sum(tag == "script" for tag, _ in self.tags) == ("#try" in ids)
        return {a["download"]: ElementTree.fromstring(unquote(a["href"].partition(",")[2]))
                for _, a in self.tags if "download" in a}

    def tips(self, plot):
        return [title.text for title in self.plots()[plot].iter(f"{SVG}title")]

    def rows(self, heading):
        """The cells of the table in a section."""
        (section,) = [part for part in self.html.split("<h2>") if part.startswith(heading)]
        return [[text_of(cell) for cell in re.findall(r"<td.*?</td>", row, re.S)]
                for row in re.findall(r"<tr.*?</tr>", section.partition("<tbody>")[2], re.S)]

    def entries(self):
        """Each rule without its number, and the evidence below it."""
        return [(text_of(head).partition(" ")[2], text_of(rest)) for head, rest
                in re.findall(r"<article.*?<h3>(.*?)</h3>(.*?)</article>", self.html, re.S)]

    def counts(self):
        return {name: int(n) for name, n in re.findall(r"<dt>(.*?)</dt><dd>(\d+)", self.html)}


def report(querist, source="s", **options):
    querist.run("report", source, "--output", querist.folder / "page.html", **options)
    return Page(querist.folder / "page.html")


@pytest.fixture
def files(querist, examples):
    querist.write("t.horn", "A & B -> C\nC & D -> false\nE -> A\n")
    querist.write("known.horn", "E -> A\n")
    querist.write("t.concept", "A\nB\nC\nD\nE\nconcept: A & not C\n")
    querist.write("yes.csv", "A,B,C,D,E\n1,1,0,1,0\n")
    querist.write("or.constraints", "A\nB\nC\nA | B\n")
    querist.write("t.constraints", "Cc: gcc, clang, tcc\nO: 0..3\nLto\nPic\nLto -> Cc != tcc\n"
                                   "never: Cc = clang & O >= 2\n")
    shutil.copytree(examples / "enjoysport", querist.folder, dirs_exist_ok=True)


CONCEPT = "candidate-elimination --membership t.concept --examples yes.csv"


@pytest.mark.parametrize("command", [
    "horn --oracle t.horn",
    "horn --oracle t.horn --background known.horn",
    "horn --membership t.horn",
    "horn --oracle t.horn --max-questions 9",
    "horn --oracle t.horn --noise 0.1 --repeat",
    "horn --oracle t.constraints",
    "horn --oracle enjoysport.csv",
    "exploration --oracle t.horn",
    "exploration --oracle t.constraints",
    CONCEPT,
    f"{CONCEPT} --background known.horn",
    f"{CONCEPT} --tolerate 1",
    f"{CONCEPT} --tolerate 1 --max-questions 3",
    f"{CONCEPT} --noise 0.15 --repeat",
    f"{CONCEPT} --unknown 0.5",
    "candidate-elimination --oracle enjoysport.concept --language internal-disjunction",
    "find-s --oracle enjoysport.concept",
    "constraints --membership t.constraints --messages",
    "constraints --oracle t.constraints",
    "constraints --membership t.constraints --max-questions 12",
])
def test_the_figures_and_the_ends_of_the_curves_are_the_runs_own(querist, files, command):
    done = querist.run("learn", *command.split(), "--answers", "s", "--output", "r.json",
                       "--in-process", code=None)
    result = json.loads((querist.folder / "r.json").read_text())
    listed = querist.run("answers", "list", "s", "--json").stdout
    answers = [json.loads(line) for line in listed.splitlines()]
    page, queries = report(querist, "r.json"), result["queries"]
    assert done.stdout.splitlines()[0] in page.text
    for line in re.findall(r"^  (\S.*?)(?:  #.*)?$", done.stdout, re.M):
        assert line in page.text

    labels = Counter(a["example"]["label"] for a in answers if a["kind"] == "membership")
    assert sum(labels.values()) == queries["membership"]
    assert page.counts() == +Counter({
        "questions in all": queries["total"], "answered yes": labels["yes"],
        "answered no": labels["no"], "could not tell": labels["unknown"],
        "of those, a case tried again": labels.total() - len(
            {json.dumps(a["example"]["instance"]) for a in answers if a["kind"] == "membership"}),
        "on a whole hypothesis": queries["equivalence"], "on one rule": queries["implication"],
        "given examples": int("--examples" in command)})
    assert len(page.rows("Transcript")) == queries["total"]

    tips, end = page.tips("learning-curve.svg"), f" after {queries['total']} answers"
    if result["form"] == "concept":
        assert tips[-1] in (f"{result['version_space_size']} hypothes{e}s{end}" for e in "ie")
        sizes = [float(tip.split()[0]) for tip in tips]
        assert sizes == sorted(sizes, reverse=True)
        return
    noun = result["form"][:-1]
    found = int(re.search(rf"(\d+) {noun}", done.stdout)[1])
    assert any(re.fullmatch(rf"{found} {noun}s?{end}", tip) for tip in tips)
    assert noun == "constraint" or len(page.entries()) == found
    offered = [f"{a['hypothesis_size']} offered after {a['id']} answer" for a in answers
               if a["kind"] == "equivalence"]
    assert [tip.rstrip("s") for tip in tips if " offered after " in tip][-1:] == offered[-1:]


@pytest.mark.parametrize("options", ["", "--background known.horn", "--tolerate 1"])
def test_each_point_of_a_concepts_curve_is_what_a_run_stopped_there_says(querist, files, options):
    command = ["learn", *f"{CONCEPT} {options} --in-process".split()]
    querist.run(*command, "--answers", "s")
    tips = report(querist).tips("learning-curve.svg")
    for asked in range(3):
        size = querist.json(*command, "--max-questions", asked, code=None)["version_space_size"]
        assert tips[asked].startswith(f"{size} hypothes")


def test_a_curve_of_constraints_is_near_what_a_run_stopped_there_says(querist, examples):
    command = ["learn", "constraints", "--membership", examples / "printer/printer.constraints",
               "--messages", "--in-process"]
    querist.run(*command, "--answers", "s")
    points = re.findall(r"(\d+) constraints? after (\d+)",
                        "\n".join(report(querist).tips("learning-curve.svg")))
    assert len(points) > 5
    for found, asked in points[1:-1]:
        stopped = querist.json(*command, "--max-questions", asked, code=None)
        assert abs(len(stopped["constraints"]) - int(found)) <= 1, asked


def test_the_curve_ends_at_one_hypothesis_where_a_person_says_that_there_is_none(querist):
    querist.write("t.features", "Age: 0..9000\nSky: sun, rain\n")
    querist.run("learn", "candidate-elimination", "--oracle", "human:terminal", "--answers", "s",
                "--features", "t.features", input="none\n")
    assert report(querist).tips("learning-curve.svg")[-1] == "1 hypothesis after 1 answer"


def test_given_examples_are_the_reasons_for_conditions_and_for_free_features(querist, files):
    querist.run("learn", "candidate-elimination", "--examples", "enjoysport.csv", "--answers", "s",
                "--label", "EnjoySport", "--features", "enjoysport.features", "--output", "r.json")
    page = report(querist)
    assert len(page.rows("Given examples")) == 4
    (sky,) = [why for what, why in page.entries() if "Sky = Sunny" in what]
    assert sky.startswith("no example 3") and "also goes against no. 2" in sky
    free = dict(page.rows("Features that are in no condition"))
    assert list(free) == ["Humidity", "Water", "Forecast"]
    assert re.match(r"yes example 1 .*= Normal yes example 2 .*= High", free["Humidity"])
    (querist.folder / "s").unlink()
    assert "Sky = Rainy" in report(querist, "r.json").entries()[0][1]


def test_a_bound_is_shown_by_the_two_values_beside_it(querist):
    querist.write("t.concept", "Age: 0..120\nGap: 0..3 step 0.1\n"
                               "concept: 21 <= Age <= 70 & Gap > 1.75\n")
    querist.write("yes.csv", "Age,Gap\n40,2\n")
    querist.run("learn", "candidate-elimination", "--membership", "t.concept", "--answers", "s",
                "--examples", "yes.csv")
    rows = report(querist).entries()
    for (what, why), (bound, no, yes) in zip(rows, [
            ("Age >= 21", "Age = 20", "Age = 21"), ("Age <= 70", "Age = 71", "Age = 70"),
            ("Gap >= 1.8", "Gap = 1.7", "Gap = 1.8")], strict=True):
        assert what.startswith(bound) and re.match(rf"no .*{no}\b.* yes .*{yes}\b", why)


def test_the_no_behind_a_rule_is_one_that_no_other_rule_explains(querist, examples):
    querist.run("learn", "horn", "--features", examples / "gcc/flags.features", "--answers", "s",
                "--", "gcc", "-fsyntax-only", "-xc", "/dev/null", "{}")
    page = report(querist)
    rows = page.entries()
    assert rows and not any("also goes against" in why for _, why in rows)
    (why,) = [why for what, why in rows if "=address" in what and "-fgnu-tm" in what]
    assert "transactional memory" in why.partition(" yes ")[0]
    assert "<details>" in page.html


def test_the_grid_of_values_and_the_coverage_follow_from_the_answers(querist, files):
    querist.run("learn", "constraints", "--membership", "t.constraints", "--messages",
                "--answers", "s")
    page = report(querist)
    marks = dict(a["title"].split(": ") for tag, a in page.tags if tag == "td" and "title" in a)
    assert sorted(pair for pair, mark in marks.items() if mark != "worked") == [
        "Cc = clang with O >= 2", "Cc = tcc with Lto"]
    # Cc has 3 values, and O, Lto and Pic have 2 each: 3 * 6 + 3 * 4 pairs.
    assert page.rows("What was covered")[:2] == [
        ["values", "9", "0", "0"], ["pairs", "28", "0", "2"]]


def test_without_its_answers_a_report_says_nothing_of_what_has_worked(querist, files):
    querist.run("learn", "constraints", "--membership", "t.constraints", "--output", "r.json")
    page = report(querist, "r.json")
    assert len(page.entries()) == 2 and "never seen" not in page.html
    assert sorted(page.plots()) == ["constraints.svg"]


def test_rules_are_grouped_and_counted_as_in_the_text(querist):
    querist.write("t.constraints", "A\nB\nC\nD\nE\nat most one of A, B, C\nD -> E\n")
    querist.run("learn", "constraints", "--oracle", "t.constraints", "--answers", "s")
    page = report(querist)
    assert [rule for rule, _ in page.entries()] == ["at most one of A, B, C", "D only with E"]
    assert "the 4 constraints make 2 rules" in page.text
    drawn = {text.text for text in page.plots()["constraints.svg"].iter(f"{SVG}text")}
    assert drawn == {*"ABCDE", "at most one"}


def test_answers_that_were_outvoted_overruled_or_set_aside_are_no_evidence(querist):
    querist.write("t.features", "-a\n-b\n-c\n")
    querist.write("given.csv", "-a,-b,-c\n0,0,0\n1,1,0\n")
    querist.write("t.sh", 'case "$*" in "-a -b"*) echo "not both" >&2; exit 1;; esac')
    querist.run("learn", "constraints", "--features", "t.features", "--examples", "given.csv",
                "--answers", "s", "--", "sh", "t.sh", "{}")
    ((_, evidence),) = report(querist).entries()
    assert "example 2" not in evidence and "example 2" not in report(querist).text
    shown = int(re.search(r"fails answer (\d+) sh t.sh -a -b", evidence)[1])
    querist.run("answers", "retract", "s", shown)
    page = report(querist)
    assert f'href="#answer-{shown}"' not in page.html
    assert page.rows("Transcript")[shown - 1][1].startswith("(not used)")


def test_each_relation_has_a_picture_with_cases_on_both_sides(querist):
    querist.write("t.constraints", "x: 1..60\ny: 1..60\nz: 1..60\n"
                                   "always: x <= y\nalways: x + y + z <= 120")
    querist.run("learn", "constraints", "--membership", "t.constraints", "--messages",
                "--answers", "s")
    page = report(querist)
    rules = {2: lambda x, y: x <= y, 3: lambda *all_three: sum(all_three) <= 120}
    for name in [name for name in page.plots() if name.startswith("border")]:
        cases = [(" yes," in tip, [*map(int, re.findall(r"= (\d+)", tip))])
                 for tip in page.tips(name) if tip.startswith("answer")]
        holds = rules.pop(len(cases[0][1]))
        assert {label for label, _ in cases} == {True, False}
        assert all(holds(*values) == label for label, values in cases)
    assert not rules


def test_a_report_replaces_only_a_report(querist, files):
    querist.run("learn", "horn", "--oracle", "t.horn", "--answers", "s")
    querist.write("s.html", '<!DOCTYPE html>\n<meta http-equiv="Content-Security-Policy" content='
                  "\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n"
                  '<h1>Rules</h1>\n<p class="soft">Learner: horn.</p>')
    for _ in range(2):
        querist.run("report", "s")
    querist.write("s.html", b"<p>Caf\xe9</p>")
    assert "is left untouched" in querist.run("report", "s", code=2).stderr


def test_a_result_finds_its_store_from_another_folder(querist, files):
    (querist.folder / "w/out").mkdir(parents=True)
    learn = ["learn", "horn", "--oracle", "../t.horn", "--answers", "s", "--output", "out/r.json"]
    asked = querist.json(*learn, cwd=querist.folder / "w")["queries"]["total"]
    querist.run("learn", "horn", "--oracle", "known.horn", "--answers", "s")
    assert len(report(querist, "w/out/r.json").rows("Transcript")) == asked
    shutil.move(querist.folder / "w/s", querist.folder / "w/out/s")
    assert len(report(querist, "w/out/r.json").rows("Transcript")) == asked
    (querist.folder / "w/out/s").unlink()
    assert "s has changed since this result" in report(querist, "w/out/r.json").text
    (querist.folder / "s").unlink()
    assert "kept in s, which was not found" in report(querist, "w/out/r.json").text


def test_a_store_is_reported_by_its_own_learner_after_a_retraction(querist, files):
    querist.run("learn", "find-s", "--oracle", "enjoysport.concept", "--answers", "s")
    querist.run("answers", "retract", "s", 1)
    assert "Learner: find-s." in report(querist).text


def test_the_figures_of_a_grid_are_those_of_its_rows(querist):
    groups = querist.json("bench", "--target", "random-horn:attributes=12,16", "--seeds", 2,
                          "--variants", "default,textbook", "--max-questions", 400,
                          "--in-process")["groups"]
    page = report(querist, "bench.csv")
    rows = page.rows("random-horn")
    assert {0, 2} <= {group["finished"] for group in groups}
    for group, row in zip(groups, rows, strict=True):
        assert row[3] == f"{group['correct']}/{group['runs']}"
        assert float(row[4]) == pytest.approx(group["overlap"], abs=0.001)
        assert (row[2] == "none finished") == (group["finished"] == 0)
        for place, key in {5: "questions", 7: "membership", 8: "equivalence_and_implication",
                           9: "rules_sent", 10: "largest_hypothesis", 12: "upper_bound"}.items():
            assert row[place] == "-" if key not in group else (
                float(row[place]) == pytest.approx(group[key], abs=0.5))
    errors, questions = sorted(page.plots())
    assert {"12", "16"} <= {text.text for text in page.plots()[questions].iter(f"{SVG}text")}
    with open(querist.folder / "bench.csv") as file:
        ends = [row["curve"].split()[-1].split("=") for row in csv.DictReader(file)
                if (row["size"], row["variant"]) == ("16", "default")]
    assert page.tips(errors)[0] == (
        f"horn: error {statistics.mean(float(error) for _, error in ends):.3f} "
        f"after {max(int(asked) for asked, _ in ends)} questions")


def test_a_grid_shows_its_stopped_and_its_wrong_runs_and_fits_no_line_to_files(querist):
    querist.write("small.constraints", "A\nB\nC\nA | B\n")
    querist.write("large.constraints", "A\nB\nC\nD\nE\nA | B\nC | D\nE | A\n")
    querist.run("bench", "--target", "small.constraints", "--target", "large.constraints",
                "--seeds", 1, "--learners", "horn,constraints", "--in-process", code=None)
    page = report(querist, "bench.csv")
    assert "horn (2 wrong of 2 runs)" in page.text and ", exponent" not in page.text
    querist.run("bench", "--target", "random-horn:attributes=12", "--seeds", 1, "--in-process",
                "--max-questions", 5, "--output", "stopped.csv", code=None)
    page = report(querist, "stopped.csv")
    (errors,) = page.plots()
    assert page.tips(errors)[0].startswith("horn: error")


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
