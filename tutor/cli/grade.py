"""`tutor grade`."""

from pathlib import Path
from typing import Any

import click

from tutor.cli import console, options


@click.command("grade")
@click.argument("exercises", nargs=-1, required=True)
@click.argument("answers", type=options.FILE)
@click.option("-o", "--output", type=options.FILE, metavar="FILE", help="The grades, as CSV.")
@click.option("--feedback", type=options.FILE, metavar="DIR", help="A file for each student.")
@click.option("--format", default="text", metavar="NAME", help="Of the feedback files. [text]")
@click.option("--sheet", metavar="NAME", help="The workbook's sheet.")
@options.style
@options.flag("--decimal-comma", help="Print 2,5 for 2.5.")
@click.option("--templates", type=options.FILE, metavar="DIR", help="Templates that override ours.")
def command(
    exercises: tuple[str, ...],
    answers: Path,
    output: Path | None,
    feedback: Path | None,
    format: str,
    **given: Any,
) -> None:
    """Grade a table of answers, each student against their own numbers.

    ANSWERS has a column `id` (or `version`) and one for each answer, headed by its key.

    \b
      tutor grade homework.yaml answers.csv -o grades.csv --feedback feedback
    """
    from tutor.classroom.gradebook import grade

    book = grade(exercises, answers, **given)
    book.save(output, feedback, format)
    if output:
        console.show(book.summary(**console.text_settings(None)))
    else:
        console.emit(book.table().decode("utf-8-sig"))
        console.tell(book.summary(ascii=not console.can_show()).rstrip())
