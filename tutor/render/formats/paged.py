"""Fits working and tables to a printed page, for the formats that are typeset."""

from typing import Any

from tutor.render.document import Cell, Inline, Span, Table, Work
from tutor.render.layout import breaking
from tutor.render.layout.breaking import ems
from tutor.render.layout.nodes import is_tall

# The text of an A4 page with margins of an inch, at 10 points, less the indent of working.
WIDTH = 42.5
_COLUMN_GAP = 1.2


def lines(work: Work) -> list[breaking.Line]:
    return breaking.lines(work.chains, ems, WIDTH)


def pieces(table: Table) -> list[Table]:
    return table.split(_cell_ems, _COLUMN_GAP, WIDTH)


def _cell_ems(cell: Cell) -> float:
    return sum(map(_span_ems, cell.text)) + 0.5 * len(cell.pad)


def _span_ems(span: Span) -> float:
    if isinstance(span, Inline):
        return ems(span.math)
    return 0.52 * len(span if isinstance(span, str) else span.text)


HELPERS: dict[str, Any] = {"lines": lines, "pieces": pieces, "is_tall": is_tall}
