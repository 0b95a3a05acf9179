#!/usr/bin/env python3
"""Times `querist basis` against other programs, each as a whole process, in turns.

Needs a built program ($QUERIST, or build/querist) and the public data in $QUERIST_DATA_DIR.
"""

import argparse
import os
import shlex
import subprocess
import time
from statistics import geometric_mean

QUERIST = os.environ.get("QUERIST", "build/querist")
CONTEXTS = ("tic-tac-toe-nom", "nom10crx", "mushroom")


def least_seconds(command: list[str]) -> float:
    """Of five runs, or of as many as start within two seconds."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 2:
        start = time.monotonic()
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        times.append(time.monotonic() - start)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", nargs="+", metavar="COMMAND",
                        help="gets the path of a .cxt file as its last word; the fastest counts")
    args = parser.parse_args()
    if "QUERIST_DATA_DIR" not in os.environ:
        print("skipped: QUERIST_DATA_DIR is not set")
        return
    ratios = []
    for name in CONTEXTS:
        path = f"{os.environ['QUERIST_DATA_DIR']}/contexts/{name}.cxt"
        peer = min(least_seconds([*shlex.split(command), path]) for command in args.peers)
        text = least_seconds([QUERIST, "basis", path])
        as_json = least_seconds([QUERIST, "basis", path, "--json"])
        ratios.append((peer / text, peer / as_json))
        print(f"| {name} | {1000 * text:.0f} | {1000 * as_json:.0f} | {1000 * peer:.0f} |")
    for form, column in zip(("text", "JSON"), zip(*ratios)):
        print(f"With {form}: {geometric_mean(column):.1f} times as fast in the geometric mean")


if __name__ == "__main__":
    main()
