"""Small files of the kinds that people bring, none of which may be misread in silence."""

import json
import shutil
from pathlib import Path

import pytest

FILES = Path(__file__).parent / "files"
CE = ("learn", "candidate-elimination", "--examples")


def declared(result):
    return {each["name"]: each.get("values", each["kind"])
            for each in result.get("declared") or result["schema"]}


@pytest.mark.parametrize("name", ["devices.ctx", "devices.txt", "devices.csv", "devices"])
def test_a_context_is_known_under_any_name(querist, name):
    shutil.copy(FILES / "devices.ctx", querist.folder / name)
    done = querist.run("basis", name)
    assert "4 rows" in done.stderr and "Exact: 1 rule " in done.stdout
    assert querist.json("learn", "horn", "--oracle", f"./{name}")["status"] == "exact"


@pytest.mark.parametrize("name", ["rows.txt", "rows.data"])
def test_csv_is_read_under_another_name_by_every_command(querist, name):
    querist.write(name, "plug,light\n1,0\n1,1\n")
    assert "true -> plug" in querist.run("basis", name).stdout
    assert "true -> plug" in querist.run("learn", "horn", "--oracle", name).stdout


@pytest.mark.parametrize("name, text, content", [
    ("a.txt", "A & B -> C\nC -> D\n", "rules"),
    ("a.horn", "A\n", "rules"),
    ("a.txt", "Sky: Sunny, Rainy\nWind: calm, strong\nWet\n", "features"),
    ("a.txt", "c a model\np cnf 2 1\n1 2 0\n", "DIMACS"),
    ("a.csv", '{"a": 1,\n "b": 2}\n', "JSON"),
    ("a.xls", "<html><table>\n<tr><td>a,b</td></tr>\n</table></html>\n", "HTML"),
    ("a.csv", '[[1, 2], [3, 4]]\n', "JSON"),
    ("a.slf", "[Lattice]\n1\n1\n[Objects]\na\n", "sections"),
    ("a.dat", "1 4 7\n2 4\n1 2 9\n", "no commas"),
])
def test_what_is_plainly_no_table_is_refused(querist, name, text, content):
    querist.write(name, text)
    refusal = querist.run("basis", name, code=2).stderr
    assert "expected a table" in refusal and content in refusal


def test_a_conexp_file_with_no_context_is_refused(querist):
    assert "ConExp file has no context" in querist.run("basis", FILES / "empty.cex", code=2).stderr


def test_pairs_are_read_by_an_option_and_suspected_without(querist):
    assert "pairs.csv:1: warning" in querist.run("basis", FILES / "pairs.csv").stderr
    done = querist.run("basis", FILES / "pairs.csv", "--pairs")
    assert "3 rows" in done.stderr and "battery -> light" in done.stdout


def test_a_blank_row_among_crosses_is_named(querist):
    assert "blank-row.csv:4: warning" in querist.run("basis", FILES / "blank-row.csv").stderr


def test_an_unnamed_last_column_names_the_rows(querist):
    done = querist.run("basis", FILES / "names-last.csv")
    assert "named by the last column" in done.stderr and "true -> plug" in done.stdout


def test_bits_without_a_header_are_refused_with_the_option_that_reads_them(querist):
    refusal = querist.run("basis", FILES / "no-header-bits.csv", code=2).stderr
    assert "looks like data" in refusal and "--no-header" in refusal
    result = querist.json("basis", FILES / "no-header-bits.csv", "--no-header")
    assert list(declared(result)) == ["1", "2", "3", "4"]


def test_a_column_that_counts_the_rows_is_no_feature(querist):
    call = (*CE, FILES / "serial.csv", "--label", "Keep")
    assert "Sl.No only counts the rows" in querist.run(*call, code=4).stderr
    assert querist.json(*call, "--ordered", "Sl.No")["concept"] == {"Sl.No": {"min": 1, "max": 2}}


def test_a_forgotten_label_gets_a_hint(querist):
    assert "give --label label" in querist.run(*CE, FILES / "forgot-label.csv", code=2).stderr
    assert "give --label Keep" in querist.run(*CE, FILES / "serial.csv").stderr


def test_concepts_that_need_labels_hint_at_them(querist):
    assert "--label Keep" in querist.run("concepts", "consistent", FILES / "serial.csv").stderr
    assert "--label" not in querist.run("concepts", "closed", FILES / "serial.csv").stderr


def test_a_slip_in_a_label_is_named_with_its_line(querist):
    done = querist.run(*CE, FILES / "label-slip.csv", "--label", "Keep", "--positive", "Yes")
    assert 'label-slip.csv:5: warning: the label "Yes."' in done.stderr


