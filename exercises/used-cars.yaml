title: Age and value of used cars
story: A dealer records the age and retail value of {n} cars of one model.
source: Data from Shafer and Zhang, Introductory Statistics, section 10.4.
style: shafer-zhang
subject: {one: car, many: cars}
x:
  name: age
  unit: {one: year, many: years}
  values: [2, 3, 3, 3, 4, 4, 5, 5, 5, 6]
y:
  name: retail value
  unit: dollars
  scale: 1000
  possible: {min: 0}
  values: [28.7, 24.8, 26.0, 30.5, 23.8, 24.6, 23.8, 20.4, 21.6, 22.1]
parts:
  - scatter
  - correlation: {points: 3, digits: 3}
  - line: {points: 3}
  - interpret-slope
  - predict: 4
  - predict: 20
  - interpret-intercept:
      ask: Can the line price a brand new car?
      note: Cars lose value fastest when new, so {value} is likely too low.
variants:
  n: 6
  x: {from: 2, to: 8}
  slope: {from: -3, to: -1.5}
  r: {from: -0.95, to: -0.75}
