id: car-price
title: Age and price of cars
story: A dealer's model predicts a car's price in dollars from its age in years, as {intercept} + {slope} × age.
x: {name: age, unit: years}
y: {name: price, unit: dollars}
given: {intercept: 15000, slope: 1200}
questions:
  - {id: at5, ask: predict, at: 5}
  - {ask: interpret_slope, optional: true}
  - id: sensible_sign
    ask: choice
    prompt: Is the sign of the slope what you would expect for ordinary used cars?
    options: ['no, cars lose value as they age', 'yes, cars gain value as they age']
    answer: A
    optional: true
