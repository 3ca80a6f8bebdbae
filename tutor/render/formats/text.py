"""Text for a terminal, 76 columns wide."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache

from markupsafe import Markup

from tutor.render.document import Cell, Chart, Document, Spans, Table, Work
from tutor.render.environment import Dialect, mark_up
from tutor.render.formats.terminal_plot import draw
from tutor.render.layout import breaking
from tutor.render.layout.nodes import Digits, Math, Row
from tutor.render.printers.text import TextPrinter, to_ascii, width
from tutor.render.settings import Settings

WIDTH = 76
# Stands where `--pause` waits for a key.
PAUSE = "\f"
_INDENT, _GAP = 4, 2
_COLOURS = {"heading": "1;36", "answer": "1;32", "strong": "1", "faint": "2", "line": "36"}
# Holds a short piece of mathematics together while its paragraph is wrapped.
_TIE = "\x1f"


def _paint(text: str, role: str, colour: bool) -> str:
    return f"\x1b[{_COLOURS[role]}m{text}\x1b[0m" if colour and text else text


@cache
def _printer(ascii_only: bool, colour: bool) -> TextPrinter:
    return TextPrinter(ascii_only, lambda text: _paint(text, "answer", colour))


@cache
def _dialect(ascii_only: bool, colour: bool) -> Dialect:
    printer = _printer(ascii_only, colour)

    def inline(math: Math) -> str:
        text = printer(math).strip()
        return text.replace(" ", _TIE) if len(text) < WIDTH - 16 else text

    escape = to_ascii if ascii_only else str
    return Dialect("text", escape, printer, inline, lambda text: _paint(text, "strong", colour))


class _Terminal:
    """The measuring and padding that the text templates need."""

    def __init__(self, document: Document, settings: Settings) -> None:
        self.settings, self.is_printout = settings, document.printout
        self.dialect = _dialect(settings.ascii, settings.colour)
        self._cells: dict[int, str] = {}

    def paint(self, text: object, role: str) -> Markup:
        return Markup(_paint(self.dialect.text(text), role, self.settings.colour))

    def rule(self, length: int = WIDTH, heavy: bool = False) -> str:
        return ("-=" if self.settings.ascii else "─═")[heavy] * length

    def width(self, text: object) -> int:
        return width(self.dialect.text(text))

    def wrap(self, text: object, label: str = "", hang: int | None = None) -> Iterator[Markup]:
        """Lines of a paragraph, hanging under its label."""
        hang = width(label) + bool(label) if hang is None else hang
        line = label + " " * (hang - width(label) - 1) if label else ""
        used = width(line)
        for word in self.dialect.text(text).split(" "):
            size = width(word)
            if used + 1 + size > WIDTH and line.strip():
                yield Markup(line)
                line, used = " " * hang + word, hang + size
            else:
                line, used = (f"{line} {word}", used + 1 + size) if line else (word, size)
        yield Markup(line)

    def work(self, work: Work) -> Iterator[Markup]:
        printer = _printer(self.settings.ascii, self.settings.colour)
        indent = 0 if self.is_printout else _INDENT
        groups = [[chain] for chain in work.chains] if self.is_printout else [list(work.chains)]
        for chains in groups:
            lines = breaking.lines(
                chains, lambda math: width(printer.stacked(math)[0]), WIDTH - indent
            )
            lefts = [printer(line.left) if line.left else "" for line in lines]
            margin = indent + max(map(width, lefts))
            for left, line in zip(lefts, lines, strict=True):
                start = " " * (margin - width(left) + 2 * line.runs_on) + left
                stack = printer.stacked(Row((Digits(start), line.right)))
                if len(stack) > 1 and line is not lines[0]:
                    yield Markup("")
                yield from map(Markup, stack if len(stack) > 1 else _folded(stack[0], margin + 3))

    def pieces(self, table: Table) -> list[Table]:
        return table.split(self._cell_width, _GAP, WIDTH - _GAP)

    def widths(self, table: Table) -> list[int]:
        return [int(each) for each in table.widths(self._cell_width)]

    def span(self, widths: Sequence[int]) -> int:
        return sum(widths) + _GAP * (len(widths) - 1)

    def row(self, cells: Sequence[Cell], widths: Sequence[int], stub: int) -> Markup:
        padded = []
        for index, (cell, room) in enumerate(zip(cells, widths, strict=True)):
            text = self._cell(cell)
            spaces = " " * (room - width(text))
            padded.append(text + spaces if index < stub else spaces + text)
        return Markup((" " * _GAP).join(padded))

    def plot(self, chart: Chart, on_digits: str) -> Iterator[Markup]:
        def plain(text: Spans | Math) -> str:
            return self.dialect.text(text)

        def paint(text: str, role: str) -> str:
            return _paint(text, role, self.settings.colour)

        for line in draw(chart, WIDTH, self.settings.ascii, on_digits, plain, paint):
            yield from [Markup(line)] if width(line) <= WIDTH else self.wrap(Markup(line.strip()))

    def _cell_width(self, cell: Cell) -> float:
        return width(self._cell(cell))

    def _cell(self, cell: Cell) -> str:
        if id(cell) not in self._cells:
            self._cells[id(cell)] = self.dialect.text(cell) + " " * len(cell.pad)
        return self._cells[id(cell)]


def _folded(line: str, hang: int) -> Iterator[str]:
    """Break what is still too long, such as a wide quotient, before its outermost sign."""
    while width(line) > WIDTH:
        depth, places = 0, []
        for match in re.finditer(r"[()]| (?=[/+−-] )|(?<=\))(?=[√(])", line):
            depth += {"(": 1, ")": -1}.get(match[0], 0)
            if match[0] in " " and hang + 2 < width(line[: match.start()]) <= WIDTH:
                places.append((-depth, match.start()))
        if not places:
            break
        _, cut = max(places)
        yield line[:cut]
        rest = line[cut:].lstrip()
        line = " " * hang + (f"× {rest}" if rest[0] in "√(" else rest)
    yield line


def render(document: Document, settings: Settings) -> str:
    terminal = _Terminal(document, settings)
    pause = Markup(PAUSE if settings.pause else "")
    text = mark_up(terminal.dialect, document, settings.templates, terminal=terminal, pause=pause)
    text = to_ascii(text) if settings.ascii else text
    lines = text.replace(_TIE, " ").replace("\u00a0", " ").strip("\n").split("\n")
    return "\n".join(line.rstrip(" ") for line in lines) + "\n"
