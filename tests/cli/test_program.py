"""Programs as oracles, and testing by membership, through the real binary."""

import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

GCC = ["gcc", "-fsyntax-only", "-xc", "/dev/null"]
COUNTED = ["sh", "-c", 'echo >>runs; exec "$@"', "sh"]
A_NEEDS_B = ["sh", "-c", "echo >>runs; ! {A} || {B} || { echo A needs B >&2; exit 1; }"]


@pytest.fixture
def letters(querist):
    return ["--features", querist.write("letters.features", "\n".join("ABCDEFGH") + "\n"),
            "--writable", querist.folder]


def runs(querist):
    return (querist.folder / "runs").read_text().count("\n")


def allows(result, chosen):
    return not any(
        set(rule["if"]) <= chosen and (rule["impossible"] or not set(rule["then"]) <= chosen)
        for rule in result["rules"])


def rules(result):
    return [(rule["if"], rule["then"]) for rule in result["rules"]]


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.skipif(not shutil.which("gcc"), reason="gcc is not installed")
def test_gcc_rules_match_the_compilers_truth_table(querist, examples):
    result = querist.json(
        "learn", "horn", "--features", examples / "gcc/flags.features", "--in-place",
        "--", *COUNTED, *GCC, "{}")
    assert result["status"] == "approximate"
    assert result["queries"]["membership"] == runs(querist) <= 150
    assert result["rules"] and all("-f" in rule["note"] for rule in result["rules"])
    flags = result["features"]
    for size in range(len(flags) + 1):
        for chosen in itertools.combinations(flags, size):
            works = subprocess.run([*GCC, *chosen], capture_output=True).returncode == 0
            assert allows(result, set(chosen)) == works, chosen


def test_a_rule_that_is_not_horn_ends_as_an_envelope_with_a_witness(querist, letters):
    result = querist.json("learn", "horn", *letters, "--", "sh", "-c", "! {A} || {B} || {C}")
    assert (result["status"], result["rules"]) == ("envelope", [])
    witness = result["witnesses"][0]
    first, second = (positive["instance"] for positive in witness["positives"])
    negative = witness["negative"]["instance"]
    assert negative == {name: first[name] and second[name] for name in negative}
    works = [not x["A"] or x["B"] or x["C"] for x in (first, second, negative)]
    assert works == [True, True, False]


def test_four_integer_ranges_are_found_exactly(querist):
    ranges = {"a": (123456, 876543), "b": (250001, 749999), "c": (17, 999983),
              "d": (333333, 654321)}
    features = querist.write("n.features", "".join(f"{name}: 0..1000000\n" for name in ranges))
    first = querist.write("first.csv", "a,b,c,d\n500000,500000,500000,500000\n")
    check = " && ".join(
        f"[ {{{name}}} -ge {low} -a {{{name}}} -le {high} ]"
        for name, (low, high) in ranges.items())
    result = querist.json("learn", "candidate-elimination", "--features", features,
                          "--examples", first, "--in-place", "--", *COUNTED, "sh", "-c", check)
    assert result["status"] == "exact"
    assert result["concept"] == {n: {"min": low, "max": high} for n, (low, high) in ranges.items()}
    assert result["queries"]["membership"] == runs(querist) <= 190 + result["queries"]["checks"]


def test_the_long_lived_example(querist, examples):
    folder = examples / "model"
    result = querist.json(
        "learn", "candidate-elimination", "--features", folder / "loan.features", "--examples",
        folder / "approved.csv", "--long-lived",
        "--", *COUNTED, sys.executable, folder / "model.py")
    assert result["concept"] == {"Income": {"min": 35, "max": 200}, "Age": {"min": 21, "max": 70},
                                 "Employed": [True], "Defaulted": [False]}
    assert runs(querist) == 1


def test_jobs_and_the_wire_change_neither_questions_nor_rules(querist, letters):
    results = [querist.json("learn", "horn", *letters, *how, "--", *A_NEEDS_B)
               for how in ([], ["--jobs", 4], ["--in-process"])]
    assert rules(results[0]) == [(["A"], ["B"])]
    assert results[0]["rules"][0]["note"] == "A needs B"
    for key in ("rules", "queries", "guarantee"):
        assert results[0][key] == results[1][key] == results[2][key]


def test_other_features_are_scaled_and_never_mixed(querist):
    features = querist.write("build.features", "Lto\nCc: gcc, clang, tcc\nLevel: 0..3\n")
    result = querist.json("learn", "horn", "--features", features, "--exhaustive", "--",
                          "sh", "-c", "! {Lto} || [ {Cc} != tcc -a {Level} -ge 2 ]")
    assert result["status"] == "exact"
    assert result["queries"]["membership"] - result["queries"]["controls"] == 24
    assert allows(result, {"Lto", "Level>=1", "Level>=2"})
    assert not allows(result, {"Lto", "Level>=1"})
    assert not allows(result, {"Lto", "Level>=1", "Level>=2", "Cc=tcc"})


