"""Finds each quantity from what is given, and keeps the working."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import reduce

from tutor.algebra import values
from tutor.algebra.columns import Column, Data
from tutor.algebra.expressions import Expr, Quantity, Sum, Variate, evaluate, leaves
from tutor.algebra.polynomials import Polynomial, expand
from tutor.algebra.values import ONE, Number, Undefined, Value
from tutor.derivation.formulas import Formula, Formulary


class Missing(LookupError):
    """The givens do not determine these quantities."""

    def __init__(self, *quantities: Quantity) -> None:
        super().__init__(*quantities)
        self.quantities = quantities


@dataclass(frozen=True)
class Working:
    """One formula with its operands' values and its own."""

    formula: Formula
    operands: Mapping[Expr, Value]
    value: Value

    @property
    def quantity(self) -> Quantity:
        return self.formula.quantity


class Derivation:
    """Values on demand. Asking for one raises `Missing` or `Undefined` where there is none."""

    def __init__(
        self,
        formulary: Formulary,
        given: Mapping[Quantity, Number | Value],
        data: Data | None = None,
    ) -> None:
        self.formulary, self.given, self.data = formulary, given, data
        self._found: dict[Quantity, Working] = {}
        self._columns: dict[Expr, Column] = {}
        self._cells: dict[tuple[Expr, int], Value] = {}
        self._seeking: set[Quantity] = set()
        self._forward_only = False

    def __getitem__(self, quantity: Quantity) -> Value:
        if quantity in self.given:
            given = self.given[quantity]
            return given.value if isinstance(given, Number) else given
        return self.working(quantity).value

    def get(self, quantity: Quantity) -> Value | None:
        try:
            return self[quantity]
        except (Missing, Undefined):
            return None

    def assuming(
        self, given: Mapping[Quantity, Number | Value], formulas: Iterable[Formula] = ()
    ) -> Derivation:
        """The same problem with more values given, or with more formulas to use."""
        more = tuple(formulas)
        formulary = self.formulary + more if more else self.formulary
        return Derivation(formulary, {**self.given, **given}, self.data)

    def supposing(self, quantity: Quantity, value: Value) -> Derivation:
        """With one more given, on which nothing found so far rests, so that all of it is kept."""
        derivation = self.assuming({quantity: value})
        derivation._found.update(self._found)
        return derivation

    def working(self, quantity: Quantity) -> Working:
        """The working of a quantity that is not given, by the first formula that applies."""
        if quantity not in self._found:
            if quantity in self._seeking:
                raise Missing(quantity)
            self._seeking.add(quantity)
            try:
                self._found[quantity] = self._seek(quantity)
            finally:
                self._seeking.remove(quantity)
        return self._found[quantity]

    def apply(self, formula: Formula) -> Working:
        """The working by this formula, whichever the style prefers."""
        operands: dict[Expr, Value] = {
            leaf: self.total(leaf.term) if isinstance(leaf, Sum) else self[leaf]
            for leaf in formula.operands
        }
        return Working(formula, operands, evaluate(formula.expression, operands))

    def value_of(self, expression: Expr) -> Value:
        return self.apply(Formula(Quantity(""), expression)).value

    def needs(self, formula: Formula) -> list[Quantity]:
        """The quantities that the formula uses directly, those inside its sums included."""
        direct = (each for leaf in formula.operands for each in self._scalars(leaf))
        return sorted(dict.fromkeys(direct), key=self.formulary.place)

    def lineage(self, quantities: Iterable[Quantity]) -> list[Quantity]:
        """These quantities and all that they rest on, each after what it needs."""
        order: dict[Quantity, None] = {}

        def visit(quantity: Quantity) -> None:
            if quantity not in order and quantity not in self.given:
                for need in self.needs(self.working(quantity).formula):
                    visit(need)
            order[quantity] = None

        for quantity in quantities:
            visit(quantity)
        return list(order)

    def total(self, term: Expr) -> Value:
        polynomial, data = self._expand(term), self.rows
        parts = (values.multiply(each, data.total(key)) for key, each in polynomial.items())
        return reduce(values.add, parts)

    def column(self, term: Expr) -> Column:
        """The term's value in every row."""
        if isinstance(term, Variate) and term in self.rows.columns:
            return self.rows[term]
        if term not in self._columns:
            self._columns[term] = self.rows.column(self._expand(term))
        return self._columns[term]

    def cell(self, term: Expr, row: int) -> Value:
        """The term's value in one row. Unlike a total's term, it need not be a polynomial."""
        if isinstance(term, Variate):
            if term in self.rows.columns:
                return self.rows[term][row]
            if term in self._columns and self._columns[term].exact:
                return self._columns[term][row]
            return self.cell(self.definition(term), row)
        if isinstance(term, Quantity):
            return self[term]
        if (term, row) not in self._cells:
            operands: dict[Expr, Value] = {leaf: self.cell(leaf, row) for leaf in leaves(term)}
            self._cells[term, row] = evaluate(term, operands)
        return self._cells[term, row]

    def definition(self, variate: Variate) -> Expr:
        for formula in self.formulary[variate]:
            return formula.expression
        raise Missing(variate)

    @property
    def rows(self) -> Data:
        if self.data is None:
            raise Missing(Variate("data"))
        return self.data

    def _seek(self, quantity: Quantity) -> Working:
        formulas = self.formulary[quantity]
        inherited = self._forward_only
        # Keeping the exception itself would tie every caller's frame into a cycle.
        undefined = None
        try:
            # With data every route is forward. A summary may need a second, backward search.
            for forward_only in (True,) if inherited or self.data else (True, False):
                self._forward_only = forward_only
                for formula in formulas:
                    if formula.backward and forward_only:
                        continue
                    try:
                        return self.apply(formula)
                    except Undefined as reason:
                        undefined = reason.args
                    except Missing:
                        pass
        finally:
            self._forward_only = inherited
        raise Missing(quantity) if undefined is None else Undefined(*undefined)

    def _expand(self, term: Expr) -> Polynomial:
        columns = self.rows.columns

        def leaf(quantity: Quantity) -> Polynomial:
            if not isinstance(quantity, Variate):
                return {(): self[quantity]}
            if quantity in columns:
                return {(quantity,): ONE}
            return expand(self.definition(quantity), leaf)

        return expand(term, leaf)

    def _scalars(self, expression: Expr) -> Iterator[Quantity]:
        for leaf in (expression,) if isinstance(expression, Quantity) else leaves(expression):
            if isinstance(leaf, Sum):
                yield from self._scalars(leaf.term)
            elif not isinstance(leaf, Variate):
                yield leaf
            elif leaf not in self.rows.columns:
                yield from self._scalars(self.definition(leaf))
