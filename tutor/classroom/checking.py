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
from tutor.classroom.diagnosis.explainer import Explainer
from tutor.classroom.diagnosis.findings import Finding, Target, Verdict
from tutor.classroom.diagnosis.inquiry import Inquiry
from tutor.classroom.diagnosis.replay import is_same
from tutor.classroom.diagnosis.roundings import is_fixed
from tutor.derivation.engine import Derivation
from tutor.inputs.answers import Answer
from tutor.inputs.exercise import Exercise
from tutor.regression import quantities as q
from tutor.regression.problem import Problem

CREDITS: dict[Verdict, Rational] = {
    "correct": Rational(1),
    "too-coarse": Rational(1, 2),
    "rounded": Rational(1),
    "follow-through": Rational(1),
    "mistake": Rational(0),
    "unexplained": Rational(0),
}
# Software prints p < 0.001, and a table of t bounds p no more loosely than by 0.1.
_FINE_BOUND, _LOOSEST_BOUND = Rational(1, 1000), Rational(1, 10)
_LOWEST_FLOOR = Rational(1, 20)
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
        doubted = [i for i, each in enumerate(found) if each.is_wrong and not each.is_bound]
        settled = [each for each in found if not each.is_wrong]
        # A quantity rests on more than any that it rests on, so this puts the earlier step first.
        for index in sorted(doubted, key=lambda i: self._depth(found[i].target)):
            finding = found[index]
            others = {
                each.target.quantity: (each.written, each.verdict == "correct")
                for each in self._alongside(finding, found)
            }
            earlier = self._alongside(finding, settled)
            found[index] = Inquiry(
                self.explainer(finding.target), finding, earlier, others
            ).outcome()
            settled.append(found[index])
        return list(map(self._credited, found))

    def _at_sight(self, target: Target, answer: Answer) -> Finding:
        """The verdicts that need no search. Any other answer is unexplained, so far."""
        written = Written(_meant(self.problem, target, answer))
        right, part, stated = target.value, target.part, written.number.value
        gap = values.absolute(values.subtract(right, stated))
        is_tolerated = part.tolerance and values.compare(gap, part.tolerance.value) <= 0
        verdict: Verdict = "unexplained"
        if answer.is_bound:
            floor = answer.floor.value if answer.floor else Rational(0)
            is_true = values.compare(floor, right) < 0 < values.compare(stated, right)
            if is_true and (stated <= _LOOSEST_BOUND or floor >= _LOWEST_FLOOR):
                verdict = "correct" if stated <= _FINE_BOUND else "too-coarse"
        elif is_tolerated or written.rounds(right, places_asked(right, part.digits)):
            verdict = "correct"
        elif written.rounds(right):
            verdict = "too-coarse"
        return Finding(target, written, verdict, is_bound=answer.is_bound, floor=answer.floor)

    def _credited(self, finding: Finding) -> Finding:
        is_nothing = finding.verdict == "too-coarse" and not finding.written.value
        return replace(
            finding,
            credit=Rational(0) if is_nothing else self.credits[finding.verdict],
            impossible=self._impossible(finding) if finding.is_wrong else None,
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
    scale = target.measured_like(problem).scale
    if answer.power or scale != 1:
        multiplied = (_divided(each, Rational(1, 10**answer.power)) for each in readings)
        whole = [each if scale == 1 else _divided(each, scale) for each in multiplied]
        # With no scale, a word such as "thousand" may be part of the unit.
        readings = whole if answer.power and scale != 1 else readings + whole
    right = values.inexact(target.value).copy_abs()
    if len(readings) == 1 or not right or not readings[0].value:
        return readings[0]
    return min(readings, key=lambda each: abs((values.inexact(abs(each.value)) / right).ln()))


def _divided(number: Number, scale: Rational) -> Number:
    power = values.inexact(scale).adjusted()
    if number.places is None or scale != Rational(10) ** power:
        return Number(number.value / scale, None)
    return Number(number.value / scale, Written(number).places + power)


def _cannot_be(quantity: Quantity, value: Decimal) -> bool:
    name = quantity.name
    if not value.is_finite():
        return False
    if value < 0 and name != "ss_xy" and (name in ("s", "f") or name.startswith(_NEVER_NEGATIVE)):
        return True
    is_bounded = name in ("r", "spearman", "r_squared") or name.startswith(("p_", "r_ci"))
    return is_bounded and value.copy_abs() > 1
