"""What the tests of the wire share: an oracle that does as it is told, and some waiting."""

import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import grpc

ROOT = Path(__file__).resolve().parents[2]
HELPER = ROOT / "oracles/python"
sys.path.insert(0, str(HELPER))
from querist_oracle.contract import messages as pb, service  # noqa: E402

DOLPHINS = ROOT / "examples/dolphins/dolphins.horn"


def features(*names):
    return [pb.Feature(name=name, kind=pb.FEATURE_KIND_BOOLEAN) for name in names]


def refuted(values, label):
    return pb.CheckResponse(
        verdict=pb.VERDICT_REFUTED,
        counterexample=pb.Example(instance=pb.Instance(values=values), label=label))


def target(values):
    """A -> B and B & C -> false, over A, B and C."""
    a, b, c = values
    return (b or not a) and not (b and c)


TARGET_RULES = ["A -> B", "B & C -> false"]


def rules_of(result):
    return [f"{' & '.join(rule['if'])} -> {' & '.join(rule['then']) or 'false'}"
            for rule in result["rules"]]


def label(positive):
    return pb.LABEL_POSITIVE if positive else pb.LABEL_NEGATIVE


def honest_describe(_request, _context):
    return pb.DescribeResponse(features=features("A", "B", "C"))


def honest_classify(request, _context):
    return pb.ClassifyResponse(labels=[label(target(x.values)) for x in request.instances])


def covers(hypothesis, values):
    return all(not all(values[i] for i in rule.premise)
               or (not rule.impossible and all(values[i] for i in rule.conclusion))
               for rule in hypothesis.horn.rules)


def honest_check(request, _context):
    for bits in reversed(range(8)):
        values = [bits >> i & 1 for i in range(3)]
        covered = covers(request.hypothesis, values)
        if covered != bool(target(values)):
            return refuted(values, label(not covered))
    return pb.CheckResponse(verdict=pb.VERDICT_HOLDS)


@contextmanager
def scripted_oracle(describe=honest_describe, classify=honest_classify, check=honest_check, port=0):
    """Yields the address of an oracle that knows only the base contract. None leaves a call out."""
    calls = [("OracleInfo", "Describe", describe), ("MembershipOracle", "Classify", classify),
             ("EquivalenceOracle", "Check", check)]
    server = grpc.server(ThreadPoolExecutor(8), [
        service(name, **{method: function}) for name, method, function in calls if function])
    port = server.add_insecure_port(f"127.0.0.1:{port}")
    server.start()
    try:
        yield f"grpc://127.0.0.1:{port}"
    finally:
        server.stop(0).wait()


def port_of(address):
    return int(address.rpartition(":")[2])


@contextmanager
def closed_port():
    """Yields a port that refuses connections, and that nobody else can take meanwhile."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited a minute in vain"
        time.sleep(0.01)
    return result
