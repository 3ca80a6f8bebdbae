title: Speed and stopping distance
story: >
  A test driver brakes from each of {n} speeds. Theory says that the distance grows with the square
  of the speed, so fit a quadratic.
source: The data are made up for this exercise.
style: penn-state
subject: {one: stop, many: stops}
degree: 2
digits: 3
x:
  name: speed
  unit: {one: metre per second, many: metres per second}
  possible: {min: 0}
  values: [5, 10, 15, 20, 25, 30, 35]
y:
  name: stopping distance
  unit: {one: metre, many: metres}
  possible: {min: 0}
  values: [6, 13, 27, 41, 64, 85, 116]
parts:
  - line: {points: 6}
  - r-squared: {points: 2}
  - partial-f: {drop: x^2, points: 5}
  - predict: 22
