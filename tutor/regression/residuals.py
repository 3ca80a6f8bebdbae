"""The errors of the least squares line, at one point or all, and those of any other line."""

from collections.abc import Iterator, Sequence
from functools import partial

from tutor.algebra import values
from tutor.algebra.expressions import Expr, Quantity, Sum, Variate
from tutor.algebra.values import Number
from tutor.derivation.formulas import Formula
from tutor.derivation.records import Equation, Table, Term, tabulate
from tutor.regression import design, line, plots
from tutor.regression import quantities as q
from tutor.regression.problem import Line, Point
from tutor.regression.recorder import Facts, Recorder
from tutor.styles import Style

BY_DEFINITION = Formula(q.ss_error, Sum(q.residual**2))
FORMULAS = (
    Formula(q.residual, q.y - q.fitted),
    Formula(q.residual_at, q.observed - q.prediction),
)
SHORTCUT = Formula(q.ss_error, q.ss_yy - q.slope * q.ss_xy)

compared_slope, compared_intercept = Quantity("compared_slope"), Quantity("compared_intercept")
compared_ss_error, compared_prediction = map(Quantity, ("compared_ss_error", "compared_prediction"))


def compared_givens(lines: Sequence[Line]) -> Iterator[tuple[Quantity, Number]]:
    for number, each in enumerate(lines, 1):
        yield compared_slope.at(number), each.slope
        yield compared_intercept.at(number), each.intercept


def compared_formulas(count: int, points: Sequence[Point]) -> Iterator[Formula]:
    for number in range(1, count + 1):
        slope, intercept = compared_slope.at(number), compared_intercept.at(number)
        fitted = Variate("compared_fitted", str(number))
        yield from line.on_line(fitted, slope, intercept, q.x)
        total = compared_ss_error.at(number)
        yield Formula(total, Sum((q.y - fitted) ** 2))
        # From a summary: the least squares line's errors, and what the other line adds to them.
        gap = slope * q.mean_x + intercept - q.mean_y
        yield Formula(total, q.ss_error + (slope - q.slope) ** 2 * q.ss_xx + q.n * gap**2)
        for point in points:
            predicted = compared_prediction.at(f"{number}@{point.label}")
            for each in line.on_line(predicted, slope, intercept, q.at.at(point.label)):
                yield Formula(predicted, each.expression, each.method, shows="numbers")


def error_table(record: Recorder, fitted: Variate = q.fitted) -> Table:
    error = q.residual if fitted == q.fitted else q.y - fitted
    count = len(record.problem.predictors)
    predictors = design.variates(count) if count <= 3 else []
    plain: dict[Expr, bool] = dict.fromkeys((*predictors, q.y, fitted), False)
    return tabulate(record.derivation, {**plain, error: True, error**2: True})


def errors(record: Recorder) -> Facts:
    facts: Facts = {"errors": None}
    if record.derivation.data:
        record.apply(BY_DEFINITION)
        facts = {"errors": error_table(record)}
    record.ask(q.ss_error)
    return facts | {"perfect": values.sign(record[q.ss_error]) == 0}


def residual(record: Recorder) -> Facts:
    (point,) = record.part.at
    error = q.residual_at.at(point.label)
    record.work(q.prediction.at(point.label))
    record.ask(error)
    return {"point": point, "direction": values.sign(record[error])}


def equation_of(other: Line, style: Style) -> Equation:
    terms = Term(other.intercept, None), Term(other.slope, q.line_x)
    return Equation(q.line_left, terms[::-1] if "slope-first" in style.methods else terms)


def compare(record: Recorder) -> Facts:
    (other,) = record.part.compare
    given = record.derivation.given
    number = next(
        key.label
        for key, slope in given.items()
        if key.name == compared_slope.name
        and (slope, given[compared_intercept.at(key.label)]) == (other.slope, other.intercept)
    )
    facts: Facts = {
        "other": equation_of(other, record.style),
        "total": compared_ss_error.at(number),
        "errors": None,
        "verdict": None,
        "predictions": [
            (point, compared_prediction.at(f"{number}@{point.label}")) for point in record.part.at
        ],
    }
    if record.derivation.data:
        facts["fitted"] = Variate("compared_fitted", number)
        table = error_table(record, facts["fitted"])
        facts["errors"] = table
        facts["cancel"] = values.sign(table.columns[-2].total) == 0
        facts["plot"] = partial(plots.with_line, record.derivation, True, other)
    if record.derivation.get(facts["total"]) is None and facts["predictions"]:
        record.missing.append(facts["total"])
    else:
        record.ask(facts["total"])
        record.need(q.ss_error)
        facts["verdict"] = values.compare(record[facts["total"]], record[q.ss_error])
    record.ask(*(quantity for _, quantity in facts["predictions"]))
    return facts
