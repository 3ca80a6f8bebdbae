"""Assignments, versions, rosters, checking, grading and quiz export."""
