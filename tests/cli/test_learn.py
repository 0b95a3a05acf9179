"""What `querist learn` does for every learner."""

import os
import pty
import subprocess

import pytest

TARGETS = ["feature-models/xtext.dimacs"] + [f"targets/{name}.horn" for name in (
    "animals", "diagnosis", "olympic", "random-30", "random-50", "tealady", "xtext", "zoo")]


@pytest.fixture
def dolphins(examples):
    return examples / "dolphins/dolphins.horn"


@pytest.mark.parametrize("target", TARGETS)
def test_public_targets_are_learned_exactly_under_each_policy(querist, data, target):
    results = [querist.json("learn", "horn", "--oracle", data / target, "--counterexamples", policy,
                            "--output", "result.json")
               for policy in ("smallest", "random", "largest")]
    assert all(r["status"] == "exact" and r["rules"] == results[0]["rules"] for r in results)
    querist.run("diff", "--exit-code", "result.json", data / target)


@pytest.mark.parametrize("learner, target", [
    ("horn", "dolphins/dolphins.horn"), ("exploration", "dolphins/dolphins.horn"),
    ("candidate-elimination", "enjoysport/enjoysport.concept")])
def test_in_process_asks_the_same_questions(querist, examples, learner, target):
    call = ["learn", learner, "--oracle", examples / target, "--seed", 7, "--trace"]
    wired, direct = querist.run(*call), querist.run(*call, "--in-process")
    assert "   1. " in wired.stderr
    assert (wired.stdout, wired.stderr) == (direct.stdout, direct.stderr)


def test_membership_and_equivalence_at_two_addresses(querist, dolphins):
    (_, first), (_, second) = querist.serve(dolphins), querist.serve(dolphins)
    result = querist.json("learn", "horn", "--membership", first, "--equivalence", second,
                          "--variant", "horn1")
    assert (result["status"], len(result["rules"])) == ("exact", 2)
    other = querist.write("other.horn", dolphins.read_text().replace("Short", "Long"))
    message = querist.run("learn", "horn", "--membership", first, "--equivalence", other, code=2)
    assert all(part in message.stderr for part in ("feature 3", '"Short"', first, '"Long"'))


def test_progress_is_drawn_on_a_terminal_only(querist, dolphins):
    assert querist.run("learn", "horn", "--oracle", dolphins).stderr == ""
    screen, terminal = pty.openpty()
    querist.start("learn", "horn", "--oracle", dolphins, stderr=terminal).wait(60)
    drawn = os.read(screen, 65536)
    assert b"0 questions asked" in drawn and drawn.endswith(b"\r\x1b[K")


@pytest.mark.parametrize("arguments, cause", [
    ([], "nothing to learn from"),
    (["--oracle", "missing.horn"], "missing.horn"),
    (["--oracle", "what"], "An oracle is"),
    (["--oracle", "t.horn", "--seed", "-1"], "--seed"),
    (["--oracle", "t.horn", "--max-time", "soon"], "--max-time"),
    (["--oracle", "t.horn", "--variant", "best"], "textbook"),
    (["--oracle", "t.horn", "--frobnicate"], "--frobnicate"),
    (["--oracle", "t.horn", "--output", "no/folder/r.json"], "no/folder"),
    (["--oracle", "t.horn", "--answers", "t.horn"], "not an answer store"),
    (["--oracle", "t.horn", "--dry-run"], "no such oracle"),
    (["--oracle", "t.horn", "--assume-noise", "0.1"], "--repeat"),
    (["--oracle", "t.horn", "--label", "Zed"], "this run has none"),
    (["--membership", "t.horn", "--", "true"], "leave out --membership"),
])
def test_a_wrong_call_gets_one_message_and_exit_2(querist, arguments, cause):
    target = querist.write("t.horn", "A -> B\n")
    done = querist.run("learn", "horn", *arguments, code=2)
    assert cause in done.stderr and done.stderr.count("\n") == 1 and done.stdout == ""
    assert target.read_text() == "A -> B\n"


def test_a_result_that_cannot_be_printed_is_a_failure(querist, dolphins):
    with open("/dev/full", "w") as full:
        run = querist.start("learn", "horn", "--oracle", dolphins, stdout=full)
    assert run.wait(60) == 1 and "cannot write" in run.stderr.read()


def test_every_command_has_help_with_an_example(querist):
    def check(path):
        text = querist.run(*path, "--help").stdout
        assert "querist " in text.partition("Example:")[2], path
        listed = text.partition("Commands:\n")[2].partition("\n\n")[0]
        return 1 + sum(check([*path, line.split()[0]])
                       for line in listed.splitlines() if line[2] != " ")

    assert check([]) > 25
    assert querist.run("--version", stdin=subprocess.DEVNULL).stdout.startswith("querist 0.")


def test_the_short_help_has_the_first_options_and_the_long_one_all(querist):
    short, whole = (querist.run("learn", "constraints", how).stdout for how in ("-h", "--help"))
    assert "--features" in short and len(short.splitlines()) <= 35
    assert "--tls-cert" in whole and "--tls-cert" not in short


def test_the_output_is_written_though_nobody_reads_what_is_printed(querist, dolphins):
    reading, writing = os.pipe()
    os.close(reading)
    querist.start("learn", "horn", "--oracle", dolphins, "--output", "out.horn",
                  stdout=writing).wait()
    os.close(writing)
    querist.run("diff", dolphins, "out.horn", "--exit-code")
