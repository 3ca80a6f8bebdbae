"""Turns parts and step names into tasks: one passage each, with its options."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from tutor.algebra.rounding import typed_text
from tutor.errors import TutorError, quoted, suggestion
from tutor.regression import catalogue, design
from tutor.regression.problem import Part, Point, Problem
from tutor.styles import Style

StepChoice = str | int | Collection[str | int]


class Task(NamedTuple):
    kind: str
    part: Part


def step_kinds(name: str, style: Style) -> tuple[str, ...]:
    return tuple(style.passages.get(name) or catalogue.COMPOSED.get(name, (name,)))


def part_tasks(part: Part, problem: Problem) -> list[Task]:
    kinds = catalogue.AS_PARTS.get(part.kind) or catalogue.COMPOSED.get(part.kind, (part.kind,))
    found = [task for kind in kinds for task in tasks(kind, part, problem)]
    # The author's own words go with the part's first passage, and only with that.
    first = next((task for task in found if task.kind != "data"), None)
    silent = (Task(each.kind, replace(each.part, ask="", note="")) for each in found)
    return [task if task is first else quiet for task, quiet in zip(found, silent, strict=True)]


def tasks(kind: str, part: Part, problem: Problem) -> Iterator[Task]:
    if kind == "residual":
        yield from (Task(kind, each) for each in _observations(part, problem))
    elif kind in catalogue.AT_A_POINT:
        yield from (Task(kind, replace(part, at=(point,))) for point in part.at)
    elif kind == "compare":
        yield from (Task(kind, replace(part, compare=(line,))) for line in part.compare)
    elif kind in ("slope-test", "slope-interval") and problem.family == "matrix" and not part.term:
        slopes = (term for term in design.terms_of(problem) if term.power)
        yield from (Task(kind, replace(part, term=design.term_name(e, problem))) for e in slopes)
    elif {"update": part.remove or part.add, "partial-f": part.drop}.get(kind, True):
        yield Task(kind, part)


def for_the_model(task: Task, problem: Problem) -> Iterator[Task]:
    """The passages that stand for the task under the problem's model."""
    for index, kind in enumerate(catalogue.kinds_for(task.kind, problem)):
        yield Task(kind, replace(task.part, ask="", note="") if index else task.part)


def _observations(part: Part, problem: Problem) -> Iterator[Part]:
    """The part once for each observation that it names, by its row or by its x."""
    if part.observed and part.at:
        yield from (replace(part, at=(point,)) for point in part.at)
        return
    if problem.data is None:
        raise TutorError("With no data, a residual needs both 'at' and 'observed' (its x and y).")
    *predictors, response = problem.data.typed.values()
    if part.row is not None and not 1 <= part.row <= len(response):
        raise TutorError(f"There is no row {part.row}: the data has rows 1 to {len(response)}.")
    wanted: list[tuple[int, str]] = [] if part.at and not part.row else [((part.row or 1) - 1, "")]
    for point in () if wanted else part.at:
        pairs = zip(predictors, point.coordinates, strict=True)
        rows = set.intersection(*(set(column.rows_with(x.value)) for column, x in pairs))
        if not rows:
            place = ", ".join(map(typed_text, point.coordinates))
            raise TutorError(
                f"No observation has x = {place}, so there is no residual there. "
                "Choose an x from the data, or give the 'observed' y."
            )
        wanted += [(row, point.label if len(rows) == 1 else "") for row in sorted(rows)[:10]]
    for row, label in wanted:
        point = Point(label or f"row{row + 1}", tuple(each.number(row) for each in predictors))
        yield replace(part, at=(point,), observed=response.number(row), row=row + 1)


def chosen_steps(choice: StepChoice, style: Style) -> dict[str, bool]:
    """Step names in the style's order, each with whether it was asked for singly."""
    items = [choice] if isinstance(choice, str | int) else list(choice)
    words = [word.strip().lower() for item in items for word in str(item).split(",")]
    names: dict[str, bool] = {}
    for word in filter(None, words):
        span = re.fullmatch(r"([0-9]{1,4})(?:\s*[-–:]\s*([0-9]{1,4}))?", word)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        if word == "all" or 1 <= first < last <= len(style.steps):
            names = dict.fromkeys(style.steps[max(first - 1, 0) : last or None], False) | names
        elif 1 <= first == last <= len(style.steps):
            names[style.steps[first - 1]] = True
        elif word.replace("_", "-") in catalogue.NAMES:
            names[word.replace("_", "-")] = True
        else:
            raise _unknown_step(word, style)
    if not names:
        raise _unknown_step("", style)
    return {name: names[name] for name in in_order(names, style)}


def in_order(names: Iterable[str], style: Style) -> list[str]:
    order = list(dict.fromkeys([*style.steps, *catalogue.NAMES]))
    return sorted(names, key=order.index)


def _unknown_step(word: str, style: Style) -> TutorError:
    numbered = ", ".join(f"{number} {name}" for number, name in enumerate(style.steps, 1))
    hint = suggestion(word, catalogue.NAMES)
    return TutorError(
        f"Unknown step {quoted(word)}.{hint} The steps are {numbered}; "
        f"on request {', '.join(catalogue.FURTHER_STEPS)}; or all."
    )
