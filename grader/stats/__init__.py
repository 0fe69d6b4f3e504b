"""The graph of formulas and its exact solver. Nothing here knows of students or files."""

# The declarations must load before anything reads the graph.
from grader.stats import formulas as formulas
