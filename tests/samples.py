"""Seeded data sets, awkward ones above all, as text that a user might type."""

import random
from fractions import Fraction

KINDS = {
    "whole": lambda draw: str(draw.randint(0, 12)),
    "negative": lambda draw: str(draw.randint(-40, 9)),
    "decimal": lambda draw: f"{draw.uniform(-50, 300):.2f}",
    "years": lambda draw: str(draw.randint(1990, 2025)),
    "tiny": lambda draw: f"{draw.randint(1, 999)}e-{draw.choice([7, 12])}",
    "huge": lambda draw: f"{draw.randint(1, 999)}e{draw.choice([9, 14])}",
    "offset": lambda draw: str(10**9 + draw.randint(0, 30)),
    "repeating": lambda draw: f"{draw.randint(-20, 40)}/{draw.choice([3, 7, 9])}",
}


def column(draw, kind, count):
    while True:
        cells = [KINDS[kind](draw) for _ in range(count)]
        if len(set(map(Fraction, cells))) > min(2, count - 1):
            return cells


def data_set(seed):
    """x, y and a point to predict at. Successive seeds go through every pair of kinds."""
    draw, kinds = random.Random(seed), list(KINDS)
    across, up = kinds[seed % len(kinds)], kinds[seed // len(kinds) % len(kinds)]
    count = draw.choice([3, 4, 5, 6, 7, 9, 11])
    return column(draw, across, count), column(draw, up, count), KINDS[across](draw)
