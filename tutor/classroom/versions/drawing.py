"""Tries samples until one keeps every rule, and says which rule is at fault when none does."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count, islice, product
from random import Random
from string import ascii_uppercase

from sympy import Rational

from tutor.algebra.columns import Column
from tutor.algebra.expressions import Quantity
from tutor.algebra.rounding import to_significant
from tutor.algebra.values import Number
from tutor.classroom.handouts import Solved
from tutor.classroom.mistakes import hidden
from tutor.classroom.versions import summary
from tutor.classroom.versions.fitting import Miss
from tutor.classroom.versions.lesson import Lesson
from tutor.classroom.versions.pattern import Pattern
from tutor.classroom.versions.sample import DISTINCT, Sample
from tutor.errors import TutorError
from tutor.inputs.exercise import Exercise
from tutor.inputs.variants import MOST_ROWS, Variants
from tutor.regression import design, models
from tutor.regression import quantities as q

MOST_VERSIONS = 10_000
_MOST_FREEDOM = 16
# Freedom grows by one with this many misses, or with far fewer lines that are already taken.
_MISSES, _CLASHES = 60, 6
# The effort, in units of freedom, above which later draws start with more of it.
_EASY = 0.25
# A mistake hidden in this share of at least so many samples is hidden by any data of the kind.
_PROOF, _INHERENT = 25, 0.85
# Up to this freedom, only about one version in so many may have the same errors.
_PARTICULAR, _SHARING = 5, 8
# From this freedom on, a summary's rounded givens have one more place, which makes more versions.
_FINER = 8
_MOST_MISSES = 3000
# Of processor time, for one version. Only a search that is failing comes near it.
_MOST_SECONDS = 4
_TRIES_TO_TERMINATE = 30

Numbers = Sequence[Column] | Mapping[Quantity, Number]


def draw_versions(exercise: Exercise, count: int, seed: int | str = 0) -> list[Exercise]:
    """Versions A, B, C and so on, each with a different line. Nothing is recorded."""
    drawer = Drawer(exercise, seed)
    return [drawer.draw(f"version {label}") for label in version_labels(count)]


def version_labels(how_many: int) -> list[str]:
    """A to Z, then AA, AB and so on."""
    if not 1 <= how_many <= MOST_VERSIONS:
        raise TutorError(f"The number of versions must be from 1 to {MOST_VERSIONS:,}.")
    labels = ("".join(each) for size in count(1) for each in product(ascii_uppercase, repeat=size))
    return list(islice(labels, how_many))


def with_numbers(exercise: Exercise, numbers: Numbers) -> Exercise:
    """The exercise on other columns or givens. What was said of the author's data is dropped."""
    problem = replace(exercise.problem, source="", notes=())
    if isinstance(numbers, Mapping):
        return replace(exercise, problem=replace(problem, given=numbers))
    data = models.arrange(problem.model, numbers[:-1], numbers[-1])
    return replace(exercise, problem=replace(problem, data=data))


class _Unproven(Exception):
    """Too few samples have been seen to judge this one, which is no reason for more freedom."""


