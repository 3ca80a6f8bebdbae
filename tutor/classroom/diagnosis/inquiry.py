"""The order in which explanations are tried for one answer, and which outweighs which."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from tutor.algebra.expressions import Quantity
from tutor.classroom.diagnosis.explainer import Explainer, Others
from tutor.classroom.diagnosis.findings import Explanation, Finding, Verdict
from tutor.classroom.diagnosis.replay import is_same
from tutor.classroom.diagnosis.sweeps import QUIET

# The cost of two roundings, which work on a wrong earlier answer may have as well.
_ROUNDED_ON = 5


class Inquiry:
    """Into an answer that is not the right value rounded. `earlier` have their verdicts already."""

    def __init__(
        self, explainer: Explainer, finding: Finding, earlier: Sequence[Finding], others: Others
    ) -> None:
        self.explainer, self.finding, self.others = explainer, finding, others
        self.replay, self.quantity = explainer.replay, finding.target.quantity
        self.written, self.part = finding.written, finding.target.part
        self.earlier = {each.target.quantity: each for each in earlier}
        self.wrong = {key: each for key, each in self.earlier.items() if each.is_wrong}
        self.pins = {key: self._stand_ins(each) for key, each in self.earlier.items()}

    def outcome(self) -> Finding:
        found = self._explained() if self.written.value else self._explained_zero()
        return found or replace(self.finding, to_check=self._unconfirmed(self.quantity))

    def _explained_zero(self) -> Finding | None:
        """Almost any working gives 0 from a 0, so a row of zeros would earn its way."""
        exact = [e for e in self._mistakes if e.attempt and is_same(e.attempt.value, Decimal(0))]
        return self._typical_rounding() or self._charged(exact)

    def _explained(self) -> Finding | None:
        own = self._following(0)
        return (
            self._own_rounding(own)
            or (None if own else self._paid_for())
            or self._typical_rounding()
            or own
            or self._charged([each for each in self._mistakes if not each.doubtful])
            or (self._following(_ROUNDED_ON) if self.wrong else None)
            or self._involved_rounding()
            or self._following_unrounded()
            or self._same_margin()
            or self._charged(self.explainer.last_digit(self.quantity, self.written))
            or self._charged(self._further_mistakes())
            or self._charged(self._long_shots())
        )

    @cached_property
    def _mistakes(self) -> list[Explanation]:
        return self.explainer.mistakes(self.quantity, self.part.tail, self.written, self.others, {})

    @cached_property
    def _slips(self) -> list[Explanation]:
        if self.explainer.rests_only_on(self.quantity, self.pins):
            return []
        # A slip in a total that an unexplained answer rests on would have explained that one.
        unexplained = (key for key, each in self.wrong.items() if each.verdict == "unexplained")
        cleared = {each for key in unexplained for each in self.replay.route(key, ("shortcut",))}
        return self.explainer.slips(self.quantity, self.written, self.others, cleared)

    @staticmethod
    def _own_rounding(own: Finding | None) -> Finding | None:
        """Several of the student's own rounded answers, as in their line, outweigh any guess."""
        attempt = own and own.verdict == "rounded" and own.explanations[0].attempt
        return own if attempt and sum(each.pinned for each in attempt.walk()) > 1 else None

    def _paid_for(self) -> Finding | None:
        """The other limit of an interval, say, spoiled by a mistake that was charged already."""
        if not any(each.verdict == "mistake" for each in self.wrong.values()):
            return None
        found = self._charged([each for each in self._mistakes if not each.doubtful])
        return found if found and found.verdict == "follow-through" else None

    def _typical_rounding(self) -> Finding | None:
        rounding = self.explainer.fairness.typical(self.quantity, self.written)
        if rounding is None:
            return None
        # A slip in the data that gives several answers outweighs a rounding that gives one.
        slips = self._slips if self.explainer.is_lone(rounding, self.others) else []
        rivals = [each for each in slips if not each.doubtful and each.name != "wrong-cell"]
        return self._charged(rivals) or self._rounded(rounding, slips)

    def _involved_rounding(self) -> Finding | None:
        """It yields to any slip that could hardly fit by chance."""
        rounding = self.explainer.fairness.involved(self.quantity, self.written)
        is_rivalled = rounding and any(not each.doubtful for each in self._slips)
        return None if rounding is None or is_rivalled else self._rounded(rounding)

    def _following(self, limit: int) -> Finding | None:
        found = self.pins and self.explainer.following(
            self.quantity, self.written, self.pins, limit
        )
        if not found or not found.attempt:
            return None
        used = dict.fromkeys(each.quantity for each in found.attempt.walk() if each.pinned)
        if follows := [self.wrong[each] for each in used if each in self.wrong]:
            return self._given("follow-through", [found], follows)
        return None if limit else self._rounded(replace(found, name="rounding"))

    def _following_unrounded(self) -> Finding | None:
        typed = {key: each.written for key, each in self.wrong.items()}
        used = self.explainer.following_unrounded(
            self.quantity, self.written, typed, self.earlier.keys()
        )
        follows = [self.wrong[each] for each in used]
        return (
            self._given("follow-through", [Explanation("follow-through")], follows)
            if used
            else None
        )

    def _same_margin(self) -> Finding | None:
        """One wrong margin of error spoils both ends of an interval."""
        stem, _, end = self.quantity.name.rpartition("_")
        sibling = {"low": f"{stem}_high", "high": f"{stem}_low"}.get(end, "")
        other = self.wrong.get(Quantity(sibling, self.quantity.label)) if sibling else None
        way = self.replay.own(self.quantity)
        if (
            other is None
            or way is None
            or (other.written.value < self.written.value) != (end == "high")
        ):
            return None
        low, high = map(QUIET.add, self.written.bounds, other.written.bounds)
        centres = self.pins.get(way.needs[0]) or [self.replay[way.needs[0]]]
        if any(low <= QUIET.multiply(2, each) <= high for each in centres):
            return self._given("follow-through", [Explanation("same-margin")], [other])
        return None

    def _further_mistakes(self) -> list[Explanation]:
        """A second mistake, made on an earlier wrong answer."""
        pins = {key: self.pins[key] for key in self.wrong}
        arguments = self.quantity, self.part.tail, self.written, self.others
        found = self.explainer.mistakes(*arguments, pins) if pins else []
        # An answer that repeats an earlier one has not been exchanged with it.
        return [e for e in found if not e.doubtful and e.name != "slope-and-intercept-exchanged"]

    def _long_shots(self) -> list[Explanation]:
        arguments = self.quantity, self.part.tail, self.written, self.others
        # A known mistake that fits is likelier than a slip that may fit by chance.
        slips = [each for each in self._slips if not (each.doubtful and self._mistakes)]
        found = [*self._mistakes, *self.explainer.rounded_mistakes(*arguments), *slips]
        return sorted(found, key=lambda each: each.doubtful)

    def _rounded(self, rounding: Explanation, slips: Sequence[Explanation] = ()) -> Finding:
        """Rounding early excuses no one from giving the digits asked for."""
        digits, attempt = self.part.digits, rounding.attempt
        is_short = digits is not None and self.written.places < digits
        # A spreadsheet drops the zeros that end a decimal.
        is_short = is_short and not (attempt and self.written.rounds(attempt.value, digits))
        rivals = [each for each in (*self._mistakes, *slips) if not each.doubtful]
        found = [rounding, *(rivals or self._look_alikes())]
        return self._given("too-coarse" if is_short else "rounded", found)

    def _look_alikes(self) -> list[Explanation]:
        """Small slips pass for rounding. A student who did not round is owed the other story."""
        told = any(each.mistakes for each in self.earlier.values())
        if told or all(is_right for _, is_right in self.others.values()):
            return []
        return [replace(each, doubtful=True) for each in self._slips if each.complete]

    def _charged(self, found: Sequence[Explanation]) -> Finding | None:
        """A mistake, unless an earlier answer has already paid for it."""
        for earlier in self.wrong.values():
            paid = [each.cause for each in earlier.explanations if each.cause]
            if same := [each for each in found if each.cause in paid]:
                return self._given("follow-through", same, [earlier])
        return self._given("mistake", found) if found else None

    def _given(
        self, verdict: Verdict, found: Iterable[Explanation], follows: Iterable[Finding] = ()
    ) -> Finding:
        explanations, after = tuple(found), tuple(follows)
        return replace(self.finding, verdict=verdict, explanations=explanations, follows=after)

    def _stand_ins(self, finding: Finding) -> list[Decimal]:
        """An earlier answer as written, and what it was before it was rounded."""
        # A slip that is only offered beside a rounding must not make a later answer fair.
        believed = (each for each in finding.explanations if finding.is_wrong or not each.doubtful)
        unrounded = [each.attempt.value for each in believed if each.attempt]
        right = [] if finding.is_wrong else [self.replay[finding.target.quantity]]
        return list(dict.fromkeys([finding.written.value, *right, *unrounded[:2]]))

    def _unconfirmed(self, quantity: Quantity) -> tuple[Quantity, ...]:
        """What it is worked from, by the names that the working shows, unless shown to be right."""
        found: list[Quantity] = []
        way = self.replay.own(quantity)
        for need in way.needs if way else ():
            inner = self.replay.own(need)
            if inner and inner.formula.shows == "nothing":
                found += self._unconfirmed(need)
            elif need in self.wrong or need not in (*self.earlier, *self.replay.derivation.given):
                found.append(need)
        return tuple(found)
