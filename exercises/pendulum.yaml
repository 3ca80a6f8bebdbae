title: Length and period of a pendulum
story: A student times the swing of {n} pendulums of different lengths. Fit a power curve.
source: The data are made up for this exercise.
subject: {one: pendulum, many: pendulums}
transform: power
digits: 3
x:
  name: length
  unit: {one: centimetre, many: centimetres}
  possible: {min: 0}
  values: [10, 20, 40, 60, 90, 120]
y:
  name: period
  unit: {one: second, many: seconds}
  possible: {min: 0}
  values: [0.65, 0.88, 1.29, 1.53, 1.93, 2.18]
parts:
  - line: {points: 5}
  - interpret-slope: {points: 2}
  - predict: {at: 75, points: 2}
