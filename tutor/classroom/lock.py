"""The lock file, which holds every number that has been issued, so that none ever changes."""

from __future__ import annotations

import hashlib
import json
import os
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from tutor.algebra.columns import Column
from tutor.algebra.expressions import Quantity
from tutor.algebra.rounding import fraction_text, typed_text
from tutor.classroom.handouts import Solved
from tutor.classroom.roster import Student, id_key
from tutor.classroom.versions import with_numbers
from tutor.classroom.versions.lesson import Lesson
from tutor.errors import TutorError, quoted
from tutor.files import LOCK_SUFFIX, clean_text, read_bytes
from tutor.inputs.exercise import Exercise
from tutor.inputs.limits import FILE_BYTES
from tutor.inputs.numbers import parse_number

FORMAT = 1
Kind = Literal["students", "versions"]
_KINDS: tuple[Kind, ...] = ("students", "versions")
# A student's name, and either `x` and `y`, or `given`.
Entry = dict[str, Any]


def lock_path(exercise: Exercise) -> Path:
    """Beside the exercise file. A bundled exercise has its lock in the current folder."""
    return (exercise.path.parent if exercise.path else Path()) / f"{exercise.name}{LOCK_SUFFIX}"


def issued(exercise: Exercise, student: str | None = None, version: str | None = None) -> Exercise:
    """The exercise with the numbers that were issued. With neither argument, it is unchanged."""
    if student is None and version is None:
        return exercise
    if student is not None and version is not None:
        raise TutorError("Name a student or a version, not both.")
    if not exercise.name:
        raise TutorError("Students and versions belong to an exercise. Name its file.")
    kind: Kind = "versions" if student is None else "students"
    wanted, lock = str(version if student is None else student), Lock.read(exercise)
    if not lock.entries[kind]:
        option = "--versions" if student is None else "--roster"
        raise TutorError(
            f"No numbers have been issued to {kind} in {lock.path}. "
            f"`tutor build` with {option} issues them."
        )
    found = lock.find(kind, wanted)
    if found is None:
        near = lock.padded_differently(wanted) if student else None
        hint = f"Did you mean {quoted(near)}?" if near else f"It has {_some(lock.entries[kind])}."
        raise TutorError(f"{lock.path} has no {kind[:-1]} {quoted(wanted)}. {hint}")
    return lock.exercise_of(kind, found)


