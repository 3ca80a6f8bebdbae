"""Reads an exercise's `variants`: the rules that its versions are drawn by."""

from dataclasses import dataclass

from tutor.algebra.values import Number
from tutor.inputs.options import whole
from tutor.inputs.yamlfile import Node

MOST_ROWS = 200


@dataclass(frozen=True)
class Range:
    low: Number
    high: Number


@dataclass(frozen=True)
class Variants:
    n: int | None = None
    x: Range | None = None
    y: Range | None = None
    slope: Range | None = None
    intercept: Range | None = None
    r: Range | None = None


def read_variants(node: Node) -> Variants:
    entries = node.mapping(("n", "x", "y", "slope", "intercept", "r"))
    size = entries.pop("n", None)
    n = whole(size.text(), size.where, 3, MOST_ROWS) if size else None
    return Variants(n, **{key: _range(each) for key, each in entries.items()})


def _range(node: Node) -> Range:
    ends = node.mapping(("from", "to"))
    if len(ends) < 2:
        raise node.error("A range needs both 'from' and 'to'.")
    return Range(*sorted((each.number() for each in ends.values()), key=lambda end: end.value))
