"""Problems given as summaries: what follows from the givens, and which no data could have."""

from collections.abc import Iterable, Mapping
from itertools import chain, combinations, product

from sympy import Rational

from tutor.algebra import values
from tutor.algebra.expressions import Function, Quantity, Sum, sqrt
from tutor.algebra.rounding import to_significant, typed_text
from tutor.algebra.values import ONE, Number, Scalar
from tutor.derivation.engine import Derivation
from tutor.derivation.formulas import Formula, Formulary
from tutor.errors import TutorError
from tutor.regression import quantities as q

SUMS = (q.n, q.sum_x, q.sum_y, q.sum_xx, q.sum_xy, q.sum_yy)
# The usual ways to state a problem. A missing given is sought in the one closest to the user's.
_FAMILIES = (
    SUMS,
    (q.n, q.mean_x, q.mean_y, q.ss_xx, q.ss_xy, q.ss_yy),
    (q.n, q.mean_x, q.mean_y, q.sd_x, q.sd_y, q.r),
    (q.slope, q.intercept),
)
_OTHERS = (q.r_squared, q.ss_error, q.ss_regression, q.s, q.se_slope, q.se_intercept)
_t, _margin, _low, _high = map(
    Quantity, ("t_slope", "slope_margin", "slope_ci_low", "slope_ci_high")
)
_REPORTED = (_low, _high, _margin, _t, Quantity("f"), Quantity("p_slope"))
# Of a given interval, in percent.
level = Quantity("level")
# From the most basic, which is the order in which they are trusted.
GIVENS = tuple(dict.fromkeys((*sum(_FAMILIES, ()), *_OTHERS, *_REPORTED, q.min_x, q.max_x, level)))
_NEVER_NEGATIVE = (q.sum_xx, q.sum_yy, q.ss_xx, q.ss_yy, q.sd_x, q.sd_y, *_OTHERS)

sign = Function("sign", lambda value: Rational(values.sign(value)))
BACKWARD = tuple(
    Formula(quantity, expression, backward=True)
    for quantity, expression in (
        (q.ss_xx, (q.n - 1) * q.sd_x**2),
        (q.ss_yy, (q.n - 1) * q.sd_y**2),
        (q.ss_xy, (q.n - 1) * q.r * q.sd_x * q.sd_y),
        (q.ss_xy, q.r * sqrt(q.ss_xx * q.ss_yy)),
        (q.ss_xy, q.slope * q.ss_xx),
        (q.sum_x, q.n * q.mean_x),
        (q.sum_y, q.n * q.mean_y),
        (q.sum_xx, q.ss_xx + q.n * q.mean_x**2),
        (q.sum_xy, q.ss_xy + q.n * q.mean_x * q.mean_y),
        (q.sum_yy, q.ss_yy + q.n * q.mean_y**2),
        (q.r, q.slope * (q.sd_x / q.sd_y)),
        (q.r, sign(q.slope) * sqrt(q.r_squared)),
        (q.mean_y, q.intercept + q.slope * q.mean_x),
        (q.ss_error, q.df_error * q.s**2),
        (q.ss_error, (1 - q.r_squared) * q.ss_yy),
        (q.ss_yy, q.ss_regression + q.ss_error),
        (q.ss_yy, q.ss_error / (1 - q.r_squared)),
        (q.ss_yy, q.ss_regression / q.r_squared),
        (q.ss_regression, q.slope * q.ss_xy),
        (q.mean_x, (q.mean_y - q.intercept) / q.slope),
        (q.slope, (_low + _high) / 2),
        (_margin, (_high - _low) / 2),
        (q.se_slope, q.slope / _t),
        (q.se_slope, _margin / Quantity("t_critical")),
    )
)


def impossibility(derivation: Derivation) -> str | None:
    """Why no data could have these values, if none could."""

    def told(quantity: Quantity) -> str:
        value = derivation[quantity]
        size = format(to_significant(value, 6).normalize(), "f")
        return f"{quantity.key} {'is' if quantity in derivation.given else 'comes to'} {size}"

    stated: Rational | None = derivation.get(level)
    if stated is not None and not 50 <= stated < 100:
        return f"{told(level)}, but a level of confidence is a percentage such as 95"
    n: Rational | None = derivation.get(q.n)
    if n is not None and (n.q != 1 or n < 2):
        return f"{told(q.n)}, but a line needs a whole number of pairs, and at least 2"
    for quantity in _NEVER_NEGATIVE[:6]:
        if values.sign(derivation.get(quantity) or values.ZERO) < 0:
            return f"{told(quantity)}, but it measures squares and cannot be negative"
    for quantity in (q.ss_xx, q.sd_x):
        if derivation.get(quantity) == 0:
            return f"{told(quantity)}: every x is the same, so no line exists"
    if 0 in (derivation.get(q.ss_yy), derivation.get(q.sd_y)):
        for quantity in (q.r, q.ss_xy, q.slope):
            value = derivation.get(quantity)
            if value is not None and (quantity == q.r or values.sign(value)):
                return f"{told(quantity)}, which cannot be when every y is the same"
    for quantity in (q.r, q.r_squared):
        value = derivation.get(quantity)
        size = None if value is None else values.compare(values.absolute(value), ONE)
        if size == 1:
            return f"{told(quantity)}, but its size cannot exceed 1"
        if size == -1 and n == 2 and quantity in derivation.given:
            return f"{told(quantity)}, but two points always lie on a line"
    for quantity in (*_OTHERS, _margin, *_REPORTED[-2:]):
        if values.sign(derivation.get(quantity) or values.ZERO) < 0:
            return f"{told(quantity)}, but it cannot be negative"
    for first, second in combinations((q.slope, q.r, q.ss_xy), 2):
        signs = [values.sign(derivation.get(each) or values.ZERO) for each in (first, second)]
        if signs[0] * signs[1] < 0:
            return f"{told(first)} and {told(second)}, but they always have the same sign"
    for first, second in combinations((q.min_x, q.mean_x, q.max_x), 2):
        low, high = derivation.get(first), derivation.get(second)
        if low is not None and high is not None and values.compare(low, high) >= 0:
            return f"{told(first)} and {told(second)}, but the first must be the smaller"
    low, high = derivation.get(q.min_x), derivation.get(q.max_x)
    spread = derivation.get(q.sd_x)
    if low is not None and high is not None and spread is not None:
        # The spread is greatest with half of the values at each end.
        count = n or Rational(2)
        most = values.multiply(values.power(values.subtract(high, low), 2), count / (count - 1) / 4)
        if values.compare(values.power(spread, 2), most) > 0:
            return f"{told(q.sd_x)}, which is too large for the range from min_x to max_x"
    return None


