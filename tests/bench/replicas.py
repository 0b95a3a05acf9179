"""How much sooner do several replicas of a slow oracle finish a membership-only run than one?

    /usr/bin/python3 tests/bench/replicas.py $QUERIST_DATA_DIR/targets/random-30.horn

Each replica is a process that answers one question at a time, after a pause.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
QUERIST = os.environ.get("QUERIST", str(ROOT / "build/querist"))


def learn(*arguments):
    return json.loads(subprocess.check_output([QUERIST, "learn", "horn", "--json", *arguments]))


def serve_replica(theory, pause):
    sys.path.insert(0, str(ROOT / "oracles/python"))
    from querist_oracle import serve

    def obeys(x):
        time.sleep(pause)
        return not any(
            all(x[a] for a in rule["if"])
            and (rule["impossible"] or not all(x[a] for a in rule["then"]))
            for rule in theory["rules"])

    serve(theory["features"], obeys)


def timed_run(replicas, epsilon):
    servers = [subprocess.Popen([sys.executable, "-B", *sys.argv, "--be-replica"],
                                stdout=subprocess.PIPE, text=True) for _ in range(replicas)]
    try:
        hosts = [server.stdout.readline().strip().removeprefix("grpc://") for server in servers]
        with tempfile.TemporaryDirectory() as folder:
            start = time.monotonic()
            result = learn("--membership", "grpc://" + ",".join(hosts), "--jobs", str(replicas),
                           "--epsilon", str(epsilon), "--answers", f"{folder}/store")
            seconds = time.monotonic() - start
    finally:
        for server in servers:
            server.kill()
            server.wait()
    print(f"replicas {replicas}: {seconds:.1f} s, {result['queries']['membership']} questions, "
          f"{len(result['rules'])} rules, {result['status']}", flush=True)
    return seconds, result["rules"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("target")
    parser.add_argument("--replicas", type=int, default=8)
    parser.add_argument("--pause", type=float, default=0.05, help="seconds a question")
    parser.add_argument("--epsilon", type=float, default=0.01)
    parser.add_argument("--be-replica", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.be_replica:
        serve_replica(learn("--oracle", options.target, "--in-process"), options.pause)
        return
    together, rules = timed_run(options.replicas, options.epsilon)
    alone, rules_alone = timed_run(1, options.epsilon)
    if rules != rules_alone:
        sys.exit("the rules depend on the number of replicas")
    print(f"{alone / together:.2f} times sooner, with the same rules")


if __name__ == "__main__":
    main()