def test_a_code_that_reports_on_the_input_can_mean_yes(querist):
    querist.write("grep.features", "-E\n-F\n-v\n-x\n")
    querist.write("text", "ab\n")
    learn, grep = ("learn", "constraints", "--features=grep.features"), "-- grep {} a text".split()
    failed = querist.run(*learn, "--no-codes=2", "--answers=old", *grep, code=1)
    assert "Add 1 to --no-codes or to --yes-codes" in failed.stderr
    for no_codes in ("2", "any"):
        result = querist.json(*learn, "--yes-codes=0,1", "--no-codes", no_codes, *grep)
        assert [each["never"] for each in result["constraints"]] == [{"-E": [True], "-F": [True]}]


def test_an_unlisted_code_names_its_flag_and_loses_no_answer(querist, letters):
    program = ["--answers", "kept", "--", "sh", "-c", "echo >>runs; ! {A} || {B} || exit 2"]
    failed = querist.run("learn", "horn", *letters, "--no-codes", "1", *program, code=1)
    assert "Add 2 to --no-codes" in failed.stderr
    result = querist.json("learn", "horn", *letters, "--no-codes", "any", *program)
    assert rules(result) == [(["A"], ["B"])]
    assert result["queries"]["total"] == runs(querist) - 1


@pytest.mark.parametrize("trouble, flag", [("kill -SEGV $$", "--on-signal"),
                                           ("sleep 600", "--on-timeout")])
def test_a_crash_or_a_hang_can_be_a_no(querist, trouble, flag):
    features = querist.write("two.features", "A\nB\n")
    learn = ["learn", "horn", "--features", features, "--timeout", "1s"]
    program = ["--", "sh", "-c", f"if {{A}} && {{B}}; then {trouble}; fi"]
    assert f"{flag} no" in querist.run(*learn, flag, "error", *program, code=1).stderr
    assert rules(querist.json(*learn, *program)) == [(["A", "B"], [])]


def test_a_dry_run_prints_commands_and_runs_nothing(querist):
    features = querist.write("f.features", 'A\n"b c"\nSize: 1..9\n')
    done = querist.run("learn", "horn", "--features", features, "--dry-run", "--",
                       "touch", "{}", "n={Size}")
    assert done.stdout.splitlines()[:2] == ["touch n=1", "touch A 'b c' n=9"]
    assert [path.name for path in querist.folder.iterdir()] == ["f.features"]


@pytest.mark.parametrize("options, words", [
    (["--no-codes", "0"], "1 to 255"), (["--no-codes", "1,,2"], "1 to 255"),
    (["--yes-codes", "x"], "0 to 255"), (["--yes-codes", "0,2", "--no-codes", "2"], "both"),
    (["--template", "letters.features"], "{file}"), (["--long-lived"], "stdin"),
    (["--epsilon", "0"], "--epsilon"), (["--distribution", "normal"], "uniform, border")])
def test_a_wrong_call_is_refused(querist, letters, options, words):
    refusal = querist.run("learn", "horn", *letters, *options, "--", *A_NEEDS_B, code=2)
    assert words in refusal.stderr


@pytest.mark.parametrize("victim, how", [
    ("learner", signal.SIGKILL), ("learner", signal.SIGINT), ("in-process", signal.SIGKILL),
    ("server", signal.SIGKILL), ("server", signal.SIGTERM)])
def test_nothing_outlives_querist(querist, letters, victim, how):
    program = ["--", "sh", "-c", 'touch "$QUERIST_SCRATCH/file"; setsid sleep 600 & '
               'echo "$QUERIST_SCRATCH" /proc/$$ /proc/$! /proc/$PPID >new; mv new paths; wait']
    if victim == "server":
        process, address = querist.serve(*letters, *program)
        querist.start("learn", "horn", "--oracle", address)
    else:
        where = ["--in-process"] if victim == "in-process" else []
        process = querist.start("learn", "horn", *letters, *where, *program)
    wait_until((querist.folder / "paths").exists)
    scratch, *processes, guard = map(Path, (querist.folder / "paths").read_text().split())
    assert all(path.exists() for path in (scratch, *processes))
    os.kill(process.pid, how)
    wait_until(lambda: not any(path.exists() for path in (scratch, *processes)))
    wait_until(lambda: not (guard / "exe").exists())


def test_nothing_outlives_a_killed_guard(querist, letters):
    run = querist.start(
        "learn", "horn", *letters, "--", "sh", "-c",
        'touch "$QUERIST_SCRATCH/file"; setsid sleep 600 & a=$!; env -i sleep 600 & '
        'echo "$QUERIST_SCRATCH" $PPID $$ $a $! >new; mv new paths; wait')
    wait_until((querist.folder / "paths").exists)
    scratch, guard, *others = (querist.folder / "paths").read_text().split()
    os.kill(int(guard), signal.SIGKILL)
    assert "stopped from outside" in run.communicate(timeout=60)[1]
    assert not Path(scratch).exists()
    wait_until(lambda: not any(Path(f"/proc/{other}/exe").exists() for other in others))


