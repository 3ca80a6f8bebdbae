"""What a version must share with the author's problem: its rules, and what its parts teach."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from tutor.algebra import values
from tutor.algebra.expressions import Quantity
from tutor.algebra.values import Scalar
from tutor.classroom.handouts import Solved
from tutor.classroom.questions import letter_of
from tutor.classroom.versions.design import AWAY_FROM_MEAN
from tutor.errors import TutorError
from tutor.inputs.variants import Range, Variants, stated
from tutor.regression import quantities as q
from tutor.regression import scope
from tutor.regression.recorder import Passage

# The facts that a passage's sentences turn on: what to call each, and how much of it must stay.
_FACTS: Mapping[str, tuple[str, Callable[[Any], object]]] = {
    "outside": ("verdict on extrapolation", list),
    "estimates": ("verdict on extrapolation", lambda found: [bool(each[-1]) for each in found]),
    "impossible": ("verdict on an impossible value", lambda breach: breach),
    "overshoots": ("verdict on impossible ends", list),
    "reject": ("decision in the test", bool),
    "direction": ("direction", lambda sign: sign),
    "effects": ("signs of the coefficients", lambda found: [each[-1] for each in found]),
    "side": ("side of 0 for the interval", lambda sign: sign),
    "verdict": ("verdict on the other line", lambda verdict: verdict),
    "perfect": ("verdict on a perfect fit", bool),
    "tied": ("presence of ties", bool),
    "flags": ("kinds of unusual point", lambda flags: {key for key in flags if flags[key]}),
    "strength": ("strength of association", str),
}


class Lesson:
    def __init__(self, author: Solved, strict: bool = True) -> None:
        """Numbers that are already issued are held to less: words for r vary with the style."""
        self._rules = rules = author.exercise.variants or Variants()
        self._ignored = set() if strict and not rules.r else {"strength"}
        slope = author.solver.derivation().get(q.slope)
        for rule in filter(None, (rules.r, rules.slope)):
            signs = {values.sign(end.value) for end in (rule.low, rule.high)}
            if slope is not None and values.sign(slope) not in signs:
                self._ignored |= {"direction", "side"}  # the author asks for another trend
        self._findings = list(self._found(author))

    def fault(self, version: Solved) -> str | None:
        """The first rule that the version breaks."""
        try:
            return next(self._faults(version), None)
        except TutorError as error:
            return f"data that every part can use ({str(error).split('. ')[0].rstrip('.')})"

    def _faults(self, version: Solved) -> Iterator[str]:
        problem, derivation, rules = (
            version.exercise.problem,
            version.solver.derivation(),
            self._rules,
        )
        if rules.n and derivation.get(q.n) not in (None, rules.n):
            yield f"'n: {rules.n}'"
        for quantity, rule in (
            (q.slope, rules.slope),
            (q.intercept, rules.intercept),
            (q.r, rules.r),
        ):
            if rule and _breaks(rule, derivation.get(quantity)):
                yield stated(quantity.key, rule)
        if problem.data:
            variables = [
                *(("x", each, rules.x) for each in problem.predictors),
                ("y", problem.y, rules.y),
            ]
            for (name, variable, rule), column in zip(
                variables, problem.data.typed.values(), strict=True
            ):
                for end in (column.lowest.value, column.highest.value):
                    if rule and _breaks(rule, end):
                        yield stated(name, rule)
                    if scope.breach(variable, end):
                        yield f"{name} within its possible values"
        found = list(self._found(version))
        for (what, own), theirs in zip(self._findings, found, strict=False):
            if (what, own) != theirs:
                yield what
        if len(found) != len(self._findings):
            yield "the same questions as the author's data gives"
        for step in version.parts:
            if any(map(_is_at_the_mean, step.passages)):
                yield f"{AWAY_FROM_MEAN}, in part ({letter_of(step)})"

    def _found(self, solved: Solved) -> Iterator[tuple[str, object]]:
        for step in solved.parts:
            same = f"in part ({letter_of(step)}) as the author's data gives"
            for passage in step.passages:
                if passage.supporting or not (
                    passage.asked or passage.obstacle or _FACTS.keys() & passage.facts
                ):
                    continue
                yield f"the same kind of answer {same}", (passage.kind, passage.obstacle)
                for name, (what, essence) in _FACTS.items():
                    if name in passage.facts and name not in self._ignored:
                        yield f"the same {what} {same}", essence(passage.facts[name])
                if "predicted" in passage.facts and "direction" not in self._ignored:
                    sign = values.sign(passage.derivation[passage.facts["predicted"]])
                    yield f"the same sign of the prediction {same}", sign


def _breaks(rule: Range, value: Scalar | None) -> bool:
    return value is not None and (
        values.compare(value, rule.low.value) < 0 or values.compare(value, rule.high.value) > 0
    )


def _is_at_the_mean(passage: Passage) -> bool:
    """There, any slope gives the right answer."""

    def is_mean(quantity: Quantity, value: Scalar) -> bool:
        return bool(passage.derivation.get(quantity) == value)

    is_prediction = "point" in passage.facts and passage.kind != "residual"
    points = [each.coordinates for each in passage.part.at if is_prediction]
    return any(len(at) == 1 and is_mean(q.mean_x, at[0].value) for at in points) or any(
        is_mean(q.mean_y, at.coordinates[0].value) for at in passage.part.at_y
    )
