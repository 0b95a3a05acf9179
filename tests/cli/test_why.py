"""`querist why`, on real programs and on scripts with known faults."""

import subprocess

import pytest

NOISE = [f"--noise{i}" for i in range(20)]


def script(querist, body):
    has = 'ALL=" $* "\nhas() { for f; do case $ALL in *" $f "*) ;; *) return 1;; esac; done; }\n'
    querist.write("tool", f"#!/bin/sh\n{has}{body}\nexit 0\n").chmod(0o755)
    return "./tool"


def why(querist, *command, options=(), code=0):
    return querist.json("why", *options, "--", *command, code=code)


@pytest.mark.parametrize("command, culprits, fails", [
    ("sort -nr -u -k 2 -h in.txt", "-n -h", "sort -n -h in.txt"),
    ("sort -o in.txt -t , -c in.txt", "-o in.txt -c", "sort -o in.txt -c in.txt"),
    ("tar -cvzf out.tar -j in.txt", "-z -j", "tar -z -j in.txt"),
    ("cut -z -d , -c 1 in.txt", "-d ,", "cut -d , -c 1 in.txt"),
    ("grep -i -E -n -F b in.txt", "-E -F", "grep -E -F b in.txt")])
def test_real_commands(querist, command, culprits, fails):
    querist.write("in.txt", "b\na\n")
    found = why(querist, *command.split())
    assert set(culprits.split()) <= set(found["culprits"]) <= set(fails.split())
    assert found["fails"] == fails.split() and found["reason"].startswith(command.split()[0])
    assert (querist.folder / "in.txt").read_text() == "b\na\n"
    if found["works"] is not None or not command.startswith("sort -o"):
        assert subprocess.run(found["works"], cwd=querist.folder).returncode == 0


def test_another_failure_does_not_mislead(querist):
    tool = script(querist, """has --mode || { echo "choose what to do" >&2; exit 1; }
        has --log && ! has --dir && { echo "nowhere to write" >&2; exit 1; }
        has --aa --bb && { echo "that does not fit" >&2; exit 1; }""")
    found = why(querist, tool, "--log", "--aa", *NOISE, "--mode", "--bb", "--dir")
    assert found["culprits"] == ["--aa", "--bb"]
    assert found["fails"] == [tool, "--aa", "--mode", "--bb"]
    assert len(found["works"]) == len(NOISE) + 5


def test_a_second_failure_behind_the_first_is_repaired_too(querist):
    tool = script(querist, """has --aa && { echo "no --aa" >&2; exit 1; }
        has --bb && { echo "no --bb" >&2; exit 1; }""")
    found = why(querist, tool, "--bb", *NOISE, "--aa")
    assert (found["culprits"], found["works"]) == (["--aa"], [tool, *NOISE])


@pytest.mark.parametrize("fault, options, outcome", [
    ("kill -SEGV $$", (), {"signal": "SIGSEGV"}),
    ("exec sleep 600", ("--timeout", "1s"), {"timeout": 1}),
    ("echo 'warning: déprécié'", ("--reason", "d.pr.ci.$"), {"exit": 0}),
    ("exit 3", (), {"exit": 3})])
def test_any_kind_of_failure(querist, fault, options, outcome):
    tool = script(querist, f"has --aa --bb && {fault}")
    found = why(querist, tool, "--aa", *NOISE[:4], "--bb", options=options)
    assert (found["culprits"], found["outcome"]) == (["--aa", "--bb"], outcome)


def test_it_counts_each_run_and_resumes(querist):
    tool = script(querist, "echo >>runs; has --noise3 --noise11 && exit 1")
    runs = querist.write("runs", "")
    options = ("--writable", "runs", "--answers", "s", "--max-questions", 4)
    part = why(querist, tool, *NOISE, options=options, code=3)
    rest = querist.json("resume", "s")
    assert part["stopped"] and rest["culprits"] == ["--noise3", "--noise11"]
    assert rest["queries"]["total"] == len(runs.read_text())


def test_it_says_where_no_option_is_to_blame(querist):
    assert "No option is to blame" in querist.run("why", "--", "cat", "-n", "nope", code=1).stdout
    assert "does not fail" in querist.run("why", "--", "ls", "-l", code=1).stdout
    assert "cannot start" in querist.run("why", "--", "no-such-program", "-v", code=1).stderr


def test_a_search_that_finds_nothing_can_count_as_working(querist):
    querist.write("in.txt", "a\n")
    command = ("grep", "-E", "-F", "b", "in.txt")
    assert "name it with --yes-codes" in querist.run("why", "--", *command).stdout
    assert len(why(querist, *command, options=("--yes-codes", "0,1"))["works"]) == 4


def test_a_dry_run_stays_one(querist):
    tool = script(querist, """has --help && echo "  -n  do a trial run" && exit
        has --dry-run || has -n || echo >>log; has --force --all && exit 1""")
    log = querist.write("log", "")
    for dry in ("--dry-run", "-n"):
        found = why(querist, tool, "--force", dry, "--all", "-v", options=("--writable", "log"))
        assert found["fails"] == [tool, "--force", dry, "--all"] and log.read_text() == ""


def test_a_hang_that_no_option_causes_takes_two_runs(querist):
    tool = script(querist, "exec sleep 600")
    found = why(querist, tool, "--aa", "--bb", options=("--timeout", "0.2s"), code=1)
    assert (found["fails"], found["queries"]["membership"]) == ([tool], 2)


def test_scripts_and_signed_values_stay_whole(querist):
    assert why(querist, "sh", "-e", "-c", '[ "$1" != -x ]', "sh", "-x", "-y")["culprits"] == ["-x"]
    found = why(querist, "tail", "-n", "5", "-c", "x", "/dev/null")
    assert (found["culprits"], found["works"]) == (["-c", "x"], ["tail", "-n", "5", "/dev/null"])
