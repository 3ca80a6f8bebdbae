title: Growth of a bacterial culture
story: A laboratory counts the cells in a sample at {n} times. Fit an exponential curve.
source: The data are made up for this exercise.
subject: {one: sample, many: samples}
transform: exponential
digits: 3
x:
  name: time
  unit: {one: hour, many: hours}
  possible: {min: 0}
  values: [0, 1, 2, 3, 4, 5]
y:
  name: cell count
  unit: {one: cell, many: cells}
  possible: {min: 0}
  values: [32, 47, 65, 102, 138, 211]
parts:
  - scatter
  - line: {points: 5}
  - interpret-slope: {points: 2}
  - predict: {at: 3.5, digits: 1, points: 2}
