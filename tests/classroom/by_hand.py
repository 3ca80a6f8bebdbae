"""A student's calculator: regression in floats, with mistakes and rounding. It shares no code."""

import math
from decimal import ROUND_HALF_UP, Decimal
from functools import cache

from scipy import stats


def draw_problem(draw):
    n = draw.randint(5, 12)
    low = draw.choice([0, 1, 10, 40])
    while True:
        x = [draw.randint(low + 1, low + draw.choice([9, 20])) for _ in range(n)]
        slope = draw.choice([-1, 1]) * draw.uniform(0.3, 4)
        places = draw.choice([0, 1, 1])
        start = draw.uniform(15, 60) - min(0, slope) * max(x)
        y = [round(start + slope * v + draw.gauss(0, 3 * abs(slope)), places) for v in x]
        if len(set(x)) > 3 and 0.4 < abs(stats.pearsonr(x, y)[0]) < 0.97 and min(y) > 0:
            at = draw.choice([v for v in range(min(x), max(x) + 1) if abs(v - sum(x) / n) >= 1])
            return x, y, at


def to_places(value, places):
    return Decimal(f"{value:.13g}").quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def to_digits(value, digits):
    size = math.floor(math.log10(abs(value))) if abs(value) > 1e-9 else 0
    return to_places(value, digits - 1 - size)


@cache
def t_point(area, df):
    return stats.t.isf(area, df)


def work(x, y, at, wrong=None, keep=lambda name, value: value):
    """Every quantity. `wrong` has formulas to use instead, and `keep` rounds what is carried on."""
    shown, v = {}, {}

    def step(name, formula):
        try:
            shown[name] = (wrong or {}).get(name, formula)(v)
            v[name] = keep(name, shown[name])
        except (ValueError, ZeroDivisionError, KeyError):
            shown.pop(name, None)

    v.update(n=len(x), x=x, y=y, at=at)
    step("sum_x", lambda v: sum(x))
    step("sum_y", lambda v: sum(y))
    step("sum_xx", lambda v: sum(a * a for a in x))
    step("sum_xy", lambda v: sum(a * b for a, b in zip(x, y, strict=True)))
    step("sum_yy", lambda v: sum(b * b for b in y))
    step("mean_x", lambda v: v["sum_x"] / v["n"])
    step("mean_y", lambda v: v["sum_y"] / v["n"])
    step("ss_xx", lambda v: v["sum_xx"] - v["sum_x"] ** 2 / v["n"])
    step("ss_xy", lambda v: v["sum_xy"] - v["sum_x"] * v["sum_y"] / v["n"])
    step("ss_yy", lambda v: v["sum_yy"] - v["sum_y"] ** 2 / v["n"])
    step("slope", lambda v: v["ss_xy"] / v["ss_xx"])
    step("intercept", lambda v: v["mean_y"] - v["slope"] * v["mean_x"])
    step("r", lambda v: v["ss_xy"] / math.sqrt(v["ss_xx"] * v["ss_yy"]))
    step("r_squared", lambda v: v["r"] ** 2)
    step("prediction", lambda v: v["intercept"] + v["slope"] * at)
    step("residual", lambda v: y[0] - (v["intercept"] + v["slope"] * x[0]))
    step("ss_error", lambda v: v["ss_yy"] - v["slope"] * v["ss_xy"])
    step("s", lambda v: math.sqrt(v["ss_error"] / (v["n"] - 2)))
    step("se_slope", lambda v: v["s"] / math.sqrt(v["ss_xx"]))
    step("t_slope", lambda v: v["slope"] / v["se_slope"])
    step("t_critical", lambda v: t_point(0.025, v["n"] - 2))
    step("slope_margin", lambda v: v["t_critical"] * v["se_slope"])
    step("slope_ci_low", lambda v: v["slope"] - v["slope_margin"])
    step("leverage", lambda v: 1 / v["n"] + (at - v["mean_x"]) ** 2 / v["ss_xx"])
    step("se_prediction", lambda v: v["s"] * math.sqrt(1 + shown["leverage"]))
    step("pi_margin", lambda v: v["t_critical"] * v["se_prediction"])
    step("pi_high", lambda v: v["prediction"] + v["pi_margin"])
    return shown


def key(name, at):
    labels = {"prediction": at, "pi_margin": at, "pi_high": at, "residual": "row1"}
    return f"{name}@{labels[name]}" if name in labels else name
