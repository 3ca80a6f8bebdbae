description: AP Statistics. The slope from r and the standard deviations, wording in context
methods: [deviations, standard-deviations, intercept-first]
steps:
  [scatter, means, sums, squares, correlation, criterion, line, interpret, errors, predict,
   compare, anova, correlation-test, coefficient-tests, intervals, diagnostics]
terms:
  line: least-squares regression line
  correlation: correlation
  intercept: y-intercept
symbols:
  residual: e
  at: x^*
  t_critical: t^*
  t_critical_one_sided: t^*
  z_critical: z^*
  z_critical_one_sided: z^*
  margin: ME
