id: pendulum
title: Length and period of a pendulum
story: These simulated data give the time of one swing for pendulums of {n} lengths.
x: {name: length, unit: cm}
y: {name: period, unit: seconds}
data:
  x: [5, 15, 30, 50, 75, 100, 130, 160, 200, 240, 280, 320]
  y: [0.44, 0.76, 1.07, 1.41, 1.75, 2.00, 2.31, 2.53, 2.84, 3.15, 3.37, 3.58]
questions:
  - {ask: form, answer: [root, log]}
  - direction
  - id: transform
    ask: choice
    prompt: What should be done before a line is fitted?
    options:
      - nothing, since the correlation is strong
      - drop the points at each end
      - transform length, with a square root or a logarithm
    answer: C
