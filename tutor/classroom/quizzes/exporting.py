"""From exercises to a file that a learning management system imports."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

from tutor.api import settings_of
from tutor.classroom.building import Source, loaded_exercises
from tutor.classroom.handouts import Solved
from tutor.classroom.lock import lock_path
from tutor.classroom.questions import letter_of
from tutor.classroom.quizzes.gaps import Quiz, gaps_of
from tutor.classroom.versions import draw_versions, version_labels
from tutor.errors import TutorError, unknown
from tutor.files import write_files

EXTENSIONS = {"moodle": ".xml", "canvas": ".zip"}
MOST_VERSIONS = 500
_MOST_DIGITS = 10


def export(
    system: str,
    exercises: Source | Iterable[Source],
    output: str | Path | None = None,
    *,
    versions: int | None = None,
    seed: int | str = 0,
    style: str | Path | None = None,
    **settings: Any,
) -> tuple[Path, list[str]]:
    """Write the quiz, and give its path with notes for the teacher."""
    if system not in EXTENSIONS:
        raise unknown("system", system, EXTENSIONS)
    if versions is not None and not 1 <= versions <= MOST_VERSIONS:
        raise TutorError(f"A quiz has from 1 to {MOST_VERSIONS} versions of each exercise.")
    loaded = loaded_exercises(exercises, style)
    path = Path(output or f"{loaded[0].name or 'quiz'}{EXTENSIONS[system]}")
    if path.suffix.lower() not in ("", EXTENSIONS[system]):
        raise TutorError(
            f"{system.title()} imports a {EXTENSIONS[system]} file. End the name in that."
        )
    quizzes, notes = [], []
    for exercise in loaded:
        own = Solved(exercise)
        if any((part.digits or 0) > _MOST_DIGITS for part in exercise.problem.parts):
            raise TutorError(
                f"{exercise.name}: A quiz compares no more than {_MOST_DIGITS} decimal places. "
                "Lower 'digits'."
            )
        asked = {letter_of(gap.question.step) for gap in gaps_of(own)}
        if not asked:
            raise TutorError(f"{exercise.name}: No part asks for a number, so there is no quiz.")
        if left := [f"({e})" for e in map(letter_of, own.parts) if e not in asked]:
            notes.append(
                f"{exercise.name}: The quiz has only numbers that earn points, "
                f"so it leaves out {', '.join(left)}."
            )
        # Under a seed of their own, so that a quiz's solutions give away no paper version's.
        drawn = draw_versions(exercise, versions, f"quiz {seed}") if versions else []
        labelled = (
            zip(version_labels(versions), map(Solved, drawn), strict=True)
            if versions
            else [("", own)]
        )
        quizzes.append(Quiz(exercise.problem.title or exercise.name, list(labelled)))
    look = settings_of(loaded[0]).changed(settings)
    content = import_module(f"{__package__}.{system}").export(quizzes, look)
    write_files({path: content}, [e for each in loaded for e in (*each.inputs, lock_path(each))])
    return path, notes
