id: holiday-spending
title: Income and holiday spending
story: These simulated data give the yearly income of {n} households, and what each spent on holidays.
x: {name: income, unit: thousands of dollars}
y: {name: holiday spending, unit: dollars}
data:
  x: [20, 25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 90, 95, 100, 105, 110, 115]
  y: [1120, 1210, 1350, 1660, 1840, 1660, 1750, 2390, 2660, 2000, 2300, 3330, 3390, 2470, 2700, 4160, 4170, 2590, 3020, 4980]
questions:
  - {ask: residual_pattern, answer: funnel}
  - id: assumption
    ask: choice
    prompt: Which assumption of the regression does that pattern put most in doubt?
    options: [linearity, independence, equal variance, normality]
    answer: equal variance
