"""Collects what one passage of a solution shows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sympy import Rational

from tutor.algebra import values
from tutor.algebra.expressions import Quantity
from tutor.algebra.values import Undefined, Value
from tutor.derivation.engine import Derivation, Missing, Working
from tutor.derivation.formulas import Formula
from tutor.regression import quantities as q
from tutor.regression.problem import Part, Problem
from tutor.styles import Style

# What a passage's template is told: findings, tables, equations, and figures yet to be drawn.
Facts = dict[str, Any]
# A quantity with its value, since two parts may find one quantity at two levels of α.
Shown = set[tuple[Quantity, Value]]
# A lone step need not work these out again from the start. The rest it has to.
_HAS_A_STEP = {q.sum_x, q.sum_y, q.sum_xx, q.sum_xy, q.sum_yy, q.xtx, q.xty}
_HAS_A_STEP.update(*q.HOMES.values())


@dataclass(frozen=True)
class Passage:
    """The smallest piece of a solution. One template words it."""

    kind: str
    part: Part
    derivation: Derivation
    workings: tuple[Working, ...] = ()
    # The answers, which are rounded as asked and can be graded.
    asked: tuple[Quantity, ...] = ()
    used: tuple[Quantity, ...] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)
    # Why the passage does not exist for this data, such as "constant-y".
    obstacle: str = ""
    # What the givens leave undetermined.
    missing: tuple[Quantity, ...] = ()
    # Shown only because a later passage needs it.
    supporting: bool = False


@dataclass(frozen=True)
class Step:
    """Passages under one heading: a numbered step of a trace, or a lettered part of a key."""

    name: str
    number: int | None
    passages: tuple[Passage, ...]
    part: Part | None = None


class Recorder:
    def __init__(
        self,
        problem: Problem,
        style: Style,
        part: Part,
        derivation: Derivation,
        shown: Shown,
        thorough: bool,
    ) -> None:
        self.problem, self.style, self.part, self.derivation = problem, style, part, derivation
        self.shown = set(shown)
        # A key shows all that a result rests on, and a lone step only what it directly needs.
        self.thorough = thorough
        self.workings: list[Working] = []
        self.asked: list[Quantity] = []
        self.used: list[Quantity] = []
        self.missing: list[Quantity] = []

    def __getitem__(self, quantity: Quantity) -> Value:
        """A value that the passage uses without working it out."""
        value = self.derivation[quantity]
        self.used.append(quantity)
        return value

    def count(self, quantity: Quantity) -> int:
        """A value that is a whole number, such as degrees of freedom."""
        whole: Rational = self[quantity]
        return int(whole)

    def work(self, *quantities: Quantity) -> None:
        """Show each one's working, after that of what it needs."""
        for quantity in quantities:
            if quantity in self.derivation.given:
                self._keep(Working(Formula(quantity, quantity), {}, self[quantity]))
            else:
                self.apply(self.derivation.working(quantity).formula)

    def ask(self, *quantities: Quantity) -> None:
        self.work(*quantities)
        self.asked += quantities

    def ask_what_exists(self, *quantities: Quantity) -> None:
        """Like `ask`, but content with some of them when the givens allow no more.

        All that they need comes first, so that they stand together.
        """
        derivation, absent = self.derivation, []
        for quantity in quantities:
            try:
                if quantity not in derivation.given:
                    needs = derivation.needs(derivation.working(quantity).formula)
                    self.need(*(each for each in needs if each not in quantities))
            except Missing:
                absent.append(quantity)
        if len(absent) == len(quantities):
            raise Missing(*absent)
        self.ask(*(each for each in quantities if each not in absent))
        self.missing += absent

    def apply(self, formula: Formula) -> None:
        """Show the working by this formula."""
        working = self.derivation.apply(formula)
        self.need(*self.derivation.needs(formula))
        self._keep(working)

    def need(self, *quantities: Quantity) -> None:
        """Show the working of those that the reader has not yet seen."""
        for quantity in self.derivation.lineage(quantities) if self.thorough else quantities:
            value = self[quantity]
            if quantity in self.derivation.given or (quantity, value) in self.shown:
                continue
            working = self.derivation.working(quantity)
            needs = self.derivation.needs(working.formula)
            if working.formula.shows == "nothing":
                self.need(*needs)
            elif quantity not in _HAS_A_STEP:
                self.need(*(each for each in needs if each not in _HAS_A_STEP))
            self._keep(working)

    def tabulated(self, quantities: Iterable[Quantity]) -> None:
        """Count these as shown: they stand in the passage's table."""
        self.shown.update((quantity, self[quantity]) for quantity in quantities)

    def require(self, *quantities: Quantity) -> None:
        """Give the passage up, before any working, unless all of these can be found."""
        try:
            for quantity in quantities:
                self.derivation[quantity]
        except Missing:
            raise Missing(*quantities) from None

    def require_scatter(self) -> None:
        """Tests and intervals exist only where the points stray from the fit."""
        if values.sign(self.derivation[q.s]) == 0:
            raise Undefined

    def passage(self, kind: str, facts: Facts) -> Passage:
        recorded = tuple(self.workings), tuple(self.asked), tuple(self.used)
        return Passage(kind, self.part, self.derivation, *recorded, facts, "", tuple(self.missing))

    def _keep(self, working: Working) -> None:
        self.used += [*self.derivation.needs(working.formula), working.quantity]
        self.shown.add((working.quantity, working.value))
        if working.formula.shows != "nothing" and working not in self.workings:
            self.workings.append(working)


# Records a passage and returns its facts, or None where the passage has no place.
Recording = Callable[[Recorder], Facts | None]
