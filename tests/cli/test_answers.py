"""Stores, budgets and interruptions, through the real program."""

import csv
import io
import json
import resource
import shlex
import signal
import sqlite3
import threading

import pytest
from bench.kills import run_kills
from wire_support import TARGET_RULES, honest_check, rules_of, scripted_oracle

CHAIN = "".join(f"x{i} & y{i} -> x{i + 1}\n" for i in range(8))


def asked(result):
    return sum(result["queries"][kind] for kind in ("membership", "equivalence", "implication"))


@pytest.fixture
def learn(querist):
    querist.write("chain.horn", CHAIN)
    return lambda *more, learner="horn", **options: querist.json(
        "learn", learner, "--oracle", "chain.horn", *more, **options)


def test_kills_lose_nothing():
    made, _ = run_kills(6, seed=1)
    assert made == {"learner": 2, "oracle": 2, "both": 2}


def test_a_stopped_run_prints_a_command_that_finishes_it_from_anywhere(querist, learn):
    whole, stopped = learn(), learn("--max-questions", 10, code=3)
    assert (stopped["status"], asked(stopped)) == ("stopped", 10)
    assert not any(rule["certain"] for rule in stopped["rules"])
    (querist.folder / "elsewhere").mkdir()
    done = querist.run(*shlex.split(stopped["resume"])[1:], "--output", "rest.json",
                       cwd=querist.folder / "elsewhere")
    assert "holds 10 answers" in done.stderr
    rest = json.loads((querist.folder / "elsewhere/rest.json").read_text())
    assert rest["rules"] == whole["rules"]
    assert (asked(rest), rest["queries"]["total"]) == (asked(whole) - 10, asked(whole))
    assert asked(querist.json("resume")) == 0


def test_a_store_with_an_awkward_name_resumes(querist, learn):
    stopped = learn("--answers=-it's $(a) store", "--max-questions", 3, code=3)
    assert querist.json(*shlex.split(stopped["resume"])[1:])["status"] == "exact"


def test_another_learner_uses_the_answers(learn):
    first = learn("--answers", "s")
    second = learn("--answers", "s", learner="exploration")
    assert (second["rules"], second["status"], asked(second)) == (first["rules"], "exact", 0)


@pytest.mark.parametrize("learner", ["horn", "exploration"])
def test_a_store_alone_gives_its_rules_and_stays_as_it_is(querist, learn, learner):
    first = learn("--answers", "s")
    before = (querist.folder / "s").read_bytes()
    alone = querist.json("learn", learner, "--answers", "s")
    assert (alone["rules"], alone["status"]) == (first["rules"], "exact")
    assert (querist.folder / "s").read_bytes() == before


def test_a_refused_command_does_not_replace_the_one_that_resumes(querist):
    querist.write("f.features", "A\nB\n")
    script = querist.write("works.sh", '[ "$*" != A ]')
    call = ["--features", "f.features", "--answers", "s", "--max-questions", 2,
            "--", "sh", "works.sh", "{}"]
    querist.run("learn", "horn", *call, code=3)
    querist.run("learn", "exploration", *call, code=2)
    script.touch()
    resumed = querist.run("resume", "s")
    assert "A -> B" in resumed.stdout and "works.sh has changed" in resumed.stderr


def test_a_retracted_answer_alone_is_asked_again(querist, learn):
    last = asked(learn("--answers", "s"))
    assert "holds" in querist.run("answers", "retract", "s", last).stdout
    assert "retracted" in querist.run("answers", "list", "s").stdout.splitlines()[-1]
    assert asked(querist.json("resume", "s")) == 1
    before = (querist.folder / "s").read_bytes()
    assert "no answer 999" in querist.run("answers", "retract", "s", 1, 999, code=2).stderr
    assert (querist.folder / "s").read_bytes() == before


def test_exports_hold_every_answer_with_its_time_and_source(querist, learn):
    count = asked(learn("--answers", "s"))
    rows = list(csv.DictReader(io.StringIO(querist.run("answers", "export", "s").stdout)))
    querist.run("answers", "export", "s", "--output", "s.jsonl")
    lines = [json.loads(line) for line in (querist.folder / "s.jsonl").read_text().splitlines()]
    for answers, number, time in ((rows, "answer", "time"), (lines, "id", "time_ms")):
        assert [int(answer[number]) for answer in answers] == list(range(1, count + 1))
        assert all(answer["source"] == "chain.horn" and answer[time] for answer in answers)
    querist.run("answers", "export", "s", "--format", "csv", "--output", "s", code=2)


