"""The searches that explain a number: earlier answers, mistakes and slips."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from decimal import ROUND_DOWN, Decimal
from functools import cached_property
from itertools import product

from tutor.algebra.expressions import Quantity
from tutor.classroom.diagnosis import roundings
from tutor.classroom.diagnosis.attempts import Search, along
from tutor.classroom.diagnosis.digits import Written
from tutor.classroom.diagnosis.fairness import Fairness, finest
from tutor.classroom.diagnosis.findings import Explanation
from tutor.classroom.diagnosis.replay import Replay, Route, resting_on
from tutor.classroom.diagnosis.slips import RANKS, Family, Table
from tutor.classroom.diagnosis.sweeps import QUIET, TIDY, at_places
from tutor.classroom.mistakes import Outcome, outcomes
from tutor.derivation.engine import Derivation
from tutor.regression.problem import Tail

# Each earlier answer as written, and as it may have stood on the student's calculator.
Earlier = Mapping[Quantity, Sequence[Decimal]]
# The student's other answers, each with whether it is right.
Others = Mapping[Quantity, tuple[Written, bool]]

# The chance of a fit by coincidence at which a fit is doubted, and at which it is dropped.
_DOUBTFUL, _WORTHLESS = 0.03, 0.5
_CROWDED = 0.12
# A rare mistake that moves the answer by less than this share is no likelier than rounding.
_SLIGHT = Decimal("0.03")


class Explainer:
    """Keeps what it tries, since a class answers the same questions."""

    def __init__(self, derivation: Derivation) -> None:
        self.replay = Replay(derivation)
        self.fairness = Fairness(self.replay)
        self._outcomes: dict[object, list[Outcome]] = {}

    def following(
        self, target: Quantity, written: Written, earlier: Earlier, limit: int = 0
    ) -> Explanation | None:
        """The right method on the student's earlier answers, rounded at a cost up to `limit`."""
        rounding = roundings.any_places(self.replay, 6)
        for route in self._routes_from(target, earlier):
            search = Search(self.replay, along(route), rounding, limit, 12, pins=earlier)
            for attempt in search.found(target, 80):
                if written.fits(attempt.value):
                    return Explanation("follow-through", attempt, route)
        return None

    def following_unrounded(
        self,
        target: Quantity,
        written: Written,
        earlier: Mapping[Quantity, Written],
        answered: Set[Quantity],
    ) -> list[Quantity]:
        """The earlier answers that give this one, from values that they are roundings of."""
        low, high = written.bounds
        for route in self._routes_from(target, earlier):
            changed = resting_on(route, target, earlier) or {}
            if not answered.isdisjoint(changed):
                continue  # the student has another value for a step on this route
            used = [each for each in earlier if any(each in w.needs for w in changed.values())]
            corners = list(product(*(earlier[each].bounds for each in used[:5])))
            pins = dict(zip(used, map(list, zip(*corners, strict=True)), strict=False))
            values = self.replay.run(changed, pins)[target]
            if all(each.is_finite() for each in values):
                least, most = min(values), max(values)
                # Where an earlier answer's last digit moves this one a long way, anything fits.
                if least <= high and low <= most and (most - least) * 5 <= abs(most + least):
                    return used
        return []

    def mistakes(
        self, target: Quantity, tail: Tail, written: Written, others: Others, earlier: Earlier
    ) -> list[Explanation]:
        """The known mistakes that give the number, from right values or from `earlier` ones."""
        found = []
        possible = list(self._possible(target, tail, others, earlier))
        for outcome in possible:
            if written.fits(outcome.value):
                is_remote = not outcome.mistake.common and target not in outcome.wrong
                doubtful = is_remote and (
                    written.distance(self.replay[target]) < _SLIGHT
                    or written.significant < 3
                    or not self.replay.route(target).keys() & outcome.wrong.keys()
                    or written.chance(each.value for each in possible) > _DOUBTFUL
                )
                attempts = self._mistaken(outcome, earlier, 0).found(target, 4)
                attempt = next((each for each in attempts if written.fits(each.value)), None)
                found.append(
                    Explanation(
                        outcome.mistake.name, attempt, outcome.route, outcome.mistake, doubtful
                    )
                )
        if any(each.name == "lost-sign" for each in found):
            # Of the mistakes that end in the wrong sign, only one in this very step says more.
            direct = {each.mistake for each in possible if target in each.wrong}
            found = [each for each in found if each.name == "lost-sign" or each.cause in direct]
        found = [each for each in found if not each.doubtful] or found
        return [each for each in found if each.name != "lost-sign"] or found

    def rounded_mistakes(
        self, target: Quantity, tail: Tail, written: Written, others: Others
    ) -> list[Explanation]:
        """The nearest mistakes again, with earlier values rounded too."""
        right = self.replay[target]
        possible = (e for e in self._possible(target, tail, others, {}) if e.mistake.common)
        nearest = sorted(possible, key=lambda each: written.distance(each.value))[:3]
        values: list[Decimal] = []
        for outcome in nearest:
            if written.distance(outcome.value) < min(written.distance(right) / 2, Decimal("0.1")):
                attempts = self._mistaken(outcome, {}, 6, finest(written)).found(target, 120)
                for attempt in attempts:
                    values.append(attempt.value)
                    if written.fits(attempt.value) and written.chance(values) <= _WORTHLESS:
                        doubtful = written.chance(values) > _CROWDED
                        mistake = outcome.mistake
                        return [
                            Explanation(mistake.name, attempt, outcome.route, mistake, doubtful)
                        ]
        return []

    def last_digit(self, target: Quantity, written: Written) -> list[Explanation]:
        right, places = TIDY.plus(self.replay[target]), written.places
        if written.significant < 2 or written.number.places is None:
            return []
        if right.quantize(QUIET.scaleb(1, -places), ROUND_DOWN, QUIET) == written.value:
            return [Explanation("cut-off")]
        twice = at_places(at_places(right, places + 1), places)
        return [Explanation("rounded-twice")] if twice == written.value else []

    def slips(
        self, target: Quantity, written: Written, others: Others, cleared: Set[Quantity]
    ) -> list[Explanation]:
        """The slips that give the number and agree best with the student's other answers.

        Those that touch a `cleared` total are not tried.
        """
        own = self.replay.own(target)
        if self._table is None or (own and own.slow):
            return []
        best: list[tuple[int, Explanation]] = []
        values: list[Decimal] = []
        for rank in RANKS:
            hits = []
            for methods, route, family in self._families(target, rank, cleared):
                reached = self.replay.run(route, family.totals)[target]
                values += reached
                hits += [(methods, route, family, i) for i in written.fitting(reached)]
            chance = written.chance(values) if hits else 1.0
            most = max((support for support, _ in best), default=-1)
            for methods, route, family, index in hits[:40]:
                pins = {total: [each[index]] for total, each in family.totals.items()}
                support, rest = self._support(pins, methods, others)
                # Answers that rest on one wrong total tell little more than one of them does.
                odds = chance * (0.05 if len(pins) > 1 else 0.3) ** max(support, 0)
                # A guess is not worth making if it fails on every other answer that it changes.
                if support > most and odds <= (_DOUBTFUL if rest and not support else _WORTHLESS):
                    attempt = Search(self.replay, along(route), pins=pins).found(target, 1)[0]
                    slip = family.slip(index)
                    complete = support > 0 and not rest
                    found = Explanation(slip.name, attempt, route, slip, odds > _DOUBTFUL, complete)
                    best.append((support + (not rest) * 100, found))
            if any(support >= 100 for support, _ in best):
                break
        most = max((support for support, _ in best), default=0)
        if not best and (cell := self._table.off_by(target, written.value)):
            return [Explanation(cell.name, cause=cell)]
        return [each for support, each in best if support == most]

    def rests_only_on(self, target: Quantity, earlier: Earlier) -> bool:
        """Whether the data reaches the target through these answers alone."""
        way = self.replay.own(target)
        if way is None or way.totals:
            return target in self.replay.derivation.given
        return all(need in earlier or self.rests_only_on(need, earlier) for need in way.needs)

    def is_lone(self, rounding: Explanation, others: Others) -> bool:
        """Whether this rounding fails to give another wrong answer that it would change."""
        steps = rounding.attempt.walk() if rounding.attempt else ()
        pins = {each.quantity: [each.value] for each in steps if each.operands}
        return self._support(pins, (), others)[1] > 0

    @cached_property
    def _table(self) -> Table | None:
        return Table.of(self.replay)

    def _families(
        self, target: Quantity, rank: int, cleared: Set[Quantity]
    ) -> Iterator[tuple[Sequence[str], Route, Family]]:
        assert self._table is not None
        seen: set[Family] = set()
        for methods in (("shortcut", "squares"), (), ("definition", "shortcut", "squares")):
            route = self.replay.route(target, methods)
            for family in self._table.families(route, rank):
                if (
                    family not in seen
                    and cleared.isdisjoint(family.totals)
                    and resting_on(route, target, family.totals) is not None
                ):
                    seen.add(family)
                    yield methods, route, family

    def _support(self, pins: Earlier, methods: Sequence[str], others: Others) -> tuple[int, int]:
        """How many other wrong answers it gives and how many not, or -1 for a right one denied."""
        given = missed = 0
        for quantity, (written, is_right) in others.items():
            values = self.replay.run(self.replay.route(quantity, methods), pins).get(quantity)
            if values and written.fits(values[0]):
                given += not is_right
            elif values and is_right:
                return -1, 0
            elif values:
                missed += 1
        return given, missed

    def _routes_from(self, target: Quantity, earlier: Mapping[Quantity, object]) -> Iterator[Route]:
        seen = set()
        for route in self.replay.routes(target):
            changed = resting_on(route, target, earlier)
            if changed and tuple(changed.values()) not in seen:
                seen.add(tuple(changed.values()))
                yield route

    def _possible(
        self, target: Quantity, tail: Tail, others: Others, earlier: Earlier
    ) -> Iterator[Outcome]:
        """The outcomes that leave the student's right answers as they are."""
        pins = {quantity: values[0] for quantity, values in earlier.items()}
        key = (target, tail, *pins.items())
        if key not in self._outcomes:
            self._outcomes[key] = list(outcomes(self.replay, target, tail, pins=pins))
        right = {key: written for key, (written, is_right) in others.items() if is_right}
        for outcome in self._outcomes[key]:
            changed = outcome.changed
            if all(right[each].fits(changed[each][0]) for each in right.keys() & changed.keys()):
                yield outcome

    def _mistaken(self, outcome: Outcome, earlier: Earlier, limit: int, finest: int = 6) -> Search:
        rounding, ways = roundings.any_places(self.replay, finest), along(outcome.route)
        right = Search(self.replay, ways, rounding, limit, 12, pins=earlier)
        return Search(
            self.replay, ways, rounding, limit, 16, pins=earlier, wrong=outcome.wrong, right=right
        )
