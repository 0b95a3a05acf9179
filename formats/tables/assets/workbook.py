"""Prints a sheet of a workbook as CSV. Arguments: the file, and perhaps the sheet.

The first record has the sheet's name, and then those of the others that are visible. The last
has, for each column, the last line that shows its numbers to be text, or 0.
A fault in the file is a line on stderr, with exit code 2.
"""

import csv
import datetime
import io
import itertools
import re
import sys
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, NoReturn

import openpyxl  # type: ignore[import]
from openpyxl.utils import range_boundaries  # type: ignore[import]
from openpyxl.utils.escape import unescape  # type: ignore[import]

MOST_BYTES = 1 << 30
MOST_CELLS = 1 << 29
NUMBER = re.compile(r"[-+]?[0-9][0-9.,]*([eE][-+]?[0-9]+)?")
USUAL_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]*[1-9])?")


def refuse(cause: str) -> NoReturn:
    print(cause, file=sys.stderr)
    sys.exit(2)


def number_text(number: float, form: str) -> str:
    """As in the sheet's CSV, but never rounded."""
    if "%" in re.sub(r'"[^"]*"|\\.', "", form):
        return f"{number * 100:.15g}%"
    if fixed := re.fullmatch(r"(0+)(?:\.(0+))?", form):
        decimals = len(fixed[2] or "")
        text = f"{number:0{len(form)}.{decimals}f}"
        if float(text) == number and abs(number) < 1e15:
            return text
    # A spreadsheet keeps 15 digits.
    return f"{number:.15g}" if isinstance(number, float) else str(number)


def text_of(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, (int, float)):
        return number_text(value, cell.number_format or "")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(unescape(str(value))).replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")


def rows_of(sheet: Any) -> Any:
    sheet.reset_dimensions()  # Some programs write a wrong size.
    return sheet.iter_rows()


def is_filled(sheet: Any) -> bool:
    return any(cell.value is not None for row in rows_of(sheet) for cell in row)


def is_notes(sheet: Any) -> bool:
    """Whether no two rows have several cells, as on a cover or a sheet of remarks."""
    wide = (row for row in rows_of(sheet) if sum(cell.value is not None for cell in row) > 1)
    return len(list(itertools.islice(wide, 2))) < 2


def chosen(sheets: list[Any], wanted: str) -> Any:
    names = [sheet.title.strip().casefold() for sheet in sheets]
    numbers = [str(i + 1) for i in range(len(sheets))]
    for known in (names, numbers):
        if wanted.strip().casefold() in known:
            return sheets[known.index(wanted.strip().casefold())]
    refuse(f'there is no sheet "{wanted}"; the sheets are ' + ", ".join(s.title for s in sheets))


def refuse_unsaved_results(path: str, title: str, gaps: set[str]) -> None:
    """A program that writes a formula may leave its result for a spreadsheet to work out."""
    for row in rows_of(openpyxl.load_workbook(path, read_only=True)[title]):
        for cell in row:
            if cell.data_type == "f" and cell.coordinate in gaps:
                refuse(f"the formula in {title}!{cell.coordinate} has no saved result; "
                       "open the workbook in a spreadsheet program, and save it again")


def merged_ranges(sheet: Any) -> dict[int, list[tuple[int, int, int]]]:
    """By first row: the columns, as a slice has them, and the last row."""
    with sheet._get_source() as source:  # A sheet that is only read does not list them.
        names = re.findall(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""",
                           source.read())
    ranges: dict[int, list[tuple[int, int, int]]] = {}
    for name in names:
        left, top, right, bottom = range_boundaries(name.decode())
        ranges.setdefault(top, []).append((left - 1, right, bottom))
    return ranges


def texts_of(sheet: Any) -> Iterator[tuple[Any, list[str]]]:
    """Each row with its texts. A merged cell has its value in all that it covers; but a title
    above the header stays in one column."""
    ranges = merged_ranges(sheet)
    covered: list[tuple[int, int, int, str]] = []
    is_past_header = False
    for number, row in enumerate(rows_of(sheet), 1):
        cells = [text_of(cell) for cell in row]
        starting = [each for each in ranges.get(number, []) if each[0] < len(cells)]
        covered = [each for each in covered if each[2] >= number]
        covered += [(left, right if is_past_header else left + 1, bottom, cells[left])
                    for left, right, bottom in starting]
        for left, right, _, text in covered:
            cells += [""] * (right - len(cells))
            cells[left:right] = [text] * (right - left)
        if sum(map(bool, cells)) > 1 and all(right == left + 1 for left, right, _ in starting):
            is_past_header = True
        yield row, cells


class TextNumbers:
    """Finds the columns whose numbers are all text, or have one that a number would not spell."""

    def __init__(self) -> None:
        self.with_numbers: set[int] = set()
        self.last_text: dict[int, int] = {}
        self.last_unusual: dict[int, int] = {}

    def add(self, row: Any, line: int) -> None:
        for column, cell in enumerate(row):
            if isinstance(cell.value, (int, float)):
                self.with_numbers.add(column)
            elif isinstance(cell.value, str) and NUMBER.fullmatch(cell.value.strip()):
                self.last_text[column] = line
                if not USUAL_NUMBER.fullmatch(cell.value.strip()):
                    self.last_unusual[column] = line

    def last_line(self, column: int) -> int:
        return (self.last_unusual if column in self.with_numbers else self.last_text).get(column, 0)


def print_sheet(path: str, sheet: Any) -> None:
    lines, width, line_number = [], 0, 1
    gaps: set[str] = set()
    text_numbers = TextNumbers()
    for row, cells in texts_of(sheet):
        gaps.update(cell.coordinate for cell in row
                    if cell.value is None and cell.data_type == "n" and hasattr(cell, "row"))
        text_numbers.add(row, line_number)
        while cells and not cells[-1]:
            cells.pop()
        line = io.StringIO()
        csv.writer(line, lineterminator="\n").writerow(cells)
        lines.append((line.getvalue()[:-1], len(cells)))
        line_number += line.getvalue().count("\n")
        width = max(width, len(cells))
        if cells and len(lines) * width > MOST_CELLS:
            refuse(f"past the limit of {MOST_CELLS} cells")
    if gaps:
        refuse_unsaved_results(path, sheet.title, gaps)
    while lines and lines[-1][1] == 0:
        lines.pop()
    for text, count in lines:
        print(text + "," * (width - max(count, 1)))
    print(",".join(str(text_numbers.last_line(column)) for column in range(width)), end="")


def main(path: str, *wanted: str) -> None:
    with zipfile.ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
            refuse("past the limit of 1 GiB on a file, once it is unpacked")
    sheets = openpyxl.load_workbook(path, read_only=True, data_only=True).worksheets
    if wanted:
        shown = [chosen(sheets, wanted[0])]
    else:
        shown = [sheet for sheet in sheets if sheet.sheet_state == "visible" and is_filled(sheet)]
        shown.sort(key=is_notes)
    if not shown:
        refuse("every visible sheet of this workbook is empty")
    csv.writer(sys.stdout, lineterminator="\n").writerow(sheet.title for sheet in shown)
    print_sheet(path, shown[0])


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # They are about styles and extensions.
    try:
        main(*sys.argv[1:])
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        refuse(error.strerror)
    except Exception as error:
        refuse(f"this cannot be read as a workbook ({error}); save it again as .xlsx, "
               "with no password, or save the sheet as CSV")
