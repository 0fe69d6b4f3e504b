id: bird-wings
title: Weight and wing length of birds
story: >
  A biologist weighed {n} birds of one species and measured their wings.
  She wants to know whether heavier birds have longer wings.
x: {name: weight, unit: g, also: [body mass, mass]}
y: {name: wing length, unit: cm}
data:
  x: [130.8, 125.8, 155.2, 105.6, 146.9, 148.4, 181.2, 137.0]
  y: [24.9, 24.5, 27.1, 22.3, 25.4, 26.5, 32.4, 25.7]
alternative: greater
questions:
  - line
  - {id: fitted, ask: fitted_table, points: 2, optional: true}
  - {id: residuals, ask: residual_table, points: 2, optional: true}
  - {ask: residual_pattern, answer: [patternless, curved], optional: true}
  - id: normality
    ask: choice
    prompt: What would the Q-Q plot show if the errors were normal?
    show: [histogram, qq]
    options: [a bell shape, points near a straight line, scatter with no pattern]
    answer: B
    optional: true
  - ssr
  - sse
  - s
  - id: parameter
    ask: choice
    prompt: Which parameter is the biologist's question about?
    options:
      - the slope of the line for these birds
      - the slope of the line for all birds of the species
      - the mean wing length of all birds of the species
    answer: B
    optional: true
  - {ask: hypotheses, optional: true}
  - se_slope
  - df
  - t_slope
  - p_slope
  - {ask: decision, optional: true}
  - {ask: conclusion, optional: true}
  - {id: lower_bound, ask: slope_ci}
  - {ask: interpret_slope_ci, optional: true}
  - {ask: intercept_meaningful, answer: no, optional: true}
  - {id: anova, ask: anova_table, points: 2.5, optional: true}
  - f
  - id: f_and_t
    ask: choice
    prompt: How is F related to the t statistic for the slope?
    options: [F = t, F = t², F = √t]
    answer: B
    optional: true
  - id: f_and_sides
    ask: choice
    prompt: Why does the F test not answer the biologist's question?
    options:
      - it needs more birds than the t test does
      - it tests the intercept and not the slope
      - it counts a negative slope as evidence just as it does a positive one
    answer: C
    optional: true
  - r_squared
