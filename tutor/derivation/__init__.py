"""Formulas, their evaluation, and the records of a solution. Holds no wording."""
