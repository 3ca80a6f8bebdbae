"""Typed numbers and lines, data files and exercise files."""
