"""Candidate elimination, classify and the bias view, through the real program."""

import json

import pytest

LEARN = ("learn", "candidate-elimination")


@pytest.fixture
def sport(examples):
    folder = examples / "enjoysport"
    return folder, ("--examples", folder / "enjoysport.csv", "--label", "EnjoySport",
                    "--features", folder / "enjoysport.features")


def zoo(kind):
    return "--label", "type", "--positive", kind, "--ignore", "animal"


def test_enjoysport_leaves_six_hypotheses_which_vote(querist, sport):
    folder, given = sport
    result = querist.json(*LEARN, *given, "--output", "result.json")
    assert result["status"] == "undetermined"
    assert result["concept"] == {"Sky": ["Sunny"], "AirTemp": ["Warm"], "Wind": ["Strong"]}
    assert result["general"] == [{"Sky": ["Sunny"]}, {"AirTemp": ["Warm"]}]
    assert result["version_space_size"] == "6"
    assert result["next_question"]["Wind"] == "Light"
    rows = querist.json("classify", "result.json", folder / "unseen.csv")["rows"]
    assert [(row["label"], row["votes"]) for row in rows] == [
        ("yes", "6"), ("no", "0"), ("undecided", "3"), ("undecided", "2")]
    assert "undecided (33%)" in querist.run("classify", "result.json", folder / "unseen.csv").stdout
    as_csv = querist.run("classify", "result.json", folder / "unseen.csv", "--csv").stdout
    assert as_csv.splitlines()[3] == "row 3,undecided,0.5,no"


@pytest.mark.parametrize("variant", ["default", "textbook"])
def test_a_trace_shows_the_version_space_shrink(querist, sport, variant):
    folder, given = sport
    done = querist.run(*LEARN, "--membership", folder / "enjoysport.concept", *given,
                       "--variant", variant, "--trace", "--json")
    assert json.loads(done.stdout)["concept"] == {"Sky": ["Sunny"], "AirTemp": ["Warm"]}
    for step in ("973 hypotheses", "G narrows to {Sky = Sunny; AirTemp = Warm; Forecast = Same}",
                 "3 of 6 hypotheses would say yes", "- G: Sky = Sunny", "+ 1 hypothesis"):
        assert step in done.stderr


def test_a_budget_stops_with_the_next_question_and_resume_carries_on(querist, sport):
    folder, given = sport
    stopped = querist.json(*LEARN, "--membership", folder / "enjoysport.concept", *given,
                           "--answers", "store", "--max-questions", 1, code=3)
    assert stopped["version_space_size"] == "3" and stopped["next_question"]
    resumed = querist.json("resume", "store")
    counts = resumed["queries"]
    assert resumed["status"] == "exact" and counts["total"] - counts["checks"] == 3


def test_a_tolerance_gets_past_the_dolphins_clash(querist, examples):
    given = (*LEARN, "--examples", examples / "dolphins/dolphins.csv", "--label", "dolphin",
             "--features", examples / "dolphins/dolphins.features")
    clash = querist.json(*given, "--output", "clash.json", code=4)
    assert [row["name"] for row in clash["conflict"]] == ["p2", "p3", "n5"]
    refusal = querist.run("classify", "clash.json", examples / "dolphins/dolphins.csv", code=2)
    assert "clash.json" in refusal.stderr and "--tolerate" in refusal.stderr
    assert querist.json(*given, "--tolerate", 1)["concept"] == {"Gills": [False], "Beak": [True]}


def test_an_unknown_value_frees_no_condition(querist):
    querist.write("rows.csv", "a,b,label\nyes,yes,yes\n?,yes,yes\n")
    querist.write("new.csv", "a,b\nno,yes\n?,yes\n")
    result = querist.json(*LEARN, "--examples", "rows.csv", "--label", "label",
                          "--output", "result.json")
    assert result["concept"] == {"a": [True], "b": [True]}
    assert querist.json("classify", "result.json", "new.csv")["counts"]["undecided"] == 2


def test_classify_takes_rules_too(querist, examples):
    querist.write("rows.csv", "ManyTeeth,Gills,Short,Beak\n1,0,1,0\n1,0,1,1\n1,0,1,?\n")
    rows = querist.json("classify", examples / "dolphins/dolphins.horn", "rows.csv")["rows"]
    assert [row["label"] for row in rows] == ["no", "yes", "undecided"]


@pytest.mark.parametrize("learner, undecided", [
    (("rote",), 4), (("candidate-elimination", "--language", "unbiased"), 4), (("find-s",), 0)])
def test_a_saved_result_keeps_its_learners_bias(querist, sport, learner, undecided):
    folder, given = sport
    querist.run("learn", *learner, *given, "--output", "result.json")
    counts = querist.json("classify", "result.json", folder / "unseen.csv")["counts"]
    assert counts["undecided"] == undecided


def test_the_bias_view_puts_the_learners_side_by_side(querist, sport):
    folder, given = sport
    view = ("concepts", "bias", *given[1:], "--on", folder / "unseen.csv")
    assert [each["counts"]["undecided"] for each in querist.json(*view)["learners"]] == [4, 4, 2, 0]
    assert querist.run(*view).stdout.splitlines()[-1].split()[:6] == [
        "undecided", "undecided", "(50%)", "undecided", "(33%)", "no"]


def test_the_zoo_birds_take_few_labels_and_every_row_comes_out_right(querist, data):
    table = data / "tables/zoo.arff"
    labels = 0
    for seed in range(20):
        result = querist.json(*LEARN, "--oracle", table, *zoo("bird"), "--seed", seed,
                              "--output", "birds.json")
        labels += result["queries"]["membership"]
        assert querist.json("classify", "birds.json", table, *zoo("bird"))["counts"]["right"] == 101
    assert labels <= 18 * 20


def test_the_zoo_reptiles_clash_in_named_rows(querist, data):
    result = querist.json(*LEARN, "--examples", data / "tables/zoo.arff", *zoo("reptile"), code=4)
    assert [row["label"] for row in result["conflict"]].count("no") == 1
    assert {row["name"] for row in result["conflict"] if row["label"] == "yes"} <= {
        "pitviper", "seasnake", "slowworm", "tortoise", "tuatara"}
