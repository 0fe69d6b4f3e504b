"""Every quantity of simple linear regression, declared once.

Each module imports the one before it, so they load in the order that a textbook calculates:
sums, fit, variation, inference, intervals.
"""

from grader.stats.formulas import intervals as intervals