class Drawer:
    """Draws versions of one exercise, each with a line that no other has."""

    def __init__(
        self, exercise: Exercise, seed: int | str, issued: Iterable[Exercise] = ()
    ) -> None:
        self._exercise, self._seed = exercise, seed
        self._where = str(exercise.path or exercise.name or "The problem")
        author, problem = Solved(exercise), exercise.problem
        self._lesson = Lesson(author)
        try:
            _check_rules(exercise)
            columns = (
                list(problem.data.typed.values()) if problem.data else summary.stand_in(author)
            )
            self._pattern = Pattern(author, columns)
        except (TutorError, Miss) as error:
            reason = error if isinstance(error, TutorError) else f"Versions need {error}."
            raise TutorError(f"{self._where}: {reason}") from None
        # Logarithms never terminate, and a larger model's coefficients cannot always be made to.
        is_optional = problem.family == "matrix" and self._pattern.strength < 1
        self._extra_tries = _TRIES_TO_TERMINATE if is_optional else 0
        self._terminates = not (
            is_optional or problem.model.transform or summary.is_rounded(problem.given)
        )
        # The freedom that a draw starts with. It rises as the nearer lines are used up.
        self._crowding = 0.0
        self._tried, self._hiding = 0, Counter[str]()
        self._scatters = Counter[object]()
        self._taken = {self._line(each) for each in (author, *map(Solved, issued))}
        # With the lines that hid a mistake, which small data would offer again and again.
        self._avoided = set(self._taken)

    def draw(self, name: str) -> Exercise:
        """The version for this name, which with the seed settles every random choice."""
        random = Random(f"{self._seed}/{self._pattern.y.cells[:50]}/{name}")
        # The rules that were missed in drawing data, and in solving it.
        early: Counter[str] = Counter()
        late: Counter[str] = Counter()
        start = time.process_time()
        for misses in range(_MOST_MISSES):
            is_extra = misses < self._extra_tries
            if misses == self._extra_tries:
                early.clear()
            clashes = early[DISTINCT] + late[DISTINCT]
            effort = (early.total() + 5 * late.total()) / _MISSES + clashes / _CLASHES
            freedom = min(int(self._crowding + effort), _MOST_FREEDOM)
            stage = early
            try:
                numbers = self._numbers(freedom, self._terminates or is_extra, random)
                stage, version = late, with_numbers(self._exercise, numbers)
                self._accept(Solved(version), freedom)
                if is_extra:
                    self._extra_tries = _TRIES_TO_TERMINATE
                elif self._extra_tries:  # what one search did not find, the next seldom does
                    self._extra_tries = max(self._extra_tries - 4, 2)
                rise = 0 if is_extra else min(effort, 2)
                self._crowding = max(self._crowding + (rise - _EASY) / 20, 0)
                return version
            except _Unproven:
                pass
            except Miss as miss:
                stage[str(miss)] += 1
            if time.process_time() - start > _MOST_SECONDS:
                break
        raise self._failure(early, late)

    def _numbers(self, freedom: int, terminating: bool, random: Random) -> Numbers:
        pattern, problem = self._pattern, self._exercise.problem
        columns = Sample(pattern, freedom, terminating, random).columns(self._avoided)
        if problem.data:
            return columns
        return summary.summarized(problem, self._exercise.style, columns, freedom >= _FINER)

    def _accept(self, version: Solved, freedom: int) -> None:
        if fault := self._lesson.fault(version):
            raise Miss(fault)
        line = self._line(version)
        if line in self._taken:
            raise Miss(DISTINCT)
        # Versions with the same errors share their residuals, s and often their tests.
        scatter = version.solver.derivation().get(q.ss_error)
        is_common = self._scatters[scatter] > 1 + self._scatters.total() / _SHARING
        if scatter and is_common and freedom < _PARTICULAR:
            raise Miss(DISTINCT)
        mistakes = hidden(version.exercise, version.parts)
        self._tried += 1
        self._hiding.update(mistakes)
        # Any slope near 0 hides a plus in the intercept, and only unlike data would show it.
        avoidable = [each for each in mistakes if self._hiding[each] < _INHERENT * self._tried]
        if avoidable:
            self._avoided.add(line)
            raise Miss(f"data on which the mistake '{avoidable[0]}' gives a wrong answer")
        if mistakes and self._tried < _PROOF:
            raise _Unproven
        self._scatters[scatter] += 1
        self._taken.add(line)
        self._avoided.add(line)

    def _line(self, solved: Solved) -> tuple[object, ...]:
        """The coefficients, the constant first. Inexact ones count as equal if they print alike."""
        derivation, terms = solved.solver.derivation(), design.terms_of(solved.exercise.problem)
        found = [derivation.get(q.coefficient.at(term.index)) for term in terms]
        if None in found:
            return tuple(each.value for each in solved.exercise.problem.given.values())
        return tuple(
            Fraction(each.p, each.q) if isinstance(each, Rational) else to_significant(each, 4)
            for each in found
        )

    def _failure(self, early: Counter[str], late: Counter[str]) -> TutorError:
        fix = (
            "Widen the ranges under 'variants', or change" if self._exercise.variants else "Change"
        )
        fix += " the parts or the data."
        if len(self._taken) > 1 and early[DISTINCT] + late[DISTINCT] > late.total() / 2:
            return TutorError(
                f"{self._where}: The rules leave room for only about {len(self._taken) - 1:,} "
                f"versions with {DISTINCT}. {fix}"
            )
        missed = (late or early).most_common(2)
        rules = ", and ".join(rule for rule, times in missed if times > missed[0][1] / 5)
        given = vars(self._pattern.rules)
        others = [f"'{key}'" for key in given if given[key] and f"'{key}'" not in rules]
        beside = f" beside the rules for {', '.join(others)}" if others else ""
        return TutorError(
            f"{self._where}: No version can be drawn. Each needs {rules}, which cannot be had"
            f"{beside}. {fix}"
        )


def _check_rules(exercise: Exercise) -> None:
    problem, rules = exercise.problem, exercise.variants or Variants()
    model, size = problem.model, rules.n or len(problem.data or ())
    if problem.data and size > MOST_ROWS:
        raise TutorError(
            f"A version can have at most {MOST_ROWS} rows, and the data has {size:,}. "
            "Set 'n' under 'variants'."
        )
    is_larger = problem.family in ("matrix", "transformed")
    unsuited = {
        "x": len(problem.predictors) > 1,
        "slope": is_larger,
        "intercept": is_larger or model.through_origin,
        "r": is_larger or model.through_origin,
    }
    for name in unsuited:
        if unsuited[name] and getattr(rules, name):
            raise TutorError(
                f"The rule '{name}' under 'variants' does not suit this model. Remove it."
            )
    for part in problem.parts:
        if problem.data and part.row and part.row > size:
            raise TutorError(
                f"A part asks about row {part.row}, but versions have 'n: {size}'. Change one."
            )
