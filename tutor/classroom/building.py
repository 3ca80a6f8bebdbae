"""Builds an assignment's sheets and keys: one of each, or a set with numbers for everyone."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from tutor.api import load, load_exercise, settings_of
from tutor.classroom.handouts import Assignment, Solved
from tutor.classroom.issuing import Tally, as_issued, issue
from tutor.classroom.lock import Kind, Lock, held, lock_path
from tutor.classroom.printing import KEYS, SHEETS, Files, Press
from tutor.classroom.questions import too_few_digits
from tutor.classroom.roster import Student, file_stem, read_roster
from tutor.classroom.versions import version_labels
from tutor.errors import TutorError, quoted
from tutor.files import clean_text, write_files
from tutor.inputs.exercise import Exercise
from tutor.render.formats import format_named

MOST_EXERCISES = 50
_NAMED = 4

Source = str | Path | Exercise
# Given a stage's name and its number of steps, gives what to call after each step.
Progress = Callable[[str, int], AbstractContextManager[Callable[[], None]]]


@dataclass(frozen=True)
class Built:
    """What a build wrote, and what its user should know."""

    files: tuple[Path, ...]
    # For a class set: by lock file, how many students or versions kept their numbers.
    tallies: dict[Path, Tally]
    notes: tuple[str, ...]


def build(
    exercises: Source | Iterable[Source],
    output: str | Path = "out",
    *,
    format: str | Iterable[str] = ("latex", "pdf"),
    roster: str | Path | None = None,
    versions: int | None = None,
    seed: int | str | None = None,
    title: str | None = None,
    course: str | None = None,
    due: str | None = None,
    style: str | Path | None = None,
    short: bool = False,
    progress: Progress = lambda *_: nullcontext(lambda: None),
    tell: Callable[[str], None] = lambda _: None,
    **settings: Any,
) -> Built:
    """Write sheets and keys under `output`, as `tutor build` does.

    `settings` are `paper`, `latex`, `templates`, `decimal_comma` and `exact`. With a `roster` or
    a number of `versions`, the issued numbers are kept in a lock file beside each exercise.
    """
    loaded = loaded_exercises(exercises, style)
    # One paper size and decimal mark serve them all, so any that is not the usual decides.
    looks = replace(
        settings_of(loaded[0]),
        paper="a4" if any(each.paper == "a4" for each in loaded) else "letter",
        decimal_comma=any(each.decimal_comma for each in loaded),
    )
    press = Press(Path(output), _formats(format), looks.changed(settings), short)
    heading = Assignment(
        (),
        _first(title, (each.assignment for each in loaded)),
        _first(course, (each.course for each in loaded)),
        _first(due, (each.due for each in loaded)),
    )
    inputs = [path for each in loaded for path in each.inputs]
    notes = [f"{each.name}: {note}" for each in loaded for note in each.problem.notes]
    solved = list(map(Solved, loaded))
    notes += (f"{each.exercise.name}: {note}" for each in solved for note in too_few_digits(each))
    if roster is None and versions is None:
        if seed is not None:
            raise TutorError(
                "A seed is for drawing numbers. Give a roster or a number of versions."
            )
        files = press.each(
            {loaded[0].name or "homework": lambda: replace(heading, exercises=solved)}
        )
        write_files(files, inputs)
        return Built(tuple(sorted(files)), {}, tuple(notes))
    if roster is not None and versions is not None:
        raise TutorError("Give a roster or a number of versions, not both.")
    if roster is None:
        holders = [Student(label) for label in version_labels(versions or 0)]
    else:
        holders = read_roster(Path(roster))
        inputs.append(Path(roster))
    kind: Kind = "versions" if roster is None else "students"
    chosen = None if seed is None else clean_text(str(seed))
    with ExitStack() as stack:
        # In one order, so that two runs never wait for each other.
        for path in sorted(_lock_paths(loaded)):
            stack.enter_context(held(path, tell))
        locks = [Lock.read(each) for each in loaded]
        holders = as_issued(holders, locks, notes) if roster else holders
        drawn, tallies = [], {}
        for lock in locks:
            with progress("Drawing numbers", len(holders)) as advance:
                own, tallies[lock.path] = issue(lock, kind, holders, chosen, advance)
            drawn.append(own)
            if chosen not in (None, lock.seed) and tallies[lock.path].unchanged:
                notes.append(
                    f"The seed {quoted(chosen)} does not change numbers that are already issued. "
                    f"To issue fresh ones to everyone, rename or delete {lock.path}."
                )
        assignments = {
            file_stem(holder.id): partial(_assignment, _headed(heading, kind, holder), own)
            for holder, *own in zip(holders, *drawn, strict=True)
        }
        with progress("Writing sheets and keys", len(holders)) as advance:
            files = press.class_set(assignments, advance)
        # The locks go first, so that no sheet ever exists whose numbers are not recorded.
        write_files(_changed(locks) | files, inputs, [each.path for each in locks])
    return Built(tuple(sorted(files)), tallies, (*notes, *_left_over(press.folder, files)))


def loaded_exercises(
    sources: Source | Iterable[Source], style: str | Path | None
) -> list[Exercise]:
    listed = [sources] if isinstance(sources, Source) else list(sources)
    if not 1 <= len(listed) <= MOST_EXERCISES:
        raise TutorError(f"An assignment has from 1 to {MOST_EXERCISES} exercises. Name them.")
    loaded = [
        load(each, style=style) if isinstance(each, Exercise) else load_exercise(each, style)
        for each in listed
    ]
    for exercise in loaded:
        try:
            if not Solved(exercise).parts:
                raise TutorError("There is nothing to ask. List the questions under 'parts'.")
        except TutorError as error:
            raise TutorError(
                f"{exercise.path or exercise.name or 'The problem'}: {error}"
            ) from None
    return loaded


def _formats(chosen: str | Iterable[str]) -> list[str]:
    texts = [chosen] if isinstance(chosen, str) else chosen
    words = [word for text in texts for word in text.replace(",", " ").split()]
    names = list(dict.fromkeys(map(format_named, words or [""])))
    if "json" in names:
        raise TutorError("Sheets and keys have no JSON form. `tutor solve` gives the values in it.")
    return names


def _first(given: str | None, own: Iterable[str]) -> str:
    return (
        next(filter(None, own), "") if given is None else " ".join(clean_text(str(given)).split())
    )


def _headed(heading: Assignment, kind: Kind, holder: Student) -> Assignment:
    if kind == "versions":
        return replace(heading, version=holder.id)
    return replace(heading, student_id=holder.id, student_name=holder.name)


def _assignment(heading: Assignment, exercises: Sequence[Exercise]) -> Assignment:
    return replace(heading, exercises=list(map(Solved, exercises)))


def _lock_paths(exercises: Sequence[Exercise]) -> list[Path]:
    paths: dict[str, Path] = {}
    for exercise in exercises:
        if not exercise.name:
            raise TutorError("Students and versions belong to an exercise. Name its file.")
        path = Path(os.path.realpath(lock_path(exercise)))
        if paths.setdefault(str(path).casefold(), path) is not path:
            raise TutorError(
                f"Two of the exercises would keep their numbers in {lock_path(exercise)}. "
                "Give each a name of its own."
            )
    return list(paths.values())


def _changed(locks: Sequence[Lock]) -> Files:
    for lock in locks:
        # Another computer or user, on a shared drive, is out of the guard's reach.
        if lock.on_disk() != lock.original:
            raise TutorError(
                f"{lock.path} changed during this run, so nothing was written. Run again."
            )
    dumped = ((lock, lock.dumped()) for lock in locks)
    return {lock.path: content for lock, content in dumped if content != lock.original}


def _left_over(folder: Path, files: Files) -> Iterator[str]:
    """A note of the files from earlier runs, such as a dropped student's."""
    present = [
        each
        for kind in (SHEETS, KEYS)
        for each in (*folder.glob(f"{kind}/[!.]*"), *folder.glob(f"all-{kind}.pdf"))
    ]
    written = {str(each).casefold() for path in files for each in (path, path.parent)}
    stale = sorted(each for each in present if str(each).casefold() not in written)
    if stale:
        names = ", ".join(quoted(each.relative_to(folder).as_posix()) for each in stale[:_NAMED])
        more = f" and {len(stale) - _NAMED:,} more" if len(stale) > _NAMED else ""
        yield f"Left in {folder}, but no part of this set: {names}{more}."
