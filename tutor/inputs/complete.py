"""Keeping the rows that have every value, and saying which went."""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

from tutor.algebra.columns import Column
from tutor.errors import TutorError
from tutor.inputs import limits
from tutor.inputs.cells import Cells
from tutor.inputs.numbers import Mark

_LISTED = 60


class Complete(NamedTuple):
    columns: list[Column]
    rows: Sequence[int]
    notes: list[str]


def settle(columns: Sequence[Cells], usual: Mapping[str, Mark], seen: Iterable[Mark] = ()) -> None:
    """Settle cells such as 1,234: by their column, else by the others, else by `usual`."""
    marks = {column.mark for column in columns if column.mark} or set(seen)
    if len(marks) == 1:
        usual = dict.fromkeys(".,", marks.pop())
    elif marks:
        usual = {}
    for column in columns:
        column.settle(usual)


def complete_rows(
    columns: Sequence[Cells], names: Sequence[str], row_name: Callable[[int], str] = str
) -> Complete:
    """Drop each row with a missing value. `names` call the columns in the notes."""
    count = columns[0].count
    notes = [note for column in columns for note in column.notes]
    if not any(column.missing for column in columns):
        return Complete([column.column() for column in columns], range(1, count + 1), notes)
    keep = bytearray([1]) * count
    for column, name in zip(columns, names, strict=True):
        dropped = [index + 1 for index in column.missing if keep[index]]
        for row in dropped:
            keep[row - 1] = 0
        shown = [row_name(row) for row in dropped[:_LISTED]]
        if len(dropped) > _LISTED:
            shown.append(f"{len(dropped) - _LISTED:,} more")
        if len(dropped) == 1:
            notes.append(f"Row {shown[0]} is left out because its value of {name} is missing.")
        elif dropped:
            notes.append(
                f"Rows {listed(shown)} are left out because their values of {name} are missing."
            )
    rows = array("l", compress(range(1, count + 1), keep))
    return Complete([column.column(bytes(keep)) for column in columns], rows, notes)


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def too_many_rows(where: str) -> TutorError:
    return TutorError(
        f"{where}: there are more than {limits.ROWS:,} rows, which is the limit. Use a sample."
    )
