"""Draws the values of the predictors, with means that terminate."""

from collections.abc import Sequence
from math import ceil, exp, floor, lcm, log
from random import Random

from tutor.classroom.versions.fitting import Miss
from tutor.classroom.versions.pattern import Pattern
from tutor.inputs.variants import stated
from tutor.regression.transforms import logs_x

# Years and doses stay as the author planned them, until versions run this short of room.
_REPLANNING = 5
AWAY_FROM_MEAN = "a mean of x that is not a point to predict at"


class Design:
    """One predictor's values in one version."""

    def __init__(self, pattern: Pattern, index: int, freedom: int, random: Random) -> None:
        self._pattern, self._random = pattern, random
        self._scale = scale = pattern.xs[index]
        self._points = pattern.points[index]
        self.cells = [scale.cells[row] for row in pattern.rows]
        self.is_fixed = pattern.planned[index] and (freedom < _REPLANNING or len(pattern.xs) > 1)
        if self.is_fixed:
            return
        self._range_rule = stated("x", pattern.rules.x) if pattern.rules.x else "a range of x"
        self._free = [row for row in range(pattern.n) if row not in pattern.fixed_x]
        self._reserved = {self.cells[row] for row in pattern.fixed_x if len(pattern.xs) == 1}
        self._low, self._high = scale.room(0.06 * freedom)
        if logs_x(pattern.model):
            self._low = max(self._low, 1 if pattern.rules.x else ceil(min(scale.cells) / 2))
        if self._low >= self._high or len(self._free) < 2:
            raise Miss(f"{self._range_rule} with possible values and each extrapolation kept")
        # Points within the author's data stay within.
        inside = [at for at in self._points if min(scale.cells) <= at <= max(scale.cells)]
        self._first = floor(min(inside, default=self._high))
        self._last = ceil(max(inside, default=self._low))
        self._is_distinct = pattern.is_distinct and self._high - self._low + 1 >= pattern.n
        self._scatter()
        self._settle_mean()

    def nudged(self) -> list[int]:
        """The values with two of them moved apart or together, which keeps their mean."""
        if self.is_fixed:
            return self.cells
        pick, cells = self._random.random, self.cells.copy()
        reach = (self._high - self._low) // (25 if self._pattern.keeps_shape else 8) + 1
        for _ in range(2):
            move = 1 + int(pick() * reach)
            up, down = (self._free[int(pick() * len(self._free))] for _ in range(2))
            if self._move(cells, up, move) and not self._move(cells, down, -move):
                cells[up] -= move
        return cells if self._covers(cells) else self.cells

    def _scatter(self) -> None:
        # Values whose logarithms are fitted keep their spacing on that scale.
        onto, back = (log, exp) if logs_x(self._pattern.model) else (float, float)
        random, own = self._random, self._scale.cells
        span = onto(self._high) - onto(self._low)
        low = min(
            onto(self._low) + random.uniform(0, 0.12) * span, onto(max(self._first, self._low))
        )
        high = max(
            onto(self._high) - random.uniform(0, 0.12) * span, onto(min(self._last, self._high))
        )
        start, width = onto(min(own)), onto(max(own)) - onto(min(own))
        blur = 0.04 if self._pattern.keeps_shape else 0.08 if len(self._pattern.xs) > 1 else 0.15
        taken = set(self._reserved)
        for row in random.sample(self._free, len(self._free)):
            place = (onto(self.cells[row]) - start) / width
            if 0 < place < 1:
                place = 1 - abs(1 - abs(place + random.uniform(-blur, blur)))
            cell = round(back(low + place * (high - low)))
            if cell in taken:
                near = range(
                    max(cell - len(taken), self._low), min(cell + len(taken), self._high) + 1
                )
                spare = [each for each in near if each not in taken] or [cell]
                cell = min((abs(each - cell), random.random(), each) for each in spare)[2]
            self.cells[row] = cell
            if self._is_distinct:
                taken.add(cell)

    def _settle_mean(self) -> None:
        cells, count = self.cells, len(self.cells)
        step = self._scale.total_step(count)
        # A mean on or midway between the steps of x is kinder still, and allows more slopes.
        if self._pattern.constants and self._random.random() < 0.8:
            step = lcm(step, count // self._random.choice((1, 2)) if count % 2 == 0 else count)
        below = sum(cells) // step * step
        totals = [below + step * shift for shift in (0, 1, -1, 2)]
        totals = [each for each in totals if not any(each == at * count for at in self._points)]
        if not totals:
            raise Miss(AWAY_FROM_MEAN)
        gap = min((each - sum(cells) for each in totals), key=abs)
        for _ in range(10 * abs(gap)):
            move = (gap > 0) - (gap < 0)
            if move and self._move(cells, self._random.choice(self._free), move):
                gap -= move
        if gap:
            raise Miss("a mean of x that terminates")
        if not self._covers(cells):
            raise Miss(f"{self._range_rule} with no new extrapolation")
        if len(set(cells)) < min(
            len(set(self._scale.cells)), 2 + count // 3, 5, self._high - self._low + 1
        ):
            raise Miss("enough different values of x")

    def _move(self, cells: list[int], row: int, move: int) -> bool:
        cell = cells[row] + move
        is_taken = cell in (cells if self._is_distinct else self._reserved)
        if is_taken or not self._low <= cell <= self._high:
            return False
        cells[row] = cell
        return True

    def _covers(self, cells: Sequence[int]) -> bool:
        return min(cells) <= self._first and max(cells) >= self._last
