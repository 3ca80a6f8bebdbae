"""Arithmetic on the kinds of value: rationals, roots of rationals, inexact numbers, matrices."""

from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from math import gcd, isqrt
from typing import TypeAlias

import sympy
from sympy import ImmutableMatrix, Rational
from sympy.polys.matrices import DomainMatrix
from sympy.polys.matrices.exceptions import DMNonInvertibleMatrixError

# Twenty guard digits beyond the thirty that inexact results promise.
INEXACT = Context(prec=50, rounding=ROUND_HALF_UP, Emin=MIN_EMIN, Emax=MAX_EMAX)
# A difference this small beside its operands is rounding noise, not a value.
NOISE = Decimal("1e-42")

ZERO, ONE = Rational(0), Rational(1)


class Undefined(ArithmeticError):
    """The value does not exist: a zero divisor, a negative root, a singular matrix."""


@dataclass(frozen=True, slots=True)
class Surd:
    """An irrational square root, kept as its square with the root's sign.

    `sympy.sqrt` factors its argument, which takes seconds at a thousand digits.
    """

    signed_square: Rational


Scalar: TypeAlias = Rational | Surd | Decimal
Value: TypeAlias = Scalar | ImmutableMatrix


@dataclass(frozen=True, slots=True)
class Number:
    """A number as it was typed: `26.0` has one place, `1.5e4` has -3, and `1/3` has none."""

    value: Rational
    places: int | None


