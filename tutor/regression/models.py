"""Puts together the formulas and the givens that a problem is worked from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from sympy import Rational

from tutor.algebra.columns import Column, Data
from tutor.algebra.expressions import Quantity
from tutor.algebra.values import Number, Value
from tutor.derivation.engine import Derivation
from tutor.derivation.formulas import Formula, Formulary
from tutor.errors import TutorError
from tutor.regression import (
    anova,
    coefficients,
    correlation,
    diagnostics,
    followups,
    inference,
    line,
    prediction,
    residuals,
    rho,
    summaries,
    sums,
)
from tutor.regression import quantities as q
from tutor.regression.problem import Line, Model, Part, Point, Problem, Tail
from tutor.styles import Style

# A style prefers one method from each group.
METHODS = (
    ("shortcut", "deviations"),
    ("squares", "standard-deviations", "sums"),
    ("intercept-first", "slope-first"),
)


def arrange(
    model: Model, predictors: Sequence[Column], response: Column, labels: Sequence[str] = ()
) -> Data:
    """The columns under the names that the model's formulas use."""
    return Data({q.x: predictors[0], q.y: response}, labels)


def refitted(problem: Problem, model: Model) -> Problem:
    """The same data under another model."""
    if problem.data is None:
        return replace(problem, model=model)
    *predictors, response = problem.data.typed.values()
    return replace(
        problem, model=model, data=arrange(model, predictors, response, problem.data.labels)
    )


def _for_any_model() -> Iterator[Formula]:
    yield from (*sums.TOTALS, *residuals.FORMULAS, *inference.FORMULAS, *anova.FORMULAS)
    yield from (*prediction.FORMULAS, *diagnostics.FORMULAS)


def _for_the_line(tail: Tail, against_zero: bool) -> Iterator[Formula]:
    yield from (*sums.FORMULAS, *sums.DEVIATIONS, *correlation.FORMULAS)
    yield from (*line.FORMULAS, *line.FITTED, residuals.SHORTCUT, diagnostics.LEVERAGE)
    yield from (*anova.FOR_THE_LINE, *coefficients.STANDARD_ERRORS, *prediction.STANDARD_ERRORS)
    yield from (*coefficients.SLOPE.formulas(tail), *coefficients.INTERCEPT.formulas(tail))
    yield from (*rho.formulas(tail, against_zero), *followups.REVERSE)
    yield from summaries.BACKWARD


@lru_cache(maxsize=64)
def _formulary(methods: tuple[str, ...], tail: Tail, against_zero: bool) -> Formulary:
    return Formulary([*_for_any_model(), *_for_the_line(tail, against_zero)], methods)


def derive(
    problem: Problem,
    style: Style,
    part: Part,
    points: Sequence[Point] = (),
    lines: Sequence[Line] = (),
) -> Derivation:
    """The derivation under one part's options, knowing every point and line that is asked about."""
    given: dict[Quantity, Number | Value] = {
        q.parameters: Rational(2),
        q.df_regression: Rational(1),
        q.alpha: part.alpha,
        q.slope0: part.slope0,
        q.rho0: part.rho0,
        **problem.given,
    }
    if problem.data:
        given[q.n] = Rational(len(problem.data))
    given.update((q.at.at(point.label), point.coordinates[0]) for point in points)
    given.update((followups.at_y.at(point.label), point.coordinates[0]) for point in part.at_y)
    given.update(residuals.compared_givens(lines))
    given.update(followups.update_givens(part))
    if part.observed:
        given[q.observed.at(part.at[0].label)] = part.observed
    more = list(residuals.compared_formulas(len(lines), points))
    if part.remove or part.add:
        more += followups.update_formulas(part)
    formulary = _formulary(style.methods, part.tail, part.rho0.value == 0)
    return Derivation(formulary + more if more else formulary, given, problem.data)


def check(problem: Problem, style: Style) -> None:
    """Refuse a problem that has no fit."""
    if problem.data is None:
        summaries.check(problem.given, derive(Problem(), style, Part()))
        return
    if len(problem.data) < 2:
        raise TutorError(
            f"A line needs at least 2 points, and the data has {len(problem.data)}. Add more pairs."
        )
    column = problem.data[q.x]
    if column.lowest.value == column.highest.value:
        raise TutorError(
            "Every x value is the same, so the points lie on a vertical line and no least squares "
            "line exists (its slope would divide by SSxx = 0). Give at least two different x values."
        )
