"""The integer arithmetic that makes a fit terminate.

The normal equations say that Σy and each Σxy settle the coefficients. So the coefficients are
chosen first, among those that whole totals can give, and the values of y are then made to have
exactly those totals.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm
from operator import mul

Terms = Sequence[Sequence[int]]
# Sums that either half of the search may hold.
_MOST_SUMS = 2200


def _product(left: Sequence[int], right: Sequence[int]) -> int:
    total: int = sum(map(mul, left, right))
    return total


class Lattice:
    """The coefficients that whole values of y can give, for these terms besides the constant."""

    def __init__(self, terms: Terms, total_step: int | None) -> None:
        """Σy is to be a multiple of `total_step`, which is None in a model with no constant."""
        self.terms, self.total_step = terms, total_step
        self.count = len(terms[0]) if total_step else 1
        self.sums = [sum(term) if total_step else 0 for term in terms]
        # With a constant, n times the sums of squares and products about the means.
        self.squares = [
            [self.count * _product(a, b) - s * t for b, t in zip(terms, self.sums, strict=True)]
            for a, s in zip(terms, self.sums, strict=True)
        ]

    def stride(self, index: int, unit: Fraction) -> int:
        """Whole totals can give this term a coefficient of every so many units."""
        stride = 1
        for square, total in zip(self.squares[index], self.sums, strict=True):
            modulus = unit.denominator * gcd(self.count, total * (self.total_step or 0))
            stride = lcm(stride, modulus // gcd(modulus, unit.numerator * square))
        return stride

    def products(self, slopes: Sequence[Fraction], total: int) -> list[int] | None:
        """Each term's Σxy, if all are whole with these coefficients and this Σy."""
        found = [
            divmod(sum(map(mul, slopes, squares)) + own * total, self.count)
            for squares, own in zip(self.squares, self.sums, strict=True)
        ]
        return None if any(rest for _, rest in found) else [whole for whole, _ in found]

    def intercept(self, slopes: Sequence[Fraction], total: int) -> Fraction:
        return Fraction(total - sum(map(mul, slopes, self.sums)), self.count)


def mended(
    cells: Sequence[int],
    terms: Terms,
    totals: Sequence[int],
    moves: Iterable[tuple[int, Sequence[int]]],
) -> list[int] | None:
    """The cells, changed so that their product with each term is its total.

    `moves` offers rows with the changes that each may take. Half of them are tried from either
    end, until the two halves meet.
    """
    # All the equations travel as one integer, a field for each.
    field = 64 * len(cells) * max(max(map(abs, term)) for term in terms)
    weights = [field**index for index in range(len(terms))]
    gaps = [total - _product(term, cells) for term, total in zip(terms, totals, strict=True)]
    if max(map(abs, gaps)) > field // 4:
        return None
    halves: list[dict[int, tuple[tuple[int, int], ...]]] = [{0: ()}, {_product(gaps, weights): ()}]
    offered = iter(moves)
    while not (met := halves[0].keys() & halves[1].keys()):
        side = len(halves[1]) < len(halves[0])
        half, (row, changes) = halves[side], next(offered, (-1, ()))
        if row < 0 or len(half) * 3 > _MOST_SUMS:
            return None
        weight = _product([term[row] for term in terms], weights) * (-1 if side else 1)
        halves[side] = {
            reached + change * weight: (*path, (row, change))
            for change in changes
            for reached, path in half.items()
        } | half
    result = list(cells)
    for row, change in min((halves[0][at] + halves[1][at] for at in sorted(met)), key=len):
        result[row] += change
    return result
