"""The least squares line, and its meaning."""

import math
from collections.abc import Sequence
from functools import partial

from sympy import Rational

from tutor.algebra import values
from tutor.algebra.expressions import Expr, Quantity
from tutor.algebra.rounding import as_number, typed_text
from tutor.algebra.values import Number
from tutor.derivation.formulas import Formula
from tutor.derivation.records import Equation, Identity, Term
from tutor.regression import plots, scope
from tutor.regression import quantities as q
from tutor.regression.correlation import SPREAD_X, SPREAD_XY
from tutor.regression.recorder import Facts, Recorder

prediction_difference = Quantity("prediction_difference")


def on_line(quantity: Quantity, slope: Expr, intercept: Expr, x: Expr) -> tuple[Formula, Formula]:
    """A line's value at x, in both orders of its terms."""
    return (
        Formula(quantity, intercept + slope * x, "intercept-first"),
        Formula(quantity, slope * x + intercept, "slope-first"),
    )


FORMULAS = (
    Formula(q.slope, q.ss_xy / q.ss_xx, "squares"),
    Formula(q.slope, q.r * (q.sd_y / q.sd_x), "standard-deviations"),
    Formula(q.slope, SPREAD_XY / SPREAD_X, "sums"),
    Formula(q.intercept, q.mean_y - q.slope * q.mean_x),
    *on_line(q.prediction, q.slope, q.intercept, q.at),
)
FITTED = on_line(q.fitted, q.slope, q.intercept, q.x)


def term(record: Recorder, coefficient: Quantity, factor: Expr | None, mean: Quantity) -> Term:
    given = record.derivation.given.get(coefficient)
    value = given if isinstance(given, Number) else record[coefficient]
    return Term(value, factor, record.derivation.get(mean) if factor else values.ONE)


def equation(
    record: Recorder,
    slope: Quantity = q.slope,
    intercept: Quantity = q.intercept,
    mean: Quantity = q.mean_x,
    letters: tuple[Quantity, Quantity] = (q.line_left, q.line_x),
    response: tuple[Quantity, Quantity] = (q.y, q.mean_y),
) -> Equation:
    terms = [term(record, intercept, None, mean), term(record, slope, letters[1], mean)]
    if "slope-first" in record.style.methods:
        terms.reverse()
    return Equation(letters[0], tuple(terms), precision(record, response))


def precision(record: Recorder, response: Sequence[Quantity]) -> int:
    """The places that the response was given to: in the data, or else in its mean or total."""
    derivation = record.derivation
    if derivation.data:
        columns = derivation.data.columns
        typed = [column.precision for key, column in columns.items() if key == response[0]]
    else:
        total = Quantity(f"sum_{response[0].name}")
        givens = (derivation.given.get(quantity) for quantity in (response[1], total))
        typed = [given.places for given in givens if isinstance(given, Number)]
    # Fractions and logarithms were not given to any number of places.
    return typed[0] if typed and typed[0] is not None else 3


def general_form(record: Recorder) -> Identity:
    formula = on_line(q.line_left, q.slope, q.intercept, q.line_x)
    return Identity((q.line_left, formula["slope-first" in record.style.methods].expression))


def line(record: Recorder) -> Facts:
    record.ask_what_exists(q.slope, q.intercept)
    if record.missing:
        return {"line": None}
    return {"line": equation(record), "form": general_form(record)}


def line_plot(record: Recorder) -> Facts:
    errors = record.style.printout
    record.derivation.column(q.x)
    return {"errors": errors, "plot": partial(plots.with_line, record.derivation, errors=errors)}


def through_means(record: Recorder) -> Facts | None:
    """The prediction at x̄, which is ȳ."""
    formula = on_line(q.prediction.at("mean"), q.slope, q.intercept, q.mean_x)
    record.need(q.mean_x, q.mean_y)
    record.apply(formula["slope-first" in record.style.methods])
    record.used.remove(q.prediction.at("mean"))
    # Rounded givens can contradict it in the last digit.
    return {} if values.compare(record.workings[-1].value, record[q.mean_y]) == 0 else None


def interpret_slope(record: Recorder) -> Facts:
    record.need(q.slope)
    return {"direction": values.sign(record[q.slope])}


def slope_difference(record: Recorder) -> Facts | None:
    """Two predictions one unit apart, both inside the data, differ by the slope."""
    span = scope.span(record.derivation)
    if span is None or values.sign(record[q.slope]) == 0:
        return None
    low, high = (end.value for end in span)
    asked = [point.coordinates[0].value for point in record.part.at]
    middle = Rational(math.floor((low + high) / 2))
    starts = [*(start for start in asked if start + 1 in asked), middle, middle - 1, low]
    start = next((start for start in starts if low <= start <= high - 1), None)
    if start is None:
        return None
    points = [as_number(start), as_number(start + 1)]
    labels = [typed_text(point) for point in points]
    first, second = (q.prediction.at(label) for label in labels)
    record.derivation = record.derivation.assuming(
        {q.at.at(label): point for label, point in zip(labels, points, strict=True)},
        [Formula(prediction_difference, second - first, shows="numbers")],
    )
    record.work(first, second, prediction_difference)
    return {"points": points}


def interpret_intercept(record: Recorder) -> Facts:
    intercept = q.coefficient.at(0) if record.problem.family == "matrix" else q.intercept
    record.need(intercept)
    return scope.judge_at_zero(record, intercept) | {"origin": None}
