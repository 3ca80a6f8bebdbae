"""Identities on awkward data, and agreement with scipy and statsmodels on random data."""

import json
from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
import sympy
from samples import data_set
from scipy import stats

import tutor
from tutor.algebra.expressions import evaluate
from tutor.regression import quantities as q
from tutor.regression.residuals import BY_DEFINITION
from tutor.styles import style_names


def close(value):
    return pytest.approx(value, rel=1e-7, abs=1e-10)


@pytest.mark.parametrize("seed", range(64))
def test_the_identities_hold_exactly(seed):
    x, y, _ = data_set(seed)
    solutions = [tutor.solve(x=x, y=y, style=style) for style in style_names()]
    for key in ("slope", "intercept", "r", "ss_xx", "ss_xy", "ss_error", "r_squared"):
        assert len({each.solver.derivation()[q.Quantity(key)] for each in solutions}) == 1
    solution = solutions[0]
    slope, intercept = (Fraction(str(solution[key])) for key in ("slope", "intercept"))
    errors = [Fraction(b) - intercept - slope * Fraction(a) for a, b in zip(x, y, strict=True)]
    assert sum(errors) == 0
    assert sum(error * Fraction(a) for error, a in zip(errors, x, strict=True)) == 0
    assert solution["ss_error"] == sum(error**2 for error in errors)
    assert solution.solver.derivation().apply(BY_DEFINITION).value == solution["ss_error"]
    assert solution["ss_yy"] == solution["ss_regression"] + solution["ss_error"]


def test_the_two_forms_of_the_slope_are_one_in_symbols():
    n, sx, sy, sxx, sxy = sympy.symbols("n sx sy sxx sxy")
    known = {q.n: n, q.sum_x: sx, q.sum_y: sy, q.sum_xx: sxx, q.sum_xy: sxy}
    formulary = tutor.solve("five-points").solver.derivation().formulary

    def symbolic(expression):
        match expression:
            case q.Quantity() if expression in known:
                return known[expression]
            case q.Quantity():
                return symbolic(formulary[expression][0].expression)
            case _ if hasattr(expression, "operator"):
                left, right = symbolic(expression.left), symbolic(expression.right)
                return {"-": left - right, "*": left * right, "/": left / right}[
                    expression.operator
                ]
            case _ if hasattr(expression, "exponent"):
                return symbolic(expression.base) ** expression.exponent
        return evaluate(expression, {})

    by_squares, by_sums = (f for f in formulary[q.slope] if f.method in ("squares", "sums"))
    assert sympy.cancel(symbolic(by_squares.expression) - symbolic(by_sums.expression)) == 0


def random_model(seed):
    draw = np.random.default_rng(seed)
    count, predictors = int(draw.integers(9, 40)), [1, 2, 4, 1, 1, 2][seed % 6]
    degree, origin = 3 if seed % 6 == 3 else 1, seed % 6 >= 4
    x = draw.uniform(-5, 20, (count, predictors)).round(2)
    y = (x.sum(axis=1) * draw.normal() + 6 * draw.standard_t(2, count)).round(1)

    def design(rows):
        columns = np.hstack([rows**power for power in range(1, degree + 1)])
        return columns if origin else np.hstack([np.ones((len(rows), 1)), columns])

    return x, y, {"degree": degree, "through_origin": origin}, design


