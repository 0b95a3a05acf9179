"""A broken run is no rule, an old answer no new one, and no output overwrites an input."""

import json
import random
import shutil

import pytest

FLAGS = [f"-{letter}" for letter in "abcdefghij"]
LEARN = ("learn", "constraints", "--features", "f.features")
# Each line of the file `rules` has flags that do not go together, and with ! one that excuses it.
PROGRAM = '''import json, os, sys
rules = [line.split() for line in open("rul" + "es")]
for run, line in enumerate(sys.stdin, 1):
    case = json.loads(line)
    why = [" ".join(each for each in rule if each[0] != "!") + " clash" for rule in rules
           if all(case[each.lstrip("!")] != (each[0] == "!") for each in rule)]
    if run > 15 and os.path.exists("full"):
        why = ["No space left on device"]
    print(json.dumps({"label": not why, "note": why[0] if why else ""}), flush=True)
'''
TOOL = ("--long-lived", "--", "/usr/bin/python3", "-S", "tool.py")


@pytest.fixture(autouse=True)
def files(querist):
    querist.write("f.features", "\n".join(FLAGS))
    querist.write("tool.py", PROGRAM)
    querist.write("rules", "-a -b\n")


def names(constraints):
    return [" ".join(each["never"]) for each in constraints]


@pytest.mark.parametrize("learner", ["constraints", "horn"])
def test_a_full_disk_stops_the_run_and_resume_asks_again(querist, learner):
    full = querist.write("full", "")
    first = querist.json("learn", learner, "--features", "f.features", "--answers", "s", *TOOL,
                         code=3)
    assert "worked before, but fails now (No space left on device)" in first["notes"][0]
    assert not any("space" in each.get("reason", "") for each in first["constraints"])
    full.unlink()
    result = querist.json("resume", "s")
    assert names(result["constraints"]) == ["-a -b"] and result["queries"]["controls"] > 0


def test_a_wrong_path_is_no_success_and_leaves_nothing_false(querist):
    querist.write("f.features", "-n\n-s\n-v\n")
    first = querist.json(*LEARN, "--answers", "s", "--", "cat", "{}", "data.txt", code=3)
    assert first["constraints"] == [] and "No such file" in first["notes"][0]
    querist.write("data.txt", "")
    result = querist.json("resume", "s")
    assert (result["status"], result["constraints"]) == ("exact", [])


@pytest.mark.parametrize("rules", ["-a -b\n-e -h\n", ""])
def test_a_change_behind_the_command_is_noticed(querist, rules):
    querist.run(*LEARN, "--answers", "s", *TOOL)
    querist.write("rules", rules)
    for _ in range(2):
        refusal = querist.run(*LEARN, "--answers", "s", *TOOL, code=2)
        assert "no longer hold" in refusal.stderr and "querist recheck s" in refusal.stderr
    changes = querist.json("recheck", "s")
    assert names(changes["added"] + changes["removed"]) == ["-e -h" if rules else "-a -b"]


def test_a_repeated_recheck_asks_anew(querist):
    querist.run(*LEARN, "--answers", "old", *TOOL)
    recheck = ("recheck", "old", "--answers", "new", "--exit-code")
    querist.run(*recheck)
    querist.write("rules", "-a -b\n-c -d\n")
    assert names(querist.json(*recheck, code=1)["added"]) == ["-c -d"]


def test_a_recheck_finds_new_exceptions(querist):
    querist.write("rules", "-a -b\n-c -d\n-b -e\n")
    querist.run(*LEARN, "--answers", "old", *TOOL)
    found = 0
    for seed in range(10):
        draw = random.Random(seed)
        rules = [["-a", "-b"], ["-c", "-d"], ["-b", "-e"]]
        rule = draw.choice(rules)
        rule.append(draw.choice(["", "!"]) + draw.choice(FLAGS[5:]))
        querist.write("rules", "\n".join(map(" ".join, rules)))
        result = querist.json("recheck", "old", "--seed", seed)
        assert result["added"] == []
        found += names(result["removed"]) == [" ".join(rule[:2])]
    assert found >= 9


def test_what_the_first_run_missed_is_no_change(querist):
    querist.write("rules", "-a -b\n-c -d\n-e -f\n")
    querist.write("works.csv", ",".join(FLAGS) + "\n" + ",".join("0" * len(FLAGS)))
    querist.run(*LEARN, "--answers", "old", "--examples", "works.csv", "--max-questions", 2, *TOOL,
                code=3)
    result = querist.json("recheck", "old", "--exit-code")
    assert result["added"] == result["removed"] == [] and result["newly_found"]


