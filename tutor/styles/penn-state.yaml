description: Penn State STAT 462. Deviations from the means, Q minimized by calculus
methods: [deviations, squares, intercept-first]
unfold: [slope, r]
calculus: true
# The table of deviations needs the means first.
steps:
  [scatter, means, sums, squares, correlation, criterion, line, interpret, errors, predict,
   compare, anova, correlation-test, coefficient-tests, intervals, diagnostics]
terms:
  error: prediction error
  errors: prediction errors
  plot: scatter plot
  fitted: mean
  range: scope of the model
  error_source: Error
symbols:
  x: x_i
  y: y_i
  fitted: ŷ_i
  compared_fitted: ŷ_i
  residual: e_i
  residual@: e
  raw_x: x_i
  raw_y: y_i
  se_coefficient: se(b_#)
  compared_ss_error: Q
  slope: b_1
  intercept: b_0
  at: x_h
  ss_total: SSTO
  s: S
  t: t^*
  f: F^*
  se_slope: se(b_1)
  se_intercept: se(b_0)
  leverage: h_ii
  standardized: r_i
  cooks_distance: D_i
  model_ss_total: SSTO
