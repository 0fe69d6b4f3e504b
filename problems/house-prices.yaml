id: house-prices
title: Floor area and house prices
story: These simulated data give the floor area and the price of {n} houses.
x: {name: floor area, unit: m²}
y: {name: price, unit: thousands of dollars}
data:
  x: [62, 70, 75, 83, 90, 98, 104, 112, 120, 128, 260]
  y: [221, 228, 224, 242, 260, 318, 286, 321, 347, 377, 688]
questions:
  - {ask: leverage, at: 260}
  - outlier
  - high_leverage
  - influential
  - id: mean_leverage
    ask: choice
    prompt: What is the mean leverage of the n points in a simple linear regression?
    options: [1/n, 2/n, 4/n]
    answer: B
