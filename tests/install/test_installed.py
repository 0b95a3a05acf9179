"""What `cmake --install` and the Debian package bring, used away from the checkout."""

import os
import re
import shutil
import subprocess
import urllib.request
import zipfile
from pathlib import Path

import pytest

from outside import DIVISOR_RULES, ROOT, build, run

BUILD = Path(os.environ.get("QUERIST_BUILD_DIR", ROOT / "build"))


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture
def installed(querist, prefix):
    querist.path = str(prefix / "bin/querist")
    shutil.copytree(prefix / "share/querist/examples", querist.folder / "examples")
    return querist


def test_nothing_installed_leads_back_to_the_checkout(prefix):
    for path in prefix.rglob("*"):
        assert path.resolve(strict=True).is_relative_to(prefix)
        if path.suffix == ".cmake":
            assert str(ROOT) not in path.read_text()
    assert (prefix / "share/querist/proto/querist/v1/oracle.proto").is_file()


def test_the_installed_docs_have_no_broken_link(prefix):
    pages = list(prefix.glob("share/**/*.md"))
    assert len(pages) > 20
    for page in pages:
        prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
        for link in re.findall(r"\]\((?!https?:)([^)#\s]+)[)#]", prose):
            assert (page.parent / link).exists(), f"{page}: {link}"


def test_the_wheel_has_the_licence(prefix, tmp_path):
    source = shutil.copytree(prefix / "share/querist/python", tmp_path / "python")
    run("/usr/bin/python3", "-m", "pip", "wheel", "-q", "--no-index", "--no-deps",
        "--no-build-isolation", "--wheel-dir", tmp_path, source)
    with zipfile.ZipFile(next(tmp_path.glob("querist-*.whl"))) as wheel:
        (licence,) = [name for name in wheel.namelist() if name.endswith("/LICENSE")]
        assert wheel.read(licence) == (ROOT / "LICENSE").read_bytes()


def test_the_program_runs_the_demo(installed):
    demo = re.findall(r"^  show (.*)", (ROOT / "dev").read_text().replace("\\\n", ""), re.M)
    assert demo
    for command in demo:
        assert "Asked" in run("bash", "-c", f'"$0" {command}', installed.path,
                              cwd=installed.folder, env=installed.env)


def test_the_program_serves_the_page(installed):
    learner = installed.start("learn", "horn", "--oracle", "human", "--no-browser",
                              "--features", "examples/gcc/flags.features")
    link = next(found[0] for line in learner.stderr if (found := re.search(r"http://\S+/", line)))
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    page = direct.open(link, timeout=60).read().decode()
    parts = re.findall(r'(?:src|href)="([\w.-]+\.(?:js|css))"', page)
    assert parts
    for part in parts:
        assert direct.open(link + part, timeout=60).read()


def test_the_python_helper_finds_its_contract(prefix):
    run("/usr/bin/python3", "-B", "-c", "import querist_oracle",
        cwd=prefix / "share/querist/oracles/python")


def test_the_manual_has_every_command_and_option(installed, prefix):
    done = subprocess.run(["man", "--warnings", "-l", prefix / "share/man/man1/querist.1"],
                          env={**os.environ, "MANWIDTH": "200"}, capture_output=True, text=True)
    assert done.stderr == ""
    commands = re.findall(r"^  (\w[\w-]*)  ", installed.run("--help").stdout.split("\nWords:")[0],
                          re.M)
    assert "recheck" in commands
    for name in commands:
        assert f"querist {name}" in done.stdout
    options = installed.run("learn", "horn", "--help").stdout
    for option in re.findall(r"^  (--[\w-]+)", options, re.M):
        assert option in done.stdout


@pytest.mark.parametrize("words, offered", [
    ("lea", "learn"),
    ("learn ho", "horn"),
    ("learn horn --seed 1 --max-q", "--max-questions"),
    ("learn horn --counterexamples sm", "smallest"),
    ("learn horn --counterexamples = la", "largest"),
    ("learn horn --oracle ''", ""),
    ("learn horn -- gcc --max-q", "")])
def test_bash_completes(prefix, words, offered):
    script = (f'source "$0"; COMP_WORDS=(querist {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1));'
              '_querist; echo "${COMPREPLY[@]}"')
    completion = prefix / "share/bash-completion/completions/querist"
    assert run("bash", "-c", script, completion) == offered + "\n"


def test_an_outside_project_learns_from_its_own_oracle(prefix, tmp_path):
    project = shutil.copytree(prefix / "share/querist/examples/library", tmp_path / "project")
    headers = (path.relative_to(prefix / "include") for path in prefix.glob("include/**/*.h"))
    (project / "whole.cc").write_text("".join(f'#include "{path}"\n' for path in headers) + """
        int main() {
          querist::Oracle oracle;
          oracle.description.schema = querist::parse_features("A\\nB", "text");
          const querist::OracleServer server(oracle);
          return querist::connect_oracle(server.address()).description.schema.size() == 2 ? 0 : 1;
        }""")
    with open(project / "CMakeLists.txt", "a") as lists:
        lists.write("add_executable(whole whole.cc)\n"
                    "target_link_libraries(whole PRIVATE Querist::Querist)\n")
    built = build(project, f"-DCMAKE_PREFIX_PATH={prefix}")
    assert run(built / "divisors") == DIVISOR_RULES
    run(built / "whole")


def test_the_debian_package_has_the_same_files_and_names_its_libraries(prefix, tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path,
        "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=zstd")
    (package,) = tmp_path.glob("querist_*.deb")
    assert all(name in run("dpkg-deb", "--field", package, "Depends")
               for name in ("libgrpc++", "bubblewrap"))
    assert "graphviz" in run("dpkg-deb", "--field", package, "Recommends")
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    assert ({path.name for path in (tmp_path / "root/usr").rglob("*") if path.is_file()}
            == {path.name for path in prefix.rglob("*") if path.is_file()})
    assert run(tmp_path / "root/usr/bin/querist", "--version").startswith("querist ")
