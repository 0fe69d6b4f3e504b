id: bird-wings
title: Weight and wing length of birds
story: >
  A biologist weighed {n} birds of one species and measured their wings.
  She wants to know whether heavier birds have longer wings.
x: {name: weight, unit: g}
y: {name: wing length, unit: cm}
data:
  x: [130.8, 125.8, 155.2, 105.6, 146.9, 148.4, 181.2, 137.0]
  y: [24.9, 24.5, 27.1, 22.3, 25.4, 26.5, 32.4, 25.7]
alternative: greater
questions:
  - line
  - ssr
  - sse
  - s
  - se_slope
  - df
  - t_slope
  - p_slope
  - {id: lower_bound, ask: slope_ci}
  - f
  - r_squared
