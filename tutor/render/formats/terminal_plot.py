"""Draws a figure in character cells."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tutor.derivation.figures import Series, Spot
from tutor.render.document import Chart, Spans
from tutor.render.layout.nodes import Math
from tutor.render.printers.text import width

_COLUMNS, _ROWS, _TEST_ROWS = 56, 15, 9
# Each role's mark in Unicode and in ASCII.
_MARKS = {
    "data": "●o",
    "flagged": "◆#",
    "mean": "++",
    "statistic": "▲^",
    "fit": "·.",
    "compared": "~~",
    "mean-band": "--",
    "prediction-band": "==",
    "reference": "::",
    "error": "│|",
    "rejection": "░/",
}
# The axes: upright, tick on it, corner, level, tick on that.
_FRAMES = ("│┤└─┬", "|++-+")


class _Scale(NamedTuple):
    """From a place between 0 and 1 to a cell."""

    length: float
    start: float

    @staticmethod
    def even(cells: int, ticks: Sequence[tuple[float, Math]]) -> "_Scale":
        """About that many cells, such that every tick is at the middle of one."""
        if len(ticks) < 2:
            return _Scale(cells - 1, 0)
        first, step = ticks[0][0], ticks[1][0] - ticks[0][0]
        length = max(1, round(step * (cells - 1))) / step
        return _Scale(length, round(first * length) - first * length)

    def cell(self, place: float) -> int:
        return max(0, round(self.start + place * self.length))


def draw(
    chart: Chart,
    page: int,
    ascii_only: bool,
    on_digits: str,
    plain: Callable[[Spans | Math], str],
    paint: Callable[[str, str], str],
) -> Iterator[str]:
    upright, y_tick, corner, level, x_tick = list(_FRAMES[ascii_only])
    up = _Scale.even(_ROWS if chart.y_ticks else _TEST_ROWS, chart.y_ticks)
    y_labels = {up.cell(place): plain(label) for place, label in chart.y_ticks}
    margin = 2 + max(map(width, y_labels.values()), default=0)
    across = _Scale.even(max(20, min(_COLUMNS, page - margin - 12)), chart.x_ticks)
    rows, columns = up.cell(1) + 1, across.cell(1) + 1
    cells: dict[tuple[int, int], str] = {}
    # Shading goes over the curve, which would hide it wherever it is one cell high.
    for series in sorted(chart.figure.series, key=lambda each: each.shape in ("area", "dots")):
        mark = _MARKS[series.role][ascii_only]
        for cell, count in Counter(_cells(series, across, up)).items():
            if series.role == "data":
                cells[cell] = str(count) if 1 < count < 10 and chart.figure.length <= 60 else mark
            elif series.role != "mean" or cells.get(cell, "").startswith(("\x1b", "·", ".")):
                cells[cell] = mark if series.shape == "dots" else paint(mark, "line")
            else:
                cells.setdefault(cell, mark)
    if chart.y_label:
        yield "  " + plain(chart.y_label)
    for row in reversed(range(rows)):
        label = y_labels.get(row, "")
        start = " " * (margin - width(label)) + label + " " + (y_tick if label else upright)
        yield start + "".join(cells.get((column, row), " ") for column in range(columns))
    x_labels = {across.cell(place): plain(label) for place, label in chart.x_ticks}
    axis = "".join(x_tick if column in x_labels else level for column in range(columns))
    yield " " * (margin + 1) + corner + axis
    line = ""
    for column, label in x_labels.items():
        start_at = max(0, margin + 2 + column - (width(label) - 1) // 2)
        if start_at > width(line) and start_at + width(label) <= page:
            line += " " * (start_at - width(line)) + label
    yield line
    label = plain(chart.x_label)
    yield " " * max(2, margin + 2 + (columns - width(label)) // 2) + label
    for role, text in chart.legend.items():
        yield " " * (margin + 2) + f"{_MARKS[role][ascii_only]} {plain(text)}"
    if any(mark.isdigit() for mark in cells.values()):
        yield " " * (margin + 2) + on_digits


def _cells(series: Series, across: _Scale, up: _Scale) -> Iterator[tuple[int, int]]:
    def cell(spot: Spot) -> tuple[int, int]:
        return across.cell(spot[0]), up.cell(spot[1])

    if series.shape == "dots":
        yield from map(cell, series.spots)
        return
    ends = list(pairwise(series.spots))
    for (x0, y0), (x1, y1) in ends[::2] if series.shape == "segments" else ends:
        count = 1 + int(max(abs(x1 - x0) * across.length, abs(y1 - y0) * up.length))
        for index in range(count + 1):
            column, row = cell((x0 + (x1 - x0) * index / count, y0 + (y1 - y0) * index / count))
            yield from (
                (column, each) for each in range(0 if series.shape == "area" else row, row + 1)
            )
