"""Abridges a matrix that is too large for the page."""

from tutor.render.layout.nodes import Digits, Grid, Math, Name, Row, Script, Sign, children

# In characters, which leaves room for a matrix's name on a line of text.
WIDEST = 58
_TALLEST = 16
DOWN, ACROSS, DIAGONAL = Sign("⋮", "none"), Sign("⋯", "none"), Sign("⋱", "none")


def _characters(math: Math) -> int:
    match math:
        case Digits(text) | Name(text):
            return len(text)
        case Sign(text, spacing):
            return len(text) + 2 * (spacing == "around")
        case Grid(rows):
            return sum(max(map(_characters, column)) + 2 for column in zip(*rows, strict=True))
    return sum(map(_characters, children(math))) + (not isinstance(math, Row))


def fits(math: Math) -> bool:
    """Whether every matrix in it can be printed whole."""
    if isinstance(math, Grid):
        return _characters(math) <= WIDEST and len(math.rows) <= _TALLEST
    if isinstance(math, Script):
        return fits(math.base)
    return not isinstance(math, Row) or all(map(fits, math.items))


def fit_together(*pieces: Math) -> bool:
    return sum(map(_characters, pieces)) <= WIDEST


def abridged(math: Math) -> Math:
    """A matrix's first columns and its last. A square one loses the same rows."""
    if not isinstance(math, Grid):
        return math
    shorter, rows = math, math.rows
    for kept in range(len(rows[0]) - 2, 0, -1):
        if fits(shorter):
            break
        shorter = Grid(tuple((*row[:kept], ACROSS, row[-1]) for row in rows))
        if len(rows) == len(rows[0]):
            gap = (*[DOWN] * kept, DIAGONAL, DOWN)
            shorter = Grid((*shorter.rows[:kept], gap, shorter.rows[-1]))
    return shorter


def with_gap(math: Math, after: int) -> Math:
    """A matrix that has had rows left out, with a row of dots where they were."""
    assert isinstance(math, Grid)
    gap = (DOWN,) * len(math.rows[0])
    return Grid((*math.rows[:after], gap, *math.rows[after:]))


def is_abridged(math: Math) -> bool:
    if isinstance(math, Row):
        return any(map(is_abridged, math.items))
    return isinstance(math, Grid) and any(cell in (DOWN, ACROSS) for cell in children(math))
