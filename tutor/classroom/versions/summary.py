"""Versions of a problem that is given as a summary. Each is the summary of real data."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import copysign, hypot, inf, sqrt
from random import Random

from sympy import Rational

from tutor.algebra.columns import Column
from tutor.algebra.expressions import Quantity
from tutor.algebra.rounding import as_number, magnitude, terminating_places, to_places
from tutor.algebra.values import Number, inexact, rational
from tutor.classroom.handouts import Solved
from tutor.classroom.versions.fitting import Basis, Miss
from tutor.classroom.versions.scales import fraction, power_of_ten
from tutor.errors import TutorError
from tutor.regression import models, reported, summaries
from tutor.regression import quantities as q
from tutor.regression.problem import Problem, Variable
from tutor.styles import Style

MOST_PAIRS = 5000
# These are stated in full, since rounding them would change the line.
_IN_FULL = (*summaries.SUMS, q.ss_xx, q.ss_xy, q.ss_yy)
_BY_DEVIATIONS = {q.n, q.mean_x, q.mean_y, q.sd_x, q.sd_y, q.r, q.min_x, q.max_x}


def stand_in(solved: Solved) -> list[Column]:
    """Data with about the author's summary, which holds every pair that a part removes."""
    problem = solved.exercise.problem
    n, mean_x, mean_y, sd_x, sd_y, r = _moments(solved)
    if n > MOST_PAIRS:
        raise TutorError(f"Versions of a summary can have at most {MOST_PAIRS:,} pairs. Lower n.")
    pairs = [pair for part in problem.parts for pair in part.remove]
    places = (
        _places(problem.given, q.sum_x, q.sum_xx, q.min_x, sd_x),
        _places(problem.given, q.sum_y, q.sum_yy, q.sum_y, sd_y),
    )
    xx, xy, yy = ((n - 1) * each for each in (sd_x**2, r * sd_x * sd_y, sd_y**2))
    if n - len(pairs) < 2:
        raise TutorError("Too few pairs are left, after those removed, to draw versions.")
    for x, y in pairs:
        across, up, weight = float(x.value) - mean_x, float(y.value) - mean_y, n / (n - 1)
        xx, xy, yy = xx - weight * across**2, xy - weight * across * up, yy - weight * up**2
        n -= 1
        mean_x, mean_y = mean_x - across / n, mean_y - up / n
    random = Random(0)
    basis = Basis([[1] * n, range(n)])
    along, errors = basis.vectors[1], basis.residual([random.uniform(-1, 1) for _ in range(n)])
    spread = sqrt(max(xx, sd_x**2 / 100))
    noise = sqrt(max(yy - (xy / spread) ** 2, 0)) / (hypot(*errors) or 1)
    xs = [mean_x + spread * each for each in along]
    ys = [mean_y + xy / spread * a + noise * e for a, e in zip(along, errors, strict=True)]
    low, high = problem.given.get(q.min_x), problem.given.get(q.max_x)
    across_bounds = replace(
        problem.x, minimum=low or problem.x.minimum, maximum=high or problem.x.maximum
    )
    xs[0], xs[-1] = float(low.value) if low else xs[0], float(high.value) if high else xs[-1]
    return [
        _column(xs, places[0], across_bounds, [x for x, _ in pairs]),
        _column(ys, places[1], problem.y, [y for _, y in pairs]),
    ]


def is_rounded(given: Mapping[Quantity, Number]) -> bool:
    """Whether the line is found from r and the standard deviations, which are never exact."""
    return {q.sd_x, q.sd_y, q.r} <= given.keys() <= _BY_DEVIATIONS


def summarized(
    problem: Problem, style: Style, columns: Sequence[Column], finer: bool
) -> dict[Quantity, Number]:
    """The data's values for the quantities that the author gave."""
    data = models.arrange(problem.model, columns[:-1], columns[-1])
    derivation = models.derive(
        replace(problem, data=data, given={}), style, reported.options(problem.given)
    )
    given = {q.min_x: columns[0].lowest, q.max_x: columns[0].highest}
    given |= {key: each for key, each in problem.given.items() if key == summaries.level}
    for quantity, own in problem.given.items():
        value = given[quantity].value if quantity in given else derivation.get(quantity)
        if value is None:
            raise Miss(f"a value for {quantity.key}")
        places, ends = 4 if own.places is None else max(own.places, 0), terminating_places(value)
        places += finer and quantity in (q.r, q.r_squared) and not is_rounded(problem.given)
        if ends is not None and (
            quantity in _IN_FULL or ends <= places + (not is_rounded(problem.given))
        ):
            given[quantity] = as_number(value)
        else:
            given[quantity] = Number(rational(to_places(value, places)), places)
    given = {quantity: given[quantity] for quantity in problem.given}
    return given | _stretched(given, problem.given) if is_rounded(given) else given


