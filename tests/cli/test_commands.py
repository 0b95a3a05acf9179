"""Outcomes and reasons of runs, places in commands, and commands as printed and as typed."""

import json
import shutil
import sqlite3
import subprocess
from pathlib import Path

import jsonschema
import pytest

HOSTILE = ["a b", "it's", "$(touch x)", "two\nlines\n", "tab\there", "\\x0a", "*", "\x1b[1m", "é"]
# Prints its arguments as one line of JSON, and what it found in its scratch folder and its input.
ECHO = """import json, os, sys
said = json.dumps([sys.argv[1:], os.listdir(os.environ["QUERIST_SCRATCH"]), sys.stdin.read()])
sys.exit(print(said, file=sys.stderr) or "fine" not in sys.argv)
"""


@pytest.fixture(autouse=True)
def programs(querist):
    shutil.copytree(Path(__file__).parent / "programs", querist.folder, dirs_exist_ok=True)


def learn(querist, name, *rest, **options):
    return querist.json("learn", "constraints", "--features", f"{name}.features", "--answers", "s",
                        *rest, **options)


def found(result):
    return {" ".join(each["never"]): each for each in result["constraints"]}


def quoted(value):
    return '"' + "".join(c if c >= " " and c != "\\" else f"\\x{ord(c):02x}" for c in value) + '"'


def test_refusals_a_crash_and_a_hang_are_listed_apart(querist):
    result = learn(querist, "outcomes", "--output", "r.md", "--", "./outcomes.sh", "{}")
    outcomes = {names: each["outcome"] for names, each in found(result).items()}
    assert list(outcomes.pop("--best --cache --sparse")) == ["timeout"]
    assert outcomes == {"--fast --best": {"exit": 2}, "--verify --checksum": {"exit": 2},
                        "--mmap --stream": {"signal": "SIGSEGV"}}
    lines = (querist.folder / "r.md").read_text().splitlines()
    headings = [line for line in lines if "## " in line]
    assert headings == ["## Refused", "## Crashed", "## Hung", "## The run"]


def test_a_lasting_fault_stops_the_run_until_it_is_mended(querist):
    stopped = learn(querist, "spell", "--long-lived", "--", "./spell.py", 16, 9999, code=3)
    assert "worked before, but fails now" in stopped["notes"][0]
    script = (querist.folder / "spell.py").read_text()
    querist.write("spell.py", script.replace("first <= run <= last", "False"))
    assert list(found(querist.json("resume", "s"))) == ["-a -b"]


@pytest.mark.parametrize("spell, word", [
    ("16 60", "even cases that had worked failed"), ("0 0 0.02", "The answers waver")])
def test_a_bad_spell_or_a_flake_is_named_and_is_no_constraint(querist, spell, word):
    result = learn(querist, "spell", "--long-lived", "--", "./spell.py", *spell.split())
    assert list(found(result)) == ["-a -b"]
    assert any(word in note for note in result["notes"])


def test_a_slow_case_is_no_hang(querist):
    querist.write("f.features", "A\nB\n")
    result = learn(querist, "f", "--", "sh", "-c", "! {A} || {B} || sleep 1.5")
    assert (result["status"], result["constraints"]) == ("exact", [])


def test_a_command_that_a_wrapper_cannot_start_is_an_error(querist):
    querist.write("f.features", "A\n")
    done = querist.run("learn", "constraints", "--features", "f.features",
                       "--", "sh", "-c", "! {A} || no-such-command", code=1)
    assert "cannot start a command" in done.stderr


def test_a_name_beside_a_range(querist):
    result = learn(querist, "optional", "--omit=default", "--", "head", "{}", "-n{n}", "/dev/null")
    assert (result["status"], result["constraints"]) == ("exact", [])


@pytest.mark.parametrize("name, place, names, reason, command", [
    ("summary-line", "{}", "--mirror --merge", "copier: --mirror cannot be used with --merge",
     "--mirror --merge"),
    ("wrong-reason", "{}", "wide", "Big blocks MUST be on for wide.", "wide"),
    ("joined", "--with={,}", "gzip zstd", "error: gzip excludes zstd", "--with=gzip,zstd")])
def test_a_constraint_has_its_own_reason(querist, name, place, names, reason, command):
    shown = found(learn(querist, name, "--", f"./{name}.sh", place))[names]
    assert shown["reason"] == reason and "bogus" not in shown["command"]
    assert command in shown["command"]


def test_the_line_that_tells_refusals_apart_may_be_on_stdout(querist):
    querist.write("f.features", "A\nB\nC\n")
    script = """echo "talking to the server" >&2
        {A} && body="too many rows"; {B} && body="bad page"
        [ -z "$body" ] || { echo "$body"; echo "error: the request failed" >&2; exit 22; }"""
    result = learn(querist, "f", "--", "sh", "-c", script)
    assert [each["reason"] for each in result["constraints"]] == ["too many rows", "bad page"]


