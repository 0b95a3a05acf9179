"""`learn constraints` with a target that answers partial questions."""

import pytest

SYSTEMS = ["make", "nanoxml", "banking2", "processorcomm1", "spins", "flex", "siena"]
QUESTIONS_OF_QUACQ = 607


def learn(querist, target, *options):
    result = querist.json("learn", "constraints", "--oracle", target, "--partial",
                          "--output=learned.constraints", *options)
    querist.run("diff", "--exit-code", "learned.constraints", target)
    return result


def test_seven_real_systems_take_fewer_questions_than_quacq(querist, data):
    results = [learn(querist, data / f"systems/{name}.constraints", "--strength=2")
               for name in SYSTEMS]
    assert {result["status"] for result in results} == {"exact"}
    assert sum(result["queries"]["total"] for result in results) < QUESTIONS_OF_QUACQ


def test_a_resumed_run_asks_what_an_unbroken_one_does(querist, examples):
    target = examples / "experts/loan.constraints"
    whole = learn(querist, target)["queries"]["total"]
    querist.run("learn", "constraints", "--oracle", target, "--partial", "--answers=a.sqlite",
                "--max-questions=15", code=3)
    assert querist.json("resume")["queries"]["total"] == whole


@pytest.mark.parametrize("arguments", [["horn"], ["constraints", "--noise=0.1"]])
def test_is_refused_where_it_would_be_ignored(querist, examples, arguments):
    refused = querist.run("learn", *arguments, "--partial", "--oracle",
                          examples / "experts/loan.constraints", code=2)
    assert "--partial is for" in refused.stderr
