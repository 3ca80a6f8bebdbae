title: A line through five points
story: Here are {n} pairs of values, few enough to work by hand.
source: Data from Shafer and Zhang, Introductory Statistics, section 10.4.
x:
  values: [2, 2, 6, 8, 10]
y:
  values: [0, 1, 2, 3, 3]
parts:
  - scatter
  - line: {points: 3}
  - errors: {points: 2}
  - compare: {line: x/2 - 1, points: 2}
