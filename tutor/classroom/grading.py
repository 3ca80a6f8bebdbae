"""Marks a table of answers, each row against the numbers that its student was issued."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from tutor.api import settings_of
from tutor.classroom.checking import Checker
from tutor.classroom.diagnosis.findings import Target
from tutor.classroom.handouts import Solved, points_of
from tutor.classroom.lock import Kind, Lock
from tutor.classroom.papers import Mark, MarkedPart, Paper
from tutor.classroom.questions import Question, letter_of, questions
from tutor.classroom.roster import MOST_STUDENTS, ROSTER_COLUMNS, id_key, student_in
from tutor.classroom.targets import Targets, names_a_line, read_for
from tutor.errors import TutorError
from tutor.inputs.answers import Answer
from tutor.inputs.exercise import Exercise
from tutor.inputs.grid import name_key
from tutor.inputs.numbers import is_missing
from tutor.inputs.records import Record, read_records
from tutor.inputs.totals import foot_of
from tutor.solution import Solution

_VERSION = "version"
_DASHES = ("-", "–", "—", "?")


class _Version:
    """One exercise with one set of numbers. Students who share it share its searches."""

    def __init__(self, exercise: Exercise) -> None:
        self.solved, self.checker = Solved(exercise), Checker(exercise)

    @cached_property
    def targets(self) -> Targets:
        exercise = self.solved.exercise
        solution = Solution(exercise, {}, settings_of(exercise))
        solution.solver = self.solved.solver
        return Targets(solution)


class Grader:
    def __init__(self, exercises: Sequence[Exercise], path: Path, sheet: str | None) -> None:
        self.own = [_Version(each) for each in exercises]
        self.locks = [Lock.read(each) if each.name else Lock(each, Path()) for each in exercises]
        self.asked = questions([each.solved for each in self.own])
        if not self.asked:
            raise TutorError("No part asks for a number, so there is nothing to grade here.")
        known = (*ROSTER_COLUMNS, _VERSION, *(each.column for each in self.asked))
        self.table = read_records(path, known, sheet)
        if not 1 <= len(self.table.rows) <= MOST_STUDENTS:
            raise TutorError(
                f"{self.table.name} has {len(self.table.rows):,} rows of answers. "
                f"Give from 1 to {MOST_STUDENTS:,}, one for each student."
            )
        self._header = set(map(name_key, self.table.header))
        self._versions: dict[tuple[int, Kind, str], _Version] = {}
        self._used = {name_key(each) for each in (*ROSTER_COLUMNS, _VERSION)}
        self._answered: set[str] = set()
        self.papers = self._papers()
        named = [each for each in self.papers if each.student.id and not each.is_summary]
        times = Counter(id_key(each.issued_id or each.student.id) for each in named)
        for paper in named:
            paper.is_repeated = times[id_key(paper.issued_id or paper.student.id)] > 1
        if not self._header & {name_key(each.column) for each in self.asked} and not self._answered:
            columns = ", ".join(dict.fromkeys(each.column for each in self.asked))
            raise TutorError(f"{self.table.name} has no column of answers. Head them {columns}.")

    @property
    def ignored_columns(self) -> list[str]:
        used = self._used | {name_key(each.column) for each in self.asked}
        return [name for name in self.table.header if name and name_key(name) not in used]

    @property
    def absent_columns(self) -> list[str]:
        asked = (mark.question.column for paper in self.papers for mark in paper.marks)
        present = self._header | self._answered
        return [each for each in dict.fromkeys(asked) if name_key(each) not in present]

    @property
    def absent_students(self) -> list[str]:
        present = {id_key(each.issued_id or each.student.id) for each in self.papers}
        issued = self.locks[0].entries["students"] if present != {""} else ()
        return [each for each in issued if id_key(each) not in present]

    @property
    def is_common(self) -> bool:
        """Whether no numbers were issued, so that everyone had the exercise's own."""
        return not any(entries for lock in self.locks for entries in lock.entries.values())

    def _papers(self) -> list[Paper]:
        rows = self.table.rows
        papers = [Paper(student_in(self.table, e), self._cell(e, _VERSION), e.line) for e in rows]
        labels = [each.student.id or each.student.name or each.version for each in papers]
        foot = foot_of(labels)
        for index, (paper, record) in enumerate(zip(papers, rows, strict=True)):
            paper.is_summary = index >= foot and not self.locks[0].find("students", labels[index])
            if not paper.is_summary:
                self._grade(paper, record)
        return papers

    def _grade(self, paper: Paper, record: Record) -> None:
        versions = [self._version(index, paper) for index in range(len(self.own))]
        found = [each for each in versions if each]
        if len(found) == len(versions):
            asked = questions([each.solved for each in found])
            self._used.update(name_key(each.column) for each in asked)
            for index, each in enumerate(found):
                self._mark(
                    paper, record, index, each, [e for e in asked if e.solved is each.solved]
                )

    def _version(self, index: int, paper: Paper) -> _Version | None:
        lock, student = self.locks[index], paper.student.id
        if not any(lock.entries.values()):
            return None if paper.version else self.own[index]
        kind: Kind = "versions" if paper.version or not lock.entries["students"] else "students"
        name = lock.find(kind, paper.version or student)
        if name is None and kind == "students" and student.isdecimal():
            padded = [
                each for each in lock.entries[kind] if each.lstrip("0") == student.lstrip("0")
            ]
            name = padded[0] if len(padded) == 1 else None
            paper.issued_id = name or ""
        if name is None and kind == "students":
            name = lock.earlier_id(paper.student)
            paper.issued_id = name or ""
        if name is None:
            return None
        if (index, kind, name) not in self._versions:
            self._versions[index, kind, name] = _Version(lock.exercise_of(kind, name))
        return self._versions[index, kind, name]

    def _mark(
        self, paper: Paper, record: Record, index: int, version: _Version, asked: list[Question]
    ) -> None:
        others, unreadable = self._other_answers(record, index, version)
        targets = [
            Target(e.column, e.quantity, e.passage.derivation, e.passage.part) for e in asked
        ]
        answers: dict[Target, Answer] = {}
        for question, target in zip(asked, targets, strict=True):
            if text := self._cell(record, question.column):
                try:
                    answers[target] = read_for(target, text, "")
                except TutorError:
                    unreadable[question.quantity.key] = text
            else:
                same = (
                    a
                    for e, a in others
                    if e.quantity == target.quantity and e.value == target.value
                )
                if answer := next(same, None):
                    answers[target] = answer
                    self._answered.add(name_key(question.column))
        quantities = {each.quantity for each in targets}
        extras = [each for each in others if each[0].quantity not in quantities]
        found = {each.target: each for each in version.checker.check([*extras, *answers.items()])}
        exercise = version.solved.exercise
        if not paper.version and version is not self.own[index]:
            # No one else has this student's numbers, and the searches take a megabyte.
            version.checker = Checker(exercise)
        paper.extras += [(exercise, found[target]) for target, _ in extras]
        for step, part in zip(version.solved.parts, exercise.problem.parts, strict=True):
            own = [pair for pair in zip(asked, targets, strict=True) if pair[0].step is step]
            marks = tuple(
                Mark(
                    question,
                    target,
                    points_of(part) / len(own),
                    found.get(target),
                    "" if target in found else unreadable.get(question.quantity.key, ""),
                )
                for question, target in own
            )
            label = f"{index + 1 if len(self.own) > 1 else ''}{letter_of(step)}"
            paper.parts.append(MarkedPart(label, exercise, points_of(part), marks))

    def _other_answers(
        self, record: Record, index: int, version: _Version
    ) -> tuple[list[tuple[Target, Answer]], dict[str, str]]:
        """From columns under another name, such as `line` or `b1`, or for a step on the way."""
        found, unreadable = [], {}
        for column, (number, name, keys) in self._other_columns.items():
            if number == index and (text := self._cell(record, column)):
                try:
                    found += version.targets.read(name, text, "")
                except TutorError:
                    unreadable.update(dict.fromkeys(keys, text))
        return found, unreadable

    @cached_property
    def _other_columns(self) -> dict[str, tuple[int, str, list[str]]]:
        return dict(self._find_other_columns())

    def _find_other_columns(self) -> Iterator[tuple[str, tuple[int, str, list[str]]]]:
        """Each with its exercise, the name to read it under, and the keys that it answers."""
        taken = {name_key(e) for e in (*ROSTER_COLUMNS, _VERSION, *(e.column for e in self.asked))}
        for column in (each for each in self.table.header if each and name_key(each) not in taken):
            numbered = re.fullmatch(r"([0-9]{1,2})\.(.+)", column)
            index, name = (int(numbered[1]) - 1, numbered[2]) if numbered else (0, column)
            if (numbered or len(self.own) == 1) and 0 <= index < len(self.own):
                # Whether it holds a line, a number or an interval.
                for sample in ("x",) if names_a_line(name) else ("1", "(1, 2)"):
                    with suppress(TutorError):
                        keys = [e.key for e, _ in self.own[index].targets.read(name, sample, "")]
                        self._used.add(name_key(column))
                        is_plain = sample == "1" and len(keys) == 1
                        yield column, (index, keys[0] if is_plain else name, keys)
                        break

    def _cell(self, record: Record, column: str) -> str:
        place = self.table.column(column)
        text = "" if place is None else record.cells[place]
        return "" if is_missing(text) or text in _DASHES else text
