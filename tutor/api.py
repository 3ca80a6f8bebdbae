"""From what a user names or types to an exercise, and from that to its solution."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from tutor.algebra.rounding import typed_text
from tutor.errors import TutorError, quoted, suggestion, unknown
from tutor.files import clean_text
from tutor.inputs.bundled import bundled_exercises
from tutor.inputs.exercise import Exercise, read_exercise
from tutor.inputs.givens import read_givens
from tutor.inputs.options import read_options, whole
from tutor.inputs.problems import MOST_DEGREE, TRANSFORMS, with_reading
from tutor.inputs.reading import Reading
from tutor.inputs.stylefile import find_style
from tutor.inputs.typed import read_pairs, read_values
from tutor.inputs.yamlfile import parse_yaml, read_yaml
from tutor.regression import models
from tutor.regression.problem import Model, Problem
from tutor.regression.tasks import StepChoice
from tutor.render.settings import Settings
from tutor.solution import Solution
from tutor.styles import DEFAULT_STYLE, Style

# Spells an option for messages: `at` in Python, `--at` on the command line.
Naming = Callable[[str], str]
_STATING = ("x", "y", "given", "sheet", "style", "degree", "through_origin", "transform")


def solve(source: Any = None, *, steps: StepChoice | None = None, **options: Any) -> Solution:
    """Solve a problem.

    State it with `source` (a bundled exercise's name, a file, or a data frame), with `x` and `y`
    (values, or the source's columns), or with `given`. The other options are the command line's,
    such as `style`, `at`, `compare`, `alpha`, `tail`, `digits`, `exact` and `decimal_comma`.
    """
    exercise = load(source, **{key: options.pop(key) for key in _STATING if key in options})
    return solution_of(exercise, options, steps)


def solution_of(
    exercise: Exercise,
    options: Mapping[str, Any],
    steps: StepChoice | None = None,
    naming: Naming = str,
) -> Solution:
    """`options` mixes those of a part, still as the user gave them, with the settings."""
    looks = {each.name for each in fields(Settings)}
    names = [variable.name for variable in exercise.problem.predictors]
    asked = read_options({k: v for k, v in options.items() if k not in looks}, naming, names)
    settings = settings_of(exercise).changed({k: v for k, v in options.items() if k in looks})
    return Solution(exercise, asked, settings, steps)


def settings_of(exercise: Exercise) -> Settings:
    return Settings(decimal_comma=exercise.decimal_comma, paper=exercise.paper)


def load(
    source: Any = None,
    *,
    x: Any = None,
    y: Any = None,
    given: str | Mapping[str, object] | None = None,
    sheet: str | None = None,
    style: str | Path | Style | None = None,
    degree: object = None,
    through_origin: bool | None = None,
    transform: str | None = None,
    naming: Naming = str,
) -> Exercise:
    """The problem in any of its forms, as an exercise. Bytes are pasted rows."""
    model = _model(degree, through_origin, transform, naming)
    has_values = x is not None or y is not None
    if given is not None and (source is not None or has_values):
        raise TutorError(f"State the problem once: by {naming('given')}, or by its data.")
    exercise = source if isinstance(source, Exercise) else _exercise_at(source)
    if exercise and (has_values or sheet):
        raise TutorError(
            f"An exercise has its own data, so leave out {naming('x')} and {naming('y')}."
        )
    if exercise is None:
        problem = Problem(model=model or Model())
        if given is not None:
            problem = replace(problem, given=read_givens(given, naming("given")))
        else:
            problem = with_reading(problem, _reading(source, x, y, sheet, naming))
        read = (Path(source),) if isinstance(source, str | Path) and not _is_pairs(source) else ()
        exercise = Exercise(problem, find_style(DEFAULT_STYLE), inputs=read)
    elif model:
        exercise = replace(exercise, problem=models.refitted(exercise.problem, model))
    if style is None:
        return exercise
    chosen = find_style(style)
    return replace(exercise, style=chosen, inputs=(*exercise.inputs, *filter(None, [chosen.path])))


def load_exercise(source: str | Path, style: str | Path | None = None) -> Exercise:
    """A bundled exercise or an exercise file, and nothing else."""
    exercise = _exercise_at(source)
    if exercise is None:
        raise TutorError(
            f"{quoted(source)} is not an exercise. Name a .yaml file or a bundled exercise; "
            "`tutor new` starts one."
        )
    return load(exercise, style=style)


def _exercise_at(source: object) -> Exercise | None:
    if not isinstance(source, str | Path) or _is_pairs(source):
        return None
    path, bundled = Path(source), bundled_exercises()
    if path.suffix.lower() in (".yaml", ".yml"):
        return read_exercise(read_yaml(path), path)
    name = str(source).lower()
    if name in bundled and not _is_file(path):
        text = bundled[name].read_text(encoding="utf-8")
        return replace(read_exercise(parse_yaml(text, name), bundled[name]), path=None)
    if not path.suffix and not _is_file(path) and len(path.parts) == 1:
        raise TutorError(
            f"There is no file or bundled exercise {quoted(source)}.{suggestion(name, bundled)} "
            "`tutor list` shows the bundled ones."
        )
    return None


def _is_file(path: Path) -> bool:
    try:
        return path.exists() and not path.is_dir()
    except (OSError, ValueError):
        return False


def _is_pairs(source: str | Path) -> bool:
    return (
        isinstance(source, str) and source.lstrip().startswith("(") and not _is_file(Path(source))
    )


def _model(
    degree: object, origin: bool | None, transform: str | None, naming: Naming
) -> Model | None:
    if degree is None and not origin and not transform:
        return None
    if transform and transform not in TRANSFORMS:
        raise unknown("transform", transform, TRANSFORMS)
    settings: dict[str, Any] = {"through_origin": bool(origin), "transform": transform or ""}
    return Model(
        whole(1 if degree is None else degree, naming("degree"), 1, MOST_DEGREE), **settings
    )


def _reading(source: Any, x: Any, y: Any, sheet: str | None, naming: Naming) -> Reading:
    if isinstance(source, str) and _is_pairs(source):
        columns = zip(*read_pairs(source, "The pairs"), strict=True)
        across, up = ([typed_text(number) for number in column] for column in columns)
        return read_values([across], up, ("x", "y"))
    if isinstance(source, str | Path | bytes):
        from tutor.inputs.datafile import read_data

        names = [str(each) for each in ([x] if isinstance(x, str | int) else x or ())]
        place = source if isinstance(source, bytes) else Path(source)
        return read_data(place, names, None if y is None else str(y), sheet)
    if x is None or y is None:
        raise TutorError(
            f"State a problem: name an exercise or a data file, give both {naming('x')} and "
            f"{naming('y')}, or give a summary with {naming('given')}."
        )
    if source is not None:
        x, y = (
            {name: _column(source, name) for name in ([x] if isinstance(x, str) else x)},
            _column(source, y),
        )
    predictors = _predictors(x)
    places = [naming("x")] * len(predictors) + [naming("y")]
    reading = read_values(list(predictors.values()), y, places)
    found = zip(predictors, reading.predictor_names, strict=True)
    return replace(reading, predictor_names=tuple(_name(key) or own for key, own in found))


def _name(key: object) -> str:
    return " ".join(clean_text(key).split()) if isinstance(key, str) else ""


def _column(frame: Any, name: object) -> Any:
    try:
        return frame[name]
    except (KeyError, IndexError, TypeError, ValueError):
        raise unknown("column", name, map(str, getattr(frame, "keys", list)())) from None


def _predictors(x: Any) -> dict[object, Any]:
    """One column, or several: as a mapping, a data frame, a 2-D array or a list of columns."""
    if isinstance(x, Mapping) or hasattr(x, "columns"):
        return {name: x[name] for name in getattr(x, "columns", x)}
    if getattr(x, "ndim", 1) == 2:
        return dict(enumerate(x.T))
    if (
        isinstance(x, list | tuple)
        and x
        and isinstance(x[0], Iterable)
        and not isinstance(x[0], str)
    ):
        return dict(enumerate(x))
    return {0: x}
