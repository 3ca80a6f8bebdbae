"""`tutor new`."""

from pathlib import Path

import click

from tutor.cli import console, options


@click.command("new")
@click.argument("file", type=options.FILE)
@click.option(
    "--from", "source", default="used-cars", metavar="NAME", help="A bundled exercise. [used-cars]"
)
def command(file: Path, source: str) -> None:
    """Start an exercise file to edit.

    \b
      tutor new homework.yaml
      tutor new homework.yaml --from height-weight
    """
    from tutor.classroom.starter import start

    path = start(file, source)
    console.tell(f"Wrote {path}. Edit it, then run: tutor build {path}")
