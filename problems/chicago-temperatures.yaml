id: chicago-temperatures
title: Temperatures in Chicago
story: The table gives Chicago's average temperature in each of the first {n} months, counting January as month 1.
x: {name: month}
y: {name: temperature, unit: °F}
data:
  x: [1, 2, 3, 4, 5, 6, 7]
  y: [21.0, 25.4, 37.2, 48.6, 58.9, 68.6, 73.2]
questions:
  - mean_y
  - syy
  - line
  - {id: december, ask: predict, at: 12, prompt: 'What temperature does the line predict for December, month {at}?'}
  - sd_x
  - sd_y
  - r
  - r_squared
  - {ask: form, answer: linear, optional: true}
  - {ask: direction, optional: true}
  - {ask: strength, optional: true}
  - {ask: outlier, optional: true}
  - {ask: extrapolation, at: 12, optional: true}
  - {ask: interpret_r_squared, optional: true}
