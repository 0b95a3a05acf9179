"""Seeded people who slip, take back, change, edit, undo and leave values unknown."""

import itertools
import json
import os
import random
import re

import pytest
from page_support import Page, all_cases, breaker_of, has_values, meaning, truth

FEATURES = "Fur\nEggs\nFlies\nHome: land, sea, air\nLegs: 0..4\n"
CASES = list(itertools.product(range(2), range(2), range(2), range(3), range(5)))
HORN_TESTS = [(0, {1}), (1, {1}), (2, {1}), (3, {1}), (3, {2}), (4, {2, 3, 4}), (4, {4})]
OTHER_TESTS = [(0, {0}), (1, {0}), (3, {0}), (4, {0, 1})]
SEEDS = range(6, 6 + int(os.environ.get("QUERIST_SEEDS", 3)))


def positives_for(learner, draw):
    """A random target that the learner can express."""
    def meets(case, tests):
        return all(case[place] in values for place, values in tests)
    if learner in ("candidate-elimination", "find-s"):
        tests = list(dict(draw.sample(HORN_TESTS + OTHER_TESTS, 2)).items())
        return [case for case in CASES if meets(case, tests)]
    tests = HORN_TESTS + (OTHER_TESTS if learner == "constraints" else [])
    rules = [(draw.sample(tests, 2), draw.choice([[], draw.sample(tests, 1)])) for _ in range(3)]
    rules = [(premise[:1] if then else premise, then) for premise, then in rules]
    kept = [case for case in CASES if not any(
        meets(case, premise) and not (then and meets(case, then)) for premise, then in rules)]
    return kept or CASES


def summary(values, features):
    parts = []
    for value, feature in zip(values, features):
        if feature["kind"] != "boolean":
            name = "unknown" if value is None else (feature["values"] or range(9))[int(value)]
            parts.append(f"{feature['name']} is {name}")
        elif value != "0":
            parts.append(("" if value else "perhaps ") + feature["name"])
    return ", ".join(parts)


