"""Number rules 1, 2 and 5: how many digits a value is printed with, and in what form."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal

from sympy import ImmutableMatrix, Rational

from tutor.algebra import values
from tutor.algebra.rounding import (
    EXACT,
    is_exactly,
    magnitude,
    places_of,
    terminating_places,
    to_places,
)
from tutor.algebra.values import Number, Scalar, Surd, Value, rational
from tutor.render.layout.nodes import (
    BESIDE,
    TIMES,
    Binding,
    Digits,
    Fraction,
    Grid,
    Math,
    Radical,
    Row,
    Script,
    Sign,
)

PLACES, SIGNIFICANT, PLACES_IN_FULL = 4, 4, 8
# Rounded values outside these powers of ten are written with × 10ⁿ.
SMALLEST, LARGEST = -6, 11
# An exact value with more digits than this before its point would not fit a line.
LARGEST_IN_FULL = 24
_MOST_REMEMBERED = 2_000


@dataclass(frozen=True, slots=True)
class Numeral:
    """A value as printed."""

    math: Math
    # What a reader who typed it into a calculator would have.
    reads_as: Value
    exact: bool
    # The decimal, unless it is a fraction, a radical or a matrix.
    decimal: Decimal | None = None


@dataclass(frozen=True)
class Numerals:
    decimal_comma: bool = False
    # Rstat's habits: four places even where the decimal ends, no trailing zeros, and a hyphen.
    printout: bool = False
    _known: dict[tuple[object, ...], Numeral] = field(default_factory=dict, compare=False)

    @property
    def negative(self) -> Sign:
        return Sign("-" if self.printout else "−", "none")

    def of(self, value: Number | Value, extra: int = 0) -> Numeral:
        """By the default rule, with `extra` more digits if it has to be rounded."""
        key = type(value), value, extra
        found = self._known.get(key)
        if found is None:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            found = self._known[key] = self._of(value, extra)
        return found

    def _of(self, value: Number | Value, extra: int) -> Numeral:
        if isinstance(value, Number):
            return self.typed(value)
        if isinstance(value, ImmutableMatrix):
            return self._matrix([[self.of(each, extra) for each in row] for row in value.tolist()])
        ends, size = terminating_places(value), magnitude(value)
        limit = PLACES if self.printout else PLACES_IN_FULL
        if ends is not None and ends <= limit and size <= LARGEST_IN_FULL:
            return self.decimal(to_places(value, ends), value, scientific=False)
        return self.rounded(value, self.default_places(value) + extra)

    def default_places(self, value: Scalar) -> int:
        size = magnitude(value)
        if not SMALLEST <= size <= LARGEST:
            return PLACES - size
        if self.printout and size >= -3:
            return PLACES
        return max(PLACES, SIGNIFICANT - 1 - size)

    def answer(self, value: Number | Value, digits: int | None, extra: int = 0) -> Numeral:
        """Rounded to the places asked for, or further where that would print it as 0."""
        if digits is None or isinstance(value, Number | ImmutableMatrix):
            return self.of(value, extra)
        if magnitude(value) > LARGEST:
            return self.of(value, extra)
        if values.sign(value) and not to_places(value, digits):
            digits = 1 - magnitude(value)
        return self.rounded(value, digits + extra)

    def rounded(self, value: Scalar, places: int) -> Numeral:
        shown = to_places(value, places)
        if self.printout or not shown or is_exactly(shown, value):
            shown = EXACT.normalize(shown)
        size = shown.adjusted() if shown else 0
        in_full = is_exactly(shown, value) and places_of(shown) <= PLACES_IN_FULL
        scientific = size > LARGEST_IN_FULL if in_full else not SMALLEST <= size <= LARGEST
        return self.decimal(shown, value, scientific)

    def typed(self, number: Number) -> Numeral:
        if number.places is None:
            return self.fraction(number.value)
        shown = to_places(number.value, number.places)
        size = shown.adjusted() if shown else 0
        scientific = size < -PLACES_IN_FULL or (size > LARGEST and number.places < 0)
        return self.decimal(shown, number.value, scientific)

    def in_full(self, value: Value) -> Numeral:
        """Exactly: as its decimal if that ends, else as its fraction or radical."""
        if isinstance(value, ImmutableMatrix):
            return self._matrix([[self.in_full(each) for each in row] for row in value.tolist()])
        ends = terminating_places(value)
        if ends is None:
            return self.fraction(value)
        shown = EXACT.normalize(to_places(value, ends))
        size = shown.adjusted() if shown else 0
        return self.decimal(shown, value, not -PLACES_IN_FULL <= size <= LARGEST_IN_FULL)

    def fraction(self, value: Rational | Surd) -> Numeral:
        size = values.absolute(value)
        math = self._radical(size) if isinstance(size, Surd) else self._ratio(size)
        return Numeral(self._signed(math, values.sign(value) < 0), value, True)

    def decimal(self, shown: Decimal, value: Scalar, scientific: bool) -> Numeral:
        size = shown.copy_abs()
        power = size.adjusted() if scientific else 0
        text = format(EXACT.scaleb(size, -power), "f")
        math: Math = Digits(text.replace(".", ",") if self.decimal_comma else text)
        if scientific:
            exponent = self._signed(Digits(str(abs(power))), power < 0)
            math = Row((math, TIMES, Script(Digits("10"), None, exponent)), Binding.SCIENTIFIC)
        # An inexact value is 0 only when it has cancelled entirely.
        exact = is_exactly(shown, value) or not values.sign(value)
        return Numeral(self._signed(math, shown < 0), rational(shown), exact, shown)

    def _signed(self, math: Math, negative: bool) -> Math:
        return Row((self.negative, math), Binding.SIGNED) if negative else math

    def _ratio(self, size: Rational) -> Math:
        top, bottom = (Digits(str(Decimal(each))) for each in (size.p, size.q))
        return top if size.q == 1 else Fraction(top, bottom, compact=True)

    def _radical(self, size: Surd) -> Math:
        square = size.signed_square
        if square.p * square.q > 10**12:
            return Radical(self._ratio(square))
        coefficient, root = values.to_sympy(size).as_coeff_Mul()
        top: Math = Radical(self._ratio(root**2))
        if coefficient.p != 1:
            top = Row((Digits(str(coefficient.p)), BESIDE, top), Binding.PRODUCT)
        return top if coefficient.q == 1 else Fraction(top, Digits(str(coefficient.q)))

    @staticmethod
    def _matrix(cells: list[list[Numeral]]) -> Numeral:
        grid = Grid(tuple(tuple(cell.math for cell in row) for row in cells))
        read = ImmutableMatrix([[cell.reads_as for cell in row] for row in cells])
        return Numeral(grid, read, all(cell.exact for row in cells for cell in row))
