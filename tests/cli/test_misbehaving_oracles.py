"""Each fault of a real server ends in one message, and `check-oracle` finds it too."""

import itertools
import json
import threading

import grpc
import pytest
from wire_support import (DOLPHINS, TARGET_RULES, closed_port, covers, features, honest_check,
                          honest_classify, pb, refuted, rules_of, scripted_oracle)

YES, NO = pb.LABEL_POSITIVE, pb.LABEL_NEGATIVE


def always(reply):
    return lambda _request, _context: reply


def labels(*given, notes=()):
    return {"classify": always(pb.ClassifyResponse(labels=given, notes=notes)), "check": None}


def described(*given, **more):
    return {"describe": always(pb.DescribeResponse(features=given, **more))}


def verdict(reply):
    return {"check": always(reply)}


def aborting(code, text):
    return lambda _request, context: context.abort(code, text)


FAULTS = {
    "no counterexample": (verdict(refuted([1, 1, 0], YES)), "{A, B}"),
    "the same counterexample for ever": (verdict(refuted([1, 0, 0], NO)), "{A}"),
    "short counterexample": (verdict(refuted([1], NO)), "1 value for 3 features"),
    "long counterexample": (verdict(refuted([1, 0, 0, 0], NO)), "4 values for 3 features"),
    "value out of range": (verdict(refuted([1, 7, 0], NO)), '7 of "B" is outside its range'),
    "unlabelled counterexample": (verdict(refuted([1, 0, 0], 0)), "label is unset"),
    "doubtful counterexample": (verdict(refuted([1, 0, 0], pb.LABEL_UNKNOWN)), "refutes nothing"),
    "missing counterexample": (verdict(pb.CheckResponse(verdict=pb.VERDICT_REFUTED)), "is missing"),
    "unset verdict": (verdict(pb.CheckResponse()), "verdict is unset"),
    "holds with a counterexample": (
        verdict(pb.CheckResponse(verdict=pb.VERDICT_HOLDS, counterexample=pb.Example(label=NO))),
        "yet it has a counterexample"),
    "unset label": (labels(0), "label is unset"),
    "undefined label": (labels(9), "label is 9"),
    "too few labels": (labels(), "0 labels for 1 instance"),
    "too many labels": (labels(YES, YES), "2 labels for 1 instance"),
    "too many notes": (labels(YES, notes=["a", "b"]), "2 notes for 1 instance"),
    "failure": ({"check": aborting(grpc.StatusCode.INTERNAL, "disk \x1b[2Jfull")}, "disk ?[2Jfull"),
    "feature twice": (described(*features("A", "A")), 'two features are named "A"'),
    "feature of no kind": (described(pb.Feature(name="A")), "kind is unset"),
    "pool without ListPool": (described(*features("A"), pool_size=3), "ListPool"),
    "no Describe": ({"describe": None}, "Describe"),
}


def learn(querist, address, *more, code=0):
    return querist.run("learn", "horn", "--oracle", address, "--json", *more, code=code)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_with_the_oracle_and_the_question(querist, fault):
    calls, cause = FAULTS[fault]
    with scripted_oracle(**calls) as address:
        message = learn(querist, address, code=1).stderr
        report = querist.json("check-oracle", address, code=1)
    (line,) = [line for line in message.splitlines() if cause in line]
    assert address in line
    assert any(word in line for word in ("membership", "equivalence", "the call"))
    assert any(check["outcome"] == "failed" and cause in check["detail"]
               for check in report["checks"])


def test_a_counterexample_that_keeps_changing_its_label_is_a_conflict(querist):
    flips = itertools.cycle([YES, NO])
    with scripted_oracle(check=lambda _r, _c: refuted([1, 0, 0], next(flips))) as address:
        done = learn(querist, address, code=4)
    assert len(json.loads(done.stdout)["conflict"]) == 2


def test_a_run_that_makes_no_progress_ends(querist):
    """A target that is not Horn, whose oracle returns a negative that no rule can exclude."""
    def classify(request, _context):
        return pb.ClassifyResponse(labels=[YES if any(x.values) else NO for x in request.instances])

    def stubborn(request, _context):
        return next(refuted(values, given)
                    for values, given in [([0, 0, 0], NO), ([1, 0, 0], YES), ([0, 1, 0], YES)]
                    if covers(request.hypothesis, values) != (given == YES))

    with scripted_oracle(classify=classify, check=stubborn) as address:
        result = json.loads(learn(querist, address).stdout)
    assert (result["status"], result["guarantee"]["kind"]) == ("envelope", "none")
    assert "keeps returning a case" in result["notes"][0]


