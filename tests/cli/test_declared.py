"""Features stay as they were declared, whichever learner is used."""

import csv
import io
import itertools
import json
import shutil
from pathlib import Path

import pytest

BUILD = ("--features", "build.features", "--", "sh", "build.sh", "{Cc}", "{Jobs}", "{Lto}",
         "{Debug}")
EVERY_BUILD = [dict(zip(("Cc", "Jobs", "Lto", "Debug"), values)) for values in itertools.product(
    ("gcc", "clang", "tcc"), range(1, 5), (False, True), (False, True))]
ONE_CONCEPT = ("--features", "build.features", "--in-place", "--", "sh", "-c",
               'echo "$0 $1 $2 $3" >> runs; [ "$0" = clang ] && [ "$1" -ge 2 ]',
               "{Cc}", "{Jobs}", "{Lto}", "{Debug}")


@pytest.fixture(autouse=True)
def inputs(querist):
    shutil.copytree(Path(__file__).parents[1] / "release/inputs", querist.folder,
                    dirs_exist_ok=True)


def works(build):
    return not (build["Cc"] == "tcc" and build["Lto"]) and (build["Jobs"] < 3 or build["Debug"])


def allows(constraints, build):
    def meets(name, allowed):
        return (allowed["min"] <= build[name] <= allowed["max"] if isinstance(allowed, dict)
                else build[name] in allowed)
    return not any(all(meets(*each) for each in constraint["never"].items())
                   for constraint in constraints)


def assert_is_the_build(result):
    assert [feature["name"] for feature in result["declared"]] == ["Cc", "Jobs", "Lto", "Debug"]
    assert all(allows(result["constraints"], build) == works(build) for build in EVERY_BUILD)


def test_a_result_of_rules_has_the_declared_features_and_its_constraints(querist):
    result = querist.json("learn", "horn", "--output", "out.constraints", "--snapshots", "s.jsonl",
                          *BUILD)
    assert_is_the_build(result)
    assert result["form"] == "rules" and "Cc=tcc" in result["features"]
    assert sorted(each["reason"] for each in result["constraints"]) == [
        "a parallel build needs its debug log", "tcc has no link-time optimisation"]
    assert "Cc: gcc, clang, tcc\n" in (querist.folder / "out.constraints").read_text()
    last = json.loads((querist.folder / "s.jsonl").read_text().splitlines()[-1])
    assert last["rules"] and last["constraints"]
    assert all(each["never"].keys() <= EVERY_BUILD[0].keys() for each in last["constraints"])


def test_the_text_and_the_trace_speak_of_declared_values(querist):
    done = querist.run("learn", "horn", "--trace", *BUILD)
    assert "2 rules over 4 features" in done.stdout and "Cc = tcc & Lto -> false" in done.stdout
    assert "known at the start" not in done.stdout
    assert "membership (Cc = gcc, Jobs = 1, " in done.stderr


@pytest.mark.parametrize("first, second", itertools.permutations(
    ["horn", "candidate-elimination", "constraints"], 2))
def test_one_learner_carries_on_from_the_store_of_another(querist, first, second):
    part = querist.json("learn", first, "--answers", "s", "--max-questions", 5, *ONE_CONCEPT,
                        code=3)
    result = querist.json("learn", second, "--answers", "s", *ONE_CONCEPT)
    assert all(allows(result["constraints"], build)
               == (build["Cc"] == "clang" and build["Jobs"] >= 2) for build in EVERY_BUILD)
    runs = (querist.folder / "runs").read_text().splitlines()
    assert len(runs) == result["queries"]["total"] > 5
    assert len(runs) - len(set(runs)) == part["queries"]["controls"] + result["queries"]["controls"]
    rows = list(csv.DictReader(io.StringIO(querist.run("answers", "export", "s").stdout)))
    assert [f"{row['Cc']} {row['Jobs']} {row['Lto']} {row['Debug']}" for row in rows] == runs
    if "horn" in (first, second):
        assert all((row["Cc=clang"] == "true") == (row["Cc"] == "clang") for row in rows)
    assert "Cc = clang" in querist.run("report", "s", "--output", "-").stdout
    for learner in (first, second):
        alone = querist.json("learn", learner, "--answers", "s", code=None)
        assert alone["declared"] == result["declared"] and alone["queries"]["membership"] == 0


def test_a_learner_does_not_miss_a_positive_that_the_store_of_another_has(querist):
    querist.run("learn", "horn", "--answers", "s", "--max-questions", 12, *BUILD, code=3)
    done = querist.run("learn", "candidate-elimination", "--answers", "s", *BUILD, code=4)
    assert "12 answers" in done.stderr and "has got a yes" not in done.stderr


def test_a_certified_result_of_rules_leaves_no_question_about_the_concept(querist):
    querist.run("learn", "horn", "--oracle", "build.concept", "--answers", "s")
    result = querist.json("learn", "candidate-elimination", "--membership", "build.concept",
                          "--answers", "s")
    assert result["concept"] == {"Cc": ["clang"], "Jobs": {"min": 2, "max": 4}, "Debug": [False]}
    assert result["queries"]["membership"] == 0


def test_a_certified_concept_leaves_no_question_about_the_rules(querist):
    querist.run("learn", "candidate-elimination", "--oracle", "build.concept", "--answers", "s",
                "--equivalence-cost", 0)
    result = querist.json("learn", "horn", "--membership", "build.concept", "--answers", "s")
    assert result["queries"]["membership"] == 0
    assert [each["never"] for each in result["constraints"]] == [
        {"Cc": ["gcc", "tcc"]}, {"Jobs": {"min": 1, "max": 1}}, {"Debug": [True]}]


