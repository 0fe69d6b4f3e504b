id: salaries
title: Experience and salary
story: These simulated data give the experience and the salary of {n} employees.
x: {name: experience, unit: years}
y: {name: salary, unit: thousands of dollars}
data:
  x: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 25]
  y: [38.4, 40.1, 45.2, 49.5, 51.2, 52.7, 54.3, 57.7, 59.2, 63.3, 56.0]
questions:
  - slope
  - outlier
  - high_leverage
  - influential
