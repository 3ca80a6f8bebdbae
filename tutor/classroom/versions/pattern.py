"""What versions take after: the size, scales, fit and named points of the author's data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, exp, floor, hypot, inf, log, sqrt

from tutor.algebra.columns import Column
from tutor.algebra.values import Number
from tutor.classroom.handouts import Solved
from tutor.classroom.versions.fitting import Basis, Vector
from tutor.classroom.versions.scales import Scale, fraction, is_planned
from tutor.errors import TutorError
from tutor.inputs.variants import Variants
from tutor.regression import transforms

# Where these are asked, the shape of the scatter is the point, so versions keep close to it.
_ABOUT_SHAPE = {"diagnostics", "spearman", "update"}


class Pattern:
    """Rows are those of a version, each modelled on one of the author's. Values count steps."""

    def __init__(self, solved: Solved, columns: Sequence[Column]) -> None:
        """`columns` are the author's, or stand in for a summary's."""
        problem = solved.exercise.problem
        self.rules = rules = solved.exercise.variants or Variants()
        self.model = problem.model
        *predictors, response = columns
        self.is_line = problem.family == "line"
        self.n = rules.n or len(response)
        passages = [passage for step in solved.parts for passage in step.passages]
        self.keeps_shape = any(passage.kind in _ABOUT_SHAPE for passage in passages)
        # A test that finds the slope no different from a stated one leaves it little room.
        self.holds_slope = any(
            each.kind == "slope-test"
            and each.part.slope0.value
            and each.facts.get("reject") is False
            for each in passages
        )
        pairs = [pair for part in problem.parts for pair in part.remove]
        self.xs = [
            Scale.of(column, variable, rules.x, [x for x, _ in pairs])
            for column, variable in zip(predictors, problem.predictors, strict=True)
        ]
        self.y = Scale.of(response, problem.y, rules.y, [y for _, y in pairs])
        self._fit()

        # The author's rows that parts name: by their x, by both values, or by their number.
        residuals = [each.part for each in passages if each.kind == "residual" and each.part.row]
        numbered = {part.row or 1 for part in problem.parts if part.row or not part.at}
        whole = set(self._rows_of(pairs))
        by_x = {(part.row or 1) - 1 for part in residuals if part.row not in numbered}
        self.rows = self._sampled(whole | by_x)
        self.fixed_x = {new for new, old in enumerate(self.rows) if old in whole | by_x}
        self.fixed_y = {new for new, old in enumerate(self.rows) if old in whole}
        self.numbered = [part.row - 1 for part in residuals if part.row in numbered and part.row]

        # For each predictor, the places that parts predict at.
        points = [
            [fraction(each) for each in point.coordinates]
            if (point := passage.facts.get("point") or passage.facts.get("origin"))
            else [Fraction(0)] * len(predictors)
            for passage in passages
            if "outside" in passage.facts
        ]
        self.points = [[at[j] / scale.step for at in points] for j, scale in enumerate(self.xs)]
        if problem.data or any(passage.facts.get("spans") for passage in passages):
            self.xs = list(map(_short_of_extrapolations, self.xs, self.points))
        first = self.xs[0].cells
        self.is_sorted = list(first) == sorted(first)
        is_own = bool(problem.data) and not rules.x
        self.is_distinct = is_own and len(predictors) == 1 and len(set(first)) == len(first)
        self.repeats_rows = len(
            set(zip(*(s.cells for s in (*self.xs, self.y)), strict=True))
        ) < len(first)
        self.planned = [
            is_own and self._is_planned(scale, points)
            for scale, points in zip(self.xs, self.points, strict=True)
        ]
        # The style's words for r change at these sizes.
        cutoffs = [float(Fraction(each)) for each in solved.exercise.style.strength.values()]
        self.cutoffs = cutoffs if self.is_line else []

    @property
    def constants(self) -> int:
        """How many of the terms are the constant, which comes first."""
        return 0 if self.model.through_origin else 1

    @property
    def logs_y(self) -> bool:
        return transforms.logs_y(self.model)

    def terms(self, xs: Sequence[Sequence[int]]) -> list[Vector]:
        """The columns that the model weighs. Whole numbers, unless they are logarithms."""
        constant: list[Vector] = [[1] * len(xs[0])] * self.constants
        if transforms.logs_x(self.model):
            steps = (float(scale.step) for scale in self.xs)
            return constant + [
                [log(x * s) for x in each] for each, s in zip(xs, steps, strict=True)
            ]
        powers = range(1, self.model.degree + 1)
        return constant + [[x**power for x in each] for each in xs for power in powers]

    def units(self) -> list[Fraction]:
        """For each term but the constant, the true size of a coefficient of 1."""
        powers = range(1, self.model.degree + 1)
        return [self.y.step / scale.step**power for scale in self.xs for power in powers]

    def straightened(self, y: float) -> float:
        return log(y * self.y.step) if self.logs_y else y

    def restored(self, fitted: float) -> float:
        return exp(min(fitted, 600)) / self.y.step if self.logs_y else fitted

    def strengths(self, freedom: int) -> tuple[float, float]:
        """The least and greatest size of r, or of its like in a larger model."""
        if rule := self.rules.r:
            low, high = sorted(self.direction * float(end.value) for end in (rule.low, rule.high))
            return max(low, 0), min(high, 1)
        if self.strength in (0, 1):
            return self.strength, self.strength
        scatter, factor = sqrt(self.strength**-2 - 1), 1.3 + 0.1 * freedom
        low, high = (1 / hypot(1, scatter * each) for each in (factor, 1 / factor))
        below = [each for each in self.cutoffs if each <= self.strength]
        above = [each for each in self.cutoffs if each > self.strength]
        return max([low, *below]), min([high, *above])

    def has_like_coefficients(self, found: Vector, freedom: int) -> bool:
        """A line's are left to its rules, since its intercept can lie far from the data."""
        if self.is_line or self.rules.slope:
            return True
        widest = inf if self.rules.x or self.rules.y else 1.8 + 0.2 * freedom
        for index, (new, own) in enumerate(zip(found, self.coefficients, strict=True)):
            if index >= self.constants:
                is_like = 1 / widest < new / (own or inf) < widest
            else:
                reach = (widest - 1) * max(abs(own), self.spread / 5)
                is_like = self.logs_y or (new * own > 0 and abs(new - own) < reach)
            if abs(own) > 1e-9 and not is_like:
                return False
        return True

    def _fit(self) -> None:
        basis = Basis(self.terms([scale.cells for scale in self.xs]))
        response = [self.straightened(y) for y in self.y.cells]
        coordinates, errors = basis.coordinates(response), basis.residual(response)
        self.coefficients = basis.coefficients(coordinates)
        signal, noise = hypot(*coordinates[self.constants :]), hypot(*errors)
        total = hypot(signal, noise)
        if total <= 1e-12 * hypot(*response):
            raise TutorError("Every y is the same, so there is nothing to vary. Give other data.")
        self.spread = total / sqrt(len(errors))
        self.strength = (
            1 if noise < 1e-9 * total else 0 if signal < 1e-9 * total else signal / total
        )
        self.errors = [each * sqrt(len(errors)) / (noise or 1) for each in errors]
        self.direction = self.own_direction = 1 if self.coefficients[-1] >= 0 else -1
        for rule in filter(None, (self.rules.r, self.rules.slope)):
            if all(self.direction * end.value <= 0 for end in (rule.low, rule.high)):
                self.direction = -self.direction

    def _rows_of(self, pairs: Sequence[tuple[Number, Number]]) -> Iterator[int]:
        rows: list[object] = list(zip(self.xs[0].cells, self.y.cells, strict=True))
        for x, y in pairs:
            row = rows.index((fraction(x) / self.xs[0].step, fraction(y) / self.y.step))
            rows[row] = None
            yield row

    def _sampled(self, named: set[int]) -> list[int]:
        """The author's row for each of a version's: those named, and others across the range."""
        first = self.xs[0].cells
        others = sorted(set(range(len(first))) - named, key=first.__getitem__)
        count = self.n - len(named)
        if count < 0 or (count and not others):
            raise TutorError(
                f"Parts name {len(named)} of the points, which leaves no way to draw {self.n}. "
                "Change 'n' under 'variants'."
            )
        last = len(others) - 1
        chosen = [others[round(index * last / max(count - 1, 1))] for index in range(count)]
        return sorted([*named, *chosen])

    def _is_planned(self, scale: Scale, points: Sequence[Fraction]) -> bool:
        cells = scale.cells
        if len(self.xs) > 1:
            return len(set(cells)) <= 3 or (is_planned(cells) and self.n == len(cells))
        mean = Fraction(sum(cells), len(cells))
        return self.n == len(cells) and is_planned(cells) and mean not in points


def _short_of_extrapolations(scale: Scale, points: Sequence[Fraction]) -> Scale:
    """The scale, bounded so that a point beyond the author's data stays beyond a version's."""
    low, high = min(scale.cells), max(scale.cells)
    least = max((floor(at) + 1 for at in points if at < low), default=-inf)
    most = min((ceil(at) - 1 for at in points if at > high), default=inf)
    return replace(scale, least=max(scale.least, least), most=min(scale.most, most))
