"""What a wording template can say within a line: symbols, numbers, statements and amounts."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace

from sympy import ImmutableMatrix, Rational

from tutor.algebra import values
from tutor.algebra.expressions import Expr, Quantity, Variate
from tutor.algebra.rounding import magnitude, places_of, terminating_places, to_places
from tutor.algebra.values import Number, Value
from tutor.derivation.engine import Derivation
from tutor.derivation.records import Curve, Equation, Identity
from tutor.regression import quantities as q
from tutor.render.document import Inline, Strong
from tutor.render.layout import equations, working
from tutor.render.layout.breaking import whole
from tutor.render.layout.nodes import ABOUT, EQUALS, Digits, Math, Row, Sign
from tutor.render.layout.numerals import Numeral, Numerals
from tutor.render.layout.symbols import Symbols
from tutor.render.layout.working import TINY_P, Chain
from tutor.render.scribe import NewParagraph, Scribe
from tutor.render.settings import Settings
from tutor.styles import Style

# A quantity or its key, a number as typed, or a value.
Amount = str | Quantity | Number | Value
_MOST_EXTRA_DIGITS = 24
_OTHER_END = {"low": "high", "high": "low"}
_AT_MOST_ONE = ("r", "r_squared", "adjusted_r_squared", "spearman")


class Said(str):
    """The token of a piece of mathematics, which can go into a larger one."""

    math: Math


class SaidNumber(Said):
    numeral: Numeral
    value: Value

    @property
    def exact(self) -> bool:
        return self.numeral.exact

    @property
    def is_one(self) -> bool:
        return self.math == Digits("1")


class Vocabulary:
    def __init__(
        self,
        scribe: Scribe,
        style: Style,
        settings: Settings,
        derivation: Derivation,
        symbols: Symbols,
        digits: int | None = None,
    ) -> None:
        self.scribe, self.style, self.settings = scribe, style, settings
        self.derivation, self.symbols, self.digits = derivation, symbols, digits
        self.numerals: Numerals = symbols.numerals

    def sym(self, expression: str | Expr | Identity) -> Said:
        """A quantity's symbol, or an expression or identity in symbols."""
        if isinstance(expression, Identity):
            return self._say(whole(working.stated(self.symbols, expression)))
        if isinstance(expression, str):
            variate = Variate(expression)
            is_variate = self.derivation.formulary[variate] or expression in ("x", "y")
            expression = variate if is_variate else Quantity.parse(expression)
        return self._say(self.symbols.lay_out(expression))

    def math(self, notation: str, *arguments: Said) -> Said:
        """Notation such as `H_0: #1 = #2`, around pieces already said."""
        return self._say(self.symbols.notation(notation, *(each.math for each in arguments)))

    def val(self, amount: Amount) -> SaidNumber:
        """A number with its usual digits."""
        return self._number(self._find(amount), None)

    def ans(self, amount: Amount) -> SaidNumber:
        """A number with the digits asked for."""
        return self._number(self._find(amount), self._digits_of(amount))

    def _digits_of(self, amount: Amount) -> int | None:
        quantity = Quantity.parse(amount) if isinstance(amount, str) else amount
        return self.digits_for(quantity) if isinstance(quantity, Quantity) else self.digits

    def digits_for(self, answer: Quantity) -> int | None:
        """The digits asked for, or more where with those the answer would mislead."""
        digits, value = self.digits, self.derivation.get(answer)
        if value is None or isinstance(value, ImmutableMatrix):
            return digits
        found = self._rival(answer, value)
        if found is None:
            return digits
        rival, is_printed = found
        side = values.compare(value, rival)
        for _ in range(_MOST_EXTRA_DIGITS):
            shown = self.numerals.answer(rival, digits).reads_as if is_printed else rival
            if values.compare(self.numerals.answer(value, digits).reads_as, shown) == side:
                break
            digits = 1 + (self.numerals.default_places(value) if digits is None else digits)
        return digits

    def _rival(self, answer: Quantity, value: Value) -> tuple[Value, bool] | None:
        """What the answer must stay on its side of, and whether that is printed to its digits."""
        if answer.name.startswith("p_"):
            return self.derivation[q.alpha], False
        if self.numerals.printout:
            return None
        stem, _, end = answer.name.rpartition("_")
        if end in _OTHER_END:
            other = self.derivation.get(Quantity(f"{stem}_{_OTHER_END[end]}", answer.label))
            return None if other is None else (other, True)
        if self.digits is None and answer.name in _AT_MOST_ONE:
            return Rational(values.sign(value)), False
        return None

    def size(self, amount: Amount) -> SaidNumber:
        """An answer without its sign."""
        found = self._find(amount)
        if isinstance(found, Number):
            return self._number(replace(found, value=abs(found.value)), None)
        return self._number(values.absolute(found), self._digits_of(amount))

    def percent(self, amount: Amount) -> SaidNumber:
        """A proportion as a percentage, to the same digits."""
        share = self.ans(amount)
        shown = self.numerals.answer(share.value, self.digits).decimal
        places = max(places_of(shown) - 2, 0) if shown else 0
        value = values.multiply(Rational(100), share.value)
        if not -4 <= magnitude(value) <= 6:
            return self.val(value)
        if self.digits is None and share.exact:
            places = min(places, max(2, 3 - magnitude(value)))
        # Neither none nor all, unless that is so.
        while to_places(value, places) in (0, 100) and _differs(share.value, 0, 1):
            places += 1
        return self._said_number(self.numerals.rounded(value, places), value)

    def eq(self, key: str | Quantity, answer: bool = True) -> Said:
        """A symbol with its value, as in r ≈ −0.8187."""
        quantity = Quantity.parse(key) if isinstance(key, str) else key
        left = self.symbols.symbol(quantity)
        if working.is_tiny_p(quantity, self.derivation[quantity], self.numerals):
            return self._say(Row((left, *self._tiny_p().items)))
        number = self.ans(quantity) if answer else self.val(quantity)
        sign = EQUALS if number.exact or self.numerals.printout else ABOUT
        return self._say(Row((left, sign, number.math)))

    def apart(self, first: Amount, second: Amount) -> tuple[SaidNumber, SaidNumber]:
        """Two unequal values, with digits enough to tell them apart."""
        found = self._find(first), self._find(second)
        for extra in range(200):
            shown = [self.numerals.of(each, extra) for each in found]
            if shown[0].reads_as != shown[1].reads_as:
                break
        return self._said_number(shown[0], found[0]), self._said_number(shown[1], found[1])

    def p_value(self, key: str) -> Said:
        quantity = Quantity.parse(key)
        tiny = working.is_tiny_p(quantity, self.derivation[quantity], self.numerals)
        return self._say(self._tiny_p()) if tiny else self.val(quantity)

    def inline(self, equation: Equation | Curve) -> Said:
        return self._say(whole(self.chain_of(equation)))

    def gained_digits(self, equation: Equation) -> bool:
        """Whether the equation needed more digits than an answer has."""
        return self._coefficients(equation) != self._coefficients(replace(equation, precision=None))

    def scaled(self, number: SaidNumber, scale: Rational | int, currency: str = "") -> str:
        """24.63 thousand as "24,630" or "$24,630", no more precise than the number shown."""
        shown, value = number.numeral.decimal, values.multiply(number.value, Rational(scale))
        if shown is None or not -4 <= magnitude(value) <= 20:
            return ""
        places = places_of(shown) - magnitude(Rational(scale))
        if number.exact:
            places = terminating_places(value) or 0
        if currency and places == 1:
            # An amount in hundreds is shown in no other way, so it must lose no digit.
            places = 2 if number.exact or scale < 1000 or magnitude(value) < 2 else 0
        text = format(to_places(values.absolute(value), places), ",f")
        if self.numerals.decimal_comma:
            text = text.replace(",", "\u202f").replace(".", ",")
        return ("−" if values.sign(value) < 0 else "") + currency + text

    def strong(self, text: str) -> str:
        return self.scribe.keep(Strong(text))

    def authored(self, text: str, fillings: Mapping[str, str]) -> str:
        """An author's text, with its paragraphs and with each known {name} filled in."""
        paragraphs = self.scribe.keep(NewParagraph()).join(re.split(r"\n\s*\n", text.strip()))
        return re.sub(r"\{(\w+)\}", lambda name: fillings.get(name[1], name[0]).strip(), paragraphs)

    def chain_of(self, equation: Equation | Curve) -> Chain:
        if isinstance(equation, Curve):
            return equations.lay_out_curve(self.symbols, equation, self.digits)
        return equations.lay_out(self.symbols, equation, self._coefficients(equation))

    def _coefficients(self, equation: Equation) -> list[Numeral]:
        significant = self.style.line_significant_digits
        return equations.coefficients(
            self.numerals, equation, self.digits, significant, self.settings.exact
        )

    def _tiny_p(self) -> Row:
        return Row((Sign("<"), self.numerals.of(TINY_P).math))

    def _find(self, amount: Amount) -> Number | Value:
        quantity = Quantity.parse(amount) if isinstance(amount, str) else amount
        if isinstance(quantity, int):
            return Rational(quantity)
        if not isinstance(quantity, Quantity):
            return quantity
        given = self.derivation.given.get(quantity)
        return self.derivation[quantity] if given is None else given

    def _number(self, found: Number | Value, digits: int | None) -> SaidNumber:
        value = found.value if isinstance(found, Number) else found
        return self._said_number(self.numerals.answer(found, digits), value)

    def _said_number(self, numeral: Numeral, value: Value) -> SaidNumber:
        said = SaidNumber(self.scribe.keep(Inline(numeral.math)))
        said.math, said.numeral, said.value = numeral.math, numeral, value
        return said

    def _say(self, math: Math) -> Said:
        said = Said(self.scribe.keep(Inline(math)))
        said.math = math
        return said


def _differs(value: Value, *others: int) -> bool:
    return all(values.compare(value, Rational(other)) for other in others)
