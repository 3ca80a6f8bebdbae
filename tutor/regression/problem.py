"""What is given and what is asked."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from sympy import Rational

from tutor.algebra.columns import Data
from tutor.algebra.expressions import Quantity
from tutor.algebra.values import Number

Tail = Literal["two", "left", "right"]
Pair = tuple[Number, Number]
_NOUGHT, _FIVE_PERCENT = Number(Rational(0), 0), Number(Rational(1, 20), 2)


@dataclass(frozen=True)
class Noun:
    one: str
    many: str


@dataclass(frozen=True)
class Variable:
    """What a column measures. With no name, sentences use its letter."""

    name: str = ""
    unit: Noun | None = None
    # The values count thousands, say, of the unit.
    scale: Rational = 1
    # A currency's sign, where the unit's name does not settle it.
    symbol: str = ""
    # The author's bounds on what is possible.
    minimum: Number | None = None
    maximum: Number | None = None
    # The name takes a plural verb, as "sales" does.
    plural: bool = False


@dataclass(frozen=True)
class Point:
    """A place to predict at: one value for each predictor, and the label of its quantities."""

    label: str
    coordinates: tuple[Number, ...]


@dataclass(frozen=True)
class Line:
    slope: Number
    intercept: Number


@dataclass(frozen=True)
class Model:
    """The shape of what is fitted. The default is the straight line."""

    degree: int = 1
    through_origin: bool = False
    transform: Literal["", "exponential", "power", "logarithmic"] = ""


@dataclass(frozen=True)
class Part:
    """One thing asked for, with its options. The command line's options make one too."""

    kind: str = ""
    at: tuple[Point, ...] = ()
    compare: tuple[Line, ...] = ()
    alpha: Number = _FIVE_PERCENT
    tail: Tail = "two"
    slope0: Number = _NOUGHT
    rho0: Number = _NOUGHT
    calculus: bool | None = None
    # For a residual: the row, counted from 1, or the value observed at the point.
    row: int | None = None
    observed: Number | None = None
    # Pairs that leave and join the data. One of each is a correction.
    remove: tuple[Pair, ...] = ()
    add: tuple[Pair, ...] = ()
    # Values of y to estimate x at, in the regression of x on y.
    at_y: tuple[Point, ...] = ()
    # The terms, by name or number, that a smaller model leaves out.
    drop: tuple[str, ...] = ()
    # The term, by name or number, whose coefficient is tested or estimated. With none, each is.
    term: str = ""
    ask: str = ""
    note: str = ""
    points: Number | None = None
    digits: int | None = None
    tolerance: Number | None = None


@dataclass(frozen=True)
class Problem:
    """Either data or givens, with the nouns and the parts."""

    data: Data | None = None
    given: Mapping[Quantity, Number] = field(default_factory=dict)
    predictors: tuple[Variable, ...] = (Variable(),)
    y: Variable = Variable()
    model: Model = Model()
    subject: Noun | None = None
    title: str = ""
    story: str = ""
    # Credit for public data.
    source: str = ""
    parts: tuple[Part, ...] = ()
    # What the reader should know of how the input was read, such as the rows dropped.
    notes: tuple[str, ...] = ()

    @property
    def family(self) -> Literal["line", "origin", "matrix", "transformed"]:
        """Which set of formulas the problem is worked by."""
        if self.model.transform:
            return "transformed"
        if self.model.degree > 1 or len(self.predictors) > 1:
            return "matrix"
        return "origin" if self.model.through_origin else "line"

    @property
    def x(self) -> Variable:
        return self.predictors[0]
