"""Files of the kinds in public bug reports: each is read rightly, or refused with its cause."""

import csv
import io
import itertools
import json
import random
import shutil
from pathlib import Path

import pytest

FILES = Path(__file__).parent / "files"
LC = ("learn", "constraints")


@pytest.fixture(autouse=True)
def samples(querist):
    shutil.copytree(FILES, querist.folder, dirs_exist_ok=True)


def count(querist, name):
    found = querist.json("count", name)
    return int(found["count"]), int(found["of"])


def rules(querist, *table):
    return {line.split("#")[0].strip() for line in querist.run("basis", *table).stdout.splitlines()
            if " -> " in line}


def column(querist, cells, *options):
    """The feature that a column of these cells becomes, and what is said of it."""
    querist.write("t.csv", "go,v\n" + "".join(f"yes,{cell}\n" for cell in cells.split() * 2))
    done = querist.run("learn", "find-s", "--examples", "t.csv", "--label", "go", "--json",
                       *options)
    return json.loads(done.stdout)["schema"][0], done.stderr


@pytest.mark.parametrize("tick, cross", [
    ("✓", "×"), ("✔️", "✗"), ("✅", "❌"), ("✓", "x"), ("○", "×"), (":white_check_mark:", ":x:")])
def test_beside_ticks_a_cross_is_a_no(querist, tick, cross):
    text = (FILES / "ticks-and-crosses.csv").read_text()
    querist.write("t.csv", text.replace("✓", tick).replace("×", cross))
    assert rules(querist, "t.csv") == {"Timer -> Filter", "KeepWarm -> Timer"}


def test_a_column_of_crosses_and_the_labels_go_by_the_ticks_of_their_table(querist):
    querist.write("t.csv", "A,B,C,Go\n✓,×,,✓\n×,×,✓,×\n")
    done = querist.run("learn", "find-s", "--examples", "t.csv", "--label", "Go")
    assert "(1 yes, 1 no); 1 unknown value" in done.stderr and "A & not B" in done.stdout


def test_a_cross_that_is_never_beside_a_tick_is_doubted(querist):
    querist.write("t.csv", "Name,A,B\np,✓,x\nq,✓,\nr,,\n")
    done = querist.run("basis", "t.csv")
    assert 't.csv:2: warning' in done.stderr and '"B" was read as a yes' in done.stderr
    assert "B -> A" in done.stdout


def test_a_version_keeps_its_spelling_up_to_the_matrix(querist):
    done = querist.run(*LC, "--examples", "versions.csv", "--label", "works", "--output", "r.json",
                       code=None)
    assert "runtime is read as versions" in done.stderr
    rows = csv.DictReader(io.StringIO(querist.run("cover", "r.json").stdout))
    assert {(row["runtime"], row["os"]) for row in rows} == {
        ("2.8", "linux"), ("2.9", "linux"), *itertools.product(["2.10", "2.11"], ["linux", "mac"])}
    matrix = json.loads(querist.run("cover", "r.json", "--format", "matrix").stdout)
    assert "2.10" in {job["runtime"] for job in matrix["include"]}
    querist.write("saved.csv", "runtime,os\n2.1,mac\n")
    assert '"2.1" is not a value' in querist.run("check", "r.json", "saved.csv", code=2).stderr


@pytest.mark.parametrize("cells, values, said", [
    ("3.10 3.8 3.12", "3.8 3.10 3.12", "read as versions"),
    ("3.11 3.9 2.7", "2.7 3.9 3.11", "read as versions"),
    ('"3,10" ３.９', "3.9 3.10", "read as versions"),
    ("3.10E+00 3.8E+00 3.9E+00", "3.8 3.9 3.10", "read as versions"),
    ("3.10E+00 3.80E+00", "3.1 3.8", '"3.1" and "3.10E+00" are one value'),
    ("3.10 3.1 3.2", "3.1 3.2 3.10", "read as versions"),
    ("22.10 20.04 22.04", "20.04 22.04 22.10", ""),
    ("0.5 0.25 1.50", "0.25 0.5 1.50", ""),
    ("1.7 1.32 1.8", "1.32 1.7 1.8", "read as decimals"),
    ("1.5 1.500 2.125", "1.5 2.125", '"1.5" and "1.500" are one value'),
    ("8.0 5.0 6.0", "5.0 6.0 8.0", "keeps spellings"),
    ("007 12 30", "007 12 30", "keeps spellings"),
    ("1e-3 1e-4", "1e-4 1e-3", "")])
def test_a_number_keeps_its_spelling_and_a_doubt_is_said(querist, cells, values, said):
    feature, account = column(querist, cells)
    assert feature["values"] == values.split()
    assert said in account and ("give --" in account) == bool(said)


