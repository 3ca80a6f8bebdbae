"""Versions of an exercise: other numbers, as kind to work by hand, that teach the same lesson."""

from tutor.classroom.versions.drawing import Drawer, draw_versions, version_labels, with_numbers

__all__ = ["Drawer", "draw_versions", "version_labels", "with_numbers"]
