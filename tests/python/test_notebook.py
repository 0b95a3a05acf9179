"""The package as pip installs it, and the notebook on top of it."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
UNPACKED = (Path(os.environ.get("QUERIST_BUILD_DIR", ROOT / "build")).resolve()
            / "unpacked/usr/lib/python3/dist-packages")


def fresh_python(folder, source):
    """An environment outside the checkout, into which pip has installed `source` of a copy."""
    for part in ("python", "oracles/python", "proto/querist"):
        shutil.copytree(ROOT / part, folder / "checkout" / part, symlinks=True)
    subprocess.run([sys.executable, "-m", "venv", "--system-site-packages", "--without-pip",
                    folder / "env"], check=True)
    python = folder / "env/bin/python"
    subprocess.run([python, "-m", "pip", "install", "-q", "--no-index", "--no-deps",
                    "--no-build-isolation", folder / "checkout" / source], check=True)
    shutil.rmtree(folder / "checkout")
    return python


def test_the_helper_still_installs_from_its_first_folder(tmp_path):
    subprocess.run([fresh_python(tmp_path, "oracles/python"), "-c",
                    "from querist_oracle import Oracle, Ordered, serve"], cwd=tmp_path, check=True)


def test_the_notebook_recovers_each_class_of_the_iris_tree(querist):
    if not UNPACKED.is_dir() and not importlib.util.find_spec("sklearn"):
        pytest.skip("there is no scikit-learn; ./dev test unpacks it")
    notebook = json.loads((ROOT / "examples/python/iris.ipynb").read_text())
    cells = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    assert len(cells[0].splitlines()) <= 10
    cells.append("print(compared.to_json(orient='records'))")
    script = querist.write("cells.py", "\n".join(cells))
    environment = {**querist.env, "PYTHONPATH": str(UNPACKED),
                   "PATH": f"{Path(querist.path).parent}:{os.environ['PATH']}"}
    environment.pop("QUERIST", None)
    done = subprocess.run([fresh_python(querist.folder, "python"), script], cwd=querist.folder,
                          env=environment, stdout=subprocess.PIPE, check=True, timeout=600)
    wrong = {(row["learner"], row["class"]): row["wrong"] for row in json.loads(done.stdout)}
    assert [wrong["constraints", kind] for kind in range(3)] == [0, 0, 0]
    assert [wrong["candidate-elimination", kind] > 0 for kind in range(3)] == [False, True, True]
