"""A store survives closed streams, NFS, readers and copying, and knows its program."""

import json
import os
import shutil
import sqlite3
import subprocess

import pytest
from wire_support import wait_until

FEATURES = "A\nB\nC\n"
# As Linux's NFS client does it: flock becomes a lock on every byte.
NFS_FLOCK = """
#define _GNU_SOURCE
#include <fcntl.h>
#include <sys/file.h>
int flock(int file, int how) {
  struct flock all = {.l_type = how & LOCK_UN ? F_UNLCK : how & LOCK_EX ? F_WRLCK : F_RDLCK};
  return fcntl(file, how & LOCK_NB ? F_OFD_SETLK : F_OFD_SETLKW, &all);
}
"""


@pytest.fixture
def learn(querist):
    querist.write("f.features", FEATURES)
    return ["learn", "horn", "--features", "f.features", "--exhaustive", "--answers", "s"]


def answers_in(querist, store):
    """The cases that have one."""
    rows = querist.run("answers", "export", store, "--json").stdout.splitlines()
    return len({str(json.loads(row)["example"]["instance"]) for row in rows})


def held_run(querist, learn):
    """Starts a run, and returns once its fourth question waits for a line in the pipe."""
    os.mkfifo(querist.folder / "gate")
    runs = querist.write("runs", "")
    run = querist.start(*learn, "--in-place", "--timeout", "10m", "--", "sh", "-c",
                        'echo >>runs; [ "$(wc -l <runs)" != 4 ] || read -r _ <gate; :', "sh", "{}")
    wait_until(lambda: len(runs.read_text()) == 4 or run.poll() is not None)
    assert run.poll() is None, run.stderr.read()
    return run, (querist.folder / "gate").open("w")


@pytest.mark.parametrize("where", [[], ["--in-process"]])
@pytest.mark.parametrize("closed, code", [(">&-", 1), ("2>&-", 0), ("<&-", 0), ("<&- >&- 2>&-", 1)])
def test_a_closed_stream_never_becomes_the_store(querist, learn, where, closed, code):
    done = subprocess.run(
        ["sh", "-c", f'exec "$@" {closed}', "sh", querist.path, *learn, *where, "--", "true", "{}"],
        cwd=querist.folder, env=querist.env, capture_output=True, text=True, timeout=60)
    assert done.returncode == code, done.stderr
    assert ("cannot write the output" in done.stderr) == (closed == ">&-")
    assert answers_in(querist, "s") == 8


@pytest.mark.skipif(not shutil.which("gcc"), reason="gcc is not installed")
def test_a_store_works_and_is_locked_where_flock_is_as_on_nfs(querist, learn):
    subprocess.run(["gcc", "-shared", "-fPIC", "-o", "nfs.so", querist.write("nfs.c", NFS_FLOCK)],
                   cwd=querist.folder, check=True)
    querist.env["LD_PRELOAD"] = str(querist.folder / "nfs.so")
    run, gate = held_run(querist, learn)
    assert "in use" in querist.run("resume", "s", code=2).stderr
    assert answers_in(querist, "s") == 3
    gate.close()
    assert (run.wait(60), answers_in(querist, "s")) == (0, 8)


@pytest.mark.parametrize("in_transaction", [False, True])
def test_a_copy_made_while_a_reader_stays_is_whole_or_says_what_it_lacks(
        querist, learn, in_transaction):
    run, gate = held_run(querist, learn)
    reader = sqlite3.connect(querist.folder / "s")
    if in_transaction:
        reader.execute("BEGIN")
    assert reader.execute("SELECT count(*) FROM answers").fetchall() == [(3,)]
    gate.close()
    assert run.wait(60) == 0
    subprocess.run(["cp", "s", "copy"], cwd=querist.folder, check=True)
    listed = querist.run("answers", "list", "copy")
    assert (len(listed.stdout.splitlines()) == 8) != in_transaction
    assert ("copy-wal" in listed.stderr) == in_transaction
    assert answers_in(querist, "s") == 8
    reader.close()


def test_a_crashed_runs_store_without_its_log_is_not_called_empty(querist, learn):
    run, gate = held_run(querist, learn)
    run.kill()
    run.wait()
    gate.close()
    shutil.copy(querist.folder / "s", querist.folder / "copy")
    assert "copy-wal" in querist.run("resume", "copy").stderr
    assert answers_in(querist, "copy") == 8
    assert "-wal" not in querist.run("resume", "s").stderr


def test_a_blank_file_whose_log_is_missing_names_the_log(querist, learn):
    database = sqlite3.connect(querist.folder / "s")
    database.execute("PRAGMA journal_mode = WAL")
    database.close()
    for call in (["answers", "list", "s"], [*learn, "--", "true", "{}"]):
        assert "s-wal" in querist.run(*call, code=2).stderr


@pytest.mark.parametrize("command, change", [
    (["tool"], "ln -sfn ../new/tool bin/tool"), (["tool"], "cp -p new/tool old/tool"),
    (["env", "tool"], "mv old gone; mv new old"), (["./bin/tool"], "mv bin gone; mv new bin")])
def test_a_replaced_program_has_many_answers_tried_again(querist, learn, command, change):
    for folder, script in (("old", "true"), ("new", '[ "$*" != "--log=out A" ]')):
        (querist.folder / folder).mkdir()
        querist.write(f"{folder}/tool", f"#!/bin/sh\ndate +%N >out\n{script}\n").chmod(0o755)
    (querist.folder / "bin").mkdir()
    (querist.folder / "bin/tool").symlink_to("../old/tool")
    querist.env["PATH"] = f"{querist.folder / 'bin'}:{os.environ['PATH']}"
    querist.run(*learn, "--in-process", "--", *command, "--log=out", "{}")
    assert "has changed" not in querist.run("resume", "s").stderr
    subprocess.run(change, shell=True, cwd=querist.folder, check=True)
    for _ in range(2):
        refusal = querist.run("resume", "s", code=2).stderr
        assert "tool has changed" in refusal and "worked then, but fails now" in refusal


def test_the_samplers_store_is_refused_under_its_own_option(querist):
    for name, target in (("a.horn", "A -> B\n"), ("b.horn", "B -> A\n"), ("c.horn", "A -> C\n")):
        querist.write(name, target)
    call = ["learn", "horn", "--sample-answers", "kept", "--oracle"]
    querist.run(*call, "sample:a.horn")
    for other in ("sample:b.horn", "sample:c.horn"):
        assert "with --sample-answers" in querist.run(*call, other, code=2).stderr
