"""Which columns of a table are x, y and the labels."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from tutor.errors import TutorError, quoted
from tutor.inputs.complete import listed
from tutor.inputs.grid import count_numbers, kind, name_key
from tutor.inputs.sources import NoTable
from tutor.inputs.table import SPOILED, Table

_ROW_NAMES = re.compile(r"|unnamed: 0|row ?names?|(?:\w+ )?id")
_COUNTER = re.compile(
    r"[ik#]|n[or°º]?\.?|num(?:ber)?|index|(?:row|obs|observation|case|subject|student|person"
    r"|sample|item|pair|point)(?:\.| (?:no\.?|number|#))?"
)
_LISTED = 30


def choose_columns(table: Table, x: Sequence[str], y: str | None) -> list[int]:
    """The predictors' columns, and then the response's."""
    xs = [_column(table, name) for name in x]
    ys = [_column(table, y)] if y is not None else []
    for letter, chosen in (("x", xs), ("y", ys)):
        headed = [i for i in range(table.width) if name_key(table.name(i)) == letter]
        if not chosen and len(headed) == 1 and headed[0] not in xs + ys:
            chosen += headed
    if not (xs and ys):
        candidates = _candidates(table)
        free = [column for column in candidates if column not in xs + ys]
        needed = (not xs) + (not ys)
        if len(free) < needed:
            found = (
                f"only {listed(list(map(table.title, candidates[:3])))}" if candidates else "none"
            )
            raise NoTable(
                f"{table.grid.name} needs a {table.grid.across} of numbers for x and another for "
                f"y, but has {found}. Add what is missing, or choose with --x and --y."
            )
        if len(free) > needed:
            options = " and ".join(["--x"] * (not xs) + ["--y"] * (not ys))
            raise TutorError(
                f"{table.grid.name} has {len(candidates)} {table.grid.across}s of numbers: "
                f"{_menu(table, candidates)}. Choose with {options}, by name or number."
            )
        xs, ys = xs or free[:1], ys or free[-1:]
    for column in xs:
        if (xs + ys).count(column) > 1:
            raise TutorError(
                f"{table.grid.name}: {table.title(column)} is chosen twice. "
                f"Choose a different {table.grid.across} for each variable."
            )
    return xs + ys


def label_column(table: Table, chosen: Sequence[int]) -> int | None:
    """The first column of words that tell the rows apart."""
    for column in range(table.width):
        if column not in chosen and column not in table.numeric:
            cells = [c for c in table.cells(column) if kind(c) != "missing"]
            if len(set(cells)) >= 0.9 * len(cells) and 2 * len(cells) > len(table.sample):
                return column
    return None


def _column(table: Table, wanted: str) -> int:
    for spelling in (str, name_key, _without_unit):
        for names in table.headers:
            found = [
                i
                for i, name in enumerate(names[: table.width])
                if name and spelling(name) == spelling(wanted)
            ]
            if len(found) > 1:
                raise TutorError(
                    f"{table.grid.name}: {quoted(wanted)} names {table.grid.across}s "
                    f"{listed([str(i + 1) for i in found])}. Choose one by its number."
                )
            if found:
                return found[0]
    if re.fullmatch(r"\s*[0-9]{1,6}\s*", wanted) and 1 <= int(wanted) <= table.width:
        return int(wanted) - 1
    columns = [i for i in range(table.width) if table.name(i) or any(table.cells(i))]
    keys = {name_key(table.name(i)): table.name(i) for i in columns}
    nearest = get_close_matches(name_key(wanted)[:100], keys, n=1)
    hint = f" Did you mean {quoted(keys[nearest[0]])}?" if nearest else ""
    raise NoTable(
        f"{table.grid.name} has no {table.grid.across} {quoted(wanted)}.{hint} "
        f"Choose from: {_menu(table, columns)}."
    )


def _without_unit(name: str) -> str:
    return re.split(r"(?<=.) ?[(\[]", name_key(name))[0]


def _candidates(table: Table) -> list[int]:
    """Columns that may be variables. One full of slips counts, or another would take its place."""
    found = []
    for column in range(table.width):
        cells = [cell for cell in table.cells(column) if kind(cell) != "missing"]
        alike = sum(kind(cell) == "number" or bool(SPOILED.fullmatch(cell)) for cell in cells)
        is_aside = table.headers and not table.name(column) and 2 * len(cells) <= len(table.sample)
        if cells and 3 * alike >= len(cells) and not is_aside:
            found.append(column)
    return [column for column in found if not _numbers_rows(table, column, len(found) > 2)]


def _numbers_rows(table: Table, column: int, is_spare: bool) -> bool:
    if not table.headers:
        return False
    name = name_key(table.name(column))
    cells = [cell for cell in table.cells(column) if kind(cell) == "number"]
    counts = any(cells == [str(start + i) for i in range(len(cells))] for start in (0, 1))
    if _ROW_NAMES.fullmatch(name) and (name or column == 0):
        is_distinct = len(set(cells)) == count_numbers(cells) and all(map(str.isdigit, cells))
        return is_distinct and (counts or is_spare or bool(name))
    return is_spare and counts and bool(_COUNTER.fullmatch(name))


def _menu(table: Table, columns: Sequence[int]) -> str:
    items = [f"{quoted(table.name(i))} ({i + 1})" if table.name(i) else f"{i + 1}" for i in columns]
    more = [f"{len(items) - _LISTED:,} more"] if len(items) > _LISTED else []
    return listed(items[:_LISTED] + more)
