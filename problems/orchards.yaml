id: orchards
title: Age and crop of apple trees
story: These simulated data give the age and the crop of {n} apple trees, which stand in a few orchards.
x: {name: age, unit: years}
y: {name: crop, unit: kg}
data:
  x: [4, 5, 6, 7, 14, 15, 16, 17, 24, 25, 26, 27, 34, 35, 36, 37]
  y: [37, 40, 40, 38, 76, 77, 76, 80, 69, 71, 72, 74, 105, 108, 109, 113]
questions:
  - {ask: residual_pattern, answer: clusters}
  - id: assumption
    ask: choice
    prompt: Which assumption of the regression does that pattern put most in doubt?
    options: [linearity, independence, equal variance, normality]
    answer: independence
