"""The kinds of passage, and the steps and parts that they make up."""

from collections.abc import Mapping

from tutor.regression import (
    anova,
    calculus,
    coefficients,
    correlation,
    diagnostics,
    followups,
    line,
    matrices,
    nested,
    origin,
    plots,
    prediction,
    ranks,
    residuals,
    rho,
    sums,
    transforms,
)
from tutor.regression.problem import Problem
from tutor.regression.recorder import Facts, Recorder, Recording


def _interpret_intercept(record: Recorder) -> Facts:
    is_curve = record.problem.model.transform
    return (transforms.interpret_constant if is_curve else line.interpret_intercept)(record)


# Each kind is worded by the template of the same name in templates/steps/.
PASSAGES: Mapping[str, Recording] = {
    "data": sums.data,
    "scatter": plots.scatter,
    "sums": sums.sums,
    "means": sums.means,
    "squares": sums.squares,
    "correlation": correlation.correlation,
    "criterion": calculus.criterion,
    "calculus": calculus.calculus,
    "line": line.line,
    "line-plot": line.line_plot,
    "through-means": line.through_means,
    "interpret-slope": line.interpret_slope,
    "slope-difference": line.slope_difference,
    "interpret-intercept": _interpret_intercept,
    "errors": residuals.errors,
    "residual": residuals.residual,
    "predict": prediction.predict,
    "compare": residuals.compare,
    "anova": anova.anova,
    "r-squared": anova.r_squared,
    "f-test": anova.f_test,
    "rho-test": rho.rho_test,
    "test-plot": rho.rho_test_plot,
    "correlation-interval": rho.rho_interval,
    "slope-test": coefficients.slope_test,
    "slope-interval": coefficients.slope_interval,
    "intercept-test": coefficients.intercept_test,
    "intercept-interval": coefficients.intercept_interval,
    "mean-interval": prediction.mean_interval,
    "prediction-interval": prediction.prediction_interval,
    "bands": prediction.bands,
    "diagnostics": diagnostics.diagnostics,
    "spearman": ranks.spearman,
    "update": followups.update,
    "x-on-y": followups.x_on_y,
    "partial-f": nested.partial_f,
    "coefficient-table": coefficients.coefficient_table,
}
# Passages that other models have in place of the line's. Users do not name them.
STAND_INS: Mapping[str, Recording] = {
    "origin-line": origin.line,
    "matrices": matrices.matrices,
    "column-means": matrices.column_means,
    "normal-equations": matrices.normal_equations,
    "correlation-table": matrices.correlation_table,
    "coefficients": matrices.coefficients,
    "interpret-terms": matrices.interpret_terms,
    "curve-plot": matrices.curve_plot,
    "transform": transforms.transform,
    "curve": transforms.curve,
    "interpret-curve": transforms.interpret_curve,
}
_LINE_ONLY = ("through-means", "update", "x-on-y")
_OF_RHO = ("rho-test", "test-plot", "correlation-interval")
_OF_INTERCEPT = ("interpret-intercept", "intercept-test", "intercept-interval")
_REPLACED: Mapping[str, Mapping[str, tuple[str, ...]]] = {
    "line": {"partial-f": ()},
    "origin": {
        **dict.fromkeys(
            (*_LINE_ONLY, *_OF_RHO, "means", "squares", "correlation", "partial-f"), ()
        ),
        "line": ("origin-line",),
    },
    "matrix": {
        **dict.fromkeys((*_LINE_ONLY, *_OF_RHO, "slope-difference", "compare", "spearman"), ()),
        "sums": ("matrices",),
        "means": ("column-means",),
        "squares": ("normal-equations",),
        "correlation": ("correlation-table",),
        "line": ("coefficients",),
        "line-plot": ("curve-plot",),
        "interpret-slope": ("interpret-terms",),
    },
    "transformed": {
        **dict.fromkeys((*_LINE_ONLY, "slope-difference"), ()),
        **dict.fromkeys(("compare", "partial-f"), ()),
        "sums": ("transform", "sums"),
        "line": ("line", "curve"),
        "line-plot": ("curve-plot",),
        "interpret-slope": ("interpret-curve",),
    },
}
# In a transformed fit these speak of x and y. The others speak of what the line is fitted to.
ON_ORIGINAL_SCALE = frozenset(
    {
        "",
        "data",
        "scatter",
        "curve",
        "curve-plot",
        "interpret-curve",
        "interpret-intercept",
        "bands",
    }
    | {"predict", "residual", "mean-interval", "prediction-interval"}
)


def kinds_for(kind: str, problem: Problem) -> tuple[str, ...]:
    """What stands for a kind of passage under the problem's model. It may be nothing."""
    if problem.model.through_origin and kind in _OF_INTERCEPT:
        return ()
    return _REPLACED[problem.family].get(kind, (kind,))


# These are recorded once for each point.
AT_A_POINT = frozenset({"predict", "residual", "mean-interval", "prediction-interval"})

# The steps of more than one passage. Any other step is the passage of its name.
COMPOSED: Mapping[str, tuple[str, ...]] = {
    "scatter": ("data", "scatter"),
    "criterion": ("criterion", "calculus"),
    "interpret": (
        "line-plot",
        "through-means",
        "interpret-slope",
        "slope-difference",
        "interpret-intercept",
    ),
    "compare": ("compare", "partial-f"),
    "anova": ("anova", "r-squared", "f-test"),
    "correlation-test": ("rho-test", "correlation-interval"),
    "coefficient-tests": (
        "slope-test",
        "slope-interval",
        "intercept-test",
        "intercept-interval",
        "coefficient-table",
    ),
    "intervals": ("mean-interval", "prediction-interval", "bands"),
}
# As parts of an exercise, these ask for more or less than their steps show.
AS_PARTS: Mapping[str, tuple[str, ...]] = {"line": ("line", "line-plot")}

# Kinds that no step shows unasked, and the step that each joins when a part asks for it.
GUESTS = {"residual": "errors"}

_SLOPE_TEST, _RHO_TEST = ("alpha", "tail", "slope0", "term"), ("alpha", "tail", "rho0")
# Each kind's own options. A bare value, as in `predict: 4`, sets the first.
OPTIONS: Mapping[str, tuple[str, ...]] = {
    "criterion": ("calculus",),
    "residual": ("at", "row", "observed"),
    "predict": ("at",),
    "compare": ("compare", "line", "at"),
    "slope-difference": ("at",),
    **dict.fromkeys(("intervals", "mean-interval", "prediction-interval"), ("at", "alpha")),
    **dict.fromkeys(("coefficient-tests", "slope-test"), _SLOPE_TEST),
    **dict.fromkeys(("correlation-test", "rho-test", "test-plot"), _RHO_TEST),
    **dict.fromkeys(("anova", "f-test", "bands", "correlation-interval"), ("alpha",)),
    **dict.fromkeys(("intercept-test", "intercept-interval", "coefficient-table"), ("alpha",)),
    "slope-interval": ("alpha", "term"),
    "partial-f": ("drop", "alpha"),
    "update": ("remove", "add"),
    "x-on-y": ("at_y",),
}

# What every solution from data goes through, unless steps are chosen.
BASIC_STEPS = frozenset(
    {"scatter", "sums", "means", "squares", "correlation", "criterion"}
    | {"line", "line-plot", "interpret", "errors"}
)
FURTHER_STEPS = ("spearman", "update", "x-on-y")
NAMES = tuple(name for name in dict.fromkeys([*PASSAGES, *COMPOSED]) if name != "data")
