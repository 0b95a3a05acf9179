"""Several people, several runs, and what a resume remembers."""

import itertools
import json

import pytest
from page_support import Page, all_cases, play

ALL = list(itertools.product(range(2), repeat=3))
FEATHERS_NEED_EGGS = [case for case in ALL if case[1] or not case[0]]


@pytest.fixture
def learn(querist):
    features = querist.write("f.features", "Feathers\nEggs\nMilk\n")
    return lambda learner, *options: Page(querist.start(
        "learn", learner, "--oracle=human", "--json", "--features", features, *options))


def two_who_disagree(querist, learn, learners):
    for name, learner, positives in zip(("Ann", "Bo"), learners, (FEATHERS_NEED_EGGS, ALL)):
        page = learn(learner, "--name", name, f"--answers={name}.sqlite")
        play(page, positives)
        page.result()
    return querist.json("answers", "merge", "all.sqlite", "Ann.sqlite", "Bo.sqlite")


@pytest.mark.parametrize("learners", [("constraints", "constraints"), ("horn", "horn"),
                                      ("exploration", "exploration"),
                                      ("constraints", "exploration")])
def test_a_merge_names_who_disagrees_and_the_page_settles_it(querist, learn, learners):
    disagreements = two_who_disagree(querist, learn, learners)["disagreements"]
    assert disagreements
    for disagreement in disagreements:
        assert {answer["giver"] for answer in disagreement["answers"]} == {"Ann", "Bo"}

    page = Page(querist.start("resume", "all.sqlite", "--name=Bo", "--json"))
    assert page.card()["progress"]["clash"]["heading"].startswith("Ann and Bo disagree")
    while clash := page.card()["progress"].get("clash"):
        if "rule" in clash:
            page.wish("settle", rule="If Feathers, then Eggs", label="yes")
        else:
            page.wish("retract", answerId=next(
                answer["id"] for answer in clash["answers"] if answer["giver"] == "Bo"))
    play(page, FEATHERS_NEED_EGGS)
    assert [each["never"] for each in page.result()["constraints"]] == [
        {"Feathers": [True], "Eggs": [False]}]
    assert "(Ann)" in querist.run("answers", "list", "all.sqlite").stdout


@pytest.mark.parametrize("winner", [5, 3])
def test_one_card_settles_a_limit_and_one_undo_brings_it_back(querist, winner):
    features = querist.write("f.features", "Vehicle: car, van, truck\nYears: 0..10\nAbroad\n")
    allowed = {}
    for name, years in (("Ann", 5), ("Bo", 3)):
        page = Page(querist.start("learn", "constraints", "--oracle=human", "--json", "--features",
                                  features, "--name", name, f"--answers={name}.sqlite"))
        allowed[years] = [case for case in all_cases(page.card()["features"])
                          if case[0] != 2 or case[1] >= years]
        play(page, allowed[years])
        page.result()
    merged = querist.json("answers", "merge", "all.sqlite", "Ann.sqlite", "Bo.sqlite")
    rule = "If Vehicle is truck, then Years is at least {}".format
    assert [each["rule"] for each in merged["disagreements"]] == [rule(5)]

    away = querist.folder / "away"
    away.mkdir()
    (querist.folder / "all.sqlite").rename(away / "all.sqlite")
    features.unlink()
    page = Page(querist.start("resume", "all.sqlite", "--name=Cy", "--json", cwd=away))
    clash, history = page.card()["progress"]["clash"], page.history()
    assert [side["heading"] for side in clash["sides"]] == [
        "Against the rule: Bo", "For the rule: Ann"]
    assert [each["standing"] for each in page.state["progress"]["rules"]] == ["unconfirmed"]
    for _ in range(2):
        assert (page.card()["progress"]["clash"], page.history()) == (clash, history)
        page.wish("settle", rule=rule(5), label="yes" if winner == 5 else "no")
        assert page.card()["progress"]["undo"] == "the decision on a rule"
        page.wish("undo")
    page.wish("settle", rule=rule(5), label="yes" if winner == 5 else "no")
    play(page, allowed[winner])
    assert [(each["sentence"], each["standing"]) for each in page.state["progress"]["rules"]] == [
        (rule(winner), "confirmed")]


