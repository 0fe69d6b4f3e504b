id: three-orchards
title: Clusters in the residuals
story: These simulated data give the age and the crop of {n} apple trees, which stand in a few orchards.
x: {name: age, unit: years}
y: {name: crop, unit: kg}
data:
  x: [4, 5, 6, 7, 8, 15, 16, 17, 18, 19, 26, 27, 28, 29, 30]
  y: [38, 35, 42, 44, 41, 76, 76, 81, 78, 81, 78, 81, 77, 81, 85]
questions:
  - {ask: residual_pattern, answer: clusters}
  - id: assumption
    ask: choice
    prompt: Which assumption of the regression does that pattern put most in doubt?
    options: [linearity, independence, equal variance, normality]
    answer: independence
