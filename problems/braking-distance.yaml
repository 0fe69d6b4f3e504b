id: braking-distance
title: Speed and braking distance
story: These simulated data give the distance that a car needs to stop from {n} speeds.
x: {name: speed, unit: km/h}
y: {name: braking distance, unit: m}
data:
  x: [20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120, 130]
  y: [7.6, 6.2, 13.1, 17.3, 24.0, 32.1, 39.2, 51.3, 61.9, 77.8, 89.7, 103.9]
questions:
  - {ask: form, answer: quadratic}
  - r_squared
  - {ask: residual_pattern, answer: curved}
  - id: assumption
    ask: choice
    prompt: Which assumption of the regression does that pattern put most in doubt?
    options: [linearity, independence, equal variance, normality]
    answer: linearity
  - id: high_r_squared
    ask: choice
    prompt: Does the high R² show that a straight line is the right model?
    options: ['yes, it explains most of the variation', 'no, a curve can give a high R² too']
    answer: B
