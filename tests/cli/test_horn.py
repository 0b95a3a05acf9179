"""`querist learn horn`, through two processes."""

import pytest

POLICIES = ("smallest", "random", "largest")
DOLPHIN_RULES = [(["ManyTeeth", "Gills"], ["Short", "Beak"]), (["ManyTeeth", "Short"], ["Beak"])]


def rules_of(result):
    return [(rule["if"], rule["then"]) for rule in result["rules"]]


@pytest.fixture
def dolphins(examples):
    return "learn", "horn", "--oracle", examples / "dolphins/dolphins.horn"


@pytest.mark.parametrize("variant", ["default", "textbook", "horn1"])
def test_every_variant_gives_the_canonical_basis(querist, dolphins, variant):
    result = querist.json(*dolphins, "--variant", variant)
    assert (result["status"], rules_of(result)) == ("exact", DOLPHIN_RULES)


def test_the_trace_of_the_worked_example_says_why_it_asks(querist, dolphins, examples):
    script = examples / "dolphins/counterexamples.csv"
    call = *dolphins, "--variant", "textbook", "--script", script
    counts = querist.json(*call)["queries"]
    assert (counts["equivalence"], counts["membership"]) == (5, 2)
    trace = querist.run(*call, "--trace").stderr
    steps = ["ManyTeeth & Gills & Short -> Beak",
             "shares {ManyTeeth, Gills} with the stored negative {ManyTeeth, Gills, Short}",
             "ManyTeeth & Gills -> Short & Beak",
             "ManyTeeth & Short -> Gills & Beak",
             "ManyTeeth & Short -> Beak"]
    places = [trace.index(step) for step in steps]
    assert places == sorted(places)


def test_techniques_are_switched_off_by_name(querist, dolphins):
    guessing = querist.run(*dolphins, "--trace").stderr
    waiting = querist.run(*dolphins, "--trace", "--without=envelope", "--without=single-premises")
    assert "Guess" in guessing and "Guess" not in waiting.stderr
    assert "premise-splitting" in querist.run(*dolphins, "--without", "luck", code=2).stderr
    refusal = querist.run(*dolphins, "--without", "reuse", "--variant", "horn1", code=2)
    assert "default variant" in refusal.stderr


def test_a_target_that_is_not_horn_gives_its_envelope(querist):
    target = querist.write("t.cnf", "c 1 a\nc 2 b\nc 3 c\np cnf 3 3\n1 2 0\n-1 3 0\n-2 3 0\n")
    result = querist.json("learn", "horn", "--oracle", target)
    assert (result["status"], rules_of(result)) == ("envelope", [([], ["c"])])
    assert len(result["witnesses"][0]["positives"]) == 2


@pytest.mark.parametrize("policy", POLICIES)
def test_the_public_targets_are_learned_exactly(querist, data, policy):
    targets = list((data / "targets").glob("*.horn"))
    assert targets
    for target in [*targets, data / "feature-models/xtext.dimacs"]:
        output = querist.folder / "learned.json"
        result = querist.json("learn", "horn", "--oracle", target, "--counterexamples", policy,
                              "--output", output)
        assert result["status"] == "exact"
        querist.run("diff", "--exit-code", output, target)
