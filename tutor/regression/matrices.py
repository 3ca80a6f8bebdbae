"""Several terms, worked in matrices: the normal equations, the coefficients and their meaning."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from operator import add

from sympy import ImmutableMatrix

from tutor.algebra import values
from tutor.algebra.expressions import (
    EACH,
    Constant,
    Expr,
    Quantity,
    Sum,
    entry,
    lift,
    matrix,
    sqrt,
    transpose,
)
from tutor.algebra.rounding import as_number
from tutor.algebra.values import Undefined
from tutor.derivation.engine import Derivation, Working
from tutor.derivation.formulas import Formula
from tutor.derivation.records import FIRST_ROWS, Equation, Identity, Term, shown_rows
from tutor.regression import design, line, plots
from tutor.regression import quantities as q
from tutor.regression.design import ModelTerm
from tutor.regression.recorder import Facts, Recorder

design_matrix, response = Quantity("design"), Quantity("response")
xtx, xty, inverse, estimates = q.xtx, q.xty, q.xtx_inverse, q.coefficients
point, row = Quantity("point", EACH), Quantity("row")
point_leverage = Quantity("point_leverage", EACH)
# The normal equations are written out only where each fits a line.
_MOST_WRITTEN_OUT = 4
_DESIGN_ROWS = 12

NORMAL_EQUATIONS = Identity((xtx * estimates, xty))
ROW_LEVERAGE = Identity((q.leverage, transpose(row) * inverse * row))


def _times(*factors: Expr | None) -> Expr:
    present = [each for each in factors if each is not None]
    return reduce(lambda left, right: left * right, present) if present else lift(1)


def _cross(first: ModelTerm, second: ModelTerm) -> Expr:
    """An entry of X′X."""
    first, second = sorted((first, second), key=lambda term: term.index)
    if not second.power:
        return q.n
    if first.variate == second.variate and first.power:
        return Sum(first.variate ** (first.power + second.power))
    return Sum(_times(first.factor, second.factor))


def _inverse_entry(first: ModelTerm, second: ModelTerm) -> Quantity:
    low, high = sorted((first.index, second.index))
    return Quantity("inverse_entry", f"{low}{high}" if high < 10 else f"{low},{high}")


def _mean(term: ModelTerm) -> Quantity:
    return Quantity("mean_predictor" if term.variate != q.x else "mean_power", str(term.index))


def formulas(terms: Sequence[ModelTerm], predictors: int) -> Iterator[Formula]:
    places = design.coordinates(predictors)
    at_point = [term.written(places[term.predictor]) for term in terms]
    betas = [q.coefficient.at(term.index) for term in terms]
    yield Formula(xtx, matrix([[_cross(a, b) for b in terms] for a in terms]))
    yield Formula(xty, matrix([[Sum(_times(term.factor, q.y))] for term in terms]))
    yield Formula(inverse, xtx**-1)
    yield Formula(estimates, inverse * xty)
    yield Formula(q.ss_error, q.sum_yy - transpose(estimates) * xty)
    yield Formula(q.fitted, reduce(add, map(_times, betas, (term.factor for term in terms))))
    yield Formula(q.prediction, reduce(add, map(_times, betas, at_point)))
    yield Formula(point, matrix([[_times(each)] for each in at_point]))
    yield Formula(point_leverage, transpose(point) * inverse * point)
    yield Formula(q.se_mean, q.s * sqrt(point_leverage))
    yield Formula(q.se_prediction, q.s * sqrt(1 + point_leverage))
    quadratic = []
    for j, term in enumerate(terms):
        yield Formula(betas[j], entry(estimates, j, 0), shows="nothing")
        yield Formula(q.se_coefficient.at(term.index), q.s * sqrt(_inverse_entry(term, term)))
        if term.factor:
            yield Formula(_mean(term), Sum(term.factor) / q.n)
        for k in range(j, len(terms)):
            yield Formula(_inverse_entry(term, terms[k]), entry(inverse, j, k), shows="nothing")
        weighted = (_times(_inverse_entry(term, other), other.factor) for other in terms)
        quadratic.append(_times(term.factor, reduce(add, weighted)))
    yield Formula(q.leverage, reduce(add, quadratic))


def equation(derivation: Derivation, terms: Sequence[ModelTerm], precision: int) -> Equation:
    def written(term: ModelTerm) -> Term:
        factor = term.written(q.line_x if term.variate == q.x else term.variate)
        mean = derivation[_mean(term)] if factor else values.ONE
        return Term(derivation[q.coefficient.at(term.index)], factor, mean)

    return Equation(q.line_left, tuple(map(written, terms)), precision)


def matrices(record: Recorder) -> Facts:
    derivation, terms = record.derivation, design.terms_of(record.problem)
    rows = shown_rows(len(derivation.rows), _DESIGN_ROWS)

    def stated(quantity: Quantity, columns: Sequence[Expr]) -> Working:
        cells = [[derivation.cell(column, each) for column in columns] for each in rows]
        return Working(Formula(quantity, quantity), {}, ImmutableMatrix(cells))

    record.work(xtx, xty, q.sum_yy)
    record.tabulated([q.sum_y])
    return {
        "design": stated(design_matrix, [_times(term.factor) for term in terms]),
        "response": stated(response, [q.y]),
        "gap": FIRST_ROWS if len(rows) < len(derivation.rows) else None,
    }


def column_means(record: Recorder) -> Facts:
    terms = design.terms_of(record.problem)
    record.ask(*(_mean(term) for term in terms if term.power == 1), q.mean_y)
    return {}


def normal_equations(record: Recorder) -> Facts:
    terms = design.terms_of(record.problem)
    record.work(inverse)
    left: ImmutableMatrix = record[xtx]
    right: ImmutableMatrix = record[xty]

    def written(j: int) -> Identity:
        products = [
            _times(
                None if weight == 1 else Constant(as_number(weight)), q.coefficient.at(term.index)
            )
            for weight, term in zip(left.row(j), terms, strict=True)
            if weight
        ]
        return Identity((reduce(add, products), Constant(as_number(right[j]))))

    count = len(terms) if len(terms) <= _MOST_WRITTEN_OUT else 0
    return {"normal": NORMAL_EQUATIONS, "written": list(map(written, range(count)))}


def coefficients(record: Recorder) -> Facts:
    terms = design.terms_of(record.problem)
    record.work(estimates)
    record.ask(*(q.coefficient.at(term.index) for term in terms))
    return {"line": equation(record.derivation, terms, line.precision(record, (q.y, q.mean_y)))}


def correlation_table(record: Recorder) -> Facts:
    """r for every two columns, from their centred sums of products."""
    terms = [term for term in design.terms_of(record.problem) if term.power]
    columns = [*(_times(term.factor) for term in terms), q.y]

    def centred(a: Expr, b: Expr) -> Expr:
        return Sum(a * b) - Sum(a) * Sum(b) / q.n

    def between(a: Expr, b: Expr) -> values.Scalar | None:
        try:
            return record.derivation.value_of(centred(a, b) / sqrt(centred(a, a) * centred(b, b)))
        except Undefined:
            return None

    table = [[between(a, b) for b in columns[:j]] for j, a in enumerate(columns)]
    return {"columns": columns, "correlations": table}


def interpret_terms(record: Recorder) -> Facts:
    terms = [term for term in design.terms_of(record.problem) if term.power]
    betas = [q.coefficient.at(term.index) for term in terms]
    record.need(*betas)
    directions = [values.sign(record[each]) for each in betas]
    return {"effects": list(zip(terms, betas, directions, strict=True))}


def curve_plot(record: Recorder) -> Facts | None:
    if len(record.problem.predictors) > 1:
        return None
    x, y = record.derivation.rows.typed.values()
    return {"plot": partial(plots.with_curves, record.derivation, x, y, [("fit", q.prediction)])}
