"""What a learner says when the answers need more than its language has."""

import shlex

import pytest

TWO_NEEDS = ("if {A} && ! {B} && ! {C}; then echo \"$1\" >&2; exit 1; fi; "
             "if {D} && ! {E} && ! {F}; then echo \"$2\" >&2; exit 1; fi")


@pytest.fixture
def letters(querist):
    return ["--features", querist.write("letters.features", "\n".join("ABCDEFG") + "\n")]


def chosen(example):
    return {name for name, is_on in example["instance"].items() if is_on}


@pytest.mark.parametrize("messages", [["A needs more", "D needs more"], ["", ""]])
def test_each_cause_has_one_witness_of_two_positives(querist, letters, messages):
    result = querist.json("learn", "horn", *letters, "--exhaustive", "--in-process", "--",
                          "sh", "-c", TWO_NEEDS, "sh", *messages)
    shown = sorted((sorted(chosen(each["negative"])), len(each["positives"]))
                   for each in result["witnesses"])
    assert shown == [(["A"], 2), (["D"], 2)]


def test_the_envelope_is_explained_in_plain_words(querist):
    features = querist.write("cut.features", "-b1\n-f1\n-s\n-z\n")
    text = querist.run("learn", "horn", "--features", features, "--exhaustive", "--",
                       "cut", "{}", "/dev/null").stdout
    assert "Horn" not in text.splitlines()[0] and 'cannot say "this needs A or B"' in text
    assert "Witness 1 of 1" in text and "passes: with -b1, or with -f1" in text.replace(
        "-f1, or with -b1", "-b1, or with -f1")
    assert text.count("you must specify a list") == 1


def carry_on(querist, result):
    command = shlex.split(result["notes"][-1].partition("the same answers: ")[2])
    assert command[:3] == ["querist", "learn", "constraints"]
    return querist.json(*command[1:])


def test_the_offered_command_runs_the_same_program_and_asks_nothing_again(querist):
    features = querist.write("f.features", '"-b 1"\n"-f 1"\nd: none, x\n')
    first = querist.json("learn", "horn", "--features", features, "--variant", "horn1", "--split",
                         "--omit", "none", "--exhaustive", "--output", "rules.horn",
                         "--", "cut", "{}", "-d {d}", "/dev/null")
    second = carry_on(querist, first)
    assert (first["status"], second["status"]) == ("envelope", "exact")
    assert second["queries"]["membership"] == second["queries"]["controls"]
    assert "exactly one of" in querist.run("resume", second["store"]).stdout


@pytest.mark.parametrize("learner, code", [("horn", 0), ("candidate-elimination", 4)])
def test_a_run_without_a_store_gets_one_to_carry_on_from(querist, learner, code):
    querist.write("t.constraints", "A\nB\nCc: gcc, clang, tcc\n\nexactly one of: A, B\n"
                                   "never: A & Cc = tcc\n")
    first = querist.json("learn", learner, "--oracle", "t.constraints", code=code)
    second = carry_on(querist, first)
    assert (second["status"], len(second["constraints"])) == ("exact", 3)
    assert second["queries"]["total"] >= first["queries"]["total"] > 0


def test_examples_that_no_concept_fits_lead_on_unless_they_contradict_each_other(querist):
    call = ["learn", "candidate-elimination", "--examples", "t.csv", "--label", "ok"]
    querist.write("t.csv", "a,b,ok\n1,0,yes\n0,1,yes\n1,1,no\n")
    first = querist.json(*call, code=4)
    assert 'cannot say "A or B"' in " ".join(first["notes"])
    assert len(carry_on(querist, first)["constraints"]) == 1
    querist.write("t.csv", "a,b,ok\n1,0,yes\n0,1,no\n1,0,no\n")
    assert "learn constraints" not in " ".join(querist.json(*call, code=4)["notes"])
