"""One student's answers, checked: the verdicts by key, and the feedback in any format."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from sympy import Rational

from tutor import api
from tutor.algebra.rounding import decimal_text, typed_text
from tutor.classroom.checking import Checker
from tutor.classroom.diagnosis.findings import Finding, Target, Verdict
from tutor.classroom.feedback import Wording
from tutor.classroom.targets import Targets
from tutor.errors import TutorError
from tutor.files import write_files
from tutor.inputs.answers import MOST_ANSWERS, Answer, split_answer
from tutor.inputs.numbers import text_of
from tutor.render import as_json, formats
from tutor.render.document import Document
from tutor.render.settings import Settings
from tutor.render.wording import Writer
from tutor.solution import Solution

# By name, or as texts such as "slope=0.34".
Answers = Mapping[str, object] | Iterable[str] | str


@dataclass(frozen=True)
class Checked:
    verdict: Verdict
    credit: Rational
    # In plain sentences.
    explanations: list[str]
    # The names of the mistakes that fit.
    mistakes: list[str]


class Report(Mapping[str, Checked]):
    def __init__(self, solution: Solution, findings: Sequence[Finding]) -> None:
        self.exercise, self.settings = solution.exercise, solution.settings
        self.findings = {each.target.key: each for each in findings}

    def __getitem__(self, key: str) -> Checked:
        finding = self.findings[key]
        sentences = self._wording.sentences(finding)
        return Checked(finding.verdict, finding.credit, sentences, finding.mistakes)

    def __iter__(self) -> Iterator[str]:
        return iter(self.findings)

    def __len__(self) -> int:
        return len(self.findings)

    def __str__(self) -> str:
        return str(self.render())

    def _repr_html_(self) -> str:
        from tutor.render.formats.html import notebook

        return notebook(self.document(self.settings), self.settings)

    def render(self, format: str = "text", **settings: Any) -> Any:
        name, look = formats.format_named(format), self.settings.changed(settings)
        if name != "json":
            return formats.render(name, self.document(look, name != "text"), look)
        answers = {key: self._entry(key) for key in self}
        notes = list(self.exercise.problem.notes)
        return json.dumps({"answers": answers, "notes": notes}, indent=2) + "\n"

    def save(self, path: str | Path, format: str | None = None, **settings: Any) -> None:
        name = formats.format_named(format) if format else formats.format_of(Path(path))
        printed = self.render(name, **settings)
        data = printed.encode() if isinstance(printed, str) else printed
        write_files({Path(path): data}, self.exercise.inputs)

    def document(self, look: Settings, typeset: bool = True) -> Document:
        writer = Writer(look)
        return writer.document(
            "check",
            problem=self.exercise.problem,
            wording=Wording(writer, self.exercise),
            findings=list(self.findings.values()),
            typeset=typeset,
        )

    @cached_property
    def _wording(self) -> Wording:
        return Wording(Writer(self.settings), self.exercise)

    def _entry(self, key: str) -> dict[str, Any]:
        checked, finding = self[key], self.findings[key]
        return {
            "verdict": checked.verdict,
            "explanations": checked.explanations,
            "mistakes": checked.mistakes,
            "follows": [each.target.key for each in finding.follows],
            "credit": decimal_text(checked.credit),
            "answer": (f"{typed_text(finding.floor)}<p" if finding.floor else "")
            + "<" * finding.is_bound
            + typed_text(finding.written.number),
            **as_json.entry(finding.target.value),
        }


def check(source: Any = None, answers: Answers = (), **options: Any) -> Report:
    """Check answers, such as `{"slope": "0.34"}`. Give them as text to keep their last zeros.

    The problem and the options are those of `solve`, with `tolerance` as well.
    """
    return checked(api.solve(source, **options), answers, "answers")


def checked(solution: Solution, answers: Answers, where: str) -> Report:
    if isinstance(answers, Mapping):
        named = [(str(key), text_of(value, where)) for key, value in answers.items()]
    else:
        texts = [answers] if isinstance(answers, str) else answers
        named = [split_answer(str(each), where) for each in texts]
    if not named:
        raise TutorError(f"There is nothing to check. Give {where}, as in slope=0.34.")
    if len(named) > MOST_ANSWERS:
        raise TutorError(f"{where}: There are {len(named):,} answers; the limit is {MOST_ANSWERS}.")
    targets = Targets(solution)
    read: dict[object, tuple[Target, Answer]] = {}
    for target, answer in (each for pair in named for each in targets.read(*pair, where)):
        if read.setdefault(target.quantity, (target, answer))[1] != answer:
            raise TutorError(f"{where}: {target.key} is answered twice. Give one answer for it.")
    return Report(solution, Checker(solution.exercise).check(list(read.values())))
