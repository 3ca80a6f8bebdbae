"""What the digits of a written answer claim."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from tutor.algebra import values
from tutor.algebra.rounding import EXACT, magnitude, places_of, to_places
from tutor.algebra.values import Number, Scalar, inexact, rational
from tutor.classroom.diagnosis.sweeps import QUIET

# What an answer needs where no digits are asked for.
SIGNIFICANT = 2
# A fraction claims every digit. These are as many as a replay is good for.
_FRACTION_DIGITS = 20
# Other answers this many last digits away tell how crowded the neighbourhood is.
_NEIGHBOURHOOD = 50


def places_asked(value: Scalar, digits: int | None) -> int:
    return SIGNIFICANT - 1 - magnitude(value) if digits is None else digits


@dataclass(frozen=True)
class Written:
    number: Number

    @cached_property
    def value(self) -> Decimal:
        return inexact(self.number.value)

    @cached_property
    def places(self) -> int:
        """The places that it vouches for. The zeros that end 2440 may only hold their places."""
        typed = self.number.places
        if typed is None:
            return _FRACTION_DIGITS - magnitude(self.value)
        return min(typed, places_of(EXACT.normalize(self.value))) if typed <= 0 else typed

    @property
    def significant(self) -> int:
        return self.places + 1 + magnitude(self.value) if self.value else 0

    def rounds(self, value: Scalar, least_places: int | None = None) -> bool:
        """Whether it is the value, rounded to the places written or to `least_places` if more."""
        if self.number.places is None:
            return values.compare(value, self.number.value) == 0
        places = self.places if least_places is None else max(self.places, least_places)
        return bool(rational(to_places(value, places)) == self.number.value)

    @cached_property
    def telling_places(self) -> int:
        """A lone digit would fit too much, so 0.4 is taken as 0.40. But 0.03 is left as it is."""
        if self.significant >= SIGNIFICANT or self.places >= 2:
            return self.places
        return self.places + 1 if self.value else 2

    @cached_property
    def bounds(self) -> tuple[Decimal, Decimal]:
        """The values that could have been rounded to it. Students break a tie either way."""
        return self._around(QUIET.scaleb(Decimal("0.500000001"), -self.telling_places))

    def fits(self, value: Decimal) -> bool:
        low, high = self.bounds
        return value.is_finite() and low <= value <= high

    def fitting(self, candidates: Iterable[Decimal]) -> list[int]:
        low, high = self.bounds
        return [i for i, each in enumerate(candidates) if each.is_finite() and low <= each <= high]

    def chance(self, candidates: Iterable[Decimal]) -> float:
        """The share of other answers nearby that one of these candidates would fit as well."""
        places = self.telling_places
        reach = min(_NEIGHBOURHOOD, max(5, int(abs(QUIET.scaleb(self.value, places))) // 4))
        low, high = self._around(QUIET.scaleb(reach, -places))
        near = {
            round(QUIET.scaleb(each, places))
            for each in candidates
            if each.is_finite() and low <= each <= high
        }
        return max(len(near) - 1, 0.1) / (2 * reach)

    def distance(self, value: Decimal) -> Decimal:
        """How far it is from the value, as a share of the larger."""
        gap = QUIET.abs(QUIET.subtract(self.value, value))
        return gap and QUIET.divide(gap, max(self.value.copy_abs(), value.copy_abs()))

    def _around(self, reach: Decimal) -> tuple[Decimal, Decimal]:
        return QUIET.subtract(self.value, reach), QUIET.add(self.value, reach)
