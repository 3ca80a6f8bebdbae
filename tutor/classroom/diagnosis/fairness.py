"""Decides whether fair rounding explains an answer, without letting a wrong one in by chance."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from tutor.algebra.expressions import Quantity
from tutor.classroom.diagnosis import roundings
from tutor.classroom.diagnosis.attempts import Attempt, Search, along
from tutor.classroom.diagnosis.digits import Written
from tutor.classroom.diagnosis.findings import Explanation
from tutor.classroom.diagnosis.replay import Replay

CALCULATOR_DIGITS = 10
# Further off than this share, an involved story counts only if few others nearby would have one.
_NEAR, _CROWDED = Decimal("0.04"), 0.06
# The greatest costs: of two roundings, and of four.
_PLAIN, _ELABORATE = 4, 9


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
        if attempt is None and _within_reach(written, last, 20):
            plain = self._tried_in(self._any(finest(written), 3), target)
            attempt = _simplest(plain, written)
        return attempt and Explanation("rounding", attempt)

    def involved(self, target: Quantity, written: Written) -> Explanation | None:
        """Any number of values rounded, at any depth."""
        is_near = written.distance(self.replay[target]) <= _NEAR
        plain = self._any(finest(written), _PLAIN)
        if not is_near and not _within_reach(written, self._tried_in(plain, target), 1):
            return None
        habits = list(self._habits(written))
        values: list[Decimal] = []
        elaborate = [self._any(finest(written), _ELABORATE)] if is_near else []
        # Whoever rounds at every step does so in one way, and that story is believed at any distance.
        for search in (*habits[:2], plain, *habits[2:], *elaborate):
            attempts = self._tried_in(search, target)
            values += [each.value for each in attempts]
            for attempt in (each for each in attempts if written.fits(each.value)):
                if is_near or not attempt.cost or written.chance(values) <= _CROWDED:
                    return Explanation("rounding", attempt)
        return None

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

    def _any(self, digits: int, limit: int) -> Search:
        if (digits, limit) not in self._searches:
            rounding = roundings.any_places(self.replay, digits)
            self._searches[digits, limit] = Search(
                self.replay, self._ways, rounding, limit, 6 * limit, more=roundings.from_tables
            )
        return self._searches[digits, limit]

    def _habits(self, written: Written) -> Iterator[Search]:
        """Those of a student who wrote this answer: the likeliest two come first."""
        places, digits = written.places, written.significant
        habits = [(places, False), (digits, True), (places + 1, False), (digits + 1, True)]
        habits += [(each, False) for each in (2, 3, 4, places + 2, 1)]
        habits += [(each, True) for each in (3, 4, 5, 2, CALCULATOR_DIGITS)]
        for count, significant in dict.fromkeys(habits):
            key = "habit", count, significant
            if 2 * significant <= count <= 16:
                if key not in self._searches:
                    rounding = roundings.by_habit(self.replay, count, significant)
                    self._searches[key] = Search(self.replay, self.replay.ways, rounding, 4, 8)
                yield self._searches[key]


def _simplest(attempts: Sequence[Attempt], written: Written) -> Attempt | None:
    for attempt in (each for each in attempts if written.fits(each.value)):
        rounded = ((each.value, each.places) for each in attempt.walk() if each.places is not None)
        if not any(roundings.is_coarse(*each) for each in rounded):
            return attempt
    return None


def _within_reach(written: Written, attempts: Sequence[Attempt], spans: int) -> bool:
    """Whether the answer is no further from these attempts than so many times their spread."""
    if len(attempts) < 4:
        return True
    values = [each.value for each in attempts]
    least, most = min(values), max(values)
    return least - spans * (most - least) <= written.value <= most + spans * (most - least)
