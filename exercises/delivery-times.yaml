title: Distance and delivery time
story: >
  A bakery times {n} deliveries, chosen at random. Assume that the errors are independent and
  normal, with one variance.
source: The data are made up for this exercise.
subject: {one: delivery, many: deliveries}
digits: 3
x:
  name: distance
  unit: {one: mile, many: miles}
  possible: {min: 0}
  values: [1, 2, 2, 3, 4, 5, 6, 7, 9, 11]
y:
  name: delivery time
  unit: {one: minute, many: minutes}
  possible: {min: 0}
  values: [12, 17, 13, 19, 18, 26, 24, 31, 33, 42]
parts:
  - line: {points: 3}
  - slope-test:
      slope0: 2
      tail: right
      points: 5
      ask: >
        The bakery allows 2 minutes for each extra mile. Test, at the 0.05 level of significance,
        whether an extra mile takes longer than that on average.
  - slope-interval: {alpha: 0.10, points: 3}
  - mean-interval: {at: 8, points: 3}
  - prediction-interval: {at: 8, points: 3}
