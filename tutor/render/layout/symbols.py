"""Lays an expression out in a style's symbols, or with numbers in place of them. Number rule 6."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace

from tutor.algebra.expressions import Call, Constant, Expr, Operation, Power, Quantity, Sum, lift
from tutor.derivation.formulas import Formula, Formulary
from tutor.render.layout.nodes import (
    BESIDE,
    DOT,
    PLUS,
    PRIME,
    TIMES,
    Binding,
    Digits,
    Fenced,
    Fraction,
    Grid,
    Math,
    Name,
    Radical,
    Row,
    Script,
    Sign,
    Summation,
    binding,
    edge,
    fenced_below,
)
from tutor.render.layout.notation import attach, parse
from tutor.render.layout.numerals import Numerals

# A style names a family once: `t` serves t_slope and t_r, and `low` every interval's lower end.
_FAMILIES = re.compile(r"^([tzpf])_|_(margin|low|high)$")
Operands = Mapping[Expr, Math]


class Symbols:
    def __init__(self, spellings: Mapping[str, str], formulary: Formulary, numerals: Numerals):
        self.spellings, self.formulary, self.numerals = spellings, formulary, numerals
        self.minus = replace(numerals.negative, spacing="around")
        self._symbols: dict[Quantity, Math] = {}
        self._formulas: dict[Quantity, tuple[Formula, Math]] = {}
        self._renamed: dict[object, Symbols] = {}

    def renaming(self, spellings: Mapping[str, str]) -> Symbols:
        key = tuple(spellings.items())
        if key not in self._renamed:
            self._renamed[key] = Symbols(
                {**self.spellings, **spellings}, self.formulary, self.numerals
            )
        return self._renamed[key]

    def of_formula(self, formula: Formula) -> Math:
        """Its expression in symbols."""
        known = self._formulas.get(formula.quantity)
        if known is None or known[0] is not formula:
            known = self._formulas[formula.quantity] = formula, self.lay_out(formula.expression)
        return known[1]

    def notation(self, text: str, *arguments: Math) -> Math:
        return parse(text, arguments, ";" if self.numerals.decimal_comma else ",")

    def symbol(self, quantity: Quantity) -> Math:
        if quantity not in self._symbols:
            self._symbols[quantity] = self._spell(quantity)
        return self._symbols[quantity]

    def lay_out(self, expression: Expr, operands: Operands | None = None) -> Math:
        """In symbols, apart from the leaves that `operands` replaces."""
        if operands and isinstance(expression, Quantity | Sum) and expression in operands:
            return operands[expression]
        match expression:
            case Quantity():
                return self.symbol(expression)
            case Constant(number):
                return self.numerals.typed(number).math
            case Sum(term):
                return Summation(fenced_below(self.lay_out(term), Binding.QUOTIENT))
            case Operation("+" | "-" as operator, left, right):
                return self.add(
                    self.lay_out(left, operands), operator, self.lay_out(right, operands)
                )
            case Operation("*"):
                return self._product(_factors(expression), operands)
            case Operation("/", top, bottom):
                return self._quotient(self.lay_out(top, operands), self.lay_out(bottom, operands))
            case Power(base, exponent):
                # (Σx)² keeps its brackets when the total is put in, as in the books.
                laid = self.lay_out(base, operands)
                is_total = isinstance(self.lay_out(base), Summation)
                return self._power(Fenced(laid) if is_total else laid, exponent)
            case Call(function, arguments):
                return self._call(
                    function.name, [self.lay_out(each, operands) for each in arguments]
                )
        raise TypeError(expression)

    def add(self, left: Math, operator: str, right: Math) -> Math:
        sign = PLUS if operator == "+" else self.minus
        if self.numerals.printout and operator == "-":
            right = fenced_below(right, Binding.SIGNED)
        elif operator == "+" and isinstance(right, Row) and right.binding == Binding.SIGNED:
            sign, right = self.minus, right.items[1]
        elif operator == "+" and isinstance(right, Row) and _leads_with_minus(right):
            sign, right = (
                self.minus,
                Row((_unsigned(right.items[0]), *right.items[1:]), right.binding),
            )
        elif binding(right) == Binding.SUM or self._starts_negative(right):
            right = Fenced(right)
        terms = left.items if isinstance(left, Row) and left.binding == Binding.SUM else (left,)
        return Row((*terms, sign, right), Binding.SUM)

    def _starts_negative(self, math: Math) -> bool:
        return edge(math, 0) == self.numerals.negative

    def _spell(self, quantity: Quantity) -> Math:
        names = quantity.key, quantity.name + "@" * bool(quantity.label), quantity.name
        spelling = next((self.spellings[name] for name in names if name in self.spellings), None)
        if coordinate := re.fullmatch(r"at([0-9]+)", quantity.name):
            return self.symbol(Quantity("predictor", coordinate[1]))
        family = _FAMILIES.search(quantity.name)
        if spelling is None and family:
            spelling = self.spellings.get(family[1] or family[2])
        if spelling is not None:
            return self.notation(re.sub(r"#(?![1-9])", f"{{{quantity.label}}}", spelling))
        # With no symbol of its own a quantity goes by its definition, as Σx² does.
        formulas = self.formulary[replace(quantity, label="")] or self.formulary[quantity]
        return self.lay_out(formulas[0].expression)

    def _product(self, factors: list[Expr], operands: Operands | None) -> Math:
        laid = [self.lay_out(each, operands) for each in factors]
        if self.numerals.printout and operands and not any(isinstance(e, Grid) for e in laid):
            spaced = [item for each in laid for item in (TIMES, fenced_below(each, Binding.SIGNED))]
            return Row(tuple(spaced[1:]), Binding.PRODUCT)
        items: list[Math] = []
        for index, (factor, math) in enumerate(zip(factors, laid, strict=True)):
            if _needs_brackets(factor, math, index, laid):
                math = Fenced(math)
            if items:
                items.append(DOT if _run_together(items[-1], math) else BESIDE)
            items.append(math)
        return Row(tuple(items), Binding.PRODUCT)

    def _quotient(self, top: Math, bottom: Math) -> Math:
        if not self.numerals.printout:
            return Fraction(top, bottom, compact=top == Digits("1"))
        if binding(top) in (Binding.SUM, Binding.PRODUCT) and not isinstance(top, Summation):
            top = Fenced(top)
        bar = Sign("/", "after" if binding(top) == Binding.POWER else "around")
        return Row((top, bar, fenced_below(bottom, Binding.POWER)), Binding.QUOTIENT)

    def _power(self, base: Math, exponent: int) -> Math:
        if binding(base) < Binding.ATOM or (isinstance(base, Digits) and self.numerals.printout):
            base = Fenced(base)
        return attach(base, self.lay_out(lift(exponent)), is_below=False)

    def _call(self, name: str, arguments: list[Math]) -> Math:
        first = arguments[0]
        match name:
            case "sqrt":
                return Radical(first)
            case "abs" if _is_number(first):
                return _unsigned(first)
            case "abs":
                return Fenced(first, "||")
            case "negate":
                body = fenced_below(first, Binding.QUOTIENT)
                return Row((self.numerals.negative, body), Binding.SIGNED)
            case "transpose":
                if isinstance(first, Grid):
                    return Grid(tuple(zip(*first.rows, strict=True)))
                return Row((fenced_below(first, Binding.ATOM), PRIME), Binding.ATOM)
            case "matrix" if isinstance(first, Digits):
                cells = [iter(arguments[1:])] * int(first.text)
                return Grid(tuple(zip(*cells, strict=True)))
            case "raised":
                return attach(fenced_below(first, Binding.ATOM), arguments[1], is_below=False)
        return self.notation(self.spellings[name], *arguments)


def _factors(expression: Expr) -> list[Expr]:
    if isinstance(expression, Operation) and expression.operator == "*":
        return [*_factors(expression.left), expression.right]
    return [expression]


def _unsigned(math: Math) -> Math:
    return math.items[1] if isinstance(math, Row) and math.binding == Binding.SIGNED else math


def _leads_with_minus(product: Row) -> bool:
    return product.binding == Binding.PRODUCT and binding(product.items[0]) == Binding.SIGNED


def _is_number(math: Math) -> bool:
    match math:
        case Row(items, Binding.SIGNED):
            return _is_number(items[1])
        case Row(_, Binding.SCIENTIFIC) | Digits():
            return True
    return False


def _needs_brackets(factor: Expr, math: Math, index: int, factors: list[Math]) -> bool:
    last = index == len(factors) - 1
    if isinstance(math, Summation):
        # Σx·Σy would read as one sum, but nΣx and b₁Σx are clear.
        return not last or isinstance(factors[index - 1], Summation)
    if index == 0 and isinstance(factor, Constant) and _is_number(math):
        return binding(math) == Binding.SCIENTIFIC
    if _is_number(math):
        # A number may lead a radical bare, as in 2√3, but two numbers take a pair of brackets each.
        alone = not any(_is_number(_base(e)) or isinstance(e, Fraction) for e in factors[1:])
        return index > 0 or not alone or binding(_unsigned(math)) < Binding.ATOM
    if isinstance(math, Fraction):
        return _is_number(math.top) and (index > 0 or not isinstance(factor, Operation))
    return binding(math) <= Binding.PRODUCT or (index > 0 and _is_number(_base(edge(math, 0))))


def _base(math: Math) -> Math:
    return math.base if isinstance(math, Script) else math


def _run_together(left: Math, right: Math) -> bool:
    """Whether two symbols side by side would read as one name."""
    ends = edge(left, -1), edge(right, 0)
    if any(isinstance(each, Fenced | Grid | Digits | Summation) for each in map(_base, ends)):
        return False
    before, after = map(_base, ends)
    if isinstance(before, Radical) or isinstance(after, Fraction):
        return True
    if not isinstance(after, Name):
        return False
    marks = [each.below if isinstance(each, Script) else None for each in ends]
    if isinstance(marks[0], Digits):
        return False
    lettered = any(isinstance(each, Name) and each.text != "i" for each in marks)
    return lettered or any(
        isinstance(each, Name) and len(each.text) > 1 for each in (before, after)
    )
