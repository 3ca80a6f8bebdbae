"""The sheets of an xlsx, xls or ods workbook as grids of text."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from itertools import islice
from typing import IO, TYPE_CHECKING

from tutor.errors import TutorError, quoted, unknown
from tutor.inputs import limits
from tutor.inputs.complete import too_many_rows
from tutor.inputs.grid import Batch, Grid, name_key, tidy

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'c (?:[^<>]*? )?r="([A-Z]{1,3})([0-9]{1,9})"[^<>/]*>')
_BATCH = 2000


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def sheet_grids(data: bytes, name: str, sheet: str | None) -> list[Grid]:
    """The sheet asked for, by name or number, or else every visible sheet that is not empty."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if len(data) > limits.WORKBOOK_BYTES:
        raise _too_large(name, f"is larger than {limits.WORKBOOK_BYTES // limits.MEGABYTE} MB")
    with _readable(name):
        if data.startswith(_ZIP):
            _check_size(data, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
        titles = [tab.name for tab in tabs if tab.visible == SheetVisibleEnum.Visible]
        if sheet is not None:
            titles = [_chosen(sheet, titles, [tab.name for tab in tabs])]
        sheets = [book.get_sheet_by_name(title, load_merged_cells=False) for title in titles]
    if sum(each.height * each.width for each in sheets) > limits.WORKBOOK_CELLS:
        raise _too_many_cells(name)
    if any(each.height > limits.ROWS + limits.TITLE_LINES for each in sheets):
        raise too_many_rows(name)
    grids = [_grid(each, name, len(tabs) > 1) for each in sheets if each.start is not None]
    if not grids:
        raise TutorError(f"{name} is empty. Put the table in it, or choose another sheet.")
    return grids


def _chosen(sheet: str, visible: list[str], titles: list[str]) -> str:
    for title in titles:
        if name_key(title) == name_key(sheet):
            return title
    numbered = {str(number): title for number, title in enumerate(visible, 1)}
    if sheet.strip() in numbered:
        return numbered[sheet.strip()]
    raise unknown("sheet", sheet, map(tidy, titles))


def _grid(sheet: "CalamineSheet", name: str, is_one_of_several: bool) -> Grid:
    title = tidy(sheet.name) if is_one_of_several else ""
    grid = Grid(f"{name}, sheet {quoted(title)}" if title else name, iter(()), sheet=title)
    grid.batches, grid.down = _batches(sheet, grid), "row"
    return grid


def _batches(sheet: "CalamineSheet", grid: Grid) -> Iterator[Batch]:
    with _readable(grid.name):
        rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        done = 0
        while batch := list(islice(rows, _BATCH)):
            # A stored 1.234 is no thousand, whatever the cells typed as text look like.
            if not grid.mark and any(type(v) is float and v % 1 for row in batch for v in row):
                grid.mark = "."
            texts = [list(map(_text, row)) for row in batch]
            yield Batch(range(done + 1, done + len(batch) + 1), texts)
            done += len(batch)


def _text(value: object) -> str:
    if isinstance(value, float):
        # Spreadsheets keep 15 digits; those beyond are noise from binary arithmetic.
        return str(int(value)) if value.is_integer() and abs(value) < 2**53 else f"{value:.15g}"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(getattr(value, "value", value))  # an error cell has its code there


def _check_size(data: bytes, name: str) -> None:
    """Refuse before loading: a sheet is held as a full rectangle, however few cells it fills."""
    from zipfile import ZipFile

    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_WORKBOOK_BYTES:
            most = limits.UNPACKED_WORKBOOK_BYTES // limits.MEGABYTE
            raise _too_large(name, f"unpacks to more than {most} MB")
        cells = 0
        for part in archive.namelist():
            with archive.open(part) as xml:
                if part == "content.xml":
                    cells += _ods_cells(xml)
                elif "sheet" in part.lower() and part.lower().endswith(".xml"):
                    cells += _xlsx_cells(xml)
        if cells > limits.WORKBOOK_CELLS:
            raise _too_many_cells(name)


def _xlsx_cells(xml: IO[bytes]) -> int:
    height, width, rest = 0, 0, b""
    while chunk := xml.read(limits.MEGABYTE):
        found = _FILLED_CELL.findall(rest + chunk)
        rest = chunk[-200:]
        height = max([height, *(int(row) for _, row in found)])
        for letters in {letters for letters, _ in found}:
            width = max(width, sum((c - 64) * 26**i for i, c in enumerate(letters[::-1])))
    return height * width


def _ods_cells(xml: IO[bytes]) -> int:
    """The area out to the last filled cells. One element may stand for a million repeats."""
    from xml.parsers.expat import ParserCreate

    cells = height = width = row = column = 0

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal cells, height, width, row, column
        if tag == "table:table":
            cells, height, width, row = cells + height * width, 0, 0, 0
        elif tag == "table:table-row":
            row, column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag.endswith("table-cell"):
            column += int(attributes.get("table:number-columns-repeated", 1))
            if any(key.startswith("office:") for key in attributes):
                height, width = row, max(width, column)

    parser = ParserCreate()
    parser.StartElementHandler = enter
    parser.ParseFile(xml)
    return cells + height * width


@contextmanager
def _readable(name: str) -> Iterator[None]:
    try:
        yield
    except (TutorError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException:  # calamine reports some damage as a panic, which is no Exception
        raise TutorError(
            f"{name} cannot be read as a workbook: it is damaged, has a password, or is another "
            "kind of file. Save it again as .xlsx or CSV."
        ) from None


def _too_large(name: str, reason: str) -> TutorError:
    return TutorError(f"{name} {reason}, which is the limit for a workbook. Save it as CSV.")


def _too_many_cells(name: str) -> TutorError:
    return TutorError(
        f"{name} spans more than {limits.WORKBOOK_CELLS:,} cells, which is the limit for a "
        "workbook. Delete any stray cell far from the table, or save the table as CSV."
    )
