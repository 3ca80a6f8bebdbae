"""Step-by-step worked solutions for least squares regression."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tutor.errors import TutorError

if TYPE_CHECKING:
    from tutor.api import load, solve
    from tutor.classroom.building import build
    from tutor.classroom.gradebook import grade
    from tutor.classroom.report import check
    from tutor.solution import Solution

__all__ = ["Solution", "TutorError", "build", "check", "grade", "load", "solve"]

# Loaded on first use, so that `tutor --help` does not wait for sympy.
_HOMES = {
    "check": "tutor.classroom.report",
    "grade": "tutor.classroom.gradebook",
    "build": "tutor.classroom.building",
    "Solution": "tutor.solution",
    "load": "tutor.api",
    "solve": "tutor.api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tutor' has no attribute '{name}'")
    return getattr(import_module(_HOMES[name]), name)
