"""The classic follow-ups: the line after pairs are added, removed or corrected, and x on y."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tutor.algebra import values
from tutor.algebra.expressions import EACH, Expr, Quantity, Sum, rewrite
from tutor.algebra.rounding import typed_text
from tutor.algebra.values import Number
from tutor.derivation.engine import Derivation
from tutor.derivation.formulas import Formula
from tutor.errors import TutorError
from tutor.regression import correlation, line, scope, summaries, sums
from tutor.regression import quantities as q
from tutor.regression.problem import Part
from tutor.regression.recorder import Facts, Recorder

UPDATED = "updated"
reverse_slope, reverse_intercept = Quantity("reverse_slope"), Quantity("reverse_intercept")
reverse_prediction, at_y = Quantity("reverse_prediction", EACH), Quantity("at_y", EACH)

REVERSE = (
    Formula(reverse_slope, q.ss_xy / q.ss_yy),
    Formula(reverse_slope, q.r * (q.sd_x / q.sd_y), "standard-deviations"),
    Formula(reverse_intercept, q.mean_x - reverse_slope * q.mean_y),
    *line.on_line(reverse_prediction, reverse_slope, reverse_intercept, at_y),
)


def _updated(quantity: Quantity) -> Quantity:
    return quantity.at(UPDATED)


def _in_pair(number: int, variate: Quantity) -> Quantity:
    return Quantity(f"pair_{variate.name}", str(number))


def update_givens(part: Part) -> Iterator[tuple[Quantity, Number]]:
    for number, pair in enumerate((*part.remove, *part.add), 1):
        yield _in_pair(number, q.x), pair[0]
        yield _in_pair(number, q.y), pair[1]


def update_formulas(part: Part) -> Iterator[Formula]:
    """The sums with the pairs taken out and put in, and the usual formulas on those sums."""
    count: Expr = q.n - len(part.remove) if part.remove else q.n
    yield Formula(_updated(q.n), count + len(part.add) if part.add else count, shows="numbers")
    for formula in sums.TOTALS:
        assert isinstance(formula.expression, Sum)
        total: Expr = formula.quantity
        for number in range(1, len(part.remove) + len(part.add) + 1):
            term = rewrite(formula.expression.term, partial(_in_pair, number))
            total = total - term if number <= len(part.remove) else total + term
        yield Formula(_updated(formula.quantity), total, shows="numbers")
    for formula in (*sums.FORMULAS, *correlation.FORMULAS, *line.FORMULAS):
        if not formula.quantity.label:
            expression = rewrite(formula.expression, _updated)
            yield replace(formula, quantity=_updated(formula.quantity), expression=expression)


def update(record: Recorder) -> Facts:
    derivation = record.derivation
    totals = [_updated(each) for each in summaries.SUMS]
    _check_update(derivation, record.part)
    record.need(*(each for each in summaries.SUMS if derivation.get(each) is not None))
    before = list(record.workings)
    record.work(*(each for each in totals if derivation.get(each) is not None))
    updated_sums = list(record.workings)
    record.thorough = True
    slope, intercept, r = map(_updated, (q.slope, q.intercept, q.r))
    record.require(intercept)
    record.ask_what_exists(slope, intercept)
    if derivation.get(r) is not None:
        record.ask(r)
    return {
        "before": before,
        "last_sum": updated_sums[-1].quantity,
        "line": line.equation(record, slope, intercept, _updated(q.mean_x)),
        "has_r": r in record.asked,
    }


def _check_update(derivation: Derivation, part: Part) -> None:
    for (x, y), times in Counter(part.remove).items() if derivation.data else ():
        rows = derivation.rows
        matching = set(rows[q.x].rows_with(x.value)) & set(rows[q.y].rows_with(y.value))
        if len(matching) < times:
            often = f" {times} times" if matching else ""
            raise TutorError(
                f"The pair ({typed_text(x)}, {typed_text(y)}) is not in the data{often}, "
                "so it cannot be removed or corrected. Check it against the data."
            )
    found = {each: derivation.get(_updated(each)) for each in summaries.SUMS}
    totals = {each: value for each, value in found.items() if value is not None}
    fault = summaries.impossibility(Derivation(derivation.formulary, totals))
    if fault:
        raise TutorError(f"After the change of pairs, {fault}. Check the pairs against the data.")


def x_on_y(record: Recorder) -> Facts:
    record.ask(reverse_slope, reverse_intercept)
    estimates = [(point, reverse_prediction.at(point.label)) for point in record.part.at_y]
    record.ask(*(quantity for _, quantity in estimates))
    r = record.derivation.get(q.r)
    rows = record.derivation.data
    span = (rows[q.y].lowest, rows[q.y].highest) if rows else None
    letters = Quantity("reverse_fitted"), q.line_y
    return {
        "line": line.equation(
            record, reverse_slope, reverse_intercept, q.mean_y, letters, (q.x, q.mean_x)
        ),
        "perfect": r is not None and values.absolute(r) == 1,
        "span": span,
        "estimates": [
            (
                point,
                quantity,
                bool(span and not span[0].value <= value <= span[1].value),
                scope.breach(record.problem.x, record[quantity]),
            )
            for point, quantity in estimates
            for value in [point.coordinates[0].value]
        ],
    }
