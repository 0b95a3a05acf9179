"""The walk-throughs of examples/ say what the page says."""

import re
import shlex

from page_support import Page, all_cases, play


def follow(querist, examples, name):
    """Runs the page's command. Returns the page, the text, its table's rows and its last block."""
    text = (examples / name / "README.md").read_text()
    command, *blocks = re.findall(r"^```\w*\n(.*?)\n```", text, re.M | re.S)
    page = Page(querist.start(*shlex.split(command)[1:], cwd=examples.parent))
    rows = [[cell.strip() for cell in line.split("|")[1:-1]]
            for line in text.splitlines() if line.startswith("| ")]
    return page, text, rows[1:], blocks[-1].splitlines() if blocks else []


def test_the_rental(querist, examples):
    page, text, rows, _ = follow(querist, examples, "experts")
    for asked, said, _ in rows:
        label = {page.question()[label]: label for label in ("yes", "no")}[said]
        page.answer(label)
        assert page.history()[-1]["question"] == asked
    assert [rule["sentence"] for rule in page.state["progress"]["rules"]] == [rows[-1][0]]
    play(page, [case for case in all_cases(page.state["features"]) if case[0] < 2 or case[3] < 3])
    assert page.state["progress"]["ending"]["headline"] in text


def test_the_animals(querist, examples):
    page, _, rows, rules = follow(querist, examples, "animals")
    names = [feature["name"] for feature in page.card()["features"]]
    animals = []

    def meet(words):
        animals.append(tuple(int(name in words) for name in names))
        return list(map(str, animals[-1]))

    for asked, said, reason in rows:
        question = page.question()
        assert asked in (question["heading"], question["sentence"])
        assert said in ("", question["yes"], question["no"])
        if said == question["yes"]:
            page.answer("yes")
        else:
            page.answer("no", name="", values=meet(reason))
    for penguin_bat_or_platypus in ("Feathers Eggs", "Fur Milk Flies", "Fur Milk Eggs"):
        meet(penguin_bat_or_platypus + " Backbone")
    play(page, animals)
    assert sorted(rule["sentence"] for rule in page.state["progress"]["rules"]) == sorted(rules)


def test_the_bicycle(querist, examples):
    page, text, _, concept = follow(querist, examples, "bicycle")
    page.answer("no", name="", values=["2", "0", "2", "0", "1", "0"])
    bicycles = [case for case in all_cases(page.state["features"]) if case[:2] == (2, 0)]
    asked = play(page, bicycles, until=lambda state: state["progress"]["outlook"] == "a check")
    checks = play(page, bicycles)
    assert f"in {1 + len(asked)} questions, and checks it with {len(checks)} more" in text
    assert page.state["progress"]["ending"]["concept"]["lines"] == concept
