# What every style starts from. In a symbol, # is the quantity's label and #1 a function's argument.
methods: [shortcut, squares, intercept-first]
steps:
  [scatter, sums, means, squares, correlation, criterion, line, interpret, errors, predict,
   compare, anova, correlation-test, coefficient-tests, intervals, diagnostics]
strength: {strong: "0.8", moderate: "0.5", weak: "0.2", very weak: "0"}
terms:
  error: residual
  errors: residuals
  plot: scatterplot
  line: least squares line
  fit: line
  # In place of the last two, for a model with several terms.
  equation: least squares equation
  model: model
  correlation: correlation coefficient
  slope: slope
  intercept: intercept
  # "average" or "predicted": what the line gives for y.
  fitted: predicted
  range: range of the data
  regression_source: Regression
  error_source: Residual
symbols:
  n: n
  x: x
  y: y
  predictor: x_#
  min_x: x_min
  max_x: x_max
  mean_x: x̄
  mean_y: ȳ
  sd_x: s_x
  sd_y: s_y
  ss_xx: S_xx
  ss_xy: S_xy
  ss_yy: S_yy
  r: r
  r_squared: r^2
  slope: b
  intercept: a
  fitted: ŷ
  line_left: ŷ
  line_x: x
  line_y: y
  at: x_0
  observed: y
  prediction: ŷ
  prediction_difference: difference
  criterion: Q
  ss_error: SSE
  compared_slope: m
  compared_intercept: c
  compared_fitted: ŷ
  compared_prediction: ŷ

  ss_total: SST
  ss_regression: SSR
  ms_regression: MSR
  ms_error: MSE
  df_regression: k
  df_error: df
  df_total: df_total
  parameters: p
  s: s
  f: F
  alpha: α
  half_alpha: α/2
  t_critical: t_{α/2}
  t_critical_one_sided: t_α
  z_critical: z_{α/2}
  z_critical_one_sided: z_α
  f_critical: F_α
  r_critical: r_crit
  r_critical_one_sided: r_crit
  t: t
  z: z
  p: p
  margin: E
  low: '"lower limit"'
  high: '"upper limit"'
  level: '"confidence level"'
  given_t_slope: t_0
  given_t_critical: t_given
  given_slope_margin: E_given
  given_slope_ci_low: '"given lower limit"'
  given_slope_ci_high: '"given upper limit"'
  population_slope: β_1
  population_intercept: β_0
  population_r: ρ
  slope0: β_null
  rho0: ρ_0
  se_slope: SE_b
  se_intercept: SE_a
  se_mean: SE_mean
  se_prediction: SE_pred
  fisher_r: z_r
  fisher_rho0: z_0
  leverage: h
  standardized: e^*
  cooks_distance: D

  rank_x: R_x
  rank_y: R_y
  rank_difference: d
  spearman: r_s
  reverse_slope: d
  reverse_intercept: c
  reverse_fitted: x̂
  reverse_prediction: x̂
  at_y: y
  pair_x: x
  pair_y: y

  design: "**X**"
  response: "**y**"
  coefficients: "**b**"
  xtx: "**X**′**X**"
  xty: "**X**′**y**"
  point: "**x**_0"
  row: "**x**"
  point_leverage: h_0
  inverse_entry: c_#
  coefficient: b_#
  se_coefficient: SE(b_#)
  population_coefficient: β_#
  mean_predictor: x̄_#
  mean_power: x̄
  adjusted_r_squared: R_adj^2
  model_ss_total: SST
  multiple_r_squared: R^2
  ss_error_reduced: SSE_R
  df_dropped: q

  raw_x: x
  raw_y: y
  multiplier: A
  growth_factor: factor
  doubling_factor: factor
  doubling_change: change

  ln: ln(#1)
  exp: e^{#1}
  sign: sign(#1)
  tanh: tanh(#1)
  t_quantile: "t_{#1, #2}"
  z_quantile: z_{#1}
  f_quantile: "F_{#1, #2, #3}"
  t_above: "P(T_{#2} > #1)"
  t_below: "P(T_{#2} < #1)"
  z_above: "P(Z > #1)"
  z_below: "P(Z < #1)"
  f_above: "P(F_{#2, #3} > #1)"