@pytest.mark.parametrize("target, cause", [
    (CHAIN.replace("x8", "z"), "other features"), (CHAIN + "x0 -> false\n", "another oracle")])
def test_a_store_of_something_else_is_refused_untouched(querist, learn, target, cause):
    learn("--answers", "s")
    before = (querist.folder / "s").read_bytes()
    querist.write("chain.horn", target)
    assert cause in querist.run("resume", "s", code=2).stderr
    assert (querist.folder / "s").read_bytes() == before


def test_a_full_disk_stops_the_run_and_keeps_the_answers(querist, learn):
    whole = learn()
    done = querist.run(
        "learn", "horn", "--oracle", "chain.horn", "--answers", "s", code=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000)))
    assert "cannot write to the answer store s" in done.stderr
    kept = len(querist.run("answers", "list", "s").stdout.splitlines())
    assert 0 < kept < asked(whole) and f"Kept {kept} answers" in done.stderr
    assert asked(querist.json("resume", "s")) == asked(whole) - kept


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, "--max-time"])
def test_an_interruption_ends_a_question_that_hangs(querist, how):
    calls, waiting, released = [], threading.Event(), threading.Event()

    def check(request, context):
        calls.append(request.request_id)
        if len(calls) == 2:
            waiting.set()
            released.wait(60)
        return honest_check(request, context)

    with scripted_oracle(check=check) as address:
        budget = [how, "2s"] if how == "--max-time" else []
        learner = querist.start("learn", "horn", "--oracle", address, "--json", *budget)
        if not budget:
            assert waiting.wait(60)
            (store,) = (querist.folder / "state/querist").glob("*.sqlite")
            assert "in use" in querist.run("resume", store, code=2).stderr
            learner.send_signal(how)
        stopped = json.loads(learner.communicate(timeout=60)[0])
        released.set()
        assert (learner.returncode, stopped["status"]) == (3, "stopped")
        assert rules_of(querist.json("resume", stopped["store"])) == TARGET_RULES
    assert calls[1] == calls[2]


def test_a_store_is_plain_sqlite_with_a_version(querist, learn):
    count = asked(learn("--answers", "s"))
    with sqlite3.connect(querist.folder / "s") as store:
        assert store.execute("PRAGMA user_version").fetchone() == (2,)
        assert store.execute("SELECT count(*) FROM answers").fetchone() == (count,)


def test_a_store_of_format_version_1_opens_whole(querist, examples):
    """The dump is what version 1 wrote. It must never be made anew."""
    with sqlite3.connect(querist.folder / "s") as store:
        store.executescript((examples.parent / "tests/cli/store_version_1.sql").read_text())
    assert len(querist.run("answers", "list", "s").stdout.splitlines()) == 7
    result = querist.json("learn", "horn", "--oracle", examples / "dolphins/dolphins.horn",
                          "--answers", "s")
    assert (result["status"], len(result["rules"]), asked(result)) == ("exact", 2, 0)


def test_a_tested_verdict_keeps_its_guarantee_over_a_resume(querist, examples):
    first = querist.json("learn", "horn", "--variant", "horn1", "--answers", "s",
                         "--oracle", f"sample:{examples}/dolphins/dolphins.horn")
    assert first["guarantee"]["kind"] == "tested"
    assert querist.json("resume", "s")["guarantee"] == first["guarantee"]


def test_a_proof_from_noisy_answers_says_what_it_rests_on(querist, examples):
    result = querist.json("learn", "horn", "--oracle", f"sample:{examples}/dolphins/dolphins.horn",
                          "--sample-exhaustive", "--noise", 1e-9)
    assert result["guarantee"]["assumes"].count("every answer is right") == 1


def test_the_textbook_learner_gets_over_an_outvoted_answer(learn):
    runs = [learn("--variant", "textbook", "--noise", 0.05, "--seed", seed, "--in-process",
                  code=None) for seed in range(5)]
    assert sum(run["status"] == "exact" for run in runs) >= 4


def test_repeats_get_past_noise_and_every_one_counts(querist, learn):
    noisy = learn("--noise", 0.1, "--repeat", "--answers", "s")
    assert noisy["rules"] == learn()["rules"]
    assert noisy["queries"]["repeated"] > noisy["queries"]["membership"] / 2
    assert len(querist.run("answers", "list", "s").stdout.splitlines()) == asked(noisy)
