"""Tail areas and critical values of t, F and the normal distribution, to 30 digits and more."""

import math
from collections.abc import Callable
from decimal import Decimal, localcontext
from functools import lru_cache

import mpmath
from sympy import Rational

from tutor.algebra import values
from tutor.algebra.expressions import Function
from tutor.algebra.values import INEXACT, Scalar, Undefined, inexact

# The complement of a tail cancels up to 10 of these digits.
_DIGITS = 56
_CONVERGED = Decimal("1e-46")
# Newton's method squares the error, so a step this small leaves under 1e-34.
_LAST_STEP = Decimal("1e-18")
_HALF = Rational(1, 2)

# A tail's area at a point, and the point times the density there.
Tail = Callable[[Decimal], tuple[Decimal, Decimal]]


def _f_tail(numerator_df: int, denominator_df: int) -> Tail:
    if min(numerator_df, denominator_df) < 1:
        raise Undefined
    a, b = Decimal(denominator_df) / 2, Decimal(numerator_df) / 2
    log_beta = _log_beta(denominator_df, numerator_df)

    def tail(f: Decimal) -> tuple[Decimal, Decimal]:
        x, y = a / (a + b * f), b * f / (a + b * f)
        front = (a * x.ln() + b * y.ln() - log_beta).exp()
        # Near the centre the complement converges far sooner, and the guard digits pay for it.
        if x > (a + 1) / (a + b + 2) or (a > 50 and a * y < 20):
            return 1 - front * _beta_fraction(b, a, y) / b, front
        return front * _beta_fraction(a, b, x) / a, front

    return tail


@lru_cache(maxsize=256)
def _log_beta(twice_a: int, twice_b: int) -> Decimal:
    with mpmath.workdps(_DIGITS + len(str(twice_a))):
        a, b = mpmath.mpf(twice_a) / 2, mpmath.mpf(twice_b) / 2
        return Decimal(str(mpmath.loggamma(a) + mpmath.loggamma(b) - mpmath.loggamma(a + b)))


def _beta_fraction(a: Decimal, b: Decimal, x: Decimal) -> Decimal:
    """The continued fraction of the incomplete beta function, by Lentz's method.

    mpmath's `betainc` stalls far out in the tail when there are many degrees of freedom.
    """
    c, d = Decimal(1), 1 / (1 - (a + b) * x / (a + 1) or _CONVERGED)
    fraction, m = d, 0
    while True:
        m += 1
        even = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        for term in (even, odd):
            c, d = 1 + term / c or _CONVERGED, 1 / (1 + term * d or _CONVERGED)
            fraction *= c * d
        if abs(c * d - 1) < _CONVERGED:
            return fraction


def _chi_square_tail(square: Decimal) -> tuple[Decimal, Decimal]:
    """With one degree of freedom: the two tails of the normal distribution."""
    if square > 10**15:  # the area's exponent would be past what a decimal can hold
        raise Undefined
    with mpmath.workdps(_DIGITS):
        half = mpmath.mpf(str(square)) / 2
        front = mpmath.sqrt(half / mpmath.pi) * mpmath.exp(-half)
        return Decimal(str(mpmath.erfc(mpmath.sqrt(half)))), Decimal(str(front))


def _area(tail: Tail, point: Scalar) -> Scalar:
    if values.sign(point) <= 0:
        return values.ONE
    with localcontext(INEXACT, prec=_DIGITS):
        return INEXACT.plus(tail(inexact(point))[0])


def _quantile(tail: Tail, area: Scalar) -> Decimal:
    """Newton's method on log area against log point, which is concave, so that it cannot fail."""
    with localcontext(INEXACT, prec=_DIGITS):
        target = inexact(area).ln()
        point = 1 - 2 * target
        while True:
            beyond, front = tail(point)
            step = (beyond.ln() - target) * beyond / front
            point *= step.exp()
            if abs(step) < _LAST_STEP:
                return point


def _symmetric_above(tail: Tail, point: Scalar) -> Scalar:
    """The upper tail of a symmetric distribution, from the tail of its square."""
    half = values.multiply(_HALF, _area(tail, values.power(point, 2)))
    return half if values.sign(point) >= 0 else values.subtract(values.ONE, half)


def _symmetric_quantile(tail: Tail, area: Rational) -> Scalar:
    if area == _HALF:
        return values.ZERO
    point = INEXACT.sqrt(_quantile(tail, 2 * min(area, 1 - area)))
    return point if area < _HALF else values.negate(point)


@lru_cache(maxsize=1024)
def _t_above(t: Scalar, df: Rational) -> Scalar:
    return _symmetric_above(_f_tail(1, int(df)), t)


@lru_cache(maxsize=256)
def _t_quantile(area: Rational, df: Rational) -> Scalar:
    return _symmetric_quantile(_f_tail(1, int(df)), area)


@lru_cache(maxsize=256)
def _z_quantile(area: Rational) -> Scalar:
    return _symmetric_quantile(_chi_square_tail, area)


@lru_cache(maxsize=256)
def _f_quantile(area: Rational, top: Rational, bottom: Rational) -> Scalar:
    return INEXACT.plus(_quantile(_f_tail(int(top), int(bottom)), area))


t_above = Function("t_above", _t_above)
t_below = Function("t_below", lambda t, df: _t_above(values.negate(t), df))
z_above = Function("z_above", lambda z: _symmetric_above(_chi_square_tail, z))
z_below = Function("z_below", lambda z: z_above.compute(values.negate(z)))
f_above = Function("f_above", lambda f, top, bottom: _area(_f_tail(int(top), int(bottom)), f))
# Each takes the area to the right of the value that it finds.
t_quantile = Function("t_quantile", _t_quantile)
z_quantile = Function("z_quantile", _z_quantile)
f_quantile = Function("f_quantile", _f_quantile)


def relative_density(distribution: str, degrees: tuple[int, ...], point: float) -> float:
    """The density up to a constant factor, which is all that a sketch needs."""
    if distribution == "z":
        return math.exp(-point * point / 2)
    if distribution == "t":
        return math.exp(-(degrees[0] + 1) / 2 * math.log1p(point * point / degrees[0]))
    top, bottom = degrees
    decay = (top + bottom) / 2 * math.log1p(top * point / bottom)
    return math.exp((top / 2 - 1) * math.log(point) - decay)