def test_numbers_are_plain_where_that_is_asked_for_or_they_are_measurements(querist):
    assert column(querist, "3.10 3.8", "--ordered", "v")[0]["values"] == ["3.1", "3.8"]
    assert column(querist, "21.0 64.0 35.0")[0]["kind"] == "integer"


@pytest.mark.parametrize("cells, values", [
    ("RED red red blue", "red blue"), ("red. blue red", "red blue"),
    ("Grün GRÜN Grün rot", "Grün rot"), ("MB Mb", "MB Mb"), ("-Wall -wall", "-Wall -wall"),
    ("AaBb aabb", "AaBb aabb")])
def test_the_spellings_of_a_word_are_one_value(querist, cells, values):
    feature, account = column(querist, cells)
    assert feature["values"] == values.split()
    assert ("(if they differ, give --nominal v)" in account) == (cells != values)
    assert column(querist, cells, "--nominal", "v")[0]["values"] == [*dict.fromkeys(cells.split())]


def test_a_result_takes_the_spellings_of_its_own_table(querist):
    querist.write("t.csv", "Colour,Big\nred,1\nRED.,1\nred,1\nblue,0\n")
    querist.run("basis", "t.csv", "--output", "r.json")
    assert "4 valid, 0 invalid" in querist.run("check", "r.json", "t.csv").stdout


@pytest.mark.parametrize("units", [",kg,$,", ",-,-,", "Unit,[stone],(EUR),-", "-,g/m²,,"])
def test_a_row_of_units_is_left_out(querist, units):
    header, rows = "Paper,Weight,Price,Duplex\n", "a,80.5,12,yes\nb,120,25,no\na,120,12,no\n"
    querist.write("clean.csv", header + rows)
    querist.write("t.csv", f"{header}{units}\n{rows}")
    assert rules(querist, "t.csv") == rules(querist, "clean.csv")
    assert "t.csv:2: warning: this row holds the units" in querist.run("basis", "t.csv").stderr


@pytest.mark.parametrize("first", ["auto,none", "m,yes", "-,yes"])
def test_a_first_row_with_other_words_is_data(querist, first):
    querist.write("t.csv", f"Jobs,Limit\n{first}\n1,2\n4,8\n")
    assert "3 rows" in querist.run("basis", "t.csv").stderr


@pytest.mark.parametrize("learner", ["horn", "candidate-elimination"])
def test_a_percentage_names_a_declared_fraction(querist, learner):
    querist.write("t.features", "Load: 0.07 < 0.5 < 0.9\n")
    querist.write("t.csv", "Load,Go\n7%,no\n50%,yes\n90%,yes\n")
    done = querist.run("learn", learner, "--features", "t.features", "--examples", "t.csv",
                       "--label", "Go", "--", "test", "{Load}", "!=", "0.07")
    assert "Load >= 0.5" in done.stdout and "goes by the runs" not in done.stdout + done.stderr


def test_a_no_break_space_parts_the_words_of_a_constraint(querist):
    querist.write("t.constraints",
                  "a: 1..3\nb: 1..3\nc\na <= b - 1 or not c\n".replace(" ", "\u00a0"))
    assert count(querist, "t.constraints") == (12, 18)


def test_thresholds_on_versions_are_read_as_versions(querist):
    querist.run("learn", "horn", "--examples", "versions.csv", "--label", "works", "--output",
                "r.json", code=None)
    querist.write("new.csv", "runtime,os\n2.9,mac\n2.10,mac\n")
    checked = querist.json("check", "r.json", "new.csv", code=1)
    assert [row["valid"] for row in checked["rows"]] == [False, True]


def test_an_old_encoding_is_refused_until_it_is_named(querist):
    refusal = querist.run("basis", "cyrillic-1251.csv", code=2).stderr
    assert all(part in refusal for part in ("cyrillic-1251.csv:1:", "--encoding", '"CSV UTF-8"'))
    named = querist.run("basis", "cyrillic-1251.csv", "--encoding", "windows-1251")
    assert "Столица" in named.stdout
    assert "no known encoding" in querist.run("basis", "t.csv", "--encoding", "?!x", code=2).stderr


def test_an_encoding_reaches_the_oracles_process_and_a_resumed_run(querist):
    querist.write("t.horn", "Дождь -> Зонт\n".encode("koi8-r"))
    querist.write("known.csv", "Дождь,Зонт\n1,1\n")
    querist.run("learn", "horn", "--oracle", "t.horn", "--examples", "known.csv", "--answers", "s",
                "--encoding", "koi8-r", "--max-questions", 1, code=3)
    assert "Дождь -> Зонт" in querist.run("resume", "s").stdout


