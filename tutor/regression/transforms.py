"""Exponential, power and logarithmic fits: a line on a transformed scale, and the way back."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from sympy import Rational

from tutor.algebra import values
from tutor.algebra.columns import Column, Data
from tutor.algebra.expressions import EACH, Expr, Function, Quantity, Variate, exp, ln, rewrite
from tutor.algebra.rounding import as_number, typed_text
from tutor.algebra.values import Scalar
from tutor.derivation.formulas import Formula
from tutor.derivation.records import Curve, Identity, tabulate
from tutor.errors import TutorError
from tutor.regression import line, plots, prediction, scope
from tutor.regression import quantities as q
from tutor.regression.problem import Model, Point, Problem, Variable
from tutor.regression.recorder import Facts, Recorder

# A logarithm to fifty digits takes far longer than a sum.
MOST_ROWS = 20_000
raw_x, raw_y = Variate("raw_x"), Variate("raw_y")
linear_at, linear_prediction = Quantity("linear_at", EACH), Quantity("linear_prediction", EACH)
multiplier, growth_factor = q.multiplier, Quantity("growth_factor")
doubling_factor, doubling_change = Quantity("doubling_factor"), Quantity("doubling_change")
relative_change = Quantity("relative_change")
# The symbols in which x becomes u, and y becomes v.
_RELETTERED = (
    *("x", "y", "mean_x", "mean_y", "sd_x", "sd_y", "ss_xx", "ss_xy", "ss_yy", "ss_total"),
    *("fitted", "line_x", "line_y", "line_left", "rank_x", "rank_y"),
)


def _raise(base: Scalar, exponent: Scalar) -> Scalar:
    return values.exponential(values.multiply(exponent, values.logarithm(base)))


raised = Function("raised", _raise)


def logs_x(model: Model) -> bool:
    return model.transform in ("power", "logarithmic")


def logs_y(model: Model) -> bool:
    return model.transform in ("power", "exponential")


def arrange(model: Model, x: Column, y: Column, labels: Sequence[str], rows: Sequence[int]) -> Data:
    if len(x) > MOST_ROWS:
        raise TutorError(f"A fit by logarithms takes at most {MOST_ROWS:,} rows, not {len(x):,}.")
    columns = {raw_x if logs_x(model) else q.x: x, raw_y if logs_y(model) else q.y: y}
    for variate, column, is_logged in ((q.x, x, logs_x(model)), (q.y, y, logs_y(model))):
        if is_logged:
            columns[variate] = _logarithms(column, variate.name, model, rows)
    return Data(columns, labels)


def _logarithms(column: Column, letter: str, model: Model, rows: Sequence[int]) -> Column:
    for row, numerator in enumerate(column.numerators):
        if numerator <= 0:
            raise TutorError(
                f"Row {rows[row] if rows else row + 1} has {letter} = "
                f"{typed_text(column.number(row))}, which has no logarithm. The {model.transform} "
                f"fit needs every {letter} above 0: correct or remove that row."
            )
    logs = {e: values.logarithm(Rational(e, column.denominator)) for e in set(column.numerators)}
    return Column.approximating([logs[each] for each in column.numerators])


def check_points(model: Model, points: Iterable[Point]) -> None:
    for point in points if logs_x(model) else ():
        if point.coordinates[0].value <= 0:
            raise TutorError(
                f"x = {point.label} has no logarithm, so the {model.transform} fit makes no "
                "prediction there. Choose a point above 0."
            )


def formulas(model: Model, for_the_line: Iterable[Formula]) -> Iterator[Formula]:
    """The line's formulas on the transformed scale, with predictions brought back from it."""
    renamed = {q.at: linear_at} if logs_x(model) else {}
    renamed |= {q.prediction: linear_prediction} if logs_y(model) else {}

    def rename(quantity: Quantity) -> Quantity:
        return renamed.get(quantity, quantity)

    intervals = (prediction.MEAN, prediction.INDIVIDUAL)
    ends = {end for interval in intervals for end in (interval.low, interval.high)}
    for formula in for_the_line:
        is_original = formula.quantity == q.residual_at
        expression = formula.expression if is_original else rewrite(formula.expression, rename)
        if logs_y(model) and formula.quantity in ends:
            expression = exp(expression)
        yield replace(formula, quantity=rename(formula.quantity), expression=expression)
    yield Formula(linear_at, ln(q.at))
    if logs_y(model):
        yield Formula(q.prediction, exp(linear_prediction))
        yield Formula(multiplier, exp(q.intercept))
    yield Formula(growth_factor, exp(q.slope))
    yield Formula(doubling_factor, raised(2, q.slope))
    yield Formula(doubling_change, q.slope * ln(2))
    yield Formula(relative_change, abs(_effect(model) - 1), shows="nothing")