def test_the_base_contract_is_enough_and_every_question_is_counted(querist):
    asked = {"membership": 0, "equivalence": 0}

    def classify(request, context):
        asked["membership"] += len(request.instances)
        return honest_classify(request, context)

    def check(request, context):
        asked["equivalence"] += 1
        return honest_check(request, context)

    with scripted_oracle(classify=classify, check=check) as address:
        result = json.loads(learn(querist, address).stdout)
    assert (result["status"], rules_of(result)) == ("exact", TARGET_RULES)
    assert asked.items() <= result["queries"].items()


def test_a_stream_that_is_listed_but_absent_gives_way_to_the_plain_call(querist):
    listed = [pb.CAPABILITY_MEMBERSHIP, pb.CAPABILITY_EQUIVALENCE, pb.CAPABILITY_CHECK_STREAM]
    with scripted_oracle(**described(*features("A", "B", "C"), capabilities=listed)) as address:
        result = json.loads(learn(querist, address).stdout)
    assert (result["status"], rules_of(result)) == ("exact", TARGET_RULES)


def test_a_retry_keeps_its_request_id_and_is_counted_apart(querist):
    ids = []

    def check(request, context):
        ids.append(request.request_id)
        if len(ids) <= 2:
            context.abort(grpc.StatusCode.UNAVAILABLE, "busy")
        return honest_check(request, context)

    with scripted_oracle(check=check) as address:
        queries = json.loads(learn(querist, address).stdout)["queries"]
    assert ids[0] and ids[0] == ids[1] == ids[2]
    assert (queries["retried"], queries["equivalence"]) == (2, len(set(ids)))


def test_an_oracle_that_hangs_meets_the_deadline(querist):
    def hang(_request, context):
        left = threading.Event()
        context.add_callback(left.set)
        left.wait(60)
        return pb.CheckResponse()

    with scripted_oracle(check=hang) as address:
        message = learn(querist, address, "--timeout", "300ms", code=1).stderr
    assert "did not answer the equivalence question" in message


def test_an_address_where_nothing_listens(querist):
    with closed_port() as port:
        done = learn(querist, f"grpc://127.0.0.1:{port}", "--retry-for", "10ms", code=1)
    (line,) = done.stderr.splitlines()
    assert f"cannot reach the oracle grpc://127.0.0.1:{port}" in line


def outcomes(report):
    return {check["clause"]: check["outcome"] for check in report["checks"]}


def test_check_oracle_passes_querists_own_oracles(querist, examples):
    for target in (DOLPHINS, examples / "enjoysport/enjoysport.concept"):
        _, address = querist.serve(target)
        report = querist.json("check-oracle", address)
        assert set(outcomes(report).values()) <= {"ok", "skipped"}
        assert outcomes(report)["Check agrees with the other answers"] == "ok"


def test_check_oracle_only_warns_of_an_oracle_that_checks_no_request(querist):
    with scripted_oracle() as address:
        done = querist.run("check-oracle", address)
    assert "warning  Classify refuses a value out of range" in done.stdout
    assert "keeps the contract: 0 failures" in done.stdout


def test_check_oracle_finds_answers_that_disagree(querist):
    reliable = described(*features("A", "B", "C"), is_reliable=True)
    with scripted_oracle(**reliable, **verdict(pb.CheckResponse(verdict=pb.VERDICT_HOLDS))) as at:
        report = querist.json("check-oracle", at, code=1)
    assert outcomes(report)["Check agrees with the other answers"] == "failed"


def test_check_oracle_finds_an_oracle_without_questions(querist):
    with scripted_oracle(classify=None, check=None) as address:
        report = querist.json("check-oracle", address, code=1)
    assert outcomes(report)["It answers some kind of question"] == "failed"


def test_check_oracle_asks_a_person_nothing(querist):
    with scripted_oracle(**described(*features("A"), is_person=True), **labels(0)) as address:
        assert outcomes(querist.json("check-oracle", address))["Questions"] == "skipped"
