"""`learn constraints` against simulated targets, through the real program and real gRPC."""

import json

import pytest
from wire_support import scripted_oracle

PRINTER = """Paper: A4, A3, Label
Copies: 1..1000000
Duplex
Staple
Punch
Fold

never: Paper = [A3, Label] & Copies >= 50
Duplex -> Paper != Label
Staple -> Duplex | Copies <= 9
at most one of: Staple, Punch, Fold
"""
TARGETS = {"printer.constraints": PRINTER,
           "clauses.dimacs": "p cnf 7 4\n-1 2 3 0\n4 5 6 0\n-4 -5 0\n-2 -3 -6 -7 1 0\n",
           "rules.horn": "A & B -> C\nC -> D\nD & E -> false\n"}


@pytest.fixture(autouse=True)
def targets(querist):
    for name, text in TARGETS.items():
        querist.write(name, text)


def learn_exactly(querist, target, *options, learner="constraints"):
    result = querist.json("learn", learner, *options, "--output", "learned.json")
    assert result["status"] == "exact"
    querist.run("diff", "--exit-code", target, "learned.json")
    return result


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("policy, messages", [
    ("smallest", []), ("random", ["--messages"]), ("largest", []), ("largest", ["--messages"])])
def test_with_equivalence_it_is_exact_and_counts_as_the_oracle_does(
        querist, target, policy, messages):
    server, address = querist.serve(target, "--counterexamples", policy, *messages, "--json")
    result = learn_exactly(querist, target, "--oracle", address)
    server.terminate()
    served = json.loads(server.communicate(timeout=60)[0])
    assert served == {kind: result["queries"][kind] for kind in served}
    assert any(each.get("reason") for each in result["constraints"]) == bool(messages)


def test_a_run_in_pieces_asks_what_one_run_asks(querist):
    oracle = ["--oracle", "printer.constraints"]
    whole = learn_exactly(querist, "printer.constraints", *oracle)["queries"]
    assert whole["equivalence"] > 0
    for _ in range(3):
        querist.run("learn", "constraints", *oracle, "--answers", "s",
                    "--max-questions", whole["total"] // 4, code=3)
    assert querist.json("resume", "s")["queries"]["total"] == whole["total"]
    alone = learn_exactly(querist, "printer.constraints", "--answers", "s")
    assert alone["queries"]["total"] == whole["total"]


def test_one_oracle_answers_membership_and_another_equivalence(querist):
    _, address = querist.serve("printer.constraints")
    result = learn_exactly(querist, "printer.constraints", "--membership", "printer.constraints",
                           "--equivalence", address)
    assert result["queries"]["equivalence"] > 0


def test_an_oracle_of_the_base_contract_serves_for_membership(querist):
    with scripted_oracle() as address:
        result = querist.json("learn", "constraints", "--oracle", address)
    assert result["queries"]["equivalence"] == 0
    assert sorted(sorted(each["never"].items()) for each in result["constraints"]) == [
        [("A", [True]), ("B", [False])], [("B", [True]), ("C", [True])]]


@pytest.mark.parametrize("learner, constraints", [
    ("horn", "Fast -> Size >= 3\nnever: Fast & Cc = tcc"),
    ("exploration", "Fast -> Size >= 3\nnever: Fast & Cc = tcc"),
    ("candidate-elimination", "never: Size >= 4\nnever: Fast")])
def test_every_learner_takes_constraints_as_a_target(querist, learner, constraints):
    querist.write("t.constraints", f"Cc: gcc, clang, tcc\nSize: 1..5\nFast\n\n{constraints}\n")
    learn_exactly(querist, "t.constraints", "--oracle", "t.constraints", learner=learner)


def test_the_simulated_oracle_passes_the_conformance_check(querist):
    checked = querist.run("check-oracle", querist.serve("printer.constraints")[1]).stdout
    assert "CheckConstraints agrees" in checked and "warning" not in checked.split("\n\n")[0]
