"""Gives each of a student's answers its verdict, and charges a slip once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal

from sympy import Rational

from tutor.algebra import values
from tutor.algebra.expressions import Quantity
from tutor.algebra.values import Number
from tutor.classroom.diagnosis.digits import Written, places_asked
from tutor.classroom.diagnosis.explainer import Explainer, Others
from tutor.classroom.diagnosis.findings import Explanation, Finding, Target, Verdict
from tutor.classroom.diagnosis.replay import Replay, is_same
from tutor.classroom.diagnosis.roundings import is_fixed
from tutor.derivation.engine import Derivation
from tutor.inputs.answers import Answer
from tutor.inputs.exercise import Exercise
from tutor.regression import quantities as q
from tutor.regression.problem import Problem
from tutor.render.layout.working import TINY_P

CREDITS: dict[Verdict, Rational] = {
    "correct": Rational(1),
    "too-coarse": Rational(1, 2),
    "rounded": Rational(1),
    "follow-through": Rational(1),
    "mistake": Rational(0),
    "unexplained": Rational(0),
}
_NEVER_NEGATIVE = (
    *("sum_xx", "sum_yy", "ss_", "ms_", "sd_", "se_", "p_", "compared_ss_error", "r_squared"),
)


class Checker:
    """Checks answers to one exercise, for one student after another."""

    def __init__(self, exercise: Exercise) -> None:
        self.problem = exercise.problem
        self.credits = {
            verdict: exercise.credit[verdict].value if verdict in exercise.credit else share
            for verdict, share in CREDITS.items()
        }
        self._explainers: dict[Derivation, Explainer] = {}

    def explainer(self, target: Target) -> Explainer:
        if target.derivation not in self._explainers:
            self._explainers[target.derivation] = Explainer(target.derivation)
        return self._explainers[target.derivation]

    def check(self, answers: Sequence[tuple[Target, Answer]]) -> list[Finding]:
        """The findings, in the order of the answers."""
        found = [self._at_sight(target, answer) for target, answer in answers]
        doubted = [i for i, each in enumerate(found) if each.verdict == "unexplained"]
        settled = [each for each in found if each.verdict != "unexplained"]
        # A quantity rests on more than any that it rests on, so this puts the earlier step first.
        for index in sorted(doubted, key=lambda i: self._depth(found[i].target)):
            finding = found[index]
            others = {
                each.target.quantity: (each.written, each.verdict == "correct")
                for each in self._alongside(finding, found)
            }
            earlier = self._alongside(finding, settled)
            if not finding.is_bound:
                found[index] = self._diagnose(finding, earlier, others)
            settled.append(found[index])
        return found

    def _at_sight(self, target: Target, answer: Answer) -> Finding:
        """The verdicts that need no search. Any other answer is unexplained, so far."""
        written, right, part = (
            Written(_meant(self.problem, target, answer)),
            target.value,
            target.part,
        )
        verdict: Verdict = "unexplained"
        gap = values.absolute(values.subtract(right, written.number.value))
        if answer.is_bound:
            if values.compare(right, written.number.value) < 0:
                is_fine = written.number.value <= 10 * TINY_P
                verdict = (
                    "correct" if is_fine else "too-coarse" if written.value <= 0.1 else verdict
                )
        elif written.rounds(right, places_asked(right, part.digits)) or (
            part.tolerance and values.compare(gap, part.tolerance.value) <= 0
        ):
            verdict = "correct"
        elif written.rounds(right):
            verdict = "too-coarse"
        return self._given(Finding(target, written, verdict, 0, is_bound=answer.is_bound), verdict)

    def _diagnose(self, finding: Finding, earlier: Sequence[Finding], others: Others) -> Finding:
        target, written = finding.target, finding.written
        explainer, quantity, tail = self.explainer(target), target.quantity, target.part.tail
        by_quantity = {each.target.quantity: each for each in earlier}
        pins = {key: _stand_ins(explainer.replay, each) for key, each in by_quantity.items()}
        wrong = {key: each for key, each in by_quantity.items() if each.is_wrong}

        def sources(explanation: Explanation | None) -> tuple[Finding, ...]:
            steps = explanation.attempt.walk() if explanation and explanation.attempt else ()
            used = dict.fromkeys(each.quantity for each in steps if each.pinned)
            return tuple(wrong[each] for each in used if each in wrong)

        def charged(named: list[Explanation]) -> Finding:
            causes = {each.cause for each in named} - {None}
            paid = [e for e in wrong.values() if causes & {x.cause for x in e.explanations}]
            if paid:
                old = {each.cause for each in paid[0].explanations}
                same = [each for each in named if each.cause in old]
                return self._given(finding, "follow-through", same, (paid[0],))
            return self._given(finding, "mistake", named)

        def rounded(explanation: Explanation, named: Sequence[Explanation] = ()) -> Finding:
            digits = target.part.digits
            is_short = (
                digits is not None
                and written.places < digits
                and not _ends_in_zeros(explanation, written, digits)
            )
            listed = [explanation, *(each for each in named if not each.doubtful)]
            return self._given(finding, "too-coarse" if is_short else "rounded", listed)

        named = explainer.mistakes(quantity, tail, written, others, {})
        following = explainer.following(quantity, written, pins) if pins else None
        if typical := explainer.fairness.typical(quantity, written):
            # A slip in the data that gives several answers outweighs a rounding that gives one.
            slips = (
                explainer.slips(quantity, written, others)
                if explainer.is_lone(typical, others)
                else []
            )
            if rivals := [e for e in slips if not e.doubtful and e.name != "wrong-cell"]:
                return charged(rivals)
            return rounded(typical, [*named, *slips])
        if following and not sources(following):
            return rounded(replace(following, name="rounding"), named)
        if following:
            return self._given(finding, "follow-through", [following], sources(following))
        if any(not each.doubtful for each in named):
            return charged(named)
        following = explainer.following(quantity, written, pins, limit=5) if wrong else None
        if following and sources(following):
            return self._given(finding, "follow-through", [following], sources(following))
        # An involved story of rounding yields to a slip that could hardly fit by chance.
        involved = explainer.fairness.involved(quantity, written)
        slips = explainer.slips(quantity, written, others)
        if involved and all(each.doubtful for each in slips):
            return rounded(involved)
        typed = {key: each.written for key, each in wrong.items()}
        if used := explainer.following_unrounded(quantity, written, typed):
            follows = tuple(map(wrong.__getitem__, used))
            return self._given(finding, "follow-through", [Explanation("follow-through")], follows)
        mistaken = {key: pins[key] for key in wrong}
        named = (
            explainer.last_digit(quantity, written)
            or (wrong and explainer.mistakes(quantity, tail, written, others, mistaken))
            or [*named, *explainer.rounded_mistakes(quantity, tail, written, others), *slips]
        )
        if named:
            return charged(sorted(named, key=lambda each: each.doubtful))
        right = {key for key, each in by_quantity.items() if not each.is_wrong}
        to_check = tuple(
            each for each in _operands(explainer.replay, quantity) if each not in right
        )
        return replace(self._given(finding, "unexplained"), to_check=to_check)

    def _given(
        self,
        finding: Finding,
        verdict: Verdict,
        explanations: Iterable[Explanation] = (),
        follows: tuple[Finding, ...] = (),
    ) -> Finding:
        is_nothing = verdict == "too-coarse" and not finding.written.value
        is_faulted = verdict in ("follow-through", "mistake", "unexplained")
        return replace(
            finding,
            verdict=verdict,
            credit=Rational(0) if is_nothing else self.credits[verdict],
            explanations=tuple(explanations),
            follows=follows,
            impossible=self._impossible(finding) if is_faulted else None,
        )

    def _impossible(self, finding: Finding) -> tuple[Quantity, Decimal] | None:
        replay, quantity = self.explainer(finding.target).replay, finding.target.quantity
        value = finding.written.value
        reached = {quantity: value}
        if quantity.name.startswith(("sum_", "ss_x", "ss_y")):
            for later in (q.ss_xx, q.ss_yy, q.r):
                route = replay.route(later, ("shortcut", "squares"))
                reached[later] = replay.run(route, {quantity: [value]}).get(later, [replay[later]])[
                    0
                ]
        return next((each for each in reached.items() if _cannot_be(*each)), None)

    def _depth(self, target: Target) -> int:
        replay = self.explainer(target).replay
        return len({each for route in replay.routes(target.quantity) for each in route})

    def _alongside(self, finding: Finding, findings: Iterable[Finding]) -> list[Finding]:
        """The other answers that belong to the same working: two parts may differ in α."""
        replay, target = self.explainer(finding.target).replay, finding.target
        return [
            each
            for each in findings
            if each.target.quantity != target.quantity
            and not each.is_bound
            and not is_fixed(replay, each.target.quantity)
            and (
                each.target.derivation is target.derivation
                or is_same(replay[each.target.quantity], values.inexact(each.target.value))
            )
        ]


def _meant(problem: Problem, target: Target, answer: Answer) -> Number:
    """Of the ways to read the answer, such as 24,630 for 24.63 thousand, the nearest in size."""
    name, readings = target.quantity.name, list(answer.readings)
    if answer.is_percentage and (name.endswith("r_squared") or name.startswith("p_")):
        readings = [_divided(each, Rational(100)) for each in readings]
    if target.is_in_units_of_y and problem.y.scale != 1:
        readings += [_divided(each, problem.y.scale) for each in readings]
    right = values.inexact(target.value).copy_abs()
    if len(readings) == 1 or not right or not readings[0].value:
        return readings[0]
    return min(readings, key=lambda each: abs((values.inexact(abs(each.value)) / right).ln()))


def _divided(number: Number, scale: Rational) -> Number:
    power = values.inexact(scale).adjusted()
    if number.places is None or scale != Rational(10) ** power:
        return Number(number.value / scale, None)
    return Number(number.value / scale, Written(number).places + power)


def _ends_in_zeros(explanation: Explanation, written: Written, places: int) -> bool:
    """Whether the digits left off are zeros, which a spreadsheet drops."""
    return bool(explanation.attempt and written.rounds(explanation.attempt.value, places))


def _stand_ins(replay: Replay, finding: Finding) -> list[Decimal]:
    """An earlier answer as written, and what it was before it was rounded."""
    unrounded = [each.attempt.value for each in finding.explanations if each.attempt]
    right = [] if finding.is_wrong else [replay[finding.target.quantity]]
    return list(dict.fromkeys([finding.written.value, *right, *unrounded[:2]]))


def _operands(replay: Replay, quantity: Quantity) -> list[Quantity]:
    """What the quantity is worked out from, by the names that the working shows."""
    found = []
    way = replay.own(quantity)
    for need in way.needs if way else ():
        inner = replay.own(need)
        if inner and inner.formula.shows == "nothing":
            found += _operands(replay, need)
        elif need not in replay.derivation.given:
            found.append(need)
    return found


def _cannot_be(quantity: Quantity, value: Decimal) -> bool:
    name = quantity.name
    if not value.is_finite():
        return False
    if value < 0 and name != "ss_xy" and (name in ("s", "f") or name.startswith(_NEVER_NEGATIVE)):
        return True
    is_bounded = name in ("r", "spearman", "r_squared") or name.startswith(("p_", "r_ci"))
    return is_bounded and value.copy_abs() > 1
