#!/usr/bin/env python3
"""Counts the runs of `querist why` on seeded failures, beside those of QuickXplain."""

import argparse
import json
import os
import random
import subprocess
import tempfile
from pathlib import Path
from statistics import mean


def quickxplain(options, culprits):
    """Its runs, with the first two: all options, and none."""
    runs = 2

    def search(base, has_grown, open_options):
        nonlocal runs
        if has_grown:
            runs += 1
            if culprits <= set(base):
                return []
        if len(open_options) == 1:
            return open_options
        first, second = open_options[:len(open_options) // 2], open_options[len(open_options) // 2:]
        in_second = search(base + first, True, second)
        return search(base + in_second, bool(in_second), first) + in_second
    assert set(search([], False, options)) == culprits
    return runs


def why(querist, folder, options, culprits, is_named):
    """Its runs, as the program counts them."""
    tally = folder / "tally"
    tally.write_text("")
    checks = "".join(f'case " $* " in *" {each} "*) ;; *) exit 0;; esac\n' for each in culprits)
    message = f'echo "error: {" and ".join(sorted(culprits))} will not do" >&2\n' * is_named
    (folder / "program").write_text(f"#!/bin/sh\necho >>{tally}\n{checks}{message}exit 1\n")
    (folder / "program").chmod(0o755)
    done = subprocess.run(
        [querist, "why", "--json", "--in-place", "--", folder / "program", *options],
        env={**os.environ, "XDG_STATE_HOME": str(folder)}, capture_output=True, check=True)
    found = json.loads(done.stdout)
    assert set(found["culprits"]) == culprits and not culprits <= set(found["works"])
    assert found["queries"]["membership"] == len(tally.read_text())
    return found["queries"]["membership"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("querist")
    parser.add_argument("--failures", type=int, default=50, help="for each number of culprits")
    args = parser.parse_args()
    print("| Culprits | `why` | QuickXplain | Ratio | Most, where the message names them |")
    print("|---|---|---|---|---|")
    draw = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        for count in (1, 2, 3):
            own, theirs, named = [], [], []
            for _ in range(args.failures):
                options = [f"--opt{i}" for i in range(draw.randint(12, 100))]
                culprits = set(draw.sample(options, count))
                own.append(why(args.querist, Path(folder), options, culprits, False))
                named.append(why(args.querist, Path(folder), options, culprits, True))
                theirs.append(quickxplain(options, culprits))
            print(f"| {count} | {mean(own):.1f} | {mean(theirs):.1f} "
                  f"| {mean(own) / mean(theirs):.2f} | {max(named)} |")


if __name__ == "__main__":
    main()
