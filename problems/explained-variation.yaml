id: explained-variation
title: Explained and unexplained variation
story: All that a report says of its regression is that R² = {r_squared}.
given: {r_squared: 0.64}
questions:
  - {ask: r, prompt: 'What can the correlation r be?'}
  - unexplained