@pytest.mark.parametrize("start", ["[[a]]", "[{a}]", "{a}", "<a>", "%PDF-1", "p cnf 1 1"])
def test_csv_is_read_as_csv_whatever_it_starts_with(querist, start):
    querist.write("t.csv", (FILES / "odd-header.csv").read_text().replace("[[a]]", start))
    assert [each["name"] for each in querist.json("basis", "t.csv")["schema"]] == [start, "b"]
    querist.write("t.features", f'"{start}"\nb\n')
    assert querist.run("sample", "t.features", "--all").stdout.startswith(f"{start},b\n")


def test_a_header_of_known_features_is_csv_even_with_no_row(querist):
    querist.write("t.features", '"<?xml a"\nb\n')
    querist.write("t.csv", "<?xml a,b\n")
    assert "0 rows" in querist.run("basis", "t.csv", "--features", "t.features").stderr


@pytest.mark.parametrize("name, change", [
    ("t.md", str), ("t.txt", str),
    ("t.md", lambda text: text.replace("\n| ", "\n").replace(" |\n", "\n")),
    ("t.md", lambda text: text.replace("Porch", "**Porch**").replace("yes", "`yes`")),
    ("t.md", lambda text: f"```\na | b\n--|--\n```\n\n{text}\nSome prose, with | a bar.\n"),
    ("t.org", lambda text: text.replace("-|:", "-+-").replace(":|:", "-+-"))])
def test_a_markdown_table_is_read_as_it_shows(querist, name, change):
    querist.write(name, change((FILES / "titled-table.md").read_text()))
    assert "4 rows" in querist.run("basis", name).stderr
    assert rules(querist, name) == {"Porch -> Groundsheet"}


def test_one_of_several_markdown_tables_is_chosen_and_a_fault_has_its_line(querist):
    querist.write("t.md", (FILES / "titled-table.md").read_text() + "\nA|B\n-|-\n1|0\n1|1|1\n")
    assert "first of 2 tables" in querist.run("basis", "t.md").stderr
    assert "t.md:13: this row has 3" in querist.run("basis", "t.md", "--sheet", 2, code=2).stderr


@pytest.mark.parametrize("comment", ["c ind 1 2 0", "c p show 1 2 0", "c ind 2 0\nc ind 1 0"])
def test_a_count_keeps_to_the_sampling_set_and_other_commands_say_they_do_not(querist, comment):
    querist.write("t.cnf", (FILES / "sampling-set.cnf").read_text().replace("c ind 1 2 0", comment))
    assert count(querist, "t.cnf") == (3, 4)
    assert querist.run("sample", "t.cnf", "--all").stdout.startswith("x1,x2\n")
    assert "all the variables are read" in querist.run("check", "t.cnf", "--", "x3").stderr


@pytest.mark.parametrize("call", [
    "cover {}", "diff {} {}", "export {} --format dimacs", "learn constraints --oracle {}",
    "learn horn --oracle {}", "learn constraints --features {} -- true",
    "bench --target {} --seeds 1"])
def test_each_command_that_passes_over_a_sampling_set_says_so(querist, call):
    done = querist.run(*call.replace("{}", "sampling-set.cnf").split())
    assert "sampling-set.cnf:2: warning: all the variables are read here" in done.stderr


@pytest.mark.parametrize("seed", range(6))
def test_a_count_over_a_sampling_set_is_that_of_brute_force(querist, seed):
    draw = random.Random(seed)
    clauses = [[v * draw.choice((1, -1)) for v in draw.sample(range(1, 11), 3)]
               for _ in range(20 + 6 * seed)]
    kept = draw.sample(range(1, 11), 5)
    querist.write("t.cnf", f"c ind {' '.join(map(str, kept))} 0\np cnf 10 {len(clauses)}\n"
                  + "".join(f"{a} {b} {c} 0\n" for a, b, c in clauses))
    assert count(querist, "t.cnf")[0] == len({
        tuple(row[v - 1] for v in kept) for row in itertools.product((False, True), repeat=10)
        if all(any(row[abs(v) - 1] == (v > 0) for v in clause) for clause in clauses)})


@pytest.mark.parametrize("text, cause", [
    ((FILES / "xor.cnf").read_text(), "t.cnf:2: XOR clauses are not supported"),
    ("p cnf 2 1\nx -1 2 0\n", "XOR clauses"), ("p wcnf 2 1\n3 1 0\n", "WCNF"),
    ("p cnf 2 1\na 1 0\n1 2 0\n", "QDIMACS"), ("c ind 3 0\np cnf 2 0\n", "the variable 3")])
def test_other_dialects_of_dimacs_are_refused_by_name(querist, text, cause):
    querist.write("t.cnf", text)
    assert cause in querist.run("count", "t.cnf", code=2).stderr


@pytest.mark.parametrize("own_name, text, cause", [
    ("acts.txt", (FILES / "acts.txt").read_text(), "ACTS"),
    ("tree.uvl", (FILES / "tree.uvl").read_text(), "UVL"),
    ("model.xml", '<?xml version="1.0"?>\n<featureModel>\n</featureModel>\n', "FeatureIDE"),
    ("Kconfig", 'config FAST\n\tbool "Go fast"\n', "Kconfig")])
