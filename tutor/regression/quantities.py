"""The quantities of regression. Their names are the keys that users and scripts see."""

from tutor.algebra.expressions import EACH, Quantity, Variate

x, y = Variate("x"), Variate("y")
fitted, residual = Variate("fitted"), Variate("residual")
leverage, standardized = Variate("leverage"), Variate("standardized")
cooks_distance = Variate("cooks_distance")
# The letters of an equation, which some books write without the row's subscript.
line_left, line_x, line_y = Quantity("line_left"), Quantity("line_x"), Quantity("line_y")

n = Quantity("n")
sum_x, sum_y = Quantity("sum_x"), Quantity("sum_y")
sum_xx, sum_xy, sum_yy = Quantity("sum_xx"), Quantity("sum_xy"), Quantity("sum_yy")
mean_x, mean_y = Quantity("mean_x"), Quantity("mean_y")
sd_x, sd_y = Quantity("sd_x"), Quantity("sd_y")
min_x, max_x = Quantity("min_x"), Quantity("max_x")
ss_xx, ss_xy, ss_yy = Quantity("ss_xx"), Quantity("ss_xy"), Quantity("ss_yy")
r, r_squared = Quantity("r"), Quantity("r_squared")
slope, intercept = Quantity("slope"), Quantity("intercept")

at, prediction = Quantity("at", EACH), Quantity("prediction", EACH)
observed, residual_at = Quantity("observed", EACH), Quantity("residual", EACH)

ss_total, ss_regression = Quantity("ss_total"), Quantity("ss_regression")
ss_error = Quantity("ss_error")
parameters = Quantity("parameters")
df_total, df_regression = Quantity("df_total"), Quantity("df_regression")
df_error = Quantity("df_error")
ms_regression, ms_error, s = Quantity("ms_regression"), Quantity("ms_error"), Quantity("s")

alpha, half_alpha = Quantity("alpha"), Quantity("half_alpha")
slope0, rho0 = Quantity("slope0"), Quantity("rho0")
se_slope, se_intercept = Quantity("se_slope"), Quantity("se_intercept")
coefficient, se_coefficient = Quantity("coefficient", EACH), Quantity("se_coefficient", EACH)
se_mean, se_prediction = Quantity("se_mean", EACH), Quantity("se_prediction", EACH)
xtx, xty, xtx_inverse = Quantity("xtx"), Quantity("xty"), Quantity("xtx_inverse")
coefficients, multiplier = Quantity("coefficients"), Quantity("multiplier")

# The passage that shows each result on which later ones rest.
HOMES = {
    "means": (mean_x, mean_y),
    "squares": (ss_xx, ss_xy, ss_yy, xtx_inverse),
    "correlation": (r,),
    "line": (slope, intercept, coefficients),
    "errors": (ss_error,),
}
