"""`tutor build`."""

import gc
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from tutor.cli import console, options

# More files than this are counted, not listed.
_LISTED = 8


@click.command("build")
@click.argument("exercises", nargs=-1, required=True)
@click.option(
    "-o", "--output", type=options.FILE, default="out", metavar="DIR", help="The folder. [out]"
)
@click.option(
    "--format",
    multiple=True,
    default=["latex,pdf"],
    metavar="NAMES",
    help="Any of latex, pdf, html, markdown, docx and text. [latex,pdf]",
)
@click.option("--roster", type=options.FILE, metavar="FILE", help="Numbers for each student in it.")
@click.option("--versions", type=int, metavar="N", help="Versions A, B, C and so on.")
@click.option("--seed", metavar="SEED", help="Settles the numbers that are drawn. [0]")
@click.option("--title", metavar="TEXT", help="The assignment's title.")
@click.option("--course", metavar="TEXT", help="The course's name.")
@click.option("--due", metavar="TEXT", help="The due date.")
@click.option("--short", is_flag=True, help="Keys with the final answers only.")
@options.style
@options.paged
@options.flag("--exact", help="Add fractions and radicals.")
@options.flag("--decimal-comma", help="Print 2,5 for 2.5.")
@click.option("--templates", type=options.FILE, metavar="DIR", help="Templates that override ours.")
def command(exercises: tuple[str, ...], output: Path, **given: Any) -> None:
    """Make the students' sheet and the answer key.

    Several EXERCISES make one numbered assignment. With --roster or --versions everyone gets
    their own numbers, which a lock file beside each exercise keeps from ever changing.

    \b
      tutor build homework.yaml -o out
      tutor build homework.yaml --roster class.csv --format pdf
    """
    from tutor.classroom.building import build

    built = build(exercises, output, progress=_progress, tell=console.tell, **given)
    for path, tally in built.tallies.items():
        absent = f", {tally.absent:,} kept but not in this set" if tally.absent else ""
        console.show(f"{path}: {tally.unchanged:,} unchanged, {tally.new:,} new{absent}\n")
    tops = Counter(output / path.relative_to(output).parts[0] for path in built.files)
    counted = [top if count == 1 else f"{count:,} files in {top}" for top, count in tops.items()]
    for each in built.files if len(built.files) <= _LISTED else counted:
        console.show(f"Wrote {each}\n")
    for note in built.notes:
        console.tell(f"Note: {note}")


@contextmanager
def _progress(label: str, length: int) -> Iterator[Callable[[], None]]:
    # Each page leaves its templates behind as garbage, which is cheapest to collect while fresh.
    gc.freeze()
    gc.set_threshold(10_000)
    hidden = not sys.stderr.isatty()
    bar: Any = click.progressbar(
        length=length, label=label, file=sys.stderr, hidden=hidden, show_pos=True
    )
    with bar:
        yield lambda: bar.update(1)
