description: Triola, Elementary Statistics. r and the slope straight from the sums, critical r
methods: [shortcut, sums, intercept-first]
critical_r: true
terms:
  line: regression line
  correlation: linear correlation coefficient
  intercept: y-intercept
symbols:
  slope: b_1
  intercept: b_0
  s: s_e
  p: P
  se_slope: SE(b_1)
  se_intercept: SE(b_0)
