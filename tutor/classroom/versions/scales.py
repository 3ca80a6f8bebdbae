"""The values that a variable may take in a version: whole multiples of a step, within bounds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor, gcd, inf, lcm, log10

from sympy import Rational

from tutor.algebra.columns import Column
from tutor.algebra.rounding import terminating_places
from tutor.algebra.values import Number
from tutor.inputs.variants import Range
from tutor.regression.problem import Variable

# More steps than this across the data are digits that nobody would copy.
_MOST_STEPS = 10**6


def fraction(number: Number) -> Fraction:
    return Fraction(number.value.p, number.value.q)


def power_of_ten(size: float) -> Fraction:
    """The place value of the first digit."""
    return Fraction(10) ** floor(log10(abs(size) or 1))


@dataclass(frozen=True)
class Scale:
    """Everything but `step` and `places` is counted in steps."""

    step: Fraction
    places: int
    # The author's own values.
    cells: tuple[int, ...]
    # What no version may pass.
    least: float
    most: float
    # The range under `variants`.
    stated: tuple[int, int] | None

    @staticmethod
    def of(
        column: Column, variable: Variable, rule: Range | None, needed: Sequence[Number] = ()
    ) -> Scale:
        """`needed` holds values that a version must be able to take."""
        values = [Fraction(top, column.denominator) for top in column.numerators]
        ends = [rule.low, rule.high] if rule else []
        step = _common([_step(values, column.precision), *map(fraction, (*ends, *needed))])
        places = max(column.precision or 0, terminating_places(Rational(step)) or 0)
        cells = tuple(round(value / step) for value in values)
        least = ceil(fraction(variable.minimum) / step) if variable.minimum else -inf
        most = floor(fraction(variable.maximum) / step) if variable.maximum else inf
        if rule:
            low, high = (round(fraction(end) / step) for end in ends)
            return Scale(step, places, cells, max(least, low), min(most, high), (low, high))
        # Ages and prices stay positive, though the author gave no bound.
        if min(cells) >= 0:
            least = max(least, min(*cells, 1))
        elif max(cells) <= 0:
            most = min(most, max(*cells, -1))
        return Scale(step, places, cells, least, most, None)

    @property
    def ends(self) -> tuple[int, int]:
        return self.stated or (min(self.cells), max(self.cells))

    def room(self, margin: float) -> tuple[int, int]:
        """The range, widened at each end by this share of itself, as far as is allowed."""
        low, high = self.ends
        extra = ceil(margin * max(high - low, 1))
        most = self.most
        if self.step * high <= 100 < self.step * (high + extra) and high - low > 10:
            most = min(most, floor(100 / self.step))  # perhaps marks or percentages
        return int(max(low - extra, self.least)), int(min(high + extra, most))

    def total_step(self, count: int) -> int:
        """A total that is a multiple of this gives a mean with one more place, at most."""
        return Fraction(self.step * 10 ** (self.places + 1), count).denominator

    def column(self, cells: Sequence[int]) -> Column:
        top, bottom = self.step.as_integer_ratio()
        return Column([cell * top for cell in cells], bottom, [self.places] * len(cells))


def is_planned(values: Sequence[Fraction | int]) -> bool:
    """Whether the values are evenly spaced and equally repeated, as years and doses are."""
    counts = Counter(values)
    gaps = {after - before for before, after in pairwise(sorted(counts))}
    return len(gaps) == 1 and len(set(counts.values())) == 1


def _step(values: Sequence[Fraction], places: int | None) -> Fraction:
    span = float(max(values) - min(values))
    if places is None:
        return power_of_ten(span) / 10
    common = _common(values) or Fraction(1)
    if span > common * _MOST_STEPS:
        return power_of_ten(span) / _MOST_STEPS * 10
    if is_planned(values) or len(set(values)) >= 8:
        return common
    # A few values may all be even by chance, but hardly all multiples of 5.
    unit = power_of_ten(float(common))
    rounder = (Fraction(unit * size, 10**shift) for shift in range(400) for size in (5, 1))
    return next(each for each in rounder if common % each == 0)


def _common(values: Sequence[Fraction]) -> Fraction:
    """The greatest common divisor."""
    bottom = lcm(*(each.denominator for each in values))
    return Fraction(gcd(*(int(each * bottom) for each in values)), bottom)
