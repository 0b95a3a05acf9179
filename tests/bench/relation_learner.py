"""Counts the questions that `learn constraints` asks about spaces with relations, and times them.

usage: relation_learner.py [--oracle silent|messages|amounts] [--without STAGE] [--seed N] SPACE...

Each SPACE is a .constraints file, as drawn_spaces.py writes them. A long-lived program plays it,
and times how long it waits for each question.
"""

import argparse
import json
import re
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean, quantiles

from constraint_learner import differ, querist
from drawn_spaces import as_python


def is_rule(line):
    return line.startswith(("always: ", "never: ")) or " -> " in line


def play(space, oracle, log):
    rules = list(filter(is_rule, space.read_text().splitlines()))
    codes, waits, answered = None, [], None
    for line in sys.stdin:
        if answered:
            waits.append(time.perf_counter() - answered)
        case = {name: int(value) if str(value).isdigit() else value
                for name, value in json.loads(line).items()}
        codes = codes or [as_python(rule, case) for rule in rules]
        broken = next((i for i, code in enumerate(codes) if not eval(code, {}, case)), None)
        answer = {"label": broken is None}
        if broken is not None and oracle != "silent":
            answer["note"] = f"error: check {chr(ord('a') + broken) * 3} failed"
            sides = re.split(" [<>]=? ", re.split("->|:|&", rules[broken])[-1])
            if oracle == "amounts" and len(sides) == 2:
                answer["note"] += "".join(f" {eval(side.strip(), {}, case)}" for side in sides)
        log.write_text(json.dumps(waits))
        print(json.dumps(answer), flush=True)
        answered = time.perf_counter()


def learn(space, args, folder):
    """Whether it ends right, its questions, constraints for each rule, megabytes and waits."""
    examples, learned, log = (folder / name for name in ("works.csv", "learned.json", "waits"))
    lines = space.read_text().splitlines()
    (folder / "space.features").write_text("\n".join(line for line in lines if not is_rule(line)))
    examples.write_text(querist("sample", space, "--size", 1, "--seed", args.seed)[1])
    _, printed, megabytes = querist(
        "learn", "constraints", "--features", folder / "space.features", "--examples", examples,
        "--seed", args.seed, "--answers", folder / "answers.sqlite", "--output", learned, "--json",
        *(["--without", args.without] if args.without else []),
        "--long-lived", "--", sys.executable, "-B", Path(__file__).resolve(), space.resolve(),
        "--oracle", args.oracle, "--play", log)
    result = json.loads(printed)
    return (not differ(learned, space), result["queries"]["membership"],
            max(len(result["constraints"]), 1) / sum(map(is_rule, lines)), megabytes,
            json.loads(log.read_text()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spaces", nargs="+", type=Path)
    parser.add_argument("--oracle", choices=["silent", "messages", "amounts"], default="messages")
    parser.add_argument("--without", metavar="STAGE", help="a kind of question to leave out")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--play", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.play:
        return play(args.spaces[0], args.oracle, args.play)
    rows = []
    for space in args.spaces:
        with tempfile.TemporaryDirectory() as folder:
            rows.append(learn(space, args, Path(folder)))
        print(space.stem, "right: {}, {} questions, size {:.2f}, {:.0f} MB".format(*rows[-1]),
              flush=True)
    right, questions, sizes, megabytes, waits = zip(*rows)
    all_waits = sum(waits, [])
    print(f"{sum(right)} of {len(rows)} right; in the geometric mean "
          f"{geometric_mean(questions):.0f} questions and size {geometric_mean(sizes):.2f}; "
          f"at most {max(megabytes):.0f} MB; a wait of {quantiles(all_waits, n=100)[-1]:.3f} s "
          f"at the 99th percentile, and {max(all_waits):.2f} s at most")


if __name__ == "__main__":
    main()
