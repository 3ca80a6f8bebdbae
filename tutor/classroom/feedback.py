"""Words findings, by the templates in templates/feedback/."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from jinja2.environment import TemplateModule

from tutor.algebra.expressions import Expr, Quantity, Sum
from tutor.algebra.rounding import as_number
from tutor.algebra.values import Undefined, rational
from tutor.classroom.diagnosis.findings import Explanation, Finding, Target
from tutor.classroom.diagnosis.replay import Route
from tutor.classroom.diagnosis.retrace import Line, Retraced, retrace
from tutor.classroom.diagnosis.roundings import ROOTS
from tutor.classroom.diagnosis.sweeps import TIDY
from tutor.derivation.formulas import Formula
from tutor.derivation.records import Table, tabulate
from tutor.inputs.exercise import Exercise
from tutor.regression.recorder import Passage
from tutor.render.document import Inline, Strong, Work
from tutor.render.environment import reporting_faults
from tutor.render.layout.nodes import EQUALS, Name
from tutor.render.layout.symbols import Symbols
from tutor.render.layout.working import Chain, worked
from tutor.render.printers.text import TextPrinter
from tutor.render.wording import Writer

# More than these would be a list of guesses.
_MOST_EXPLANATIONS = 3


class Wording:
    """The feedback phrases for one exercise, in one document."""

    def __init__(self, writer: Writer, exercise: Exercise) -> None:
        self.writer, self.exercise = writer, exercise
        self._voices: dict[object, Voice] = {}

    def voice(self, target: Target) -> Voice:
        key = target.derivation, target.part.digits
        if key not in self._voices:
            self._voices[key] = Voice(self, target)
        return self._voices[key]

    def plain(self, worded: object) -> str:
        """Sentences as one line of plain text."""
        printer = TextPrinter(self.writer.settings.ascii)
        spans = self.writer.scribe.spans(str(worded))
        bare = (each.text if isinstance(each, Strong) else each for each in spans)
        return "".join(printer(each.math) if isinstance(each, Inline) else each for each in bare)

    def sentences(self, finding: Finding) -> list[str]:
        """Each explanation, and what else there is to say, without the lines of working."""
        voice = self.voice(finding.target)
        with reporting_faults(self.writer.settings.templates):
            said = [voice.say.explanation(finding, each) for each in voice.stories(finding)]
            said += [voice.say.remark(finding), voice.say.impossibility(finding)]
        return list(filter(None, map(self.plain, said)))


class Voice:
    """The phrases and the lines of working for the answers that share a derivation."""

    def __init__(self, wording: Wording, target: Target) -> None:
        exercise = wording.exercise
        self.writer, self.derivation, self.part = wording.writer, target.derivation, target.part
        self.topic = self.writer.about(exercise.problem, exercise.style, self.derivation)
        self.symbols = self.topic.symbols(self.derivation, not exercise.problem.model.transform)

    @cached_property
    def say(self) -> Any:
        context = self.topic.context(Passage("line", self.part, self.derivation)) | {
            "voice": self,
            "number": lambda value: as_number(rational(TIDY.plus(value))),
        }
        module: TemplateModule = self.writer.module("feedback/findings.j2", context)
        return module

    def stories(self, finding: Finding) -> list[Story]:
        """The first explanation of each kind. Slips of one kind may differ in their place."""
        kinds: dict[object, Explanation] = {}
        for each in finding.explanations:
            kinds.setdefault((each.name, getattr(each.cause, "row", None)), each)
        places = finding.written.number.places and finding.written.places
        found = list(kinds.values())[:_MOST_EXPLANATIONS]
        return [Story(self, finding.target, each, places) for each in found]

    def symbol(self, quantity: Quantity, lines: Iterable[Line] = ()) -> str:
        return self.writer.scribe.keep(Inline(self._with_roots(lines).symbol(quantity)))

    def work(self, lines: Iterable[Line]) -> str:
        chains = self.chains(lines)
        return self.writer.scribe.keep(Work(chains)) if chains else ""

    def chains(self, lines: Iterable[Line]) -> tuple[Chain, ...]:
        lines = list(lines)
        symbols, exact = self._with_roots(lines), self.writer.settings.exact
        chains = []
        for line in lines:
            working = line.working
            if working.formula.shows == "nothing":
                # Its formula would say that the slope is minus the slope. The value is enough.
                working = replace(working, formula=Formula(working.quantity, working.quantity))
                working = replace(working, operands={})
            chains.append(worked(symbols, line.derivation, working, line.places, exact))
        return tuple(dict.fromkeys(chains))

    def right_line(
        self, target: Target, quantity: Quantity | None = None, route: Route | None = None
    ) -> Line:
        """The target's line or an earlier one, by the route's method or else the style's."""
        derivation, quantity = self.derivation, quantity or target.quantity
        if quantity in derivation.given:
            working = derivation.apply(Formula(quantity, quantity))
        elif route and quantity in route:
            working = derivation.apply(route[quantity].formula)
        else:
            working = derivation.working(quantity)
        return Line(working, derivation, self.part.digits if quantity == target.quantity else None)

    def right_lines(self, finding: Finding, story: Story | None) -> list[Line]:
        """The right lines for what a mistake changed, the last to as many digits as the answer."""
        target, route = finding.target, story.explanation.route if story else None
        changed = story.lines if story and story.explanation.cause else []
        earlier = dict.fromkeys(each.working.quantity for each in changed)
        earlier.pop(target.quantity, None)
        last, places = self.right_line(target, None, route), finding.written.number.places
        usual = self.symbols.numerals.default_places(target.value)
        if places is not None and (usual if last.places is None else last.places) < places <= 30:
            last = replace(last, places=places)
        return [*(self.right_line(target, each, route) for each in earlier), last]

    def is_given(self, target: Target) -> bool:
        return target.quantity in self.derivation.given

    def is_total(self, target: Target) -> bool:
        return isinstance(self.right_line(target).working.formula.expression, Sum)

    def hints(self, target: Target) -> list[str]:
        """The formula, then with its numbers, then with its result.

        A total has no numbers to substitute, so its first two are "column" and "cells".
        """
        line = self.right_line(target)
        (chain,) = self.chains([line])
        unknown = EQUALS, Name("?", face="upright")
        begun = [(*chain.links[:count], unknown) for count in range(1, len(chain.links))]
        works = [Work((replace(chain, links=links),)) for links in (*begun, chain.links)]
        *first, last = map(self.writer.scribe.keep, works)
        if self.is_total(target):
            return ["column", "cells", last]
        if line.working.formula.shows == "nothing":
            # An entry of a matrix is read off the working of the whole.
            needs = self.derivation.needs(line.working.formula)
            first = [self.work([self.right_line(target, each)]) for each in needs]
        return [*first, last]

    def term(self, target: Target) -> Expr:
        total = self.right_line(target).working.formula.expression
        assert isinstance(total, Sum)
        return total.term

    def cells(self, target: Target) -> Table:
        columns = dict.fromkeys((*self.derivation.rows.typed, self.term(target)), False)
        return tabulate(self.derivation, columns)

    def _with_roots(self, lines: Iterable[Line]) -> Symbols:
        operands = (each for line in lines for each in line.working.operands)
        roots = [ROOTS[each] for each in operands if isinstance(each, Quantity) and each in ROOTS]
        if not roots:
            return self.symbols
        return Symbols(
            self.symbols.spellings, self.symbols.formulary + roots, self.symbols.numerals
        )


