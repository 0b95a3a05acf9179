#!/usr/bin/env python3
"""Measures `querist learn horn`: its questions, what each technique saves, speed, envelopes, noise.

Needs a built program ($QUERIST, or build/querist) and the public data in $QUERIST_DATA_DIR.
"""

import argparse
import json
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean, mean
from typing import Any

QUERIST = os.environ.get("QUERIST", "build/querist")
POLICIES = ("smallest", "random", "largest")
TECHNIQUES = ("deduction", "reuse", "single-premises", "envelope", "positive-collection",
              "few-rules-test", "negative-intersection", "group-testing", "premise-splitting",
              "premise-likelihood", "random-probes")

Result = dict[str, Any]
Clause = tuple[int, int]  # As bit sets: the attributes that it negates, and those that it asserts.


def command(target: Path, *options: object) -> list[str]:
    return [QUERIST, "learn", "horn", "--oracle", str(target), "--json", *map(str, options)]


def learn(target: Path, *options: object) -> Result:
    run = subprocess.run(command(target, "--in-process", *options), capture_output=True, text=True)
    if run.returncode not in (0, 3):
        raise SystemExit(run.stderr)
    result: Result = json.loads(run.stdout)
    return result


def asked(result: Result, equivalence_cost: int = 1) -> int:
    counts: dict[str, int] = result["queries"]
    return counts["membership"] + counts["implication"] + equivalence_cost * counts["equivalence"]


def random_target(folder: Path, attributes: int, rules: int) -> Path:
    """Rules with one to four conditions, of which about 15% conclude `false`."""
    draws = random.Random(attributes * rules)
    names = [f"x{i}" for i in range(attributes)]
    lines = ["attributes: " + ", ".join(names)]
    for _ in range(rules):
        head, *body = draws.sample(names, 1 + draws.choice([1, 2, 2, 3, 3, 4]))
        lines.append(f"{' & '.join(body)} -> {'false' if draws.random() < 0.15 else head}")
    path = folder / f"random-{attributes}x{rules}.horn"
    path.write_text("\n".join(lines) + "\n")
    return path


def mean_questions(args: argparse.Namespace, target: Path, policy: str, *options: object) -> float:
    results = [learn(target, "--counterexamples", policy, "--seed", seed, *options)
               for seed in range(args.first_seed, args.first_seed + args.seeds)]
    if any(result["status"] != "exact" for result in results):
        raise SystemExit(f"{target} was not learned exactly")
    return mean(asked(result, args.equivalence_cost) for result in results)


def compare(args: argparse.Namespace, targets: list[Path]) -> None:
    ratios = []
    for target in targets:
        print(f"| {target.stem}", end="")
        for policy in POLICIES:
            ours = mean_questions(args, target, policy, "--equivalence-cost", args.equivalence_cost)
            ratios.append(ours / mean_questions(args, target, policy, "--variant", "horn1"))
            print(f" | {ours:.0f} ({ratios[-1]:.2f})", end="")
        print(" |", flush=True)
    print(f"{geometric_mean(ratios):.3f} of cached HORN1's questions; worst {max(ratios):.2f}")


def suite(data: Path) -> list[Path]:
    return sorted((data / "targets").glob("*.horn"))


def questions(args: argparse.Namespace, data: Path, _scratch: Path) -> None:
    compare(args, suite(data))


def others(args: argparse.Namespace, data: Path, scratch: Path) -> None:
    tables = ("livingbeings_en", "newzealand_en", "planets_en", "seasoningplanner_de")
    shapes = ((15, 15), (20, 40), (40, 20), (40, 80), (100, 10))
    compare(args, [data / "contexts" / f"{name}.cxt" for name in tables]
            + [random_target(scratch, *shape) for shape in shapes])


def techniques(args: argparse.Namespace, data: Path, _scratch: Path) -> None:
    def by_policy(*options: object) -> list[float]:
        return [geometric_mean(mean_questions(args, target, policy, *options, "--equivalence-cost",
                                              args.equivalence_cost) for target in suite(data))
                for policy in POLICIES]

    whole = by_policy()
    for name in args.without or TECHNIQUES:
        factors = [a / b for a, b in zip(by_policy("--without", name), whole)]
        cells = " | ".join(f"{factor:.2f}" for factor in [*factors, geometric_mean(factors)])
        print(f"| `{name}` | {cells} |", flush=True)


def speed(_args: argparse.Namespace, data: Path, scratch: Path) -> None:
    targets = [data / "targets/zoo.horn", data / "large-targets/vote.horn",
               data / "large-targets/tic-tac-toe.horn",
               *(random_target(scratch, size, 2 * size) for size in (100, 300, 1000))]
    for target in targets:
        with (scratch / "result.json").open("w+") as output:
            start = time.monotonic()
            run = subprocess.Popen(command(target, "--counterexamples", "smallest"), stdout=output)
            usage = os.wait4(run.pid, 0)[2]
            seconds = time.monotonic() - start
            output.seek(0)
            result = json.load(output)
        print(f"| {target.stem} | {result['status']} | {len(result['rules'])} | {asked(result)} | "
              f"{seconds:.2f} | {usage.ru_utime + usage.ru_stime:.2f} | "
              f"{usage.ru_maxrss / 1024:.0f} |", flush=True)


