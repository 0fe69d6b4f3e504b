"""Written interpretations, marked by rubric."""
