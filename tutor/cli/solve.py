"""`tutor solve`."""

import sys
from pathlib import Path
from typing import Any

import click

from tutor.cli import console, options


@click.command("solve")
@options.stating
@click.option("--step", multiple=True, metavar="STEPS", help="As in 7, or 2-4,line, or all.")
@options.asking
@click.option("--calculus/--no-calculus", default=None, help="Derive the formulas from Q.")
@options.looks
@options.flag("--pause", help="Wait for a key before each line; q stops.")
@click.option("--figures/--no-figures", default=None, help="Draw the figures. [yes]")
@click.option(
    "--format",
    "format_name",
    metavar="NAME",
    help="text, latex, pdf, html, markdown, docx or json.",
)
@click.option("-o", "--output", type=options.FILE, help="A file, whose extension sets the format.")
@click.option("--save-figures", type=options.FILE, metavar="DIR", help="Save each figure here too.")
@click.option(
    "--figure-format",
    type=click.Choice(["svg", "png"], case_sensitive=False),
    help="For --save-figures. [svg]",
)
@options.paged
def command(
    step: tuple[str, ...],
    format_name: str | None,
    output: Path | None,
    pause: bool,
    save_figures: Path | None,
    figure_format: str | None,
    **given: Any,
) -> None:
    """Print the worked solution of a problem.

    SOURCE is a bundled exercise, an exercise file, a data file, or - for pasted rows.

    \b
      tutor solve used-cars
      tutor solve --x 2,2,6,8,10 --y 0,1,2,3,3 --at 4 -o key.pdf
      tutor solve students.csv --x ht --y wt --step 7
    """
    from tutor.api import solution_of
    from tutor.files import write_files
    from tutor.render.formats import format_named

    if figure_format and not save_figures:
        raise click.UsageError("--figure-format needs a folder. Add --save-figures DIR.")
    exercise = options.stated_exercise(given)
    solution = solution_of(exercise, given, step or None, options.naming)
    for unused in solution.solver.unused(solution.steps()):
        console.tell(f"Note: {options.naming(unused)} has no effect on the steps shown.")
    name = format_named(format_name or "text")
    figures = solution.figure_files(save_figures, figure_format or "svg") if save_figures else {}
    if save_figures and not figures:
        console.tell("Note: these steps have no figure to save.")
    saved = solution.files(output, format=format_name) if output else {}
    write_files(figures | saved, exercise.inputs)
    if output:
        return
    if name == "text":
        waits = bool(pause) and sys.stdout.isatty()
        console.show(solution.render(pause=waits, **console.text_settings(given["ascii"])))
    else:
        console.emit(solution.render(name))
