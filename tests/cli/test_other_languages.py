"""The Python helper and the Node example, against the real learner."""

import subprocess
import sys

import grpc
import pytest
from wire_support import HELPER, ROOT, pb, rules_of

from querist_oracle import Oracle, Ordered


@pytest.fixture
def run_oracle(querist):
    def start(*command):
        process = subprocess.Popen(command, env={**querist.env, "PYTHONPATH": str(HELPER)},
                                   stdout=subprocess.PIPE, text=True)
        querist.started.append(process)
        return process, process.stdout.readline().strip()

    return start


def assert_conforms(querist, address):
    checks = querist.json("check-oracle", address)["checks"]
    assert {check["outcome"] for check in checks} == {"ok"}


def learned(querist, address):
    return rules_of(querist.json("learn", "horn", "--oracle", address, "--exhaustive"))


def test_the_python_example(querist, run_oracle):
    process, address = run_oracle(sys.executable, "-B", ROOT / "examples/python/oracle.py")
    assert_conforms(querist, address)
    assert learned(querist, address) == [
        "buffering -> binary", "binary & encoding -> false", "binary & errors -> false",
        "binary & newline -> false"]
    process.terminate()
    assert process.wait(60) == 0


def test_the_node_example(querist, run_oracle):
    if not (ROOT / "node_modules/@grpc/grpc-js").exists():
        pytest.skip("run `npm ci` first")
    _, address = run_oracle("node", ROOT / "examples/node/oracle.mjs")
    assert_conforms(querist, address)
    has_sets = subprocess.run(["node", "-e", "/a/v"], capture_output=True).returncode == 0
    clash = "unicode & unicodeSets" if has_sets else "unicodeSets"
    assert learned(querist, address) == [f"{clash} -> false"]


def test_the_function_gets_each_kind_of_feature_as_a_python_value(querist):
    kinds = {"wet": bool, "sky": ["sun", "rain"], "wind": Ordered("calm", "gale"),
             "age": range(-3, 100), "cores": range(2, 9, 2)}
    querist.write("seed.csv", "wet,sky,wind,age,cores\nyes,rain,calm,5,4\n")

    def accepts(x):
        return (x["wet"] is True and x["sky"] == "rain" and -1 <= x["age"] <= 9
                and x["cores"] <= 4)

    with Oracle(kinds, accepts) as oracle:
        assert_conforms(querist, oracle.address)
        result = querist.json("learn", "candidate-elimination", "--oracle", oracle.address,
                              "--examples", "seed.csv")
        rules = querist.json("learn", "horn", "--oracle", oracle.address, "--max-questions", 5,
                             code=3)
    assert result["concept"].keys() == {"wet", "sky", "age", "cores"}
    assert result["concept"]["age"] == {"min": -1, "max": 9}
    assert rules["declared"] == result["schema"]


@pytest.mark.parametrize("function, cause", [
    (lambda x: x["typo"], "KeyError: 'typo'"), (lambda x: "no", "returned 'no'")])
def test_a_faulty_function_is_an_error_and_never_an_answer(querist, function, cause):
    with Oracle(["A"], function) as oracle:
        assert cause in querist.run("learn", "horn", "--oracle", oracle.address, code=1).stderr


def test_a_retry_does_not_run_the_function_again():
    calls = []
    with Oracle(["A"], calls.append) as oracle, grpc.insecure_channel(
            oracle.address.removeprefix("grpc://"), [("grpc.enable_http_proxy", 0)]) as channel:
        classify = channel.unary_unary("/querist.v1.MembershipOracle/Classify",
                                       pb.ClassifyRequest.SerializeToString,
                                       pb.ClassifyResponse.FromString)
        for name in ("one", "one", "two"):
            reply = classify(pb.ClassifyRequest(request_id=name, instances=[{"values": [1]}]))
            assert reply.labels == [pb.LABEL_UNKNOWN]
    assert calls == [{"A": True}] * 2


@pytest.mark.parametrize("features", ["AB", ["A", "A"], {"A": []}, {"A": int}, {"A": [1, "1"]}])
def test_the_helper_refuses_features_that_cannot_work(features):
    with pytest.raises((TypeError, ValueError)):
        Oracle(features, bool)


def test_the_helper_stays_on_loopback_unless_told():
    with pytest.raises(ValueError, match="beyond loopback"):
        Oracle(["A"], bool, host="0.0.0.0", token="secret")
