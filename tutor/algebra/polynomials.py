"""Expands a row's term in the data's columns, so that its total needs only their power sums."""

from collections.abc import Callable
from functools import reduce

from tutor.algebra import values
from tutor.algebra.columns import Monomial
from tutor.algebra.expressions import NEGATE, Call, Constant, Expr, Operation, Power, Quantity
from tutor.algebra.values import ONE, ZERO, Scalar

Polynomial = dict[Monomial, Scalar]


def expand(term: Expr, leaf: Callable[[Quantity], Polynomial]) -> Polynomial:
    match term:
        case Quantity():
            return leaf(term)
        case Constant(number):
            return {(): number.value}
        case Operation("+", left, right):
            return _add(expand(left, leaf), expand(right, leaf))
        case Operation("-", left, right):
            return expand(left + -right, leaf)
        case Operation("*", left, right):
            return _multiply(expand(left, leaf), expand(right, leaf))
        case Operation("/", left, right) if set(divisor := expand(right, leaf)) == {()}:
            return _multiply(expand(left, leaf), {(): values.reciprocal(divisor[()])})
        case Power(base, exponent) if exponent > 0:
            return reduce(_multiply, [expand(base, leaf)] * exponent)
        case Call(function, (argument,)) if function is NEGATE:
            return _multiply(expand(argument, leaf), {(): -ONE})
    raise TypeError(f"{term} is not a polynomial in the columns")


def _add(left: Polynomial, right: Polynomial) -> Polynomial:
    return left | {key: values.add(left.get(key, ZERO), each) for key, each in right.items()}


def _multiply(left: Polynomial, right: Polynomial) -> Polynomial:
    product: Polynomial = {}
    for first, a in left.items():
        for second, b in right.items():
            key = tuple(sorted(first + second, key=lambda variate: variate.key))
            product[key] = values.add(product.get(key, ZERO), values.multiply(a, b))
    return product
