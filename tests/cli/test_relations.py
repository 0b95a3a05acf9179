"""Every command and export on constraints with relations, against Python's own arithmetic."""

import csv
import importlib.util
import itertools
import json
import operator
import random
import subprocess
from concurrent.futures import ThreadPoolExecutor

import grpc
import jsonschema
import pytest
from wire_support import pb, service

LIMIT = 10**18
DOMAINS = {"-2..3": [*range(-2, 4)], "0..4": [*range(5)], "2, 4, 16": [2, 4, 16],
           "8, off, -3, 0": [8, "off", -3, 0], "auto, 1..4": ["auto", 1, 2, 3, 4],
           f"{LIMIT - 2}..{LIMIT}": [*range(LIMIT - 2, LIMIT + 1)],
           f"{-LIMIT}..{2 - LIMIT}": [*range(-LIMIT, 3 - LIMIT)]}
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul,
             "%": lambda x, y: x % y if y else x}
SIGNS = {"<=": operator.le, "<": operator.lt, ">=": operator.ge, ">": operator.gt,
         "=": operator.eq, "!=": operator.ne}
NUMBERS = ["x", "y", "z"]


class System:
    """Three numbers, two places and a flag, under a few random rules."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.spelt = {name: self.random.choice([*DOMAINS]) for name in NUMBERS}
        self.values = {**{name: DOMAINS[each] for name, each in self.spelt.items()},
                       "From": ["Oslo", "Rome"], "To": ["Rome", "Bern"], "on": [False, True]}
        self.features = "".join(f"{name}: {each}\n" for name, each in self.spelt.items())
        self.features += "From: Oslo, Rome\nTo: Rome, Bern\non\n"
        self.cases = [dict(zip(self.values, row))
                      for row in itertools.product(*self.values.values())]
        self.valid = []
        while not 0 < len(self.valid) < len(self.cases):
            self.rules = [self.rule() for _ in range(3)]
            self.valid = [x for x in self.cases if self.allows(x)]
        self.text = self.features + "".join(text + "\n" for text, _ in self.rules)

    def allows(self, case):
        return all(holds(case) for _, holds in self.rules)

    def expression(self, depth):
        if depth == 0:
            leaf = self.random.choice([*NUMBERS, *NUMBERS, -2, 0, 3])
            return str(leaf), lambda case: case.get(leaf, leaf)
        sign = self.random.choice([*OPERATORS])
        (a, x), (b, y) = (self.expression(self.random.randrange(depth)) for _ in "ab")
        return f"({a} {sign} {b})", lambda case: OPERATORS[sign](x(case), y(case))

    def rule(self):
        (a, x), (b, y) = self.expression(self.random.randrange(3)), self.expression(1)
        sign, kind = self.random.choice([*SIGNS]), self.random.randrange(6)
        if kind == 0:
            return "on -> From != To", lambda case: not case["on"] or case["From"] != case["To"]
        if kind == 1:
            (a, b), x, y = "xy", operator.itemgetter("x"), operator.itemgetter("y")
        text = f"{a} is a power of 2" if kind == 2 else f"{a} {sign} {b}"
        named = [name for name in NUMBERS if name in text]

        def holds(case, wanted=True):
            if any(isinstance(case[name], str) for name in named):
                return True
            if kind == 2:
                return (x(case) > 0 and bin(x(case)).count("1") == 1) == wanted
            return SIGNS[sign](x(case), y(case)) == wanted

        return self.random.choice([
            (f"always: {text}", holds), (f"never: {text}", lambda case: holds(case, False)),
            (f"on -> {text}", lambda case: not case["on"] or holds(case))])

    def in_json(self, case):
        """A listed number is a string there."""
        return {name: str(value) if ".." not in self.spelt.get(name, "..") else value
                for name, value in case.items()}


@pytest.fixture(params=range(12))
def system(request, querist):
    made = System(request.param)
    querist.write("s.constraints", made.text)
    return made


def rows(cases):
    return sorted(json.dumps(case) for case in cases)


def exported(querist, name, *options):
    querist.run("export", "s.constraints", "--output", name, *options)
    return (querist.folder / name).read_text()


def output_of(querist, *command, text=None):
    done = subprocess.run(command, input=text, cwd=querist.folder, text=True, capture_output=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout.split()


def test_count_sample_and_cover_agree_with_a_listing(querist, system):
    valid = [system.in_json(case) for case in system.valid]
    assert querist.json("count", "s.constraints")["count"] == str(len(valid))
    assert rows(querist.json("sample", "s.constraints", "--all")["instances"]) == rows(valid)
    matrix = querist.json("cover", "s.constraints", "--effort", 0.002)["instances"]
    assert set(rows(matrix)) <= set(rows(valid))
    pairs = [{pair for case in cases for pair in itertools.combinations(case.items(), 2)}
             for cases in (matrix, valid)]
    assert pairs[0] == pairs[1]


def test_check_agrees_and_its_repairs_are_the_smallest(querist, system):
    cases = system.random.sample(system.cases, 60)
    with open(querist.folder / "cases.csv", "w", newline="") as table:
        csv.writer(table).writerows([system.values, *(case.values() for case in cases)])
    valid = [system.in_json(case) for case in system.valid]
    verdicts = querist.json("check", "s.constraints", "cases.csv", code=None)["rows"]
    assert [row["valid"] for row in verdicts] == [system.allows(case) for case in cases]
    for row in verdicts:
        fewest = min(len(case.items() - row["instance"].items()) for case in valid)
        assert {len(repair) for repair in row["repairs"]} == {fewest} - {0}
        assert all({**row["instance"], **repair} in valid for repair in row["repairs"])


def test_diff_finds_a_case_just_where_there_is_one(querist, system):
    querist.write("fewer.constraints", system.text.rsplit("\n", 2)[0])
    apart = [system.in_json(case) for case in system.cases
             if all(holds(case) for _, holds in system.rules[:-1]) != system.allows(case)]
    found = querist.json("diff", "s.constraints", "fewer.constraints")
    assert found["instance"] in apart if apart else found["equivalent"]


@pytest.mark.parametrize("name, options", [("t.constraints", []), ("t.dimacs", []),
                                           ("t.constraints", ["--no-relations"])])
def test_an_export_that_querist_reads_comes_back_the_same(querist, system, name, options):
    text = exported(querist, name, *options)
    assert ("always:" in text or "->" in text) == (name == "t.constraints" and not options)
    assert querist.json("diff", "s.constraints", name)["equivalent"]


def test_pict_has_the_same_rows(querist):
    querist.write("s.constraints", "a: -2..3\nb: 2, 4, 16\nFrom: Oslo, Rome\nTo: Rome, Bern\non\n"
                                   "a < b\non -> From != To\na * b % 3 != 1")
    text = exported(querist, "s.pict")
    assert "[a] < [b];" in text and 'IF [on] = "true" THEN [From] <> [To];' in text
    assert querist.json("diff", "s.constraints", "s.pict")["equivalent"]
    assert "always: a < b" in querist.run("export", "s.pict", "--format", "constraints").stdout


def test_pict_compares_names_in_its_own_way(querist):
    querist.write("m.pict", "A: x, y\nB: X, z\n[A] <> [B];")
    assert querist.json("count", "m.pict")["count"] == "3"


def module_of(querist):
    assert "import" not in exported(querist, "s.py")
    spec = importlib.util.spec_from_file_location("s", querist.folder / "s.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_the_python_filter_agrees_on_numbers_and_on_their_spellings(querist, system):
    module = module_of(querist)
    for case in system.cases:
        spelt = {name: str(value) for name, value in case.items()}
        assert module.valid(case) == module.valid(spelt) == system.allows(case)


def test_the_python_filter_keeps_text_as_text_and_says_what_is_broken(querist):
    querist.write("s.constraints", '"a\\"]\\x0a" : 0..9\nb: 0, 1\nrate: 0.50, 1.5\non\n'
                                   '"a\\"]\\x0a" <= b  # "coding: x\\x0araise"\nnever: rate = 0.50')
    module, name = module_of(querist), 'a"]\n'
    assert module.broken({name: 1, "b": 1, "rate": 1.5, "other": 3}) == []
    assert module.broken({name: 2, "b": 1, "rate": 0.5}) == [
        '"a\\"]\\x0a" is at most b', "rate = 0.50 never works"]
    assert module.broken({name: 0, "b": 7, "rate": 1.5}) == ["7 is not a value of b"]


def test_a_validator_agrees_with_the_json_schema(querist, system):
    validator = jsonschema.Draft202012Validator(json.loads(exported(querist, "s.schema.json")))
    for case in system.random.sample(system.cases, 60):
        assert validator.is_valid(system.in_json(case)) == system.allows(case)


def test_z3_agrees_with_smt_lib(querist, system):
    def term(name, value):
        if isinstance(value, str):
            return f"|{name}={value}|"
        return f"(- {-value})" if value < 0 else json.dumps(value)

    cases = system.random.sample(system.cases, 60)
    script = exported(querist, "s.smt2").replace("(check-sat)", "") + "".join(
        "(push) {} (check-sat) (pop)\n".format(" ".join(
            f"(assert (= |{name}| {term(name, value)}))"
            for name, value in system.in_json(case).items())) for case in cases)
    assert output_of(querist, "z3", "-in", text=script) == [
        "sat" if system.allows(case) else "unsat" for case in cases]


def test_prolog_agrees(querist, system):
    exported(querist, "s.pl")
    querist.write("facts.pl", "".join(
        f":- assertz(value({i}, '{name}', "
        f"{str(value).lower() if isinstance(value, int) else repr(value)})).\n"
        for i, case in enumerate(system.cases) for name, value in case.items()))
    goal = f"consult(facts), forall((between(0, {len(system.cases) - 1}, I), valid(I)), writeln(I))"
    assert output_of(querist, "swipl", "-q", "-g", goal, "-t", "halt", "s.pl") == [
        str(i) for i, case in enumerate(system.cases) if system.allows(case)]


WIDE = "lo: 1..1000000\nhi: 1..1000000\nalways: lo <= hi\n"


@pytest.mark.parametrize("options, cause", [
    (["--format", "dimacs"], "DIMACS has no arithmetic"),
    (["--format", "json-schema"], "JSON Schema has no arithmetic"),
    (["--format", "constraints", "--no-relations"], "--no-relations")])
def test_a_relation_too_large_to_spell_out_is_refused(querist, options, cause):
    querist.write("s.constraints", WIDE)
    complaint = querist.run("export", "s.constraints", *options, code=2).stderr
    assert cause in complaint and "`always: lo <= hi`" in complaint


@pytest.mark.parametrize("line, complaint", [
    ("always: x*y <= 5", "put spaces around"), ("always: x <= y+1", "put spaces around"),
    ("x / y >= 2", "no division"), ("x + 0.5 <= y", "not a whole number"),
    ("x + Sky <= 3", '"Sky" cannot serve in arithmetic'), ("always: x = Sky", "cannot be compared"),
    ("x + z <= 3", '"z" is not a feature'), ("x is a power of 3", "only `is a power of 2`"),
    ("x" + " + 1" * 600 + " <= y", "limit of 1000")])
def test_a_slip_is_named_with_its_line(querist, line, complaint):
    querist.write("s.constraints", f"x: 0..9\ny: 0..9\nSky: Sunny, Rainy\n{line}\n")
    message = querist.run("count", "s.constraints", code=2).stderr
    assert "s.constraints:4" in message and complaint in message


@pytest.mark.parametrize("text, count", [
    ("Rows: 1 < 2 < 4\nCols: 2 < 4 < 8\nRows * Cols <= 8", 6),
    ("Floor: 0..4\nTop: 0..4\nnever: Floor > Top", 15),
    ("b: 16, 32, 64\nalways: b >= 20", 2), ("b: 64, 16, 32\nalways: b >= 20", 2),
    ("n: default, 1..9\nalways: n >= 5", 6), ("n: default, 1..9\nnever: n < 5", 6),
    ("n: 1..9, default\nnever: n = default", 9), ("n: 0, 10..19\nalways: n % 10 = 0", 2),
    ('n: default, "1..9"', 2), ("A: B, C\nB: B, C, D\nalways: A != B", 3),
    ("A: B, C\nB: B, C, D\nalways: (A) != B", 4), ("a\nb\nc\na + b + c <= 1", 4),
    ("lo: 0..1 step 0.5\nhi: 0.25, 0.50\nlo <= hi", 3),
    ("First: Mon < Tue < Wed\nLast: Mon < Tue < Wed\nFirst < Last", 3)])
def test_the_notation_means_what_it_says_and_is_written_back_alike(querist, text, count):
    querist.write("s.constraints", text)
    exported(querist, "t.constraints")
    for name in ("s.constraints", "t.constraints"):
        assert querist.json("count", name)["count"] == str(count)


def test_files_with_other_declarations_are_compared_by_number(querist):
    querist.write("a.constraints", "n: auto, 1..1000000\nm: 2, 4, 8\nalways: n % m = 0")
    querist.write("b.constraints", "m: 1..8\nn: auto, off, 0..2000000\nn is a multiple of m")
    assert querist.json("diff", "a.constraints", "b.constraints")["equivalent"]


def test_the_counts_of_the_published_spaces(querist, data):
    expected = {"convolution": 4362, "dedispersion": 11130, "gemm": 116928, "hotspot": 82984,
                "triad": 4320, "nbody": 1568, "harris": 9131628, "asum": 63954}
    assert {name: int(querist.json("count", data / f"spaces/{name}.constraints")["count"])
            for name in expected} == expected


TARGET = "lo: 0..40\nhi: auto, 0..40\nfast\nslow\n"


def test_a_relation_goes_from_the_background_through_the_wire_and_the_store(querist):
    querist.write("known.constraints", "fast -> lo <= hi + 1")
    querist.write("s.constraints", TARGET + "fast -> lo <= hi + 1\nnever: fast & slow")
    result = querist.json("learn", "constraints", "--oracle", "s.constraints", "--background",
                          "known.constraints", "--answers", "a.sqlite", "--output", "r.json")
    assert (result["format_version"], result["status"]) == (2, "exact")
    [stated] = [each for each in result["constraints"] if "never" not in each]
    assert stated["when"] == {"fast": [True]}
    assert stated["relation"] == {"left": "lo", "sign": "<=", "right": ["hi", "+", 1]}
    for name in ("r.json", "a.sqlite"):
        assert querist.json("diff", name, "s.constraints")["equivalent"]
    querist.run("report", "a.sqlite", "--output", "r.html")
    assert "with fast, lo is at most hi + 1" in (querist.folder / "r.html").read_text()
    querist.run("export", "r.json", "--no-relations", "--output", "plain.json")
    assert json.loads((querist.folder / "plain.json").read_text())["format_version"] == 1
    assert querist.json("diff", "plain.json", "s.constraints")["equivalent"]


def test_a_name_beside_a_range_can_be_left_out_of_a_command(querist):
    querist.write("f.features", "n: default, 1..20")
    result = querist.json("learn", "constraints", "--features", "f.features", "--omit", "default",
                          "--", "head", "-n{n}", "/dev/null")
    assert result["constraints"] == []
    assert result["schema"] == [
        {"name": "n", "kind": "integer", "min": 1, "max": 20, "names": ["default"]}]


def test_a_list_of_whole_numbers_is_ordered_for_constraints_and_not_for_rules(querist):
    querist.write("f.features", "block: 16, 32, 64, 128")
    run = ["--features", "f.features", "--answers", "a.sqlite", "--", "test", "{block}", "-lt", 50]
    result = querist.json("learn", "constraints", *run)
    assert [each["never"] for each in result["constraints"]] == [
        {"block": {"min": "64", "max": "128"}}]
    querist.run("report", "a.sqlite", "--output", "r.html")
    assert "block=32" in querist.json("learn", "horn", *run)["features"]


def test_a_learner_of_rules_gets_a_small_relation_spelt_out(querist):
    querist.write("s.constraints", "lo: 0..4\nhi: 0..4\nalways: lo <= hi")
    querist.run("learn", "horn", "--oracle", "s.constraints", "--output", "r.json")
    assert querist.json("diff", "r.json", "s.constraints")["equivalent"]


def test_an_oracle_that_lists_no_relations_gets_them_spelt_out(querist):
    def describe(_request, _context):
        return pb.DescribeResponse(
            features=[pb.Feature(name=name, kind=pb.FEATURE_KIND_INTEGER, max=3) for name in "ab"],
            capabilities=[pb.CAPABILITY_CONSTRAINTS])

    def check(request, _context):
        sent.append([[(each.feature, each.within.min, each.within.max) for each in never.conditions]
                     for never in request.forbidden])
        return pb.CheckConstraintsResponse(verdict=pb.VERDICT_HOLDS)

    sent = []
    server = grpc.server(ThreadPoolExecutor(2), [
        service("OracleInfo", Describe=describe),
        service("ConstraintOracle", CheckConstraints=check)])
    server.add_insecure_port(address := f"unix:{querist.folder}/s")
    server.start()
    querist.write("known.constraints", "always: a <= b + 1")
    querist.run("learn", "constraints", "--oracle", address, "--background", "known.constraints")
    server.stop(0).wait()
    assert sent == [[[(0, 2, 2), (1, 0, 0)], [(0, 3, 3), (1, 0, 1)]]]
