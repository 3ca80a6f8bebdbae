"""Lays out tables: exact values rounded once, with their decimal points in line."""

from collections.abc import Sequence

from tutor.algebra.rounding import places_of, to_places
from tutor.algebra.values import Number, Value
from tutor.derivation import records
from tutor.render.document import Cell, Inline, Spans, Table
from tutor.render.layout.nodes import Digits, Math, edge
from tutor.render.layout.numerals import PLACES, Numeral, Numerals
from tutor.render.layout.symbols import Symbols

_NOTHING = Cell(("—",))


def aligned(column: Sequence[Math | Spans]) -> list[Cell]:
    """Cells padded so that, set flush right, their decimals line up."""

    def decimals(entry: Math | Spans) -> str | None:
        last = None if isinstance(entry, tuple) else edge(entry, -1)
        return last.text.lstrip("0123456789") if isinstance(last, Digits) else None

    longest = max((decimals(entry) or "" for entry in column), key=len)
    blank = longest[:1] + "0" * (len(longest) - 1)
    return [
        Cell(entry)
        if isinstance(entry, tuple)
        else Cell((Inline(entry),), "" if (own := decimals(entry)) is None else blank[len(own) :])
        for entry in column
    ]


def _numerals(numerals: Numerals, cells: Sequence[Number | Value | None]) -> list[Numeral | None]:
    """Computed cells that end early get zeros, to match the rest of their column."""
    shown = [None if cell is None else numerals.of(cell) for cell in cells]
    decimals = [each.decimal for each in shown if each and each.decimal is not None]
    places = max((places_of(each) for each in decimals), default=0)
    if not all(each.exact for each in shown if each):
        places = PLACES

    def padded(cell: Number | Value | None, numeral: Numeral | None) -> Numeral | None:
        if not numeral or numeral.decimal is None or isinstance(cell, Number) or not numeral.exact:
            return numeral
        if places_of(numeral.decimal) >= places or not isinstance(edge(numeral.math, -1), Digits):
            return numeral
        return numerals.decimal(to_places(cell, places), cell, scientific=False)

    return list(map(padded, cells, shown))


def down(
    symbols: Symbols, table: records.Table, row_heading: Spans | None, total_heading: Spans
) -> tuple[Table, bool]:
    """A row for each observation, and whether any cell is rounded."""
    numerals = symbols.numerals
    has_totals = any(column.total is not None for column in table.columns)
    numbers: list[Math | Spans] = [(str(row + 1),) if row_heading else () for row in table.rows]
    columns = [[Cell(row_heading or ()), *aligned([*numbers, total_heading])]]
    rounded = False
    for column in table.columns:
        shown = _numerals(numerals, column.cells)
        total = None if column.total is None else numerals.of(column.total)
        rounded |= any(not each.exact for each in (*shown, total) if each)
        entries = [each.math if each else _NOTHING.text for each in shown]
        heading = Cell((Inline(symbols.lay_out(column.heading)),))
        columns.append([heading, *aligned([*entries, total.math if total else ()])])
    has_stub = has_totals or row_heading is not None
    head, *rows, foot = zip(*columns[not has_stub :], strict=True)
    body = []
    for index, row in enumerate(rows):
        if index and table.rows[index] > table.rows[index - 1] + 1:
            body.append(tuple(Cell(("⋮",), cell.pad) for cell in row))
        body.append(row)
    return Table(head, tuple(body), foot if has_totals else (), int(has_stub)), rounded


def across(symbols: Symbols, table: records.Table, labels: Sequence[Spans]) -> Table:
    """A row for each variable."""
    rows = []
    for label, column in zip(labels, table.columns, strict=True):
        cells = [Cell(label)]
        for index, cell in enumerate(column.cells):
            if index and table.rows[index] > table.rows[index - 1] + 1:
                cells.append(Cell(("⋯",)))
            cells.append(Cell((Inline(symbols.numerals.of(cell).math),)))
        rows.append(tuple(cells))
    return Table((), tuple(rows), (), 1, across=True)
