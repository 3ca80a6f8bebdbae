"""One round of practice: the quantities to ask for in turn, and what to say to each reply."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sympy import ImmutableMatrix

from tutor.classroom.checking import Checker
from tutor.classroom.diagnosis.findings import Finding, Target
from tutor.classroom.feedback import Wording
from tutor.classroom.targets import Targets, read_for
from tutor.errors import TutorError
from tutor.inputs.answers import Answer
from tutor.regression.recorder import Passage, Step
from tutor.regression.tasks import StepChoice
from tutor.render import formats
from tutor.render.settings import Settings
from tutor.render.wording import Writer
from tutor.solution import Solution


class Round:
    def __init__(self, solution: Solution, settings: Settings, steps: StepChoice | None) -> None:
        self.solution, self.settings = solution, settings
        solver = solution.solver
        planned = solver.key() if solver.parts and steps is None else solution.steps(steps)
        self.turns = list(_turns(Targets(solution), planned))
        if not self.turns:
            raise TutorError(
                "Nothing here asks for a number. Choose other steps, as in --step 2-7."
            )
        self._checker = Checker(solution.exercise)
        self._accepted: list[tuple[Target, Answer]] = []

    def answer(self, target: Target, text: str) -> Finding:
        """Earlier answers count, so that a value carried on as it was rounded is accepted."""
        answer = read_for(target, text, "Your answer")
        finding = self._checker.check([*self._accepted, (target, answer)])[-1]
        if is_accepted(finding):
            self._accepted.append((target, answer))
        return finding

    def hints(self, target: Target) -> int:
        """How many there are. The last gives the result."""
        return len(
            Wording(Writer(self.settings), self.solution.exercise).voice(target).hints(target)
        )

    def say(self, scene: str, **context: Any) -> str:
        writer, exercise = Writer(self.settings), self.solution.exercise
        solver = self.solution.solver
        document = writer.document(
            "practice",
            scene=scene,
            topic=writer.about(exercise.problem, exercise.style, solver.derivation()),
            data=solver.data() if scene == "opening" and exercise.problem.data else None,
            wording=Wording(writer, exercise),
            count=len(self.turns),
            **context,
        )
        return str(formats.render("text", document, self.settings))


def is_accepted(finding: Finding) -> bool:
    return finding.verdict in ("correct", "rounded")


def _turns(targets: Targets, steps: list[Step]) -> Iterator[tuple[Target, Passage | None]]:
    """Each answer after the values on the way to it. The first of a passage brings its question."""
    seen = set()
    for passage in (each for step in steps for each in step.passages if each.asked):
        derivation, is_first = passage.derivation, not passage.supporting
        shown = {*passage.asked, *(each.quantity for each in passage.workings)}
        for quantity in (each for each in derivation.lineage(passage.asked) if each in shown):
            value = derivation[quantity]
            is_number = not isinstance(value, ImmutableMatrix) and quantity not in derivation.given
            if is_number and (quantity, value) not in seen:
                seen.add((quantity, value))
                target = targets.of(quantity, passage)
                if quantity not in passage.asked:
                    target = replace(target, part=replace(target.part, digits=None, tolerance=None))
                yield target, passage if is_first else None
                is_first = False
