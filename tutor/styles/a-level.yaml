description: A-level Mathematics. Sxx and Sxy, the line to 3 significant figures
line_significant_digits: 3
terms:
  plot: scatter diagram
  line: regression line
  correlation: product moment correlation coefficient
  slope: gradient
  fitted: estimated
symbols:
  line_left: y
  reverse_fitted: x
