"""Number rules 3 and 4: working that checks on a calculator, with = only where it is true."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal

from sympy import ImmutableMatrix, Rational

from tutor.algebra import values
from tutor.algebra.expressions import Constant, Expr, Quantity, Sum, evaluate
from tutor.algebra.rounding import places_of, to_places
from tutor.algebra.values import Number, Undefined, Value
from tutor.derivation.engine import Derivation, Working
from tutor.derivation.records import Identity
from tutor.render.layout import matrices
from tutor.render.layout.nodes import ABOUT, EQUALS, Digits, Math, Sign, children
from tutor.render.layout.numerals import Numeral, Numerals
from tutor.render.layout.symbols import Symbols

EXTRA_DIGITS = 6
# Past this many digits a fraction is no help to a reader, and more decimals are tried first.
_LONGEST_FRACTION = 32
_MOST_DIGITS = 40
TINY_P = Rational(1, 10_000)


@dataclass(frozen=True)
class Chain:
    """One statement: its left side, then each sign with what follows it."""

    left: Math
    links: tuple[tuple[Sign, Math], ...]
    # "result" boxes the last link, and "whole" the entire statement.
    box: str = ""


def is_tiny_p(quantity: Quantity, value: Value, numerals: Numerals) -> bool:
    is_p = quantity.name.startswith("p_") and not numerals.printout
    return is_p and values.compare(value, TINY_P) < 0


def stated(symbols: Symbols, identity: Identity) -> Chain:
    left, *others = map(symbols.lay_out, identity.sides)
    return Chain(left, tuple((EQUALS, side) for side in others))


def worked(
    symbols: Symbols,
    derivation: Derivation,
    working: Working,
    digits: int | None = None,
    exact: bool = False,
    unfold: Collection[str] = (),
) -> Chain:
    """symbol = formula = numbers = result, without the links that would say nothing."""
    numerals, formula, value = symbols.numerals, working.formula, working.value
    expression, given = formula.expression, derivation.given.get(working.quantity)
    left = symbols.symbol(working.quantity)
    tiny = is_tiny_p(working.quantity, value, numerals)
    result = numerals.of(TINY_P) if tiny else numerals.answer(given or value, digits)
    links: list[tuple[Sign, Math]] = []

    def link(math: Math, is_equal: bool) -> None:
        if math != (links[-1][1] if links else left):
            links.append((EQUALS if is_equal or numerals.printout else ABOUT, math))

    if formula.shows == "all" and not numerals.printout and not isinstance(expression, Constant):
        unfolded = (
            _definitions(symbols, derivation, working) if formula.quantity.name in unfold else {}
        )
        in_symbols = (
            symbols.lay_out(expression, unfolded) if unfolded else symbols.of_formula(formula)
        )
        if matrices.fits(in_symbols):
            link(in_symbols, True)
    reached = value
    sources = {
        leaf: derivation.given.get(leaf, each) if isinstance(leaf, Quantity) else each
        for leaf, each in working.operands.items()
    }
    # An abridged matrix cannot be typed into a calculator, so it is never an operand.
    if not isinstance(expression, Quantity | Sum | Constant) and _can_show(
        numerals, sources, result
    ):
        agrees = _agreement(numerals, result, value, tiny)
        operands = _operands(numerals, expression, sources, agrees, exact)
        numbers = symbols.lay_out(expression, {leaf: each.math for leaf, each in operands.items()})
        if matrices.fits(numbers):
            is_exact = all(each.exact for each in operands.values())
            link(numbers, is_exact)
            if not is_exact and not numerals.printout:
                reached = evaluate(expression, _read(operands))
    if tiny:
        return Chain(left, (*links, (Sign("<"), result.math)))
    wants_fraction = exact or (isinstance(expression, Constant) and not result.exact)
    if wants_fraction and not isinstance(value, Decimal):
        is_matrix = isinstance(value, ImmutableMatrix)
        in_full = (numerals.in_full if is_matrix else numerals.fraction)(value).math
        if matrices.fits(in_full):
            link(in_full, reached == value)
            reached = value
    cancelled = isinstance(reached, Decimal) and not reached and not result.reads_as
    link(
        matrices.abridged(result.math),
        cancelled or (type(reached) is not Decimal and reached == result.reads_as),
    )
    return Chain(left, tuple(links))


def _can_show(numerals: Numerals, sources: Mapping[Expr, Number | Value], result: Numeral) -> bool:
    grids = (each for each in sources.values() if isinstance(each, ImmutableMatrix))
    return matrices.fits(result.math) and all(
        matrices.fits(numerals.of(each).math) for each in grids
    )


def _definitions(symbols: Symbols, derivation: Derivation, working: Working) -> dict[Expr, Math]:
    """The operands that are plain sums, written out."""
    found = {
        leaf: derivation.working(leaf).formula.expression
        for leaf in working.operands
        if isinstance(leaf, Quantity) and leaf not in derivation.given
    }
    return {leaf: symbols.lay_out(each) for leaf, each in found.items() if isinstance(each, Sum)}


def _agreement(
    numerals: Numerals, result: Numeral, value: Value, tiny: bool
) -> Callable[[Value], bool]:
    """Whether a calculator's answer gives the printed result."""
    if tiny:
        return lambda found: values.compare(found, TINY_P) < 0
    if isinstance(value, ImmutableMatrix):
        checks = [_agreement(numerals, numerals.of(each), each, False) for each in value]

        def every_entry(found: ImmutableMatrix) -> bool:
            return all(check(each) for check, each in zip(checks, found, strict=True))

        return every_entry
    places = places_of(result.decimal) if result.decimal is not None else 0
    if result.exact:
        # "≈ 2" would be met by 1.6, so an exact result is held to the usual places as well.
        places = max(places, numerals.default_places(value))
    wanted = to_places(value, places)
    return lambda found: to_places(found, places) == wanted


