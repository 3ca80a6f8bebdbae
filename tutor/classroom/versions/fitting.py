"""Least squares in floats: quick enough to aim a draw with. No printed number comes from here."""

from collections.abc import Sequence
from math import hypot
from operator import mul

Vector = Sequence[float]


class Miss(Exception):
    """A draw that breaks a rule, which the argument names."""


def dot(left: Vector, right: Vector) -> float:
    total: float = sum(map(mul, left, right))
    return total


def combined(weights: Vector, vectors: Sequence[Vector]) -> list[float]:
    return [dot(weights, row) for row in zip(*vectors, strict=True)]


class Basis:
    """An orthonormal basis for a model's terms, by Gram and Schmidt's method."""

    def __init__(self, terms: Sequence[Vector]) -> None:
        self.vectors: list[list[float]] = []
        self._triangle: list[list[float]] = []
        for term in terms:
            # Twice, since powers of calendar years are nearly parallel.
            rest = self.residual(self.residual(term))
            length = hypot(*rest)
            if length <= 1e-13 * hypot(*term):
                raise Miss("enough different values of x")
            self.vectors.append([each / length for each in rest])
            self._triangle.append(self.coordinates(term))

    def coordinates(self, vector: Vector) -> list[float]:
        return [dot(each, vector) for each in self.vectors]

    def residual(self, vector: Vector) -> list[float]:
        rest = list(vector)
        for each in self.vectors:
            share = dot(each, rest)
            rest = [cell - share * along for cell, along in zip(rest, each, strict=True)]
        return rest

    def coefficients(self, coordinates: Vector) -> list[float]:
        """The weights of the terms themselves that give the same vector."""
        found = list(coordinates)
        for index in reversed(range(len(found))):
            found[index] /= self._triangle[index][index]
            for earlier in range(index):
                found[earlier] -= found[index] * self._triangle[index][earlier]
        return found
