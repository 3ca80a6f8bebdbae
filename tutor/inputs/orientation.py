"""Tables with a row for each variable, as textbooks print them, turned into columns."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from tutor.errors import TutorError, quoted
from tutor.inputs.grid import Batch, Row, count_numbers, filled_width, kind, name_key, tidy
from tutor.inputs.table import UNIT, YEAR, Table

_MOST_ROWS = 200


def upright(table: Table, wanted: Sequence[str]) -> Table:
    """The table with each variable in a column."""
    if table.is_whole and len(table.body.rows) <= _MOST_ROWS:
        lines, rows = table.body
        kept = [i for i, row in enumerate(rows) if count_numbers(row)]
        body = Batch([lines[i] for i in kept], [rows[i] for i in kept])
        if table.grid.separator == " " and not table.headers and _has_numbered_names(table, body):
            body = Batch(body.lines, [[" ".join(row[:2]), *row[2:]] for row in body.rows])
            return _turned(table, body)
        if _runs_across(table, body.rows, wanted):
            return _turned(table, body)
    line, first = table.body.lines[0], table.body.rows[0]
    if filled_width(first) > table.width:
        raise table.grid.misfit(line, first, table.width)
    return table


def _has_numbered_names(table: Table, body: Batch) -> bool:
    """Whether two long rows are named as in `Exam 1` and `Exam 2`, or `Sales 2019`."""
    rows = body.rows
    if len(rows) != 2 or min(map(len, rows)) < 5 or any(kind(row[0]) != "text" for row in rows):
        return False
    numbers = [row[1].rstrip(":") for row in rows]
    is_whole = all(each.isdecimal() and len(each) <= 4 for each in numbers)
    if name_key(rows[0][0]) != name_key(rows[1][0]) or not is_whole:
        return False
    if int(numbers[1]) == int(numbers[0]) + 1 or all(map(YEAR.fullmatch, numbers)):
        return True
    if all(len(each) == 1 for each in numbers):
        raise TutorError(
            f"{table.grid.place(body.lines[0])}: {numbers[0]} may belong to the name "
            f"{quoted(rows[0][0])} or be its first value. Give the two rows different names, "
            "with no number in them."
        )
    return False


def _leads(rows: Sequence[Row]) -> list[str]:
    """The name at the start of each row, or "" for none."""
    firsts = (next(cell for cell in row if cell.strip()) for row in rows)
    return [name_key(cell).rstrip(":") if kind(cell) == "text" else "" for cell in firsts]


def _is_continued(leads: list[str]) -> bool:
    """Whether two named rows, too long for the page, go on in further pairs of rows."""
    return len(set(leads) - {""}) == 2 < len(leads) and leads == leads[:2] * (len(leads) // 2)


def _runs_across(table: Table, rows: Sequence[Row], wanted: Sequence[str]) -> bool:
    leads = _leads([row for row in rows if count_numbers(row) > 1])
    named, keys = set(leads) - {""}, set(map(name_key, wanted))
    if len(leads) < 2 or keys & {name_key(name) for names in table.headers for name in names}:
        return False
    count = len(table.numeric)
    if _is_continued(leads) and not table.headers and (named == {"x", "y"} or count > 4):
        return True
    if keys & named or ({"x", "y"} <= named and len(leads) <= 3):
        return True
    if table.headers:
        return not wanted and len(named) == len(leads) == 2 < count
    if len(named) == len(leads):
        return len(leads) <= count and not (wanted and len(leads) > 2)
    return len(leads) == 2 < count


def _turned(table: Table, body: Batch) -> Table:
    size = 2 if _is_continued(_leads(body.rows)) else len(body.rows)
    headers: list[list[str]] = []
    numbers: list[int] = []
    turned: list[Row] = []
    for start in range(0, len(body.rows), size):
        lines, rows = body.lines[start : start + size], body.rows[start : start + size]
        longest = max(map(len, rows))
        for line, row in zip(lines, rows, strict=True):
            if table.grid.separator == " " and len(row) != longest:
                raise table.grid.misfit(line, row, longest)
        # A header over such rows holds the labels.
        labels = [names for names in table.headers[:1] if len(names) == longest]
        is_first = True
        for number, column in enumerate(zip_longest(*rows, *labels, fillvalue=""), 1):
            own = [tidy(cell).rstrip(":") for cell in column[:size]]
            if not any(own):
                continue
            is_names = is_first and not count_numbers(own) and "text" in map(kind, own)
            if is_names or (not turned and all(map(UNIT.fullmatch, own))):
                headers.append([*own, *map(tidy, column[size:])])
            else:
                numbers.append(number)
                turned.append(column)
            is_first = False
    grid = replace(table.grid, down="column", across="row")
    return Table(grid, headers, Batch(numbers, turned), True, table.notes)
