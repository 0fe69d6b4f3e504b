id: delivery-times
title: Distance and delivery time
story: These simulated data give the distance and the time of {n} deliveries.
x: {name: distance, unit: km}
y: {name: delivery time, unit: minutes}
data:
  x: [2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24]
  y: [15, 23, 22, 29, 31, 67, 41, 45, 47, 57, 60, 64]
questions:
  - outlier
  - high_leverage
  - influential
  - {ask: residual_pattern, answer: outlier, show: [residuals, qq]}
  - id: assumption
    ask: choice
    prompt: Which assumption of the regression does that pattern put most in doubt?
    options: [linearity, independence, equal variance, normality]
    answer: normality
