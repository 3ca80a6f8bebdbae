import json
import random

import pytest
from scipy import stats
from sympy import Rational

import tutor
from tutor.regression.summaries import GIVENS
from tutor.styles import style_names

FIVE_POINTS = [
    "n=5 sum_x=28 sum_y=9 sum_xx=208 sum_xy=68 sum_yy=23",
    "n = 5, x̄ = 5.6, ȳ = 1.8, SSxx = 51.2, Sxy = 17.6, ss_yy = 6.8",
    "n=5; mean_x=5,6; mean_y=1,8; ss_xx=51,2; slope=11/32; ss_error=0,75; ss_regression=6,05",
]


@pytest.mark.parametrize("given", FIVE_POINTS)
def test_a_summary_gives_what_the_data_gives(given):
    summary, data = tutor.solve(given=given), tutor.solve("five-points")
    for key in ("slope", "intercept", "r", "ss_error", "f", "se_intercept", "pi_low@4", "sum_xx"):
        assert summary[key] == data[key]


def test_standard_deviations_need_no_n_for_the_line():
    solution = tutor.solve(given="mean_x=1992 mean_y=27.2 sd_x=14.0 sd_y=7.0 r=-0.98", at=2000)
    assert solution["intercept"] == Rational("1003.28")
    text = " ".join(solution.render(steps="all").split())
    assert "r·(sy / sx) = (−0.98)(7.0 / 14.0) = −0.49" in text
    assert "Find the sums of squares: also needs" in text
    assert "we would also need n." in text
    assert "cannot tell whether this is extrapolation" in text


def test_a_fitted_line_alone_predicts():
    solution = tutor.solve(given="y = 2.5x - 1 min_x=0 max_x=3", at=4)
    assert solution["prediction@4"] == 9
    assert "This is extrapolation" in " ".join(str(solution).split())
    assert any("also needs" in note for note in json.loads(solution.render("json"))["notes"])


@pytest.mark.parametrize(
    ("given", "step", "message"),
    [
        ("n=5 sum_x=28 sum_y=9 sum_xx=208 sum_xy=68", "correlation", "the given sum_yy"),
        ("mean_x=1 mean_y=2 sd_x=3 sd_y=4 r=0.5", "coefficient-tests", "the given n"),
        ("n=5 mean_x=1 mean_y=2 sd_x=3 sd_y=4", "line", "the given r"),
        (FIVE_POINTS[0], "diagnostics", "needs the data itself"),
    ],
)
def test_the_missing_given_is_named(given, step, message):
    with pytest.raises(tutor.TutorError, match=message):
        tutor.solve(given=given).render(steps=step)


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ("n=3 sum_x=395 sum_xx=42123", "ss_xx comes to -9885.33.*cannot be negative"),
        ("r=1.2 n=5", "r is 1.2.*cannot exceed 1"),
        ("ss_xx=4 ss_yy=9 ss_xy=7", "r comes to 1.16667"),
        ("n=2.5 r=0.5", "whole number"),
        ("n=2 r=0.5", "two points"),
        ("sd_x=-2 r=0.5", "cannot be negative"),
        ("ss_xx=0 ss_xy=0", "every x is the same"),
        ("slope=2 r=-0.5", "same sign"),
        ("n=5 sum_x=28.0 mean_x=5.9", "rounding cannot explain"),
        ("sd_x=2.0 sd_y=4.0 r=0.50 slope=1.2", "rounding cannot explain"),
        ("n=10 mean_x=5 sd_x=20 min_x=4 max_x=6", "too large for the range"),
        ("n=5 n=6", "given twice"),
        ("n=5 sum_z=3", "Unknown given 'sum_z'"),
        ("five", "key=value"),
    ],
)
def test_givens_that_no_data_could_have_are_refused(given, reason):
    with pytest.raises(tutor.TutorError, match=reason):
        tutor.solve(given=given)


