"""Times the commands on relations. Prints a line for each: seconds, megabytes and exit code.

usage: [QUERIST_DATA_DIR=DATA] python3 tests/bench/relations.py QUERIST
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

MILLION = 10**6
JOBS = [
    (MILLION, "a <= b", ["count"]), (MILLION, "a <= b", ["sample", "--size", "100000"]),
    (10**18, "a <= b", ["cover"]), (10**18, "a <= b", ["check", "--", "a=900", "b=5"]),
    (MILLION, "a <= b <= c", ["count"]), (MILLION, "a % b = 0", ["count"]),
    (1000, "a + b + c <= d", ["count"]), (10**12, "a * b <= 1000000", ["count"]),
    (MILLION, "a + b <= c", ["count"]), (10**9, "a <= b", ["count"])]


def measure(title: str, querist: str, path: Path, words: list[str]) -> None:
    child = subprocess.Popen([querist, words[0], str(path), *words[1:]],
                             stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    print(f"{words[0]:<7}{title:<40}{usage.ru_utime + usage.ru_stime:6.2f} s"
          f"{usage.ru_maxrss // 1024:5} MB  exit {child.returncode}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "s.constraints")
        for size, relation, words in JOBS:
            path.write_text("".join(f"{name}: 1..{size}\n" for name in "abcd" if name in relation)
                            + f"always: {relation}\n")
            measure(f"{relation}, up to {size:.0e}", sys.argv[1], path, words)
    if data := os.environ.get("QUERIST_DATA_DIR"):
        for path in sorted(Path(data, "spaces").glob("*.constraints")):
            for command in ("count", "cover"):
                measure(path.stem, sys.argv[1], path, [command])


if __name__ == "__main__":
    main()
