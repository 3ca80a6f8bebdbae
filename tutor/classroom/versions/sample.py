"""Draws one version's data: the predictors, then a fit like the author's, then y around it."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from fractions import Fraction
from math import copysign, hypot, inf, sqrt
from operator import add
from random import Random
from typing import cast

from tutor.algebra.columns import Column
from tutor.classroom.versions.design import Design
from tutor.classroom.versions.fitting import Basis, Miss, Vector, combined, dot
from tutor.classroom.versions.lattice import Lattice, Terms, mended
from tutor.classroom.versions.pattern import Pattern
from tutor.classroom.versions.scales import fraction, power_of_ten
from tutor.inputs.variants import Range, stated

DISTINCT = "a different line for each"
_TERMINATING = "a slope and means that terminate"
_STRENGTH = "a fit as strong as the author's"
_TRIES_AT_Y = 4

Snapped = tuple[Lattice, list[Fraction]]


class Sample:
    """One try. It raises `Miss` as soon as it breaks a rule. Values count steps.

    The greater the `freedom`, the further it may stray from the author's data. It never strays
    from the rules under `variants`.
    """

    def __init__(self, pattern: Pattern, freedom: int, terminating: bool, random: Random) -> None:
        self.pattern, self.freedom, self.random = pattern, freedom, random
        self.terminating = terminating
        self.strengths = pattern.strengths(freedom)
        rules = pattern.rules
        is_reshaped = rules.x or rules.slope or rules.intercept or rules.r
        self.low, self.high = pattern.y.room(0.12 + 0.1 * freedom)
        self.is_loose = bool(is_reshaped or pattern.strength == 1) and not rules.y
        if self.is_loose:
            self.low, self.high = pattern.y.room(10**6)

    def columns(self, taken: Container[object]) -> list[Column]:
        """The predictors and y. `taken` holds the coefficients of other versions."""
        pattern = self.pattern
        designs = [Design(pattern, j, self.freedom, self.random) for j in range(len(pattern.xs))]
        self._place([design.cells for design in designs])
        strength = self.random.uniform(*self.strengths)
        slopes = self._slopes(strength)
        snapped = self._snapped(designs, slopes) if self.terminating else None
        # The values of x took the most finding, so they get several tries at y.
        for left in reversed(range(_TRIES_AT_Y)):
            try:
                ys = self._response(slopes, snapped, strength, taken)
                break
            except Miss as miss:
                if not left or str(miss) == DISTINCT:
                    raise
        scales, rows = (*pattern.xs, pattern.y), self.order
        cells = ([column[row] for row in rows] for column in (*self.xs, ys))
        return [scale.column(each) for scale, each in zip(scales, cells, strict=True)]

    def _response(
        self, slopes: Vector, snapped: Snapped | None, strength: float, taken: Container[object]
    ) -> list[int]:
        shape, level = self._shape(list(map(float, snapped[1])) if snapped else slopes, strength)
        if snapped:
            total, totals = self._totals(*snapped, level, taken)
            ys = self._whole([each + total / len(shape) for each in shape], totals)
        else:
            ys = self._rounded([self.pattern.restored(each + level) for each in shape])
        self._check(ys)
        return ys

    def _place(self, xs: list[list[int]]) -> None:
        self.xs, self.terms = xs, self.pattern.terms(xs)
        self.basis = Basis(self.terms)
        self.order = list(range(self.pattern.n))
        if self.pattern.is_sorted:
            self.order.sort(key=xs[0].__getitem__)

    def _slopes(self, strength: float) -> list[float]:
        """The coefficients to aim at, but for the constant."""
        pattern, uniform = self.pattern, self.random.uniform
        if rule := pattern.rules.slope:
            low, high = sorted(
                pattern.direction * float(end / pattern.units()[0]) for end in _ends(rule)
            )
            return [pattern.direction * uniform(max(low, high / 10 * (low <= 0)), high)]
        # A planned x allows fewer slopes, and a curve is often a law that allows few.
        sway = 0.08 if pattern.model.transform else 0.27 if all(pattern.planned) else 0.17
        sway += 0.04 * self.freedom
        if pattern.holds_slope and pattern.strength:
            error = sqrt((pattern.strength**-2 - 1) / (pattern.n - len(self.terms)))
            sway = min(sway, error * (1.5 + 0.2 * self.freedom))
        own = self.basis.coordinates(combined(pattern.coefficients, self.terms))
        signal = [each * uniform(0.85, 1.15) for each in own[pattern.constants :]]
        spread = pattern.spread * uniform(1 - sway, 1 + sway)
        if pattern.rules.y and pattern.constants:
            span = pattern.straightened(self.high) - pattern.straightened(self.low)
            spread = span * uniform(0.2 - 0.01 * self.freedom, 0.33)
        elif pattern.strength:
            spread *= hypot(*own[pattern.constants :]) / pattern.spread
            spread /= pattern.strength * sqrt(pattern.n)
        if not pattern.strength:
            signal = [float(pattern.own_direction)] * len(signal)
        factor = spread * strength * sqrt(pattern.n) / (hypot(*signal) or 1)
        factor *= pattern.direction * pattern.own_direction
        aimed = [0.0] * pattern.constants + [each * factor for each in signal]
        return self.basis.coefficients(aimed)[pattern.constants :]

    def _snapped(self, designs: Sequence[Design], aims: Vector) -> Snapped:
        """Nudges x until coefficients of few digits, near those aimed at, are possible."""
        pattern, sizes = self.pattern, self.pattern.units()
        digits = 3 + min(self.freedom, 2)
        units = [
            power_of_ten(aim * size) / 10 ** (digits - 1) / size
            if pattern.strength < 1
            else Fraction(1)
            for aim, size in zip(aims, sizes, strict=True)
        ]
        counts = [aim / unit for aim, unit in zip(aims, units, strict=True)]
        rule = pattern.rules.slope
        allowed = [float(end / sizes[0] / units[0]) for end in _ends(rule)] if rule else [-inf, inf]
        step = pattern.y.total_step(pattern.n) if pattern.constants else None
        # A small coefficient needs a sum of squares with many factors of 2 and 5, which is rare.
        tries = int(min(40 + 5 / min(abs(aim) or 1 for aim in aims), 20_000 / pattern.n + 1))
        tries = 1 if all(design.is_fixed for design in designs) else tries
        xs = self.xs
        for attempt in range(1, tries + 1):
            lattice = Lattice(cast(Terms, pattern.terms(xs)[pattern.constants :]), step)
            slack = 0.015 + (0.2 + 0.05 * self.freedom) * (attempt / tries) ** 3
            found = []
            for index, count in enumerate(counts):
                stride = lattice.stride(index, units[index])
                near = round(count / stride) * stride
                if abs(near - count) > slack * abs(count) or not allowed[0] <= near <= allowed[1]:
                    break
                found.append(near * units[index])
            else:
                self._place(xs)
                return lattice, found
            xs = [design.nudged() for design in designs]
        raise Miss(stated("slope", rule) + " that terminates" if rule else _TERMINATING)

    def _shape(self, slopes: Vector, strength: float) -> tuple[list[float], float]:
        """The values of y about their mean, and the mean."""
        pattern, rules = self.pattern, self.pattern.rules
        signal = combined(slopes, self.terms[pattern.constants :])
        centre = sum(signal) / pattern.n if pattern.constants else 0
        signal = [each - centre for each in signal]
        size = pattern.spread * sqrt(pattern.n)
        if strength:
            size = hypot(*signal) * sqrt(strength**-2 - 1)
        if not pattern.logs_y:  # rounding and mending add some scatter of their own
            size = sqrt(max(size**2 - (pattern.n - len(self.terms)) / 12 - 0.5, size**2 / 9))
        self.noise = size / sqrt(pattern.n)
        shape = [fit + error for fit, error in zip(signal, self._errors(size), strict=True)]
        if pattern.fixed_y:
            return self._through_fixed(shape)
        if not pattern.constants:
            return shape, 0
        own = sum(combined(pattern.coefficients, self.terms)) / pattern.n
        sway = (0.35 + (0.5 if pattern.strength == 1 else 0.15) * self.freedom) * pattern.spread
        low = pattern.straightened(max(self.low - 0.4, 0.1) if pattern.logs_y else self.low - 0.4)
        low, high = low - min(shape), pattern.straightened(self.high + 0.4) - max(shape)
        if low > high:
            raise Miss(self._range_rule())
        if rules.intercept:
            first, last = (end / pattern.y.step + centre for end in _ends(rules.intercept))
            low, high = max(low, first), min(high, last)
            if low > high:
                raise Miss(f"{stated('intercept', rules.intercept)} with {self._range_rule()}")
        if len(self.terms) > 2 and not rules.y:  # it is the intercept that is to stay alike
            own = centre + pattern.coefficients[0]
            sway = min(sway, max(abs(pattern.coefficients[0]), pattern.spread / 5))
        if not rules.intercept and not rules.y:
            nearest = min(max(own, low), high)
            low, high = max(low, nearest - sway), min(high, nearest + sway)
        return shape, self.random.uniform(low, high)

    def _through_fixed(self, shape: list[float]) -> tuple[list[float], float]:
        """The shape and level that pass through the pairs which parts name, with the same fit."""
        pattern = self.pattern
        ys = {
            row: pattern.straightened(pattern.y.cells[pattern.rows[row]]) for row in pattern.fixed_y
        }
        level = pattern.constants * sum(ys[row] - shape[row] for row in ys) / len(ys)
        for _ in range(12):
            gaps = [ys[row] - level - y if row in ys else 0 for row, y in enumerate(shape)]
            shape = list(map(add, shape, self.basis.residual(gaps)))
        return shape, level

    def _errors(self, size: float) -> list[float]:
        """Errors of this length that leave the fit as it is."""
        pattern, random = self.pattern, self.random.random
        kept = 0.96 - 0.02 * self.freedom if pattern.keeps_shape else 0
        fresh = 2 * sqrt(1 - kept**2)
        errors = [
            kept * pattern.errors[row] + fresh * (random() + random() + random() - 1.5)
            for row in pattern.rows
        ]
        named = [(row, pattern.rows[row]) for row in pattern.fixed_x]
        for row, own in (*named, *((self.order[place], place) for place in pattern.numbered)):
            errors[row] = copysign(abs(errors[row]) + 0.3, pattern.errors[own])
        errors = self.basis.residual(errors)
        factor = size / (hypot(*errors) or 1)
        return [each * factor for each in errors]

    def _totals(
        self, lattice: Lattice, slopes: Sequence[Fraction], level: float, taken: Container[object]
    ) -> tuple[int, list[int]]:
        """Σy, and the total of y times each of the model's terms."""
        pattern, step = self.pattern, lattice.total_step or 0
        true_slopes = [slope * size for slope, size in zip(slopes, pattern.units(), strict=True)]
        middle = round(level * pattern.n / step) if step else 0
        reach = pattern.n // step + 1 if step else 1
        fault = _TERMINATING
        for shift in sorted(range(1 - reach, reach), key=abs):
            total = (middle + shift) * step
            products = lattice.products(slopes, total)
            if products is None:
                continue
            intercept = lattice.intercept(slopes, total)
            if (1 if pattern.strength == 1 else 10**30) % intercept.denominator:
                continue
            if (*[intercept * pattern.y.step] * pattern.constants, *true_slopes) not in taken:
                return total, [total] * pattern.constants + products
            fault = DISTINCT
        raise Miss(fault)

    def _rounded(self, aims: Vector, carries: bool = False) -> list[int]:
        """Carrying each rounding error to the next x keeps the totals near their aims."""
        pattern, cells, carry = self.pattern, [0] * len(aims), 0.0
        for row in sorted(range(len(aims)), key=self.xs[0].__getitem__):
            cells[row] = min(max(round(aims[row] + carry), self.low), self.high)
            if row in pattern.fixed_y:
                cells[row] = pattern.y.cells[pattern.rows[row]]
            elif abs(cells[row] - aims[row]) > 2:
                raise Miss(self._range_rule())
            carry = min(max(carry + aims[row] - cells[row], -1), 1) if carries else 0
        return cells

    def _whole(self, aims: Vector, totals: Sequence[int]) -> list[int]:
        cells = self._rounded(aims, carries=len(aims) > 12)
        free = [row for row in range(len(cells)) if row not in self.pattern.fixed_y]

        self.random.shuffle(free)
        # Values that were rounded furthest are the first to be rounded the other way.
        nearest = sorted(free[:20], key=lambda row: -abs(aims[row] - cells[row]))

        def moves() -> Iterator[tuple[int, list[int]]]:
            offers = [(row, [1 if aims[row] > cells[row] else -1]) for row in nearest[:6]]
            # Where the scatter is wide, a value can move further and not be missed.
            sizes = (size for size in (1, 2, 4, 8) if size == 1 or size < self.noise / 2)
            offers += [(row, [size, -size]) for size in sizes for row in free[:20]]
            for row, changes in offers:
                yield row, [by for by in changes if self.low <= cells[row] + by <= self.high]

        found = mended(cells, cast(Terms, self.terms), totals, moves())
        if found is None:
            raise Miss(_TERMINATING)
        return found

    def _check(self, ys: Sequence[int]) -> None:
        pattern = self.pattern
        if min(ys) < self.low or max(ys) > self.high:
            raise Miss(self._range_rule())
        if len(set(ys)) < min(3, len(set(pattern.y.cells))):
            raise Miss("enough different values of y")
        response = [pattern.straightened(y) for y in ys]
        coordinates = self.basis.coordinates(response)
        signal, errors = hypot(*coordinates[pattern.constants :]), self.basis.residual(response)
        strength = signal / (sqrt(signal**2 + dot(errors, errors)) or inf)
        low, high = self.strengths
        if not low - 1e-12 <= strength <= high + 1e-12 or (strength > 1 - 1e-12 and low < 1):
            raise Miss(stated("r", pattern.rules.r) if pattern.rules.r else _STRENGTH)
        if (
            pattern.n <= 12
            and not pattern.repeats_rows
            and len(set(zip(*self.xs, ys, strict=True))) < pattern.n
        ):
            raise Miss("no point repeated")
        if not pattern.has_like_coefficients(self.basis.coefficients(coordinates), self.freedom):
            raise Miss("coefficients of the same signs and rough sizes as the author's")

    def _range_rule(self) -> str:
        if rule := self.pattern.rules.y:
            return stated("y", rule)
        return "y within its possible values" if self.is_loose else "y in a range like the author's"


def _ends(rule: Range) -> tuple[Fraction, Fraction]:
    return fraction(rule.low), fraction(rule.high)
