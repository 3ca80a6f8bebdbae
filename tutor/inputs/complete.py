"""Keeping the rows that have every value, and saying which went."""

import re
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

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
    columns: Sequence[Cells],
    names: Sequence[str],
    row_name: Callable[[int], str] = str,
    left_out: Sequence[int] = (),
) -> Complete:
    """Drop the rows `left_out`, and each with a missing value. `names` call the columns."""
    count = columns[0].count
    notes = [note for column in columns for note in column.notes]
    if not left_out and not any(column.missing for column in columns):
        return Complete([cells.column for cells in columns], range(1, count + 1), notes)
    keep = bytearray([1]) * count
    for index in left_out:
        keep[index] = 0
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
    runs = [run.span() for run in re.finditer(b"\1+", keep)]
    rows: Sequence[int] = range(1, keep.count(1) + 1)
    if keep.find(0) < len(rows):
        rows = array("l", chain.from_iterable(range(a + 1, b + 1) for a, b in runs))
        if any(column.missing for column in columns):
            notes.append("From here on, only the rows that remain are counted.")
    shorter = [
        Column(_kept(whole.numerators, runs), whole.denominator, _kept(whole.places, runs))
        for whole in (cells.column for cells in columns)
    ]
    return Complete(shorter, rows, notes)


def _kept(values: Any, runs: list[tuple[int, int]]) -> Any:
    """The runs of a list or an array, joined in one of the same kind."""
    kept = values[:0]
    for start, stop in runs:
        kept += values[start:stop]
    return kept


def letters(predictors: int) -> list[str]:
    """What notes call the predictors and the response."""
    return ["x", "y"] if predictors == 1 else [*(f"x{i + 1}" for i in range(predictors)), "y"]


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def too_many_rows(where: str) -> TutorError:
    return TutorError(
        f"{where}: there are more than {limits.ROWS:,} rows, which is the limit. Use a sample."
    )
