title: Fertilizer and the growth of seedlings
story: >
  A gardener gives each of {n} seedlings a different dose of fertilizer, and measures its height
  four weeks later. Work through the fit one stage at a time.
source: The data are made up for this exercise.
subject: {one: seedling, many: seedlings}
digits: 3
x:
  name: dose
  unit: {one: gram, many: grams}
  possible: {min: 0}
  values: [0, 2, 4, 6, 8]
y:
  name: height
  unit: {one: centimetre, many: centimetres}
  possible: {min: 0}
  values: [11, 15, 14, 20, 22]
parts:
  - sums: {points: 3}
  - means
  - squares: {points: 3}
  - line: {points: 2}
  - interpret: {points: 4}
