title: Practice and typing speed
story: >
  A learner takes a typing test after {n} different amounts of practice. The gains slow down, so
  fit a logarithmic curve.
source: The data are made up for this exercise.
subject: {one: test, many: tests}
transform: logarithmic
digits: 2
x:
  name: practice
  unit: {one: week, many: weeks}
  values: [1, 2, 4, 6, 9, 12, 16]
y:
  name: typing speed
  unit: {one: word per minute, many: words per minute}
  possible: {min: 0}
  values: [21, 31, 37, 45, 48, 54, 56]
parts:
  - line: {points: 5}
  - interpret-slope: {points: 2}
  - predict: {at: 10, points: 2}
