"""The preset for editors."""

import json
import re
import shlex
from pathlib import Path

from outside import ROOT, run


def test_every_source_has_a_compile_command_that_finds_its_includes(tmp_path):
    run("cmake", "--preset", "editor", "-B", tmp_path, cwd=ROOT)
    run("cmake", "--build", tmp_path, "--target", "querist_stubs")
    commands = {entry["file"]: shlex.split(entry["command"])
                for entry in json.loads((tmp_path / "compile_commands.json").read_text())}
    sources = [path for folder in ROOT.iterdir() if folder.name not in ("build", "node_modules")
               for path in folder.glob("**/*.cc")]
    assert len(sources) > 300
    for source in sources:
        words = commands[str(source)]
        folders = [word[2:] for word in words if word.startswith("-I")] + [
            word for before, word in zip(words, words[1:]) if before == "-isystem"]
        for header in re.findall(r'^#include "(querist/.*)"', source.read_text(), re.M):
            assert any(Path(folder, header).is_file() for folder in folders), f"{source}: {header}"
