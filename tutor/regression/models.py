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
    design,
    diagnostics,
    followups,
    inference,
    line,
    matrices,
    origin,
    prediction,
    reported,
    residuals,
    rho,
    summaries,
    sums,
    transforms,
)
from tutor.regression import quantities as q
from tutor.regression.design import ModelTerm
from tutor.regression.problem import Line, Model, Part, Point, Problem, Tail, Variable
from tutor.styles import Style

_CENTRED = {q.intercept, q.se_intercept, q.r, q.ss_xx, q.ss_xy, q.ss_yy, q.sd_x, q.sd_y}
# A style prefers one method from each group.
METHODS = (
    ("shortcut", "deviations"),
    ("squares", "standard-deviations", "sums"),
    ("intercept-first", "slope-first"),
)


def arrange(
    model: Model,
    predictors: Sequence[Column],
    response: Column,
    labels: Sequence[str] = (),
    rows: Sequence[int] = (),
) -> Data:
    """The columns under the names that the model's formulas use. `rows` number them in messages."""
    if len(predictors) > 1 and (model.transform or model.degree > 1):
        raise TutorError("A polynomial or a transformed fit takes one predictor. Choose one x.")
    if model.transform and (model.through_origin or model.degree > 1):
        raise TutorError("A transformed fit is a line with an intercept. Choose one kind of fit.")
    if model.transform and len(response):
        return transforms.arrange(model, predictors[0], response, labels, rows)
    columns = dict(zip(design.variates(len(predictors)), predictors, strict=True))
    return Data(columns | {q.y: response}, labels)


def refitted(problem: Problem, model: Model) -> Problem:
    """The same data under another model."""
    if problem.data is None:
        return replace(problem, model=model)
    *predictors, response = problem.data.typed.values()
    data = arrange(model, predictors, response, problem.data.labels)
    return replace(problem, model=model, data=data)


def _for_any_model(terms: Sequence[ModelTerm]) -> Iterator[Formula]:
    yield from (*sums.TOTALS, *sums.FORMULAS, *sums.DEVIATIONS, *correlation.FORMULAS)
    yield from (*residuals.FORMULAS, *inference.FORMULAS, *anova.FORMULAS)
    yield from (*prediction.FORMULAS, *diagnostics.FORMULAS)
    # With no intercept, variation is measured about 0.
    yield Formula(q.ss_total, q.sum_yy if terms[0].power else q.ss_yy)
    yield Formula(q.df_error, q.n - len(terms))


def _for_one_slope(tail: Tail, against_zero: bool) -> Iterator[Formula]:
    yield from (*coefficients.SLOPE.formulas(tail), *rho.formulas(tail, against_zero))
    yield Formula(q.coefficient.at(1), q.slope, shows="nothing")
    yield Formula(q.se_coefficient.at(1), q.se_slope, shows="nothing")


def _for_the_line(tail: Tail) -> Iterator[Formula]:
    yield from (*line.FORMULAS, *line.FITTED, residuals.SHORTCUT, diagnostics.LEVERAGE)
    yield from (*anova.FOR_THE_LINE, *coefficients.STANDARD_ERRORS, *prediction.STANDARD_ERRORS)
    yield from (*coefficients.INTERCEPT.formulas(tail), *followups.REVERSE, *summaries.BACKWARD)
    yield from reported.FORMULAS
    yield Formula(q.coefficient.at(0), q.intercept, shows="nothing")
    yield Formula(q.se_coefficient.at(0), q.se_intercept, shows="nothing")


@lru_cache(maxsize=64)
def _formulary(
    model: Model, predictors: int, methods: tuple[str, ...], tail: Tail, against_zero: bool
) -> Formulary:
    shape = Problem(predictors=(Variable(),) * predictors, model=model)
    terms = design.terms_of(shape)
    formulas = list(_for_any_model(terms))
    if shape.family == "matrix":
        formulas += matrices.formulas(terms, predictors)
        for term in terms:
            formulas += coefficients.of_term(term).formulas(tail)
        return Formulary(formulas, ())
    formulas += _for_one_slope(tail, against_zero)
    if shape.family == "origin":
        return Formulary([*formulas, *origin.FORMULAS], ())
    formulas += _for_the_line(tail)
    return Formulary(transforms.formulas(model, formulas) if model.transform else formulas, methods)


def derive(
    problem: Problem,
    style: Style,
    part: Part,
    points: Sequence[Point] = (),
    lines: Sequence[Line] = (),
) -> Derivation:
    """The derivation under one part's options, knowing every point and line that is asked about."""
    terms, count = design.terms_of(problem), len(problem.predictors)
    transforms.check_points(problem.model, points)
    given: dict[Quantity, Number | Value] = {
        q.parameters: Rational(len(terms)),
        q.df_regression: Rational(terms[-1].index),
        q.alpha: part.alpha,
        q.slope0: part.slope0,
        q.rho0: part.rho0,
    }
    if problem.data:
        given[q.n] = Rational(len(problem.data))
    for point in points:
        places = (each.at(point.label) for each in design.coordinates(count))
        given.update(zip(places, point.coordinates, strict=True))
    given.update((followups.at_y.at(point.label), point.coordinates[0]) for point in part.at_y)
    given.update(residuals.compared_givens(lines))
    given.update(followups.update_givens(part))
    if part.observed:
        given[q.observed.at(part.at[0].label)] = part.observed
    more = list(residuals.compared_formulas(len(lines), points))
    if part.remove or part.add:
        more += followups.update_formulas(part)
    if problem.given and problem.family == "line" and part.slope0.value == 0:
        more.append(rho.T_SLOPE)
    formulary = _formulary(problem.model, count, style.methods, part.tail, part.rho0.value == 0)
    derivation = Derivation(formulary + more if more else formulary, given, problem.data)
    if not problem.given:
        return derivation
    kept = summaries.essential(problem.given, _bare(problem, style))
    return derivation.assuming(reported.under(part, kept))


def _bare(problem: Problem, style: Style) -> Derivation:
    """With nothing known, under the options that the problem's givens were found with."""
    return derive(Problem(model=problem.model), style, reported.options(problem.given))


def check(problem: Problem, style: Style) -> None:
    """Refuse a problem that has no fit."""
    if problem.data is None:
        if problem.family not in ("line", "origin"):
            raise TutorError("A summary determines only a straight line. Give the data itself.")
        if problem.family == "origin" and (spare := problem.given.keys() & _CENTRED):
            raise TutorError(
                f"{min(each.key for each in spare)} belongs to a line with an intercept. "
                "For one through the origin, give n, sum_xx, sum_xy and sum_yy."
            )
        summaries.check(problem.given, _bare(problem, style))
    elif problem.family == "matrix":
        design.check(problem, problem.data)
    elif len(problem.data) < 2:
        raise TutorError(
            f"A line needs at least 2 points, and the data has {len(problem.data)}. Add more pairs."
        )
    elif problem.family == "origin":
        if not any(problem.data[q.x].numerators):
            raise TutorError("Every x is 0, so no line through the origin fits best. Check x.")
    elif problem.data[q.x].lowest.value == problem.data[q.x].highest.value:
        raise TutorError(
            "Every x value is the same, so the points lie on a vertical line and no least squares "
            "line exists: its slope would divide by SSxx = 0. Give at least two different x values."
        )
