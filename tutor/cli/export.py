"""`tutor export`."""

from pathlib import Path
from typing import Any

import click

from tutor.cli import console, options


@click.command("export")
@click.argument("system", type=click.Choice(["moodle", "canvas"], case_sensitive=False))
@click.argument("exercises", nargs=-1, required=True)
@click.option("-o", "--output", type=options.FILE, help="A .xml file for Moodle, .zip for Canvas.")
@click.option("--versions", type=int, metavar="N", help="Draw N versions of each exercise.")
@click.option("--seed", default="0", metavar="SEED", help="Settles the numbers that are drawn. [0]")
@click.option("--figures/--no-figures", default=None, help="Draw the solutions' figures. [yes]")
@options.style
@click.option("--templates", type=options.FILE, metavar="DIR", help="Templates that override ours.")
def command(system: str, exercises: tuple[str, ...], output: Path | None, **given: Any) -> None:
    """Make a quiz for Moodle or Canvas, with worked solutions as feedback.

    \b
      tutor export moodle homework.yaml --versions 30 -o quiz.xml
      tutor export canvas homework.yaml --versions 30 -o quiz.zip
    """
    from tutor.classroom.quizzes.exporting import export

    path, notes = export(system, exercises, output, **given)
    console.show(f"Wrote {path}\n")
    for note in notes:
        console.tell(f"Note: {note}")
