"""The equation of a fit: no `1x`, no `+ 0`, and digits enough to give ȳ at x̄."""

from decimal import Decimal
from functools import reduce

from sympy import Rational

from tutor.algebra import values
from tutor.algebra.expressions import evaluate
from tutor.algebra.rounding import magnitude
from tutor.algebra.values import ZERO, Number, Scalar
from tutor.derivation.records import Curve, Equation, Term
from tutor.render.layout.nodes import BESIDE, EQUALS, Binding, Digits, Math, Row, Sign, fenced_below
from tutor.render.layout.numerals import Numeral, Numerals
from tutor.render.layout.symbols import Symbols
from tutor.render.layout.working import Chain

_MOST_EXTRA_DIGITS, _MOST_INEXACT_DIGITS = 250, 26


def coefficients(
    numerals: Numerals,
    equation: Equation,
    digits: int | None = None,
    significant: int | None = None,
    exact: bool = False,
) -> list[Numeral]:
    def shown(value: Number | Scalar, extra: int) -> Numeral:
        if isinstance(value, Number):
            return numerals.typed(value)
        if exact and not isinstance(value, Decimal) and not numerals.of(value).exact:
            return numerals.fraction(value)
        if significant and digits is None:
            return numerals.rounded(value, significant + extra - 1 - magnitude(value))
        return numerals.answer(value, digits, extra)

    for extra in range(_MOST_EXTRA_DIGITS):
        numbers = [shown(term.coefficient, extra) for term in equation.terms]
        if numerals.printout or _passes_through_means(equation, numbers):
            break
    return numbers


def _passes_through_means(equation: Equation, numbers: list[Numeral]) -> bool:
    if equation.precision is None or any(term.mean is None for term in equation.terms):
        return True
    misses = (
        values.multiply(values.subtract(number.reads_as, _value(term)), term.mean)
        for term, number in zip(equation.terms, numbers, strict=True)
    )
    return _is_within(reduce(values.add, misses), equation.precision)


def _value(term: Term) -> Scalar:
    return term.coefficient.value if isinstance(term.coefficient, Number) else term.coefficient


def lay_out(symbols: Symbols, equation: Equation, numbers: list[Numeral]) -> Chain:
    numerals = symbols.numerals
    right: Math | None = None
    for term, number in zip(equation.terms, numbers, strict=True):
        if number.reads_as is ZERO:
            continue
        negative = values.sign(number.reads_as) < 0
        size = number.math.items[1] if negative and isinstance(number.math, Row) else number.math
        if term.factor is not None:
            factor = symbols.lay_out(term.factor)
            gap = Sign(" ", "none") if numerals.printout else BESIDE
            product = Row((fenced_below(size, Binding.QUOTIENT), gap, factor), Binding.PRODUCT)
            size = factor if size == Digits("1") else product
        if right is None:
            right = Row((numerals.negative, size), Binding.SIGNED) if negative else size
        else:
            right = symbols.add(right, "-" if negative else "+", size)
    return Chain(symbols.lay_out(equation.left), ((EQUALS, right or Digits("0")),))


def lay_out_curve(symbols: Symbols, curve: Curve, digits: int | None) -> Chain:
    numerals, centre = symbols.numerals, dict([curve.centre])
    wanted = evaluate(curve.right, {**curve.coefficients, **centre})
    for extra in range(_MOST_INEXACT_DIGITS):
        numbers = {
            leaf: numerals.answer(value, digits, extra)
            for leaf, value in curve.coefficients.items()
        }
        found = evaluate(
            curve.right, {leaf: each.reads_as for leaf, each in numbers.items()} | centre
        )
        if numerals.printout or _is_within(values.subtract(found, wanted), curve.precision):
            break
    right = symbols.lay_out(curve.right, {leaf: each.math for leaf, each in numbers.items()})
    return Chain(symbols.lay_out(curve.left), ((EQUALS, right),))


def _is_within(miss: Scalar, places: int) -> bool:
    return values.compare(values.absolute(miss), Rational(10) ** -places / 2) < 0
