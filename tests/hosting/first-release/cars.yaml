id: cars
data: {x: [50, 60, 70, 80, 90, 100], y: [35, 38, 30, 24, 20, 18]}
questions: [slope, r]
