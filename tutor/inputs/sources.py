"""From a file's bytes to the one table that is wanted of it."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from tutor.errors import TutorError, quoted
from tutor.files import decode, read_bytes
from tutor.inputs.complete import listed
from tutor.inputs.delimited import Text
from tutor.inputs.grid import Grid, tidy
from tutor.inputs.workbook import is_workbook, sheet_grids

Found = TypeVar("Found")


class NoTable(TutorError):
    """This sheet does not hold what is wanted, though another may."""


def find_in(
    source: Path | bytes,
    name: str,
    sheet: str | None,
    limit: int,
    cut: Callable[[Text], Grid],
    find: Callable[[Grid], Found],
) -> Found:
    """What `find` makes of the text as `cut` cuts it, or of the one sheet that it accepts."""
    name = tidy(name)
    data = source if isinstance(source, bytes) else read_bytes(source, limit)
    if len(data) > limit:
        raise TutorError(
            f"{name} is larger than {limit // 10**6} MB, which is the limit. Shorten it."
        )
    if not is_workbook(data):
        if sheet is not None:
            raise TutorError(f"{name} is text, so it has no sheet {quoted(sheet)}. Leave that out.")
        text = Text(decode(data), name)
        del data
        if not text.sample:
            raise TutorError(f"{name} is empty. Put the table in it, one row to a line.")
        return find(cut(text))

    outcomes: dict[str, Found | TutorError] = {}
    refusals = []
    for grid in sheet_grids(data, name, sheet):
        try:
            outcomes[grid.sheet] = find(grid)
        except NoTable as refusal:
            refusals.append(refusal)
        except TutorError as error:
            outcomes[grid.sheet] = error
    if len(outcomes) > 1:
        raise TutorError(
            f"{name} has a table on each of the sheets {listed([quoted(s) for s in outcomes])}. "
            "Choose one with --sheet."
        )
    outcome = next(iter(outcomes.values())) if outcomes else refusals[0]
    if isinstance(outcome, TutorError):
        raise outcome
    return outcome