class Person:
    """Keeps their own record of what they were shown and said."""

    def __init__(self, page, positives, draw):
        self.page, self.positives, self.draw = page, positives, draw
        self.features = page.card()["features"]
        self.said = {}  # By the id in the history.
        self.deeds = []  # For each change of mind, the record before it, and the last id then.
        self.last_id = 0
        self.whims = 10

    def has_whim(self, chance):
        has = self.whims > 0 and self.draw.random() < chance
        self.whims -= has
        return has

    def record(self, **entry):
        self.last_id += 1
        self.said[self.last_id] = entry

    def example_for(self, question, exceptions):
        """A true exception, with some of the values that it does not need left unknown."""
        values = list(map(str, self.draw.choice(exceptions)))
        breaks = breaker_of(question, self.features)
        for place in range(len(values) if question["allowsUnknown"] else 0):
            vaguer = values[:place] + [None] + values[place + 1:]
            if self.draw.random() < 0.3 and all(
                    breaks(case) for case in CASES if has_values(case, vaguer)):
                values = vaguer
        return values

    def answer(self, question):
        shown = json.dumps([question[key] for key in ("kind", "sentence")] + (
            [] if "prefill" in question else question["values"] + question["spans"]))
        assert shown not in [entry["shown"] for entry in self.said.values()]
        right, exceptions = truth(question, self.features, self.positives)
        label, values = right, None
        if question["kind"] != "example" and self.has_whim(0.12):
            label = "yes" if right == "no" else "unknown" if "prefill" in question else "no"
        if label == "no" and "prefill" in question:
            values = self.example_for(question, exceptions)
        response = self.page.post("answer", {"question": question["id"], "label": label,
                                             "name": "", "values": values})
        if response.status == 422:  # A true exception can only break a wrongly confirmed rule.
            assert "you confirmed" in json.loads(response.content)["reason"]
            return self.mend(self.slips())
        assert response.status == 200
        self.record(shown=shown, question=question, label=label, right=right, values=values)

    def slips(self):
        return [id for id, entry in self.said.items() if entry["label"] != entry["right"]]

    def revise(self, id, kind, **details):
        before = dict(self.said)
        self.page.wish(kind, answerId=id, **details)
        entry = self.said.pop(id)
        if kind != "retract":
            self.record(**{**entry, **details})
        self.deeds.append((before, self.last_id))

    def mend(self, ids):
        id = self.draw.choice(ids)
        if "prefill" in self.said[id]["question"] or self.draw.random() < 0.5:
            return self.revise(id, "retract")
        self.revise(id, "change", label=self.said[id]["right"])

    def undo(self):
        self.page.wish("undo")
        if self.deeds and max(self.said, default=0) <= self.deeds[-1][1]:
            self.said = self.deeds.pop()[0]
        else:
            del self.said[max(self.said)]

    def have_second_thoughts(self):
        id = self.draw.choice(list(self.said))
        entry = self.said[id]
        if entry["values"] and not self.slips() and self.draw.random() < 0.7:
            exceptions = truth(entry["question"], self.features, self.positives)[1]
            self.revise(id, "edit", name="", values=self.example_for(entry["question"], exceptions))
        else:
            self.mend([id])

    def check_history(self, history):
        assert [past["id"] for past in history] == sorted(self.said)
        for past in history:
            entry = self.said[past["id"]]
            question = entry["question"]
            if question["kind"] == "example":
                example = summary(entry["values"], self.features)
                assert past["question"] == f"Your example: {example}"
                continue
            assert past["label"] == entry["label"]
            assert past["example"] == summary(entry["values"] or [], self.features)
            if question["kind"] == "case":
                assert past["question"] == "A case: " + summary(question["values"], self.features)
            elif question["kind"] == "range":
                for span, feature in zip(question["spans"], self.features):
                    assert not span or f"{feature['name']} ({span[8:]})" in past["question"]
            elif question["kind"] == "combination":
                texts = re.split(", | and | together[?]| at all[?]", past["question"])[:-1]
                tests = [meaning(text, self.features) for text in texts]
                assert all(all(test(case) for test in tests) == has_values(case, question["values"])
                           for case in CASES)
            else:
                assert past["question"] == question["sentence"]

    def play(self):
        while True:
            state = self.page.card()
            progress = state["progress"]
            self.check_history(progress["history"])
            if progress["undo"] and self.has_whim(0.08):
                self.undo()
            elif self.said and self.has_whim(0.08):
                self.have_second_thoughts()
            elif "question" in state:
                self.answer(state["question"])
            elif "clash" in progress:
                clashing = [past["id"] for past in progress["clash"]["answers"]]
                self.mend([id for id in self.slips() if id in clashing])
            elif self.slips():
                self.mend(self.slips())
            else:
                return progress


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "learner", ["exploration", "horn", "constraints", "candidate-elimination", "find-s"])
def test_the_history_is_what_was_said_and_the_end_is_right(querist, learner, seed):
    draw = random.Random(f"{learner} {seed}")
    positives = positives_for(learner, draw)
    page = Page(querist.start("learn", learner, "--oracle=human", "--review", "--json",
                              "--features", querist.write("f.features", FEATURES)))
    person = Person(page, positives, draw)
    assert all_cases(person.features) == CASES
    progress = person.play()
    if "rules" in progress:
        breakers = [breaker_of(rule, person.features) for rule in progress["rules"]]
        assert [case for case in CASES if not any(breaks(case) for breaks in breakers)] == positives
    else:
        tests = [meaning(text, person.features)
                 for text in progress["concept"]["specific"].split(" and ")]
        assert [case for case in CASES if all(test(case) for test in tests)] == positives
    page.wish("stand")
    assert page.result()["status"] in ("exact", "approximate")
