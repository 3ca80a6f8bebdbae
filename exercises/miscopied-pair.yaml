title: A miscopied pair
story: >
  A shop relates its weekly advertising to its weekly sales over {n} weeks, and keeps only the sums.
source: The sums are made up for this exercise.
style: a-level
paper: a4
subject: {one: week, many: weeks}
digits: 3
x: {name: advertising, unit: euros, scale: 100, possible: {min: 0}}
y: {name: revenue, unit: euros, scale: 1000, possible: {min: 0}}
given: {n: 8, sum_x: 44, sum_y: 120, sum_xx: 284, sum_xy: 719, sum_yy: 1920}
parts:
  - squares: {points: 3}
  - correlation: {points: 2}
  - line: {points: 3}
  - update: {remove: "(6, 12)", add: "(6, 17)", points: 5}
  - x-on-y: {at_y: 16, points: 3}
