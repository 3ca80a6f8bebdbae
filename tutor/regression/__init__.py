"""The formulas and passages of regression, one topic a file."""
