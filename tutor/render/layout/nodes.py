"""Mathematics as laid out: every digit, bracket and sign is chosen, and printers only spell it."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, TypeAlias, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def _node(cls: type[T]) -> type[T]:
    """Frozen to the type checker alone, since a frozen dataclass takes thrice as long to make."""
    return dataclass(slots=True, unsafe_hash=True)(cls)


class Binding(IntEnum):
    """How tightly a piece holds together, which decides where it needs brackets."""

    SUM = 1
    SIGNED = 2
    SCIENTIFIC = 3
    QUOTIENT = 4
    PRODUCT = 5
    POWER = 6
    ATOM = 7


@_node
class Digits:
    """An unsigned decimal, with its decimal point or comma."""

    text: str


@_node
class Name:
    """A letter, or a run of them such as SSE. Words such as `se` and `ln` are upright."""

    text: str
    accent: Literal["", "hat", "bar"] = ""
    face: Literal["italic", "upright", "bold"] = "italic"


@_node
class Sign:
    """An operator, a relation or punctuation. The empty sign is multiplication side by side."""

    text: str
    spacing: Literal["around", "after", "none"] = "around"


@_node
class Row:
    items: tuple[Math, ...]
    binding: Binding = Binding.SUM


@_node
class Script:
    base: Math
    below: Math | None = None
    above: Math | None = None


@_node
class Fraction:
    top: Math
    bottom: Math
    # On one line it needs no spaces: a number such as 85/9, or 1/n.
    compact: bool = field(default=False, compare=False)


@_node
class Radical:
    body: Math


@_node
class Fenced:
    body: Math
    fences: Literal["()", "[]", "||"] = "()"


@_node
class Summation:
    body: Math


@_node
class Grid:
    """A matrix, in square brackets."""

    rows: tuple[tuple[Math, ...], ...]


@_node
class Boxed:
    """An answer."""

    body: Math


Math: TypeAlias = (
    Digits | Name | Sign | Row | Script | Fraction | Radical | Fenced | Summation | Grid | Boxed
)

EQUALS, ABOUT = Sign("="), Sign("≈")
PLUS = Sign("+")
BESIDE, DOT, TIMES = Sign("", "none"), Sign("·", "none"), Sign("×")
PRIME = Sign("′", "none")


def binding(math: Math) -> Binding:
    match math:
        case Row():
            return math.binding
        case Fraction():
            return Binding.QUOTIENT
        case Summation():
            return Binding.PRODUCT
        case Script(above=above) if above is not None:
            return Binding.POWER
    return Binding.ATOM


def fenced_below(math: Math, least: Binding) -> Math:
    return Fenced(math) if binding(math) < least else math


def children(math: Math) -> tuple[Math, ...]:
    match math:
        case Row(items):
            return items
        case Script(base, below, above):
            return tuple(each for each in (base, below, above) if each is not None)
        case Fraction(top, bottom):
            return top, bottom
        case Radical(body) | Fenced(body) | Summation(body) | Boxed(body):
            return (body,)
        case Grid(rows):
            return tuple(cell for row in rows for cell in row)
    return ()


def is_tall(math: Math) -> bool:
    return isinstance(math, Fraction | Grid) or any(map(is_tall, children(math)))


def has_matrix(math: Math) -> bool:
    return isinstance(math, Grid) or any(map(has_matrix, children(math)))


def edge(math: Math, side: Literal[0, -1]) -> Math:
    """The first (0) or last (-1) item of a row, however deeply it lies."""
    return edge(math.items[side], side) if isinstance(math, Row) else math
