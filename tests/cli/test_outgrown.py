"""What a learner says when the answers need more than its language has."""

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
