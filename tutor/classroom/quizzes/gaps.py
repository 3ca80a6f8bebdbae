"""What a quiz asks and accepts, whichever system it is for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from xml.sax.saxutils import escape

from sympy import Rational

from tutor.algebra.values import inexact
from tutor.classroom.accepted import fair_values
from tutor.classroom.diagnosis.digits import places_asked
from tutor.classroom.diagnosis.findings import Target
from tutor.classroom.diagnosis.replay import Replay
from tutor.classroom.diagnosis.sweeps import QUIET, TIDY, at_places
from tutor.classroom.feedback import Wording
from tutor.classroom.handouts import Assignment, Solved, points_of
from tutor.classroom.questions import Question, questions
from tutor.render.environment import Dialect, markup_environment, reporting_faults
from tutor.render.formats.html import fragment
from tutor.render.layout.working import TINY_P
from tutor.render.settings import Settings
from tutor.render.wording import Kind, Writer

_XML = Dialect("quiz", lambda text: escape(text, {'"': "&quot;"}), str, str, str)


class Range(NamedTuple):
    centre: Decimal
    margin: Decimal

    def holds(self, value: Decimal) -> bool:
        return QUIET.abs(QUIET.subtract(value, self.centre)) <= self.margin


@dataclass(frozen=True)
class Gap:
    """One number to be typed in."""

    question: Question
    points: Rational

    @cached_property
    def target(self) -> Target:
        passage = self.question.passage
        return Target(
            self.question.column, self.question.quantity, passage.derivation, passage.part
        )

    @cached_property
    def replay(self) -> Replay:
        return Replay(self.target.derivation)

    @property
    def value(self) -> Decimal:
        return self.replay[self.target.quantity]

    @property
    def is_tiny_p(self) -> bool:
        return self.target.quantity.name.startswith("p_") and self.value < inexact(TINY_P)

    @property
    def places(self) -> int:
        return places_asked(self.value, self.target.part.digits)

    @cached_property
    def right(self) -> Sequence[Range]:
        if self.is_tiny_p:
            return [Range(Decimal(0), inexact(TINY_P))]
        (centre, margin), *others = self._accepting(self.value)
        tolerance = self.target.part.tolerance
        return [
            Range(centre, max(margin, inexact(tolerance.value)) if tolerance else margin),
            *others,
        ]

    def _accepting(self, value: Decimal) -> list[Range]:
        """With no digits asked for, 25 passes for 24.63, but 25.1 must not."""
        wide = self.around(value)
        if self.target.part.digits is not None or not value:
            return [wide]
        close = Range(wide.centre, wide.margin / 10)
        short = at_places(value, places_asked(value, None))
        return [close] if close.holds(short) else [close, Range(short, Decimal(0))]

    def around(self, value: Decimal) -> Range:
        """All that lies within half a unit of the last place asked for."""
        digits = self.target.part.digits
        places = places_asked(value, digits) if value or digits is not None else 4
        return Range(TIDY.normalize(at_places(value, places + 5)), QUIET.scaleb(5, -places - 1))

    def fair(self) -> list[Range]:
        """What fair rounding gives, where the right range would not take it in."""
        ranges = list(self.right)
        digits = self.target.part.digits
        for value in fair_values(self.replay, self.target.quantity, digits):
            written = at_places(value, places_asked(value, digits))
            if not all(any(each.holds(e) for each in ranges) for e in (value, written)):
                ranges += (each for each in self._accepting(value) if each not in ranges)
        return ranges[len(self.right) :]


def gaps_of(solved: Solved) -> list[Gap]:
    """Those of the parts that carry points."""
    asked = questions([solved])
    return [
        Gap(each, points_of(each.step.part) / sum(other.step is each.step for other in asked))
        for each in asked
        if each.step.part and points_of(each.step.part)
    ]


def as_html(
    page: str,
    kind: Kind,
    solved: Solved,
    settings: Settings,
    image: Callable[[bytes], str],
    **context: Any,
) -> str:
    writer, exercise = Writer(settings, kind), solved.exercise
    document = writer.document(
        page,
        solved=solved,
        assignment=Assignment([solved]),
        topic=writer.about(exercise.problem, exercise.style, solved.solver.derivation()),
        wording=Wording(writer, exercise),
        **context,
    )
    return fragment(document, settings, image)


def as_xml(template: str, overrides: Path | None, **context: Any) -> bytes:
    with reporting_faults(overrides):
        page = markup_environment(_XML, overrides).get_template(f"quiz/{template}.j2")
        return page.render(context).encode()


def decimal(value: Decimal) -> str:
    return format(TIDY.normalize(value) if value else Decimal(0), "f")


@dataclass(frozen=True)
class Quiz:
    """An exercise and its versions, each with its label."""

    title: str
    versions: Sequence[tuple[str, Solved]]

    def __iter__(self) -> Iterator[tuple[str, Solved]]:
        return ((f"{self.title} {label}".strip(), solved) for label, solved in self.versions)
