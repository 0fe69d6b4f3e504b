id: island-species
title: Area and species of islands
story: These simulated data give the area of {n} islands, and the number of bird species on each.
x: {name: area, unit: km²}
y: {name: number of species}
data:
  x: [2, 5, 10, 18, 28, 40, 55, 70, 88, 105, 125, 150]
  y: [17, 28, 37, 41, 46, 52, 53, 56, 60, 62, 63, 66]
questions:
  - {ask: form, answer: [log, root]}
  - {ask: residual_pattern, answer: curved}
  - id: transform
    ask: choice
    prompt: What should be done before a line is fitted?
    options:
      - nothing, since the correlation is strong
      - drop the points at each end
      - transform area, with a logarithm or a square root
    answer: C
