"""Marks and problems as words, mathematics, plots and pages."""
