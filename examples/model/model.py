"""A stand-in for a model that is slow to load, as a long-lived oracle. See docs/programs.md."""

import json
import sys
from typing import Any


def reason_to_refuse(application: dict[str, Any]) -> str | None:
    if application["Defaulted"]:
        return "has defaulted before"
    if not application["Employed"] or application["Income"] < 35:
        return "has too little steady income"
    if not 21 <= application["Age"] <= 70:
        return "is outside the ages that are served"
    return None


# A real model would be loaded here, once.
for line in sys.stdin:
    reason = reason_to_refuse(json.loads(line))
    print(json.dumps({"label": reason is None, "note": reason}), flush=True)
