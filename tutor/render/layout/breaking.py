"""Breaks working into lines, and tables into pieces, that fit a page's width."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tutor.render.layout.nodes import (
    Binding,
    Boxed,
    Digits,
    Fenced,
    Fraction,
    Grid,
    Math,
    Name,
    Radical,
    Row,
    Script,
    Sign,
    Summation,
    is_tall,
)
from tutor.render.layout.working import Chain

Measure = Callable[[Math], float]


@dataclass(frozen=True)
class Line:
    """The right side starts with its sign. Only a statement's first line has a left side."""

    left: Math | None
    right: Math
    # It carries on an expression that the line above began.
    runs_on: bool = False


def whole(chain: Chain) -> Math:
    """The statement on one line."""
    items = [item for link in _links(chain) for item in link]
    row = Row((chain.left, *items))
    return Boxed(row) if chain.box == "whole" else row


def _links(chain: Chain) -> list[tuple[Sign, Math]]:
    links = list(chain.links)
    if chain.box == "result" and links:
        links[-1] = links[-1][0], Boxed(links[-1][1])
    return links


def lines(chains: Sequence[Chain], measure: Measure, width: float) -> list[Line]:
    """Lines whose first signs stand under one another, broken before a sign where possible."""
    if len(chains) == 1 and chains[0].box == "whole" and measure(whole(chains[0])) <= width:
        return [Line(None, whole(chains[0]))]
    if any(measure(chain.left) > 0.6 * width for chain in chains):
        # So long a left side is broken like any other, with nothing to align on.
        chains = [
            Chain(Digits(""), ((Sign("", "after"), each.left), *each.links), each.box)
            for each in chains
        ]
    room = width - max(measure(chain.left) for chain in chains)
    return [line for chain in chains for line in _chain_lines(chain, measure, room)]


def _chain_lines(chain: Chain, measure: Measure, room: float) -> Iterator[Line]:
    rows: list[tuple[list[Math], bool]] = []
    used = room
    for sign, math in _links(chain):
        size = measure(sign) + measure(math)
        if rows and not rows[-1][1] and used + size <= room:
            rows[-1][0].extend((sign, math))
            used += size
            continue
        rows.append(([sign], False))
        used = measure(sign)
        for piece in [(math,)] if size <= room else _pieces(math):
            size = sum(map(measure, piece))
            if len(rows[-1][0]) > 1 and used + size > room - 2:
                rows.append(([], True))
                used = 0
            rows[-1][0].extend(piece)
            used += size
    for index, (items, runs_on) in enumerate(rows):
        yield Line(None if index else chain.left, Row(tuple(items)), runs_on)


def _pieces(math: Math) -> Iterator[tuple[Math, ...]]:
    """A sum's terms or a product's factors, each after the first with its sign."""
    if not isinstance(math, Row) or math.binding not in (Binding.SUM, Binding.PRODUCT):
        yield (math,)
        return
    yield (math.items[0],)
    for sign, item in zip(math.items[1::2], math.items[2::2], strict=True):
        yield (sign, item) if math.binding == Binding.SUM else (Sign("×"), item)


def ems(math: Math) -> float:
    """A slightly generous estimate of the typeset width, in ems."""
    match math:
        case Digits(text):
            return 0.5 * len(text) - 0.22 * (not text.isdigit())
        case Name(text, _, face):
            each = 0.52 if face == "upright" else 0.58
            return sum(0.8 if letter.isupper() else each for letter in text)
        case Sign(text, spacing):
            return {"around": 1.34, "after": 0.5, "none": 0.75 if text else 0.0}[spacing]
        case Row(items):
            return sum(map(ems, items))
        case Script(base, below, above):
            return ems(base) + 0.05 + 0.75 * max(ems(each) for each in (below, above) if each)
        case Fraction(top, bottom):
            return max(ems(top), ems(bottom)) + 0.3
        case Radical(body):
            return ems(body) + 1.0
        case Fenced(body):
            return ems(body) + (1.8 if is_tall(body) else 0.8)
        case Summation(body):
            return ems(body) + 1.3
        case Grid(rows):
            return sum(max(map(ems, column)) + 1.0 for column in zip(*rows, strict=True)) + 0.6
        case Boxed(body):
            return ems(body) + 0.7


def column_groups(widths: Sequence[float], width: float, repeated: int) -> list[list[int]]:
    """Columns in as few even groups as fit, each starting with the first `repeated` of them."""
    stub, rest = list(range(repeated)), range(repeated, len(widths))
    room = width - sum(widths[:repeated])

    def grouped(most: int) -> list[list[int]]:
        groups: list[list[int]] = []
        for column in rest:
            last = groups[-1] if groups else []
            if not last or len(last) >= most or sum(widths[i] for i in [*last, column]) > room:
                groups.append([])
            groups[-1].append(column)
        return groups

    fewest = grouped(len(widths))
    even = grouped(-(-len(rest) // len(fewest)))
    return [stub + group for group in (even if len(even) == len(fewest) else fewest)]
