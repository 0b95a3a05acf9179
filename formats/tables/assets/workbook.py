"""Prints a sheet of a workbook as CSV. Arguments: the file, and perhaps the sheet.

The first record has the sheet's name, and then those of the others that are visible.
A fault in the file is a line on stderr, with exit code 2.
"""

import csv
import datetime
import io
import itertools
import sys
import warnings
import zipfile
from typing import Any, NoReturn

import openpyxl  # type: ignore[import]
from openpyxl.utils.escape import unescape  # type: ignore[import]

MOST_BYTES = 1 << 30
MOST_CELLS = 1 << 29


def refuse(cause: str) -> NoReturn:
    print(cause, file=sys.stderr)
    sys.exit(2)


def text_of(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        return f"{value:.15g}"  # The digits that a spreadsheet shows.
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


def print_sheet(path: str, sheet: Any) -> None:
    lines, width = [], 0
    gaps: set[str] = set()
    for row in rows_of(sheet):
        cells = [text_of(cell.value) for cell in row]
        gaps.update(cell.coordinate for cell in row
                    if cell.value is None and cell.data_type == "n" and hasattr(cell, "row"))
        while cells and not cells[-1]:
            cells.pop()
        line = io.StringIO()
        csv.writer(line, lineterminator="\n").writerow(cells)
        lines.append((line.getvalue()[:-1], len(cells)))
        width = max(width, len(cells))
        if cells and len(lines) * width > MOST_CELLS:
            refuse(f"past the limit of {MOST_CELLS} cells")
    if gaps:
        refuse_unsaved_results(path, sheet.title, gaps)
    while lines and lines[-1][1] == 0:
        lines.pop()
    for text, count in lines:
        print(text + "," * (width - max(count, 1)))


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
