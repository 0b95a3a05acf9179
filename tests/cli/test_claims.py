"""A result claims no more than its answers give."""

import pytest

ELIMINATION = ["learn", "candidate-elimination"]
PETALS = "pw: 0..30\npl: 0..70\nsw: 20..44\nsl: 40..80\n"


@pytest.fixture(autouse=True)
def a_needs_b(querist):
    querist.write("ab.horn", "attributes: A, B, C, D\nA -> B\n")


def test_a_check_finds_options_that_fail_only_together(querist):
    querist.write("abc.features", "a\nb\nc\n")
    learn = [*ELIMINATION, "--features", "abc.features"]
    program = ["--", "test", "{a}{b}", "!=", "truetrue"]
    checked = querist.json(*learn, *program, code=4)
    assert checked["queries"]["checks"] > 0
    assert any("a check refutes it" in note for note in checked["notes"])
    unchecked = querist.json(*learn, "--checks", 0, *program)
    assert "was not checked" in unchecked["guarantee"]["statement"]


@pytest.mark.parametrize("positive", ["20,52,30,60", "25,10,20,80", "12,66,44,40"])
def test_a_check_finds_a_threshold_that_depends_on_another_feature(querist, positive):
    querist.write("petals.constraints", PETALS + "never: pw <= 8\nnever: pw <= 17 & pl <= 49\n")
    querist.write("one.csv", f"pw,pl,sw,sl\n{positive}\n")
    querist.run(*ELIMINATION, "--membership", "petals.constraints", "--examples", "one.csv", code=4)


@pytest.mark.parametrize("options, checks", [((), 30), (("--checks", 4), 4)])
def test_checks_that_agree_are_counted_and_named(querist, options, checks):
    querist.write("petals.constraints", PETALS + "never: pw <= 17\n")
    querist.write("one.csv", "pw,pl,sw,sl\n20,52,30,60\n")
    result = querist.json(*ELIMINATION, "--membership", "petals.constraints",
                          "--examples", "one.csv", *options)
    assert (result["status"], result["queries"]["checks"]) == ("exact", checks)
    assert f"{checks} checks" in result["guarantee"]["statement"]


def test_a_certified_concept_needs_no_checks(querist, examples):
    result = querist.json(*ELIMINATION, "--oracle", examples / "enjoysport/enjoysport.concept")
    assert (result["status"], result["queries"]["checks"]) == ("exact", 0)


def test_a_sampler_repeats_its_own_questions(querist):
    for seed in range(10, 20):
        result = querist.json("learn", "horn", "--oracle", "sample:ab.horn", "--sample-exhaustive",
                              "--noise", 0.1, "--repeat", "--seed", seed)
        assert [(rule["if"], rule["then"]) for rule in result["rules"]] == [(["A"], ["B"])]


def test_repeats_claim_nothing_for_a_served_sampler_that_has_none(querist):
    _, address = querist.serve("sample:ab.horn", "--sample-exhaustive",
                               "--noise", 0.1, "--seed", 15)
    result = querist.json("learn", "horn", "--oracle", address, "--repeat", code=None)
    assert "confidence" not in result["guarantee"]["statement"]
    assert result["status"] != "exact"


def test_nothing_is_certain_once_the_oracle_has_been_seen_to_err(querist):
    result = querist.json("learn", "horn", "--membership", "ab.horn", "--exhaustive",
                          "--noise", 0.1, "--seed", 7)
    assert "both answers" in result["guarantee"]["statement"]
    assert result["guarantee"]["assumes"] == []
    assert result["rules"] and not any(rule["certain"] for rule in result["rules"])


def test_a_noise_that_the_repeats_belie_gives_no_confidence(querist):
    result = querist.json("learn", "horn", "--membership", "ab.horn", "--exhaustive",
                          "--noise", 0.3, "--repeat", "--assume-noise", 0.02, code=None)
    assert "99% confidence" not in result["guarantee"]["statement"]


def test_rules_for_one_of_two_rare_modes_are_undetermined(querist):
    names = [f"x{i}" for i in range(16)]
    first, second = ([i % 3 == 0 for i in range(16)], [i % 4 == 1 for i in range(16)])
    querist.write("modes.features", "\n".join(names))
    querist.write("one.csv", ",".join(names) + "\n" + ",".join(str(int(x)) for x in first) + "\n")
    words = ["".join(str(x).lower() for x in mode) for mode in (first, second)]
    tried = "".join(f"{{{name}}}" for name in names)
    result = querist.json("learn", "horn", "--features", "modes.features", "--examples", "one.csv",
                          "--", "test", tried, "=", words[0], "-o", tried, "=", words[1])
    assert result["status"] == "undetermined"
    assert result["guarantee"]["statement"].startswith("Cases that work are rare")
    assert "with x1" in result["guarantee"]["statement"]
