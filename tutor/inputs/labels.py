"""A label column, kept as a few long strings: a million short ones would take 60 MB."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import overload

from tutor.inputs.grid import tidy


class Labels(Sequence[str]):
    def __init__(self) -> None:
        # The positions, counted from 1, of the rows that are shown.
        self.rows: Sequence[int] = ()
        self._count = 0
        self._starts: list[int] = []
        self._batches: list[str] = []
        self._open: tuple[int, list[str]] = (-1, [])

    def extend(self, cells: Sequence[str]) -> None:
        text = "\n".join(cells)
        if text.count("\n") >= len(cells):
            text = "\n".join(map(tidy, cells))
        self._starts.append(self._count)
        self._batches.append(text)
        self._count += len(cells)

    def of_row(self, row: int) -> str:
        batch = bisect_right(self._starts, row - 1) - 1
        if batch != self._open[0]:
            self._open = batch, self._batches[batch].split("\n")
        label = tidy(self._open[1][row - 1 - self._starts[batch]])
        # A printed table may carry its row numbers into the labels: `2  Alaska`.
        return re.sub(rf"^{row} (?=\D)", "", label) if self._batches[0].startswith("1 ") else label

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return [self.of_row(row) for row in self.rows[index]]
        return self.of_row(self.rows[index])
