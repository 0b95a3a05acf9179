"""Fixtures for tests of the real program."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


class Querist:
    """Runs the program in a scratch folder, which also takes its default stores."""

    def __init__(self, folder):
        self.path = str(Path(os.environ.get("QUERIST", ROOT / "build/querist")).resolve())
        self.folder = folder
        self.env = {**os.environ, "XDG_STATE_HOME": str(folder / "state")}
        for desktop in ("DISPLAY", "WAYLAND_DISPLAY"):
            self.env.pop(desktop, None)
        self.started = []

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def run(self, *arguments, code=0, **options):
        """Runs to the end, and checks the exit code unless it is None."""
        options = {"cwd": self.folder, "env": self.env, "timeout": 300, **options}
        done = subprocess.run(
            [self.path, *map(str, arguments)], capture_output=True, text=True, **options)
        assert code in (None, done.returncode), f"exit {done.returncode}: {done.stderr}"
        return done

    def json(self, *arguments, **options):
        at = arguments.index("--") if "--" in arguments else len(arguments)
        return json.loads(self.run(*arguments[:at], "--json", *arguments[at:], **options).stdout)

    def start(self, *arguments, **options):
        """Starts a process, which is killed when the test ends."""
        options = {"cwd": self.folder, "env": self.env, "stdout": subprocess.PIPE,
                   "stderr": subprocess.PIPE, "text": True, **options}
        self.started.append(subprocess.Popen([self.path, *map(str, arguments)], **options))
        return self.started[-1]

    def serve(self, *arguments):
        """Starts `querist serve`, and returns its process and its address."""
        server = self.start("serve", *arguments)
        address = server.stdout.readline().strip()
        assert address, server.stderr.read()
        return server, address


@pytest.fixture
def querist(tmp_path):
    program = Querist(tmp_path)
    yield program
    for process in program.started:
        process.kill()
        process.wait()


@pytest.fixture
def examples():
    return ROOT / "examples"


@pytest.fixture
def data():
    """The folder of public data."""
    folder = os.environ.get("QUERIST_DATA_DIR")
    if not folder:
        pytest.skip("QUERIST_DATA_DIR is not set")
    return Path(folder).resolve()
