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
    plots,
    prediction,
    ranks,
    residuals,
    rho,
    sums,
)
from tutor.regression.recorder import Recording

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
    "interpret-intercept": line.interpret_intercept,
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
}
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
    "anova": ("anova", "r-squared", "f-test"),
    "correlation-test": ("rho-test", "correlation-interval"),
    "coefficient-tests": ("slope-test", "slope-interval", "intercept-test", "intercept-interval"),
    "intervals": ("mean-interval", "prediction-interval", "bands"),
}
# As parts of an exercise, these ask for more or less than their steps show.
AS_PARTS: Mapping[str, tuple[str, ...]] = {"line": ("line", "line-plot")}

# What every solution from data goes through, unless steps are chosen.
BASIC_STEPS = frozenset(
    {"scatter", "sums", "means", "squares", "correlation", "criterion"}
    | {"line", "line-plot", "interpret", "errors"}
)
FURTHER_STEPS = ("spearman", "update", "x-on-y")
NAMES = tuple(name for name in dict.fromkeys([*PASSAGES, *COMPOSED]) if name != "data")