def test_what_querist_does_not_read_is_refused_by_its_name(querist, own_name, text, cause):
    for name in (own_name, "model.features", "model.in"):
        querist.write(name, text)
        for call in (("count", name), (*LC, "--features", name, "--", "true", "{}")):
            assert cause in querist.run(*call, code=2).stderr
    assert cause in querist.run(*LC, "--oracle", "model.in", code=2).stderr


@pytest.mark.parametrize("name", ["m.pict", "m.in", "m.txt", "./m"])
def test_a_pict_model_is_known_under_any_name(querist, name):
    shutil.copy(FILES / "model.in", querist.folder / name)
    assert count(querist, name) == (6, 8)
    querist.run(*LC, "--oracle", name, "--output", "r.json")
    assert querist.run("diff", "r.json", name).stdout == "equivalent\n"
    querist.run(*LC, "--features", name, "--background", name, "--output", "r.json", "--", "test",
                "{Paper}{Sides}{Tray}")
    assert count(querist, "r.json") == (6, 8)


@pytest.mark.parametrize("text", ["A: 0..4\nB: x, y\n", "name: demo\nport: 80\n"])
def test_other_lines_with_colons_do_not_pass_for_a_pict_model(querist, text):
    querist.write("m.txt", text)
    assert "just one value" in querist.run("count", "m.txt", code=2).stderr


def test_what_pict_prints_is_valid(querist):
    assert "7 valid, 0 invalid" in querist.run("check", "negative.pict", "negative.tsv").stdout
    querist.write("m.pict", 'OS: Win | Windows, ~DOS | MSDOS\nTag: "a b", c\n'
                            'IF [OS] = "Win" THEN [Tag] = "c";\n')
    querist.write("out.txt", 'OS\tTag\nWindows\tc\n~MSDOS\t"a b"\n~DOS\tc\n'.encode("utf-16"))
    assert "3 valid" in querist.run("check", "m.pict", "out.txt").stdout
    querist.run("cover", "m.pict", "--missing", "out.txt")
    querist.write("bad.tsv", 'OS\tTag\nWindows\t"a b"\n')
    querist.run("check", "m.pict", "bad.tsv", code=1)


def test_a_slip_in_a_pict_constraint_is_met_as_pict_meets_it(querist):
    said = querist.run("count", "typo.pict").stderr
    assert 'typo.pict:3: warning: no value of "OS" satisfies = "Windows"' in said
    assert "backslash.pict:3: PICT takes a backslash only" in querist.run(
        "count", "backslash.pict", code=2).stderr


@pytest.mark.parametrize("pattern, valid", [("?", 4), ("??", 5), ("*?", 3), ("*b", 5), ("É*", 5)])
def test_like_goes_by_characters(querist, pattern, valid):
    querist.write("m.pict", (FILES / "likeuni.pict").read_text().replace("?", pattern))
    assert count(querist, "m.pict") == (valid, 6)


def test_relations_are_counted(querist):
    assert count(querist, "two-features.constraints") == (15, 25)
    assert count(querist, "product.constraints") == (6, 9)


def test_as_rules_a_table_lists_all_that_is_valid(querist):
    assert count(querist, "whole-list.csv") == (8, 9)
    assert "Crust = 2" in querist.run("check", "whole-list.csv", "--", "Size=20", "Crust=2",
                                      code=1).stdout
    assert "--label works" in querist.run("count", "versions.csv", code=2).stderr
    querist.write("flags.txt", "Wet\nDry\n")
    assert "may be a list of features" in querist.run("count", "flags.txt", code=2).stderr
    querist.write("t.csv", "A,B\nx,2\ny,?\n")
    assert "row 2 has no value" in querist.run("count", "t.csv", code=2).stderr


@pytest.mark.parametrize("seed", range(3))
def test_the_rules_of_a_table_allow_just_its_rows(querist, seed):
    every = list(itertools.product(["p", "q", "r"], [0, 1], [2, 3, 4, 8], ["lo", "hi"]))
    listed = random.Random(seed).sample(every, 15 + 10 * seed)
    for name, rows in (("some.csv", listed), ("all.csv", every)):
        querist.write(name, "A,B,C,D\n" + "".join(",".join(map(str, row)) + "\n" for row in rows))
    checked = querist.json("check", "some.csv", "all.csv", code=1)["rows"]
    assert [row["valid"] for row in checked] == [row in listed for row in every]


def test_a_column_of_names_that_is_not_the_first_is_pointed_out(querist):
    querist.write("t.csv", "A,Pet,B\n1,cat,0\n0,dog,0\n1,eel,1\n1,fox,0\n")
    assert "Pet differs in every row" in querist.run("basis", "t.csv").stderr
