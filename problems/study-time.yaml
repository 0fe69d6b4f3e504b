id: study-time
title: Study time and exam scores
story: These simulated data give the hours that {n} students studied for an exam, and their scores.
x: {name: study time, unit: hours, also: [hours studied, studying]}
y: {name: exam score, unit: points, also: [score, grade, mark]}
data:
  x: [1.0, 2.0, 2.5, 3.0, 4.0, 4.5, 5.0, 6.0, 6.5, 7.0, 8.0, 9.0]
  y: [57, 55, 66, 62, 64, 74, 69, 79, 72, 76, 86, 82]
questions:
  - {ask: form, answer: linear}
  - direction
  - strength
  - outlier
  - high_leverage
  - line
  - interpret_slope
  - interpret_intercept
  - r
  - interpret_r
  - r_squared
  - interpret_r_squared
  - {ask: predict, at: 5}
  - {ask: residual, at: 5}
  - {ask: interpret_residual, at: 5}
  - {ask: residual_pattern, answer: patternless}
  - s
  - interpret_s
