title: Size, age and price of houses
story: An estate agent lists the floor area, age and price of {n} houses sold on one street.
source: The data are made up for this exercise.
style: penn-state
subject: {one: house, many: houses}
digits: 3
x:
  - name: area
    unit: {one: square foot, many: square feet}
    scale: 100
    possible: {min: 0}
    values: [12, 14, 15, 17, 18, 20, 22, 26]
  - name: age
    unit: {one: year, many: years}
    possible: {min: 0}
    values: [20, 8, 30, 12, 25, 5, 18, 10]
y:
  name: price
  unit: dollars
  scale: 1000
  possible: {min: 0}
  values: [176, 221, 189, 238, 231, 289, 281, 342]
parts:
  - line: {points: 6}
  - interpret-slope: {points: 2}
  - anova: {points: 6}
  - slope-test: {term: age, points: 4}
  - predict: {at: [{area: 19, age: 15}]}
