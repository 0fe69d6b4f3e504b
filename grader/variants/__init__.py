"""Each student's own numbers: drawing, checking and storing them, and noticing when they were swapped."""
