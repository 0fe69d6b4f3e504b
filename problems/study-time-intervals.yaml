id: study-time-intervals
title: Confidence and prediction intervals
story: These simulated data give the hours that {n} students studied for an exam, and their scores.
x: {name: study time, unit: hours, also: [hours studied, studying]}
y: {name: exam score, unit: points, also: [score, grade, mark]}
data:
  x: [1.0, 2.0, 2.5, 3.0, 4.0, 4.5, 5.0, 6.0, 6.5, 7.0, 8.0, 9.0]
  y: [57, 55, 66, 62, 64, 74, 69, 79, 72, 76, 86, 82]
questions:
  - t_critical
  - slope_ci
  - interpret_slope_ci
  - intercept_ci
  - {ask: mean_ci, at: 6}
  - {ask: prediction_interval, at: 6}
  - id: why_wider
    ask: choice
    prompt: Why is the prediction interval wider than the interval for the mean?
    options:
      - it has a higher confidence level
      - it also allows for one student's scatter about the line
      - it has fewer degrees of freedom
    answer: B
  - {ask: extrapolation, at: 25}
