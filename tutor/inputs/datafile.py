"""Data from a file, a workbook or pasted rows."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tutor.errors import TutorError, quoted
from tutor.inputs import limits
from tutor.inputs.body import Body
from tutor.inputs.cells import Cells
from tutor.inputs.choice import choose_columns, label_column
from tutor.inputs.complete import complete_rows, letters, listed, settle, too_many_rows
from tutor.inputs.delimited import Text
from tutor.inputs.grid import Grid
from tutor.inputs.labels import Labels
from tutor.inputs.numbers import Mark, proven_mark
from tutor.inputs.orientation import upright
from tutor.inputs.reading import Reading
from tutor.inputs.sources import find_in
from tutor.inputs.table import Table, find_table
from tutor.inputs.totals import judge

# The decimal mark to take for a cell such as 1,234 or 1.234 when no number in the file settles it.
# Semicolons come from places with a decimal comma, where 1.234 may well be a thousand.
_USUAL_MARKS: dict[str, dict[str, Mark]] = {",": {".": ".", ",": "."}, ";": {",": ","}}


def read_data(
    source: Path | bytes,
    x: Sequence[str] = (),
    y: str | None = None,
    sheet: str | None = None,
    name: str | None = None,
) -> Reading:
    """`x` and `y` choose columns by name or number. `name` calls the source in messages."""

    def find(grid: Grid) -> tuple[Table, list[int]]:
        wanted = [*x, *([] if y is None else [y])]
        table = upright(find_table(grid, wanted), wanted)
        return table, choose_columns(table, x, y)

    name = name or ("standard input" if isinstance(source, bytes) else str(source))
    table, chosen = find_in(source, name, sheet, limits.FILE_BYTES, Text.numeric_grid, find)
    body = Body(table, chosen, label_column(table, chosen))
    cells = [Cells(partial(_place, body, column), table.grid.mark) for column in chosen]
    labels = Labels()
    for batch in body:
        for column, texts in zip(cells, batch, strict=False):
            column.extend(texts)
        if body.label is not None:
            labels.extend(batch[-1])

    others = [cell for i in table.numeric[:50] if i not in chosen for cell in table.cells(i)[:50]]
    usual = _USUAL_MARKS.get(table.grid.separator, {".": "."})
    settle(cells, usual, filter(None, map(proven_mark, others)))
    summaries = _summary_rows(body, cells)
    if body.count - len(summaries) > limits.ROWS:
        raise too_many_rows(table.grid.name)

    def row_name(row: int) -> str:
        label = "" if body.label is None else labels.of_row(row)
        return f"{row} ({quoted(label, 30)})" if label else f"{row}"

    names = [table.name(column) for column in chosen]
    called = [
        quoted(n) if n else letter for n, letter in zip(names, letters(len(x) or 1), strict=True)
    ]
    (*xs, response), rows, dropped = complete_rows(cells, called, row_name, summaries)
    if not rows:
        raise TutorError(
            f"{table.grid.name}: no row has a value for each of {listed(called)}. "
            "Fill them in, or choose other columns with --x and --y."
        )
    labels.rows = rows
    notes = (_roles(table, chosen), *table.notes, *body.notes(), *dropped)
    shown = () if body.label is None else labels
    return Reading(tuple(xs), response, tuple(names[:-1]), names[-1], shown, rows, notes)


def _place(body: Body, column: int, index: int) -> str:
    return f"{body.table.grid.place(body.line(index))}, {body.table.title(column)}"


def _summary_rows(body: Body, cells: Sequence[Cells]) -> list[int]:
    verdicts = judge(body.suspects, [each.column for each in cells])
    for suspect, verdict in verdicts.items():
        if verdict == "unclear":
            label = f" ({quoted(suspect.label)})" if suspect.label else ""
            raise TutorError(
                f"{body.table.grid.place(body.line(suspect.index))}{label} may hold totals or "
                "averages and not data. Delete it if so, or else "
                + ("change its label." if suspect.is_named else "move it in among the other rows.")
            )
        if verdict == "summary":
            body.leave_out(suspect)
    return [suspect.index for suspect, verdict in verdicts.items() if verdict == "summary"]


def _roles(table: Table, chosen: Sequence[int]) -> str:
    roles = [
        f"{letter} is {table.title(column)}"
        for letter, column in zip(letters(len(chosen) - 1), chosen, strict=True)
    ]
    source = f"On sheet {quoted(table.grid.sheet)}" if table.grid.sheet else "In the data"
    return f"{source}, {listed(roles)}."
