"""Slips of the pen: a pair left out, a value miscopied, or one wrong cell in the working table."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal, localcontext
from functools import cached_property, lru_cache
from itertools import pairwise, repeat
from typing import NamedTuple

from tutor.algebra.expressions import Expr, Quantity, Sum, Variate, leaves
from tutor.algebra.rounding import places_of, typed_text
from tutor.algebra.values import inexact
from tutor.classroom.diagnosis.replay import ROWS_BY_HAND, Replay, Route
from tutor.classroom.diagnosis.sweeps import QUIET, TIDY, by_rows
from tutor.regression import quantities as q

# At rank 0 are the few typical slips, at 1 any one digit wrong, and at 2 a cell off by any amount.
RANKS = (0, 1, 2)
# Any amount is tried only where the amounts are this few.
_MOST_STEPS = 250
# A cell with more places than this is not written out, so its digits cannot be misread.
_SHORT = 8

Columns = dict[Variate, list[Decimal]]


class Slip(NamedTuple):
    name: str
    # Counted from 1, or None where the slip could be in any row.
    row: int | None = None
    column: Expr | None = None
    # The right entry and the one used, or with no row, 0 and the amount by which it is off.
    right: Decimal = Decimal(0)
    used: Decimal = Decimal(0)


@dataclass(frozen=True, eq=False)
class Family:
    """Slips that are about as likely as each other, and what each makes of the totals."""

    totals: dict[Quantity, list[Decimal]]
    # By its place in those lists. Of thousands, only the few that fit are ever described.
    slip: Callable[[int], Slip]


class Table:
    """The working table of a problem's data, in which to look for slips."""

    def __init__(self, replay: Replay) -> None:
        self.replay, self.rows = replay, replay.derivation.rows
        self.columns = {
            variate: [inexact(column[row]) for row in range(len(self.rows))]
            for variate, column in self.rows.columns.items()
        }
        self._in_data: dict[int, list[Family]] = {}
        self._in_columns: dict[tuple[int, Quantity], Family] = {}
        self._right_cells: dict[Expr, list[Decimal]] = {}
        self._miscopied: dict[tuple[Variate, int], tuple[list[int], Columns]] = {}

    @staticmethod
    def of(replay: Replay) -> Table | None:
        data = replay.derivation.data
        return Table(replay) if data and len(data) <= ROWS_BY_HAND else None

    def families(self, route: Route, rank: int) -> list[Family]:
        """The slips of this rank that bear on the route."""
        terms = {
            quantity: way.formula.expression.term
            for quantity, way in route.items()
            if isinstance(way.formula.expression, Sum)
        }
        # Changed data reaches the answer through the plain totals, or else not by this route.
        loose = {need for way in route.values() for need in way.needs} - route.keys()
        summed = {quantity for quantity, way in route.items() if way.totals}
        is_plain = summed <= self._totals.keys() and loose <= self.replay.derivation.given.keys()
        with localcontext(QUIET):
            if is_plain and rank not in self._in_data:
                self._in_data[rank] = list(self._in_the_data(rank))
            for total, term in terms.items():
                if (rank, total) not in self._in_columns:
                    self._in_columns[rank, total] = self._in_a_column(rank, total, term)
        found = [*self._in_data[rank]] if is_plain else []
        found += [self._in_columns[rank, total] for total in terms]
        return [each for each in found if all(each.totals.values())]

    def off_by(self, total: Quantity, value: Decimal) -> Slip | None:
        """A wrong total, as one wrong cell, if one cell could be so far off."""
        if total not in self._totals:
            return None
        cells, gap = self._cells(self._totals[total]), TIDY.subtract(value, self.replay[total])
        is_near = gap.copy_abs() <= 2 * max(map(QUIET.abs, cells))
        is_possible = is_near and _places([gap]) <= _places(cells) <= _SHORT
        return Slip("wrong-cell", None, self._totals[total], used=gap) if is_possible else None

    @cached_property
    def _totals(self) -> dict[Quantity, Expr]:
        """Those that the data alone decides, each with its term."""
        found = {}
        for formula in self.replay.derivation.formulary.formulas:
            total = formula.expression
            if isinstance(total, Sum) and all(each in self.columns for each in leaves(total.term)):
                found[formula.quantity] = total.term
        return found

    def _cells(self, term: Expr, changed: Columns | None = None) -> list[Decimal]:
        if changed is None:
            if term not in self._right_cells:
                self._right_cells[term] = self._cells(term, self.columns)
            return self._right_cells[term]
        term = self.replay.in_columns(term)
        used = dict.fromkeys(leaves(term))
        scalars = [each for each in used if isinstance(each, Quantity) and each not in changed]
        trials = [*changed.values(), *(repeat(self.replay[each]) for each in scalars)]
        return list(by_rows(term, (*changed, *scalars))(trials))

    def _miscopies(self, variate: Variate, rank: int) -> tuple[list[int], Columns]:
        """Each row once for every way to miscopy its value in this column."""
        if (variate, rank) not in self._miscopied:
            numbers = enumerate(self.rows[variate].numbers())
            typed = ((row, typed_text(each)) for row, each in numbers if each.places is not None)
            copies = [(row, used) for row, text in typed for used in _misreadings(text, rank)]
            rows = [row for row, _ in copies]
            changed = {key: [each[row] for row in rows] for key, each in self.columns.items()}
            self._miscopied[variate, rank] = rows, changed | {variate: [e for _, e in copies]}
        return self._miscopied[variate, rank]

    def _in_the_data(self, rank: int) -> Iterator[Family]:
        if rank == 0:
            less = {
                total: [self.replay[total] - cell for cell in self._cells(term)]
                for total, term in self._totals.items()
            }
            fewer = [Decimal(len(self.rows) - 1)] * len(self.rows)
            yield Family({**less, q.n: fewer}, lambda row: Slip("pair-left-out", row + 1))
            yield Family(less, lambda row: Slip("pair-not-added", row + 1))
        # A column of logarithms would have to change with the one that was typed.
        if rank < 2 and self.rows.typed.keys() == self.columns.keys():
            yield from (self._in_a_value(rank, variate) for variate in self.columns)

    def _in_a_value(self, rank: int, variate: Variate) -> Family:
        rows, changed = self._miscopies(variate, rank)
        totals, right = {}, self.columns[variate]
        for total, term in self._totals.items():
            if variate in leaves(term):
                rest = [self.replay[total] - cell for cell in self._cells(term)]
                used = zip(rows, self._cells(term, changed), strict=True)
                totals[total] = [rest[row] + cell for row, cell in used]

        def slip(index: int) -> Slip:
            row, used = rows[index], changed[variate][index]
            return Slip("miscopied", row + 1, variate, right[row], used)

        return Family(totals, slip)

    def _in_a_column(self, rank: int, total: Quantity, term: Expr) -> Family:
        cells = [TIDY.normalize(each) for each in self._cells(term)]
        places, largest = _places(cells), max(map(abs, cells))
        # How far off a cell is, each with its row if that is known.
        gaps: list[tuple[Decimal, int | None]] = []
        if rank == 0:
            for row, cell in enumerate(cells):
                misread = _misreadings(format(cell, "f"), 0) if places <= _SHORT else ()
                gaps += [(used - cell, row) for used in (-cell, Decimal(0), *misread)]
        elif rank == 1 and places <= _SHORT:
            powers = range(-places, largest.adjusted() + 1)
            gaps += [each for power in powers for each in _multiples(9, power)]
            factors = () if isinstance(term, Variate) else self.rows.typed
            # A cell may be worked from a value that was misread for that cell alone.
            for variate in (each for each in factors if each in leaves(term)):
                for rows, changed in (self._miscopies(variate, each) for each in (0, 1)):
                    used = zip(rows, self._cells(term, changed), strict=True)
                    gaps += [(cell - cells[row], row) for row, cell in used]
        elif places <= _SHORT and (steps := int(2 * largest.scaleb(places))) <= _MOST_STEPS:
            gaps += _multiples(steps, -places)
        distinct = [each for each in dict(gaps) if each]

        def slip(index: int) -> Slip:
            gap = distinct[index]
            row, *others = {row for each, row in gaps if each == gap}
            if row is None or others:
                return Slip("wrong-cell", None, term, used=gap)
            return Slip("wrong-cell", row + 1, term, cells[row], TIDY.add(cells[row], gap))

        right = self.replay[total]
        return Family({total: [right + gap for gap in distinct]}, slip)


def _places(cells: Sequence[Decimal]) -> int:
    return max(0, *(places_of(TIDY.normalize(each)) for each in cells))


@lru_cache(maxsize=1024)
def _multiples(most: int, power: int) -> list[tuple[Decimal, None]]:
    """Of a power of ten, either way, as amounts by which a cell in any row may be off."""
    return [(Decimal(k).scaleb(power), None) for k in range(-most, most + 1)]


@lru_cache(maxsize=4096)
def _misreadings(text: str, rank: int) -> list[Decimal]:
    """First a lost sign or point, or two digits exchanged. Then any one digit wrong."""
    value = Decimal(text)
    spots = [index for index, each in enumerate(text) if each.isdigit()]
    if rank == 0:
        found = [value.scaleb(1), value.scaleb(-1), abs(value)]
        for i, j in pairwise(spots):
            found.append(Decimal(text[:i] + text[j] + text[i + 1 : j] + text[i] + text[j + 1 :]))
    else:
        found = [Decimal(text[:i] + digit + text[i + 1 :]) for i in spots for digit in "0123456789"]
        found += [value + 10, value - 10, value + 1, value - 1]
    return [each for each in dict.fromkeys(found) if each != value]
