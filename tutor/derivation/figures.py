"""One figure model for every format.

Coordinates run from 0 to 1 across each axis and the ticks carry exact labels, so no drawing
program ever meets a huge offset or a tiny range.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from sympy import Rational

from tutor.algebra.rounding import magnitude, terminating_places
from tutor.algebra.values import Number, Scalar, inexact, rational

Spot = tuple[float, float]
Shape = Literal["dots", "line", "segments", "area"]
# What a series stands for. Each format gives a role its look, and no look rests on colour alone.
Role = Literal[
    "data", "flagged", "mean", "statistic",  # dots
    "fit", "compared", "mean-band", "prediction-band", "reference",  # lines
    "error",  # segments, as pairs of spots
    "rejection",  # areas
]  # fmt: skip

MOST_DOTS = 500
_MARGIN = Rational(1, 25)
# Characters of tick labels that fit along an axis.
_LABEL_ROOM = 54


@dataclass(frozen=True)
class Axis:
    low: Rational
    high: Rational
    ticks: tuple[Number, ...]

    @staticmethod
    def covering(values: Iterable[Scalar | float], most_ticks: int = 8) -> Axis:
        """An axis with round ticks and a margin around the values."""
        exact = [_exact(value) for value in values]
        low, high = min(exact), max(exact)
        if low == high:
            spread = Rational(10) ** min(0, magnitude(low)) if abs(low) < 10**12 else abs(low) / 10
            low, high = low - spread, high + spread
        margin = (high - low) * _MARGIN
        low, high = low - margin, high + margin
        unit = Rational(10) ** (magnitude(high - low) - 1)
        ticks: tuple[Number, ...] = ()
        for step in (unit * multiple for multiple in (1, 2, 5, 10, 20, 50, 100)):
            # sympy's // rounds a negative fraction towards 0 when the divisor is whole.
            first, last = (low / step).ceiling(), (high / step).floor()
            if ticks and last - first < 1:
                break
            places = terminating_places(step) or -magnitude(step)
            ticks = tuple(Number(step * index, places) for index in range(first, last + 1))
            digits = magnitude(max(abs(low), abs(high))) + 1
            label = min(max(digits, 1) + max(places, 0), digits + places + 7)
            if len(ticks) <= most_ticks and len(ticks) * (label + 3) <= _LABEL_ROOM:
                break
        return Axis(low, high, ticks)

    def place(self, value: Scalar | float) -> float:
        share = (_exact(value) - self.low) / (self.high - self.low)
        return float(inexact(share))

    def across(self, count: int) -> list[Rational]:
        """Evenly spaced values from end to end."""
        width = self.high - self.low
        return [self.low + width * Rational(index, count) for index in range(count + 1)]


@dataclass(frozen=True)
class Series:
    role: Role
    shape: Shape
    spots: tuple[Spot, ...]


@dataclass(frozen=True)
class Figure:
    x: Axis
    y: Axis
    series: tuple[Series, ...] = ()
    # The data's rows that are drawn as dots, in the dots' order, out of `length`.
    rows: Sequence[int] = ()
    length: int = 0

    def spots(self, points: Iterable[tuple[Scalar | float, Scalar | float]]) -> tuple[Spot, ...]:
        return tuple((self.x.place(x), self.y.place(y)) for x, y in points)

    def adding(self, *series: Series) -> Figure:
        """With more series, which are drawn in order: areas, segments, lines, then dots."""
        order = ("area", "segments", "line", "dots")
        drawn = [each for each in (*self.series, *series) if each.spots]
        drawn.sort(key=lambda each: order.index(each.shape))
        return Figure(self.x, self.y, tuple(drawn), self.rows, self.length)


def thinned(length: int, keep: Iterable[int] = ()) -> Sequence[int]:
    """The rows to draw: all of them, or an even spread together with those to keep."""
    if length <= MOST_DOTS:
        return range(length)
    # Steps of the golden ratio cannot fall in with a cycle in the data, as a fixed stride can.
    spread = (int(index * 0.6180339887498949 % 1 * length) for index in range(MOST_DOTS))
    return sorted({*spread, *keep})


def clipped(role: Role, spots: Sequence[Spot]) -> list[Series]:
    """The pieces of a curve that lie between the bottom and the top of the frame."""
    pieces: list[list[Spot]] = []
    joined = False
    for (x0, y0), (x1, y1) in pairwise(spots):
        if max(y0, y1) < 0 or min(y0, y1) > 1:
            joined = False
            continue
        start, end = (
            (x, y) if y == inside else (x0 + (x1 - x0) * (inside - y0) / (y1 - y0), inside)
            for x, y in ((x0, y0), (x1, y1))
            for inside in [min(max(y, 0.0), 1.0)]
        )
        if not joined:
            pieces.append([start])
        pieces[-1].append(end)
        joined = end == (x1, y1)
    return [Series(role, "line", tuple(piece)) for piece in pieces]


def _exact(value: Scalar | float) -> Rational:
    if isinstance(value, Rational):
        return value
    return Rational(value) if isinstance(value, float | int) else rational(inexact(value))
