"""Reads an exercise file: the data or givens, the nouns, the parts and the course's settings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from sympy import Rational

from tutor.algebra.values import Number
from tutor.errors import TutorError
from tutor.inputs import givens, nouns
from tutor.inputs.options import whole
from tutor.inputs.parts import GRADING, options_of, plain, read_parts
from tutor.inputs.problems import MOST_DEGREE, TRANSFORMS, with_reading
from tutor.inputs.reading import Reading
from tutor.inputs.stylefile import find_style, is_style_file
from tutor.inputs.typed import read_values
from tutor.inputs.variants import Variants, read_variants
from tutor.inputs.yamlfile import Node
from tutor.regression.problem import Model, Part, Problem
from tutor.regression.solver import Solver
from tutor.styles import DEFAULT_STYLE, Style, style_names

VERDICTS = ("correct", "too-coarse", "rounded", "follow-through", "mistake", "unexplained")
_KEYS = (
    *("title", "story", "source", "style", "subject", "x", "y", "data", "sheet", "given"),
    *("degree", "through_origin", "transform", "parts", "variants", "credit", *GRADING),
    *("course", "assignment", "due", "paper", "decimal_comma"),
)
_DEFAULT_PARTS = ("scatter", "correlation", "line", "interpret-slope", "interpret-intercept")


@dataclass(frozen=True)
class Exercise:
    """A problem with its style, and all that a class needs to know of it."""

    problem: Problem
    style: Style
    # Names the files made from it.
    name: str = ""
    # The exercise file, unless it is bundled or the problem was typed.
    path: Path | None = None
    # Every file that was read, so that none is written over.
    inputs: tuple[Path, ...] = ()
    course: str = ""
    assignment: str = ""
    due: str = ""
    paper: Literal["letter", "a4"] = "letter"
    decimal_comma: bool = False
    variants: Variants | None = None
    # The share of a part's points that a verdict earns, where it is not the usual one.
    credit: Mapping[str, Number] = field(default_factory=dict)


def read_exercise(root: Node, path: Path) -> Exercise:
    entries = root.mapping(_KEYS)
    texts: dict[str, Any] = {
        key: entries[key].words() for key in ("course", "assignment", "due") if key in entries
    }
    style = _style(entries.get("style"), path.parent)
    problem, read = _problem(root, entries, path.parent)
    names = [variable.name for variable in problem.predictors]
    shared = options_of({key: entries[key] for key in GRADING if key in entries}, names)
    if "parts" in entries:
        problem = replace(problem, parts=read_parts(entries["parts"], names, shared))
    try:
        solver = Solver(problem, style, {})
    except TutorError as error:
        raise TutorError(f"{root.file}: {error}") from None
    if not problem.parts:
        is_given = {each.name for each in problem.given} >= {"slope", "intercept"}
        usual = (Part(k, **shared) for k in _DEFAULT_PARTS if not (k == "line" and is_given))
        problem = replace(problem, parts=tuple(filter(solver.allows, usual)))
    settings: dict[str, Any] = dict(texts)
    if "paper" in entries:
        settings["paper"] = entries["paper"].choice("paper", ("letter", "a4"))
    if "decimal_comma" in entries:
        settings["decimal_comma"] = entries["decimal_comma"].flag()
    if "variants" in entries:
        settings["variants"] = read_variants(entries["variants"])
    if "credit" in entries:
        shares = entries["credit"].mapping(VERDICTS, "verdict")
        settings["credit"] = {verdict: _share(node) for verdict, node in shares.items()}
    inputs = (path, *read, *filter(None, [style.path]))
    return Exercise(problem, style, path.stem, path, inputs, **settings)


def _style(node: Node | None, folder: Path) -> Style:
    if node is None:
        return find_style(DEFAULT_STYLE)
    name = node.words() if is_style_file(node.words()) else node.choice("style", style_names())
    return find_style(name, folder)


def _share(node: Node) -> Number:
    words = {"full": Rational(1), "half": Rational(1, 2), "none": Rational(0)}
    if node.text().lower() in words:
        return Number(words[node.text().lower()], 1)
    share = node.number()
    if not 0 <= share.value <= 1:
        raise node.error("A credit is a share from 0 to 1, or one of full, half and none.")
    return share


def _problem(root: Node, entries: Mapping[str, Node], folder: Path) -> tuple[Problem, list[Path]]:
    empty = Node({}, root.file, root.line)
    across = entries.get("x", empty)
    several = isinstance(across.content, list) and any(
        isinstance(each.content, dict) for each in across.content
    )
    nodes = [*(across.items() if several else [across]), entries.get("y", empty)]
    sides = [nouns.entries_of(node, "data" in entries) for node in nodes]
    *predictors, response = map(nouns.variable, sides)
    problem = Problem(
        predictors=tuple(predictors),
        y=response,
        model=_model(entries),
        subject=nouns.noun(entries["subject"]) if "subject" in entries else None,
        title=entries["title"].words() if "title" in entries else "",
        story=entries["story"].text() if "story" in entries else "",
        source=entries["source"].words() if "source" in entries else "",
    )
    typed = [side["values"] for side in sides if "values" in side]
    if bool(typed) + ("data" in entries) + ("given" in entries) != 1 or 0 < len(typed) < len(sides):
        raise root.error(
            "State the problem in one way: 'values' under both x and y, or 'data' naming a file, "
            "or 'given' with a summary."
        )
    if "given" in entries:
        return replace(problem, given=_givens(entries["given"])), []
    read = [folder / entries["data"].words().replace("\\", "/")] if "data" in entries else []
    reading = _from_file(read[0], entries, sides) if read else _typed(typed)
    try:
        return with_reading(problem, reading), read
    except TutorError as error:
        raise TutorError(f"{root.file}: {error}") from None


def _typed(nodes: list[Node]) -> Reading:
    def cells(node: Node) -> str | list[str]:
        is_text = isinstance(node.content, str)
        return node.text() if is_text else node.typed or [each.text() for each in node.items()]

    *predictors, response = map(cells, nodes)
    return read_values(predictors, response, [node.where for node in nodes])


def _from_file(path: Path, entries: Mapping[str, Node], sides: list[dict[str, Node]]) -> Reading:
    from tutor.inputs.datafile import read_data

    *across, up = (side["column"].words() if "column" in side else None for side in sides)
    sheet = entries["sheet"].words() if "sheet" in entries else None
    try:
        return read_data(path, [each for each in across if each], up, sheet)
    except TutorError as error:
        advice = (
            " In an exercise, choose with 'column' under x and y." if "--x" in str(error) else ""
        )
        raise entries["data"].error(f"{error}{advice}") from None


def _givens(node: Node) -> Mapping[Any, Number]:
    if isinstance(node.content, str):
        return givens.read_givens(node.text(), node.where)
    return givens.collect((key, plain(each), each.where) for key, each in node.mapping().items())


def _model(entries: Mapping[str, Node]) -> Model:
    settings: dict[str, Any] = {}
    if degree := entries.get("degree"):
        settings["degree"] = whole(degree.text(), degree.where, 1, MOST_DEGREE)
    if "through_origin" in entries:
        settings["through_origin"] = entries["through_origin"].flag()
    if "transform" in entries:
        settings["transform"] = entries["transform"].choice("transform", TRANSFORMS)
    return Model(**settings)
