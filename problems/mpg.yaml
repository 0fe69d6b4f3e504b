id: mpg
title: Speed and gas mileage
story: A car was driven at {n} steady speeds, and its gas mileage was measured at each.
x: {name: speed, unit: mph}
y: {name: gas mileage, unit: mpg, also: [fuel economy, fuel efficiency]}
data:
  x: [50, 60, 70, 80, 90, 100]
  y: [35, 38, 30, 24, 20, 18]
questions:
  - slope
  - intercept
  - line
  - {id: at75, ask: predict, at: 75}
  - {id: for32, ask: inverse_predict, at: 32}
  - sd_x
  - sd_y
  - r
  - r_squared
  - {ask: form, answer: linear, optional: true}
  - {ask: direction, optional: true}
  - {ask: strength, optional: true}
  - {ask: outlier, optional: true}
  - {ask: interpret_r_squared, optional: true}
