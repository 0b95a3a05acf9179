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
       "Roma,1e-7,no,2024-03-02,2,no\nRoma,0.3,,2024-03-01,7,yes\n")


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
