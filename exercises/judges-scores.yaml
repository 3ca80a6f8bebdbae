title: Two judges at a baking contest
story: Two judges each score the same {n} cakes out of 20.
source: The data are made up for this exercise.
style: a-level
paper: a4
subject: {one: cake, many: cakes}
digits: 3
x:
  name: first score
  possible: {min: 0, max: 20}
  values: [9, 11, 12, 12, 14, 15, 17, 18]
y:
  name: second score
  possible: {min: 0, max: 20}
  values: [10, 8, 13, 11, 16, 13, 15, 19]
parts:
  - scatter
  - spearman: {points: 5}
  - correlation: {points: 3}
