"""How much sooner do replicas of a slow program finish `learn constraints` than one does?

    /usr/bin/python3 tests/bench/constraint_replicas.py $QUERIST_DATA_DIR/systems/spinv.constraints

Each replica is a `querist serve` whose program answers one question at a time, after a pause, with
a message for each constraint. The learner starts from one positive.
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


def querist(*arguments):
    return subprocess.run([QUERIST, *map(str, arguments)], stdout=subprocess.PIPE, text=True,
                          stderr=subprocess.DEVNULL, check=True).stdout


def allows(allowed, value):
    if isinstance(allowed, dict):
        return allowed["min"] <= value <= allowed["max"]
    return value in allowed


def play(theory, pause):
    """The program: a line of JSON in, and a line out."""
    forbidden = [each["never"] for each in json.loads(Path(theory).read_text())["constraints"]]
    for line in sys.stdin:
        time.sleep(pause)
        instance = json.loads(line)
        broken = next((number for number, never in enumerate(forbidden)
                       if all(allows(never[name], instance[name]) for name in never)), None)
        word = "".join(chr(ord("k") + int(digit)) for digit in f"{broken or 0:05}")
        answer = broken is None or {"label": False, "note": f"error: {word} is not supported"}
        print(json.dumps(answer), flush=True)


def timed_run(options, folder, replicas):
    command = [QUERIST, "serve", "--features", options.target, "--long-lived", "--", sys.executable,
               "-B", __file__, folder / "target.json", "--pause", str(options.pause), "--play"]
    servers = [subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                                text=True) for _ in range(replicas)]
    try:
        hosts = [server.stdout.readline().strip().removeprefix("grpc://") for server in servers]
        start = time.monotonic()
        result = json.loads(querist(
            "learn", "constraints", "--membership", "grpc://" + ",".join(hosts), "--jobs", replicas,
            "--examples", folder / "first.csv", "--answers", folder / f"{replicas}.sqlite",
            "--json", "--output", folder / "learned.json"))
        seconds = time.monotonic() - start
    finally:
        for server in servers:
            server.terminate()
            server.wait()
    differs = subprocess.run([QUERIST, "diff", "--exit-code", options.target,
                              folder / "learned.json"], capture_output=True).returncode
    questions, effort = result["queries"]["membership"], result["effort"]
    print(f"replicas {replicas}: {seconds:.1f} s, {questions} questions, "
          f"{'differs from' if differs else 'equal to'} the target; the learner took "
          f"{effort['learner_seconds']:.1f} s, and on average "
          f"{questions * options.pause / effort['oracle_seconds']:.1f} replicas worked while it "
          "waited", flush=True)
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("target")
    parser.add_argument("--replicas", type=int, default=8)
    parser.add_argument("--pause", type=float, default=0.05, help="seconds a question")
    parser.add_argument("--play", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.play:
        play(options.target, options.pause)
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        querist("learn", "constraints", "--oracle", options.target, "--messages",
                "--output", folder / "target.json")
        (folder / "first.csv").write_text(querist("sample", options.target, "--size", 1))
        together = timed_run(options, folder, options.replicas)
        print(f"{timed_run(options, folder, 1) / together:.2f} times sooner")


if __name__ == "__main__":
    main()
