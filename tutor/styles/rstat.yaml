description: The printout of Rstat's corr.reg1. Numbers only, in its 12 steps
printout: true
steps:
  [scatter, correlation, correlation-test, correlation-interval, test-plot, line-plot, line,
   anova, coefficient-tests, intervals, bands, diagnostics]
passages:
  correlation-test: [rho-test]
  intervals: [mean-interval, prediction-interval]
titles:
  scatter: Scatter plot of the data
  correlation: Estimate the correlation coefficient
  correlation-test: Test the correlation
  correlation-interval: Confidence interval for the correlation
  test-plot: Plot of the test
  line-plot: The regression line and its residuals
  line: Estimate simple regression coefficients
  anova: Analysis of variance
  coefficient-tests: Intervals and tests for the coefficients
  intervals: Confidence and prediction intervals
  bands: Confidence and prediction bands
  diagnostics: Diagnostics of the model
terms:
  plot: scatter plot
  line: regression line
symbols:
  line_left: y
  slope: b_1
  intercept: b_0
  r_squared: R^2
  se_slope: se(b_1)
  se_intercept: se(b_0)
