"""What is asked of one answer, and what was found out about it. No wording."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from sympy import Rational

from tutor.algebra.expressions import Quantity
from tutor.algebra.values import ZERO, Number, Value, inexact
from tutor.classroom.diagnosis.attempts import Attempt
from tutor.classroom.diagnosis.digits import Written
from tutor.classroom.diagnosis.known import Mistake
from tutor.classroom.diagnosis.replay import Route
from tutor.classroom.diagnosis.slips import Slip
from tutor.derivation.engine import Derivation
from tutor.regression.problem import Part, Problem, Variable

Verdict = Literal["correct", "too-coarse", "rounded", "follow-through", "mistake", "unexplained"]
_FAR = Decimal("0.25")
# Measured in the unit of y, so that $24,630 can stand for 24.63 thousand dollars.
_IN_UNITS_OF_Y = {
    *("mean_y", "sd_y", "slope", "intercept", "coefficient", "prediction", "residual", "s"),
    *("compared_prediction", "slope_margin", "slope_ci_low", "slope_ci_high", "intercept_margin"),
    *("intercept_ci_low", "intercept_ci_high", "mean_margin", "mean_ci_low", "mean_ci_high"),
    *("pi_margin", "pi_low", "pi_high", "multiplier"),
}
_IN_UNITS_OF_X = {"mean_x", "sd_x", "reverse_slope", "reverse_intercept", "reverse_prediction"}


@dataclass(frozen=True, eq=False)
class Target:
    """A quantity to be answered, with the part that says to what digits."""

    key: str
    quantity: Quantity
    derivation: Derivation
    part: Part

    @property
    def value(self) -> Value:
        return self.derivation[self.quantity]

    def measured_like(self, problem: Problem) -> Variable:
        """The variable whose unit it has, or one with no unit."""
        if self.quantity.name in _IN_UNITS_OF_Y:
            return problem.y
        return problem.x if self.quantity.name in _IN_UNITS_OF_X else Variable()


@dataclass(frozen=True)
class Explanation:
    """One way to the student's number."""

    # "rounding", "follow-through", "same-margin", or the name of a mistake or a slip.
    name: str
    attempt: Attempt | None = None
    # The right formulas that it departs from.
    route: Route | None = None
    cause: Mistake | Slip | None = None
    # So many of its kind were tried that one might fit by chance.
    doubtful: bool = False
    # A slip that agrees with other answers of the student's, and with all that it would change.
    complete: bool = False


@dataclass(frozen=True)
class Finding:
    target: Target
    written: Written
    verdict: Verdict
    # The share of the answer's points that it earns.
    credit: Rational = ZERO
    explanations: tuple[Explanation, ...] = ()
    # The earlier answers that it follows from, or that already paid for its mistake.
    follows: tuple[Finding, ...] = ()
    # A value that no data could have, and that this answer is or leads to.
    impossible: tuple[Quantity, Decimal] | None = None
    # Where nothing explains it: what it rests on that the student has not shown to be right.
    to_check: tuple[Quantity, ...] = ()
    # The answer is a bound, as in p < 0.0001.
    is_bound: bool = False
    # With a bound, the lower one, if it was given.
    floor: Number | None = None

    @property
    def is_wrong(self) -> bool:
        return self.verdict in ("follow-through", "mistake", "unexplained")

    @property
    def is_far_off(self) -> bool:
        return self.written.distance(inexact(self.target.value)) > _FAR

    @property
    def mistakes(self) -> list[str]:
        """The names of the mistakes that fit."""
        others = ("rounding", "follow-through", "same-margin")
        return list(dict.fromkeys(e.name for e in self.explanations if e.name not in others))
