"""Printing to a console, whatever it can show."""

import os
import sys
from collections.abc import Callable
from typing import Any

import click

from tutor.errors import TutorError

_UNUSUAL = "β̂₁ȳ≈√Σ●─"


def can_show(text: str = _UNUSUAL) -> bool:
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def text_settings(ascii_only: bool | None) -> dict[str, Any]:
    """The settings that suit standard output."""
    colour = (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )
    return {"ascii": bool(ascii_only) or not can_show(), "colour": colour}


def show(text: str, wait: Callable[[], object] = click.getchar) -> None:
    """Print text for a reader, waiting for a key at each form feed."""
    first, *rest = text.removeprefix("\f").split("\f")
    if rest:
        tell("Press any key for each line, or q to stop.\n")
    encoding = sys.stdout.encoding or "ascii"
    for index, piece in enumerate([first, *rest]):
        if index and wait() == "q":
            return
        click.echo(piece.encode(encoding, "replace").decode(encoding), nl=False)


def emit(printed: str | bytes) -> None:
    """Print a file's content, which is UTF-8 whatever the console is."""
    if isinstance(printed, bytes) and sys.stdout.isatty():
        raise TutorError("This format is not text. Name a file for it with -o.")
    click.echo(printed.encode() if isinstance(printed, str) else printed, nl=False)


def tell(note: str) -> None:
    click.echo(note, err=True)
