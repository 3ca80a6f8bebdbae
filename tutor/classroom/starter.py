"""Writes a new exercise file: a bundled one, with a comment on each of its keys."""

import os
import re
from pathlib import Path

from tutor.errors import TutorError, quoted, unknown
from tutor.files import write_files
from tutor.inputs.bundled import bundled_exercises

_OPENING = """\
# An exercise for tutor. Change what you like: only the data is required.
#   tutor solve FILE     shows the worked solution
#   tutor build FILE     makes the students' sheet and the key
"""
_COMMENTS = {
    "story": "{n} stands for the number of observations. Versions change every other number.",
    "source": "The credit for this data. Remove it along with the data.",
    "style": "Whose symbols and methods to use: `tutor list --styles`.",
    "subject": "What one observation is, for the key's sentences.",
    "x": "The predictor. For data in a file, put `data: FILE` here, and `column` for `values`.",
    "y": "The response. `scale: 1000` means thousands; `possible: {min: 0}` bounds predictions.",
    "given": "A summary that stands in place of the data.",
    "parts": "Lettered (a), (b), ... Each takes points, digits, ask (your wording) and note (for\n"
    "the key; {value} stands for the answer). Some kinds: scatter, correlation, line,\n"
    "interpret-slope, interpret-intercept, predict, residual, errors, r-squared, slope-test.",
    "variants": "Rules for --versions and --roster. With none, versions resemble the data above.",
}
# Offered where the exercise does not set them.
_OFFERS = {
    "assignment": "Homework 1",
    "course": "Statistics 101",
    "due": "Friday, March 5",
    "paper": "a4",
    "decimal_comma": "true",
}


def start(path: Path, source: str) -> Path:
    """Never replaces a file. A name with no extension gets `.yaml`."""
    bundled = bundled_exercises()
    if source.lower() not in bundled:
        raise unknown("bundled exercise", source, bundled)
    if path.name and not path.suffix:
        path = path.with_suffix(".yaml")
    if path.suffix.lower() not in (".yaml", ".yml"):
        raise TutorError(f"An exercise file's name ends in .yaml, and {quoted(path)} does not.")
    if os.path.lexists(path):
        raise TutorError(f"{quoted(path, 200)} already exists. Choose another name.")
    write_files({path: _commented(bundled[source.lower()].read_text("utf-8")).encode()})
    return path


def _commented(text: str) -> str:
    def comment(key: re.Match[str]) -> str:
        lines = _COMMENTS.get(key[1], "").splitlines()
        return "\n" * bool(lines) + "".join(f"# {line}\n" for line in lines) + key[0]

    keys = re.compile(r"(?m)^(\w+):")
    unset = (key for key in _OFFERS if key not in keys.findall(text))
    offers = "".join(f"# {key}: {_OFFERS[key]}\n" for key in unset)
    return f"{_OPENING}\n{keys.sub(comment, text)}\n# Remove a line's # to use it.\n{offers}"
