"""A solved problem: its values by key, and its working in any format."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import sympy

from tutor.algebra.expressions import Quantity
from tutor.algebra.values import Undefined, to_sympy
from tutor.derivation.engine import Derivation, Missing
from tutor.errors import TutorError, quoted, suggestion
from tutor.files import write_files
from tutor.inputs.exercise import Exercise
from tutor.inputs.options import point
from tutor.regression import ranks, summaries
from tutor.regression.obstacles import are_undetermined, shortfall
from tutor.regression.recorder import Step
from tutor.regression.solver import Solver
from tutor.regression.tasks import StepChoice, chosen_steps
from tutor.render import as_json, formats
from tutor.render.document import Document
from tutor.render.settings import Settings
from tutor.render.wording import Writer


class NoSuchQuantity(TutorError, KeyError):
    def __str__(self) -> str:
        return str(self.args[0])


class Solution:
    def __init__(
        self,
        exercise: Exercise,
        options: Mapping[str, Any],
        settings: Settings,
        steps: StepChoice | None = None,
    ) -> None:
        self.exercise, self.settings, self._choice = exercise, settings, steps
        self.solver = Solver(exercise.problem, exercise.style, options)
        self._traces: dict[object, list[Step]] = {}

    def __getitem__(self, key: str) -> sympy.Expr:
        """A quantity by its key: exact, unless it rests on a logarithm or a distribution."""
        return to_sympy(self.derivation_of(key)[Quantity.parse(key)])

    def derivation_of(self, key: str) -> Derivation:
        """A derivation in which the quantity has a value."""
        quantity = Quantity.parse(key)
        for derivation in self._derivations(quantity):
            try:
                derivation[quantity]
                return derivation
            except Undefined:
                raise NoSuchQuantity(f"{key} is undefined for this data.") from None
            except Missing:
                continue
        derivation = self.solver.derivation()
        if lacking := [each.key for each in summaries.lacking(derivation, quantity)]:
            raise NoSuchQuantity(f"{key} also needs the givens: {', '.join(lacking)}.")
        names = {formula.quantity.name for formula in derivation.formulary.formulas}
        raise NoSuchQuantity(f"There is no quantity {quoted(key)} here.{suggestion(key, names)}")

    def __contains__(self, key: str) -> bool:
        try:
            self[key]
        except NoSuchQuantity:
            return False
        return True

    def steps(self, steps: StepChoice | None = None) -> list[Step]:
        """The recorded steps, as data."""
        return self._trace(steps)[0]

    def render(self, format: str = "text", steps: StepChoice | None = None, **settings: Any) -> Any:
        """The solution as text, or as bytes for pdf and docx. `settings` are those of `solve`."""
        name, look = formats.format_named(format), self.settings.changed(settings)
        if name == "json":
            worked, left_out = self._trace(steps)
            reasons = (f"The step '{e.name}' {shortfall(e.passages[0])}." for e in left_out)
            return as_json.dump(worked, [*self.exercise.problem.notes, *reasons])
        return formats.render(name, self.document(steps, look, name != "text"), look)

    def save(
        self,
        path: str | Path,
        steps: StepChoice | None = None,
        format: str | None = None,
        **settings: Any,
    ) -> None:
        """Write the solution, in the format that the name's extension implies."""
        write_files(self.files(path, steps, format, **settings), self.exercise.inputs)

    def files(
        self,
        path: str | Path,
        steps: StepChoice | None = None,
        format: str | None = None,
        **settings: Any,
    ) -> dict[Path, bytes]:
        """What `save` writes."""
        name = formats.format_named(format) if format else formats.format_of(Path(path))
        if name == "json":
            return {Path(path): self.render(name, steps, **settings).encode()}
        look = self.settings.changed(settings)
        return formats.files(name, self.document(steps, look, name != "text"), look, Path(path))

    def save_figures(
        self, folder: str | Path, format: str = "svg", steps: StepChoice | None = None
    ) -> list[Path]:
        """Write each figure as `svg` or `png`, numbered in order, and give the files' paths."""
        drawn = self.figure_files(folder, format, steps)
        write_files(drawn, self.exercise.inputs)
        return list(drawn)

    def figure_files(
        self, folder: str | Path, format: str = "svg", steps: StepChoice | None = None
    ) -> dict[Path, bytes]:
        """What `save_figures` writes."""
        from tutor.render.formats import pictures

        look = self.settings.changed({"figures": True})
        return pictures.files(self.document(steps, look), look, Path(folder), format)

    def document(
        self, steps: StepChoice | None = None, look: Settings | None = None, typeset: bool = True
    ) -> Document:
        """The solution worded and laid out, before any format's markup."""
        worked, left_out = self._trace(steps)
        writer, style = Writer(look or self.settings), self.exercise.style
        return writer.document(
            "solution",
            style.printout,
            topic=writer.about(self.exercise.problem, style, self.solver.derivation()),
            steps=worked,
            left_out=left_out,
            whole=(steps or self._choice) is None or any(step.number == 1 for step in worked),
            typeset=typeset,
        )

    def __str__(self) -> str:
        return str(self.render())

    def _repr_html_(self) -> str:
        from tutor.render.formats.html import notebook

        return notebook(self.document(), self.settings)

    def _trace(self, steps: StepChoice | None) -> tuple[list[Step], list[Step]]:
        """The steps that can be worked, and those that a summary leaves undetermined."""
        choice = self._choice if steps is None else steps
        key = None if choice is None else tuple(chosen_steps(choice, self.exercise.style).items())
        if key not in self._traces:
            self._traces[key] = self.solver.trace(choice)
        traced = self._traces[key]
        left_out = [step for step in traced if are_undetermined(step.passages)]
        return [step for step in traced if not are_undetermined(step.passages)], left_out

    def _derivations(self, quantity: Quantity) -> Iterator[Derivation]:
        """Wherever the quantity might be found, starting with the parts that ask for it."""
        solver = self.solver
        if solver.parts or solver.requested.remove or solver.requested.add or solver.requested.drop:
            passages = (passage for step in solver.trace() for passage in step.passages)
            yield from (passage.derivation for passage in passages if quantity in passage.asked)
        yield solver.derivation()
        if quantity.label:
            names = [variable.name for variable in self.exercise.problem.predictors]
            try:
                at = replace(point(quantity.label, quantity.key, names), label=quantity.label)
            except TutorError:
                return
            yield solver.derivation(replace(solver.requested, at=(at,), at_y=(at,)))
        elif solver.derivation().data and len(self.exercise.problem.predictors) == 1:
            yield ranks.ranked(solver.derivation())
