id: assumptions
title: Assumptions, and the plots that check them
questions:
  - id: curved
    ask: choice
    prompt: A residual plot is curved. What does that indicate?
    options:
      - the line fits well
      - the relationship is not linear
      - the variance is not constant
      - the residuals are not normal
    answer: B
  - id: against_x
    ask: choice
    prompt: Which assumptions does a plot of the residuals against x check?
    options: [linearity, equal variance, normality]
    answer: [linearity, equal variance]
  - id: normality
    ask: choice
    prompt: Which plots check that the errors are normal?
    options: [a histogram of the residuals, a histogram of x, a Q-Q plot of the residuals]
    answer: [A, C]
  - id: independence
    ask: choice
    prompt: Which plot can show that the errors are not independent?
    options: [a Q-Q plot of the residuals, the residuals in the order of collection, a histogram of y]
    answer: B
