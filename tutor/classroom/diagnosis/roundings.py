"""Fair rounding: the right method, with earlier values rounded or with a table's t."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache, reduce
from itertools import repeat

from tutor.algebra.expressions import (
    Call,
    Expr,
    Operation,
    Quantity,
    Sum,
    Variate,
    leaves,
    lift,
    rewrite,
)
from tutor.algebra.rounding import places_of
from tutor.algebra.values import inexact
from tutor.classroom.diagnosis.attempts import AS_IT_IS, Attempt, Rounding, Search
from tutor.classroom.diagnosis.replay import ROWS_BY_HAND, Replay
from tutor.classroom.diagnosis.sweeps import QUIET, TIDY, Way, at_places, by_rows, way_of
from tutor.derivation.formulas import Formula
from tutor.regression import distributions as d
from tutor.regression import quantities as q
from tutor.regression import summaries

TABLE_PLACES = 3
# Past 30 degrees of freedom a table skips rows, and books skip different ones.
_TABLE_ROWS = ((30, 40, 50, 60, 70, 80, 90, 100, 200, 500, 1000), (30, 40, 60, 120))
_COUNTS = {"n", "parameters", "alpha", "half_alpha", "confidence"}
# Each square root that has been made a step of its own, by the name made up for it.
ROOTS: dict[Quantity, Formula] = {}


def is_looked_up(quantity: Quantity) -> bool:
    return "_critical" in quantity.name and not quantity.name.startswith("r_")


def is_fixed(replay: Replay, quantity: Quantity) -> bool:
    """No one rounds a count, or a number that the question sets."""
    if quantity.name in _COUNTS or quantity.name.startswith("df_"):
        return True
    return quantity in replay.derivation.given and quantity not in summaries.GIVENS


def _is_fair(value: Decimal, places: int) -> bool:
    """Two significant digits, or after the point, anything but 0."""
    kept = places + 1 + value.adjusted()
    return kept >= 2 or (places > 0 and (kept == 1 or bool(at_places(value, places))))


def any_places(replay: Replay, finest: int, coarsely: bool = True) -> Rounding:
    """Each value to any precision up to `finest` digits. Few people round what is already short."""

    def rounding(quantity: Quantity, value: Decimal) -> Sequence[tuple[int | None, int]]:
        if not value or is_fixed(replay, quantity):
            return AS_IT_IS
        if is_looked_up(quantity):
            return [*AS_IT_IS, (TABLE_PLACES, 1), (2, 2), (4, 2), (1, 3)]
        full, usual = places_of(TIDY.normalize(value)), 2 + _is_stated(replay, quantity)
        size = value.adjusted() + 1
        most = min(full - 1, max(finest - size, 4))
        return _costs(size, most, usual, coarsely, _is_fair(value, -size))

    return rounding


@lru_cache(maxsize=1024)
def _costs(
    size: int, most: int, usual: int, coarsely: bool, rounds_up: bool
) -> Sequence[tuple[int | None, int]]:
    """For every value with `size` digits before the point, and a first digit this side of 5."""
    value = Decimal(9 if rounds_up else 1).scaleb(size - 1)
    return [
        *AS_IT_IS,
        *(
            (places, usual + is_coarse(value, places) + (places + size < 2 > places))
            for places in range(-size, most + 1)
            if _is_fair(value, places) and (coarsely or not is_coarse(value, places))
        ),
    ]


def by_habit(replay: Replay, digits: int, significant: bool) -> Rounding:
    """Every value to the same places or significant digits. Here it is not rounding that costs."""

    def rounding(quantity: Quantity, value: Decimal) -> Sequence[tuple[int | None, int]]:
        places = digits - 1 - value.adjusted() if significant else digits
        if not value or is_fixed(replay, quantity) or not _is_fair(value, places):
            return AS_IT_IS
        if is_looked_up(quantity):
            return [(TABLE_PLACES, 0), (places, 1), (None, 1)]
        return (
            [(None, 0), (places, 1)] if _is_stated(replay, quantity) else [(places, 0), (None, 1)]
        )

    return rounding


def is_coarse(value: Decimal, places: int) -> bool:
    return places < 2 and places + value.adjusted() < 2


def _is_stated(replay: Replay, quantity: Quantity) -> bool:
    return quantity in replay.derivation.given or quantity.name.startswith("sum_")


def with_roots(replay: Replay) -> Callable[[Quantity], Sequence[Way]]:
    """The ways, and each again with its roots found first, as people do and then round them."""

    def ways(quantity: Quantity) -> Sequence[Way]:
        found = list(replay.ways(quantity))
        for formula, *inner in (_split(way.formula) for way in found[:2]):
            for root in inner:
                replay.define(root)
            found += [way_of(formula, formula.expression)] if inner else []
        return found

    return ways


@lru_cache(maxsize=256)
def _split(formula: Formula) -> list[Formula]:
    inner: list[Formula] = []

    def split(expression: Expr) -> Expr:
        if isinstance(expression, Operation):
            return Operation(expression.operator, split(expression.left), split(expression.right))
        is_root = isinstance(expression, Call) and expression.function.name == "sqrt"
        if not is_root or expression is formula.expression:
            return expression
        root = Quantity("root", str(hash(expression)))
        inner.append(ROOTS.setdefault(root, Formula(root, expression)))
        return root

    return [Formula(formula.quantity, split(formula.expression)), *inner]


def from_tables(search: Search, quantity: Quantity) -> Iterator[Attempt]:
    """A critical value from a table's nearest row, or the total of a column of rounded cells."""
    if quantity.name.startswith("t_critical"):
        yield from _nearest_rows(search.replay, quantity)
    for way in search.replay.ways(quantity):
        is_total = isinstance(way.formula.expression, Sum) and way.needs
        is_affordable = search.limit >= _cost_of_cells(quantity)
        if is_total and is_affordable and len(search.replay.derivation.rows) <= ROWS_BY_HAND:
            yield from _rounded_cells(search, way)


