"""The table of right answers, with a row for each student or version."""

import csv
import io
from collections.abc import Mapping, Sequence

from tutor.algebra.rounding import decimal_text, magnitude, terminating_places
from tutor.algebra.values import inexact
from tutor.classroom.handouts import Assignment
from tutor.classroom.questions import Question, questions

_DIGITS, _PLACES, _IN_FULL = 6, 4, 12


def row_of(assignment: Assignment, decimal_comma: bool) -> dict[str, str]:
    row = {"id": assignment.student_id, "name": inert(assignment.student_name)}
    if assignment.version:
        row = {"version": assignment.version}
    answers: dict[str, str] = {}
    for question in questions(assignment.exercises):
        text = _answer(question).replace(".", "," if decimal_comma else ".")
        answers[question.column] = max(answers.get(question.column, ""), text, key=len)
    return row | answers


def table_of(rows: Sequence[Mapping[str, str]], decimal_comma: bool) -> bytes:
    text = io.StringIO()
    columns = list(dict.fromkeys(column for row in rows for column in row))
    writer = csv.DictWriter(text, columns, delimiter=";" if decimal_comma else ",")
    writer.writeheader()
    writer.writerows(rows)
    # Without the mark at its start, Excel misreads accents.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def _answer(question: Question) -> str:
    """In full where the decimal is short, and else with digits to spare."""
    value = question.value
    ends = terminating_places(value)
    if ends is not None and ends <= _IN_FULL:
        return decimal_text(value)
    places = max(_PLACES, (question.passage.part.digits or 0) + 2)
    digits = max(_DIGITS, magnitude(value) + 1 + places)
    return decimal_text(inexact(value), digits)
