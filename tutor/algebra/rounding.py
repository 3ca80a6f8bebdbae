"""Rounding once, halves away from zero, without passing through a float."""

from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from math import isqrt

from sympy import Rational

from tutor.algebra.values import Number, Scalar, Surd, inexact, rational, sign

EXACT = Context(prec=MAX_PREC, rounding=ROUND_HALF_UP, Emin=MIN_EMIN, Emax=MAX_EMAX)
_TRUNCATING = Context(prec=1, rounding=ROUND_DOWN, Emin=MIN_EMIN, Emax=MAX_EMAX)


def to_places(value: Scalar, places: int) -> Decimal:
    """Round to decimal places, keeping trailing zeros. Negative places round to tens and up."""
    if isinstance(value, Decimal):
        return EXACT.plus(EXACT.quantize(value, EXACT.scaleb(1, -places)))
    up, down = (10**places, 1) if places >= 0 else (1, 10**-places)
    if isinstance(value, Surd):
        square = value.signed_square
        doubled = isqrt(4 * abs(square.p) * up * up // (square.q * down * down))
    else:
        doubled = 2 * abs(value.p) * up // (value.q * down)
    return EXACT.scaleb(sign(value) * ((doubled + 1) // 2), -places)


def magnitude(value: Scalar) -> int:
    """The power of ten of the first significant digit, and 0 for zero."""
    if isinstance(value, Rational):
        return _TRUNCATING.divide(value.p, value.q).adjusted() if value.p else 0
    return inexact(value).adjusted() if sign(value) else 0


def to_significant(value: Scalar, digits: int) -> Decimal:
    return to_places(value, digits - 1 - magnitude(value))


def terminating_places(value: Scalar) -> int | None:
    """The places within which the decimal ends, or None if it never does."""
    if isinstance(value, Surd | Decimal):
        return None
    rest = int(value.q)
    twos = (rest & -rest).bit_length() - 1
    rest >>= twos
    fives = 0
    while rest % 5 == 0:
        rest //= 5
        fives += 1
    return max(twos, fives) if rest == 1 else None


def is_exactly(shown: Decimal, value: Scalar) -> bool:
    return isinstance(value, Rational) and shown.as_integer_ratio() == (value.p, value.q)


def places_of(shown: Decimal) -> int:
    return -int(shown.as_tuple().exponent)


def as_number(value: Rational | Decimal | int) -> Number:
    """A computed value as someone would type it: its decimal if that ends, else its fraction."""
    if isinstance(value, Decimal):
        return Number(rational(value), places_of(value))
    exact = Rational(value)
    return Number(exact, terminating_places(exact))


def typed_text(number: Number) -> str:
    """Plain text that reads back as the same number."""
    if number.places is None:
        return fraction_text(number.value)
    return format(to_places(number.value, number.places), "f")


def fraction_text(value: Rational) -> str:
    # Through Decimal, since str() refuses an integer of more than 4,300 digits.
    top, bottom = Decimal(value.p), Decimal(value.q)
    return f"{top}" if bottom == 1 else f"{top}/{bottom}"


def decimal_text(value: Scalar, digits: int = 20) -> str:
    """The decimal in full where it ends, else to `digits` significant digits."""
    places = terminating_places(value)
    if places is not None:
        return format(to_places(value, places), "f")
    shown = to_significant(value, digits)
    return format(shown, "f" if abs(shown.adjusted()) < digits else "e")
