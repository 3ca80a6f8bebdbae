title: Commuting, from a summary
story: A survey of {n} commuters reports only means, standard deviations and the correlation.
source: The figures are made up for this exercise.
style: ap
subject: {one: commuter, many: commuters}
digits: 3
x: {name: distance, unit: {one: mile, many: miles}, possible: {min: 0}}
y: {name: travel time, unit: {one: minute, many: minutes}, possible: {min: 0}}
given: {n: 20, mean_x: 12.5, mean_y: 31.4, sd_x: 5.2, sd_y: 11.7, r: 0.84}
parts:
  - line: {points: 3}
  - interpret-slope
  - r-squared
  - residual: {at: 10, observed: 30, points: 2}
  - coefficient-tests: {alpha: 0.01, points: 8}
