id: study-time-tests
title: Tests for the slope, the intercept and the correlation
story: >
  These simulated data give the hours that {n} students studied for an exam, and their scores. A tutor
  claims that the slope is more than 2 points an hour.
x: {name: study time, unit: hours, also: [hours studied, studying]}
y: {name: exam score, unit: points, also: [score, grade, mark]}
data:
  x: [1.0, 2.0, 2.5, 3.0, 4.0, 4.5, 5.0, 6.0, 6.5, 7.0, 8.0, 9.0]
  y: [57, 55, 66, 62, 64, 74, 69, 79, 72, 76, 86, 82]
questions:
  - se_slope
  - df
  - {ask: hypotheses, null_value: 2, alternative: greater}
  - {ask: t_slope, null_value: 2, alternative: greater}
  - {ask: p_slope, null_value: 2, alternative: greater}
  - {ask: decision, null_value: 2, alternative: greater}
  - {ask: conclusion, null_value: 2, alternative: greater}
  - {ask: t_intercept, null_value: 50}
  - {ask: p_intercept, null_value: 50}
  - {id: intercept_decision, ask: decision, about: intercept, null_value: 50}
  - t_r
  - p_r
  - {id: r_decision, ask: decision, about: r}
