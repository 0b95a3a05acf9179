"""Holds every sentence of an ending against the stored answers, by brute force."""

import itertools
import json
import re

import pytest
from page_support import Page, all_cases, breaker_of, play, truth

FEATURES = "Hall: small, large, tent\nGuests: 1..7\nChildren: 0..5\nHour: 0..8\nBand\n"
RULES = {
    "band": lambda hall, guests, children, hour, band: not (band and 3 <= hour <= 4),
    "relation": lambda hall, guests, children, hour, band: (
        children <= guests and not (hall == 2 and band and hour >= 7)),
    "long": lambda hall, guests, children, hour, band: not (
        hall == 1 and guests == 3 and children == 2 and band),
}


class Record:
    """The answers that stand in the store, and the rules on the page."""

    def __init__(self, querist, state):
        self.features = state["features"]
        self.names = [feature["name"] for feature in self.features]
        self.cases = all_cases(self.features)
        self.rules = state["progress"]["rules"]
        self.ending = state["progress"]["ending"]
        listed = querist.run("answers", "list", "a.sqlite", "--json").stdout.splitlines()
        self.answers = [each for each in map(json.loads, listed) if not each["retracted"]]
        self.history = {each["id"]: each for each in state["progress"]["history"]}
        assert sorted(self.history) == [answer["id"] for answer in self.answers]
        breakers = [breaker_of(rule, self.features) for rule in self.rules]
        self.allowed = [case for case in self.cases if not any(each(case) for each in breakers)]

    def box(self, answer):
        """For each feature that the answer names, its values."""
        box = {}
        for name, said in answer["combination"].items():
            feature = self.features[self.names.index(name)]
            if feature["kind"] == "integer":
                spans = said if isinstance(said, list) else [said]
                values = {value for span in spans for value in range(
                    span.get("min", int(feature["min"])), span.get("max", int(feature["max"])) + 1)}
            else:
                values = {(feature["values"] or [False, True]).index(each) for each in said}
            box[self.names.index(name)] = values
        return box

    def is_about_values(self, answer):
        return self.history[answer["id"]]["question"].endswith("?")

    def unshown(self, size):
        """The groups of features with an allowed combination that is in no yes."""
        boxes = [self.box(each) for each in self.answers
                 if each["verdict"] == "refuted" and self.is_about_values(each)]
        return [{self.names[place] for place in places}
                for places in itertools.combinations(range(len(self.names)), size)
                if any(not any(all(value in box.get(at, ()) for at, value in zip(places, some))
                               for box in boxes)
                       for some in {tuple(case[place] for place in places)
                                    for case in self.allowed})]

    def was_confirmed(self, rule):
        return any(answer["verdict"] == "holds" and self.history[answer["id"]]["question"]
                   .removeprefix("Stated: ") == rule["sentence"] for answer in self.answers)

    def check_counts(self, found):
        counts = {word: int(n) for n, word in re.findall(r"(\d+) (confirmed|not)", found[0])}
        confirmed = [rule for rule in self.rules if rule["standing"] == "confirmed"]
        assert all(map(self.was_confirmed, confirmed))
        assert int(found[1]) == len(self.rules)
        assert len(confirmed) == (counts.get("confirmed", 0) if counts else len(self.rules))

    def check_coverage(self, found):
        noted = [set(re.findall("|".join(self.names), line)) for part in self.ending["parts"]
                 for line in part["lines"] if line.startswith(("Not all", "It is open"))]
        for size in range(1, int(found[1] or 1) + 1):
            for names in self.unshown(size):
                assert found[2] and any(gap & names == gap for gap in noted), names

    def check_gap(self, found):
        names = set(re.split(", | and ", found[1]))
        assert any(names <= each for each in self.unshown(3))

    def check_longer(self, found):
        assert self.unshown(int(found[1]))

    def check_open(self, found):
        names = set(re.findall("|".join(self.names), found[1]))
        assert any(answer["verdict"] == "unknown" and names <= set(answer["combination"])
                   for answer in self.answers)
        assert any(names <= each for each in self.unshown(3))

    def check_disagreement(self, found):
        names = set(re.findall("|".join(self.names), found[1]))
        assert any(answer["verdict"] == "refuted" and names == set(answer["combination"])
                   for answer in self.answers)

    def check_clash(self, _):
        lines = self.ending["parts"][0]["lines"]
        said = [f"{each['question']} {each['label']}" for each in self.history.values()]
        assert len(lines) > 1 and all(re.sub(":( yes| no)$", r"\1", line) in said for line in lines)
        assert not any(rule["standing"] == "confirmed" and rule["sentence"] in "".join(lines)
                       for rule in self.rules)

    def check(self):
        checks = {
            r"(\d+) rules? (?:was|were) found(?: and confirmed|, all confirmed|: .*)":
                self.check_counts,
            r"No rule was found": lambda _: self.rules == [] or pytest.fail("there are rules"),
            r"Each (?:value|combination of up to (\d) values) that these rules allow got a yes"
            r"(, but for those noted as open or not asked)?": self.check_coverage,
            r"Not all values of (.+) were asked(?: together)?": self.check_gap,
            r"Combinations of (\d) or more features were not gone through": self.check_longer,
            r"It is open whether (.+) can occur": self.check_open,
            r"The answers disagree on whether (.+) can occur": self.check_disagreement,
            r"They cannot all be right, so the rules found are not to be relied on":
                self.check_clash,
            # These claim nothing.
            r"More rules may hold|A (further )?rule .* could be missing|Stopped, to be .*": id,
        }
        texts = [self.ending["statement"], *self.ending["remarks"]] + [
            line for part in self.ending["parts"] for line in part["lines"]
            if self.ending["status"] != "inconsistent"]
        for sentence in re.split(r"\.(?: |$)", " ".join(texts))[:-1]:
            matches = [(check, re.fullmatch(form, sentence)) for form, check in checks.items()]
            assert [check(found) for check, found in matches if found], sentence