def _effect(model: Model) -> Quantity:
    return {"exponential": growth_factor, "power": doubling_factor}.get(
        model.transform, doubling_change
    )


def spellings(symbols: Mapping[str, str], model: Model, original: bool) -> dict[str, str]:
    """The style's symbols with u for ln x and v for ln y. On the `original` scale, x and y stay."""
    letters = str.maketrans(
        "x" * logs_x(model) + "y" * logs_y(model), "u" * logs_x(model) + "v" * logs_y(model)
    )

    def relettered(key: str) -> str:
        return unicodedata.normalize("NFD", symbols[key]).translate(letters)

    keys = [key for key in _RELETTERED if not (original and key.startswith("line_"))]
    return {
        **symbols,
        **{key: relettered(key) for key in keys},
        "linear_at": relettered("line_x"),
        "linear_prediction": relettered("prediction"),
    }


def on_linear_scale(problem: Problem) -> Problem:
    """The problem with the nouns of what the line is fitted to. A logarithm has no unit."""

    def logged(variable: Variable, is_logged: bool) -> Variable:
        return Variable(variable.name and f"ln({variable.name})") if is_logged else variable

    x, y = logged(problem.x, logs_x(problem.model)), logged(problem.y, logs_y(problem.model))
    return replace(problem, predictors=(x,), y=y)


def _definitions(model: Model) -> list[Identity]:
    pairs = ((q.x, raw_x, logs_x(model)), (q.y, raw_y, logs_y(model)))
    return [Identity((variate, ln(raw))) for variate, raw, is_logged in pairs if is_logged]


def transform(record: Recorder) -> Facts:
    rows = record.derivation.rows
    return {
        "definitions": _definitions(record.problem.model),
        "transformed": tabulate(record.derivation, dict.fromkeys(rows.columns, False)),
        "plot": partial(plots.dots, rows[q.x], rows[q.y]),
    }


def curve(record: Recorder) -> Facts:
    model = record.problem.model
    shapes: dict[str, Expr] = {
        "exponential": multiplier * exp(q.slope * q.line_x),
        "power": multiplier * raised(q.line_x, q.slope),
        "logarithmic": q.intercept + q.slope * ln(q.line_x),
    }
    if logs_y(model):
        record.ask(multiplier)
    shape, mean = shapes[model.transform], record[q.mean_x]
    if values.sign(record[q.slope]) == 0:
        shape = multiplier if logs_y(model) else q.intercept
    centre = values.exponential(mean) if logs_x(model) else mean
    known: dict[Expr, Scalar] = {
        each: record[each] for each in (q.slope, multiplier if logs_y(model) else q.intercept)
    }
    precision = line.precision(record, (raw_y if logs_y(model) else q.y, q.mean_y))
    return {
        "definitions": _definitions(model),
        "form": Identity((q.line_left, shape)),
        "curve": Curve(q.line_left, shape, known, (q.line_x, centre), precision),
    }


def interpret_constant(record: Recorder) -> Facts:
    """It is the curve's value where the line's predictor is 0, and ln x is 0 at x = 1."""
    model = record.problem.model
    constant, at = multiplier if logs_y(model) else q.intercept, as_number(int(logs_x(model)))
    record.need(constant)
    judged = scope.judge(record, [at.value], record[constant])
    return {"intercept": constant, "origin": Point(typed_text(at), (at,))} | judged


def interpret_curve(record: Recorder) -> Facts:
    effect = _effect(record.problem.model)
    record.ask(effect)
    return {"effect": effect, "direction": values.sign(record[q.slope])}
