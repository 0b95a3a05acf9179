"""Times `count` and `cover` on the public systems, beside PICT. Prints a line of CSV for each.

usage: QUERIST_DATA_DIR=DATA python3 tests/bench/matrices.py QUERIST [PICT [SECONDS [SYSTEM...]]]

PICT gets the model that `querist export` writes, and is cut after SECONDS (default 20) of CPU time.
Every matrix, of either tool, is checked for invalid rows and for combinations that it misses.
"""

import csv
import io
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path


def timed(*command: object, limit: int = 600) -> tuple[str | None, float]:
    """The output, unless the command failed or was cut, and its CPU seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [str(word) for word in command], capture_output=True, text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (limit, limit)))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return done.stdout if done.returncode == 0 else None, round(seconds, 2)


def checked_rows(querist: str, system: Path, strength: int, text: str, table: Path) -> int:
    table.write_text(text)
    for call in (["check", system, table],
                 ["cover", system, "--strength", strength, "--missing", table]):
        if timed(querist, *call)[0] is None:
            sys.exit(f"{system.stem}: {table.name} fails `querist {call[0]}`")
    return len(list(csv.reader(io.StringIO(text)))) - 1


def main(querist: str, pict: str = "", limit: str = "20", *chosen: str) -> None:
    data = Path(os.environ["QUERIST_DATA_DIR"])
    systems = [path for path in sorted(data.glob("systems/*.constraints"))
               if not chosen or path.stem in chosen]
    print("system,count,seconds")
    for path in [*systems, *sorted(data.glob("feature-models/*.dimacs"))]:
        output, seconds = timed(querist, "count", path, "--json")
        print(path.stem, json.loads(output or "")["count"], seconds, sep=",")
    print("\nsystem,strength,rows,seconds,pict_rows,pict_seconds")
    ratios = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for system in systems:
            timed(querist, "export", system, "--output", folder / "model.pict")
            for strength in (2, 3):
                ours, seconds = timed(querist, "cover", system, "--strength", strength)
                rows = checked_rows(querist, system, strength, ours or "", folder / "querist.csv")
                theirs, their_seconds = (
                    timed(pict, folder / "model.pict", f"/o:{strength}", limit=int(limit))
                    if pict else (None, 0))
                their_rows = theirs and checked_rows(
                    querist, system, strength, theirs, folder / "pict.tsv")
                if their_rows:
                    ratios.append(rows / their_rows)
                print(system.stem, strength, rows, seconds, their_rows or "", their_seconds,
                      sep=",", flush=True)
    if ratios:
        print(f"\nRows for each of PICT's, in {len(ratios)} cases: at most {max(ratios):.3f}, "
              f"geometric mean {statistics.geometric_mean(ratios):.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
