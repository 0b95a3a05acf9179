#!/usr/bin/env python3
"""Measures how Querist's heavy jobs grow, and how soon they stop.

`growth` runs each job at a size and at about ten times it. `stops` interrupts each at its larger
size. Needs a built program ($QUERIST, or build/querist).
"""

import argparse
import json
import os
import random
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

QUERIST = str(Path(os.environ.get("QUERIST", "build/querist")).resolve())
Command = list[object]


@dataclass
class Cost:
    seconds: float  # Of CPU time, that of a child oracle included.
    megabytes: float  # Of the larger process.
    output: str
    code: int


def start(command: Command) -> subprocess.Popen[bytes]:
    with open("output", "w") as output:
        return subprocess.Popen([QUERIST, *map(str, command)], stdout=output,
                                stderr=subprocess.DEVNULL,
                                env={**os.environ, "XDG_STATE_HOME": os.path.abspath("state")})


def finish(process: subprocess.Popen[bytes]) -> Cost:
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024,
                Path("output").read_text(), process.returncode)


def rules_file(features: int, rules: int) -> str:
    """Rules with one to four conditions, of which about 15% conclude `false`."""
    draws = random.Random(features * rules)
    names = [f"x{i}" for i in range(features)]
    path = f"random-{features}x{rules}.horn"
    with open(path, "w") as file:
        print("attributes:", ", ".join(names), file=file)
        for _ in range(rules):
            head, *body = draws.sample(names, 1 + draws.choice([1, 2, 2, 3, 3, 4]))
            print(" & ".join(body), "->", "false" if draws.random() < 0.15 else head, file=file)
    return path


def table_file(rows: int, features: int, free: int = 12) -> str:
    """Rows that are random in `free` features, but that x1 and x2 are true wherever x0 is.

    Those with x0 are positive.
    """
    draws = random.Random(rows)
    free = min(free, features)
    path = f"table-{rows}x{features}.csv"
    with open(path, "w") as file:
        print(*(f"x{i}" for i in range(features)), "label", sep=",", file=file)
        for _ in range(rows):
            cells = f"{draws.getrandbits(free):0{free}b}"
            cells = "111" + cells[3:] if cells[0] == "1" else cells
            print(",".join(cells.ljust(features, cells[-1])), "yes" if cells[0] == "1" else "no",
                  sep=",", file=file)
    return path


def few_rules(features: int) -> Command:
    return ["learn", "horn", "--oracle", rules_file(features, 10), "--json"]


def exhaustive(instances: int) -> Command:
    features = instances.bit_length() - 1
    return ["learn", "horn", "--membership", rules_file(features, 5), "--exhaustive", "--json"]


def stored(instances: int) -> str:
    path = f"exhaustive-{instances}.sqlite"
    if not Path(path).exists():
        finish(start([*exhaustive(instances), "--answers", path]))
    return path


def resume(instances: int) -> Command:
    return ["resume", stored(instances), "--json"]


def report(instances: int) -> Command:
    return ["report", stored(instances), "--output", "-"]


def merge(answers: int) -> Command:
    """Two runs on the same rules, each of which stopped after half of the answers."""
    paths = [f"half-{answers}-{seed}.sqlite" for seed in (1, 2)]
    for seed, path in enumerate(paths):
        finish(start(["learn", "constraints", "--membership", rules_file(19, 5), "--exhaustive",
                      "--max-questions", answers // 2, "--seed", seed, "--answers", path]))
    Path("merged.sqlite").unlink(missing_ok=True)
    return ["answers", "merge", "merged.sqlite", *paths]


def diff(rules: int) -> Command:
    path = rules_file(1000, rules)
    return ["diff", path, path]


def chain(features: int) -> Command:
    path = Path(f"chain-{features}.horn")
    path.write_text("".join(f"x{i - 1} -> x{i}\n" for i in range(1, features)))
    return ["learn", "exploration", "--oracle", path, "--json"]


def membership(features: int) -> Command:
    return ["learn", "horn", "--membership", rules_file(features, 20), "--json"]


def elimination(rows: int) -> Command:
    return ["learn", "candidate-elimination", "--examples", table_file(rows, 10),
            "--label", "label", "--json"]


def distinct_rows(rows: int) -> Command:
    return ["learn", "candidate-elimination", "--examples", table_file(rows, 30, free=30),
            "--label", "label", "--json"]


def basis(rows: int) -> Command:
    return ["basis", table_file(rows, 100), "--ignore", "label", "--json"]


JOBS: list[tuple[Callable[[int], Command], int, int]] = [
    (few_rules, 1000, 10_000), (exhaustive, 2**17, 2**20),
    (resume, 2**14, 2**17), (report, 2**14, 2**17), (diff, 10_000, 100_000), (chain, 100, 1000),
    (membership, 30, 300), (elimination, 100_000, 1_000_000), (distinct_rows, 30_000, 300_000),
    (basis, 100_000, 1_000_000), (merge, 2000, 20_000)]


def megabytes_in(command: Command) -> float:
    return sum(os.path.getsize(str(word)) for word in command if os.path.isfile(str(word))) / 2**20


def growth(job: Callable[[int], Command], sizes: tuple[int, int]) -> None:
    for size in sizes:
        command = job(size)
        cost = finish(start(command))
        if cost.code != 0:
            raise SystemExit(f"{job.__name__} at {size}: exit {cost.code}")
        counts = json.loads(cost.output).get("queries", {}) if "--json" in command else {}
        print(f"| {job.__name__} | {size:,} | {megabytes_in(command):.2f} | "
              f"{len(cost.output) / 2**20:.2f} | {counts.get('total', 0):,} | {cost.seconds:.2f} | "
              f"{cost.megabytes:.0f} |", flush=True)


def stops(job: Callable[[int], Command], sizes: tuple[int, int]) -> None:
    """The longest wait after Ctrl-C at a quarter, a half and three quarters of the run."""
    command = job(sizes[1])
    began = time.monotonic()
    finish(start(command))
    whole = time.monotonic() - began
    waits = []
    for share in (0.25, 0.5, 0.75):
        process = start(command)
        time.sleep(share * whole)
        sent = time.monotonic()
        os.kill(process.pid, signal.SIGINT)
        finish(process)
        waits.append(time.monotonic() - sent)
    print(f"| {job.__name__} | {sizes[1]:,} | {whole:.2f} | {max(waits):.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["growth", "stops"])
    parser.add_argument("--job", action="append", choices=[job.__name__ for job, _, _ in JOBS])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for job, small, large in JOBS:
            if not args.job or job.__name__ in args.job:
                (growth if args.part == "growth" else stops)(job, (small, large))


if __name__ == "__main__":
    main()
