"""The least squares criterion, and its minimization by sympy."""

from functools import cache, reduce
from operator import mul

import sympy

from tutor.algebra.expressions import Constant, Expr, Quantity, Sum, lift
from tutor.algebra.rounding import as_number
from tutor.derivation.formulas import Formula
from tutor.derivation.records import Identity
from tutor.regression import quantities as q
from tutor.regression.recorder import Facts, Recorder

criterion_value = Quantity("criterion")
_PARTIALS = (Quantity("partial_intercept"), Quantity("partial_slope"))

# In the order that a product's factors are written.
_QUANTITIES = (q.n, q.intercept, q.slope, q.sum_x, q.sum_y, q.sum_xx, q.sum_xy, q.sum_yy, q.x, q.y)
_SYMBOLS = {quantity: sympy.Symbol(quantity.name) for quantity in _QUANTITIES}
_a, _b, _x, _y = (_SYMBOLS[each] for each in (q.intercept, q.slope, q.x, q.y))
_ERROR = q.y - q.intercept - q.slope * q.x
# The total of xⁱyʲ over the rows.
_TOTALS = {
    (0, 0): q.n,
    (1, 0): q.sum_x,
    (0, 1): q.sum_y,
    (2, 0): q.sum_xx,
    (1, 1): q.sum_xy,
    (0, 2): q.sum_yy,
}


def criterion(record: Recorder) -> Facts:
    return {"error": q.y - q.fitted, "squares": Sum((q.y - q.fitted) ** 2)}


def calculus(record: Recorder) -> Facts | None:
    if not _wanted(record):
        return None
    total, derivatives, normal, solution = _minimized()
    facts: Facts = {
        "objective": Identity((criterion_value, Sum(_ERROR**2))),
        "derivatives": derivatives,
        "normal": [_equation(each) for each in normal],
        "solved": [
            Identity((q.slope, _quotient(solution[_b]))),
            Identity((q.intercept, _quotient(sympy.solve_linear(normal[0], 0, [_a])[1]))),
        ],
        "numbers": None,
    }
    sums = {_SYMBOLS[each]: record.derivation.get(each) for each in _TOTALS.values()}
    if all(isinstance(value, sympy.Rational) for value in sums.values()):
        record.used += _TOTALS.values()
        numeric = total.xreplace(sums)
        gradient = [sympy.diff(numeric, unknown) for unknown in (_a, _b)]
        solved = _solve(gradient)
        facts["numbers"] = {
            "objective": Identity((criterion_value, _tree(numeric))),
            "derivatives": [
                Identity((partial, _tree(each), lift(0)))
                for partial, each in zip(_PARTIALS, gradient, strict=True)
            ],
            "normal": [_equation(each / 2) for each in gradient],
            "solved": [
                record.derivation.apply(Formula(each, Constant(as_number(solved[_SYMBOLS[each]]))))
                for each in (q.slope, q.intercept)
            ],
        }
    return facts


def _wanted(record: Recorder) -> bool:
    return record.style.calculus if record.part.calculus is None else record.part.calculus


@cache
def _minimized() -> tuple[sympy.Expr, list[Identity], list[sympy.Expr], dict[object, sympy.Expr]]:
    """Q in the sums, its two derivatives, the normal equations (each = 0) and their solution."""
    error = _y - _a - _b * _x
    derivatives, normal = [], []
    for partial, unknown in zip(_PARTIALS, (_a, _b), strict=True):
        derivative = sympy.diff(error**2, unknown)
        constant, factor = sympy.cancel(derivative / error).as_coeff_Mul()
        summed = Sum(_ERROR if factor == 1 else _tree(factor) * _ERROR)
        derivatives.append(Identity((partial, Constant(as_number(constant)) * summed)))
        normal.append(_over_rows(derivative / 2))
    return _over_rows(error**2), derivatives, normal, _solve(normal)


def _over_rows(term: sympy.Expr) -> sympy.Expr:
    powers = sympy.Poly(term, _x, _y).terms()
    return sympy.expand(sum(each * _SYMBOLS[_TOTALS[power]] for power, each in powers))


def _solve(equations: list[sympy.Expr]) -> dict[object, sympy.Expr]:
    matrix, right = sympy.linear_eq_to_matrix(equations, _a, _b)
    return dict(zip((_a, _b), map(sympy.cancel, matrix.LUsolve(right)), strict=True))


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
