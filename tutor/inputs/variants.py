"""Reads an exercise's `variants`: the rules that its versions are drawn by."""

from dataclasses import dataclass

from tutor.algebra.rounding import typed_text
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


def stated(name: str, rule: Range) -> str:
    """The rule as a message names it."""
    return f"'{name}' from {typed_text(rule.low)} to {typed_text(rule.high)}"


def read_variants(node: Node) -> Variants:
    entries = node.mapping(("n", "x", "y", "slope", "intercept", "r"))
    size = entries.pop("n", None)
    n = whole(size.text(), size.where, 3, MOST_ROWS) if size else None
    rules = Variants(n, **{key: _range(each) for key, each in entries.items()})
    for key in ("x", "y", "r"):
        rule = getattr(rules, key)
        if rule and rule.low.value == rule.high.value:
            raise entries[key].error(f"{stated(key, rule)} leaves no room. Widen the range.")
    if rules.r and max(-rules.r.low.value, rules.r.high.value) > 1:
        raise entries["r"].error(f"{stated('r', rules.r)} is not possible: r lies from -1 to 1.")
    if rules.r and rules.slope and not _signs(rules.r) & _signs(rules.slope):
        raise entries["r"].error(
            f"{stated('r', rules.r)} and {stated('slope', rules.slope)} cannot both hold, "
            "since r has the sign of the slope. Change one of them."
        )
    return rules


def _range(node: Node) -> Range:
    ends = node.mapping(("from", "to"))
    if len(ends) < 2:
        raise node.error("A range needs both 'from' and 'to'.")
    rule = Range(*sorted((each.number() for each in ends.values()), key=lambda end: end.value))
    if rule.low.places is None or rule.high.places is None:
        raise node.error("Write the ends of a range as decimals.")
    return rule


def _signs(rule: Range) -> set[bool]:
    return {bool(end.value > 0) for end in (rule.low, rule.high) if end.value}
