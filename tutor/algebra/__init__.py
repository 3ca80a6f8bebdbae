"""Expression trees, exact values and rounding. Knows no statistics."""
