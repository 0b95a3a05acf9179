"""querist diff"""

import pytest


def test_a_result_equals_its_target_in_every_format(querist, examples):
    target = examples / "dolphins/dolphins.horn"
    for name in ("r.json", "r.horn", "r.dimacs"):
        querist.run("learn", "horn", "--oracle", target, "--output", name)
        assert querist.run("diff", name, target, "--exit-code").stdout == "equivalent\n"


def test_features_are_matched_by_name(querist):
    querist.write("a.horn", "attributes: A, B, C\nA -> B\nB -> C")
    querist.write("b.horn", "attributes: C, D, B, A\nB -> C\nA -> B & C")
    assert querist.run("diff", "a.horn", "b.horn").stdout == "equivalent\nOnly in b.horn: D.\n"


def test_a_difference_comes_with_an_instance_and_the_rule_that_it_breaks(querist):
    querist.write("a.horn", "A -> B")
    querist.write("b.horn", "B -> A\nA -> B")
    assert querist.run("diff", "a.horn", "b.horn").stdout == (
        "different on {B}\n  yes in a.horn\n  no in b.horn, which has B -> A\n"
        "1 constraint that only b.horn has:\n  B only with A\n")
    assert querist.json("diff", "b.horn", "a.horn", "--exit-code", code=1) == {
        "format_version": 1, "equivalent": False, "instance": {"A": False, "B": True},
        "accepted_by": "a.horn", "rejected_by": "b.horn", "reason": "B -> A", "notes": [],
        "only_in_first": [{"never": {"A": [False], "B": [True]}, "certain": True, "reason": ""}],
        "only_in_second": []}


@pytest.mark.parametrize("concept, instance", [
    ("Sky = Sunny & Age >= 3 & Wet = yes", None),
    ("Sky = [Sunny, Foggy] & 3 <= Age <= 50 & Wet = yes", None),
    ("Sky = Sunny & Age >= 4 & Wet = yes", {"Sky": "Sunny", "Age": 3, "Wet": "yes"})])
def test_concepts_are_compared_on_the_values_that_both_know(querist, concept, instance):
    querist.write("a.concept",
                  "Sky: Sunny, Rainy\nAge: 0..9\nWet\nconcept: Sky = Sunny & Age > 2 & Wet")
    querist.write("b.concept",
                  f"Age: 1..99\nSky: Rainy, Foggy, Sunny\nWet: no, yes\nconcept: {concept}")
    found = querist.json("diff", "a.concept", "b.concept")
    assert found.get("instance") == instance
    assert found["notes"] == ["Compared just on the values that both files know: Sky, Age."]


def test_clauses_that_are_not_horn_can_be_compared(querist):
    querist.write("a.cnf", "c 1 C\nc 2 B\nc 3 A\np cnf 3 1\n-3 2 1 0")
    querist.write("b.cnf", "c 1 A\nc 2 B\nc 3 C\np cnf 3 2\n-1 2 3 0\n-1 2 -3 0")
    querist.write("c.horn", "attributes: A, B, C\nA -> B")
    assert querist.json("diff", "b.cnf", "c.horn")["equivalent"]
    assert querist.run("diff", "c.horn", "a.cnf").stdout == (
        "different on {A, C}\n  yes in a.cnf\n  no in c.horn, which has A -> B\n"
        "1 constraint that only c.horn has:\n  A only with B\n")
    querist.write("d.concept", "concept: A")
    assert querist.json("diff", "d.concept", "a.cnf")["reason"] == "A -> C | B"


def test_rules_and_a_boolean_concept_can_be_compared(querist):
    querist.write("a.horn", "true -> A\nB -> false")
    querist.write("b.concept", "concept: A & not B")
    assert querist.json("diff", "a.horn", "b.concept")["equivalent"]


def test_every_constraint_that_the_other_side_lacks_is_listed(querist):
    features = "Cc: gcc, clang, tcc\nJobs: 1..1000000\nLto\nAsan\n"
    querist.write("a.constraints", features + "Lto -> Cc != tcc\nAsan -> Jobs <= 8\nAsan -> Lto")
    querist.write("b.constraints", features + "Lto -> Cc = gcc  # why\nAsan -> Jobs <= 64")
    assert querist.run("diff", "a.constraints", "b.constraints").stdout.splitlines()[3:] == [
        "2 constraints that only a.constraints has:", "  Asan only with Jobs <= 8",
        "  Asan only with Lto", "1 constraint that only b.constraints has:",
        "  Lto only with Cc = gcc", "    why"]


def test_scaled_rules_equal_the_constraints_that_they_stand_for(querist):
    querist.write("t.constraints", "Cc: gcc, clang, tcc\nJobs: 1..4\nLto\n"
                                   "Lto -> Cc != tcc\nCc = clang -> Jobs >= 3")
    for name in ("r.json", "r.horn", "r.dimacs", "r.constraints", "r.pict"):
        querist.run("learn", "horn", "--oracle", "t.constraints", "--output", name)
        assert querist.run("diff", name, "t.constraints").stdout == "equivalent\n"


@pytest.mark.parametrize("name, content, message", [
    ("b.concept", "A: red, blue\nconcept: true", "has no value in"),
    ("b.json", "{\n]", "b.json:2: this is not JSON"),
    ("b.log", "", "the file is empty"), ("b.sh", "A", "expected a result")])
def test_what_cannot_be_compared_is_a_wrong_call(querist, name, content, message):
    querist.write("a.horn", "A -> B")
    querist.write(name, content)
    assert message in querist.run("diff", "a.horn", name, code=2).stderr
