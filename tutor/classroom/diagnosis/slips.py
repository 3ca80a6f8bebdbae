"""Slips of the pen: a pair left out, a value miscopied, or one wrong cell in the working table."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal, localcontext
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

from tutor.algebra.expressions import Expr, Quantity, Sum, Variate, leaves
from tutor.algebra.rounding import places_of, typed_text
from tutor.algebra.values import inexact
from tutor.classroom.diagnosis.replay import ROWS_BY_HAND, Replay, Route
from tutor.classroom.diagnosis.sweeps import QUIET, TIDY, by_rows
from tutor.regression import quantities as q

RANKS = (0, 1, 2)
# A cell off by any amount is sought only where the amounts are this few.
_MOST_STEPS = 250
# A cell with more places than this is not written out, so its digits cannot be misread.
_SHORT = 8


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

    slips: Sequence[Slip]
    totals: dict[Quantity, list[Decimal]]


class Table:
    """The working table of a problem's data, in which to look for slips."""

    def __init__(self, replay: Replay) -> None:
        self.replay, self.rows = replay, replay.derivation.rows
        self.columns = {
            variate: [inexact(column[row]) for row in range(len(self.rows))]
            for variate, column in self.rows.columns.items()
        }
        self._families: dict[object, list[Family]] = {}

    @staticmethod
    def of(replay: Replay) -> Table | None:
        data = replay.derivation.data
        return Table(replay) if data and len(data) <= ROWS_BY_HAND else None

    def families(self, route: Route, rank: int) -> list[Family]:
        """The slips that bear on the route: at rank 0 the few typical ones, then ever more."""
        found = []
        totals = {
            quantity: way.formula.expression.term
            for quantity, way in route.items()
            if isinstance(way.formula.expression, Sum)
        }
        is_plain = totals and not any(route[each].needs for each in totals)
        # Changed data reaches everything else through the totals, unless it reaches a matrix.
        loose = {need for way in route.values() for need in way.needs} - route.keys()
        if (
            is_plain
            and loose <= self.replay.derivation.given.keys()
            and self._totals.keys() >= totals.keys()
        ):
            found += self._once(self._in_the_data, rank)
        for quantity, term in totals.items():
            found += self._once(self._in_a_column, rank, quantity, term)
        return found

    def off_by(self, total: Quantity, value: Decimal) -> Slip | None:
        """A wrong total, as one wrong cell, if one cell could be so far off."""
        if total not in self._totals:
            return None
        cells = self._cells(self._totals[total], self.columns)
        gap = TIDY.subtract(value, self.replay[total])
        is_possible = _places([gap]) <= _places(cells) <= _SHORT
        is_possible = is_possible and gap.copy_abs() <= 2 * max(map(QUIET.abs, cells))
        return Slip("wrong-cell", None, self._totals[total], used=gap) if is_possible else None

    def _once(self, find: Callable[..., Iterator[Family]], *arguments: object) -> list[Family]:
        key = (find, *arguments)
        if key not in self._families:
            with localcontext(QUIET):
                self._families[key] = [each for each in find(*arguments) if each.slips]
        return self._families[key]

    @cached_property
    def _totals(self) -> dict[Quantity, Expr]:
        found = {}
        for formula in self.replay.derivation.formulary.formulas:
            total = formula.expression
            if isinstance(total, Sum) and all(each in self.columns for each in leaves(total.term)):
                found[formula.quantity] = total.term
        return found

    def _cells(self, term: Expr, columns: dict[Variate, list[Decimal]]) -> list[Decimal]:
        term = self.replay.in_columns(term)
        scalars = [
            e for e in dict.fromkeys(leaves(term)) if isinstance(e, Quantity) and e not in columns
        ]
        trials = [*columns.values(), *(repeat(self.replay[each]) for each in scalars)]
        return list(by_rows(term, (*columns, *scalars))(trials))

    def _in_the_data(self, rank: int) -> Iterator[Family]:
        count, replay = len(self.rows), self.replay
        cells = {total: self._cells(term, self.columns) for total, term in self._totals.items()}
        if rank == 0:
            slips = [Slip("pair-left-out", row + 1) for row in range(count)]
            less = {total: [replay[total] - cell for cell in each] for total, each in cells.items()}
            yield Family(slips, {**less, q.n: [Decimal(count - 1)] * count})
            yield Family([each._replace(name="pair-not-added") for each in slips], less)
        for variate in self.rows.typed if self.rows.typed.keys() == self.columns.keys() else ():
            copies = [
                (row, used) for row in range(count) for used in self._miscopies(variate, row, rank)
            ]
            changed = {key: [each[row] for row, _ in copies] for key, each in self.columns.items()}
            changed[variate] = [used for _, used in copies]
            totals = {
                total: [
                    replay[total] + cell - cells[total][row]
                    for (row, _), cell in zip(copies, self._cells(term, changed), strict=True)
                ]
                for total, term in self._totals.items()
            }
            right = self.columns[variate]
            slips = [Slip("miscopied", row + 1, variate, right[row], used) for row, used in copies]
            yield Family(slips, totals)

    def _miscopies(self, variate: Variate, row: int, rank: int) -> list[Decimal]:
        number = self.rows[variate].number(row)
        return [] if number.places is None else _misreadings(typed_text(number), rank)

    def _in_a_column(self, rank: int, total: Quantity, term: Expr) -> Iterator[Family]:
        cells = [TIDY.normalize(each) for each in self._cells(term, self.columns)]
        places = _places(cells)
        slips: dict[Decimal, Slip] = {}

        def note(row: int, used: Decimal) -> None:
            slip, gap = Slip("wrong-cell", row + 1, term, cells[row], used), used - cells[row]
            if gap and slips.setdefault(gap, slip).row != slip.row:
                slips[gap] = Slip("wrong-cell", None, term, used=gap)

        is_short = places <= _SHORT
        for row, cell in enumerate(cells) if rank < 2 else ():
            for used in _misreadings(format(cell, "f"), rank) if is_short else ():
                note(row, used)
            if rank == 0:
                note(row, -cell)
                note(row, Decimal(0))
        if rank == 1 and is_short and not isinstance(term, Variate):
            for variate in set(leaves(term)).intersection(self.rows.typed):
                assert isinstance(variate, Variate)
                rows = range(len(cells))
                copies = [
                    (r, e) for r in rows for k in (0, 1) for e in self._miscopies(variate, r, k)
                ]
                changed = {key: [each[r] for r, _ in copies] for key, each in self.columns.items()}
                changed[variate] = [used for _, used in copies]
                for (row, _), used in zip(copies, self._cells(term, changed), strict=True):
                    note(row, used)
        step = QUIET.scaleb(1, -places)
        steps = int(2 * max(map(abs, cells)) / step) if rank == 2 and is_short else 0
        for gap in (
            (k * step for k in range(-steps, steps + 1) if k) if steps <= _MOST_STEPS else ()
        ):
            slips[gap] = Slip("wrong-cell", None, term, used=gap)
        right = self.replay[total]
        yield Family(list(slips.values()), {total: [right + gap for gap in slips]})


def _places(cells: Sequence[Decimal]) -> int:
    return max(0, *(places_of(TIDY.normalize(each)) for each in cells))


def _misreadings(text: str, rank: int) -> list[Decimal]:
    """First a lost sign or point, or two digits exchanged. Then any one digit wrong."""
    value = Decimal(text)
    spots = [index for index, each in enumerate(text) if each.isdigit()]
    found: list[Decimal] = []
    if rank == 0:
        found = [value.scaleb(1), value.scaleb(-1), abs(value)]
        for i, j in zip(spots, spots[1:], strict=False):
            found.append(Decimal(text[:i] + text[j] + text[i + 1 : j] + text[i] + text[j + 1 :]))
    elif rank == 1:
        found = [Decimal(text[:i] + digit + text[i + 1 :]) for i in spots for digit in "0123456789"]
        found += [value + 10, value - 10, value + 1, value - 1]
    return [each for each in dict.fromkeys(found) if each != value]
