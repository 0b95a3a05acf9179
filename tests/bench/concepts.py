"""Times `querist concepts` on the mushrooms, and checks its search against a full listing.

Usage: QUERIST_DATA_DIR=... python3 tests/bench/concepts.py
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

PROGRAM = os.environ.get("QUERIST", str(Path(__file__).resolve().parents[2] / "build/querist"))
MOST_SECONDS = 5
RUNS = 3


def concepts(table: Path, positive: str, *arguments: str) -> tuple[float, Any]:
    command = [PROGRAM, "concepts", *arguments, str(table), "--label", "class",
               "--positive", positive, "--json"]
    start = time.perf_counter()
    output = subprocess.run(command, capture_output=True, check=True).stdout
    return time.perf_counter() - start, json.loads(output)


def time_commands(table: Path) -> bool:
    """Whether each is within the target."""
    print("| Command | Language | Seconds | Result |\n|---|---|---|---|")
    slowest = 0.0
    for command in (["coverage"], ["closed", "--min-support", "10%"]):
        for language in ("conjunctions", "internal-disjunction"):
            runs = [concepts(table, "e", *command, "--language", language) for _ in range(RUNS)]
            seconds, result = max(runs, key=lambda run: run[0])
            found = (f"AUC {result['auc']:.5f}" if "auc" in result else
                     f"{result['count']:,} concepts" + (", cut" if result["truncated"] else ""))
            print(f"| `{' '.join(command)}` | {language} | {seconds:.2f} | {found} |")
            slowest = max(slowest, seconds)
    return slowest <= MOST_SECONDS


def check_search(table: Path) -> None:
    """Some closed concept is best for any cost, and all closed conjunctions can be listed."""
    listing = concepts(table, "e", "closed", "--limit", "1000000", "--max-names", "0")[1]
    assert not listing["truncated"]
    print(f"\n| Positive | Cost | Errors' cost found | Least of all {listing['count']:,} closed |")
    print("|---|---|---|---|")
    for positive, hit, miss in (("e", "positives", "negatives"), ("p", "negatives", "positives")):
        for cost in (0.25, 1, 10_000):
            least = min(listing[f"total_{hit}"] - each[f"covered_{hit}"]
                        + cost * each[f"covered_{miss}"] for each in listing["concepts"])
            found = concepts(table, positive, "coverage", "--negative-cost", str(cost))[1]
            print(f"| {positive} | {cost} | {found['cost_of_errors']:g} | {least:g} |")


def main() -> int:
    if "QUERIST_DATA_DIR" not in os.environ:
        print("skipped: QUERIST_DATA_DIR is not set")
        return 0
    table = Path(os.environ["QUERIST_DATA_DIR"]) / "tables/mushroom.arff"
    is_in_time = time_commands(table)
    check_search(table)
    return 0 if is_in_time else 1


if __name__ == "__main__":
    sys.exit(main())
