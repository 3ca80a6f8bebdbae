"""Why a passage does not exist: the givens fall short, or the data is degenerate."""

from collections.abc import Sequence

from tutor.algebra import values
from tutor.algebra.expressions import Quantity
from tutor.derivation.engine import Derivation
from tutor.errors import TutorError
from tutor.regression import quantities as q
from tutor.regression import summaries
from tutor.regression.problem import Problem
from tutor.regression.recorder import Passage

_MODELS = {
    "line": "a straight line",
    "origin": "a line through the origin",
    "matrix": "a model with several terms",
    "transformed": "a transformed fit",
}


def are_undetermined(passages: Sequence[Passage]) -> bool:
    return all(passage.obstacle in ("missing", "no-data") for passage in passages)


def insist(what: str, passages: Sequence[Passage], problem: Problem) -> None:
    """Refuse something that was asked for by name, if none of it can be worked."""
    if not passages:
        raise TutorError(
            f"{what} does not apply to {_MODELS[problem.family]} on this data. Leave it out."
        )
    if are_undetermined(passages):
        raise TutorError(f"{what} {shortfall(passages[0])}.")


def shortfall(passage: Passage) -> str:
    """What a passage lacks, in the keys that `--given` takes."""
    if not passage.missing:
        return "needs the data itself, not a summary"
    names = [each.key for each in summaries.lacking(passage.derivation, *passage.missing)]
    return f"also needs the given{'s' if len(names) > 1 else ''} {', '.join(names)}"


def are_alike(first: Passage, second: Passage) -> bool:
    if not first.obstacle or first.obstacle != second.obstacle:
        return False
    return not first.missing or shortfall(first) == shortfall(second)


def degeneracy(derivation: Derivation) -> str:
    """Why a quantity that the passage needs is undefined."""

    def is_zero(quantity: Quantity) -> bool:
        value = derivation.get(quantity)
        return value is not None and values.sign(value) == 0

    r = derivation.get(q.r)
    if is_zero(q.ss_total) or is_zero(q.sd_y):
        return "constant-y"
    if is_zero(q.df_error):
        return "no-freedom"
    if is_zero(q.ss_error) or is_zero(q.se_slope) or (r is not None and values.absolute(r) == 1):
        return "perfect-fit"
    return "three-points" if derivation.get(q.n) == 3 else "undefined"
