"""The figures: scatter diagrams, lines and bands, residual plots and tests."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from sympy import Rational

from tutor.algebra import values
from tutor.algebra.columns import Column
from tutor.algebra.expressions import Quantity
from tutor.algebra.values import Scalar, inexact
from tutor.derivation.engine import Derivation
from tutor.derivation.figures import Axis, Figure, Role, Series, clipped, thinned
from tutor.regression import quantities as q
from tutor.regression.distributions import relative_density
from tutor.regression.problem import Line
from tutor.regression.recorder import Facts, Recorder

Points = Iterable[tuple[Scalar, Scalar]]
_CURVE_PIECES = 40
# Within what a float can square.
_FURTHEST = 1e100
_Y_TICKS, _MOST_PLOTS = 7, 6


def scatter(record: Recorder) -> Facts:
    return {"plots": scatters(record.derivation)}


def scatters(derivation: Derivation) -> list[Callable[[], Figure]]:
    *predictors, y = derivation.rows.typed.values()
    return [partial(dots, x, y) for x in predictors[:_MOST_PLOTS]]


def dots(x: Column, y: Column, also: Points = (), flagged: Sequence[int] = ()) -> Figure:
    """A scatter diagram whose frame also covers the points in `also`."""
    ends = [(x.lowest.value, y.lowest.value), (x.highest.value, y.highest.value), *also]
    across, up = zip(*ends, strict=True)
    extremes = (
        column.numerators.index(end(column.numerators)) for column in (x, y) for end in (min, max)
    )
    rows = thinned(len(x), [*extremes, *flagged])
    figure = Figure(Axis.covering(across), Axis.covering(up, _Y_TICKS), (), rows, len(x))
    return figure.adding(
        Series("data", "dots", figure.spots((x[row], y[row]) for row in rows)),
        Series("flagged", "dots", figure.spots((x[row], y[row]) for row in flagged)),
    )


def curve(
    figure: Figure, role: Role, height: Callable[[Rational], Scalar | None], pieces: int = 1
) -> list[Series]:
    points = [(x, height(x)) for x in figure.x.across(pieces)]
    return clipped(role, figure.spots((x, y) for x, y in points if y is not None))


def along_x(derivation: Derivation) -> Callable[[Quantity, Rational], Scalar | None]:
    """Gives a quantity, such as a prediction or an interval's end, at any x."""
    at_point = cache(partial(derivation.supposing, q.at.at("plot")))
    return lambda quantity, x: at_point(x).get(quantity.at("plot"))


def with_line(derivation: Derivation, errors: bool = False, compared: Line | None = None) -> Figure:
    x, y = derivation.rows[q.x], derivation.rows[q.y]
    fit = partial(along_x(derivation), q.prediction)

    def other(at: Rational) -> Scalar:
        return at * compared.slope.value + compared.intercept.value if compared else fit(at)

    figure = dots(x, y, [(end.value, other(end.value)) for end in (x.lowest, x.highest)])
    series = curve(figure, "fit", fit)
    if compared:
        series += curve(figure, "compared", other)
    if errors and len(x) <= 60:
        ends = ((x[row], end) for row in figure.rows for end in (y[row], other(x[row])))
        series.append(Series("error", "segments", figure.spots(ends)))
    centre = derivation[q.mean_x], derivation[q.mean_y]
    if not errors and fit(centre[0]) == centre[1]:
        series.append(Series("mean", "dots", figure.spots([centre])))
    return figure.adding(*series)


def with_curves(
    derivation: Derivation, x: Column, y: Column, curves: Sequence[tuple[Role, Quantity]]
) -> Figure:
    """The data with quantities that vary along x: a fitted curve, or the edges of bands."""
    value_at = along_x(derivation)
    heights = [(role, partial(value_at, quantity)) for role, quantity in curves]
    ends = [
        (end.value, height(end.value)) for _, height in heights for end in (x.lowest, x.highest)
    ]
    figure = dots(x, y, [(at, value) for at, value in ends if value is not None])
    return figure.adding(
        *(piece for role, each in heights for piece in curve(figure, role, each, _CURVE_PIECES))
    )


def residual_plot(fitted: Column, residuals: Column, flagged: Sequence[int]) -> Figure:
    figure = dots(fitted, residuals, flagged=flagged)
    return figure.adding(*curve(figure, "reference", lambda _: values.ZERO))


def normal_plot(standardized: Sequence[float]) -> Figure:
    """Sorted standardized residuals against normal scores at R's `ppoints`."""
    from statistics import NormalDist

    count, ordered = len(standardized), sorted(standardized)
    offset = 3 / 8 if count <= 10 else 1 / 2
    rows = thinned(count, [*range(20), *range(count - 20, count)])
    scores = [NormalDist().inv_cdf((row + 1 - offset) / (count + 1 - 2 * offset)) for row in rows]
    figure = Figure(
        Axis.covering([scores[0], scores[-1]]),
        Axis.covering([ordered[0], ordered[-1]], _Y_TICKS),
        (),
        rows,
        count,
    )
    spots = figure.spots(zip(scores, (ordered[row] for row in rows), strict=True))
    return figure.adding(Series("data", "dots", spots), *curve(figure, "reference", lambda x: x))


def test_plot(
    distribution: str, degrees: tuple[int, ...], statistic: Scalar, cutoff: Scalar, tail: str
) -> Figure:
    """The null distribution with its rejection region shaded, and the statistic on the axis."""
    seen, edge = float(inexact(statistic)), float(inexact(cutoff))
    edge = max(-_FURTHEST, min(edge, _FURTHEST))
    room = max(4.0, 1.3 * abs(edge))
    # A statistic far out is left off, since it would squeeze the curve to a spike.
    reach = max(room, 1.1 * abs(seen)) if abs(seen) < 4 * room else room
    start = reach / 200 if distribution == "f" else -reach
    axis = Axis.covering([0.0 if distribution == "f" else start, reach])
    left, width = float(axis.low), float(axis.high - axis.low)

    def outline(low: float, high: float, pieces: int) -> list[tuple[float, float]]:
        points = (low + (high - low) * index / pieces for index in range(pieces + 1))
        return [((x - left) / width, relative_density(distribution, degrees, x)) for x in points]

    whole = outline(start, reach, 120)
    # F with one degree of freedom has no peak, and scaling to its rise would flatten its tail.
    top = whole[8][1] if distribution == "f" and degrees[0] == 1 else max(y for _, y in whole)

    def scaled(spots: list[tuple[float, float]]) -> list[tuple[float, float]]:
        return [(x, 0.9 * y / top if top else 0.0) for x, y in spots]

    series = clipped("fit", scaled(whole))
    regions = {"right": [(edge, reach)], "left": [(start, -edge)]}
    for low, high in regions.get(tail, [*regions["left"], *regions["right"]]):
        spots = [(x, min(y, 1.0)) for x, y in scaled(outline(max(low, start), high, 30))]
        series.append(Series("rejection", "area", ((spots[0][0], 0), *spots, (spots[-1][0], 0))))
    for sign in {"right": [1], "left": [-1]}.get(tail, [-1, 1]):
        at = min(max((sign * edge - left) / width, 0.0), 1.0)
        series.append(Series("reference", "line", ((at, 0.0), (at, 0.5))))
    if abs(seen) <= reach:
        series.append(Series("statistic", "dots", (((seen - left) / width, 0.0),)))
    return Figure(axis, Axis(values.ZERO, values.ONE, ())).adding(*series)
