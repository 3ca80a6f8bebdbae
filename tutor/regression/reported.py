"""A given t, p-value or interval means one thing, whatever a part goes on to ask.

As in software's output, t and p belong to the two-sided test of a slope of 0, and an interval has
its stated level, or else 95%.
"""

from collections.abc import Mapping

from tutor.algebra.expressions import Quantity, rewrite
from tutor.algebra.rounding import as_number
from tutor.algebra.values import Number
from tutor.derivation.formulas import Formula
from tutor.regression import distributions as d
from tutor.regression import quantities as q
from tutor.regression import summaries
from tutor.regression.coefficients import SLOPE
from tutor.regression.inference import t_critical
from tutor.regression.problem import Part

_TEST, _INTERVAL = SLOPE.test("two"), SLOPE.interval
_OF_THE_INTERVAL = {_INTERVAL.low, _INTERVAL.high, _INTERVAL.margin}
_APART = {each: Quantity(f"given_{each.name}") for each in (_TEST.statistic, *_OF_THE_INTERVAL)}
_APART[t_critical] = Quantity("given_t_critical")


def _apart(quantity: Quantity) -> Quantity:
    return _APART.get(quantity, quantity)


_tail = Quantity("given_half_alpha")
FORMULAS = (
    Formula(_tail, (100 - summaries.level) / 200, shows="nothing"),
    Formula(_apart(t_critical), d.t_quantile(_tail, q.df_error), shows="numbers"),
    *(
        Formula(_apart(each.quantity), rewrite(each.expression, _apart), backward=True)
        for each in summaries.BACKWARD
        if not _APART.keys().isdisjoint(each.operands)
    ),
)


def options(given: Mapping[Quantity, Number]) -> Part:
    """Those under which the givens were found."""
    stated = given.get(summaries.level)
    return Part(alpha=as_number(1 - stated.value / 100)) if stated else Part()


def under(part: Part, given: Mapping[Quantity, Number]) -> dict[Quantity, Number]:
    """The givens, with other names for those that the part's options would change."""
    alpha, found = options(given).alpha.value, dict(given)
    changed = set() if part.alpha.value == alpha else set(_OF_THE_INTERVAL)
    changed |= {_TEST.statistic} if part.slope0.value else set()
    if part.slope0.value or part.tail != "two":
        found.pop(_TEST.p, None)
    found.setdefault(summaries.level, as_number(100 * (1 - alpha)))
    return {_apart(key) if key in changed else key: each for key, each in found.items()}
