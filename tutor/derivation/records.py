"""A solution as data: exact values, with no wording and no markup."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from tutor.algebra.expressions import Expr, Variate
from tutor.algebra.values import Number, Scalar, Undefined, Value
from tutor.derivation.engine import Derivation

# A longer table shows only its ends.
FULL_TABLE_ROWS = 60
FIRST_ROWS, LAST_ROWS = 8, 4


@dataclass(frozen=True)
class Identity:
    """Expressions that are exactly equal, printed as they stand."""

    sides: tuple[Expr, ...]


@dataclass(frozen=True)
class Term:
    coefficient: Number | Scalar
    # None for the constant term.
    factor: Expr | None
    # The factor's mean in the data, where that is known.
    mean: Scalar | None = None


@dataclass(frozen=True)
class Equation:
    """A fitted line or model. At the means it must be right to `precision` places."""

    left: Expr
    terms: tuple[Term, ...]
    precision: int | None = None


@dataclass(frozen=True)
class Curve:
    """A fit that is not a sum of terms. At the data's centre it must be right to `precision`."""

    left: Expr
    right: Expr
    coefficients: Mapping[Expr, Scalar]
    # The predictor, and its value at the centre.
    centre: tuple[Expr, Scalar]
    precision: int


@dataclass(frozen=True)
class Tabulated:
    """One column of a table. A cell is None where its value is undefined."""

    heading: Expr
    total: Value | None
    derivation: Derivation
    rows: tuple[int, ...]

    @cached_property
    def cells(self) -> tuple[Number | Value | None, ...]:
        """Worked out when first shown, since grading and drawing versions show none."""
        return tuple(map(self._cell, self.rows))

    def _cell(self, row: int) -> Number | Value | None:
        term, data = self.heading, self.derivation.rows
        if isinstance(term, Variate) and term in data.typed:
            return data[term].number(row)
        try:
            return self.derivation.cell(term, row)
        except Undefined:
            return None


@dataclass(frozen=True)
class Table:
    columns: tuple[Tabulated, ...]
    # The rows shown, counted from 0, out of `length`.
    rows: tuple[int, ...]
    length: int


def shown_rows(length: int, limit: int = FULL_TABLE_ROWS) -> tuple[int, ...]:
    if length <= limit:
        return tuple(range(length))
    return (*range(FIRST_ROWS), *range(length - LAST_ROWS, length))


def tabulate(
    derivation: Derivation, totalled: Mapping[Expr, bool], rows: tuple[int, ...] | None = None
) -> Table:
    """A column for each term, with its total over all the rows where that is wanted."""
    data = derivation.rows
    rows = shown_rows(len(data)) if rows is None else rows
    columns = (
        Tabulated(term, derivation.total(term) if total else None, derivation, rows)
        for term, total in totalled.items()
    )
    return Table(tuple(columns), rows, len(data))
