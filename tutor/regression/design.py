"""The terms of a model, and whether the data can determine their coefficients."""

from collections.abc import Sequence
from dataclasses import dataclass

from sympy import ImmutableMatrix, Rational

from tutor.algebra.columns import Data
from tutor.algebra.expressions import Expr, Quantity, Variate, rewrite
from tutor.algebra.rounding import as_number, typed_text
from tutor.algebra.values import in_integers
from tutor.errors import TutorError, unknown
from tutor.regression import quantities as q
from tutor.regression.problem import Problem

MOST_TERMS = 15
# Exact answers have about as many digits as the diagonal of X′X has in all.
MOST_DIGITS = 2_500
# Rows × terms² × those digits (counted as at least 100), which the time grows with.
MOST_WORK = 10**9


@dataclass(frozen=True)
class ModelTerm:
    """A column of X: a power of one predictor. That of the intercept is the power 0."""

    index: int
    predictor: int
    variate: Variate
    power: int

    @property
    def factor(self) -> Expr | None:
        if self.power < 2:
            return self.variate if self.power else None
        return self.variate**self.power

    @property
    def monomial(self) -> tuple[Variate, ...]:
        return (self.variate,) * self.power

    def written(self, leaf: Quantity) -> Expr | None:
        """The factor with `leaf` in the predictor's place."""
        return rewrite(self.factor, lambda _: leaf) if self.factor else None


def variates(count: int) -> list[Variate]:
    return [q.x] if count == 1 else [Variate("predictor", str(j)) for j in range(1, count + 1)]


def coordinates(count: int) -> list[Quantity]:
    """Each predictor's value at a point."""
    return [q.at] if count == 1 else [Quantity(f"at{j}", q.at.label) for j in range(1, count + 1)]


def terms_of(problem: Problem) -> tuple[ModelTerm, ...]:
    columns = variates(len(problem.predictors))
    powers = [(0, 0)] + [
        (predictor, power)
        for predictor in range(len(columns))
        for power in range(1, problem.model.degree + 1)
    ]
    terms = (ModelTerm(j, each, columns[each], power) for j, (each, power) in enumerate(powers))
    return tuple(terms)[problem.model.through_origin :]


def term_name(term: ModelTerm, problem: Problem) -> str:
    letter = "x" if len(problem.predictors) == 1 else f"x{term.predictor + 1}"
    name = problem.predictors[term.predictor].name or letter
    return name if term.power == 1 else f"{name}^{term.power}"


def find_term(name: str, problem: Problem) -> ModelTerm:
    """A term other than the intercept, by its name (x2, x^2) or its coefficient's number."""
    terms = [term for term in terms_of(problem) if term.power]
    wanted = name.strip().casefold().replace("²", "^2").replace("³", "^3").replace("**", "^")
    for term in terms:
        if wanted == term_name(term, problem).casefold():
            return term
    for term in terms:
        if wanted in (str(term.index), f"x{term.index}", f"x^{term.power}" * (term.variate == q.x)):
            return term
    raise unknown("term", name, [term_name(term, problem) for term in terms])


def check(problem: Problem, data: Data) -> None:
    """Refuse a model that is too large, or whose coefficients the data leaves open."""
    terms, rows = terms_of(problem), len(data)
    if len(terms) > MOST_TERMS:
        raise TutorError(
            f"The model has {len(terms)} coefficients, and the limit is {MOST_TERMS}. "
            "Use fewer predictors or a lower degree."
        )
    if rows < len(terms):
        raise TutorError(
            f"The model has {len(terms)} coefficients, so it needs at least {len(terms)} rows, "
            f"and the data has {rows}. Add rows, or fit fewer terms."
        )
    digits = sum(2 * term.power * _digits(data, term.variate) for term in terms)
    if digits > MOST_DIGITS or rows * len(terms) ** 2 * max(digits, 100) > MOST_WORK:
        raise TutorError(
            f"With {rows:,} rows, {len(terms)} coefficients and exact values of about {digits:,} "
            f"digits, this model is past the limits of {MOST_DIGITS:,} digits and {MOST_WORK:,} "
            "for rows x coefficients^2 x digits. Round the data, or use fewer rows or terms."
        )
    _check_independence(problem, data, terms)


def _digits(data: Data, variate: Variate) -> int:
    column = data[variate]
    largest = max(max(column.numerators), -min(column.numerators), column.denominator)
    return 1 + largest.bit_length() * 3 // 10


def _check_independence(problem: Problem, data: Data, terms: Sequence[ModelTerm]) -> None:
    products = [[data.total(a.monomial + b.monomial) for b in terms] for a in terms]
    reduced, denominator, pivots = in_integers(ImmutableMatrix(products))[1].rref_den()
    if len(pivots) == len(terms):
        return
    column = next(j for j in range(len(terms)) if j not in pivots)
    dependent, weights = terms[column], reduced.to_Matrix()[:column, column] / int(denominator)
    name = term_name(dependent, problem)
    if dependent.power > 1:
        raise TutorError(
            f"A polynomial of degree {problem.model.degree} needs more different x values than "
            f"the data has. The highest degree that it allows is {dependent.power - 1}."
        )
    combination = _combination(list(zip(weights, terms, strict=False)), problem)
    raise TutorError(
        f"The predictors are collinear: in every row, {name} = {combination}. "
        f"No single fit is then the best. Leave out {name}."
    )


def _combination(weighted: Sequence[tuple[Rational, ModelTerm]], problem: Problem) -> str:
    text = ""
    for weight, term in weighted:
        size = typed_text(as_number(abs(weight)))
        if term.power:
            factor = "" if size == "1" else f"({size})·" if "/" in size else f"{size}·"
            size = factor + term_name(term, problem)
        if weight:
            text += (
                f" {'-' if weight < 0 else '+'} {size}" if text else "-" * bool(weight < 0) + size
            )
    return text or "0"
