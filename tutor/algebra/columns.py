"""Columns of exact numbers, held as integers over one denominator so that totals are fast."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from math import lcm
from operator import mul

from sympy import Rational

from tutor.algebra.expressions import Variate
from tutor.algebra.rounding import as_number, magnitude, to_places
from tutor.algebra.values import INEXACT, Number, Scalar, inexact, ratio, rational

# The variates that a term multiplies, in a fixed order: x²y is (x, x, y).
Monomial = tuple[Variate, ...]


@dataclass(frozen=True, eq=False)
class Column:
    numerators: Sequence[int]
    denominator: int
    # Each cell's `Number.places`. A computed column has none.
    places: Sequence[int | None] | None = None
    exact: bool = True

    @staticmethod
    def of(numbers: Sequence[Number]) -> Column:
        denominator = lcm(*{number.value.q for number in numbers})
        numerators = [number.value.p * (denominator // number.value.q) for number in numbers]
        return Column(numerators, denominator, [number.places for number in numbers])

    @staticmethod
    def approximating(cells: Sequence[Scalar]) -> Column:
        """A column of inexact values, such as logarithms."""
        places = max(0, INEXACT.prec - 1 - max(map(magnitude, cells)))
        numerators = [int(to_places(cell, places).scaleb(places, INEXACT)) for cell in cells]
        return Column(numerators, 10**places, exact=False)

    def __len__(self) -> int:
        return len(self.numerators)

    def __getitem__(self, row: int) -> Rational | Decimal:
        value = ratio(self.numerators[row], self.denominator)
        return value if self.exact else inexact(value)

    def number(self, row: int) -> Number:
        """The cell as it was typed."""
        value = ratio(self.numerators[row], self.denominator)
        return as_number(value) if self.places is None else Number(value, self.places[row])

    def numbers(self) -> list[Number]:
        return [self.number(row) for row in range(len(self))]

    @cached_property
    def lowest(self) -> Number:
        return self.number(self.numerators.index(min(self.numerators)))

    @cached_property
    def highest(self) -> Number:
        return self.number(self.numerators.index(max(self.numerators)))

    @cached_property
    def precision(self) -> int | None:
        """The most places that a cell was typed with, or None for fractions and computed cells."""
        seen = {None} if self.places is None else set(self.places)
        return None if None in seen else max(places or 0 for places in seen)

    def rows_with(self, value: Rational) -> list[int]:
        wanted, remainder = divmod(value.p * self.denominator, value.q)
        return [] if remainder else [i for i, top in enumerate(self.numerators) if top == wanted]


@dataclass(frozen=True, eq=False)
class Data:
    """Columns of equal length."""

    columns: Mapping[Variate, Column]
    # What the source calls each row, such as a state's name. May be empty.
    labels: Sequence[str] = ()
    _totals: dict[Monomial, Scalar] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def __getitem__(self, variate: Variate) -> Column:
        return self.columns[variate]

    @cached_property
    def typed(self) -> dict[Variate, Column]:
        """The columns that were given, in their order, without those computed from them."""
        return {key: each for key, each in self.columns.items() if each.places is not None}

    def total(self, monomial: Monomial) -> Scalar:
        monomial = tuple(sorted(monomial, key=lambda variate: variate.key))
        if monomial not in self._totals:
            numerators, denominator = self._product(monomial)
            total = Rational(sum(numerators), denominator)
            self._totals[monomial] = total if self._is_exact(monomial) else inexact(total)
        return self._totals[monomial]

    def column(self, polynomial: Mapping[Monomial, Scalar]) -> Column:
        """The polynomial's value in every row, in integer arithmetic."""
        terms: list[tuple[Rational, Iterable[int]]] = []
        exact = True
        for monomial, coefficient in polynomial.items():
            exact &= isinstance(coefficient, Rational) and self._is_exact(monomial)
            if not isinstance(coefficient, Rational):
                coefficient = rational(inexact(coefficient))
            numerators, denominator = self._product(monomial)
            terms.append((coefficient / denominator, numerators))
        common = lcm(*(weight.q for weight, _ in terms))
        scaled = [map(int(weight * common).__mul__, cells) for weight, cells in terms]
        return Column(list(map(sum, zip(*scaled, strict=True))), common, exact=exact)

    def _is_exact(self, monomial: Monomial) -> bool:
        return all(self.columns[variate].exact for variate in monomial)

    def _product(self, monomial: Monomial) -> tuple[Iterator[int], int]:
        if not monomial:
            return iter([1] * len(self)), 1
        first, *others = (self.columns[variate] for variate in monomial)
        numerators, denominator = iter(first.numerators), first.denominator
        for column in others:
            numerators = map(mul, numerators, column.numerators)
            denominator *= column.denominator
        return numerators, denominator
