"""Chooses symbols, digits, brackets and signs, once for every format."""