def test_a_read_only_subfolder_goes_with_the_scratch_folder(querist, letters):
    # Root heeds no permissions until it gives up these powers.
    humble = ["setpriv", "--bounding-set=-dac_override,-dac_read_search,-fowner"]
    scratch = querist.folder / "tmp"
    scratch.mkdir()
    done = subprocess.run(
        [*(humble if os.geteuid() == 0 else []), querist.path, "learn", "horn", *letters,
         "--max-questions", "2", "--", "sh", "-c",
         'cd "$QUERIST_SCRATCH"; mkdir -p a/b; touch a/b/c; chmod 0 a/b; chmod 500 a .; ! touch d'],
        env={**querist.env, "TMPDIR": str(scratch)}, capture_output=True, text=True, timeout=60)
    assert done.returncode == 3, done.stderr
    assert list(scratch.iterdir()) == []


def test_options_of_two_words_are_split_omitted_and_refused_with_the_chosen_line(querist):
    features = querist.write("f.features", '"-n 1"\nw: none, 5\n')
    script = ('echo "$#" >>counts; [ $# != 4 ] || '
              '{ echo "error: stopped"; echo "E7: $1 or $3"; exit 1; } >&2')
    result = querist.json("learn", "horn", "--features", features, "--exhaustive", "--split",
                          "--omit", "none", "--reason", "^E[0-9]", "--in-place",
                          "--", "sh", "-c", script, "sh", "{}", "-w {w}")
    assert set((querist.folder / "counts").read_text().split()) == {"0", "2", "4"}
    assert [rule["note"] for rule in result["rules"]] == ["E7: -n or -w"]


def test_any_code_warns_once_of_a_missing_command(querist, letters):
    done = querist.run("learn", "horn", *letters, "--no-codes", "any", "--",
                       "sh", "-c", "! {A} || no-such-command")
    assert done.stderr.count("Warning") == 1 and "code 127" in done.stderr


def test_with_no_positive_it_asks_for_one(querist, letters):
    done = querist.run("learn", "horn", *letters, "--", "false", code=3)
    assert "--examples" in done.stdout
    assert "-> false" not in done.stdout


@pytest.mark.parametrize("typed, name", [("uniform",) * 2, ("border",) * 2, ("rows.csv", "rows")])
def test_the_result_names_its_bound(querist, letters, typed, name):
    querist.write("rows.csv", "A,B,C,D,E,F,G,H\n1,0,1,0,1,0,1,0\n1,1,1,0,0,0,1,1\n")
    result = querist.json("learn", "horn", *letters, "--distribution", typed, "--epsilon", 0.2,
                          "--delta", 0.01, "--", *A_NEEDS_B)
    assert result["guarantee"]["pac"] == {"epsilon": 0.2, "delta": 0.01, "distribution": name}


def test_sampling_serves_equivalence_in_front_of_a_membership_service(querist, letters):
    _, membership = querist.serve(*letters, "--", *A_NEEDS_B)
    _, sampling = querist.serve(f"sample:{membership}", "--sample-epsilon", 0.2)
    result = querist.json("learn", "horn", "--oracle", sampling)
    assert (result["status"], rules(result)) == ("approximate", [(["A"], ["B"])])
    assert result["queries"]["equivalence"] > 0
    assert result["guarantee"]["pac"]["epsilon"] == 0.2
    assert f"{runs(querist)} membership questions" in result["guarantee"]["statement"]


def test_a_killed_sampling_service_loses_no_answer(querist, letters):
    _, membership = querist.serve(*letters, "--", *A_NEEDS_B)
    first, sampling = querist.serve(f"sample:{membership}")
    before = querist.json("learn", "horn", "--oracle", sampling)
    asked = runs(querist)
    first.kill()
    store = first.communicate()[1].splitlines()[0].removeprefix("Sampling: Answers are kept in ")
    assert len(querist.run("answers", "export", store).stdout.splitlines()) == 1 + asked

    _, sampling = querist.serve(f"sample:{membership}", "--sample-answers", store)
    assert rules(querist.json("learn", "horn", "--oracle", sampling)) == rules(before)
    exported = querist.run("answers", "export", store).stdout.splitlines()
    assert runs(querist) == len(exported) - 1 <= 2 ** len(before["features"])


def test_sampling_stands_in_front_of_a_file(querist, examples):
    target = examples / "dolphins/dolphins.horn"
    done = querist.run("learn", "horn", "--oracle", f"sample:{target}", "--sample-exhaustive",
                       "--json")
    assert json.loads(done.stdout)["status"] == "exact"
    assert "16 membership questions" in done.stderr


def test_load_time_is_not_taken_for_a_hang(querist):
    features = querist.write("one.features", "A\n")
    result = querist.json(
        "learn", "horn", "--features", features, "--long-lived", "--timeout", "1s", "--load-time",
        "1m", "--", "sh", "-c", "sleep 1.1; while read -r _; do echo true; done")
    assert (result["status"], result["rules"]) == ("approximate", [])
