"""Cutting lines whose cells are set apart by spaces, where a label may hold spaces too."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby

from tutor.inputs.grid import Rectangle, Row, count_numbers, kind

Cutter = Callable[[str], list[str]]

# A no-break space before three digits is a thousands separator.
_WORD = re.compile(r'"[^"]*"(?!\S)|(?:\S|(?<=[0-9])[\u00a0\u2009\u202f](?=[0-9]{3}\b))+')
_PHRASE = re.compile(r"\S+(?:[^\S\t]\S+)*")
_NEIGHBOURS = 3


def words(line: str) -> list[str]:
    if line.isascii() and '"' not in line:
        return line.split()
    return [word.strip('"') for word in _WORD.findall(line)]


def phrases(line: str) -> list[str]:
    """Cut only at a tab or at two spaces."""
    return [phrase.strip('"') for phrase in _PHRASE.findall(line)]


def _labels_joined(line: str) -> list[str]:
    cells: list[str] = []
    for is_text, run in groupby(words(line), lambda word: kind(word) == "text"):
        together = list(run)
        cells += [" ".join(together)] if is_text else together
    return cells


def _names(line: str) -> list[str]:
    """A header such as `Data: y x` or `height (in) weight (lb)`."""
    return re.findall(
        r"\S+(?: [(\[][^)\]]{0,40}[)\]])?", re.sub(r"^\s*(?:[A-Za-z]+:\s|#)", "", line)
    )


class Aligned:
    """The way of cutting that gives most lines of the sample one width."""

    def __init__(self, cutter: Cutter, width: int, others: Sequence[Cutter] = ()) -> None:
        self.cutter, self.width, self.others = cutter, width, others

    @staticmethod
    def fitting(sample: Sequence[str]) -> "Aligned":
        best, most = Aligned(words, 0), 0
        for cutter in (words, phrases, _labels_joined):
            rows = list(map(cutter, sample))
            widths = Counter(len(row) for row in reversed(rows) if count_numbers(row) > 1)
            for width, count in widths.most_common(1):
                # A header of that width tips the balance.
                top = next(i for i, row in enumerate(rows) if count_numbers(row) > 1)
                header = sample[top - 1] if top else ""
                count += width == len(
                    _names(header) if cutter is _labels_joined else cutter(header)
                )
                if count > most:
                    best, most = Aligned(cutter, width, [phrases, words, _names]), count
        best.others = [*best.others, _labels_joined]
        return best

    def cut(self, text: str) -> Sequence[Row]:
        if self.cutter is words and text.isascii() and '"' not in text:
            even = Rectangle.cut(text, None)
            if even and even.width == self.width:
                return even
        lines = text.split("\n")[:-1]
        rows: list[Row] = list(map(self.cutter, lines))
        if set(map(len, rows)) <= {0, self.width}:
            return rows
        return [
            row if len(row) in (0, self.width) else self._recut(lines, rows, i)
            for i, row in enumerate(rows)
        ]

    def _recut(self, lines: Sequence[str], rows: Sequence[Row], i: int) -> Row:
        if lines[i].startswith("# ") and i and len(rows[i - 1]) == self.width:
            return []  # a comment among the rows; one above them may be the header
        if len(rows[i]) < self.width and (placed := self._placed(lines, rows, i)):
            return placed
        for cutter in self.others:
            if len(row := cutter(lines[i])) == self.width:
                return row
        return words(lines[i]) if self.cutter is _labels_joined else rows[i]

    def _placed(self, lines: Sequence[str], rows: Sequence[Row], i: int) -> Row | None:
        """A short row with blanks put in, if each cell stands under just one column."""
        pattern = _PHRASE if self.cutter is phrases else _WORD
        near = sorted(range(max(0, i - 20), min(len(rows), i + 20)), key=lambda j: abs(j - i))
        full = [[m.span() for m in pattern.finditer(lines[j])] for j in near]
        full = [spans for spans in full if len(spans) == self.width][:_NEIGHBOURS]
        # Cells that merely follow each other after one space say nothing by their position.
        if not full or not any("  " in lines[j] for j in near) or "\t" in lines[i]:
            return None
        columns = [
            (min(start for start, _ in spans), max(end for _, end in spans))
            for spans in zip(*full, strict=True)
        ]
        cells = [""] * self.width
        for word in pattern.finditer(lines[i]):
            under = [k for k, (a, b) in enumerate(columns) if word.start() < b and a < word.end()]
            if len(under) != 1 or cells[under[0]]:
                return None
            cells[under[0]] = word[0].strip('"')
        return cells
