id: summary-statistics
title: A line from summary statistics
story: The data are lost, but their means, standard deviations and correlation were written down.
given: {r: 0.8, sd_x: 4, sd_y: 10, mean_x: 20, mean_y: 50}
questions: [slope, intercept, line]
