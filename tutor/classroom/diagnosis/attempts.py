"""The values that a student could reach for a quantity, the least far-fetched first."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from operator import itemgetter
from typing import NamedTuple

from tutor.algebra.expressions import Expr, Quantity
from tutor.classroom.diagnosis.replay import Replay
from tutor.classroom.diagnosis.sweeps import Way, at_places

# A look-up in a distribution is slow, so few are tried.
_MOST_LOOK_UPS = 24


class Attempt(NamedTuple):
    """A value, and how it came about. With no way and no operands, it is simply the right one."""

    # How far-fetched it is.
    cost: int
    value: Decimal
    quantity: Quantity
    way: Way | None = None
    operands: tuple[Attempt, ...] = ()
    # Without a way, its one operand was rounded to these. With one, each `cell` of a column was.
    places: int | None = None
    cell: Expr | None = None
    # Taken as it stands, such as the student's own earlier answer.
    pinned: bool = False

    def walk(self) -> Iterator[Attempt]:
        for operand in self.operands:
            yield from operand.walk()
        yield self


# The places that a value might be rounded to, or None for not at all, each with its cost.
Rounding = Callable[[Quantity, Decimal], Sequence[tuple[int | None, int]]]
AS_IT_IS = ((None, 0),)
_COST = itemgetter(0)


@dataclass
class Search:
    replay: Replay
    ways: Callable[[Quantity], Sequence[Way]]
    rounding: Rounding = lambda quantity, value: AS_IT_IS
    # The greatest cost, and the most attempts kept at an earlier quantity.
    limit: int = 0
    width: int = 40
    pins: Mapping[Quantity, Sequence[Decimal]] = field(default_factory=dict)
    # Wrong ways, and the search that finds their operands.
    wrong: Mapping[Quantity, Way] = field(default_factory=dict)
    right: Search | None = None
    # Attempts that no formula gives, such as the total of rounded cells.
    more: Callable[[Search, Quantity], Iterator[Attempt]] = lambda search, quantity: iter(())
    _used: dict[Quantity, list[Attempt]] = field(default_factory=dict, init=False)
    _moved: set[Quantity] = field(default_factory=set, init=False)

    def found(self, quantity: Quantity, width: int) -> list[Attempt]:
        """The quantity as it leaves the calculator."""
        if quantity in self.wrong:
            self._moved.add(quantity)
            return self._worked(self.right or self, quantity, self.wrong[quantity], width, 0)
        if quantity in self.pins:
            self._moved.add(quantity)
            return [Attempt(0, each, quantity, pinned=True) for each in self.pins[quantity]]
        attempts = list(self.more(self, quantity))
        own = self.replay.own(quantity)
        for way in self.ways(quantity):
            attempts += self._worked(
                self, quantity, way, width, int(bool(self.limit) and way is not own)
            )
            if not self._moved.isdisjoint(way.needs):
                self._moved.add(quantity)
        if quantity not in self._moved:
            changed = (
                each for each in attempts if any(map(_is_changed, each.operands)) or each.cell
            )
            attempts = [Attempt(0, self.replay[quantity], quantity), *changed]
        return _best(attempts, width)

    def used(self, quantity: Quantity) -> list[Attempt]:
        """The quantity as it goes into a later formula."""
        if quantity not in self._used:
            found = self.found(quantity, self.width)
            attempts = []
            for each in found:
                spare = self.limit - each.cost
                for places, cost in self.rounding(quantity, each.value) if spare else AS_IT_IS:
                    if cost > spare:
                        continue
                    value = each.value if places is None else at_places(each.value, places)
                    if value == each.value:
                        attempts.append(each._replace(cost=each.cost + cost) if cost else each)
                    else:
                        rounded = Attempt(each.cost + cost, value, quantity, None, (each,), places)
                        attempts.append(rounded)
            self._used[quantity] = _best(attempts, self.width)
        return self._used[quantity]

    def _worked(
        self, source: Search, quantity: Quantity, way: Way, width: int, cost: int
    ) -> list[Attempt]:
        most = min(width, _MOST_LOOK_UPS) if way.slow else width
        choices: list[tuple[int, tuple[Attempt, ...]]] = [(cost, ())]
        for need in way.needs:
            options, longer = source.used(need), []
            for spent, operands in choices:
                for option in options:
                    if spent + option.cost > self.limit:
                        break
                    longer.append((spent + option.cost, (*operands, option)))
            choices = sorted(longer, key=_COST)[:most]
        columns = [[each[1][i].value for each in choices] for i in range(len(way.needs))]
        values = self.replay.sweep(way, columns, len(choices))
        return [
            Attempt(spent, value, quantity, way, operands)
            for (spent, operands), value in zip(choices, values, strict=True)
            if value.is_finite()
        ]


def _is_changed(attempt: Attempt) -> bool:
    return bool(attempt.operands or attempt.cell or attempt.way)


def _best(attempts: list[Attempt], width: int) -> list[Attempt]:
    cheapest: dict[Decimal, Attempt] = {}
    for attempt in sorted(attempts, key=_COST):
        if len(cheapest) == width:
            break
        if attempt.value.is_finite():
            cheapest.setdefault(attempt.value, attempt)
    return list(cheapest.values())


def along(route: Mapping[Quantity, Way]) -> Callable[[Quantity], Sequence[Way]]:
    return lambda quantity: [route[quantity]] if quantity in route else []
