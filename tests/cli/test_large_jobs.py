"""Large jobs give results no larger than they need to be, and can be stopped and carried on."""

import itertools
import json
import signal
import time


def numbered(features):
    return "attributes: " + ", ".join(f"x{i}" for i in range(features)) + "\n"


def test_an_early_stop_over_many_features_leaves_huge_guesses_out(querist):
    querist.write("wide.horn", numbered(4000) + "x1 & x2 -> x3\nx7 & x9 & x11 -> x5\n")
    learn = ["learn", "horn", "--oracle", "wide.horn", "--in-process", "--answers", "s"]
    stopped = querist.json(*learn, "--max-questions", 6, code=3)
    assert len(json.dumps(stopped)) < 10_000_000
    assert len(querist.json("resume", "s")["rules"]) == 2


def test_ctrl_c_ends_an_exhaustive_run_with_the_rules_so_far(querist):
    querist.write("t.horn", numbered(20) + "x1 -> x2\n")
    run = querist.start("learn", "horn", "--membership", "t.horn", "--exhaustive", "--in-process",
                        "--json")
    assert any("every instance" in line for line in run.stderr)
    time.sleep(0.1)
    run.send_signal(signal.SIGINT)
    result = json.loads(run.stdout.read())
    assert (run.wait(), result["status"]) == (3, "stopped")
    assert [(rule["if"], rule["then"]) for rule in result["rules"]] == [(["x1"], ["x2"])]


def test_a_stop_after_very_many_answers_of_a_file_keeps_some_and_resumes(querist):
    querist.write("t.horn", numbered(16) + "x1 -> x2\n")
    querist.write("given.csv", ",".join(f"x{i}" for i in range(16)) + "\n" + "0," * 15 + "1\n")
    stopped = querist.json("learn", "horn", "--membership", "t.horn", "--exhaustive",
                           "--examples", "given.csv", "--max-questions", 60_000, code=3)
    assert any("only the first 20000 answers" in note for note in stopped["notes"])
    result = querist.json("resume", stopped["store"])
    assert (result["status"], len(result["rules"])) == ("exact", 1)
    assert (result["queries"]["remembered"], result["queries"]["total"]) == (20_000, 2**16 - 1)


def long_table(querist, name, copies):
    rows = [",".join(bits) + (",yes\n" if bits[:2] == ("1", "1") else ",no\n")
            for bits in itertools.product("01", repeat=11)]
    querist.write(name, ",".join(f"x{i}" for i in range(11)) + ",label\n" + "".join(rows) * copies)
    return ["learn", "candidate-elimination", "--examples", name, "--label", "label"]


def test_the_repeats_of_a_long_table_and_its_far_negatives_are_left_out(querist):
    done = querist.run(*long_table(querist, "t.csv", 12), "--output", "r.json")
    assert "22528 rows repeat an earlier one" in done.stderr
    result = json.loads((querist.folder / "r.json").read_text())
    assert (result["status"], result["concept"]) == ("exact", {"x0": [True], "x1": [True]})
    assert len(result["negatives"]) == 2
    long_table(querist, "once.csv", 1)
    counts = querist.json("classify", "r.json", "once.csv", "--label", "label")["counts"]
    assert (counts["yes"], counts["no"]) == (512, 1536)


def test_repeats_still_outvote_a_tolerance(querist):
    querist.write("t.csv", "a,label\n" + "1,yes\n0,no\n" * 11_000)
    result = querist.json("learn", "candidate-elimination", "--examples", "t.csv",
                          "--label", "label", "--tolerate", 3)
    assert (result["status"], result["concept"]) == ("exact", {"a": [True]})