@pytest.mark.parametrize(
    ("given", "key", "exact"),
    [
        ("n=3 sum_x=10 mean_x=3.33 mean_y=1 slope=2", "intercept", "-17/3"),
        (FIVE_POINTS[0] + " slope=0.3", "ss_error", "3/4"),
        ("n=4 sum_x=10 sum_y=20 sum_xx=30 sum_xy=61.8 sum_yy=128 slope=2.4", "slope", "2.36"),
        ("r=0.8 r_squared=0.7 n=10", "r_squared", "0.64"),
        ("r_squared=0.64 slope=-2 n=12", "r", "-0.8"),
        ("n=11 r=0.6", "t_slope", "9/4"),
        ("n=11 slope=3 t_slope=2", "se_slope", "3/2"),
        ("n=11 slope_ci_low=1 slope_ci_high=4", "slope", "5/2"),
    ],
)
def test_the_most_basic_givens_are_the_ones_worked_from(given, key, exact):
    solution = tutor.solve(given=given)
    assert solution[key] == Rational(exact)
    assert "We are given" in solution.render(steps="all")


@pytest.mark.parametrize("seed", range(60))
def test_any_subset_of_true_givens_gives_only_true_values(seed):
    draw, data = random.Random(seed), tutor.solve(x="1 1 3 5 5", y="2 8 5 14 11")
    keys = [each.key for each in GIVENS if each.key in data and data[each.key].is_Rational]
    given = {
        key: str(data[key]) + "/1" * data[key].is_Integer
        for key in draw.sample(keys, draw.randint(1, 7))
    }
    solution = tutor.solve(given=given, at=2, style=draw.choice(style_names()))
    for key, entry in json.loads(solution.render("json", "all"))["quantities"].items():
        if key in data:
            assert float(entry["value"]) == pytest.approx(float(data[key])), key
    assert "We are given" in solution.render(steps="all")


def test_a_pair_that_the_sums_cannot_hold_is_refused():
    with pytest.raises(tutor.TutorError, match="After the change of pairs"):
        tutor.solve(given=FIVE_POINTS[0], remove="40,1").render()


def test_a_percentage_is_a_proportion():
    assert tutor.solve(given="slope=2 r2=0.81%")["r"] == Rational("0.09")
    assert tutor.solve(given="slope=-2 R-Sq=64%")["r"] == Rational("-0.8")


def test_a_given_t_and_p_are_those_of_the_usual_test():
    solution = tutor.solve(given="n=12 slope=2.1 t_slope=3.2", slope0=1)
    assert solution["t_slope"] == Rational("1.1") / (Rational("2.1") / Rational("3.2"))
    solution = tutor.solve(given="n=12 slope=2.1 se_slope=0.656 p_slope=0.009", tail="right")
    assert float(solution["p_slope"]) == pytest.approx(stats.t.sf(2.1 / 0.656, 10))


@pytest.mark.parametrize(("stated", "level"), [("", 0.95), ("level=90", 0.9), ("level=99%", 0.99)])
@pytest.mark.parametrize("alpha", [0.01, 0.05])
def test_a_given_interval_keeps_its_own_level(stated, level, alpha):
    solution = tutor.solve(given=f"n=12 slope_ci_low=0.5 slope_ci_high=3.7 {stated}", alpha=alpha)
    error = 1.6 / stats.t.isf((1 - level) / 2, 10)
    assert float(solution["t_slope"]) == pytest.approx(2.1 / error)
    high = 2.1 + stats.t.isf(alpha / 2, 10) * error
    assert float(solution["slope_ci_high"]) == pytest.approx(high)
    assert f"{level:.0%} confidence interval" in " ".join(solution.render(steps="all").split())


def test_software_output_gives_the_rest():
    assert tutor.solve(given="slope=0.5 intercept=3 mean_y=5.5")["mean_x"] == 5
    assert tutor.solve(given="n=12 slope=2 s=3 r2=0.6")["ss_total"] == 225
    assert "fitted line ŷ = 2x − 1" in tutor.solve(given="y = 2x - 1").render()
