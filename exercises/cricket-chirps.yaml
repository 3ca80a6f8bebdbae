title: Temperature and the chirping of crickets
story: >
  On {n} summer evenings a naturalist records the temperature and counts the chirps of a cricket
  for one minute. Assume that the errors are independent and normal, with one variance.
source: The data are made up for this exercise.
style: triola
subject: {one: evening, many: evenings}
digits: 3
x:
  name: temperature
  unit: {one: degree Celsius, many: degrees Celsius}
  values: [16, 18, 19, 21, 22, 24, 26, 28, 29, 32]
y:
  name: chirp rate
  unit: {one: chirp per minute, many: chirps per minute}
  possible: {min: 0}
  values: [84, 105, 97, 126, 118, 149, 146, 178, 166, 197]
parts:
  - correlation: {points: 3}
  - correlation-test: {points: 5}
  - line: {points: 3}
  - intervals: {at: 25, points: 6}