def test_given_features_take_the_columns_of_a_table_without_a_header(querist):
    result = querist.json(*CE, FILES / "no-header.csv", "--no-header", "--label", "4",
                          "--features", FILES / "no-header.features")
    assert result["concept"] == {"Shape": ["round"], "Size": ["small"]}


def test_one_column_is_made_nominal(querist):
    result = querist.json(*CE, FILES / "year.csv", "--label", "Good", "--nominal", "Year")
    assert result["concept"] == {"Make": ["alpha"], "Body": ["van"]}
    assert declared(result)["Year"] == ["2000", "2010", "1990"]


def test_letter_case_and_accents_count_in_no_script(querist):
    done = querist.run(*CE, FILES / "unicode.csv", "--label", "Capital", "--positive", "да",
                       "--json")
    assert "(1 yes, 2 no)" in done.stderr
    assert len(declared(json.loads(done.stdout))["City"]) == 2


@pytest.mark.parametrize("name, features", [
    ("digit-strings", {"zip": ["01234", "1234"]}),
    ("quoted-question-mark", {"a": ["?", "x", "y"]}),
    ("spaced-values", {"a": ["x", "y", "z"]}),
    ("tab-and-comma", {"a": ["x, y", "z"], "b": "integer"}),
    ("dates", {"a": ["31012020", "01012021", "15062020"]}),
])
def test_arff_is_read_as_weka_reads_it(querist, name, features):
    done = querist.run(*CE, FILES / f"{name}.arff", "--json")
    assert declared(json.loads(done.stdout)).items() >= features.items()
    assert "unknown" not in done.stderr


@pytest.mark.parametrize("name, rules, warning", [
    ("same-name.dimacs", ["FAN -> POWER", '"or" -> FAN', "or_4 -> POWER"], "two variables"),
    ("one-clause-more.dimacs", ["true -> Root", "B -> A"], "promises 2 clauses"),
    ("varname.cnf", ["Fan -> Power"], ""),
    ("typed-names.dimacs", ["SPEED -> FAN"], ""),
    ("prose-comments.dimacs", ["x1 -> x3", "x3 -> x2"], ""),
])
def test_dimacs_is_read_as_tools_write_it(querist, name, rules, warning):
    done = querist.run("learn", "horn", "--oracle", FILES / name)
    assert [line.strip() for line in done.stdout.splitlines() if " -> " in line] == rules
    assert warning in done.stderr and ("warning" in done.stderr) == bool(warning)


def test_an_exported_csv_has_the_mark_that_excel_needs_for_accents(querist):
    for name, mark in (("Été", b"\xef\xbb\xbf"), ("Summer", b"")):
        querist.write("t.csv", f"{name},Hot\n1,1\n0,0\n")
        querist.run("basis", "t.csv", "--output", "rules.csv")
        assert (querist.folder / "rules.csv").read_bytes().startswith(mark + b"if,then")


@pytest.mark.parametrize("call", [("sample", "t.constraints", "--all"),
                                  ("classify", "t.constraints", "t.csv", "--csv")])
def test_csv_on_stdout_has_the_mark_in_a_file_and_not_in_a_pipe(querist, call):
    querist.write("t.constraints", "Season: hiver, été\nHot\nHot -> Season = été\n")
    querist.write("t.csv", "name,Season,Hot\naoût,été,yes\n")
    with open(querist.folder / "out.csv", "wb") as out:
        assert querist.start(*call, stdout=out).wait() == 0
    piped = querist.run(*call).stdout
    assert (querist.folder / "out.csv").read_text() == "\ufeff" + piped
    assert not piped.startswith("\ufeff")


def test_the_text_of_a_basis_has_no_rule_about_one_column(querist):
    querist.write("t.csv", "Income,Car,Home\n10,no,flat\n25,no,room\n40,yes,flat\n90,yes,house\n")
    rules = [line for line in querist.run("basis", "t.csv").stdout.splitlines() if " -> " in line]
    assert rules
    for rule in rules:
        assert sum(name in rule for name in ("Income", "Car", "Home")) > 1


def test_a_least_support_keeps_what_never_goes_together(querist):
    querist.write("t.csv", "A,B,Rare\n1,0,0\n1,0,0\n1,0,1\n0,1,0\n0,1,0\n")
    text = querist.run("basis", "t.csv", "--min-support", 2).stdout
    assert "A & B -> false" in text and "Rare" not in text


def test_the_living_beings_have_19_formal_concepts(querist, data):
    table = data / "contexts/livingbeings_en.cxt"
    lattice = querist.json("concepts", "formal", table)
    assert (lattice["count"], len(lattice["edges"])) == (19, 32)
    querist.run("concepts", "formal", table, "--output", "l.svg")
    assert (querist.folder / "l.svg").read_text().lower().count(">frog<") == 1
