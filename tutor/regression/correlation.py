"""Pearson's r and what it says."""

from sympy import Rational

from tutor.algebra import values
from tutor.algebra.expressions import sqrt
from tutor.algebra.values import Scalar
from tutor.derivation.formulas import Formula
from tutor.regression import quantities as q
from tutor.regression.recorder import Facts, Recorder
from tutor.styles import Style

# n times the sums of squares, as books write them that work straight from the sums.
SPREAD_X = q.n * q.sum_xx - q.sum_x**2
SPREAD_Y = q.n * q.sum_yy - q.sum_y**2
SPREAD_XY = q.n * q.sum_xy - q.sum_x * q.sum_y

FORMULAS = (
    Formula(q.r, q.ss_xy / sqrt(q.ss_xx * q.ss_yy), "squares"),
    Formula(q.r, q.ss_xy / ((q.n - 1) * q.sd_x * q.sd_y), "standard-deviations"),
    Formula(q.r, SPREAD_XY / (sqrt(SPREAD_X) * sqrt(SPREAD_Y)), "sums"),
)


def describe(coefficient: Scalar, style: Style) -> Facts:
    size = values.absolute(coefficient)
    cutoffs = sorted((Rational(least), word) for word, least in style.strength.items())
    earned = [word for least, word in cutoffs if values.compare(size, least) >= 0]
    return {
        "direction": values.sign(coefficient),
        "perfect": values.compare(size, values.ONE) == 0,
        "strength": earned[-1] if earned else cutoffs[0][1],
        # Below the lowest cut-off, a sentence on the trend would claim too much.
        "faint": len(earned) <= 1 < len(cutoffs),
    }


def correlation(record: Recorder) -> Facts:
    record.ask(q.r)
    return describe(record[q.r], record.style) | {"two_points": record.derivation.get(q.n) == 2}