def _nearest_rows(replay: Replay, quantity: Quantity) -> Iterator[Attempt]:
    own, degrees = replay.own(quantity), int(replay[q.df_error])
    if own is None or degrees <= _TABLE_ROWS[0][0]:
        return
    area = own.needs[0]
    rows = {max(row for row in table if row <= degrees) for table in _TABLE_ROWS}
    rows |= {min(table, key=lambda row: abs(row - degrees)) for table in _TABLE_ROWS}
    looked_up = [d.t_quantile(area, lift(row)) for row in sorted(rows - {degrees})]
    for expression in looked_up + [d.z_quantile(area)] * (degrees > _TABLE_ROWS[1][-1]):
        way = way_of(Formula(quantity, expression, shows="numbers"), expression)
        exact = Attempt(1, replay.apply(way), quantity, way, (Attempt(0, replay[area], area),))
        yield Attempt(
            2, at_places(exact.value, TABLE_PLACES), quantity, None, (exact,), TABLE_PLACES
        )


def _cost_of_cells(total: Quantity) -> int:
    """A table of errors is nearly always rounded, and a table of deviations seldom."""
    return 2 if total.name.endswith("ss_error") else 4


def _rounded_cells(search: Search, way: Way) -> Iterator[Attempt]:
    """With ŷ, the error or its square rounded in each row, from the exact or a rounded line."""
    replay, total = search.replay, way.formula.expression
    assert isinstance(total, Sum)
    rows = replay.derivation.rows
    lines = [tuple(Attempt(0, replay[need], need) for need in way.needs)]
    for places in (2, 3, 4):
        rounded = Search(replay, lambda _: (), by_habit(replay, places, False), 1)
        lines.append(tuple(rounded.used(need)[0] for need in way.needs))
    columns = {
        variate: [inexact(column[row]) for row in range(len(rows))]
        for variate, column in rows.columns.items()
    }
    operands: tuple[Expr, ...] = (*way.needs, *columns)
    for line in dict.fromkeys(lines):
        cost = _cost_of_cells(way.formula.quantity) + any(each.operands for each in line)
        trials = [*(repeat(each.value) for each in line), *columns.values()]
        for cell, rest in _cells(replay, total.term) if cost <= search.limit else ():
            cells = list(by_rows(replay.in_columns(cell), operands)(trials))
            largest = max(each.copy_abs() for each in cells)
            finish = by_rows(replay.in_columns(rest), (*operands, _CELL))
            for places in (each for each in range(4) if _is_fair(largest, each)):
                terms = finish([*trials, [at_places(each, places) for each in cells]])
                value = reduce(QUIET.add, terms)
                yield Attempt(cost, value, way.formula.quantity, way, line, places, cell)


_CELL = Quantity("cell")


def _cells(replay: Replay, term: Expr) -> Iterator[tuple[Expr, Expr]]:
    """Each column that a table would have on the way to the term, with the term in that column."""
    derivation = replay.derivation
    yield term, _CELL
    computed = [
        each
        for each in dict.fromkeys(leaves(term))
        if isinstance(each, Variate) and each not in derivation.rows.columns
    ]
    for variate in computed:
        yield variate, rewrite(term, lambda leaf: _CELL if leaf == variate else leaf)  # noqa: B023
        opened = rewrite(term, lambda e: derivation.definition(e) if e == variate else e)  # noqa: B023
        yield from list(_cells(replay, opened))[1:]
