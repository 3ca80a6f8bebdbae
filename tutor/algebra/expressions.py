"""Frozen expression trees. Operators build them, and nothing ever simplifies them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from tutor.algebra import values
from tutor.algebra.rounding import as_number
from tutor.algebra.values import Number, Value

# The label of a quantity in a formula that holds for every label.
EACH = "*"


class Expr:
    __slots__ = ()

    def __add__(self, other: Expr | int) -> Expr:
        return Operation("+", self, lift(other))

    def __radd__(self, other: int) -> Expr:
        return Operation("+", lift(other), self)

    def __sub__(self, other: Expr | int) -> Expr:
        return Operation("-", self, lift(other))

    def __rsub__(self, other: int) -> Expr:
        return Operation("-", lift(other), self)

    def __mul__(self, other: Expr | int) -> Expr:
        return Operation("*", self, lift(other))

    def __rmul__(self, other: int) -> Expr:
        return Operation("*", lift(other), self)

    def __truediv__(self, other: Expr | int) -> Expr:
        return Operation("/", self, lift(other))

    def __rtruediv__(self, other: int) -> Expr:
        return Operation("/", lift(other), self)

    def __pow__(self, exponent: int) -> Expr:
        """A whole power. That of -1 is a matrix's inverse."""
        return Power(self, exponent)

    def __neg__(self) -> Expr:
        return NEGATE(self)

    def __abs__(self) -> Expr:
        return ABSOLUTE(self)


_QUANTITIES: dict[tuple[type, str, str], Any] = {}


@dataclass(frozen=True, slots=True, eq=False)
class Quantity(Expr):
    """A named value. The label tells apart those of one kind, as in `prediction@4`."""

    name: str
    label: str = ""

    def __new__(cls, name: str, label: str = "") -> Self:
        # Each exists once, so that the engine's many look-ups hash it by identity.
        found: Self = _QUANTITIES.setdefault((cls, name, label), object.__new__(cls))
        return found

    def __getnewargs__(self) -> tuple[str, str]:
        return self.name, self.label

    @property
    def key(self) -> str:
        return f"{self.name}@{self.label}" if self.label else self.name

    def at(self, label: object) -> Quantity:
        return Quantity(self.name, str(label))

    @staticmethod
    def parse(key: str) -> Quantity:
        name, _, label = key.partition("@")
        return Quantity(name, label)


@dataclass(frozen=True, slots=True, eq=False)
class Variate(Quantity):
    """A quantity with one value for each row of the data."""


@dataclass(frozen=True, slots=True)
class Constant(Expr):
    number: Number


@dataclass(frozen=True, slots=True)
class Operation(Expr):
    operator: Literal["+", "-", "*", "/"]
    left: Expr
    right: Expr


@dataclass(frozen=True, slots=True)
class Power(Expr):
    base: Expr
    exponent: int


@dataclass(frozen=True, slots=True)
class Function:
    """A function that formulas can call. A style spells it, by its name."""

    name: str
    compute: Callable[..., Value]

    def __call__(self, *arguments: Expr | int) -> Expr:
        return Call(self, tuple(map(lift, arguments)))


@dataclass(frozen=True, slots=True)
class Call(Expr):
    function: Function
    arguments: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Sum(Expr):
    """The total of a term over the rows. To the formula around it, it is one operand."""

    term: Expr


NEGATE = Function("negate", values.negate)
ABSOLUTE = Function("abs", values.absolute)
sqrt = Function("sqrt", values.square_root)
ln = Function("ln", values.logarithm)
exp = Function("exp", values.exponential)
transpose = Function("transpose", values.transposed)
entry = Function("entry", values.entry)
_MATRIX = Function("matrix", values.matrix)

_OPERATORS = {"+": values.add, "-": values.subtract, "*": values.multiply, "/": values.divide}


def lift(operand: Expr | int) -> Expr:
    return operand if isinstance(operand, Expr) else Constant(as_number(operand))


def matrix(rows: Sequence[Sequence[Expr]]) -> Expr:
    """A matrix of expressions. As a call, its first argument is the number of columns."""
    return _MATRIX(len(rows[0]), *(cell for row in rows for cell in row))


def evaluate(expression: Expr, operands: Mapping[Expr, Value]) -> Value:
    """The exact value, given one for each leaf. Raises `Undefined` where there is none."""
    if isinstance(expression, Quantity):
        return operands[expression]
    match expression:
        case Operation(operator, left, right):
            return _OPERATORS[operator](evaluate(left, operands), evaluate(right, operands))
        case Constant(number):
            return number.value
        case Power(base, exponent):
            return values.power(evaluate(base, operands), exponent)
        case Call(function, arguments):
            return function.compute(*(evaluate(each, operands) for each in arguments))
    return operands[expression]


def leaves(expression: Expr) -> Iterator[Quantity | Sum]:
    """The operands, from left to right, with repeats."""
    match expression:
        case Quantity() | Sum():
            yield expression
        case Operation(_, left, right):
            yield from leaves(left)
            yield from leaves(right)
        case Power(base):
            yield from leaves(base)
        case Call(_, arguments):
            for argument in arguments:
                yield from leaves(argument)


def rewrite(expression: Expr, change: Callable[[Quantity], Expr]) -> Expr:
    """The same tree with each quantity changed, inside sums too."""
    match expression:
        case Quantity():
            return change(expression)
        case Sum(term):
            return Sum(rewrite(term, change))
        case Operation(operator, left, right):
            return Operation(operator, rewrite(left, change), rewrite(right, change))
        case Power(base, exponent):
            return Power(rewrite(base, change), exponent)
        case Call(function, arguments):
            return Call(function, tuple(rewrite(each, change) for each in arguments))
    return expression


def labelled(quantity: Quantity, label: str) -> Quantity:
    """The quantity with `label` in place of `EACH`."""
    return replace(quantity, label=label) if quantity.label == EACH else quantity
