title: One point off the line
story: >
  These {n} pairs were built to show that a fitted line can hide what a plot makes plain.
source: >
  The third data set of F. J. Anscombe, "Graphs in Statistical Analysis", The American
  Statistician 27 (1973).
style: openstax
digits: 3
x:
  values: [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
y:
  values: [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73]
parts:
  - line: {points: 3}
  - diagnostics: {points: 5}
  - update: {remove: "(13, 12.74)", points: 4}
