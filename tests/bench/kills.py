"""Kills the learner or its oracle with SIGKILL at random moments, and checks each resumed run.

    /usr/bin/python3 tests/bench/kills.py --kills 200

The oracle is this script in a process of its own. It notes each question as it arrives, so what
was asked twice is counted apart from Querist.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
QUERIST = os.environ.get("QUERIST", str(ROOT / "build/querist"))
NAMES = [f"x{i}" for i in range(9)]
TARGET = [({0}, {1}), ({1, 2}, {3}), ({4, 5}, None), ({3, 6}, {7}), ({7, 8}, {0}), ({2, 5}, {8})]
SETS = [{i for i in range(len(NAMES)) if bits >> i & 1} for bits in range(1 << len(NAMES))]


def obeys(x, rules):
    return all(not premise <= x or (then is not None and then <= x) for premise, then in rules)


def be_oracle(address, notes):
    sys.path.insert(0, str(ROOT / "oracles/python"))
    from concurrent.futures import ThreadPoolExecutor
    import grpc
    from querist_oracle.contract import messages as pb, service

    def note(request, question):
        with open(notes, "a") as file:
            file.write(f"{request.request_id} {question.SerializeToString().hex()}\n")
        time.sleep(0.001)

    def label(x):
        return pb.LABEL_POSITIVE if obeys(x, TARGET) else pb.LABEL_NEGATIVE

    def describe(_request, _context):
        return pb.DescribeResponse(
            features=[pb.Feature(name=name, kind=pb.FEATURE_KIND_BOOLEAN) for name in NAMES])

    def classify(request, _context):
        (instance,) = request.instances
        note(request, instance)
        return pb.ClassifyResponse(labels=[label({i for i, v in enumerate(instance.values) if v})])

    def check(request, _context):
        note(request, request.hypothesis)
        rules = [(set(rule.premise), None if rule.impossible else set(rule.conclusion))
                 for rule in request.hypothesis.horn.rules]
        for x in reversed(SETS):
            if obeys(x, rules) != obeys(x, TARGET):
                instance = pb.Instance(values=[int(i in x) for i in range(len(NAMES))])
                return pb.CheckResponse(verdict=pb.VERDICT_REFUTED, counterexample=pb.Example(
                    instance=instance, label=label(x)))
        return pb.CheckResponse(verdict=pb.VERDICT_HOLDS)

    server = grpc.server(ThreadPoolExecutor(2), [
        service("OracleInfo", Describe=describe), service("MembershipOracle", Classify=classify),
        service("EquivalenceOracle", Check=check)])
    server.add_insecure_port(address)
    server.start()
    print("ready", flush=True)
    server.wait_for_termination()


class Stage:
    """An oracle on a socket in `folder`, and runs of a learner against it."""

    def __init__(self, folder):
        self.notes, self.address = folder / "notes", f"unix:{folder}/oracle"
        self.folder, self.runs = folder, 0
        self.start_oracle()

    def start_oracle(self):
        self.oracle = subprocess.Popen(
            [sys.executable, "-B", __file__, "--be-oracle", self.address, self.notes],
            stdout=subprocess.PIPE)
        assert self.oracle.stdout.readline()

    def kill_oracle(self):
        self.oracle.kill()
        self.oracle.wait()

    def asked(self):
        return [line.split(" ") for line in self.notes.read_text().splitlines()]

    def run(self, victim=None, after_questions=0, pause=0.0):
        """Returns the notes of a run to the end, or None if it ended before the kill."""
        self.runs += 1
        self.notes.write_text("")
        store = self.folder / f"{self.runs}.sqlite"
        command = [QUERIST, "learn", "horn", "--oracle", self.address, "--answers", store, "--json",
                   "--retry-for", "60"]
        learner = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        while victim and learner.poll() is None and len(self.asked()) < after_questions:
            time.sleep(0.0005)
        time.sleep(pause)
        if victim and learner.poll() is not None:
            return None
        if victim in ("learner", "both"):
            learner.kill()
        if victim in ("oracle", "both"):
            self.kill_oracle()
            self.start_oracle()
        printed = learner.communicate(timeout=120)[0]
        if learner.returncode != 0:
            # Killed before its first question, it may have left no store to resume.
            again = [QUERIST, "resume", store, "--json"] if self.asked() else command
            printed = subprocess.run(again, capture_output=True, check=True, timeout=120).stdout
        result = json.loads(printed)
        rules = [({NAMES.index(a) for a in rule["if"]},
                  None if rule["impossible"] else {NAMES.index(a) for a in rule["then"]})
                 for rule in result["rules"]]
        assert result["status"] == "exact"
        assert all(obeys(x, rules) == obeys(x, TARGET) for x in SETS), "a wrong theory"
        return self.asked()


def run_kills(kills, seed):
    """Counts, for each victim, the kills and the questions that were asked again."""
    draw = random.Random(seed)
    made, repeated = Counter(), Counter()
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        stage = Stage(Path(folder))
        try:
            undisturbed = {question for _, question in stage.run()}
            while made.total() < kills:
                victim = ("learner", "oracle", "both")[made.total() % 3]
                after = max(0, draw.randrange(-3, len(undisturbed)))
                asked = stage.run(victim, after, draw.uniform(0, 0.004 if after else 0.04))
                if asked is None:
                    continue
                assert {question for _, question in asked} == undisturbed, "other questions"
                assert len(asked) <= len(undisturbed) + 1, "more than the question in flight"
                assert len({id for id, _ in asked}) == len(undisturbed), "a new request id"
                made[victim] += 1
                repeated[victim] += len(asked) - len(undisturbed)
        finally:
            stage.kill_oracle()
    return made, repeated


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--be-oracle", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.be_oracle:
        return be_oracle(*arguments.be_oracle)
    made, repeated = run_kills(arguments.kills, arguments.seed)
    for victim in made:
        print(f"{victim:<8} {made[victim]} kills, {repeated[victim]} questions asked again")
    print("Every run ended with the right theory.")


if __name__ == "__main__":
    main()