@dataclass
class Story:
    """An explanation, with the lines that give the student's number and the right ones."""

    voice: Voice
    target: Target
    explanation: Explanation
    places: int | None

    @cached_property
    def retraced(self) -> Retraced:
        attempt, derivation = self.explanation.attempt, self.target.derivation
        try:
            return retrace(derivation, attempt, self.places) if attempt else Retraced(derivation)
        except Undefined:  # a divisor that is exactly 0 can be mere noise in decimals
            return Retraced(derivation)

    @cached_property
    def first(self) -> Quantity:
        """The quantity at which the working first goes wrong."""
        wrong = getattr(self.explanation.cause, "formulas", ())
        steps = self.explanation.attempt.walk() if self.explanation.attempt else ()
        names = {formula.quantity.name for formula in wrong}
        return next(
            (each.quantity for each in steps if each.quantity.name in names), self.target.quantity
        )

    @cached_property
    def lines(self) -> list[Line]:
        """Those worth showing: a bare value must differ from the right one and lead somewhere."""
        lines, derivation = self.retraced.lines, self.target.derivation

        def is_idle(line: Line) -> bool:
            is_right = line.working.value == derivation.get(line.working.quantity)
            return line.working.formula.shows == "nothing" and (is_right or line is lines[-1])

        return [each for each in lines if not is_idle(each)]
