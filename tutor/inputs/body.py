"""The rows of a table that are data: not blank rows, totals, or the notes underneath."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, compress

from tutor.errors import quoted
from tutor.inputs import limits
from tutor.inputs.complete import listed, too_many_rows
from tutor.inputs.grid import (
    Batch,
    Rectangle,
    Row,
    cell_at,
    column_of,
    count_numbers,
    filled_width,
    kind,
    tidy,
    widths_of,
)
from tutor.inputs.table import SPOILED, Table
from tutor.inputs.totals import Suspect, is_about_all, may_hold_total, summary_word

_TAIL = 40
_REMARK = re.compile(r"\s*(?:(?:data )?(?:sources?|notes?|quelle|fuente|fonte)\s*:|#\s|//)", re.I)
_LISTED = 10


class Body:
    """Hands over the cells of the columns asked for, and remembers where each row stood."""

    def __init__(self, table: Table, chosen: Sequence[int], label: int | None) -> None:
        self.table, self.chosen, self.label = table, chosen, label
        self.count = 0
        self.suspects: list[Suspect] = []
        self._starts: list[int] = []
        self._lines: list[Sequence[int]] = []
        self._summaries: list[tuple[int, str]] = []
        self._remarks: int | None = None
        # A total's label stands among the words, or in place of a first number.
        wordy = [i for i in range(table.width) if i not in table.numeric and any(table.cells(i))]
        self._labelled = sorted({*wordy[:3], *table.numeric[:1]})

    def line(self, index: int) -> int:
        batch = bisect_right(self._starts, index) - 1
        return self._lines[batch][index - self._starts[batch]]

    def leave_out(self, suspect: Suspect) -> None:
        self._summaries.append((self.line(suspect.index), suspect.label))

    def notes(self) -> list[str]:
        down = self.table.grid.down
        rows = [
            f"{n} ({quoted(label)})" if label else f"{n}" for n, label in sorted(self._summaries)
        ]
        if len(rows) > _LISTED:
            rows[_LISTED:] = [f"{len(rows) - _LISTED:,} more"]
        notes = []
        if rows:
            plural, they_hold = ("s", "they hold") if len(rows) > 1 else ("", "it holds")
            notes.append(
                f"{down.title()}{plural} {listed(rows)} {'are' if plural else 'is'} left out: "
                f"{they_hold} totals or other summaries."
            )
        if self._remarks:
            notes.append(f"The table ends before {down} {self._remarks}; what follows is not used.")
        return notes

    def __iter__(self) -> Iterator[list[list[str]]]:
        # The last rows are held back, since only the end of a table can be its footer.
        held = Batch([], [])
        for batch in chain([self.table.body], self.table.grid.batches):
            batch = self._without_blanks(batch)
            if not batch.rows:
                continue
            if len(batch.rows) < _TAIL:
                held = Batch([*held.lines, *batch.lines], [*held.rows, *batch.rows])
                if len(held.rows) < 4 * _TAIL:
                    continue
                batch = Batch(held.lines[-_TAIL:], held.rows[-_TAIL:])
                held = Batch(held.lines[:-_TAIL], held.rows[:-_TAIL])
            if held.rows:
                yield self._columns(held)
            held = batch
        held = self._without_footer(held)
        yield self._columns(held)
        self._suspect_ends(held)

    def _without_blanks(self, batch: Batch) -> Batch:
        if 0 not in widths_of(batch.rows) and all(map(str.strip, column_of(batch.rows, 0))):
            return batch
        return _only(batch, list(map(str.strip, map("".join, batch.rows))))

    def _columns(self, batch: Batch) -> list[list[str]]:
        if widths_of(batch.rows) != {self.table.width}:
            batch = _only(
                batch, [len(r) == self.table.width or not _REMARK.match(r[0]) for r in batch.rows]
            )
            batch = Batch(batch.lines, list(map(self._fitted, *batch)))
        batch = self._without_totals(batch)
        self._starts.append(self.count)
        self._lines.append(
            batch.lines if isinstance(batch.lines, range) else array("l", batch.lines)
        )
        self.count += len(batch.rows)
        if self.count > limits.ROWS + 1:  # one more may yet turn out to be the totals
            raise too_many_rows(self.table.grid.name)
        wanted = [*self.chosen, *([] if self.label is None else [self.label])]
        return [column_of(batch.rows, column) for column in wanted]

    def _fitted(self, line: int, row: Row) -> Row:
        """The row at the table's width, where that moves no cell to another column."""
        width = self.table.width
        if len(row) == width:
            return row
        if not any(summary_word(cell) == "total" for cell in row[:1]):
            is_short = len(row) < width and self.table.grid.separator == " "
            if is_short or (len(row) > width and filled_width(row) > self._named_width()):
                raise self.table.grid.misfit(line, row, width)
        return [*row[:width], *[""] * (width - len(row))]

    def _named_width(self) -> int:
        return max(map(filled_width, self.table.headers[:1] or self.table.sample[:1]))

    def _without_totals(self, batch: Batch) -> Batch:
        if isinstance(batch.rows, Rectangle) and not may_hold_total(batch.rows.text):
            return batch
        found: dict[int, str] = {}
        for column in self._labelled:
            cells = column_of(batch.rows, column)
            if may_hold_total("\n".join(cells)):
                found |= {i: cell for i, cell in enumerate(cells) if may_hold_total(cell)}
        if not found:
            return batch
        keep = [True] * len(batch.rows)
        dropped = 0
        for i, cell in sorted(found.items()):
            word = summary_word(cell)
            if word == "total" and self._is_among_equals(batch.rows, i):
                self.suspects.append(Suspect(self.count + i - dropped, tidy(cell), True, True))
            elif word == "total" or (word and any(batch.rows[i][c] is cell for c in self.chosen)):
                keep[i] = False
                dropped += 1
                self._summaries.append((batch.lines[i], tidy(cell)))
            elif word:
                self.suspects.append(Suspect(self.count + i - dropped, tidy(cell), is_marked=True))
        return _only(batch, keep)

    def _is_among_equals(self, rows: Sequence[Row], i: int) -> bool:
        """Whether a row between two others is no larger than they are. Total is also a cereal."""
        near = [rows[k] for k in (i - 1, i, i + 1) if 0 <= k < len(rows)]
        if len(near) < 3 or any(summary_word(cell) for cell in (*near[0], *near[2])):
            return False
        with suppress(ValueError):
            cells = ([float(cell_at(row, column)) for row in near] for column in self.chosen)
            return all(0 <= own <= max(above, below) for above, own, below in cells)
        return False

    def _without_footer(self, batch: Batch) -> Batch:
        lines, rows = batch = Batch(batch.lines, list(batch.rows))
        end = len(rows)
        while end > max(1, len(rows) - _TAIL):
            row = rows[end - 1]
            if label := self._summary_label(rows, end - 1):
                self._summaries.append((lines[end - 1], label))
            elif not self._is_remark(row, self._follows_gap(batch, end - 1)):
                break
            elif re.search("[0-9]", "".join(row)):
                self._remarks = lines[end - 1]
            end -= 1
        return Batch(lines[:end], rows[:end])

    def _summary_label(self, rows: Sequence[Row], i: int) -> str:
        """The label that makes a row at the foot of the table a summary beyond doubt."""
        for column, cell in enumerate(rows[i]):
            if not (word := summary_word(cell)) or column > max(self.chosen):
                continue
            near = [cell_at(row, column) for row in (*rows[i - 1 : i], *rows[i + 1 : i + 2])]
            in_company = any(summary_word(c) not in ("", "mention") for c in near if c != cell)
            # "Average" may be a rating, and "Sum" a season.
            is_value = self.table.cells(column)[: self.count + i].count(cell.strip()) > 0
            is_plain = word in ("total", "statistic") or (in_company and word != "mention")
            if column in self.table.numeric or (is_plain and not is_value):
                return tidy(cell)
        return ""

    def _follows_gap(self, batch: Batch, i: int) -> bool:
        """Whether a blank line cuts this row off, with no full row of data since."""
        top = self.table.body.lines[:2]
        spacing = top[-1] - top[0]
        for k in range(i, max(0, i - _TAIL), -1):
            if k < i and self._is_full(batch.rows[k]):
                return False
            if batch.lines[k] - batch.lines[k - 1] > spacing:
                return True
        return False

    def _is_full(self, row: Row) -> bool:
        return count_numbers([cell_at(row, column) for column in self.chosen]) == len(self.chosen)

    def _is_remark(self, row: Row, follows_gap: bool) -> bool:
        filled = [cell for cell in row if cell.strip()]
        if _REMARK.match(filled[0]):
            return True
        if kind(filled[0]) != "text" or SPOILED.fullmatch(filled[0]) or self._is_full(row):
            return False
        if re.match(r"\s*[-+]?[0-9]", filled[0]):
            return False
        if follows_gap:
            return True
        if self.table.grid.separator == " " and len(row) != self.table.width:
            return 2 * count_numbers(row) < len(row) - 1
        is_label = self.label is not None and cell_at(row, self.label) is filled[0]
        return len(filled) == 1 and not (is_label and len(filled[0].split()) < 4)

    def _suspect_ends(self, tail: Batch) -> None:
        """The first and last rows may be totals whatever they are called."""
        known = {suspect.index: suspect for suspect in self.suspects}
        ends = [(self.table.body, 0, 0), (tail, len(tail.rows) - 1, self.count - 1)]
        for batch, i, index in ends:
            if self.count < 3 or not batch.rows or self.line(index) != batch.lines[i]:
                continue
            row = batch.rows[i]
            words = [cell_at(row, c) for c in self._labelled if c not in self.table.numeric]
            named = [cell for cell in words if summary_word(cell) not in ("", "weak")]
            others = [other for other in self.table.sample if other != row]
            uses = any(summary_word(cell_at(r, c)) for r in others for c in self._labelled if named)
            is_named = bool(named) and not uses
            is_apart = any(map(is_about_all, words)) or self._lacks_label(row, others)
            is_apart = is_apart or (index > 0 and self._follows_gap(batch, i))
            is_marked = is_named or is_apart or index in known
            label = tidy(next(iter(named + words), ""))
            known[index] = Suspect(index, label, is_marked, is_named and index > 0)
        self.suspects = list(known.values())

    def _lacks_label(self, row: Row, others: Sequence[Row]) -> bool:
        """Whether the row is blank where every other has its name or its number."""
        has_ids = 0 not in self.chosen and all(cell_at(each, 0).strip() for each in others)
        column = 0 if self.label is None and has_ids else self.label
        return column is not None and not cell_at(row, column).strip()


def _only(batch: Batch, keep: Sequence[object]) -> Batch:
    if all(keep):
        return batch
    return Batch(list(compress(batch.lines, keep)), list(compress(batch.rows, keep)))
