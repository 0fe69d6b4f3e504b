id: ice-cream
title: Ice cream and rescues
story: >
  In simulated records of {n} weeks at a seaside town, the correlation between ice cream sales and
  lifeguard rescues is {r}.
x: {name: ice cream sales}
y: {name: rescues}
given: {n: 40, r: 0.86}
questions:
  - interpret_r
  - id: cause
    ask: choice
    prompt: What is the best account of this correlation?
    options:
      - eating ice cream makes people worse swimmers
      - rescues draw crowds, who buy ice cream
      - hot weather brings out both ice cream buyers and swimmers
    answer: C
