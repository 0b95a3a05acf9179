"""Builds a project that is not Querist's own."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DIVISOR_RULES = """exact
by4 -> by2
by6 -> by2 & by3
by12 -> by4 & by6
by2 & by3 -> by6
by4 & by6 -> by12
"""


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build(project, *definitions):
    """Without optimisation, which would take several times as long."""
    run("cmake", "-S", project, "-B", project / "build", "-G", "Ninja", *definitions)
    run("cmake", "--build", project / "build", "--parallel", 2)
    return project / "build"
