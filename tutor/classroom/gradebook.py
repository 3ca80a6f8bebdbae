"""What grading gives the teacher: the table of points, each student's feedback and a summary."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from sympy import Rational

from tutor.algebra.rounding import EXACT, to_places
from tutor.api import settings_of
from tutor.classroom.answer_table import inert, table_of
from tutor.classroom.building import Source, loaded_exercises
from tutor.classroom.copying import look_alikes
from tutor.classroom.diagnosis.findings import Finding
from tutor.classroom.feedback import Wording
from tutor.classroom.grading import Grader
from tutor.classroom.lock import lock_path
from tutor.classroom.papers import Paper
from tutor.classroom.roster import file_stem, id_key
from tutor.errors import TutorError
from tutor.files import write_files
from tutor.inputs.exercise import Exercise
from tutor.render import formats
from tutor.render.document import Document
from tutor.render.environment import reporting_faults
from tutor.render.settings import Settings
from tutor.render.wording import Writer

_POINT_PLACES = 2
_LONGEST_STEM = 60


class Gradebook:
    def __init__(self, grader: Grader, settings: Settings, inputs: Iterable[Path]) -> None:
        self.grader, self.settings, self.inputs = grader, settings, tuple(inputs)
        self.papers = grader.papers

    @cached_property
    def rows(self) -> list[dict[str, str]]:
        """One for each row of answers, as `tutor grade` writes them."""
        writer = Writer(self.settings)
        context = self._context(writer)
        with reporting_faults(self.settings.templates):
            say = vars(writer.module("feedback/papers.j2", writer.context | context))
            plain = context["wording"](self.grader.own[0].solved.exercise).plain
            return [
                self._row(paper, plain(say["in_brief"](paper)), plain(say["by_hand"]()))
                for paper in self.papers
            ]

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        """The names of the mistakes, the commonest first, each with how many students made it."""
        return Counter(name for paper in self.papers for name in _made(paper)).most_common()

    def table(self) -> bytes:
        return table_of(self.rows, self.settings.decimal_comma)

    def summary(self, **settings: Any) -> str:
        look = self.settings.changed(settings)
        examples: dict[str, tuple[Exercise, Finding]] = {}
        for paper in reversed(self.papers):
            examples |= _made(paper)
        marked = [each for each in self.papers if each.parts and each.status != "blank"]
        parts = zip(*(paper.parts for paper in marked), strict=True)
        document = self._document(
            "grades",
            look,
            grader=self.grader,
            look_alikes=list(look_alikes(self.papers)),
            mistakes=[(name, count, *examples[name]) for name, count in self.mistakes],
            means=[(each[0], sum(e.earned for e in each) / Rational(len(each))) for each in parts],
        )
        return str(formats.render("text", document, look))

    def __str__(self) -> str:
        return self.summary()

    def save(
        self, path: str | Path | None, feedback: str | Path | None = None, format: str = "text"
    ) -> None:
        """Write the table, and in the folder `feedback` a file for each student."""
        files = {} if feedback is None else dict(self._feedback(Path(feedback), format))
        if path is not None:
            if Path(path).suffix.lower() not in ("", ".csv", ".txt"):
                raise TutorError("The grades are written as CSV. End the file's name in .csv.")
            files[Path(path)] = self.table()
        write_files(files, self.inputs)

    def _feedback(self, folder: Path, format: str) -> Iterator[tuple[Path, bytes]]:
        name, taken = formats.format_named(format), set()
        if name == "json":
            raise TutorError("Feedback has no JSON form here. `tutor check` has one.")
        for paper in (each for each in self.papers if each.parts):
            student = paper.issued_id or paper.student.id or paper.student.name or paper.version
            stem = file_stem(student[:_LONGEST_STEM])[: 3 * _LONGEST_STEM] if student else "row"
            while not student or id_key(stem) in taken:
                stem = student = f"{stem}-{paper.line}"
            taken.add(id_key(stem))
            document = self._document("paper", self.settings, paper=paper)
            path = folder / f"{stem}{formats.EXTENSIONS[name][0]}"
            yield from formats.files(name, document, self.settings, path).items()

    def _row(self, paper: Paper, feedback: str, by_hand: str) -> dict[str, str]:
        row = {"id": inert(paper.issued_id or paper.student.id), "name": inert(paper.student.name)}
        if any(each.version for each in self.papers):
            row["version"] = inert(paper.version)
        model = next((each for each in self.papers if each.parts), paper)
        row |= dict.fromkeys((*(part.label for part in model.parts), "total", "out_of"), "")
        for part in paper.parts:
            row[part.label] = self._points(part.earned) if part.marks else by_hand
        if paper.parts:
            row |= {"total": self._points(paper.total), "out_of": self._points(paper.out_of)}
        return row | {"status": paper.status, "feedback": inert(feedback)}

    def _points(self, points: Rational) -> str:
        text = format(EXACT.normalize(to_places(points, _POINT_PLACES)), "f")
        return text.replace(".", ",") if self.settings.decimal_comma else text

    def _context(self, writer: Writer) -> dict[str, Any]:
        wordings: dict[int, Wording] = {}
        return {
            "wording": lambda each: wordings.setdefault(id(each), Wording(writer, each)),
            "points": self._points,
        }

    def _document(self, page: str, look: Settings, **context: Any) -> Document:
        writer = Writer(look)
        return writer.document(page, **self._context(writer), **context)


def _made(paper: Paper) -> dict[str, tuple[Exercise, Finding]]:
    """A student's mistakes, by the likeliest explanation of each, unless that is a mere guess."""
    marked = [(part.exercise, mark.finding) for part in paper.parts for mark in part.marks]
    return {
        finding.explanations[0].name: (exercise, finding)
        for exercise, finding in (*paper.extras, *marked)
        if finding and finding.verdict == "mistake" and not finding.explanations[0].doubtful
    }


def grade(
    exercises: Source | Iterable[Source],
    answers: str | Path,
    *,
    sheet: str | None = None,
    style: str | Path | None = None,
    **settings: Any,
) -> Gradebook:
    """Grade a table with a row for each student and a column for each answer."""
    loaded = loaded_exercises(exercises, style)
    look = settings_of(loaded[0]).changed(settings)
    read = [path for each in loaded for path in (*each.inputs, lock_path(each))]
    return Gradebook(Grader(loaded, Path(answers), sheet), look, [Path(answers), *read])
