id: knee-height
title: Knee height and height
story: >
  When a patient cannot stand, a nurse can estimate their height from the length of the lower leg.
  Knee height and full height were measured for {n} people.
x: {name: knee height, unit: cm}
y: {name: height, unit: cm, also: [stature]}
data:
  x: [57.7, 47.4, 43.5, 44.8, 55.2, 54.6]
  y: [192.1, 153.3, 146.4, 162.7, 169.1, 177.8]
questions:
  - mean_x
  - sxx
  - sxy
  - line
  - sd_x
  - sd_y
  - r
  - r_squared
  - {ask: form, answer: linear, optional: true}
  - {ask: direction, optional: true}
  - {ask: strength, optional: true}
  - {ask: outlier, optional: true}
  - {ask: interpret_r_squared, optional: true}