def start(querist, field):
    page = Page(querist.start("learn", "constraints", "--oracle=human", "--json",
                              "--answers=a.sqlite", "--features",
                              querist.write("f.features", FEATURES)))
    return page, [case for case in all_cases(page.card()["features"]) if RULES[field](*case)]


def check_ending(querist, page):
    page.result(code=None)
    record = Record(querist, page.state)
    record.check()
    return record


@pytest.mark.parametrize("field", RULES)
def test_of_a_finished_run(querist, field):
    page, positives = start(querist, field)
    play(page, positives)
    assert check_ending(querist, page).allowed == positives or field == "long"


@pytest.mark.parametrize("answers", [0, 9, 22])
def test_of_a_run_that_is_to_be_finished_later(querist, answers):
    page, positives = start(querist, "relation")
    play(page, positives, until=lambda state: state["progress"]["asked"] == answers)
    page.wish("stop")
    assert check_ending(querist, page).ending["status"] == "stopped"


@pytest.mark.parametrize("is_unsure", [
    lambda question: question["kind"] == "constraint",
    lambda question: question["kind"] == "combination" and question["values"][4] == "1"
    and question["values"][3] in ("3", "4")])
def test_where_the_person_does_not_know(querist, is_unsure):
    page, positives = start(querist, "band")
    while question := page.card().get("question"):
        said = truth(question, page.state["features"], positives)[0]
        page.answer("unknown" if is_unsure(question) else said)
    assert not check_ending(querist, page).ending["isSuccess"]


@pytest.mark.parametrize("wish", ["stand", "stop"])
def test_a_rule_in_a_clash_is_not_confirmed(querist, wish):
    page, positives = start(querist, "band")
    play(page, positives)
    page.wish("state", ranges=[[["0", "0"]], [], [], [], [["1", "1"]]])
    assert "clash" in page.card()["progress"]
    page.wish(wish)
    record = check_ending(querist, page)
    assert record.ending["status"] == {"stand": "inconsistent", "stop": "stopped"}[wish]
    assert [rule["standing"] for rule in record.rules] == ["confirmed", "unconfirmed"]


def test_a_rule_that_is_stated_after_a_dont_know_is_no_longer_open(querist):
    page, positives = start(querist, "band")
    while question := page.card().get("question"):
        said = truth(question, page.state["features"], positives)[0]
        page.answer("unknown" if question["kind"] == "constraint" else said)
    page.wish("state", ranges=[[], [], [], [["3", "4"]], [["1", "1"]]])
    play(page, positives)
    assert "It is open" not in json.dumps(check_ending(querist, page).ending["parts"])
