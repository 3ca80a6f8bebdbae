"""`tutor practice`."""

from __future__ import annotations

import os
import sys
from collections import Counter
from itertools import count
from typing import TYPE_CHECKING, Any

import click

from tutor.cli import console, options
from tutor.errors import TutorError

if TYPE_CHECKING:
    from tutor.classroom.diagnosis.findings import Target
    from tutor.classroom.practice import Round

_HINT, _SKIP, _QUIT = ("?", "h", "hint"), ("s", "skip"), ("q", "quit", "exit")
_LONGEST_REPLY = 10_000


@click.command("practice")
@options.stating
@click.option("--step", multiple=True, metavar="STEPS", help="As in 7, or 2-4,line, or all.")
@options.asking
@options.tolerance
@options.flag("--fresh", help="Start with fresh numbers.")
@click.option("--seed", metavar="SEED", help="Settles the fresh numbers.")
@options.looks
def command(step: tuple[str, ...], fresh: bool, seed: str | None, **given: Any) -> None:
    """Work a problem one quantity at a time, with hints and feedback.

    The problem is stated as for solve. Type ? for a hint, s to skip and q to stop.

    \b
      tutor practice used-cars
    """
    from tutor.api import solution_of
    from tutor.classroom.practice import Round
    from tutor.classroom.versions import Drawer

    if given["source"] == "-":
        raise TutorError(
            "Practice reads your answers from the keyboard, so put the data in a file."
        )
    exercise = options.stated_exercise(given)
    drawer = None
    for number in count():
        if number or fresh:
            drawer = drawer or Drawer(exercise, os.urandom(8).hex() if seed is None else seed)
        version = drawer.draw(f"practice {number}") if drawer else exercise
        solution = solution_of(version, given, None, options.naming)
        settings = solution.settings.changed(console.text_settings(given["ascii"]))
        played = Round(solution, settings, step or None)
        if not _play(played):
            return
        console.show(played.say("offer"))
        if _reply().lower() not in ("y", "yes"):
            return


def _play(played: Round) -> bool:
    """Whether the student went on to the end."""
    console.show(played.say("opening"))
    tally: Counter[str] = Counter()
    for number, (target, passage) in enumerate(played.turns, 1):
        console.show("\n" + played.say("question", number=number, target=target, passage=passage))
        outcome = _turn(played, target)
        if outcome is None:
            break
        tally[outcome] += 1
    console.show("\n" + played.say("score", tally=tally))
    return tally.total() == len(played.turns)


def _turn(played: Round, target: Target) -> str | None:
    from tutor.classroom.practice import is_accepted

    outcome, level, last = "unaided", 0, played.hints(target)
    while (reply := _reply()).lower() not in _QUIT:
        if reply.lower() in (*_HINT, *_SKIP):
            outcome, level = "aided", last if reply.lower() in _SKIP else level + 1
            console.show(played.say("hint", target=target, level=level))
            if level == last:
                return "shown"
            continue
        try:
            finding = played.answer(target, reply)
        except TutorError as error:
            console.show(played.say("unreadable", reason=str(error) if reply else ""))
            continue
        console.show(played.say("verdict", finding=finding, accepted=is_accepted(finding)))
        if is_accepted(finding):
            return outcome
        outcome = "aided"
    return None


def _reply() -> str:
    """A line from the student. The end of the input, or Ctrl-C, is a wish to stop."""
    console.show("> ")
    try:
        line = sys.stdin.readline(_LONGEST_REPLY)
    except UnicodeDecodeError:
        line = "\n"
    except KeyboardInterrupt:
        line = ""
    if not line or not sys.stdin.isatty():
        console.show("\n")
    return line.strip() if line else _QUIT[0]
