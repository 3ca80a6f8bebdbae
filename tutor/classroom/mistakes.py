"""What the known mistakes give on one problem, and which of them its data would hide."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

from sympy import Rational

from tutor.algebra.columns import Column
from tutor.algebra.expressions import EACH, Quantity
from tutor.algebra.values import Number
from tutor.classroom.diagnosis.digits import places_asked
from tutor.classroom.diagnosis.known import MISTAKES, Mistake, lost_sign
from tutor.classroom.diagnosis.replay import Pins, Replay, Route, is_same, resting_on
from tutor.classroom.diagnosis.sweeps import QUIET, Way, at_places
from tutor.derivation.engine import Derivation
from tutor.derivation.formulas import Formula
from tutor.inputs.exercise import Exercise
from tutor.regression import models, summaries
from tutor.regression import quantities as q
from tutor.regression.problem import Part, Problem, Tail
from tutor.regression.recorder import Step
from tutor.regression.solver import Solver

# With many rows, n for n − 2 or z for t moves an answer too little for any data to show it.
_COUNTS = {q.n, q.df_error, q.alpha, q.half_alpha}
_MANY_ROWS = 20
# Right methods for these agree only on right values. Elsewhere one method stands for all.
_FORKS = (q.ss_error, q.r_squared)
_TOTALS = ("shortcut", "squares", "intercept-first", "slope-first")
_harmless: dict[object, bool] = {}


@dataclass(frozen=True)
class Outcome:
    """A mistake carried through to one quantity, along one route."""

    mistake: Mistake
    wrong: Mapping[Quantity, Way]
    route: Route
    value: Decimal
    # All that it changes on the way, each as a list of one.
    changed: Mapping[Quantity, Sequence[Decimal]]


def outcomes(
    replay: Replay,
    target: Quantity,
    tail: Tail,
    routes: Sequence[Route] | None = None,
    pins: Pins | None = None,
    only_common: bool = False,
) -> Iterator[Outcome]:
    """What each mistake makes of the target. `pins` are earlier values, already wrong."""
    routes = replay.routes(target) if routes is None else routes
    used = {need: None for route in routes for way in route.values() for need in way.needs}
    earlier = {quantity: [value] for quantity, value in (pins or {}).items()}
    before = {key: each[0] for key, each in replay.run(routes[0], earlier).items()}
    for mistake, formulas in _bearing_on((target, *used), tail, only_common):
        found = {each.quantity: replay.way(each) for each in formulas}
        wrong = {quantity: way for quantity, way in found.items() if way}
        mistaken = {quantity: [replay.apply(way, before)] for quantity, way in wrong.items()}
        seen = set()
        for route in routes:
            fork = tuple(map(route.get, _FORKS))
            changed = None if fork in seen else resting_on(route, target, wrong)
            if changed is not None:
                values = replay.run(route if pins else changed, earlier | mistaken)
                if values[target][0].is_finite():
                    seen.add(fork)
                    yield Outcome(mistake, wrong, route, values[target][0], values)


@lru_cache(maxsize=1024)
def _bearing_on(
    quantities: tuple[Quantity, ...], tail: Tail, only_common: bool
) -> list[tuple[Mistake, list[Formula]]]:
    """The mistakes in any of these, the first of which is the target, with their formulas."""
    found = []
    for mistake in dict.fromkeys((lost_sign(quantities[0]), *MISTAKES)):
        formulas = [
            formula.at(each.label)
            for formula in mistake.formulas
            for each in quantities
            if formula.quantity in (each, each.at(EACH))
        ]
        suits = mistake.tails in ("any", "two" if tail == "two" else "one")
        if formulas and suits and (mistake.common or not only_common):
            found.append((mistake, formulas))
    return found


def hidden(exercise: Exercise, steps: Sequence[Step] = ()) -> list[str]:
    """The common mistakes that give a right answer on this data, but would not on other data."""
    names: dict[str, None] = {}
    replays: dict[Derivation, Replay] = {}
    for step in steps or Solver(exercise.problem, exercise.style, {}).key():
        for passage in (each for each in step.passages if not each.supporting):
            replay = replays.setdefault(passage.derivation, Replay(passage.derivation))
            for target in passage.asked:
                found = _hidden(exercise.problem, replay, target, passage.part)
                names.update(dict.fromkeys(found))
    return list(names)


def _hidden(problem: Problem, replay: Replay, target: Quantity, part: Part) -> Iterator[str]:
    right = replay[target]
    places = places_asked(right, part.digits)
    for outcome in _by_the_book(replay, target, part.tail):
        gap = QUIET.abs(QUIET.subtract(outcome.value, right))
        is_tolerated = part.tolerance and Rational(str(gap)) <= part.tolerance.value
        if not is_tolerated and at_places(outcome.value, places) != at_places(right, places):
            continue
        if is_same(outcome.value, right):
            avoidable = not _is_harmless(problem, replay, target, part.tail, outcome.mistake)
        else:
            needs = (set(way.needs) - {q.ss_error} for way in outcome.wrong.values())
            is_slight = all(each <= _COUNTS for each in needs) and not replay[q.n] < _MANY_ROWS
            avoidable = not is_slight and bool(at_places(right, places) or target.name[:2] != "p_")
        if avoidable:
            yield outcome.mistake.name


def book_routes(replay: Replay, target: Quantity) -> list[Route]:
    """The style's own method, and the one from the totals."""
    routes = [replay.route(target)]
    if any(way.formula.method not in ("", *_TOTALS) for way in routes[0].values()):
        routes.append(replay.route(target, _TOTALS[:2]))
    return routes


def _by_the_book(replay: Replay, target: Quantity, tail: Tail) -> Iterator[Outcome]:
    return outcomes(replay, target, tail, book_routes(replay, target), only_common=True)


def _is_harmless(
    problem: Problem, replay: Replay, target: Quantity, tail: Tail, mistake: Mistake
) -> bool:
    """Whether the mistake cannot touch the target, as swapping x and y cannot touch r."""
    formulas = tuple(way.formula for way in replay.route(target).values())
    key = (mistake, target, formulas, tail)
    if key not in _harmless:
        other = Replay(_disturbed(problem, replay.derivation))
        found = (each for each in _by_the_book(other, target, tail) if each.mistake is mistake)
        _harmless[key] = any(is_same(each.value, other[target]) for each in found)
    return _harmless[key]


def _disturbed(problem: Problem, derivation: Derivation) -> Derivation:
    """The same question on numbers with no coincidences among them."""
    draw = random.Random(0)
    if derivation.data is None:
        given = {
            key: Number(number.value + Rational(draw.randint(1, 999), 10**9), None)
            for key, number in problem.given.items()
            if key in summaries.GIVENS and key != q.n
        }
        return derivation.assuming(dict(given))

    def disturbed(column: Column) -> Column:
        tops = [1000 * top + draw.randint(1, 999) for top in column.numerators]
        return replace(column, numerators=tops, denominator=1000 * column.denominator)

    *predictors, response = map(disturbed, derivation.data.typed.values())
    data = models.arrange(problem.model, predictors, response)
    return Derivation(derivation.formulary, derivation.given, data)