def essential(given: Mapping[Quantity, Number], fixed: Derivation) -> dict[Quantity, Number]:
    """The givens without those that more basic ones determine, whose rounding would spread.

    `fixed` holds what every problem knows.
    """
    kept = dict(given)
    for quantity in sorted(given, key=GIVENS.index, reverse=True):
        others = {key: number for key, number in kept.items() if key != quantity}
        is_reachable = _reaches(fixed.formulary, [*fixed.given, *others], quantity)
        if is_reachable and fixed.assuming(others).get(quantity) is not None:
            kept = others
    return kept


def check(given: Mapping[Quantity, Number], fixed: Derivation) -> None:
    """Refuse givens that no data could have."""
    kept = essential(given, fixed)
    faults = [
        impossibility(fixed.assuming({each: given[each]})) for each in given if each not in kept
    ]
    faults.append(impossibility(fixed.assuming(kept)))
    spare = (each for each in given if each not in kept)
    fault = next(
        filter(
            None, chain(faults, (_contradiction(fixed, kept, each, given[each]) for each in spare))
        ),
        None,
    )
    if fault:
        raise TutorError(f"No data could have these givens: {fault}. Check them for a slip.")


def _contradiction(
    fixed: Derivation, others: Mapping[Quantity, Number], quantity: Quantity, stated: Number
) -> str | None:
    """Whether the other givens, anywhere within their rounding, miss the stated value."""
    derivation = fixed.assuming(others)
    implied = derivation.get(quantity)
    if implied is None:
        return None
    sources = [each for each in derivation.lineage([quantity]) if each in others]
    corners = product(*(_rounding(each, others[each]) for each in sources))
    reached = [
        fixed.assuming(dict(zip(sources, each, strict=True))).get(quantity) for each in corners
    ]
    reach: list[Scalar] = [implied, *(value for value in reached if value is not None)]
    bounds = _rounding(quantity, stated)
    too_low = all(values.compare(value, bounds[0]) < 0 for value in reach)
    if not too_low and not all(values.compare(value, bounds[-1]) > 0 for value in reach):
        return None
    names = ", ".join(each.key for each in sources)
    size = format(to_significant(implied, 6).normalize(), "f")
    return (
        f"{quantity.key} is {typed_text(stated)}, but from {names} it comes to {size}, "
        "and rounding cannot explain the gap"
    )


def _rounding(quantity: Quantity, number: Number) -> tuple[Rational, ...]:
    if quantity == q.n or number.places is None:
        return (number.value,)
    half = Rational(10) ** -number.places / 2
    return number.value - half, number.value + half


def lacking(derivation: Derivation, *wanted: Quantity) -> list[Quantity]:
    """The fewest further givens that would determine these. None would if they need the data."""
    known = set(derivation.given)
    best: tuple[Quantity, ...] | None = None
    for family in sorted(_FAMILIES, key=lambda each: -len(known & set(each)) / len(each)):
        absent = [each for each in family if each not in known]
        # What software reports beside the line goes with the line.
        kin = {*family, *(_OTHERS if q.slope in family else ())}
        if best and not (known - {q.n}) & kin:
            continue
        sizes = range(1, len(best) if best else len(absent) + 1)
        choices = (choice for size in sizes for choice in combinations(absent, size))
        best = next(
            (each for each in choices if _reaches(derivation.formulary, [*known, *each], *wanted)),
            best,
        )
    return list(best or ())


def _reaches(formulary: Formulary, given: Iterable[Quantity], *wanted: Quantity) -> bool:
    known, formulas, queue = set(given), [], list(wanted)
    for quantity in queue:
        for formula in formulary[quantity]:
            if not any(isinstance(each, Sum) for each in formula.operands):
                formulas.append(formula)
                queue += [e for e in formula.operands if isinstance(e, Quantity) and e not in queue]
    while fresh := {
        formula.quantity
        for formula in formulas
        if formula.quantity not in known and known.issuperset(formula.operands)
    }:
        known |= fresh
    return known.issuperset(wanted)