def ratio(top: int, bottom: int) -> Rational:
    """`Rational(top, bottom)` for a positive bottom, without the checks that triple its time."""
    common = gcd(top, bottom)
    return Rational.from_coprime_ints(top // common, bottom // common)


def rational(value: Decimal) -> Rational:
    return Rational.from_coprime_ints(*value.as_integer_ratio())


def inexact(value: Scalar) -> Decimal:
    if isinstance(value, Decimal):
        return value
    if isinstance(value, Surd):
        square = inexact(value.signed_square)
        return INEXACT.sqrt(square.copy_abs()).copy_sign(square)
    return INEXACT.divide(value.p, value.q)


def sign(value: Scalar) -> int:
    if isinstance(value, Surd):
        value = value.signed_square
    number = value if isinstance(value, Decimal) else value.p
    return 1 if number > 0 else -1 if number else 0


def compare(left: Scalar, right: Scalar) -> int:
    """-1, 0 or 1 as `left` is below, equal to or above `right`."""
    if isinstance(left, Decimal) or isinstance(right, Decimal):
        return sign(subtract(left, right))
    return sign(subtract(_signed_square(left), _signed_square(right)))


def negate(value: Value) -> Value:
    if isinstance(value, Rational):
        return Rational.from_coprime_ints(-value.p, value.q)
    if isinstance(value, Surd):
        return Surd(-value.signed_square)
    return value.copy_negate() if isinstance(value, Decimal) else -value


def absolute(value: Scalar) -> Scalar:
    return negate(value) if sign(value) < 0 else value


def add(left: Value, right: Value) -> Value:
    if isinstance(left, Rational) and isinstance(right, Rational):
        return ratio(left.p * right.q + right.p * left.q, left.q * right.q)
    if not isinstance(left, Surd | Decimal) and not isinstance(right, Surd | Decimal):
        return left + right
    if left is ZERO or right is ZERO:
        return right if left is ZERO else left
    if isinstance(left, Surd) and isinstance(right, Surd):
        factor = divide(left, right)
        if isinstance(factor, Rational):
            return multiply(factor + 1, right)
    first = inexact(left)
    total = INEXACT.add(first, inexact(right))
    return Decimal(0) if total.copy_abs() < INEXACT.multiply(first.copy_abs(), NOISE) else total


def subtract(left: Value, right: Value) -> Value:
    return add(left, negate(right))


def multiply(left: Value, right: Value) -> Value:
    if isinstance(left, Rational) and isinstance(right, Rational):
        return ratio(left.p * right.p, left.q * right.q)
    if left is ZERO or right is ZERO:
        other = right if left is ZERO else left
        return ZERO * other if isinstance(other, ImmutableMatrix) else ZERO
    if isinstance(left, Decimal) or isinstance(right, Decimal):
        return INEXACT.multiply(inexact(left), inexact(right))
    if isinstance(left, Surd) or isinstance(right, Surd):
        return _signed_root(multiply(_signed_square(left), _signed_square(right)))
    if isinstance(left, ImmutableMatrix) and isinstance(right, ImmutableMatrix):
        return _matrix_product(left, right)
    return _collapsed(left * right)


def _collapsed(product: Value) -> Value:
    """A row times a column is a number, so that b′X′y can stand in a scalar formula."""
    return product[0] if isinstance(product, ImmutableMatrix) and len(product) == 1 else product


@lru_cache(maxsize=32)
def in_integers(value: ImmutableMatrix) -> tuple[Rational, DomainMatrix]:
    """A denominator, and the integers over it. Fractions would be reduced at every operation."""
    denominator, integers = value.to_DM().clear_denoms(convert=True)
    return denominator.to_sympy(), integers


def _over(integers: DomainMatrix, denominator: Rational) -> ImmutableMatrix:
    cells = (Rational(int(cell) * denominator.q, denominator.p) for cell in integers.to_list_flat())
    return ImmutableMatrix(*integers.shape, list(cells))


def _matrix_product(left: ImmutableMatrix, right: ImmutableMatrix) -> Value:
    (under_left, a), (under_right, b) = in_integers(left), in_integers(right)
    return _collapsed(_over(a * b, under_left * under_right))


@lru_cache(maxsize=32)
def _inverse(value: ImmutableMatrix) -> ImmutableMatrix:
    denominator, integers = in_integers(value)
    try:
        adjugate, determinant = integers.inv_den()
    except DMNonInvertibleMatrixError:
        raise Undefined from None
    return _over(adjugate, int(determinant) / denominator)


def reciprocal(value: Value) -> Value:
    if isinstance(value, ImmutableMatrix):
        return _inverse(value)
    if sign(value) == 0:
        raise Undefined
    if isinstance(value, Surd):
        return Surd(reciprocal(value.signed_square))
    if isinstance(value, Decimal):
        return INEXACT.divide(1, value)
    return Rational.from_coprime_ints(sign(value) * value.q, abs(value.p))


def divide(left: Value, right: Value) -> Value:
    return multiply(left, reciprocal(right))


def power(base: Value, exponent: int) -> Value:
    if exponent < 0:
        return power(reciprocal(base), -exponent)
    result = base if exponent else ONE
    for _ in range(exponent - 1):
        result = multiply(result, base)
    return result


def square_root(value: Scalar) -> Scalar:
    if sign(value) < 0:
        raise Undefined
    if isinstance(value, Surd | Decimal):
        return INEXACT.sqrt(inexact(value))
    return _signed_root(value)


def logarithm(value: Scalar) -> Scalar:
    if sign(value) <= 0:
        raise Undefined
    return ZERO if value is ONE else INEXACT.ln(inexact(value))


def exponential(value: Scalar) -> Scalar:
    power_of_e = inexact(value)
    if power_of_e.copy_abs() > 10_000:  # far past anything that can be printed or meant
        raise Undefined
    return ONE if value is ZERO else INEXACT.exp(power_of_e)


def matrix(columns: Rational, *cells: Rational) -> ImmutableMatrix:
    return ImmutableMatrix(len(cells) // int(columns), int(columns), cells)


def transposed(value: Value) -> Value:
    return value.T if isinstance(value, ImmutableMatrix) else value


def entry(value: Value, row: Rational, column: Rational) -> Scalar:
    return value[int(row), int(column)] if isinstance(value, ImmutableMatrix) else value


def to_sympy(value: Value) -> sympy.Expr:
    """The value as users of the Python API get it."""
    if isinstance(value, Decimal):
        return sympy.Float(str(value), 30)
    if isinstance(value, Surd):
        square = abs(value.signed_square)
        if max(square.p, square.q) < 10**40:
            return sign(value) * sympy.sqrt(square)
        root = sympy.sqrt(square, evaluate=False)
        return root if sign(value) > 0 else sympy.Mul(-1, root, evaluate=False)
    return value


def _signed_square(value: Rational | Surd) -> Rational:
    if isinstance(value, Surd):
        return value.signed_square
    return Rational.from_coprime_ints(value.p * abs(value.p), value.q * value.q)


def _signed_root(signed_square: Rational) -> Rational | Surd:
    top, bottom = isqrt(abs(signed_square.p)), isqrt(signed_square.q)
    if top * top == abs(signed_square.p) and bottom * bottom == signed_square.q:
        return Rational(sign(signed_square) * top, bottom)
    return Surd(signed_square)
