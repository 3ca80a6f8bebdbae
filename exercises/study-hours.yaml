title: Study time and exam score
story: An instructor asks {n} students how long they studied for an exam, and notes their scores.
source: The data are made up for this exercise.
style: ap
subject: {one: student, many: students}
digits: 3
x:
  name: study time
  unit: {one: hour, many: hours}
  possible: {min: 0}
  values: [1, 2, 3, 4, 5, 6, 7, 8]
y:
  name: exam score
  unit: {one: point, many: points}
  possible: {min: 0, max: 100}
  values: [58, 66, 63, 74, 72, 83, 80, 88]
parts:
  - correlation: {points: 3}
  - line: {points: 3}
  - interpret-slope
  - r-squared: {points: 2}
  - residual: {at: 5, points: 2}
  - predict: 15
