"""`learn constraints` and `recheck`, on programs that say only yes or no."""

import itertools
import json
import subprocess

CUT = ["-b1", "-c1", "-f1", "-d:", "-s", "-z", "-n", "--complement", "--output-delimiter=x"]
NAMES = [f"--{letter}{letter}" for letter in "abcdefghijkl"]


def allows(result, chosen):
    return not any(all((name in chosen) in values for name, values in constraint["never"].items())
                   for constraint in result["constraints"])


def never(constraints):
    return [constraint["never"] for constraint in constraints]


def tool(querist, name, *pairs):
    """A program that refuses each pair of options together, and counts its runs."""
    querist.write("tool.features", "\n".join(NAMES))
    checks = "".join(
        f'case "$* " in *"{a} "*"{b} "*) echo "error: {a} rules out {b}" >&2; exit 1;; esac\n'
        for a, b in pairs)
    querist.write(name, f"#!/bin/sh\necho >>'{querist.folder}/runs'\n{checks}").chmod(0o755)
    return ["--writable", querist.folder, "--", f"./{name}", "{}"]


def runs(querist):
    return len((querist.folder / "runs").read_text())


def learn(querist, *arguments, **options):
    return querist.json("learn", "constraints", "--features", "tool.features", *arguments,
                        **options)


def test_the_options_of_cut_are_learned_from_no_example(querist):
    querist.write("tool.features", "".join(f'"{option}"\n' for option in CUT))
    result = learn(querist, "--", "cut", "{}", "/dev/null")
    for size in range(len(CUT) + 1):
        for chosen in itertools.combinations(CUT, size):
            works = subprocess.run(["cut", *chosen, "/dev/null"], capture_output=True)
            assert allows(result, chosen) == (works.returncode == 0), chosen
    assert result["queries"]["membership"] <= 120
    assert result["status"] == "approximate" and result["guarantee"]["strength"] >= 2


def test_a_stopped_run_is_usable_and_resumes_to_the_same_end(querist):
    program = tool(querist, "tool", ("--aa", "--bb"), ("--cc", "--ff"))
    whole = learn(querist, *program)
    assert whole["queries"]["membership"] == runs(querist)
    part = learn(querist, "--answers", "a.sqlite", "--max-questions", runs(querist) - 10, *program,
                 code=3)
    assert never(part["constraints"]) == never(whole["constraints"])
    rest = querist.json("resume", "a.sqlite")
    assert rest["constraints"] == whole["constraints"]
    assert (rest["queries"]["total"] - part["queries"]["controls"] - rest["queries"]["controls"]
            == whole["queries"]["membership"] - whole["queries"]["controls"])


def test_a_recheck_lists_the_changes_and_leaves_the_old_answers_alone(querist):
    kept, dropped, new = ("--aa", "--bb"), ("--cc", "--ff"), ("--dd", "--kk")
    old = learn(querist, "--answers", "old.sqlite", "--output", "old.json",
                *tool(querist, "v1", kept, dropped))
    files = {name: (querist.folder / name).read_bytes() for name in ("old.sqlite", "old.json")}

    same = querist.json("recheck", "old.sqlite", "--exit-code")
    assert same["added"] == same["removed"] == []
    asked = [each["queries"]["membership"] - each["queries"]["controls"] for each in (same, old)]
    assert 0 < asked[0] <= 0.6 * asked[1]

    program = tool(querist, "v2", kept, new)
    changed = querist.json("recheck", "old.sqlite", "--exit-code", "--output", "new.json",
                           *program, code=1)
    assert json.loads((querist.folder / "new.json").read_text()) == changed
    assert querist.run("diff", "new.json", "old.json").stdout.startswith("different")
    assert never(changed["added"]) == [dict.fromkeys(new, [True])]
    assert never(changed["removed"]) == [dict.fromkeys(dropped, [True])]
    assert "1 constraint added, 1 removed" in querist.run("recheck", "old.sqlite", *program).stdout
    assert files == {name: (querist.folder / name).read_bytes() for name in files}


def test_a_stopped_recheck_resumes_and_never_shares_the_old_store(querist):
    querist.run("learn", "horn", "--features", "tool.features", "--answers", "old.sqlite",
                "--variant", "horn1", *tool(querist, "v1", ("--aa", "--bb")))
    refusal = querist.run("recheck", "old.sqlite", "--answers", "old.sqlite", code=2)
    assert "give --answers a new file" in refusal.stderr
    querist.run("recheck", "old.sqlite", "--answers", "new.sqlite", "--max-questions", 3,
                *tool(querist, "v2"), code=3)
    result = querist.json("resume", "new.sqlite")
    assert result["constraints"] == [] and len(result["removed"]) == 1
