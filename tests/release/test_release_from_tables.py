"""Runs that commit bffc469 stored from tables which it misread resume, and lose no answer."""

import json
import sqlite3
from pathlib import Path

import openpyxl
import pytest

MADE = Path(__file__).resolve().parent / "made-from-tables"
SIZES = "Größe,Go\n1.5,yes\n2.5,no\n2.9,no\n0.5,yes\n"
TABLES = {
    "ticks.csv": "Name,Timer,Filter,Warm\na,✓,✓,✓\nb,✓,✓,×\nc,×,✓,×\nd,×,×,×\n".encode(),
    "ticks.features": b"Timer\nFilter\nWarm\n",
    "versions.csv": b"Python,Os,Go\n3.8,mac,no\n3.9,mac,no\n3.10,mac,yes\n3.11,bsd,yes\n",
    "loads.features": b"Load: 0.07 < 0.5 < 0.9\nOs: mac, bsd\n",
    "latin.csv": SIZES.encode("cp1252"),
    "wide.csv": SIZES.encode("utf-16-le"),
    "cyrillic.csv": SIZES.replace("Größe", "Размер").encode("cp1251"),
    "pool.csv": ("Python,Signed,Os\n3.8,✓,mac\n3.9,✗,MAC\n3.10,✓,mac\n3.11,✗,bsd\n3.10,✗,bsd\n"
                 "3.8,✗,bsd\n").encode(),
}


def write_tables(folder):
    for name, content in TABLES.items():
        (folder / name).write_bytes(content)
    book = openpyxl.Workbook()
    for row in [["Load", "Os", "Go"], [0.07, "mac", "no"], [0.5, "mac", "yes"], [0.9, "bsd", "yes"],
                [0.07, "bsd", "no"]]:
        book.active.append(row)
    for cell in book.active["A"][1:]:
        cell.number_format = "0%"
    book.save(folder / "loads.xlsx")


@pytest.fixture
def restore(querist):
    """Puts a store into the test's folder as `s`, and returns its answers."""
    write_tables(querist.folder)

    def restored(name):
        store = sqlite3.connect(querist.folder / "s")
        store.executescript((MADE / f"{name}.sql").read_text())
        with store:
            store.execute("UPDATE settings SET value = ? WHERE name = 'directory'",
                          (str(querist.folder),))
        store.close()
        old = answers(querist)
        assert old and "<h1" in querist.run("report", "s", "--output", "-").stdout
        return old
    return restored


def answers(querist):
    return querist.run("answers", "list", "s", "--json").stdout.splitlines()


@pytest.mark.parametrize("name, options, right", [
    ("ticks", [], "Warm -> Timer"), ("versions", [], "Python >= 3.10"), ("loads", [], "Load >= 50"),
    ("cyrillic", ["--encoding", "windows-1251"], "Размер <= 1.5")])
def test_a_misread_table_is_asked_anew_and_the_store_stays(querist, restore, name, options, right):
    restore(name)
    untouched = (querist.folder / "s").read_bytes()
    done = querist.run("resume", "s", *options)
    assert right in done.stdout and "starts anew from the table" in done.stderr
    assert (querist.folder / "s").read_bytes() == untouched


@pytest.mark.parametrize("name, right", [
    ("latin", "Größe <= 1.5"), ("wide", "Größe <= 1.5"), ("declared", "Load >= 0.5")])
def test_a_table_that_gives_the_same_rows_resumes(querist, restore, name, right):
    old = restore(name)
    for _ in range(2):
        assert right in querist.run("resume", "s").stdout
    assert answers(querist)[:len(old)] == old and len(answers(querist)) > len(old)


@pytest.mark.parametrize("name", ["person-pool", "person-loads", "person-rules"])
def test_a_person_goes_on_with_the_values_that_they_were_shown(querist, restore, name):
    old = restore(name)
    first = querist.run("resume", "s", input="", code=3)
    assert "as Querist 0.1 read them" in first.stderr
    again = querist.json("resume", "s", input="", code=3)
    assert again["queries"]["total"] >= len(old) and answers(querist) == old


def test_a_persons_answers_outlast_those_of_a_misread_table(querist, restore):
    def of_the_person(lines):
        return [each["example"] for each in map(json.loads, lines) if "human" in each["source"]]
    old = of_the_person(restore("person-ticks"))
    done = querist.run("resume", "s", input="y\n" * 20, code=None)
    assert f"Answers that still hold: {len(old)}." in done.stderr
    assert of_the_person(answers(querist))[:len(old)] == old != []