@dataclass
class Lock:
    exercise: Exercise
    path: Path
    seed: str | None = None
    entries: dict[Kind, dict[str, Entry]] = field(default_factory=lambda: {k: {} for k in _KINDS})
    # The file as it was read, and whether the rules or parts were edited since.
    original: bytes | None = None
    is_edited: bool = False

    @staticmethod
    def read(exercise: Exercise) -> Lock:
        lock = Lock(exercise, lock_path(exercise))
        lock.original = lock.on_disk()
        if lock.original is None:
            return lock
        with lock._reading():
            content = json.loads(lock.original)
            if content["format"] > FORMAT:
                raise TutorError(f"{lock.path} was written by a newer tutor. Upgrade to read it.")
            lock.seed = str(content["seed"])
            lock.entries = {kind: dict(content[kind]) for kind in _KINDS}
            for entry in (each for kind in _KINDS for each in lock.entries[kind].values()):
                clean_text(entry.get("name", ""))
            if content["source"] != _source_digest(exercise):
                raise lock._conflict("the data, the givens or the model have changed")
            lock.is_edited = content["rules"] != _rules_digest(exercise)
        return lock

    def on_disk(self) -> bytes | None:
        return read_bytes(self.path, FILE_BYTES) if os.path.lexists(self.path) else None

    def find(self, kind: Kind, wanted: str) -> str | None:
        """The ID or label as the lock spells it."""
        return self._spellings[kind].get(id_key(wanted))

    def earlier_id(self, student: Student) -> str | None:
        """The other ID in their row under which numbers were issued, if their own has none."""
        if self.find("students", student.id):
            return None
        found = filter(None, (self.find("students", each) for each in student.other_ids))
        # Two kinds of number may coincide, so the name must agree as well.
        names = ("", student.name)
        return next(
            (e for e in found if self.entries["students"][e].get("name", "") in names), None
        )

    def padded_differently(self, student: str) -> str | None:
        """An issued ID that differs only in its leading zeros, which spreadsheets drop."""
        return self._unpadded.get(id_key(student).lstrip("0"))

    def exercise_of(self, kind: Kind, name: str) -> Exercise:
        """Refused if the exercise has been edited so that these numbers no longer suit it."""
        version = self.unchecked(kind, name)
        if self.is_edited and (fault := self._lesson.fault(Solved(version))):
            raise self._conflict(f"{kind[:-1]} {quoted(name)} does not have {fault}")
        return version

    def unchecked(self, kind: Kind, name: str) -> Exercise:
        entry, where = self.entries[kind][name], f"{self.path}, {kind[:-1]} {quoted(name)}"
        exercise = replace(self.exercise, inputs=(*self.exercise.inputs, self.path))
        with self._reading():
            if exercise.problem.data is None:
                stated = ((key, entry["given"][key.key]) for key in exercise.problem.given)
                given: Mapping[Quantity, Any] = {k: parse_number(v, where) for k, v in stated}
                return with_numbers(exercise, given)
            rows = zip(*entry["x"], entry["y"], strict=True)
            cells = zip(*([parse_number(cell, where) for cell in row] for row in rows), strict=True)
            columns = zip(cells, exercise.problem.data.typed, strict=True)
            return with_numbers(exercise, [Column.of(each) for each, _ in columns])

    def record(self, kind: Kind, name: str, version: Exercise) -> None:
        problem = version.problem
        entry: Entry = {"given": {k.key: typed_text(each) for k, each in problem.given.items()}}
        if problem.data:
            *xs, y = ([*map(typed_text, each.numbers())] for each in problem.data.typed.values())
            entry = {"x": xs, "y": y}
        self.entries[kind][name] = entry

    def dumped(self) -> bytes:
        """A line for each student, so that a change is easy to see in version control."""

        def line(key: str, value: object) -> str:
            return json.dumps({key: value}, ensure_ascii=False, sort_keys=True)[1:-1]

        head = {"format": FORMAT, "seed": self.seed}
        digests = {"source": _source_digest(self.exercise), "rules": _rules_digest(self.exercise)}
        lines = [line(*each) for each in (head | digests).items()]
        for kind in _KINDS:
            inner = ",".join(f"\n    {line(*each)}" for each in sorted(self.entries[kind].items()))
            lines.append(f'"{kind}": {{{inner}\n  }}' if inner else f'"{kind}": {{}}')
        return ("{\n  " + ",\n  ".join(lines) + "\n}\n").encode()

    @cached_property
    def _spellings(self) -> dict[Kind, dict[str, str]]:
        return {kind: {id_key(each): each for each in self.entries[kind]} for kind in _KINDS}

    @cached_property
    def _unpadded(self) -> dict[str, str]:
        return {key.lstrip("0"): each for key, each in self._spellings["students"].items()}

    @cached_property
    def _lesson(self) -> Lesson:
        return Lesson(Solved(self.exercise), strict=False)

    def _conflict(self, reason: str) -> TutorError:
        return TutorError(
            f"{self.exercise.path or self.exercise.name} conflicts with the numbers already "
            f"issued: {reason}. Undo the edit or, to issue fresh numbers to everyone, rename or "
            f"delete {self.path}."
        )

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except TutorError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise TutorError(
                f"{self.path} is damaged. Restore it from a backup or, to issue fresh numbers to "
                "everyone, rename or delete it."
            ) from None


@contextmanager
def held(path: Path, waiting: Callable[[str], None]) -> Iterator[None]:
    """Keeps other runs away from the lock. The system lets go if this one is killed."""
    from filelock import FileLock, Timeout

    name = _digest([str(Path.home()), os.path.realpath(path).casefold()])
    guard = FileLock(Path(tempfile.gettempdir()) / f"tutor-{name}.lock")
    try:
        guard.acquire(timeout=1)
    except Timeout:
        waiting(f"Waiting for another run that is using {path}.")
        guard.acquire()
    try:
        yield
    finally:
        guard.release()


def _some(names: Mapping[str, object]) -> str:
    return ", ".join([*map(quoted, list(names)[:5]), *["..."] * (len(names) > 5)])


def _source_digest(exercise: Exercise) -> str:
    """Of what versions take after. What goes into it is part of the file's format."""
    problem, model = exercise.problem, exercise.problem.model
    columns = problem.data.typed.values() if problem.data else ()
    # Sorted, since putting the rows in another order changes nothing.
    rows = sorted(
        zip(*([fraction_text(n.value) for n in c.numbers()] for c in columns), strict=True)
    )
    given = sorted((key.key, fraction_text(each.value)) for key, each in problem.given.items())
    return _digest([rows, given, model.degree, model.through_origin, model.transform])


def _rules_digest(exercise: Exercise) -> str:
    """Of what versions must keep to. A change in it only has the issued numbers checked again."""
    problem = exercise.problem
    bounds = [(each.minimum, each.maximum) for each in (*problem.predictors, problem.y)]
    wordless = {"ask": "", "note": "", "points": None, "digits": None, "tolerance": None}
    parts = [replace(part, **wordless) for part in problem.parts]  # type: ignore[arg-type]
    return _digest(repr([exercise.variants, bounds, parts]))


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]