def round_trips(_args: argparse.Namespace, data: Path, _scratch: Path) -> None:
    """Needs the program wire_bench, whose oracle does no work."""
    wire = subprocess.run(
        [Path(QUERIST).parent / "tests/wire_bench", "--benchmark_format=json",
         "--benchmark_filter=check_rules/rules:100/stream:1", "--benchmark_min_time=2"],
        capture_output=True, check=True)
    each = json.loads(wire.stdout)["benchmarks"][0]["real_time"] / 1e6
    start = time.monotonic()
    run = subprocess.run(command(data / "large-targets/tic-tac-toe.horn", "--counterexamples",
                                 "smallest"), capture_output=True, check=True)
    seconds = time.monotonic() - start
    count = asked(json.loads(run.stdout))
    print(f"{count} questions take {seconds:.1f} s, and their round trips {count * each:.1f} s: "
          f"{seconds / (count * each):.1f} times as long")


def has_model(clauses: list[Clause], true: int, false: int) -> bool:
    """Davis-Putnam search for a model that has all of `true` and none of `false`."""
    while not true & false:
        choices = [asserted & ~false for negated, asserted in clauses
                   if negated & true == negated and not asserted & true]
        if not choices:
            return True
        if not all(choices):
            return False
        forced = [choice for choice in choices if choice.bit_count() == 1]
        for attribute in forced:
            true |= attribute
        if not forced:
            first = choices[0] & -choices[0]
            if has_model(clauses, true | first, false):
                return True
            false |= first
    return False


def clauses_of(rules: list[Result], names: list[str]) -> list[Clause]:
    bit = {name: 1 << i for i, name in enumerate(names)}
    return [(sum(bit[name] for name in rule["if"]), head) for rule in rules
            for head in ([0] if rule["impossible"] else [bit[name] for name in rule["then"]])]


def envelopes(_args: argparse.Namespace, data: Path, _scratch: Path) -> None:
    for name, budget in (("berkeleydb", 20000), ("busybox-1.18.0", 1500),
                         ("busybox-1.18.0", 20000)):
        path = data / "feature-models" / f"{name}.dimacs"
        rows = [set(map(int, line.split())) for line in path.read_text().splitlines()
                if line.strip() and line[0] not in "cp"]
        target = [(sum(1 << -x - 1 for x in row if x < 0), sum(1 << x - 1 for x in row if x > 0))
                  for row in rows]
        result = learn(path, "--max-questions", budget)
        rules = [rule for rule in result["rules"] if rule["certain"]]
        certain = clauses_of(rules + result.get("certain_rules", []), result["features"])
        wrong = sum(has_model(target, *clause) for clause in certain)
        horn = [clause for clause in target if clause[1].bit_count() <= 1]
        entailed = sum(not has_model(certain, *clause) for clause in horn)
        print(f"| {name} | {result['status']} | {asked(result)} | {wrong} of {len(certain)} | "
              f"{entailed} of {len(horn)} |", flush=True)


def noise(_args: argparse.Namespace, data: Path, _scratch: Path) -> None:
    target = data / "targets/tealady.horn"
    truth = learn(target)["rules"]
    for learner in ((), ("--without", "envelope", "--without", "positive-collection")):
        for errors in ((), ("--noise", 0.05, "--repeat")):
            results = [learn(target, *learner, *errors, "--counterexamples", "largest", "--seed", s)
                       for s in range(100)]
            reached = sum(r["status"] == "exact" and r["rules"] == truth for r in results)
            print(f"| {' '.join(map(str, (*learner, *errors))) or 'default'} | {reached} | "
                  f"{mean(map(asked, results)):.0f} |", flush=True)


def main() -> None:
    parts: list[Callable[[argparse.Namespace, Path, Path], None]] = [
        questions, others, techniques, speed, round_trips, envelopes, noise]
    by_name = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=by_name)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--equivalence-cost", type=int, default=1)
    parser.add_argument("--without", action="append", choices=TECHNIQUES,
                        help="for `techniques`: just these")
    args = parser.parse_args()
    if "QUERIST_DATA_DIR" not in os.environ:
        print("skipped: QUERIST_DATA_DIR is not set")
        return
    with tempfile.TemporaryDirectory() as scratch:
        by_name[args.part](args, Path(os.environ["QUERIST_DATA_DIR"]), Path(scratch))


if __name__ == "__main__":
    main()
