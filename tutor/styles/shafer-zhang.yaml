description: Shafer and Zhang. Shortcut sums, slope first, five-step tests
methods: [shortcut, squares, slope-first]
five_step_tests: true
strength: {strong: "0.9", moderately strong: "0.7", moderate: "0.4", weak: "0.2", very weak: "0"}
terms:
  error: error
  errors: errors
  plot: scatter diagram
  line: least squares regression line
  correlation: linear correlation coefficient
  fitted: average
  error_source: Error
symbols:
  ss_xx: SS_xx
  ss_xy: SS_xy
  ss_yy: SS_yy
  ss_total: SS_yy
  slope: β̂_1
  intercept: β̂_0
  at: x_p
  s: s_ε
  t: T
  z: Z
  slope0: B_0
  se_slope: SE(β̂_1)
  se_intercept: SE(β̂_0)
  coefficients: β̂
  coefficient: β̂_#
  se_coefficient: SE(β̂_#)
