"""Fits working, tables and figures to a printed page, for the formats that are typeset."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from tutor.render.document import Cell, Chart, Inline, Span, Spans, Table, Work
from tutor.render.layout import breaking
from tutor.render.layout.breaking import Line, ems
from tutor.render.layout.nodes import Math
from tutor.render.printers.text import width as columns_of

# Lengths are in ems of the 10-point text. A figure's words are set at 8 points.
_INDENT, _SMALL = 1.8, 0.8
_WIDEST_WORDS, _LEGEND = 19.0, 12.0
# A table with more rows than this, or working with more lines, may run over a page's end.
_ROWS_KEPT, _LINES_KEPT = 16, 4
# A browser and Typst would both break a line after the sign of −$8,170.
SIGNED_MONEY = re.compile(r"(−[$€£¥₹][0-9])")
_LONG_WORD = re.compile(r"\S{21,}")


@dataclass(frozen=True)
class Frame:
    """Where a chart's pieces go, in points."""

    width: float
    height: float
    # The room to the left of the plot for the ticks' labels.
    gutter: float
    # And to its right, for a label that stands out past its end.
    overhang: float
    # The length at which the label up the side wraps, or 0 for a letter, which is not turned.
    label: float
    # The height of the label across.
    caption: float
    # The legend's width, and whether there is room for it beside the plot.
    legend: float
    beside: bool
    # Those of the ticks across whose labels do not run into one another.
    x_ticks: tuple[tuple[float, Math], ...]


@dataclass(frozen=True)
class Page:
    # The same on either paper.
    width: float = 48.5

    @property
    def room(self) -> float:
        return self.width - _INDENT

    def lines(self, work: Work) -> list[Line]:
        return breaking.lines(work.chains, ems, self.room)

    def runs(self, lines: list[Line]) -> list[list[Line]]:
        """The working's lines, in runs that each stay on one page."""
        runs: list[list[Line]] = [[]]
        for index, line in enumerate(lines):
            full = _LINES_KEPT * (1 if line.left else 3)
            if len(runs[-1]) >= full and len(lines) - index > 2:
                runs.append([])
            runs[-1].append(line)
        return runs

    def overflows(self, lines: list[Line]) -> bool:
        left = max(ems(line.left) if line.left else 0 for line in lines)
        return left + max(ems(line.right) + line.runs_on for line in lines) > self.room

    def pieces(self, table: Table) -> list[Table]:
        return table.split(_cell_ems, _gap(table), self.room - _gap(table))

    def is_wide(self, table: Table) -> bool:
        """Even as a piece: one column is too much for the page."""
        return sum(self.widths(table)) > self.room

    def is_short(self, table: Table) -> bool:
        return len(table.rows) <= _ROWS_KEPT

    def widths(self, table: Table) -> list[float]:
        return [each + _gap(table) for each in table.widths(_cell_ems)]

    def widest(self, table: Table) -> list[Cell]:
        return [max(column, key=_cell_ems) for column in zip(*table.rows, strict=True)]

    def wrapped(self, table: Table) -> list[float]:
        """For each column, the width at which its words wrap, or 0 if they need not."""
        widths = table.widths(lambda cell: _text_ems(cell.text) * _has_words(cell))
        return [_WIDEST_WORDS * (each > _WIDEST_WORDS) for each in widths]

    def frame(self, chart: Chart) -> Frame:
        if not chart.figure.series:
            width, height = 32.0, 20.0
        else:
            width, height = 23.0, 10.4 if chart.y_ticks else 7.0
        label = _SMALL * _text_ems(chart.y_label)
        height = max(height, min(label / 4, 20.0))
        gutter = 0.6 + _SMALL * max((ems(tick) for _, tick in chart.y_ticks), default=0)
        widest = _SMALL * max((ems(tick) for _, tick in chart.x_ticks), default=0)
        gutter, overhang = max(gutter, widest / 2 - 1), max(1.2, widest / 2)
        taken = gutter + overhang + 0.3 + ceil(label / height)
        width = max(10.0, min(width, self.room - taken))
        spare = self.room - taken - width
        legend = min(spare, 17.0) if spare >= _LEGEND else width
        return Frame(
            width=10 * width,
            height=10 * height,
            gutter=10 * gutter,
            overhang=10 * overhang,
            label=(10 * height + 8) * (label > 1),
            caption=6 + 10 * ceil(_SMALL * _text_ems(chart.x_label) / width),
            legend=10 * legend,
            beside=spare >= _LEGEND,
            x_ticks=tuple(_spaced(chart.x_ticks, width)),
        )


def stretches(text: str) -> list[str]:
    """The text cut within any word so long that a line must be free to break there."""
    cuts = [
        cut for word in _LONG_WORD.finditer(text) for cut in range(word.start() + 8, word.end(), 8)
    ]
    return [text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]


def rulings(ticks: tuple[tuple[float, Math], ...]) -> list[float]:
    """Where a blank grid's fine lines go: at each fifth of the way from tick to tick."""
    if len(ticks) < 2:
        return []
    first, step = ticks[0][0], (ticks[1][0] - ticks[0][0]) / 5
    places = (first + step * index for index in range(-5, 5 * len(ticks)) if index % 5)
    return [place for place in places if 0 < place < 1]


def _spaced(ticks: tuple[tuple[float, Math], ...], width: float) -> Iterator[tuple[float, Math]]:
    free = -width
    for place, label in ticks:
        half = _SMALL * ems(label) / 2
        if place * width - half > free:
            free = place * width + half + 0.3
            yield place, label


def _gap(table: Table) -> float:
    return 0.9 if table.across else 1.2


def _has_words(cell: Cell) -> bool:
    return not all(isinstance(span, Inline) for span in cell.text)


def _cell_ems(cell: Cell) -> float:
    width = _text_ems(cell.text) + 0.5 * len(cell.pad)
    return min(width, _WIDEST_WORDS) if _has_words(cell) else width


def _text_ems(text: Spans) -> float:
    return sum(map(_span_ems, text))


def _span_ems(span: Span) -> float:
    if isinstance(span, Inline):
        return ems(span.math)
    text = span if isinstance(span, str) else span.text
    return 0.47 * columns_of(text) + 0.33 * sum(each.isupper() or each in "mw%@" for each in text)
