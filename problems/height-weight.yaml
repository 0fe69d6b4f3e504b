id: height-weight
title: Height and weight of adults
story: >
  For {n} adults, the least-squares line for predicting weight in kg from height in cm has
  intercept {intercept} and slope {slope}. The correlation is {r}.
x: {name: height, unit: cm}
y: {name: weight, unit: kg}
given: {n: 507, intercept: -105, slope: 1.02, r: 0.717}
questions:
  # The accepted answers come from the statistics before they were rounded for printing.
  - {ask: r_squared, accept: [0.515]}
  - {id: at170, ask: predict, at: 170}
  - {id: at180, ask: predict, at: 180, accept: [78.2]}
  - {ask: interpret_slope, optional: true}
  - {ask: interpret_intercept, optional: true}
  - {ask: intercept_meaningful, answer: no, optional: true}
  - {ask: interpret_r_squared, optional: true}
