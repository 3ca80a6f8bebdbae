"""Decides whether fair rounding explains an answer, without letting a wrong one in by chance."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from tutor.algebra.expressions import Quantity
from tutor.classroom.diagnosis import roundings
from tutor.classroom.diagnosis.attempts import Attempt, Search
from tutor.classroom.diagnosis.digits import Written
from tutor.classroom.diagnosis.findings import Explanation
from tutor.classroom.diagnosis.replay import Replay

CALCULATOR_DIGITS = 10
# Further off than this share, an involved story counts only if few others nearby would have one.
_NEAR, _CROWDED = Decimal("0.04"), 0.06
# The greatest costs: of one rounding, and of four.
_ONE, _SEVERAL = 3, 8


def finest(written: Written) -> int:
    """Rounding to more digits than these could not show in the answer."""
    return 6 if written.significant <= 4 else 8 if written.significant <= 6 else CALCULATOR_DIGITS


class Fairness:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self._ways = roundings.with_roots(replay)
        self._searches: dict[object, Search] = {}
        self._tried: dict[object, list[Attempt]] = {}

    def typical(self, target: Quantity, written: Written) -> Explanation | None:
        """One value rounded, or the last formula's operands, or a table's t: and not coarsely."""
        last = self._tried_in(self._last_step(target, finest(written)), target)
        attempt = _simplest(last, written)
        if attempt is None and self._is_in_sight(target, written):
            single = self._tried_in(self._any(finest(written), _ONE), target)
            # Far from the right value, one of so many roundings may fit by chance.
            is_near = written.distance(self.replay[target]) <= _NEAR
            if is_near or written.chance(each.value for each in single) <= _CROWDED:
                attempt = _simplest(single, written)
        return attempt and Explanation("rounding", attempt)

    def involved(self, target: Quantity, written: Written) -> Explanation | None:
        """Any number of values rounded, at any depth."""
        is_near = written.distance(self.replay[target]) <= _NEAR
        values: list[Decimal] = []
        for attempts in self._stages(target, written, is_near):
            values += [each.value for each in attempts]
            for attempt in (each for each in attempts if written.fits(each.value)):
                # What costs nothing is a habit kept at every step, and is believed at any distance.
                if is_near or not attempt.cost or written.chance(values) <= _CROWDED:
                    return Explanation("rounding", attempt)
        return None

    def _stages(self, target: Quantity, written: Written, is_near: bool) -> Iterator[list[Attempt]]:
        """Ever less likely attempts, leaving out those that could not come near the answer."""
        digits, own = finest(written), self.replay.own(target)
        last = self._tried_in(self._last_step(target, digits), target)
        if not self._is_in_sight(target, written):
            return
        single = self._tried_in(self._any(digits, _ONE), target)
        if not _within_reach(written, [*last, *single], 1) or not (single or is_near):
            return
        yield [each for each in last if each.way is own]
        yield single
        for significant, first in ((False, 1), (True, 2)):
            for count in range(first, min(written.significant + 4, 17)):
                attempts = self._tried_in(self._habit(count, significant), target)
                yield attempts
                # A finer habit strays less, though by luck one may stray less than the next.
                if count > first and not _within_reach(written, attempts, 4):
                    break
        fine = [each for each in (*last, *single) if not _is_coarse(each)]
        if is_near and _within_reach(written, fine, 1):
            yield self._tried_in(self._any(digits, _SEVERAL, coarsely=False), target)

    def _is_in_sight(self, target: Quantity, written: Written) -> bool:
        """A quick look, which spares a gross error the longer searches."""
        last = self._tried_in(self._last_step(target, finest(written)), target)
        return written.distance(self.replay[target]) <= 4 * _NEAR or _within_reach(written, last, 8)

    def _tried_in(self, search: Search, target: Quantity) -> list[Attempt]:
        key = id(search), target
        if key not in self._tried:
            attempts = search.found(target, search.width**2 // 2)
            self._tried[key] = [each for each in attempts if each.operands]
        return self._tried[key]

    def _last_step(self, target: Quantity, digits: int) -> Search:
        if (target, digits) not in self._searches:
            rounding, replay = roundings.any_places(self.replay, digits), self.replay
            self._searches[target, digits] = Search(
                replay, lambda each: replay.ways(each) if each == target else (), rounding, 7, 16
            )
        return self._searches[target, digits]

    def _any(self, digits: int, limit: int, coarsely: bool = True) -> Search:
        if (digits, limit) not in self._searches:
            rounding = roundings.any_places(self.replay, digits, coarsely)
            self._searches[digits, limit] = Search(
                self.replay, self._ways, rounding, limit, 40, more=roundings.from_tables
            )
        return self._searches[digits, limit]

    def _habit(self, count: int, significant: bool) -> Search:
        key, replay = ("habit", count, significant), self.replay
        if key not in self._searches:
            # Another book's method with so few digits would give almost anything.
            most = 1 if count <= 1 + significant else None
            rounding = roundings.by_habit(replay, count, significant)
            self._searches[key] = Search(replay, lambda e: replay.ways(e)[:most], rounding, 3, 6)
        return self._searches[key]


def _simplest(attempts: Sequence[Attempt], written: Written) -> Attempt | None:
    fitting = (attempts[i] for i in written.fitting(each.value for each in attempts))
    return next((each for each in fitting if not _is_coarse(each)), None)


def _is_coarse(attempt: Attempt) -> bool:
    if attempt.places is not None and roundings.is_coarse(attempt.value, attempt.places):
        return True
    return any(map(_is_coarse, attempt.operands))


def _within_reach(written: Written, attempts: Sequence[Attempt], spans: int) -> bool:
    """Whether the answer is no further from these attempts than so many times their spread."""
    if len(attempts) < 2:
        return True
    values = [each.value for each in attempts]
    (low, high), least, most = written.bounds, min(values), max(values)
    return least - spans * (most - least) <= high and low <= most + spans * (most - least)
