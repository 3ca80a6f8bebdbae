"""Tables of text with a header: rosters and students' answers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from tutor.errors import TutorError, quoted
from tutor.inputs import limits
from tutor.inputs.aligned import Aligned, Cutter, phrases, words
from tutor.inputs.complete import too_many_rows
from tutor.inputs.delimited import SEPARATORS, Text
from tutor.inputs.grid import Batch, Grid, Row, filled_width, is_blank, name_key, tidy
from tutor.inputs.sources import NoTable, find_in

# No line holds this, so each line is one cell.
_NO_SEPARATOR = "\x1f"
_LISTED = 8
# The same few names are looked up for every row.
_key = lru_cache(maxsize=256)(name_key)


class Record(NamedTuple):
    line: int
    # One for each name in the header.
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Records:
    name: str
    header: tuple[str, ...]
    rows: tuple[Record, ...]
    # What stood between the cells, or "" in a workbook. It hints at the decimal mark.
    separator: str

    def column(self, name: str) -> int | None:
        """The position of the column with this name, in any letter case."""
        return self._places.get(_key(name))

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name_key(each): place for place, each in reversed([*enumerate(self.header)])}

    def where(self, record: Record) -> str:
        return f"{self.name}, {'line' if self.separator else 'row'} {record.line}"


def read_records(path: Path, known: Collection[str], sheet: str | None = None) -> Records:
    """The table under the row that holds most of the `known` column names."""
    keys = {name_key(name) for name in known}

    def find(grid: Grid) -> Records:
        (lines, rows), _ = grid.head()
        counts = [_known(row, keys) for row in rows[: limits.TITLE_LINES]]
        if not any(counts):
            names = ", ".join(quoted(name) for name in sorted(known)[:_LISTED])
            raise NoTable(
                f"{grid.name} has no header. Put a row of column names above the table, "
                f"such as {names}."
            )
        top = counts.index(max(counts))
        return _records(grid, lines[top], rows[top], Batch(lines[top + 1 :], rows[top + 1 :]), keys)

    return find_in(path, str(path), sheet, limits.RECORDS_BYTES, lambda t: _cut(t, keys), find)


def _known(row: Row, keys: set[str]) -> int:
    return len(keys.intersection(map(name_key, row)))


def _cut(text: Text, keys: set[str]) -> Grid:
    """Cut at whatever sets most known names apart in the header."""
    if text.declared:
        return text.grid(text.declared)
    options: list[tuple[int, Grid]] = []
    for separator in (*SEPARATORS, _NO_SEPARATOR):
        rows = text.sample_rows(separator)
        found = [_known(row, keys) for row in rows if len(row) > 1 or separator == _NO_SEPARATOR]
        options.append((max(found, default=0), text.grid(separator)))
    for cutter, least in ((phrases, 1), (words, 2)):
        plain = [line for line in text.sample if not any(mark in line for mark in SEPARATORS)]
        header = max(map(cutter, plain), key=lambda row: _known(row, keys), default=[])
        if _known(header, keys) >= least:
            # Under `id name`, the words left over belong to the name.
            others: list[Cutter] = [words]
            if name_key(header[-1]).endswith("name"):
                others.append(partial(str.split, maxsplit=len(header) - 1))
            aligned = Aligned(cutter, len(header), others)
            options.append((_known(header, keys), text.aligned_grid(aligned)))
    return max(options, key=lambda option: option[0])[1]


def _records(grid: Grid, top: int, names: Row, first: Batch, keys: set[str]) -> Records:
    width = filled_width(names)
    header = tuple(map(tidy, names[:width]))
    _refuse_repeats(grid.place(top), header, keys)
    records = []
    for batch in chain([first], grid.batches):
        for line, row in zip(*batch, strict=True):
            is_short = len(row) < width and grid.separator == " " and not is_blank(row)
            if is_short or (len(row) > len(names) and filled_width(row) > width):
                raise grid.misfit(line, row, width)
            cells = (*map(tidy, row[:width]), *[""] * (width - len(row)))
            if any(cells):
                records.append(Record(line, cells))
        if len(records) > limits.ROWS:
            raise too_many_rows(grid.name)
    return Records(grid.name, header, tuple(records), grid.separator)


def _refuse_repeats(where: str, header: Sequence[str], keys: set[str]) -> None:
    seen = set()
    for name in header:
        if name_key(name) in seen:
            raise TutorError(
                f"{where}: two columns are named {quoted(name)}. Remove or rename one."
            )
        seen |= {name_key(name)} & keys
