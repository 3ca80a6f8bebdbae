"""A document with its wording done and no markup yet. Every format is printed from this."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from tutor.derivation.figures import Figure
from tutor.render.layout.breaking import column_groups
from tutor.render.layout.nodes import Math
from tutor.render.layout.working import Chain


@dataclass(frozen=True)
class Inline:
    math: Math


@dataclass(frozen=True)
class Strong:
    text: str


# A string is plain text, ours or a user's, and every format must escape it.
Span: TypeAlias = str | Inline | Strong
Spans: TypeAlias = tuple[Span, ...]


@dataclass(frozen=True)
class Title:
    text: Spans
    # Lines under it, such as the course and the due date.
    details: tuple[Spans, ...] = ()


@dataclass(frozen=True)
class Heading:
    """A step ("Step 7"), an exercise ("1."), a part ("(a)", with its question) or a section."""

    role: Literal["step", "exercise", "part", "section"]
    label: str
    text: Spans
    # Set at the right, such as "3 points".
    aside: str = ""


@dataclass(frozen=True)
class Paragraph:
    text: Spans
    # A lead introduces the next block and stays on its page. A note is set small.
    role: Literal["", "lead", "note", "question"] = ""


@dataclass(frozen=True)
class Work:
    chains: tuple[Chain, ...]


@dataclass(frozen=True)
class Cell:
    text: Spans = ()
    # Digits and a point to leave blank room for after it, so that a column's points line up.
    pad: str = ""


@dataclass(frozen=True)
class Table:
    head: tuple[Cell, ...]
    body: tuple[tuple[Cell, ...], ...]
    foot: tuple[Cell, ...] = ()
    # This many first columns name the rows. They are set left, and all the others right.
    stub: int = 0
    # Data laid across the page, as books print it: no head, and a rule after the stub.
    across: bool = False

    @property
    def rows(self) -> list[tuple[Cell, ...]]:
        return [row for row in (self.head, *self.body, self.foot) if row]

    def widths(self, measure: Callable[[Cell], float]) -> list[float]:
        return [max(map(measure, column)) for column in zip(*self.rows, strict=True)]

    def split(self, measure: Callable[[Cell], float], gap: float, width: float) -> list[Table]:
        """The table in pieces that fit the width, each with the stub."""

        def cut(row: tuple[Cell, ...], columns: list[int]) -> tuple[Cell, ...]:
            return tuple(row[column] for column in columns) if row else ()

        widths = [each + gap for each in self.widths(measure)]
        return [
            replace(
                self,
                head=cut(self.head, columns),
                body=tuple(cut(row, columns) for row in self.body),
                foot=cut(self.foot, columns),
            )
            for columns in column_groups(widths, width + gap, self.stub)
        ]


@dataclass(frozen=True)
class Chart:
    """A figure with its words. One with no series is a blank grid for a student to draw on."""

    figure: Figure
    x_label: Spans
    y_label: Spans
    # Where each tick stands, from 0 to 1, and its label.
    x_ticks: tuple[tuple[float, Math], ...]
    y_ticks: tuple[tuple[float, Math], ...]
    # By the role of a series.
    legend: Mapping[str, Spans]
    # What it shows, for a reader who cannot see it.
    description: Spans
    # For each dot of the data, where a line is drawn: its x, y, ŷ and error, each as "x = 2".
    readings: Callable[[], list[list[Spans]]] | None = None


@dataclass(frozen=True)
class Listing:
    """Labelled entries, such as a key's final answers. It is framed when it heads a key."""

    entries: tuple[tuple[str, Spans], ...]
    title: str = ""


@dataclass(frozen=True)
class Blanks:
    """Labels with a rule to write on, such as "Name", or with the text already filled in."""

    fields: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Room:
    """Empty space to work in."""

    lines: int


Block: TypeAlias = Title | Heading | Paragraph | Work | Table | Chart | Listing | Blanks | Room


@dataclass(frozen=True)
class Document:
    blocks: tuple[Block, ...]
    # Plain text, for the file's metadata.
    title: str
    kind: Literal["solution", "sheet", "key"] = "solution"
    paper: Literal["letter", "a4"] = "letter"
    decimal_comma: bool = False
    # Rstat's look in a terminal: no indent, no blank lines, and its own rule after a heading.
    printout: bool = False
    # Words that a format supplies around the blocks, such as "Page", by name.
    words: Mapping[str, str] = field(default_factory=dict)
    # The student or version that it is for.
    owner: str = ""

    @property
    def foot(self) -> str:
        """For the foot of each page, so that a loose one finds its way back."""
        return " · ".join(filter(None, (self.owner, self.title)))