@pytest.mark.parametrize("seed", range(36))
def test_models_agree_with_statsmodels(seed):
    x, y, model, design = random_model(seed)
    point = [1.5, 3, -2, 7][: x.shape[1]]
    solution = tutor.solve(x=x, y=y, at=[point], alpha="0.1", **model)
    fit = sm.OLS(y, design(x)).fit()
    first = int(model["through_origin"])
    for j, (estimate, error) in enumerate(zip(fit.params, fit.bse, strict=True), first):
        assert float(solution[f"coefficient@{j}"]) == close(estimate)
        assert float(solution[f"se_coefficient@{j}"]) == close(error)
    last = f"coefficient@{j}" if design(x).shape[1] + first > 2 else "slope"
    name, _, index = last.partition("@")
    at, suffix = ",".join(map(str, point)), f"@{index}" * bool(index)
    frame = fit.get_prediction(design(np.array([point], float))).summary_frame(0.1).iloc[0]
    expected = {
        "r_squared": fit.rsquared,
        "adjusted_r_squared": fit.rsquared_adj,
        "f": fit.fvalue,
        "p_f": fit.f_pvalue,
        f"p_{last}": fit.pvalues[-1],
        f"{name}_ci_low{suffix}": fit.conf_int(0.1)[-1][0],
        f"prediction@{at}": frame["mean"],
        f"mean_ci_high@{at}": frame["mean_ci_upper"],
        f"pi_low@{at}": frame["obs_ci_lower"],
    }
    assert {key: float(solution[key]) for key in expected} == close(expected)

    (passage,) = solution.steps("diagnostics")[0].passages
    influence = fit.get_influence()
    measures = influence.hat_matrix_diag, influence.resid_studentized_internal
    measures += (influence.cooks_distance[0],)
    (table,) = json.loads(solution.render("json", 16))["steps"][0]["passages"][0]["tables"]
    for column, values in zip(table["columns"][-3:], measures, strict=True):
        assert list(map(float, column["cells"])) == close(list(values))
    cutoffs = 3 * len(fit.params) / len(y), 2, 0.5
    for flag, values, cutoff in zip(
        ("leverage", "outliers", "influential"), measures, cutoffs, strict=True
    ):
        assert passage.facts["flags"][flag] == list(np.flatnonzero(abs(values) > cutoff))


def test_the_partial_f_test_agrees_with_statsmodels():
    x, y, _, design = random_model(2)
    solution = tutor.solve(x=x, y=y, drop="x2,x4")
    f, p, _ = sm.OLS(y, design(x)).fit().compare_f_test(sm.OLS(y, design(x[:, ::2])).fit())
    assert (float(solution["f_partial"]), float(solution["p_partial"])) == close((f, p))


@pytest.mark.parametrize("seed", range(12))
def test_correlations_agree_with_scipy(seed):
    draw = np.random.default_rng(seed)
    x, y = draw.integers(0, [8, 1000][seed % 2], (2, 12))
    tail, alternative = [("two", "two-sided"), ("left", "less"), ("right", "greater")][seed % 3]
    solution = tutor.solve(x=x, y=y, tail=tail)
    assert float(solution["spearman"]) == close(stats.spearmanr(x, y).statistic)
    assert float(solution["p_r"]) == close(stats.pearsonr(x, y, alternative=alternative).pvalue)
    interval = stats.pearsonr(x, y).confidence_interval()
    assert (float(solution["r_ci_low"]), float(solution["r_ci_high"])) == close(tuple(interval))
    assert float(solution["reverse_slope"]) == close(stats.linregress(y, x).slope)


@pytest.mark.parametrize("transform", ["exponential", "power", "logarithmic"])
def test_transformed_fits_agree_with_numpy(transform):
    x, y = np.array([1, 2, 4, 5, 9.5]), np.array([2.5, 4, 9, 16.2, 61])
    across = (lambda v: v) if transform == "exponential" else np.log
    up, back = (lambda v: v,) * 2 if transform == "logarithmic" else (np.log, np.exp)
    fit = sm.OLS(up(y), sm.add_constant(across(x))).fit()
    frame = fit.get_prediction([1, across(3)]).summary_frame().iloc[0]
    solution = tutor.solve(x=x, y=y, transform=transform, at=3)
    assert float(solution["slope"]) == close(fit.params[1])
    assert float(solution["prediction@3"]) == close(back(frame["mean"]))
    assert float(solution["pi_high@3"]) == close(back(frame["obs_ci_upper"]))
    assert json.loads(solution.render("json"))["quantities"]["slope"]["exact"] is None


def test_updated_sums_give_the_line_of_the_changed_data():
    changed = tutor.solve(x="2 2 6 8 10", y="0 1 2 3 3", remove=["(6, 2)", "2,0"], add=(7, -1.5))
    afresh = tutor.solve(x="2 8 10 7", y="1 3 3 -1.5")
    for key in ("slope", "intercept", "r"):
        assert changed[f"{key}@updated"] == afresh[key]


def test_a_corrected_pair_from_the_sums():
    given = "n=12 Σx=30 Σy=5 Σx²=670 Σy²=285 Σxy=344"
    solution = tutor.solve(given=given, remove="11,4", add="10,14")
    assert float(solution["slope@updated"]) == pytest.approx(0.6974, abs=5e-5)
    assert float(solution["r@updated"]) == pytest.approx(0.7944, abs=5e-5)
