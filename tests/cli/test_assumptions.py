"""A result names all that it rests on, and a run says what it would otherwise misread."""

import json
import shlex

import pytest

A_NEEDS_B = ["sh", "-c", "! {A} || {B} || test {C} = x"]


@pytest.fixture
def learn(querist):
    querist.write("abc.features", "A\nB\nC\n")
    return ["learn", "horn", "--features", "abc.features"]


def test_a_proof_names_the_examples_and_the_background(querist, learn):
    querist.write("rows.csv", "A,B,C\n1,1,1\n")
    querist.write("given.horn", "C -> B\n")
    plain = querist.json(*learn, "--exhaustive", "--", *A_NEEDS_B)
    assert plain["guarantee"]["assumes"] == ["every answer is right"]
    given = [*learn, "--exhaustive", "--examples", "rows.csv", "--background", "given.horn"]
    result = querist.json(*given, "--", *A_NEEDS_B)
    assert result["guarantee"]["assumes"] == [
        "the given examples are right", "the background rules hold", "every answer is right"]
    assert result["given_rules"] == [{"if": ["C"], "then": ["B"], "impossible": False}]
    text = querist.run(*given, "--", *A_NEEDS_B).stdout
    assert "Rules:\n  A -> B\n\nRules known at the start:\n  C -> B\n" in text


def test_the_text_says_in_plain_words_what_the_json_says_in_the_terms_of_the_field(querist, learn):
    text = querist.run(*learn, "--output", "rules.json", "--", *A_NEEDS_B).stdout
    assert 'Assumes: no true rule has a choice in it, as "A needs B or C" has; every' in text
    assert "Horn" not in text and "positive" not in text
    result = json.loads((querist.folder / "rules.json").read_text())
    assert result["guarantee"]["assumes"] == ["the target is Horn", "every answer is right"]


def test_the_order_of_thresholds_is_no_assumption_and_is_not_listed(querist):
    querist.write("size.features", "Size: 1..40\n")
    text = querist.run("learn", "horn", "--features", "size.features", "--exhaustive",
                       "--", "test", "{Size}", "-lt", 30).stdout
    assert 'Rules:\n  Size >= 30 -> false\n' in text
    assert "background" not in text
    assert "1 rule over 1 feature" in text and text.count("->") == 1


def test_a_witness_from_an_oracle_that_errs_is_an_assumption(querist):
    querist.write("or.cnf", "p cnf 3 1\n-1 2 3 0\n")
    learn = ["learn", "horn", "--oracle", "or.cnf"]
    assert querist.json(*learn)["guarantee"]["assumes"] == []
    noisy = querist.json(*learn, "--noise", 1e-9)
    assert noisy["status"] == "envelope"
    assert "the witnesses' labels are right" in noisy["guarantee"]["assumes"][0]


def test_the_first_sign_of_noise_recommends_repeats_once(querist):
    querist.write("chain.horn", "".join(f"x{i} & y{i} -> x{i + 1}\n" for i in range(8)))
    done = querist.run("learn", "horn", "--oracle", "chain.horn", "--noise", 0.2, "--in-process",
                       "--variant", "horn1", "--max-questions", 500, code=None)
    assert done.stderr.count("shorter with --repeat") == 1


def test_a_threshold_between_fractions_assumes_that_there_are_no_others(querist):
    querist.write("t.csv", "Temp;Ill\n36,5;no\n38,5;yes\n39,5;yes\n")
    result = querist.json("learn", "candidate-elimination", "--examples", "t.csv", "--label", "Ill")
    assert "Temp takes just its 3 known values" in result["guarantee"]["assumes"]


def test_runs_that_timed_out_are_named_and_can_be_tried_again(querist):
    querist.write("a.features", "A\n")
    querist.write("slow", "")
    hangs = ["sh", "-c", "if {A} && test -e slow; then sleep 60; fi"]
    first = querist.json("learn", "horn", "--features", "a.features", "--answers", "s",
                         "--exhaustive", "--timeout", "2s", "--on-timeout", "no", "--", *hangs)
    assert len(first["rules"]) == 1
    assert "each run that timed out was a no" in first["guarantee"]["assumes"]
    querist.run(*shlex.split(first["notes"][-1].split(": querist ")[1]))
    (querist.folder / "slow").unlink()
    again = querist.json("resume", "s", "--timeout", "60s")
    assert (again["rules"], again["guarantee"]["assumes"]) == ([], ["every answer is right"])


def test_features_that_no_argument_carries_are_mentioned(querist, learn):
    assert "carries B, C" in querist.run(*learn, "--", "echo", "{A}").stderr
    assert "carries" not in querist.run(*learn, "--", "echo", "{}").stderr


def test_exported_answers_carry_over_to_more_features_but_only_with_their_labels(querist, learn):
    querist.run(*learn, "--answers", "s", "--", *A_NEEDS_B)
    querist.run("answers", "export", "s", "--output", "old.csv")
    unlabelled = querist.run(*learn, "--examples", "old.csv", "--", *A_NEEDS_B, code=2)
    assert "give --label label, or --ignore label" in unlabelled.stderr

    querist.write("abc.features", "A\nB\nC\nD\n")
    result = querist.json(*learn, "--examples", "old.csv", "--label", "label", "--allow-missing",
                          "--", *A_NEEDS_B)
    assert [(rule["if"], rule["then"]) for rule in result["rules"]] == [(["A"], ["B"])]


def test_resume_takes_the_example_that_a_result_asks_for(querist, learn):
    querist.write("rows.csv", "A,B,C\n0,1,0\n")
    only_b = ["test", "{A}{B}{C}", "=", "falsetruefalse"]
    querist.run(*learn, "--answers", "s", "--max-questions", 1, "--", *only_b, code=3)
    result = querist.json("resume", "s", "--examples", "rows.csv")
    assert "the given examples are right" in result["guarantee"]["assumes"]


@pytest.mark.parametrize("call, message", [
    ("bounds vc --features d.csv --language conjunctions", "d.csv: this is a table"),
    ("learn horn --orcale d.csv", 'there is no option --orcale; did you mean "--oracle"?'),
    ("learn rote --examples d.csv --label Play --output r.concept", "only .json, .txt and .md"),
    ("report a.json b.json", "one result or one store"),
])
def test_a_wrong_call_is_refused_before_any_work(querist, call, message):
    querist.write("d.csv", "Sky,Play\nSunny,yes\nRainy,no\n")
    done = querist.run(*call.split(), code=2)
    assert message in done.stderr
    assert done.stdout == ""


def test_a_report_keeps_its_answers_after_a_resume_that_asks_nothing(querist, learn):
    querist.run(*learn, "--answers", "s", "--output", "r.json", "--", *A_NEEDS_B)
    querist.run("resume", "s")
    assert "left out" not in querist.run("report", "r.json").stderr
