"""Options that several commands share."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from tutor.inputs.exercise import Exercise

Command = TypeVar("Command", bound=Callable[..., Any])
FILE = click.Path(path_type=Path)


def _together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def flag(*names: str, help: str) -> Callable[[Command], Command]:
    """A switch that is None unless given, so that an exercise's own setting stands."""
    return click.option(*names, is_flag=True, default=None, help=help)


style = click.option("--style", metavar="NAME", help="A textbook's style, or a style file.")
stating = _together(
    click.argument("source", required=False),
    click.option("--x", multiple=True, metavar="X", help="Values, or a column. Repeat for more."),
    click.option("--y", metavar="Y", help="Values, or a column's name or number."),
    click.option("--sheet", metavar="NAME", help="The workbook's sheet."),
    click.option("--given", multiple=True, metavar="TEXT", help='A summary: "n=14 sum_x=43 ...".'),
    style,
    click.option("--degree", metavar="K", help="Fit a polynomial."),
    flag("--through-origin", help="Fit no intercept."),
    click.option("--transform", metavar="KIND", help="Fit exponential, power or logarithmic."),
    click.option("--student", metavar="ID", help="Use the numbers issued to this student."),
    click.option("--version", metavar="LABEL", help="Use the numbers of this version, such as B."),
)
asking = _together(
    click.option("--at", multiple=True, metavar="X", help="Predict here. Repeatable."),
    click.option("--compare", multiple=True, metavar="LINE", help='Score a line: "x/2 - 1".'),
    click.option("--alpha", metavar="A", help="The level of tests and intervals. [0.05]"),
    click.option("--tail", metavar="two|left|right", help="The alternative hypothesis. [two]"),
    click.option("--slope0", metavar="B", help="The slope under the null hypothesis. [0]"),
    click.option("--rho0", metavar="R", help="The correlation under the null hypothesis. [0]"),
    click.option("--remove", multiple=True, metavar="X,Y", help="Refit without this pair."),
    click.option("--add", multiple=True, metavar="X,Y", help="Refit with this pair."),
    click.option("--at-y", multiple=True, metavar="Y", help="Estimate x from the line of x on y."),
    click.option("--drop", multiple=True, metavar="TERM", help="Test the model without this term."),
    click.option("--digits", metavar="N", help="Round the answers to N places."),
)
tolerance = click.option("--tolerance", metavar="T", help="Accept answers within T of the key.")
looks = _together(
    flag("--exact", help="Add fractions and radicals."),
    flag("--decimal-comma", help="Print 2,5 for 2.5."),
    flag("--ascii", help="Use no Greek letters or mathematical signs in text."),
    click.option("--templates", type=FILE, metavar="DIR", help="Templates that override ours."),
)
paged = _together(
    click.option("--paper", type=click.Choice(["letter", "a4"], case_sensitive=False)),
    click.option("--latex", type=click.Choice(["article", "exam", "fragment"])),
)


def naming(option: str) -> str:
    return "--" + option.replace("_", "-")


def stated_exercise(options: dict[str, Any]) -> Exercise:
    """The problem that the `stating` options describe. They are taken out of `options`."""
    from tutor.api import load
    from tutor.inputs.limits import FILE_BYTES

    source, x = options.pop("source"), options.pop("x")
    if source == "-":
        source = sys.stdin.buffer.read(FILE_BYTES + 1)
    columns = (list(x) if source is not None else dict(enumerate(x))) or None
    given = " ".join(texts) if (texts := options.pop("given")) else None
    others = ("y", "sheet", "style", "degree", "through_origin", "transform")
    rest = {key: options.pop(key) for key in others}
    exercise = load(source, x=columns, given=given, naming=naming, **rest)
    student, version = options.pop("student"), options.pop("version")
    if student is None and version is None:
        return exercise
    from tutor.classroom.lock import issued

    return issued(exercise, student, version)
