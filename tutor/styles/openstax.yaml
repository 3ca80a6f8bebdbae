description: OpenStax Introductory Statistics. Deviations, critical r, outliers beyond 2s
methods: [deviations, squares, intercept-first]
unfold: [slope, r]
critical_r: true
outliers_beyond_2s: true
steps:
  [scatter, means, sums, squares, correlation, criterion, line, interpret, errors, predict,
   compare, anova, correlation-test, coefficient-tests, intervals, diagnostics]
terms:
  plot: scatter plot
  line: line of best fit
  intercept: y-intercept
  fitted: average
