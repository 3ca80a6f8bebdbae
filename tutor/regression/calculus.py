"""The least squares criterion, and its minimization by sympy."""

from functools import cache, reduce
from operator import mul

import sympy

from tutor.algebra.expressions import Constant, Expr, Quantity, Sum, lift, transpose
from tutor.algebra.rounding import as_number
from tutor.derivation.engine import Derivation
from tutor.derivation.formulas import Formula
from tutor.derivation.records import Identity
from tutor.regression import matrices
from tutor.regression import quantities as q
from tutor.regression.recorder import Facts, Recorder

criterion_value = Quantity("criterion")

# In the order that a product's factors are written.
_QUANTITIES = (q.n, q.intercept, q.slope, q.sum_x, q.sum_y, q.sum_xx, q.sum_xy, q.sum_yy, q.x, q.y)
_SYMBOLS = {quantity: sympy.Symbol(quantity.name) for quantity in _QUANTITIES}
_a, _b, _x, _y = (_SYMBOLS[each] for each in (q.intercept, q.slope, q.x, q.y))
# The total of xⁱyʲ over the rows.
_TOTALS = {
    (0, 0): q.n,
    (1, 0): q.sum_x,
    (0, 1): q.sum_y,
    (2, 0): q.sum_xx,
    (1, 1): q.sum_xy,
    (0, 2): q.sum_yy,
}


def _partial(unknown: Quantity) -> Quantity:
    return Quantity(f"partial_{unknown.name}")


_errors = matrices.response - matrices.design_matrix * matrices.estimates
_IN_MATRICES: Facts = {
    "objective": Identity((criterion_value, transpose(_errors) * _errors)),
    "derivatives": [
        Identity((_partial(matrices.estimates), -2 * transpose(matrices.design_matrix) * _errors))
    ],
    "normal": [matrices.NORMAL_EQUATIONS],
    "solved": [Identity((matrices.estimates, matrices.inverse * matrices.xty))],
    "numbers": None,
}


def criterion(record: Recorder) -> Facts:
    return {"error": q.y - q.fitted, "squares": Sum((q.y - q.fitted) ** 2)}


def calculus(record: Recorder) -> Facts | None:
    wanted = record.style.calculus if record.part.calculus is None else record.part.calculus
    if not wanted and record.part.kind != "calculus":
        return None
    if record.problem.family == "matrix":
        return _IN_MATRICES
    unknowns = (q.slope,) if record.problem.model.through_origin else (q.intercept, q.slope)
    total, in_symbols = _minimized(unknowns)
    needed = [each for each in _TOTALS.values() if _SYMBOLS[each] in total.free_symbols]
    sums = {_SYMBOLS[each]: record.derivation.get(each) for each in needed}
    if not all(isinstance(value, sympy.Rational) for value in sums.values()):
        return in_symbols
    record.used += needed
    # Like a figure, it is worked only if it is shown.
    return in_symbols | {
        "numbers": lambda: _with_numbers(record.derivation, unknowns, total.xreplace(sums))
    }


def _with_numbers(
    derivation: Derivation, unknowns: tuple[Quantity, ...], numeric: sympy.Expr
) -> Facts:
    gradient = {each: sympy.diff(numeric, _SYMBOLS[each]) for each in unknowns}
    solved = _solve(list(gradient.values()), unknowns)
    return {
        "objective": Identity((criterion_value, _tree(numeric))),
        "derivatives": [
            Identity((_partial(unknown), _tree(each), lift(0)))
            for unknown, each in gradient.items()
        ],
        "normal": [_equation(each / 2) for each in gradient.values()],
        "solved": [
            derivation.apply(Formula(each, Constant(as_number(solved[each]))))
            for each in reversed(unknowns)
        ],
    }


@cache
def _minimized(unknowns: tuple[Quantity, ...]) -> tuple[sympy.Expr, Facts]:
    """Q in terms of the sums, and its minimization in symbols."""
    has_intercept = q.intercept in unknowns
    error = _y - _a * int(has_intercept) - _b * _x
    written = (q.y - q.intercept if has_intercept else q.y) - q.slope * q.x
    derivatives, normal = [], []
    for unknown in unknowns:
        derivative = sympy.diff(error**2, _SYMBOLS[unknown])
        constant, factor = sympy.cancel(derivative / error).as_coeff_Mul()
        summed = Sum(written if factor == 1 else _tree(factor) * written)
        derivatives.append(Identity((_partial(unknown), Constant(as_number(constant)) * summed)))
        normal.append(_over_rows(derivative / 2))
    solved = {q.slope: _solve(normal, unknowns)[q.slope]}
    if has_intercept:
        solved |= _solve(normal[:1], (q.intercept,))
    return _over_rows(error**2), {
        "objective": Identity((criterion_value, Sum(written**2))),
        "derivatives": derivatives,
        "normal": [_equation(each) for each in normal],
        "solved": [Identity((each, _quotient(ratio))) for each, ratio in solved.items()],
        "numbers": None,
    }


def _over_rows(term: sympy.Expr) -> sympy.Expr:
    powers = sympy.Poly(term, _x, _y).terms()
    return sympy.expand(sum(each * _SYMBOLS[_TOTALS[power]] for power, each in powers))


def _solve(
    equations: list[sympy.Expr], unknowns: tuple[Quantity, ...]
) -> dict[Quantity, sympy.Expr]:
    left, right = sympy.linear_eq_to_matrix(equations, [_SYMBOLS[each] for each in unknowns])
    return dict(zip(unknowns, left.LUsolve(right), strict=True))


def _equation(zero: sympy.Expr) -> Identity:
    """The unknowns on the left, and the rest on the right."""
    constant, unknowns = zero.as_independent(_a, _b, as_Add=True)
    return Identity((_tree(unknowns), _tree(-constant)))


def _quotient(ratio: sympy.Expr) -> Expr:
    top, bottom = sympy.fraction(sympy.cancel(ratio))
    return _tree(top) / _tree(bottom)


def _tree(polynomial: sympy.Expr) -> Expr:
    """A sympy polynomial as our own tree, since sympy's printing reorders terms."""
    symbols = list(_SYMBOLS.values())
    terms = sympy.Poly(polynomial, *symbols).terms()
    if polynomial.free_symbols <= {_a, _b}:
        terms.sort(key=lambda term: -sum(term[0]))
    else:
        terms.sort(key=lambda term: (bool(term[1] < 0), -term[0][1]))
    tree: Expr | None = None
    for powers, coefficient in terms:
        factors: list[Expr] = [
            each if power == 1 else each**power
            for each, power in zip(_QUANTITIES, powers, strict=True)
            if power
        ]
        size = coefficient if tree is None else abs(coefficient)
        if size != 1 or not factors:
            factors.insert(0, Constant(as_number(size)))
        product = reduce(mul, factors)
        tree = product if tree is None else tree - product if coefficient < 0 else tree + product
    return tree or lift(0)
