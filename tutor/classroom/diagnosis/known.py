"""The known mistakes. To add one, give it a row here and its words in templates/feedback/."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from sympy import Rational

from tutor.algebra.expressions import EACH, Constant, Expr, Quantity, Sum, Variate, sqrt
from tutor.algebra.rounding import as_number
from tutor.derivation.formulas import Formula
from tutor.regression import distributions as d
from tutor.regression import quantities as q
from tutor.regression import ranks, residuals, rho, summaries
from tutor.regression.coefficients import INTERCEPT, SLOPE, Coefficient
from tutor.regression.inference import Test, one_sided, t_critical


@dataclass(frozen=True, eq=False)
class Mistake:
    """Wrong formulas, used together. Their operands have the right values."""

    name: str
    formulas: tuple[Formula, ...]
    # The tests in which it is a mistake.
    tails: Literal["any", "one", "two"] = "any"
    # Common enough that generated data must not let it pass for right.
    common: bool = True


def _row(name: str, *pairs: tuple[Quantity, Expr], common: bool = True) -> Mistake:
    return Mistake(name, tuple(Formula(*pair) for pair in pairs), common=common)


def _rare(name: str, *pairs: tuple[Quantity, Expr]) -> Mistake:
    return _row(name, *pairs, common=False)


def _all_or_one(name: str, *pairs: tuple[Quantity, Expr]) -> Iterator[Mistake]:
    yield _row(name, *pairs)
    yield from (_rare(name, pair) for pair in pairs)


def _exchange(name: str, *pairs: tuple[Quantity, Quantity]) -> Mistake:
    both = (each for first, second in pairs for each in ((first, second), (second, first)))
    return Mistake(name, tuple(Formula(*each, shows="nothing") for each in dict(both).items()))


@lru_cache(maxsize=4096)
def lost_sign(quantity: Quantity) -> Mistake:
    return Mistake("lost-sign", (Formula(quantity, -quantity, shows="nothing"),))


def _degrees(name: str, wrong: Expr) -> Iterator[Mistake]:
    """In the mean square alone, and then in the table of t as well."""
    yield _row(name, (q.s, sqrt(q.ss_error / wrong)), (q.ms_error, q.ss_error / wrong))
    yield _rare(name, (q.df_error, wrong))
    yield _rare(name, (rho.t_r, q.r * sqrt(wrong / (1 - q.r**2))))
    looked_up = Formula(t_critical, d.t_quantile(q.half_alpha, wrong), shows="numbers")
    yield Mistake(name, (looked_up,), common=False)


def _in_tables(test: Test, always_two: bool = False) -> Iterator[Mistake]:
    def row(name: str, tails: Literal["any", "one", "two"], wrong: Test) -> Mistake:
        return Mistake(
            name, tuple(wrong.formulas()), "any" if always_two else tails, tails == "two"
        )

    size = abs(test.statistic)
    one_tail = Formula(test.p, d.t_above(size, q.df_error), shows="numbers")
    yield Mistake("one-tail", (one_tail,), "any" if always_two else "two")
    yield row("z-for-t", "two", Test.z(test.statistic, test.p, "two"))
    if not always_two:
        yield row("two-tails", "one", test)
        yield Mistake("z-for-t", (Formula(test.p, d.z_above(size), shows="numbers"),), "one", False)
        yield from (
            row("other-tail", "one", replace(test, tail=each)) for each in ("left", "right")
        )


def _critical(name: str, quantity: Quantity, wrong: Expr, common: bool = True) -> Mistake:
    return Mistake(name, (Formula(quantity, wrong, shows="numbers"),), common=common)


_other_error = q.y - Variate("compared_fitted", EACH)
_other_total = residuals.compared_ss_error.at(EACH)
_any_coefficient = Coefficient(Quantity("coefficient", EACH))

MISTAKES = (
    *_all_or_one("square-of-sum", (q.sum_xx, q.sum_x**2), (q.sum_yy, q.sum_y**2)),
    _row("product-of-sums", (q.sum_xy, q.sum_x * q.sum_y)),
    _exchange(
        "x-and-y-swapped",
        (q.sum_x, q.sum_y),
        (q.sum_xx, q.sum_yy),
        (q.mean_x, q.mean_y),
        (q.ss_xx, q.ss_yy),
        (q.sd_x, q.sd_y),
        (q.ss_xy, q.ss_xy),
    ),
    *_all_or_one("no-correction", (q.ss_xx, q.sum_xx), (q.ss_xy, q.sum_xy), (q.ss_yy, q.sum_yy)),
    *_all_or_one(
        "undivided-correction",
        (q.ss_xx, q.sum_xx - q.sum_x**2),
        (q.ss_xy, q.sum_xy - q.sum_x * q.sum_y),
        (q.ss_yy, q.sum_yy - q.sum_y**2),
    ),
    _rare("population-deviation", (q.sd_x, sqrt(q.ss_xx / q.n)), (q.sd_y, sqrt(q.ss_yy / q.n))),
    _row("ratio-upside-down", (q.slope, q.ss_xx / q.ss_xy)),
    _row("deviations-upside-down", (q.slope, q.r * (q.sd_x / q.sd_y))),
    _exchange("slope-and-intercept-exchanged", (q.slope, q.intercept)),
    _row("plus-in-intercept", (q.intercept, q.mean_y + q.slope * q.mean_x)),
    _rare("means-exchanged", (q.intercept, q.mean_x - q.slope * q.mean_y)),
    _rare("no-intercept", (q.prediction, q.slope * q.at)),
    _row("no-root", (q.r, q.ss_xy / (q.ss_xx * q.ss_yy))),
    _rare("no-root", (q.s, q.ss_error / q.df_error)),
    _rare("no-root", (q.se_slope, q.s / q.ss_xx)),
    _rare("no-root", (q.sd_x, q.ss_xx / (q.n - 1)), (q.sd_y, q.ss_yy / (q.n - 1))),
    _row("slope-for-r", (q.r, q.slope), (q.r_squared, q.slope**2)),
    _rare("r-for-slope", (q.slope, q.r)),
    _row("r-for-r-squared", (q.r_squared, q.r)),
    _rare("r-for-r-squared", (q.r_squared, abs(q.r))),
    _rare("r-squared-for-r", (q.r, q.r_squared)),
    _rare("r-squared-for-r", (q.r, summaries.sign(q.slope) * q.r_squared)),
    _rare("shortcut-with-ties", (ranks.spearman_r, ranks.shortcut(ranks.rank_x - ranks.rank_y))),
    _rare("unexplained-share", (q.r_squared, q.ss_error / q.ss_total)),
    _row("residual-reversed", (q.residual_at, q.prediction - q.observed)),
    _row("unsquared-errors", (q.ss_error, Sum(q.residual)), (_other_total, Sum(_other_error))),
    _rare(
        "unsquared-errors",
        (q.ss_error, Sum(abs(q.residual))),
        (_other_total, Sum(abs(_other_error))),
    ),
    *_degrees("n-for-df", q.n),
    *_degrees("n-less-1-for-df", q.n - 1),
    _row(
        "s-for-standard-error", (q.se_slope, q.s), (_any_coefficient.interval.standard_error, q.s)
    ),
    _rare("null-slope-ignored", (SLOPE.test("two").statistic, q.slope / q.se_slope)),
    _critical("z-for-t", t_critical, d.z_quantile(q.half_alpha)),
    _critical("z-for-t", one_sided(t_critical), d.z_quantile(q.alpha)),
    *(
        _critical(
            "wrong-level",
            t_critical,
            d.t_quantile(Constant(as_number(Rational(area))), q.df_error),
            common=False,
        )
        for area in ("0.05", "0.025", "0.005")
    ),
    _critical("one-tail", t_critical, d.t_quantile(q.alpha, q.df_error)),
    _critical("two-tails", one_sided(t_critical), d.t_quantile(q.half_alpha, q.df_error)),
    *_in_tables(SLOPE.test("two")),
    *_in_tables(INTERCEPT.test("two"), always_two=True),
    *_in_tables(_any_coefficient.test("two")),
    *_in_tables(Test.t(rho.t_r, rho.p_r, "two")),
    _row("no-one-plus", (q.se_prediction, q.se_mean)),
    _rare("one-plus-for-mean", (q.se_mean, q.se_prediction)),
    *map(lost_sign, (q.ss_xy, q.slope, q.intercept, q.r, _any_coefficient.estimate)),
)
