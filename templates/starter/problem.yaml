# A starter problem, with invented data. Change anything; only `data` and `questions` are needed.
id: tea
title: Temperature and tea sales
story: A café noted the midday temperature and the cups of hot tea that it sold on {n} days.
x: {name: temperature, unit: °C}
y: {name: tea sales, unit: cups}
data:  # or the name of a spreadsheet, as in  data: tea.csv
  x: [4, 7, 11, 14, 18, 21, 25]
  y: [82, 71, 74, 58, 55, 41, 38]
questions:  # each id is a column of answers.csv
  - slope
  - intercept
  - {id: at16, ask: predict, at: 16}
  - r
  - r_squared
  - {ask: slope_ci, level: 0.95, points: 2}
