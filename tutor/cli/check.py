"""`tutor check`."""

from pathlib import Path
from typing import Any

import click

from tutor.cli import console, options


@click.command("check")
@options.stating
@click.option("--answer", multiple=True, metavar="KEY=VALUE", help="An answer. Repeatable.")
@options.asking
@options.tolerance
@options.looks
@click.option(
    "--format", "format_name", metavar="NAME", help="text, json, or another format of solve."
)
@click.option("-o", "--output", type=options.FILE, help="A file, whose extension sets the format.")
def command(
    answer: tuple[str, ...], format_name: str | None, output: Path | None, **given: Any
) -> None:
    """Check answers, and explain those that differ from the key.

    The problem is stated as for solve.

    \b
      tutor check five-points --answer slope=0.34 --answer intercept=-0.104
      tutor check used-cars --answer "y = -2.05x + 32.8" --answer prediction@4=24.6
    """
    from tutor.api import solution_of
    from tutor.classroom.report import checked
    from tutor.render.formats import format_named

    solution = solution_of(options.stated_exercise(given), given, None, options.naming)
    report = checked(solution, answer, "--answer")
    if output:
        report.save(output, format_name)
    elif format_named(format_name or "text") == "text":
        console.show(report.render(**console.text_settings(given["ascii"])))
    else:
        console.emit(report.render(format_name or "text"))
