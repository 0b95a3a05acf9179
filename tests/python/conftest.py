import importlib
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "python"))


@pytest.fixture
def package(querist, monkeypatch):
    """The package `querist`, driving the program under test from a scratch folder."""
    monkeypatch.setenv("QUERIST", querist.path)
    monkeypatch.setenv("XDG_STATE_HOME", querist.env["XDG_STATE_HOME"])
    monkeypatch.chdir(querist.folder)
    return importlib.import_module("querist")
