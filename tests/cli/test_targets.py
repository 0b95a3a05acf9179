"""Files as oracles, `querist basis` and `querist learn exploration`, through the real program."""

import signal
import time

import pytest

BASIS_SIZES = {
    "animals_en": 29, "livingbeings_en": 10, "newzealand_en": 7, "planets_en": 10, "tealady": 23,
    "seasoningplanner_de": 553, "zoo28": 141, "vote18": 849, "spect23": 2170,
    "breast-cancer-nom": 3354, "tic-tac-toe-nom": 9863, "nom10crx": 6240, "nom10shuttle": 810,
    "mushroom": 2323, "synthetic-example1-5": 5,
}
WEATHER = "Sky: Sunny, Cloudy, Rainy\nWind: 0..3\nconcept: Sky = [Sunny, Cloudy] & 1 <= Wind <= 2\n"


def rules_of(result):
    return [(r["if"], "false" if r["impossible"] else r["then"]) for r in result["rules"]]


@pytest.fixture
def shapes(examples):
    return examples / "shapes/quadrilaterals.csv"


@pytest.fixture
def endless(querist):
    """A table whose basis has over 2^30 rules."""
    lacking = [gap for i in range(0, 60, 2) for gap in ({i}, {i + 1}, {i, i + 1, 60})]
    lines = [[f"a{i}" for i in range(61)]]
    lines += [["no" if i in gap else "yes" for i in range(61)] for gap in lacking]
    return querist.write("endless.csv", "".join(",".join(line) + "\n" for line in lines))


@pytest.mark.parametrize("name", BASIS_SIZES)
def test_basis_has_the_published_size(querist, data, name):
    result = querist.json("basis", data / f"contexts/{name}.cxt")
    assert (result["status"], len(result["rules"])) == ("exact", BASIS_SIZES[name])


def test_basis_gives_supports_and_selects_by_them(querist, shapes):
    whole = querist.json("basis", shapes)["rules"]
    assert [r["support"] for r in whole if r["if"] == ["RightAngles"]] == [2]
    part = querist.json("basis", shapes, "--max-premise", 1, "--min-support", 3)["rules"]
    assert part == [r for r in whole if len(r["if"]) <= 1 and r["support"] >= 3] != []


def test_basis_scales_columns_and_keeps_to_the_positives(querist):
    table = querist.write("t.csv", "Sky,Age,Ok\nSunny,3,yes\nRainy,70,yes\nRainy,3,no\n")
    result = querist.json("basis", table, "--label", "Ok")
    assert (["Sky=Rainy"], ["Age>=70"]) in rules_of(result)


@pytest.mark.parametrize("cap", [("--max-rules", 50), ("--max-time", "1ms")])
def test_basis_says_when_it_was_cut(querist, endless, cap):
    result = querist.json("basis", endless, *cap, code=3)
    assert result["status"] == "stopped"
    assert cap[0] in result["notes"][0]


def test_ctrl_c_ends_basis_with_the_rules_so_far(querist, endless):
    process = querist.start("basis", endless, "--max-premise", 29)
    process.stderr.readline()
    time.sleep(0.3)
    process.send_signal(signal.SIGINT)
    output, _ = process.communicate(timeout=60)
    assert process.returncode == 3
    assert "was interrupted" in output


@pytest.mark.parametrize("learner", ["horn", "exploration"])
def test_a_table_teaches_its_basis(querist, shapes, learner):
    querist.run("basis", shapes, "--output", "basis.horn")
    learned = querist.json("learn", learner, "--oracle", shapes, "--output", "learned.horn")
    assert learned["status"] == "exact"
    assert querist.run("diff", "--exit-code", "basis.horn", "learned.horn").stdout == "equivalent\n"


@pytest.mark.parametrize("policy", ["smallest", "random", "largest"])
def test_exploration_confirms_each_rule_of_zoo_once(querist, data, policy):
    result = querist.json("learn", "exploration", "--oracle", data / "targets/zoo.horn",
                          "--counterexamples", policy, "--answers", "s")
    assert (result["status"], len(result["rules"])) == ("exact", 141)
    assert querist.run("answers", "list", "s", "--json").stdout.count('"holds"') == 141


def test_exploration_from_all_the_examples_only_confirms(querist, shapes):
    result = querist.json("learn", "exploration", "--oracle", shapes, "--examples", shapes)
    assert result["queries"]["implication"] == len(result["rules"])


def test_a_stopped_exploration_resumes_without_asking_twice(querist, shapes):
    command = ("learn", "exploration", "--oracle", shapes)
    whole = querist.json(*command)
    querist.run(*command, "--answers", "store.db", "--max-questions", 5, code=3)
    rest = querist.json(*command, "--answers", "store.db")
    assert rest["rules"] == whole["rules"]
    assert rest["queries"]["implication"] == whole["queries"]["implication"] - 5


def test_a_concept_is_scaled_for_a_learner_of_rules(querist):
    result = querist.json("learn", "horn", "--oracle", querist.write("w.concept", WEATHER))
    assert result["features"] == ["Sky=Cloudy", "Sky=Rainy", "Wind>=1", "Wind>=2", "Wind>=3"]
    assert rules_of(result)[0] == ([], ["Wind>=1"])
    assert result["status"] == "exact"


def test_a_range_too_wide_for_rules_is_refused(querist):
    target = querist.write("wide.concept", "Size: 0..1000000\nconcept: Size <= 5\n")
    assert '"Size" alone needs' in querist.run("learn", "horn", "--oracle", target, code=2).stderr


def test_a_script_replays_the_worked_example(querist, examples):
    result = querist.json("learn", "horn", "--variant", "textbook",
                          "--oracle", examples / "dolphins/dolphins.horn",
                          "--script", examples / "dolphins/counterexamples.csv")
    assert (result["queries"]["equivalence"], result["queries"]["membership"]) == (5, 2)


def test_exploration_of_a_pool_names_the_remedy(querist, shapes):
    done = querist.run("learn", "exploration", "--oracle", shapes, "--label", "EqualSides", code=2)
    assert "querist learn horn" in done.stderr
