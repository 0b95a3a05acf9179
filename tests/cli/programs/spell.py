#!/usr/bin/python3
"""A long-lived program whose one rule is "never -a with -b", and which has a bad spell.

usage: spell.py FIRST LAST [FLAKY]. Runs FIRST to LAST fail, as on a full disk; so does the share
FLAKY of the others.
"""

import json
import random
import sys

first, last = int(sys.argv[1]), int(sys.argv[2])
flaky = float(sys.argv[3]) if len(sys.argv) > 3 else 0
random.seed(1)
for run, line in enumerate(sys.stdin, 1):
    case = json.loads(line)
    why = ("error: write failed: No space left on device" if first <= run <= last else
           "error: connection reset" if random.random() < flaky else
           "error: -a and -b clash" if case["-a"] and case["-b"] else None)
    print(json.dumps({"label": not why, "note": why or ""}), flush=True)