def _read(operands: Mapping[Expr, Numeral]) -> dict[Expr, Value]:
    return {leaf: numeral.reads_as for leaf, numeral in operands.items()}


def _operands(
    numerals: Numerals,
    expression: Expr,
    sources: Mapping[Expr, Number | Value],
    agrees: Callable[[Value], bool],
    exact: bool,
) -> dict[Expr, Numeral]:
    """Each operand with the fewest digits at which the line checks."""
    shown = {leaf: numerals.of(source) for leaf, source in sources.items()}
    rounded = {leaf: sources[leaf] for leaf, numeral in shown.items() if not numeral.exact}
    if not rounded or numerals.printout:
        return shown

    def checks(operands: Mapping[Expr, Numeral]) -> bool:
        try:
            return agrees(evaluate(expression, _read(operands)))
        except Undefined:
            return False

    def with_digits(extra: int) -> dict[Expr, Numeral]:
        longer = {leaf: numerals.of(source, extra) for leaf, source in rounded.items() if extra}
        return shown | longer

    def fractions() -> dict[Expr, Numeral]:
        rational = (leaf for leaf, source in rounded.items() if not isinstance(source, Decimal))
        return {leaf: numerals.in_full(rounded[leaf]) for leaf in rational}

    def first_that_checks(extras: range, fixed: Mapping[Expr, Numeral]) -> int | None:
        return next((extra for extra in extras if checks({**with_digits(extra), **fixed})), None)

    fixed = fractions() if exact else {}
    extra = first_that_checks(range(EXTRA_DIGITS + 1), fixed)
    if extra is None and not exact:
        fixed = fractions()
        if any(_longest(each.math) > _LONGEST_FRACTION for each in fixed.values()):
            extra = first_that_checks(range(EXTRA_DIGITS + 1, _MOST_DIGITS), {})
            fixed = fixed if extra is None else {}
    if extra is None:
        extra = first_that_checks(range(_MOST_DIGITS), fixed)
    best = with_digits(_MOST_DIGITS if extra is None else extra) | fixed
    for leaf, source in rounded.items():
        # A lone rounded operand already has the fewest digits that serve.
        if (exact and leaf in fixed) or len(rounded) == 1:
            continue
        tries = range(EXTRA_DIGITS + 1 if leaf in fixed else extra or 0)
        shorter = (best | {leaf: numerals.of(source, each)} for each in tries)
        best = next(filter(checks, shorter), best)
    return best


def _longest(math: Math) -> int:
    """The digits in the longest number or fraction."""
    if isinstance(math, Digits):
        return len(math.text)
    sizes = [_longest(each) for each in children(math)]
    return sum(sizes) if len(sizes) <= 2 else max(sizes)
