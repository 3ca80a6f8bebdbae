"""An assignment's two documents: the students' sheet and the teacher's key."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sympy import Rational

from tutor.classroom.accepted import also_accepted
from tutor.inputs.exercise import Exercise
from tutor.regression.problem import Part
from tutor.regression.recorder import Passage, Step
from tutor.regression.solver import Solver
from tutor.render.document import Document
from tutor.render.settings import Settings
from tutor.render.wording import Kind, Topic, Writer


def points_of(part: Part) -> Rational:
    return Rational(1) if part.points is None else part.points.value


@dataclass(frozen=True)
class Solved:
    """An exercise, worked part by part."""

    exercise: Exercise

    @cached_property
    def solver(self) -> Solver:
        return Solver(self.exercise.problem, self.exercise.style, {})

    @cached_property
    def parts(self) -> list[Step]:
        return self.solver.key()

    @cached_property
    def data(self) -> Passage | None:
        """The passage that lists the data. A summary has none."""
        return self.solver.data() if self.exercise.problem.data else None

    @property
    def points(self) -> Rational:
        return sum(map(points_of, self.exercise.problem.parts), Rational(0))


@dataclass(frozen=True)
class Assignment:
    """One or more exercises, numbered if there are several, for everyone or for one student."""

    exercises: Sequence[Solved]
    title: str = ""
    course: str = ""
    due: str = ""
    version: str = ""
    student_id: str = ""
    student_name: str = ""


def sheet(assignment: Assignment, settings: Settings) -> Document:
    return _write("sheet", assignment, settings)


def key(assignment: Assignment, settings: Settings, short: bool = False) -> Document:
    """The short key has the final answers only."""
    return _write("key", assignment, settings, short=short)


def _write(kind: Kind, assignment: Assignment, settings: Settings, short: bool = False) -> Document:
    writer = Writer(settings, kind)

    def topic(solved: Solved) -> Topic:
        exercise = solved.exercise
        return writer.about(exercise.problem, exercise.style, solved.solver.derivation())

    def allowing(topic: Topic, step: Step) -> object:
        """The phrases that name a part's answers."""
        passage = next(each for each in reversed(step.passages) if each.asked)
        return writer.module("feedback/names.j2", topic.context(passage))

    return writer.document(
        kind,
        assignment=assignment,
        topics=[(solved, topic(solved)) for solved in assignment.exercises],
        points_of=points_of,
        total=sum((solved.points for solved in assignment.exercises), Rational(0)),
        short=short,
        also_accepted=also_accepted,
        allowing=allowing,
    )
