title: Height and weight of students
story: A class measures the height and weight of {n} of its students.
source: Data from Penn State's STAT 462 course notes, lesson 2.2.
style: penn-state
subject: {one: student, many: students}
x:
  name: height
  unit: {one: inch, many: inches}
  values: [63, 64, 66, 69, 69, 71, 71, 72, 73, 75]
y:
  name: weight
  unit: {one: pound, many: pounds}
  possible: {min: 0}
  values: [127, 121, 142, 157, 162, 156, 169, 165, 181, 208]
parts:
  - scatter
  - criterion: {points: 2}
  - line: {points: 3}
  - residual: {row: 1, digits: 1}
  - compare: {line: -331.2 + 7.1x, points: 2}
  - predict: {at: [66, 67], digits: 2, points: 2}
  - interpret-slope: {digits: 2}
  - interpret-intercept: {digits: 2}