def test_places_inside_words(querist):
    querist.write("f.features", "A\nB\n")
    done = querist.run("learn", "constraints", "--features", "f.features", "--dry-run", "--",
                       "p", "-D{}=ON", "--with={,}", "find {} +", "{{,}}")
    assert done.stdout.splitlines()[:2] == [
        "p --with= 'find {} +' '{,}'", "p -DA=ON -DB=ON --with=A,B 'find {} +' '{,}'"]


def test_a_stored_command_from_before_those_places_keeps_its_meaning(querist):
    querist.write("f.features", 'A\nn: default, "1..2"\n')
    old = ["sh", "-c", '[ "$1 $2" = "x{} {"",}" ] && [ $0 != 1 ]', "{n}", "x{}", "{,}", "{}"]
    learn(querist, "f", "--max-questions", 1, "--", *old[:4], "x{{}}", "{{,}}", "{}", code=3)
    with sqlite3.connect(querist.folder / "s") as store:
        store.execute("DELETE FROM settings WHERE name = 'command_version'")
        store.execute("UPDATE settings SET value = replace(replace(value, '{{', '{'), '}}', '}') "
                      "WHERE name IN ('command', 'oracles')")
    querist.write("f.features", "A\nn: default, 1..2\n")
    result = querist.json("resume", "s")
    assert (result["status"], result["constraints"]) == ("exact", [])
    assert result["queries"]["total"] - result["queries"]["controls"] == 4


def test_each_printed_command_gets_the_same_arguments_from_a_shell(querist):
    querist.write("echo.py", ECHO)
    querist.write("f.features", "word: fine, " + ", ".join(map(quoted, HOSTILE)))
    command = ("--", "/usr/bin/python3", "-S", "echo.py", "{word}")

    def said_by(script):
        done = subprocess.run(["sh"], input=script, cwd=querist.folder, text=True,
                              capture_output=True)
        return [json.loads(line) for line in done.stderr.splitlines()]
    [refused] = learn(querist, "f", *command)["constraints"]
    assert said_by(refused["command"]) == [json.loads(refused["reason"])]

    every = sorted([value] for value in ["fine", *HOSTILE])
    lines = querist.run("cover", "f.features", "--format", "commands", *command).stdout
    assert sorted(arguments for arguments, _, _ in said_by(lines)) == every
    matrix = json.loads(querist.run("cover", "f.features", "--format", "matrix", *command).stdout)
    assert all(said_by(row["command"])[0][0] == [row["word"]] for row in matrix["include"])
    assert not (querist.folder / "x").exists()


def test_a_matrix_has_distinct_keys_and_an_empty_one_fails(querist):
    querist.write("f.features", "command: a, b\n-r\n-R\n")
    done = querist.run("cover", "f.features", "--format", "matrix", "--", "p", "{command}", "{}")
    assert list(json.loads(done.stdout)["include"][0]) == ["command_", "-r", "-R_", "command"]
    querist.write("none.constraints", "A\nnever: A\nnever: not A\n")
    querist.run("cover", "none.constraints", code=1)


def test_a_schema_has_optional_settings_and_real_numbers(querist):
    querist.write("f.features", "std: none, c89, c11\ngap: 0.1..0.3 step 0.1\n")
    learn(querist, "f", "--omit", "none", "--", "sh", "-c", '[ "$*" != "0.2 c89" ]', "sh", "{gap}",
          "{std}")
    schema = json.loads(querist.run("export", "s", "--format", "json-schema").stdout)
    is_valid = jsonschema.Draft202012Validator(schema).is_valid
    assert is_valid({"gap": 0.2}) and is_valid({"gap": "0.2", "std": "c11"})
    assert not is_valid({"gap": 0.2, "std": "c89"}) and not is_valid({"std": "c11"})


@pytest.mark.parametrize("typed, items, unlisted", [
    ("sort -nr in.txt", {"-n": True, "-r": True}, []),
    ("sort -nrust:", {"-n": True, "-r": True}, ["-u", "-s", "-t"]),
    ("sort -rk2 -u", {"-r": True, "k": 2}, ["-u"]),
    ("sort -nuk 2 --reverse", {"-n": True, "-r": True, "k": 2}, ["-u"]),
    ("sort --opts=lo=1,hi=0 --stable", {"lo": 1, "hi": 0}, ["--stable"]),
    ("sort --with=-n,other", {"-n": True}, ["other"])])
def test_check_takes_a_command_line_as_it_comes(querist, typed, items, unlisted):
    querist.write("f.features", "-n\n-r  # --reverse: backwards\nk: 1..2\nlo: 0..1\nhi: 0..1\n")
    learn(querist, "f", "--max-questions", 1, "--", "true", "sort", "{}", "-k", "{k}",
          "--opts=lo={lo},hi={hi}", "--with={,}", code=3)
    verdict = querist.json("check", "s", "--", *typed.split())
    assert {name: value for name, value in verdict["instance"].items()
            if value is not None and value is not False} == items
    assert verdict["unlisted"] == unlisted
    text = querist.run("check", "s", "--", *typed.split()).stdout
    assert ("Never listed" in text) == bool(unlisted)