def test_a_typed_command_runs_where_it_was_typed(querist):
    old, new = querist.folder / "v1", querist.folder / "v2"
    for folder, rules in ((old, "-a -b"), (new, "-a -b\n-c -d")):
        folder.mkdir()
        shutil.copy(querist.folder / "tool.py", folder)
        (folder / "rules").write_text(rules)
    shutil.copy(querist.folder / "f.features", old)
    querist.run(*LEARN, "--answers", "../old", *TOOL, cwd=old)
    assert names(querist.json("recheck", "../old", *TOOL[1:], cwd=new)["added"]) == ["-c -d"]


def test_a_store_works_when_its_folder_is_gone(querist):
    gone = querist.folder / "gone"
    gone.mkdir()
    for name in ("tool.py", "rules", "f.features"):
        shutil.copy(querist.folder / name, gone)
    (gone / "works.csv").write_text(",".join(FLAGS) + "\n" + ",".join("0" * len(FLAGS)))
    querist.run(*LEARN, "--answers", "../s", "--examples", "works.csv", "--output", "r.json",
                "--max-questions", 9, *TOOL, cwd=gone, code=3)
    shutil.rmtree(gone)
    (querist.folder / "f.features").unlink()
    for _ in range(2):
        assert names(querist.json("resume", "s")["constraints"]) == ["-a -b"]
    assert not (querist.folder / "r.json").exists()


def test_check_says_what_its_verdict_rests_on(querist):
    result = querist.json(*LEARN, "--answers", "s", *TOOL)
    tried = {tuple(name for name, on in json.loads(line)["example"]["instance"].items() if on)
             for line in querist.run("answers", "export", "s", "--json").stdout.splitlines()}
    untried = next(("-c", flag) for flag in FLAGS[3:] if ("-c", flag) not in tried)
    for items, basis in ((max(tried), "answered"), (untried, "inferred")):
        verdict = querist.json("check", "s", "--", *items, code=None)
        assert (verdict["basis"], verdict["status"]) == (basis, result["status"])
        assert basis in querist.run("check", "s", "--", *items, code=None).stdout
    querist.write("t.constraints", "A\nB\nnever: A & B\n")
    assert querist.json("check", "t.constraints", "--", "A")["basis"] == "proved"


@pytest.mark.parametrize("call", [
    (*LEARN, "--answers", "new.json", "--output", "new.json", *TOOL),
    (*LEARN, "--snapshots", "./f.features", *TOOL),
    (*LEARN, "--snapshots", "s", *TOOL),
    (*LEARN, "--snapshots", "tool.py", *TOOL),
    (*LEARN, "--snapshots", "x.json", "--output", "x.json", *TOOL),
    (*LEARN, "--examples", "t.csv", "--output", "link.csv"),
    ("learn", "constraints", "--features=in.features", "--output=t.csv", "--", "sort", "{f}"),
    ("features", "--output", "rules", "."),
    ("basis", "t.csv", "--output", "t.csv"),
    ("answers", "export", "s", "--output", "s"),
    ("report", "s")])
def test_no_command_writes_over_an_input_or_a_stranger(querist, call):
    querist.run(*LEARN, "--answers", "s", "--max-questions", 1, *TOOL, code=3)
    querist.write("in.features", "f: rules, t.csv")
    querist.write("s.html", "<p>My own page")
    (querist.folder / "link.csv").symlink_to(querist.write("t.csv", "A,B\n1,0\n"))

    def contents():
        return {path: path.read_bytes() for path in querist.folder.iterdir() if path.is_file()}
    before = contents()
    refusal = querist.run(*call, code=2).stderr
    assert "would overwrite" in refusal or "left untouched" in refusal
    assert contents() == before


def test_a_merged_store_does_not_inherit_an_output(querist):
    for seed, name in enumerate(("one", "two")):
        querist.run(*LEARN, "--answers", name, "--output", name + ".json", "--seed", seed,
                    "--max-questions", 5, *TOOL, code=3)
    before = (querist.folder / "one.json").read_bytes()
    querist.run("answers", "merge", "both", "one", "two")
    querist.run("resume", "both")
    assert (querist.folder / "one.json").read_bytes() == before
