"""Finds the quantity that an answer names: by its key, or by the style's own symbol."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from sympy import ImmutableMatrix

from tutor.algebra.expressions import EACH, Quantity, Variate
from tutor.classroom.diagnosis.findings import Target
from tutor.errors import TutorError, quoted, suggestion
from tutor.files import clean_text
from tutor.inputs import answers
from tutor.inputs.answers import Answer
from tutor.inputs.givens import KEYS, LINE_NAMES, fold
from tutor.inputs.options import point
from tutor.regression import quantities as q
from tutor.regression.problem import Part, Point
from tutor.regression.recorder import Passage, Step
from tutor.regression.solver import Solver
from tutor.render.printers.text import TextPrinter
from tutor.render.wording import Writer
from tutor.solution import Solution

# Never an answer, though a book's symbol may spell one.
_UNANSWERED = {"parameters", "df_regression", "linear_at", "linear_prediction"}
_SPOKEN = {"yhat": q.prediction.name, "error": q.residual_at.name, "e": q.residual_at.name}


class Targets:
    def __init__(self, solution: Solution) -> None:
        self.solution, self.solver = solution, solution.solver
        self.problem = solution.exercise.problem

    @cached_property
    def asked(self) -> dict[Quantity, Passage]:
        """What the exercise or the options ask for, each with the first passage to do so."""
        solver = self.solver
        steps = [*(solver.key() if solver.parts else ()), *self._requested()]
        found: dict[Quantity, Passage] = {}
        for passage in (each for step in steps for each in step.passages if not each.supporting):
            for quantity in passage.asked:
                found.setdefault(quantity, passage)
        return found

    def read(self, name: str, text: str, where: str) -> list[tuple[Target, Answer]]:
        """One answer, or two for a line or an interval."""
        name = " ".join(clean_text(name).split())
        place = f"{where} {quoted(name)}"
        stem, at, label = name.partition("@")
        stem = re.sub(r"(_ci)?$", "" if stem == "pi" else "_ci", stem, count=1)
        is_interval = not self._meanings(name) and f"{stem}_low" in self._names
        if is_interval:
            ends = (self.named(f"{stem}_{end}{at}{label}", where) for end in ("low", "high"))
            return list(zip(ends, answers.read_interval(text, place), strict=True))
        is_line = answers.is_line(text) and (names_a_line(name) or not self._meanings(name))
        if is_line or fold(name) in ("line", "equation"):
            return self._line(text, place)
        target = self.named(name, where)
        return [(target, read_for(target, text, place))]

    def named(self, name: str, where: str) -> Target:
        meanings = self._meanings(name)
        if len(meanings) > 1:
            meanings = [each for each in meanings if each in self.asked] or meanings
        if len(meanings) > 1:
            keys = ", ".join(each.key.replace(EACH, "X") for each in meanings[:8])
            raise TutorError(f"{where}: {quoted(name)} could mean {keys}. Use one of those keys.")
        if not meanings:
            examples = ", ".join(each.key for each in list(self.asked)[:8]) or "slope, intercept, r"
            raise TutorError(
                f"{where}: There is no quantity {quoted(name)} here."
                f"{suggestion(name.partition('@')[0], self._names)} Use a key such as {examples}."
            )
        (quantity,) = meanings
        if quantity.label == EACH:
            raise TutorError(
                f"{where}: {quoted(name)} does not say where. Write it like {quantity.name}@1."
            )
        try:
            return self._target(quantity)
        except TutorError as error:
            raise TutorError(f"{where}: {error}") from None

    def of(self, quantity: Quantity, passage: Passage) -> Target:
        return Target(quantity.key, quantity, passage.derivation, self._graded(passage.part))

    def _requested(self) -> list[Step]:
        part = self.solver.requested
        if not (part.at or part.compare or part.remove or part.add or part.at_y or part.drop):
            return []
        return self.solver.trace()

    def _graded(self, part: Part) -> Part:
        tolerance = self.solver.requested.tolerance
        return replace(part, tolerance=tolerance) if tolerance else part

    def _target(self, quantity: Quantity) -> Target:
        same = self._as_asked(quantity)
        if same in self.asked:
            return replace(self.of(same, self.asked[same]), key=quantity.key)
        part = self.solver.requested
        if quantity.name == q.residual_at.name:
            return self._residual(quantity)
        derivation = self.solution.derivation_of(quantity.key)
        if isinstance(derivation[quantity], ImmutableMatrix):
            raise TutorError(
                f"{quantity.key} is a matrix. Check the coefficients that it leads to."
            )
        return Target(quantity.key, quantity, derivation, part)

    def _as_asked(self, quantity: Quantity) -> Quantity:
        """prediction@4.0 is the prediction@4 that a part asks for."""
        at = self._point(quantity.label) if quantity.label else None
        for each, passage in self.asked.items() if at and quantity not in self.asked else ():
            there = [
                [x.value for x in p.coordinates] for p in passage.part.at if p.label == each.label
            ]
            if each.name == quantity.name and at and [x.value for x in at.coordinates] in there:
                return each
        return quantity

    def _point(self, label: str) -> Point | None:
        try:
            return point(label, "", [variable.name for variable in self.problem.predictors])
        except TutorError:
            return None

    def _residual(self, quantity: Quantity) -> Target:
        row, at = re.fullmatch("row([0-9]{1,7})", quantity.label), self._point(quantity.label)
        if not row and not at:
            raise TutorError(
                "Name a residual by its x or its row, as in residual@4 or residual@row2."
            )
        where = {"row": int(row[1])} if row else {"at": (at,)}
        part = replace(self.solver.requested, kind="residual", **{"at": (), **where})  # type: ignore[arg-type]
        (step,) = Solver(replace(self.problem, parts=(part,)), self.solver.style, {}).key()
        passages = [each for each in step.passages if each.kind == "residual" and each.asked]
        if len(passages) != 1:
            keys = " or ".join(each.asked[0].key for each in passages)
            raise TutorError(f"Several observations have that x. Name one by its row: {keys}.")
        return replace(self.of(passages[0].asked[0], passages[0]), key=quantity.key)

    def _line(self, text: str, where: str) -> list[tuple[Target, Answer]]:
        if self.problem.family == "matrix":
            raise TutorError(
                f"{where}: This model is not a line. Give coefficient@0, coefficient@1 and so on."
            )
        slope, intercept = answers.read_line(text, where)
        if self.problem.family != "origin":
            return [(self._target(q.slope), slope), (self._target(q.intercept), intercept)]
        if intercept.readings[0].value:
            raise TutorError(f"{where}: A line through the origin has no intercept. Leave it out.")
        return [(self._target(q.slope), slope)]

    def _meanings(self, name: str) -> list[Quantity]:
        stem, _, label = name.partition("@")
        called = re.fullmatch(r"(.+?) ?\(([-−+0-9., ;/]+)\)", name)
        if called and not label and fold(name) not in self._symbols:
            stem, label = called.groups()
        key, label = stem.strip().lower().replace("-", "_").replace(" ", "_"), label.strip()
        if key in self._names:
            found = self._names[key]
        else:
            folded = fold(stem)
            spoken = self._names.get(_SPOKEN.get(folded, ""), [])
            spoken = self._names[q.prediction.name] if folded in LINE_NAMES else spoken
            found = (
                spoken or self._symbols.get(folded) or ([KEYS[folded]] if folded in KEYS else [])
            )
        if label:
            return list(
                dict.fromkeys(each.at(label) for each in found if each.label or len(found) == 1)
            )
        plain = [each for each in found if each.label != EACH]
        asked = [each for each in self.asked if each.at(EACH) in found]
        unlabelled = [each for each in plain if not each.label]
        return list(dict.fromkeys([*(unlabelled or plain), *asked])) or found

    @cached_property
    def _names(self) -> dict[str, list[Quantity]]:
        derivation = self.solver.derivation()
        worked = (formula.quantity for formula in derivation.formulary.formulas)
        found: dict[str, list[Quantity]] = defaultdict(list)
        stated = (*self.problem.given, q.n, Quantity("spearman"))
        for quantity in dict.fromkeys((*stated, *worked, *self.asked)):
            if not isinstance(quantity, Variate) and quantity.name not in _UNANSWERED:
                found[quantity.name].append(quantity)
        return dict(found)

    @cached_property
    def _symbols(self) -> dict[str, list[Quantity]]:
        derivation = self.solver.derivation()
        topic = Writer(self.solution.settings).about(self.problem, self.solver.style, derivation)
        found: dict[str, list[Quantity]] = defaultdict(list)
        symbols = topic.symbols(derivation, not self.problem.model.transform)
        for quantity in self._spelled():
            for printer in (TextPrinter(), TextPrinter(ascii_only=True)):
                found[fold(printer(symbols.symbol(quantity)))].append(quantity)
        return {text: list(dict.fromkeys(each)) for text, each in found.items()}

    def _spelled(self) -> Iterator[Quantity]:
        """Those that might be answers. An alias, such as SST, yields to what it stands for."""
        formulary = self.solver.derivation().formulary
        for quantity in (each for named in self._names.values() for each in named):
            formulas = formulary[quantity] if quantity.label != EACH else []
            if not (formulas and isinstance(formulas[0].expression, Quantity)):
                yield quantity


def names_a_line(name: str) -> bool:
    return fold(name) in (*LINE_NAMES, "equation", "v", "v\u0302")


def read_for(target: Target, text: str, where: str) -> Answer:
    return answers.read_answer(text, where, may_be_bound=target.quantity.name.startswith("p_"))
