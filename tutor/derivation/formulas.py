"""A formula is written once. Its symbols, substitution and value all come from that definition."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from tutor.algebra.expressions import EACH, Expr, Quantity, Sum, labelled, leaves, rewrite


@dataclass(frozen=True)
class Formula:
    quantity: Quantity
    expression: Expr
    # What a style calls this way of finding the quantity, where there are several.
    method: str = ""
    # Solved for an input, as Σx = n·x̄ is. Used only where no forward formula applies.
    backward: bool = False
    # How much of the working is worth printing: a table look-up has no symbolic form.
    shows: Literal["all", "numbers", "nothing"] = "all"

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.quantity, self.expression))

    @cached_property
    def operands(self) -> tuple[Quantity | Sum, ...]:
        return tuple(dict.fromkeys(leaves(self.expression)))

    def at(self, label: str) -> Formula:
        """This formula for one label, if it was written for each."""
        if self.quantity.label != EACH:
            return self
        expression = rewrite(self.expression, lambda leaf: labelled(leaf, label))
        return replace(self, quantity=labelled(self.quantity, label), expression=expression)


class Formulary:
    """The formulas for each quantity: the preferred methods first, then in the order written."""

    def __init__(self, formulas: Iterable[Formula], methods: Collection[str] = ()) -> None:
        self.formulas = tuple(formulas)
        self.methods = methods
        names = dict.fromkeys(formula.quantity.name for formula in self.formulas)
        self._places = {name: place for place, name in enumerate(names)}
        self._written: dict[Quantity, list[Formula]] = {}
        for formula in sorted(self.formulas, key=lambda each: each.method not in methods):
            self._written.setdefault(formula.quantity, []).append(formula)

    def __getitem__(self, quantity: Quantity) -> list[Formula]:
        if quantity in self._written or not quantity.label:
            return self._written.get(quantity, [])
        general = self._written.get(replace(quantity, label=EACH), [])
        self._written[quantity] = [formula.at(quantity.label) for formula in general]
        return self._written[quantity]

    def place(self, quantity: Quantity) -> int:
        """Where its first formula stands, so that x̄ is worked before ȳ whichever is met first."""
        return self._places.get(quantity.name, -1)

    def __add__(self, more: Iterable[Formula]) -> Formulary:
        return Formulary((*self.formulas, *more), self.methods)
