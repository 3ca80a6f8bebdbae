title: Load and the stretch of a spring
story: >
  A physics class hangs {n} loads from a spring. With no load the spring does not stretch, so fit
  a line through the origin.
source: The data are made up for this exercise.
subject: {one: trial, many: trials}
through_origin: true
digits: 3
x:
  name: load
  unit: {one: newton, many: newtons}
  possible: {min: 0}
  values: [1, 2, 3, 4, 5, 7]
y:
  name: stretch
  unit: {one: centimetre, many: centimetres}
  possible: {min: 0}
  values: [2.6, 4.7, 7.6, 9.5, 12.4, 16.9]
parts:
  - line: {points: 3}
  - interpret-slope
  - slope-interval: {points: 3}
  - predict: 6
