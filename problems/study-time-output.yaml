id: study-time-output
title: Reading software output
story: >
  Software fitted a line to simulated data on the study time and exam scores of {n} students. Some of its
  output is hidden.
x: {name: study time, unit: hours, also: [hours studied, studying]}
y: {name: exam score, unit: points, also: [score, grade, mark]}
data:
  x: [1.0, 2.0, 2.5, 3.0, 4.0, 4.5, 5.0, 6.0, 6.5, 7.0, 8.0, 9.0]
  y: [57, 55, 66, 62, 64, 74, 69, 79, 72, 76, 86, 82]
show: output
hide: [data, t_slope, p_slope]
questions:
  - line
  - t_slope
  - p_slope
  - decision
  - slope_ci
  - r
  - interpret_s
