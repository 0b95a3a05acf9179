"""Counts the questions that `learn constraints` and `recheck` ask about real systems.

usage: constraint_learner.py [--silent] [--examples N] [--recheck] [--without STAGE] [--shuffle]
                             [--seed N] SYSTEM...

Each SYSTEM is a .constraints file, or a CNF without --recheck. Its oracle answers membership alone.
"""

import argparse
import json
import os
import random
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

QUERIST = str(Path(os.environ.get("QUERIST", "build/querist")).resolve())


def querist(*arguments):
    """The exit code, what was printed, and the megabytes that it took."""
    with subprocess.Popen([QUERIST, *map(str, arguments)], stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, text=True) as run:
        printed = run.stdout.read()
        _, status, usage = os.wait4(run.pid, 0)
    return os.waitstatus_to_exitcode(status), printed, usage.ru_maxrss / 1024


def differ(a, b):
    code = querist("diff", a, b, "--exit-code")[0]
    assert code in (0, 1), f"cannot compare {a} and {b}"
    return code == 1


def changed_lines(lines, features, change, rng):
    """One constraint is added or removed, or is widened by a value or by losing a condition."""
    def any_value(feature):
        return f"{feature['name']} = {rng.choice(feature.get('values', ['true', 'false']))}"

    lines = list(lines)
    place = rng.choice([i for i, line in enumerate(lines) if line.startswith("never: ")])
    conditions = lines[place].removeprefix("never: ").split(" & ")
    if change == "added":
        chosen = rng.sample(features, rng.choice([2, 2, 3]))
        lines.append("never: " + " & ".join(map(any_value, chosen)))
    elif change == "removed":
        lines[place] = ""
    else:
        name, _, values = conditions.pop(rng.randrange(len(conditions))).partition(" = ")
        for feature in features:
            if feature["name"] == name and values:
                conditions.append(
                    f"{name} = [{values.strip('[]')}, {rng.choice(feature['values'])}]")
        lines[place] = "never: " + (" & ".join(conditions) or "true")
    return lines


def shuffled(system, folder, rng):
    """The same system, with its features and their values declared in another order."""
    lines = [line for line in system.read_text().splitlines() if line and line[0] != "#"]
    rules = [line for line in lines if line.startswith("never: ")]
    features = []
    for line in rng.sample(lines, len(lines)):
        name, colon, values = line.partition(": ")
        if line not in rules:
            values = values.split(", ")
            features.append(name + colon + ", ".join(rng.sample(values, len(values))))
    (folder / system.name).write_text("\n".join(features + rules))
    return folder / system.name


def recheck(system, result, change, folder, rng):
    """Whether the re-check ends right, and its share of the questions of learning."""
    target, learned = folder / "changed.constraints", folder / "rechecked.json"
    lines = system.read_text().splitlines()
    target.write_text("\n".join(lines))
    while change != "unchanged" and (not differ(system, target) or json.loads(
            querist("count", target, "--json")[1])["count"] == "0"):
        target.write_text("\n".join(changed_lines(lines, result["declared"], change, rng)))
    printed = querist("recheck", folder / "old.sqlite", "--membership", target, "--json",
                      "--output", learned)[1]
    share = json.loads(printed)["queries"]["membership"] / result["queries"]["membership"]
    return not differ(learned, target), share


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="+", type=Path)
    parser.add_argument("--silent", action="store_true", help="a no comes with no message")
    parser.add_argument("--examples", type=int, default=1, help="positives given at the start")
    parser.add_argument("--shuffle", action="store_true", help="declare all in a random order")
    parser.add_argument("--recheck", action="store_true")
    parser.add_argument("--without", metavar="STAGE", help="a kind of question to leave out")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rows, rechecks, rng = [], defaultdict(list), random.Random(args.seed)
    for system in args.systems:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            system = shuffled(system, folder, rng) if args.shuffle else system
            examples, learned = folder / "works.csv", folder / "learned.json"
            examples.write_text(
                querist("sample", system, "--size", args.examples, "--seed", args.seed)[1])
            start = time.perf_counter()
            _, printed, megabytes = querist(
                "learn", "constraints", "--membership", system, "--examples", examples, "--seed",
                args.seed, "--answers", folder / "old.sqlite", "--output", learned, "--json",
                *([] if args.silent else ["--messages"]),
                *(["--without", args.without] if args.without else []))
            seconds, result = time.perf_counter() - start, json.loads(printed)
            rows.append((not differ(learned, system), result["queries"]["membership"], seconds,
                         megabytes, result["effort"]["longest_wait_seconds"]))
            print(system.stem, "exact: {}, {} questions, {:.1f} s, {:.0f} MB, longest wait {:.2f} s"
                  .format(*rows[-1]), flush=True)
            for change in ("unchanged", "added", "removed", "widened") if args.recheck else ():
                rechecks[change].append(recheck(system, result, change, folder, rng))
    exact, questions, *costs = zip(*rows)
    print(f"{sum(exact)} of {len(rows)} exact; {geometric_mean(questions):.0f} questions in the "
          "geometric mean; at most {:.1f} s, {:.0f} MB, {:.2f} s of waiting".format(
              *map(max, costs)))
    for change, outcomes in rechecks.items():
        right, shares = zip(*outcomes)
        print(f"recheck, {change}: {sum(right)} of {len(right)} right; "
              f"{geometric_mean(shares):.2f} of the questions, at most {max(shares):.2f}")


if __name__ == "__main__":
    main()
