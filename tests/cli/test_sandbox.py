"""Whatever a run writes is thrown away or undone, with a sandbox and without, root or not."""

import json
import os
import shutil
import socket
import stat
import subprocess
import tempfile
from pathlib import Path

import pytest

NOBODY = 65534
JOBS = {
    "sed": ("-n -E -i -s -z", ["sed", "{}", "s/foo/bar/", "notes.txt"]),
    "gzip": ("-k -f -1 -n", ["gzip", "{}", "notes.txt"]),
    "mkdir": ("-p -v", ["mkdir", "{}", "out"]),
    "rm": ("-f -v", ["rm", "-r", "{}", "docs", "../elsewhere.txt"]),
}


def files_in(folder):
    return {path: (path.stat().st_mode,
                   path.is_file() and (path.read_bytes(), path.stat().st_mtime))
            for path in folder.rglob("*")}


def sandbox_works(prefix):
    probe = "bwrap --ro-bind / / --overlay-src /tmp --tmp-overlay /tmp true".split()
    return shutil.which("bwrap") and subprocess.run([*prefix, *probe]).returncode == 0


class Home:
    """A user's files, in a place that any user can reach."""

    def __init__(self, querist, root, as_nobody):
        self.root, self.files, self.work = root, root / "files", root / "files/work"
        (self.work / "docs").mkdir(parents=True)
        for name in ("work/notes.txt", "work/docs/a.txt", "elsewhere.txt"):
            (self.files / name).write_text("foo\n")
        (root / "tmp").mkdir()
        self.path = shutil.copy(querist.path, root) if as_nobody else querist.path
        self.env = {**querist.env, "XDG_STATE_HOME": str(root / "state"), "HOME": str(root),
                    "TMPDIR": str(root / "tmp")}
        self.prefix = []
        if as_nobody:
            self.prefix = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
            for path in (root, *root.rglob("*")):
                os.chown(path, NOBODY, NOBODY)

    def deny_sandbox(self):
        (self.root / "bwrap").write_text("#!/bin/sh\necho 'bwrap: not permitted' >&2; exit 1\n")
        (self.root / "bwrap").chmod(0o755)
        self.env["PATH"] = f"{self.root}:{os.environ['PATH']}"

    def learn(self, flags, command, *options):
        (self.root / "f.features").write_text("\n".join(flags.split()))
        return subprocess.run(
            [*self.prefix, self.path, "learn", "constraints", "--features",
             self.root / "f.features", "--json", *options, "--", *command],
            cwd=self.work, env=self.env, capture_output=True, text=True, timeout=120)

    def constraints(self, *arguments):
        done = self.learn(*arguments)
        assert done.returncode == 0, done.stderr
        return [each["never"] for each in json.loads(done.stdout)["constraints"]]


@pytest.fixture(params=["as it is", "nobody"])
def home(querist, request):
    if request.param == "nobody" and os.geteuid() != 0:
        pytest.skip("only root can be another user")
    with tempfile.TemporaryDirectory() as root:
        yield Home(querist, Path(root), request.param == "nobody")


@pytest.fixture
def sandboxed(home):
    if not sandbox_works(home.prefix):
        pytest.skip("this system allows no sandbox")
    return home


def test_each_run_starts_from_the_same_files(sandboxed):
    before = files_in(sandboxed.files)
    for job in JOBS.values():
        assert sandboxed.constraints(*job) == []
        assert files_in(sandboxed.files) == before


def test_jobs_do_not_share_a_fixed_temporary_file(sandboxed):
    fixed = f"/tmp/{sandboxed.root.name}.lock"
    script = f'mkdir {fixed} /var{fixed} "$HOME/lock" && sleep 0.01'
    assert sandboxed.constraints("A B C D", ["sh", "-c", script, "{}"], "--jobs=4") == []
    assert not os.path.exists(fixed) and not os.path.exists("/var" + fixed)


def test_a_socket_still_leads_to_its_daemon(sandboxed):
    with socket.socket(socket.AF_UNIX) as daemon:
        daemon.bind(str(sandboxed.files / "daemon"))
        daemon.listen(16)
        (sandboxed.files / "daemon").chmod(0o777)
        client = "import socket; socket.socket(socket.AF_UNIX).connect('../dae' + 'mon')"
        assert sandboxed.constraints("A", ["/usr/bin/python3", "-c", client, "{}"]) == []


def test_a_file_that_the_sandbox_cannot_write_is_no_refusal(sandboxed):
    if not sandboxed.prefix:
        pytest.skip("it takes two users")
    os.chown(sandboxed.work / "notes.txt", 0, 0)
    (sandboxed.work / "notes.txt").chmod(0o666)
    done = sandboxed.learn("-a", ["tee", "{}", "notes.txt"])
    assert done.returncode == 1 and "--writable" in done.stderr
    assert (sandboxed.work / "notes.txt").read_text() == "foo\n"


@pytest.mark.parametrize("has_sandbox", [True, False])
def test_only_what_is_allowed_is_kept(home, has_sandbox):
    if not has_sandbox:
        home.deny_sandbox()
    log = ["sh", "-c", "echo {A}{B} >>cache/log"]
    assert home.constraints("A B", log, "--writable", "cache", "--answers", "here.sqlite") == []
    assert (home.work / "cache/log").read_text().count("\n") == 4
    assert home.constraints("A B", log, "--in-place") == []
    assert (home.work / "cache/log").read_text().count("\n") == 8


def test_with_no_sandbox_the_first_change_is_undone_and_stops_the_run(home):
    home.deny_sandbox()
    before = files_in(home.files)
    for job in JOBS.values():
        done = home.learn(*job)
        assert (done.returncode, done.stdout) == (1, ""), done.stderr
        assert "That has been undone" in done.stderr and "not permitted" in done.stderr
        assert files_in(home.files) == before
    # Somebody else may have made the change, so it is kept.
    assert len(list(home.root.glob("tmp/*/after/**/notes.txt.gz"))) == 1


def test_with_no_sandbox_a_harmless_program_runs_one_at_a_time(home):
    home.deny_sandbox()
    script = 'mkdir "$TMPDIR/lock" && sleep 0.01 && rmdir "$TMPDIR/lock"'
    assert home.constraints("A B C", ["sh", "-c", script, "{}"], "--jobs=4") == []
    assert list((home.root / "tmp").iterdir()) == []


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can change a device")
def test_root_does_not_change_a_device(querist, tmp_path):
    home = Home(querist, tmp_path, False)
    if sandbox_works([]):
        # The mode is the one that it has, so nothing would be lost if this went through.
        script = 'echo >/dev/null && ! chmod --reference=/dev/null /dev/null'
        assert home.constraints("A", ["sh", "-c", script, "{}"]) == []
    home.deny_sandbox()
    node = home.files / "null"
    os.mknod(node, stat.S_IFCHR | 0o600, os.makedev(1, 3))
    for command in (["chmod", "3"], ["rm"]):
        assert "That has been undone" in home.learn("-v", [*command, "{}", node]).stderr
        assert node.stat().st_mode == stat.S_IFCHR | 0o600
        assert node.stat().st_rdev == os.makedev(1, 3)
