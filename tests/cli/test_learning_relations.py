"""`learn constraints` on real programs whose numbers depend on each other."""

import shutil

import pytest

PROGRAMS = {
    "shuf": ("lo: 0..1000\nhi: 0..1000\n-z\n", ["shuf", "-i", "{lo}-{hi}", "-n", "1", "{}"],
             ["always: lo <= hi + 1"]),
    "xz": ("lc: 0..5\nlp: 0..5\npb: 0..5\nnice: 1..280\nmf: hc3, hc4, bt2, bt3, bt4\n",
           ["xz", "--lzma2=dict=4KiB,lc={lc},lp={lp},pb={pb},nice={nice},mf={mf}", "-c"],
           ["always: lc + lp <= 4", "never: pb = 5", "never: nice = 1", "never: nice >= 274"]),
    "argon2": ("k: 1..4096\np: 1..64\nl: 1..64\n",
               ["sh", "-c", "echo word | argon2 somesalt -t 1 -k {k} -p {p} -l {l}"],
               ["always: k >= 8 * p", "never: l <= 3"]),
}


def learned_lines(querist, features, *arguments, **options):
    querist.write("tool.features", features)
    result = querist.json("learn", "constraints", "--features", "tool.features", "--output",
                          "rules.constraints", *arguments, **options)
    lines = (querist.folder / "rules.constraints").read_text().splitlines()
    return result, {line.split("  #")[0] for line in lines if line.startswith(("always", "never"))}


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_rules_of_a_real_program_come_out_as_its_manual_has_them(querist, name):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    features, command, rules = PROGRAMS[name]
    result, lines = learned_lines(querist, features, "--", *command)
    assert lines == set(rules)
    assert result["queries"]["membership"] <= 300


def test_no_relations_gives_forbidden_combinations_only(querist):
    command = ["--", "test", "{lo}", "-le", "{hi}"]
    assert learned_lines(querist, "lo: 1..4\nhi: 1..4\n", *command)[1] == {"always: lo <= hi"}
    result, _ = learned_lines(querist, "lo: 1..4\nhi: 1..4\n", "--no-relations", *command)
    assert [sorted(each["never"]) for each in result["constraints"]] == [["hi", "lo"]] * 3