@pytest.mark.parametrize("scale", [(), ("--scale",)])
def test_a_remote_oracle_is_learned_from_with_or_without_scale(querist, scale):
    _, address = querist.serve(*scale, *BUILD)
    assert_is_the_build(querist.json("learn", "horn", "--oracle", address))


@pytest.mark.parametrize("learner", ["exploration", "horn", "constraints"])
def test_a_served_target_is_asked_what_a_local_one_is(querist, learner):
    _, address = querist.serve("build.concept")
    served = querist.json("learn", learner, "--oracle", address)
    local = querist.json("learn", learner, "--oracle", "build.concept", "--in-process")
    assert (served["queries"], served["constraints"]) == (local["queries"], local["constraints"])


def test_a_served_table_without_labels_gives_the_rules_of_its_rows(querist):
    _, address = querist.serve("builds.csv")
    served = querist.json("learn", "exploration", "--oracle", address)
    assert served["constraints"] == querist.json("basis", "builds.csv")["constraints"]


def test_classify_and_check_agree_where_only_several_constraints_settle_a_row(querist):
    querist.write("r.constraints", "A\nB\nA -> B\nnever: A & B\n")
    querist.write("rows.csv", "A,B\nyes,?\nno,?\n?,no\n")
    checked = querist.json("check", "r.constraints", "rows.csv", code=1)["rows"]
    classified = querist.json("classify", "r.constraints", "rows.csv")["rows"]
    assert [row["valid"] for row in checked] == [False, True, True]
    assert [row["label"] for row in classified] == ["no", "yes", "undecided"]


def test_a_remote_table_is_asked_about_its_own_rows(querist):
    _, address = querist.serve("builds.csv", "--label", "Works")
    result = querist.json("learn", "horn", "--oracle", address)
    assert [each["never"] for each in result["constraints"]] == [{"Cc": ["tcc"], "Lto": [True]}]
    assert result["unanswered"] == []


def test_a_value_below_the_rows_of_a_table_is_never_made_up(querist):
    querist.write("wide.features", "Cc: gcc, clang, tcc\nJobs: 0..9\nLto\n")
    querist.run("learn", "horn", "--oracle", "builds.csv", "--label", "Works", "--features",
                "wide.features", "--answers", "s")
    rows = csv.DictReader(io.StringIO(querist.run("answers", "export", "s").stdout))
    assert {row["Jobs"] for row in rows} == {"?", "2", "4", "8"}


def test_a_misspelt_example_does_not_pass_for_the_first_value(querist):
    querist.write("known.csv", "Cc,Jobs,Lto,Debug\nclnag,1,no,no\n")
    assert "clnag" in querist.run("learn", "horn", "--examples", "known.csv", *BUILD, code=2).stderr


@pytest.mark.parametrize("learner", ["horn", "candidate-elimination", "constraints"])
@pytest.mark.parametrize("name, text", [
    ("known.constraints", "never: Cc = [gcc, tcc]\nnever: Jobs = 1"),
    ("known.concept", "Cc: gcc, clang, tcc\nJobs: 1..4\nconcept: Cc = clang & Jobs >= 2"),
    ("known.horn", 'true -> "Cc=clang" & "Jobs>=2"')])
def test_a_background_of_any_form_spares_the_questions_that_it_answers(querist, learner, name,
                                                                       text):
    querist.write(name, text)
    result = querist.json("learn", learner, "--background", name, *ONE_CONCEPT)
    runs = [run.split() for run in (querist.folder / "runs").read_text().splitlines()]
    assert runs and all(cc == "clang" and jobs != "1" for cc, jobs, _, _ in runs)
    assert "the background rules hold" in result["guarantee"]["assumes"]


def test_a_background_that_no_rule_can_say_is_heeded_too(querist):
    querist.write("known.constraints", "at least one of: Lto, Debug")
    querist.run("learn", "horn", "--background", "known.constraints", *ONE_CONCEPT)
    assert "false false" not in (querist.folder / "runs").read_text()


@pytest.mark.parametrize("learner, options, shown", [
    ("find-s", (), "find-s"), ("rote", (), "rote"),
    ("candidate-elimination", ("--language", "internal-disjunction"), "internal-disjunction")])
def test_a_report_after_a_retraction_is_by_the_stored_learner(querist, learner, options, shown):
    querist.run("learn", learner, *options, "--oracle", "build.concept", "--answers", "s",
                "--max-questions", 3, code=None)
    querist.run("answers", "retract", "s", 1)
    page = querist.run("report", "s", "--output", "-").stdout
    assert shown in page and ("candidate-elimination" in page) == bool(options)


def test_resume_takes_a_learners_own_options_and_finds_paths_from_elsewhere(querist):
    querist.run("learn", "horn", "--oracle", "chain.horn", "--answers", "s", "--max-questions", 2,
                code=3)
    (querist.folder / "elsewhere").mkdir()
    querist.write("elsewhere/known.horn", "A -> B")
    result = querist.json("resume", "../s", "--variant", "horn1", "--background", "known.horn",
                          cwd=querist.folder / "elsewhere")
    assert result["status"] == "exact" and len(result["given_rules"]) == 1


def test_the_result_of_a_learner_of_rules_supplies_the_declared_features(querist):
    querist.run("learn", "horn", "--output", "rules.json", *BUILD)
    result = querist.json("learn", "constraints", "--features", "rules.json", *BUILD[2:])
    assert_is_the_build(result)
