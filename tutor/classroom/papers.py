"""A student's row of answers once it is marked."""

from dataclasses import dataclass, field
from typing import Literal

from sympy import Rational

from tutor.classroom.diagnosis.findings import Finding, Target
from tutor.classroom.questions import Question
from tutor.classroom.roster import Student
from tutor.inputs.exercise import Exercise

Status = Literal["summary", "unknown", "repeated", "unreadable", "blank", "incomplete", "graded"]


@dataclass(frozen=True)
class Mark:
    """One asked number. It has a finding unless it is blank or cannot be read."""

    question: Question
    target: Target
    points: Rational
    finding: Finding | None = None
    unreadable: str = ""

    @property
    def earned(self) -> Rational:
        return self.points * self.finding.credit if self.finding else Rational(0)


@dataclass(frozen=True)
class MarkedPart:
    """A part with no marks is a sentence or a plot, and is left to the teacher."""

    label: str
    exercise: Exercise
    points: Rational
    marks: tuple[Mark, ...]

    @property
    def earned(self) -> Rational:
        return sum((each.earned for each in self.marks), Rational(0))


@dataclass
class Paper:
    """One row of the table. If its numbers are unknown it has no parts."""

    student: Student
    version: str
    line: int
    parts: list[MarkedPart] = field(default_factory=list)
    # Answers that earn no points, such as SSxx, but explain those that do.
    extras: list[tuple[Exercise, Finding]] = field(default_factory=list)
    is_repeated: bool = False
    # The ID as it was issued, if a spreadsheet has dropped its leading zeros.
    issued_id: str = ""
    # A spreadsheet's totals or averages, and no student's answers.
    is_summary: bool = False

    @property
    def marks(self) -> list[Mark]:
        return [mark for part in self.parts for mark in part.marks]

    @property
    def total(self) -> Rational:
        return sum((each.earned for each in self.parts), Rational(0))

    @property
    def out_of(self) -> Rational:
        return sum((each.points for each in self.parts if each.marks), Rational(0))

    @property
    def status(self) -> Status:
        marks = self.marks
        if self.is_summary:
            return "summary"
        if not self.parts or self.is_repeated:
            return "repeated" if self.parts else "unknown"
        if any(each.unreadable for each in marks):
            return "unreadable"
        if marks and not any(each.finding for each in marks):
            return "blank"
        return "graded" if all(each.finding for each in marks) else "incomplete"
