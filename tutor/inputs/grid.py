"""Rows of text cells, whatever they came from, handed over a batch at a time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from tutor.errors import TutorError
from tutor.files import clean_text
from tutor.inputs import limits
from tutor.inputs.numbers import Mark, is_missing, is_number

Row = Sequence[str]
Kind = Literal["number", "missing", "text"]

_ONES = str.maketrans("23456789", "11111111")
_END = "\0"
_HEAD_CELLS = 100_000


class Batch(NamedTuple):
    lines: Sequence[int]
    rows: Sequence[Row]


class Rectangle(Sequence[Row]):
    """Rows of one width, cut from their text in one go and kept in one list."""

    def __init__(self, text: str, cells: list[str], width: int) -> None:
        self.text, self.cells, self.width = text, cells, width

    @staticmethod
    def cut(text: str, separator: str | None) -> "Rectangle | None":
        """The rows, if the lines are all alike. With no separator, spaces part the cells."""
        if _END in text:
            return None
        count, between = text.count("\n"), separator or " "
        cells = text.replace("\n", between + _END + between).split(separator)
        width = cells.index(_END)
        is_even = width > 1 and len(cells) == count * (width + 1) + bool(separator)
        if is_even and cells[width :: width + 1].count(_END) == count:
            return Rectangle(text, cells, width)
        return None

    def __len__(self) -> int:
        return len(self.cells) // (self.width + 1)

    def __getitem__(self, index: Any) -> Any:
        at = range(0, len(self) * (self.width + 1), self.width + 1)[index]
        if isinstance(index, slice):
            return [self.cells[i : i + self.width] for i in at]
        return self.cells[at : at + self.width]

    def __iter__(self) -> Iterator[Row]:
        rows: list[Row] = self[:]
        return iter(rows)


def column_of(rows: Sequence[Row], column: int) -> list[str]:
    if isinstance(rows, Rectangle):
        return rows.cells[column : len(rows) * (rows.width + 1) : rows.width + 1]
    return list(map(itemgetter(column), rows))


def widths_of(rows: Sequence[Row]) -> set[int]:
    return {rows.width} if isinstance(rows, Rectangle) else set(map(len, rows))


@dataclass
class Grid:
    name: str
    batches: Iterator[Batch]
    # Empty where the cells came ready cut, as a workbook's do.
    separator: str = ""
    # The decimal mark, where the source is sure of it.
    mark: Mark | None = None
    sheet: str = ""
    # R's write.table quotes its row numbers, and gives them no name in the header.
    quotes_row_numbers: bool = False
    # What messages call a place down the grid and a place across it.
    down: str = "line"
    across: str = "column"

    def place(self, line: int) -> str:
        return f"{self.name}, {self.down} {line}"

    def head(self) -> tuple[Batch, bool]:
        """Take the first rows that are not blank, and say whether they are all there is."""
        lines: list[int] = []
        rows: list[Row] = []
        cells = 0
        for batch in self.batches:
            for line, row in zip(*batch, strict=True):
                if len(row) > limits.COLUMNS:
                    raise TutorError(
                        f"{self.place(line)}: there are more than {limits.COLUMNS:,} cells in one "
                        "row, which is the limit. Put each variable in a column."
                    )
                if not is_blank(row):
                    lines.append(line)
                    rows.append(row)
                    cells += len(row)
            if len(rows) > 2 * limits.TITLE_LINES or (cells > _HEAD_CELLS and len(rows) > 20):
                return Batch(lines, rows), False
        return Batch(lines, rows), True

    def misfit(self, line: int, row: Row, width: int) -> TutorError:
        """The error for a row whose cells cannot be matched with the columns."""
        if self.separator == ",":
            fix = 'Put quotes around a value that holds a comma, as in "1,234".'
        elif self.separator == " ":
            fix = "Write NA for a missing value, and put quotes around a name with spaces."
        else:
            fix = "Give every row the same cells."
        cells = "1 cell" if len(row) == 1 else f"{len(row)} cells"
        return TutorError(f"{self.place(line)} has {cells}, but the table has {width}. {fix}")


def kind(cell: str) -> Kind:
    return _kind_of_shape(cell.translate(_ONES))


@lru_cache(maxsize=4096)
def _kind_of_shape(shape: str) -> Kind:
    return "missing" if is_missing(shape) else "number" if is_number(shape) else "text"


def count_numbers(row: Row) -> int:
    return sum(kind(cell) == "number" for cell in row)


def is_blank(row: Row) -> bool:
    return not "".join(row).strip()


def cell_at(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def filled_width(row: Row) -> int:
    """The row's length without the blank cells at its end."""
    return next((i for i in range(len(row), 0, -1) if row[i - 1].strip()), 0)


def tidy(cell: str) -> str:
    """A cell's text on one line, fit to print."""
    return " ".join(clean_text(cell).split())


def name_key(name: str) -> str:
    """What two spellings of one column's name have in common."""
    return re.sub(r"[\s_]+", " ", tidy(name).casefold())
