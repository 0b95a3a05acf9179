"""Workbooks, as two libraries write them."""

import datetime

import openpyxl
import pytest
import xlsxwriter

HEADER = ["Città", "Size", "Wet", "Day", "Twice", "Go"]
ROWS = [["Forlì, <FC>", 1.5, True, datetime.date(2024, 3, 1), 3, "yes"],
        ["Roma", 1e-7, False, datetime.date(2024, 3, 2), 2, "no"],
        ["Roma", 0.1 + 0.2, None, datetime.date(2024, 3, 1), 7, "yes"]]
CSV = ('Città,Size,Wet,Day,Twice,Go\n"Forlì, <FC>",1.5,yes,2024-03-01,3,yes\n'
       "Roma,1e-07,no,2024-03-02,2,no\nRoma,0.3,,2024-03-01,7,yes\n")


def learned(querist, *table):
    result = querist.json("learn", "candidate-elimination", "--label", "Go", "--examples", *table)
    return result["schema"], result["concept"]


@pytest.mark.parametrize("inline_strings", [False, True])
def test_a_sheet_gives_what_its_csv_gives(querist, inline_strings):
    options = {"constant_memory": inline_strings, "default_date_format": "dd.mm.yy"}
    with xlsxwriter.Workbook(querist.folder / "t.xlsx", options) as book:
        book.add_worksheet("Read me").write("A1", "The data is on the next sheet.")
        sheet = book.add_worksheet("Data")
        sheet.write("B1", "Weather in March")
        sheet.write_row(2, 1, HEADER)
        for i, row in enumerate(ROWS):
            sheet.write_row(3 + i, 1, row)
            sheet.write_formula(3 + i, 5, "=1+1", None, row[4])
    assert learned(querist, "t.xlsx") == learned(querist, querist.write("t.csv", CSV))


def test_a_sheet_is_chosen_by_name_or_number(querist):
    book = openpyxl.Workbook()
    for title, rows in (("Lamps", [["plug"], [1]]), ("Kettles", [["heat"], [1]])):
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(querist.folder / "t.xlsx")
    first = querist.run("basis", "t.xlsx")
    assert "true -> plug" in first.stdout and "--sheet chooses another: Kettles" in first.stderr
    for wanted in ("kettles", 3):
        assert "true -> heat" in querist.run("basis", "t.xlsx", "--sheet", wanted).stdout
    assert "Lamps, Kettles" in querist.run("basis", "t.xlsx", "--sheet", "Pots", code=2).stderr


def test_a_formula_with_no_saved_result_is_refused(querist):
    book = openpyxl.Workbook()
    for row in (["A", "B"], [1, "=A2"]):
        book.active.append(row)
    book.save(querist.folder / "t.xlsx")
    assert "Sheet!B2 has no saved result" in querist.run("basis", "t.xlsx", code=2).stderr


def test_what_is_no_workbook_is_refused(querist):
    querist.write("t.xlsx", "A,B\n1,0\n")
    assert "cannot be read as a workbook" in querist.run("basis", "t.xlsx", code=2).stderr
    assert "No such file" in querist.run("basis", "none.xlsx", code=2).stderr


def workbook(querist, rows, formats=(), merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell, form in formats:
        book.active[cell].number_format = form
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(querist.folder / "t.xlsx")
    return "t.xlsx"


def test_a_number_is_read_as_it_is_shown_but_never_rounded(querist):
    book = workbook(querist, [["Load", "Os", "Zip", "Go"], [0.9, 22.1, 2134, "yes"],
                              [0.07, 20.045, 10001, "no"]],
                    [("A2", "0%"), ("A3", "0.0%"), ("B2", "0.00"), ("B3", "0.00"), ("C2", "00000")])
    shown = "Load,Os,Zip,Go\n90%,22.10,02134,yes\n7%,20.045,10001,no\n"
    assert learned(querist, book) == learned(querist, querist.write("t.csv", shown))


def test_a_number_that_is_stored_as_text_stays_text(querist):
    book = workbook(querist, [["Two\nlines"], ["Code", "Python", "2020", "Go"],
                              ["10", 3.9, 10, "yes"], ["40", "3.10", 40, "no"]])
    code, python, year = learned(querist, book)[0]
    assert (code["kind"], code["values"]) == ("nominal", ["10", "40"])
    assert python["values"] == ["3.9", "3.10"] and year["kind"] == "integer"


def test_a_merged_cell_or_an_error_lets_no_row_pass(querist):
    querist.write("t.constraints", "Os: mac, linux\nN: 0..9\nM: 0..9\nOs = mac -> N <= 3\nM <= 7")
    rows = [["Our builds"], ["Os", "N", "M"], ["mac", 1, 1], [None, 5, 1], ["linux", 8],
            ["linux", 2]]
    book = workbook(querist, rows, merged=["A1:C1", "A3:A4", "B5:C5", "B6:C6"])
    checked = querist.json("check", "t.constraints", book, code=1)["rows"]
    assert [(row["valid"], row["complete"]) for row in checked] == [
        (True, True), (False, True), (False, True), (True, True)]
    book = workbook(querist, [["Os", "N", "M"], ["mac", "#DIV/0!", 1]])
    assert ':2: the column "N" has the error' in querist.run(
        "check", "t.constraints", book, code=2).stderr
