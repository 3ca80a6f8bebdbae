"""A formula evaluated for many inputs at once, in decimals, since a search tries thousands."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from functools import lru_cache, reduce
from itertools import repeat
from math import isqrt
from operator import add, itemgetter, mul

from tutor.algebra.columns import Monomial
from tutor.algebra.expressions import (
    Call,
    Constant,
    Expr,
    Function,
    Operation,
    Power,
    Quantity,
    Sum,
    Variate,
)
from tutor.algebra.polynomials import expand
from tutor.algebra.rounding import as_number
from tutor.algebra.values import ONE, Undefined, inexact, rational
from tutor.derivation.formulas import Formula

# Nothing is trapped: a result that does not exist is NaN or infinite, and so matches no answer.
QUIET = Context(prec=44, rounding=ROUND_HALF_UP, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
# Drops the last digits' noise, so that a tie is seen to be one.
TIDY = Context(prec=24, rounding=ROUND_HALF_UP, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
NAN = Decimal("NaN")

# One operand's value in each trial. It may be endless, and may be read more than once.
Trials = Iterable[Decimal]
Sweep = Callable[[Sequence[Trials]], Trials]


def _root(value: Decimal) -> Decimal:
    """To 38 digits, in half the time of `Decimal.sqrt`, on which a search for r would wait."""
    if not value.is_normal(QUIET) or value.is_signed():
        return QUIET.sqrt(value)
    places = 37 - value.adjusted() // 2
    return QUIET.scaleb(isqrt(int(value.scaleb(2 * places, QUIET))), -places)


_OPERATORS = {"+": QUIET.add, "-": QUIET.subtract, "*": QUIET.multiply, "/": QUIET.divide}
_FUNCTIONS = {"sqrt": _root, "abs": QUIET.abs, "negate": QUIET.minus}


@dataclass(frozen=True)
class _Total(Expr):
    """A total that the data alone decides."""

    of: Monomial | Call


@dataclass(frozen=True, eq=False)
class Way:
    """A formula, ready to be replayed. `sweep` takes the needs' values and then the totals'."""

    formula: Formula
    needs: tuple[Quantity, ...]
    totals: tuple[Monomial | Call, ...]
    sweep: Sweep
    # Each trial looks up a distribution, which takes a thousand times as long as a sum.
    slow: bool


@lru_cache(maxsize=4096)
def way_of(formula: Formula, expression: Expr) -> Way:
    """`expression` is the formula's, with its sums written in the data's own columns."""
    slots: dict[Expr, int] = {}
    plain = _without_sums(expression, slots)
    needs = [each for each in slots if isinstance(each, Quantity)]
    totals = [each for each in slots if isinstance(each, _Total)]
    sweep = _compile(plain, {leaf: index for index, leaf in enumerate([*needs, *totals])})
    slow = formula.shows == "numbers" and _calls(plain)
    return Way(formula, tuple(needs), tuple(each.of for each in totals), sweep, slow)


@lru_cache(maxsize=256)
def by_rows(term: Expr, operands: tuple[Expr, ...]) -> Sweep:
    """The term's cells, with each row as a trial."""
    return _compile(term, {leaf: index for index, leaf in enumerate(operands)})


def at_places(value: Decimal, places: int) -> Decimal:
    return QUIET.quantize(TIDY.plus(value), QUIET.scaleb(1, -places))


def _without_sums(expression: Expr, leaves: dict[Expr, int]) -> Expr:
    """Each sum multiplied out, so that a trial costs the same however long the data is."""
    match expression:
        case Sum(Call() as term):
            return _without_sums(_Total(term), leaves)
        case Sum(term):
            polynomial = expand(term, lambda leaf: {(leaf,): ONE})  # type: ignore[dict-item]
            products = []
            for factors, weight in polynomial.items():
                columns = tuple(each for each in factors if isinstance(each, Variate))
                scalars: list[Expr] = [each for each in factors if each not in columns]
                scalars += [Constant(as_number(weight))] if weight != ONE else []
                products.append(reduce(mul, scalars, _Total(columns)))
            return _without_sums(reduce(add, products), leaves)
        case Operation(operator, left, right):
            return Operation(operator, _without_sums(left, leaves), _without_sums(right, leaves))
        case Power(base, exponent):
            return Power(_without_sums(base, leaves), exponent)
        case Call(function, arguments):
            return Call(function, tuple(_without_sums(each, leaves) for each in arguments))
        case Quantity() | _Total():
            leaves[expression] = 0
    return expression


def _compile(expression: Expr, slots: dict[Expr, int]) -> Sweep:
    if expression in slots:
        return itemgetter(slots[expression])
    match expression:
        case Constant(number):
            constant = repeat(inexact(number.value))
            return lambda _: constant
        case Operation(operator, left, right):
            apply, first, second = (
                _OPERATORS[operator],
                *(_compile(e, slots) for e in (left, right)),
            )
            return lambda trials: map(apply, first(trials), second(trials))
        case Power(base, exponent):
            inner, power = _compile(base, slots), repeat(Decimal(exponent))
            return lambda trials: map(QUIET.power, inner(trials), power)
    assert isinstance(expression, Call)
    call = _FUNCTIONS.get(expression.function.name) or _in_decimals(expression.function)
    inners = [_compile(each, slots) for each in expression.arguments]
    return lambda trials: map(call, *(inner(trials) for inner in inners))


def _in_decimals(function: Function) -> Callable[..., Decimal]:
    @lru_cache(maxsize=1024)
    def call(*arguments: Decimal) -> Decimal:
        if not all(each.is_finite() and abs(each.adjusted()) < 1000 for each in arguments):
            return NAN
        if function.name == "f_above" and arguments[0] < 0:  # no table has a negative F
            return NAN
        try:
            return inexact(function.compute(*map(rational, arguments)))
        except Undefined:
            return NAN

    return call


def _calls(expression: Expr) -> bool:
    if isinstance(expression, Operation):
        return _calls(expression.left) or _calls(expression.right)
    return isinstance(expression, Call)