def test_an_if_then_rule_that_is_disputed_is_not_confirmed(querist, learn):
    two_who_disagree(querist, learn, ("exploration", "exploration"))
    page = Page(querist.start("resume", "all.sqlite", "--json"))
    while "clash" in page.card()["progress"]:
        page.wish("stand")
    assert page.result(code=4)["status"] == "inconsistent"
    assert "confirmed" not in [rule["standing"] for rule in page.state["progress"]["rules"]]


def test_a_merge_overwrites_nothing_and_takes_no_answer_twice(querist, learn):
    merged = two_who_disagree(querist, learn, ("constraints", "constraints"))
    refused = querist.run("answers", "merge", "Ann.sqlite", "Bo.sqlite", code=2)
    assert "exists already" in refused.stderr
    again = querist.run("answers", "merge", "again.sqlite", "all.sqlite", "Ann.sqlite").stdout
    assert f"holds {merged['answers']} answers" in again
    assert "Ann: Feathers and not Eggs together? no" in again
    assert "querist resume again.sqlite" in again


def test_kept_answers_and_the_undo_outlast_a_resume(querist, learn):
    two_who_disagree(querist, learn, ("constraints", "constraints"))
    page = Page(querist.start("resume", "all.sqlite", "--review", "--json"))
    while "clash" in page.card()["progress"]:
        page.wish("stand")
    before = page.history()
    page.wish("retract", answerId=next(each["id"] for each in before if each["label"] == "no"))
    page.wish("stop")
    page.result(code=None)

    page = Page(querist.start("resume", "--review", "--json"))
    assert page.card()["progress"]["undo"] == "the taking back"
    page.wish("undo")
    assert page.history() == before and page.state["progress"]["stage"] == "review"


def test_a_link_belongs_to_one_run(querist, learn):
    first = learn("exploration", "--answers=a.sqlite")
    first.question()
    assert "in use" in querist.run("resume", "a.sqlite", code=2).stderr
    first.wish("stop")
    first.result(code=3)

    other = learn("exploration")
    other.question()
    assert other.path != first.path
    querist.run("resume", "a.sqlite", "--oracle=human:terminal", input="f\n", code=3)
    assert Page(querist.start("resume")).link == first.link


def test_a_served_person_keeps_their_link_and_follows_one_run_at_a_time(querist):
    address = f"unix:{querist.folder}/person.sock"
    features = querist.write("f.features", "A\n")
    serve = ("serve", "human", "--listen", address, "--features", features)
    page = Page(querist.start(*serve))
    page.process.stdout.readline()
    first = querist.start("learn", "constraints", "--oracle", address, "--json")
    asked = page.question()
    refused = querist.run("learn", "exploration", "--oracle", address, code=1)
    assert "busy with another run" in refused.stderr and page.question() == asked
    play(page, [(1,)])
    page.wish("stand")
    assert json.loads(first.communicate(timeout=60)[0])["status"] == "exact"
    page.process.terminate()
    page.process.wait()
    assert Page(querist.start(*serve)).link == page.link


def test_examples_may_come_in_several_tables(querist):
    tables = [querist.write("a.csv", "Sky,Age,ok\nsunny,3,yes\ngrey,4,yes\nrainy,3,no\n"),
              querist.write("b.csv", "Age,Sky,ok\n7,foggy,yes\n9,sunny,no\n5,grey,yes\n")]
    result = querist.json("learn", "find-s", "--language=internal-disjunction", "--label=ok",
                          *(f"--examples={table}" for table in tables))
    assert sorted(result["concept"]["Sky"]) == ["foggy", "grey", "sunny"]
    assert result["concept"]["Age"] == {"min": 3, "max": 7}


def test_one_served_person_suits_every_learner_and_gets_the_sentences_they_confirmed(querist):
    address = f"unix:{querist.folder}/person.sock"
    features = querist.write("f.features", "Vehicle: car, van, truck\nYears: 0..3\n")
    page = Page(querist.start("serve", "human", "--listen", address, "--features", features))
    page.process.stdout.readline()
    positives = [case for case in itertools.product(range(3), range(4)) if case != (2, 0)]
    for learner in ("exploration", "constraints", "horn"):
        run = querist.start("learn", learner, "--oracle", address)
        while "question" not in page.card():  # The last run's ending is still on show.
            assert run.poll() is None
        asked = play(page, positives)
        rules = ["Vehicle = truck -> Years >= 1"]
        if learner == "constraints":
            rules = [each["sentence"] for each in asked if each["kind"] == "constraint"]
            page.wish("stand")
        text = run.communicate(timeout=60)[0]
        assert any(f"  {rule}\n" in text for rule in rules), text