def _stretched(
    given: Mapping[Quantity, Number], own: Mapping[Quantity, Number]
) -> dict[Quantity, Number]:
    """The standard deviations once the data is stretched a little, so that r·sy/sx terminates."""
    places = [max(own[each].places or 0, 0) for each in (q.sd_x, q.sd_y)]
    across, up = (
        round(fraction(given[each]) * 10**p)
        for each, p in zip((q.sd_x, q.sd_y), places, strict=True)
    )
    r = fraction(given[q.r]) * Fraction(10) ** (places[0] - places[1])
    # A stated range would have to stretch too.
    reach = 0 if given.keys() & {q.min_x, q.max_x} else min(across // 12, 500)
    for sd_x in sorted(
        range(max(across - reach, 1), across + reach + 1), key=lambda each: abs(each - across)
    ):
        unit = power_of_ten(r * up / sd_x) / 1000
        stride = (r / sd_x / unit).denominator
        sd_y = round(up / stride) * stride
        if sd_y and abs(sd_y - up) <= up / 12:
            found = zip((q.sd_x, q.sd_y), (sd_x, sd_y), places, strict=True)
            return {quantity: Number(Rational(top, 10**p), p) for quantity, top, p in found}
    raise Miss("a slope that terminates")


def _moments(solved: Solved) -> tuple[int, float, float, float, float, float]:
    """n, the means, the standard deviations and r. Plain values fill what the givens leave open."""
    derivation = solved.solver.derivation()

    def known(quantity: Quantity, otherwise: float) -> float:
        value = derivation.get(quantity)
        return otherwise if value is None else float(inexact(value))

    points = [float(at.coordinates[0].value) for part in solved.solver.parts for at in part.at]
    n, middle = int(known(q.n, 10)), sum(points) / len(points) if points else 10
    slope = known(q.slope, copysign(1, known(q.r, 1)))
    t = slope / (known(q.se_slope, 0) or abs(slope) / 6 or 1)
    r = known(q.r, copysign(sqrt(known(q.r_squared, t**2 / (t**2 + n - 2 or 1))), slope))
    low, high = known(q.min_x, -inf), known(q.max_x, inf)
    has_range = high - low < inf
    mean_x = known(q.mean_x, (low + high) / 2 if has_range else min(max(middle, low + 1), high - 1))
    sd_x = (high - low) / 3.2 if has_range else abs(mean_x) / 3 or 1
    sd_y = known(q.sd_y, known(q.s, 0) * sqrt((n - 2) / (n - 1) / (1 - r**2 or 1)))
    sd_x = known(q.sd_x, abs(r * sd_y / slope) if r * sd_y * slope else sd_x)
    sd_y = sd_y or (abs(slope * sd_x / r) if r * slope else sd_x)
    mean_y = known(q.mean_y, known(q.intercept, 4 * sd_y - slope * mean_x) + slope * mean_x)
    return n, mean_x, mean_y, sd_x, sd_y, r


def _places(
    given: Mapping[Quantity, Number], total: Quantity, squares: Quantity, end: Quantity, sd: float
) -> int:
    """The places that the data seems to have had."""
    typed = {each: given[each].places or 0 for each in (total, squares, end) if each in given}
    if squares in typed:
        typed[squares] = (typed[squares] + 1) // 2
    enough = -magnitude(Rational(sd))
    return max(*typed.values(), enough, 0) if typed else max(enough + 1, 0)


def _column(
    cells: Sequence[float], places: int, bounds: Variable, more: Sequence[Number]
) -> Column:
    low = float(bounds.minimum.value) if bounds.minimum else -inf
    high = float(bounds.maximum.value) if bounds.maximum else inf
    tops = (round(min(max(each, low), high) * 10**places) for each in cells)
    return Column.of([*(Number(Rational(top, 10**places), places) for top in tops), *more])
