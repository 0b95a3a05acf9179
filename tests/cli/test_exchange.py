"""querist export, with the tools that read each format."""

import itertools
import json
import subprocess

import jsonschema
import pytest

SYSTEM = '''"-d:"
"and"
"a|b": x, "y z", "é\\"", 1.5
Level: low < 2 < high
N: -2..3
never: "-d:" & "a|b" = [x, 1.5]
"and" -> Level >= 2 & N != [0, 2]
never: "a|b" != "y z" & Level = high & N <= -1
'''
VALUES = {"-d:": [False, True], "and": [False, True], "a|b": ["x", "y z", 'é"', "1.5"],
          "Level": ["low", "2", "high"], "N": range(-2, 4)}
INSTANCES = [dict(zip(VALUES, row)) for row in itertools.product(*VALUES.values())]


def is_valid(x):
    return not (x["-d:"] and x["a|b"] in ("x", "1.5")
                or x["and"] and (x["Level"] == "low" or x["N"] in (0, 2))
                or x["a|b"] != "y z" and x["Level"] == "high" and x["N"] <= -1)


def exported(querist, name, system=SYSTEM):
    querist.write("s.constraints", system)
    querist.run("export", "s.constraints", "--output", name)
    return (querist.folder / name).read_text()


def output_of(querist, *command, text=None):
    done = subprocess.run(command, input=text, cwd=querist.folder, text=True, capture_output=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


def test_a_validator_agrees_with_the_json_schema(querist):
    schema = json.loads(exported(querist, "s.schema.json"))
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    assert [validator.is_valid(x) for x in INSTANCES] == [is_valid(x) for x in INSTANCES]
    assert not any(validator.is_valid({**INSTANCES[0], **slip})
                   for slip in ({"N": 4}, {"Level": "top"}, {"and": 0}, {"other": True}))


def test_z3_agrees_with_smt_lib(querist):
    script = exported(querist, "s.smt2")
    assert '"and" is written as "and_"' in script
    for x in [*INSTANCES, {**INSTANCES[0], "N": 4}]:
        script += ("(push) (assert (and (= |-d:| {}) (= and_ {}) (= a_b |a_b={}|)"
                   " (= Level |Level={}|) (= N (- {} 2)))) (check-sat) (pop)\n").format(
            json.dumps(x["-d:"]), json.dumps(x["and"]), x["a|b"], x["Level"], x["N"] + 2)
    assert output_of(querist, "z3", "-in", text=script).split() == [
        "sat", *("sat" if is_valid(x) else "unsat" for x in INSTANCES), "unsat"]


def test_prolog_agrees_and_takes_numbers_as_numbers(querist):
    exported(querist, "s.pl")
    terms = {False: "false", True: "true", "y z": "'y z'", 'é"': "'\\xe9\\\"'"}
    facts = "".join(
        f":- assertz(value({i}, '{name}', {value if name == 'N' else terms.get(value, value)})).\n"
        for i, x in enumerate(INSTANCES) for name, value in x.items())
    querist.write("facts.pl", facts)
    goal = f"consult(facts), forall((between(0, {len(INSTANCES) - 1}, I), valid(I)), writeln(I))"
    assert output_of(querist, "swipl", "-q", "-g", goal, "-t", "halt", "s.pl").split() == [
        str(i) for i, x in enumerate(INSTANCES) if is_valid(x)]


@pytest.mark.parametrize("n, v, valid", [
    ("1", "2.0", True), ("1", "2", True), ("1", "1.0", False), ("1", "1", False),
    ("1", "'1.0'", False), ("4", "2.0", False), ("1", "7", False), ("none", "2.0", False),
    ("1", "'3.10'", False), ("1", "3.1", True)])
def test_prolog_lets_no_value_escape_by_its_spelling_or_its_range(querist, n, v, valid):
    exported(querist, "s.pl", "N: 0..3\nV: 1.0, 2.0, 3.1, 3.10\nnever: N = 1 & V = [1.0, 3.10]")
    goal = (f"assertz(value(i, 'N', {n})), assertz(value(i, 'V', {v})), "
            "(valid(i) -> write(true) ; write(false))")
    assert output_of(querist, "swipl", "-q", "-g", goal, "-t", "halt", "s.pl") == json.dumps(valid)


@pytest.mark.parametrize("solver", ["z3", "cvc5"])
def test_smt_lib_keeps_clear_of_the_solvers_own_names(querist, solver):
    names = "exp sep pto sqrt tuple bag fp RNE bvadd str.len set.empty real.pi is const ^".split()
    exported(querist, "s.smt2", "".join(f'"{name}": 0..3\n' for name in names)
             + "always: exp < sep")
    assert output_of(querist, solver, "s.smt2") == "sat\n"


def test_prolog_rules_follow_assert_and_retract(querist):
    querist.write("t.horn", "A -> B\nB -> A\nB & C -> false")
    querist.run("learn", "horn", "--oracle", "t.horn", "--output", "t.pl")
    goal = ("\\+ holds('B'), assertz(given('A')), holds('B'), \\+ impossible, assertz(given('C')), "
            "impossible, retract(given('A')), \\+ holds('B'), \\+ impossible, writeln(followed)")
    assert output_of(querist, "swipl", "-q", "-g", goal, "-t", "halt", "t.pl") == "followed\n"


def test_graphviz_takes_a_label_of_any_length(querist):
    name = "é&" * 9000
    exported(querist, "s.dot", f'"{name}"\nB\nnever: "{name}" & B')
    assert output_of(querist, "dot", "-Tsvg", "s.dot").count("é&amp;") == 2 * 9000


def test_dimacs_names_go_out_unquoted_and_come_back(querist):
    text = exported(querist, "s.dimacs", "Fast int\nSlow bool\nFast int -> Slow bool")
    assert "c 1 Fast int\nc 2 Slow bool\n" in text
    assert querist.run("diff", "s.dimacs", "s.constraints").stdout == "equivalent\n"


def test_a_wide_range_is_not_spelt_out(querist):
    system = "N: 1..1000000000\nFast\nFast -> N <= 4096"
    assert exported(querist, "s.cnf", system).endswith(
        "c 1 N>=4097\nc 2 Fast\np cnf 2 1\n-1 -2 0\n")
    assert "4096, 4097" in exported(querist, "s.pict", system)
    querist.write("c.concept", "N: 1..1000000000\nconcept: N >= 7")
    querist.run("learn", "candidate-elimination", "--oracle", "c.concept", "--output", "c.dimacs")
    assert querist.run("diff", "c.dimacs", "c.concept").stdout == "equivalent\n"


def test_pict_is_told_what_was_renamed(querist):
    text = exported(querist, "s.pict", '"-d:"\n-s\n-S\nnever: -s & -S')
    assert '# "-d:" is written as "-d_"' in text
    assert 'IF [-s] = "true" THEN [-S_] = "false";' in text


def test_a_pict_model_serves_as_features_background_and_target(querist):
    querist.write("m.pict", 'OS: Linux (3), BSD\nFS: ext4, ufs\nIF [OS] = "BSD" THEN [FS] = "ufs";')
    done = querist.run("learn", "horn", "--oracle", "m.pict", "--output", "a.json")
    assert "m.pict: warning: weights" in done.stderr
    querist.run("learn", "horn", "--features", "m.pict", "--background", "m.pict", "--output",
                "b.json", "--", "test", "{OS}{FS}", "!=", "none")
    for result in ("a.json", "b.json"):
        assert querist.run("diff", result, "m.pict").stdout == "equivalent\n"


@pytest.mark.parametrize("content, code, message", [
    ("Browser: Edge | MSEdge, Firefox (5), ~None", 0, "looks like a PICT model"),
    ('A: x, y\nIF [A] = "x" THEN [B] = 1;', 2, "looks like a constraint of PICT"),
    ("Mode: v1\nLevel: 1, 2", 0, "")])
def test_a_features_file_in_the_style_of_pict_gets_a_hint(querist, content, code, message):
    querist.write("f.features", content)
    done = querist.run("learn", "horn", "--features", "f.features", "--dry-run", "--", "true",
                       code=code)
    assert message in done.stderr and ("PICT" in done.stderr) == bool(message)


def test_export_never_replaces_its_input(querist):
    querist.write("s.constraints", "A  # mine")
    querist.run("export", "s.constraints", "--output", "s.constraints", code=2)
    assert (querist.folder / "s.constraints").read_text() == "A  # mine"
