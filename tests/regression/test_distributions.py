import mpmath
import pytest
from scipy import stats
from sympy import Rational

from tutor.regression import distributions as d

DEGREES = [1, 2, 3, 7, 30, 101, 5_000, 100_000, 1_000_000]
AREAS = ["0.9", "0.49", "0.25", "0.025", "1e-3", "1e-9", "1e-12", "1e-30", "1e-100"]


def call(function, *arguments):
    return float(function.compute(*map(Rational, arguments)))


@pytest.mark.parametrize("df", DEGREES)
def test_t_agrees_with_scipy(df):
    for area in AREAS:
        point = float(stats.t.isf(float(area), df))
        assert call(d.t_quantile, area, df) == pytest.approx(point, rel=1e-9, abs=0)
        expected = pytest.approx(stats.t.sf(point, df), rel=1e-9, abs=0)
        assert call(d.t_above, point, df) == expected
        assert call(d.t_below, -point, df) == expected


@pytest.mark.parametrize("top", [1, 2, 5, 14])
@pytest.mark.parametrize("bottom", DEGREES)
def test_f_agrees_with_scipy(top, bottom):
    for area in AREAS:
        # scipy's own inverse of F loses the far tail, so its tail area judges our critical value.
        point = call(d.f_quantile, area, top, bottom)
        expected = stats.f.sf(point, top, bottom)
        assert expected == pytest.approx(float(area), rel=1e-9, abs=0)
        assert call(d.f_above, point, top, bottom) == pytest.approx(expected, rel=1e-9, abs=0)


def test_the_normal_agrees_with_scipy():
    for area in AREAS:
        point = float(stats.norm.isf(float(area)))
        assert call(d.z_quantile, area) == pytest.approx(point, rel=1e-9, abs=0)
        assert call(d.z_above, point) == pytest.approx(float(area), rel=1e-9, abs=0)


def test_thirty_digits_where_there_is_a_closed_form():
    with mpmath.workdps(50):
        cauchy = mpmath.cot(mpmath.pi / 40)
        found = mpmath.mpf(str(d.t_quantile.compute(Rational(1, 40), Rational(1))))
        assert abs(found / cauchy - 1) < 1e-30


def test_a_statistic_of_any_size_has_a_tail():
    assert 0 < d.t_above.compute(Rational(10**50), Rational(10**6)) < 1e-300
    assert 0 < d.z_above.compute(Rational(10**4)) < 1e-300
    assert d.t_above.compute(Rational(0), Rational(5)) == Rational(1, 2)
