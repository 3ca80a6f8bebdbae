"""Decides which passages a solution holds, and records them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tutor.algebra.expressions import Quantity
from tutor.algebra.rounding import typed_text
from tutor.algebra.values import Undefined
from tutor.derivation.engine import Derivation, Missing
from tutor.errors import TutorError
from tutor.regression import catalogue, models, obstacles, summaries
from tutor.regression import quantities as q
from tutor.regression.problem import Part, Point, Problem
from tutor.regression.recorder import Passage, Recorder, Shown, Step
from tutor.regression.tasks import (
    StepChoice,
    Task,
    chosen_steps,
    for_the_model,
    in_order,
    part_tasks,
    step_kinds,
    tasks,
)
from tutor.styles import Style

# Options that, when set, replace those of every part of an exercise.
_OVERRIDING = ("alpha", "tail", "slope0", "rho0", "digits", "calculus")
# Passages that an option asks for.
_ASKED_BY = {
    "predict": "--at",
    "compare": "--compare",
    "partial-f": "--drop",
    "update": "Changing pairs with --remove or --add",
    "x-on-y": "--at-y",
}
_NEEDS_OPTION = {
    "compare": 'a line to compare: add one, as in --compare "x/2 - 1", or a term to --drop',
    "partial-f": "a term to leave out: name one with --drop",
    "update": "a pair to --remove or to --add",
}


class Solver:
    def __init__(self, problem: Problem, style: Style, options: Mapping[str, Any]) -> None:
        """`options` are fields of a `Part`, as the command line sets them."""
        self.problem, self.style = problem, style
        self.requested = replace(Part(), **options)
        self._options = list(options)
        models.check(problem, style)
        overriding = {key: options[key] for key in _OVERRIDING if key in options}
        self.parts = [replace(part, **overriding) for part in problem.parts]
        self._asked = [task for part in self.parts for task in part_tasks(part, problem)]
        everything = [self.requested, *self.parts]
        self._lines = list(dict.fromkeys(line for part in everything for line in part.compare))
        self._points = list(dict.fromkeys(point for part in everything for point in part.at))
        self._derivations: dict[object, Derivation] = {}

    def derivation(self, part: Part | None = None) -> Derivation:
        part = part or self.requested
        fresh = tuple(point for point in part.at if point not in self._points)
        test = part.alpha, part.tail, part.slope0, part.rho0
        observation = part.observed and (part.observed, part.at)
        key = test, fresh, observation, part.remove, part.add, part.at_y
        if key not in self._derivations:
            points = [*self._points, *fresh]
            self._derivations[key] = models.derive(
                self.problem, self.style, part, points, self._lines
            )
        return self._derivations[key]

    def trace(self, choice: StepChoice | None = None) -> list[Step]:
        """Numbered steps: those chosen, or else those that the problem calls for."""
        chosen = {} if choice is None else chosen_steps(choice, self.style)
        if len(chosen) >= len(self.style.steps):
            # Every step includes those that have no number but that an option asks for.
            further = (task.kind for task in self._requested_tasks() if task.kind != "predict")
            chosen = dict.fromkeys(map(self._home, further), False) | chosen
        plan = {name: self._step_tasks(name) for name in chosen} or self._called_for()
        insisted = {name for name, singly in chosen.items() if singly}
        shown: Shown = set()
        steps = []
        for name in in_order(plan, self.style):
            if name in insisted and not plan[name]:
                wanted = _NEEDS_OPTION.get(name, "a point: add one, as in --at 4")
                raise TutorError(f"The step '{name}' needs {wanted}.")
            passages = self._record_all(plan[name], shown, choice is None or not self.problem.data)
            if name in insisted:
                obstacles.insist(f"The step '{name}'", passages, self.problem)
            if choice is None and self.parts:
                asked = {
                    kind
                    for task in (*self._asked, *self._requested_tasks())
                    for kind in catalogue.kinds_for(task.kind, self.problem)
                }
                passages = [replace(each, supporting=each.kind not in asked) for each in passages]
            number = self.style.steps.index(name) + 1 if name in self.style.steps else None
            if passages:
                steps.append(Step(name, number, tuple(passages)))
        return steps

    def key(self) -> list[Step]:
        """One step for each part, with all the working that it needs and no part before showed."""
        shown: Shown = set()
        steps = []
        for index, part in enumerate(self.parts, 1):
            wanted = [task for task in part_tasks(part, self.problem) if task.kind != "data"]
            seen = set(shown)
            passages = self._record_all(wanted, shown, thorough=True)
            obstacles.insist(f"Part {index} ({part.kind})", passages, self.problem)
            if self._rests_on_table(passages, seen):
                table = self._record_all([Task("sums", Part())], seen, thorough=True)
                passages = [replace(each, supporting=True) for each in table]
                passages += self._record_all(wanted, seen, thorough=True)
                shown = seen
            steps.append(Step(part.kind, index, tuple(passages), part))
        return steps

    def unused(self, steps: Iterable[Step]) -> list[str]:
        """The options that were set, and that none of these steps takes."""
        kinds = {passage.kind for step in steps for passage in step.passages}
        taken = {option for kind in kinds for option in catalogue.OPTIONS.get(kind, ())}
        optional = {option for options in catalogue.OPTIONS.values() for option in options}
        return [each for each in self._options if each in optional - taken]

    def data(self) -> Passage | None:
        return self._record(Task("data", Part()), set(), thorough=False)

    def allows(self, part: Part) -> bool:
        passages = self._record_all(part_tasks(part, self.problem), set(), thorough=True)
        return any(not passage.obstacle for passage in passages)

    def _requested_tasks(self) -> list[Task]:
        part = self.requested
        kinds = [kind for kind in _ASKED_BY if _is_asked_for(kind, part)]
        return [task for kind in kinds for task in tasks(kind, part, self.problem)]

    def _called_for(self) -> dict[str, list[Task]]:
        asked = [*self._asked, *self._requested_tasks()]
        groups = [
            (f"Part {i} ({e.kind})", part_tasks(e, self.problem))
            for i, e in enumerate(self.parts, 1)
        ]
        groups += [(_ASKED_BY[task.kind], [task]) for task in self._requested_tasks()]
        passages: list[Passage] = []
        for what, wanted in groups:
            recorded = self._record_all(wanted, set(), thorough=True)
            obstacles.insist(what, recorded, self.problem)
            passages += recorded
        if self.parts:
            rest_on = {each for passage in passages for each in _worked(passage)}
            needed = [kind for kind, results in q.HOMES.items() if rest_on & set(results)]
            needed += ["sums"] if self._rests_on_table(passages, set()) else []
            homes = [kind for kind in needed if self._home(kind) in self.style.steps]
            plan: dict[str, list[Task]] = {}
            kinds = {task.kind for task in asked}
            asked += [Task(kind, Part()) for kind in homes if kind not in kinds]
        else:
            basic = catalogue.BASIC_STEPS.intersection(self.style.steps)
            plan = {name: self._step_tasks(name) for name in basic}
        for task in sorted(asked, key=self._place_in_step):
            plan.setdefault(self._home(task.kind), []).append(task)
        return plan

    def _home(self, kind: str) -> str:
        kind = catalogue.GUESTS.get(kind, kind)
        return next((name for name in self.style.steps if kind in self._kinds(name)), kind)

    def _kinds(self, name: str) -> tuple[str, ...]:
        return step_kinds(name, self.style)

    def _place_in_step(self, task: Task) -> int:
        kinds = self._kinds(self._home(task.kind))
        return kinds.index(task.kind) if task.kind in kinds else -1

    def _step_tasks(self, name: str) -> list[Task]:
        """A step's passages, with the options of the exercise's parts where the user set none."""
        requested = self.requested
        part = replace(
            requested,
            at=requested.at or tuple(self._points),
            compare=requested.compare or tuple(self._lines),
        )
        if not part.at and self.style.printout and name == "intervals" and self.problem.data:
            *predictors, _ = self.problem.data.typed.values()
            largest = tuple(column.highest for column in predictors)  # Rstat's default point
            part = replace(part, at=(Point(",".join(map(typed_text, largest)), largest),))
        found: list[Task] = []
        for kind in self._kinds(name):
            # A part's digits belong to its question, which a chosen step does not ask.
            own = [
                Task(kind, replace(task.part, digits=requested.digits))
                for task in self._asked
                if task.kind == kind and not task.part.term
            ]
            found += (
                own
                if own and not _is_asked_for(kind, requested)
                else tasks(kind, part, self.problem)
            )
        return found

    def _record_all(self, wanted: Iterable[Task], shown: Shown, thorough: bool) -> list[Passage]:
        passages: list[Passage] = []
        for task in (each for asked in wanted for each in for_the_model(asked, self.problem)):
            passage = self._record(task, shown, thorough)
            repeats = passage and any(obstacles.are_alike(passage, each) for each in passages)
            if passage and not repeats:
                passages.append(passage)
        # A summary cannot be plotted, which is worth saying only when nothing else is left.
        kept = [passage for passage in passages if passage.obstacle != "no-data"]
        return kept or passages

    def _record(self, task: Task, shown: Shown, thorough: bool) -> Passage | None:
        kind, part = task
        derivation = self.derivation(part)
        record = Recorder(self.problem, self.style, part, derivation, shown, thorough)
        try:
            facts = (catalogue.STAND_INS.get(kind) or catalogue.PASSAGES[kind])(record)
        except Missing as missing:
            wanted = missing.quantities
            if not summaries.lacking(derivation, *wanted):
                return Passage(kind, part, derivation, obstacle="no-data")
            return Passage(kind, part, derivation, obstacle="missing", missing=wanted)
        except Undefined:
            return Passage(kind, part, derivation, obstacle=obstacles.degeneracy(derivation))
        if facts is None:
            return None
        shown |= record.shown
        return record.passage(kind, facts)

    def _rests_on_table(self, passages: Sequence[Passage], seen: Shown) -> bool:
        """Whether these passages use totals of the working table, which no one has yet seen."""
        if self.problem.data is None or any(each.kind in ("sums", "matrices") for each in passages):
            return False
        totals = {q.sum_x, q.sum_y, q.sum_xx, q.sum_xy, q.sum_yy, q.xtx}
        worked = {each for passage in passages for each in _worked(passage)}
        return bool(worked & totals) and not any(quantity in totals for quantity, _ in seen)


def _worked(passage: Passage) -> list[Quantity]:
    return [working.quantity for working in passage.workings]


def _is_asked_for(kind: str, part: Part) -> bool:
    """Whether the part has the points, lines or pairs that this kind of passage is about."""
    if kind == "update":
        return bool(part.remove or part.add)
    is_about = kind in _ASKED_BY or kind in catalogue.AT_A_POINT
    return is_about and bool(getattr(part, catalogue.OPTIONS[kind][0]))
