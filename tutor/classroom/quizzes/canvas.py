"""QTI 1.2 for Canvas: a group for each number asked, with an item for each version."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from hashlib import sha256

from tutor.algebra.values import inexact
from tutor.classroom.diagnosis.sweeps import QUIET, at_places
from tutor.classroom.handouts import Solved
from tutor.classroom.quizzes.gaps import Gap, Quiz, Range, as_html, as_xml, decimal, gaps_of
from tutor.render.settings import Settings

# Canvas keeps no more decimals than these.
_PLACES = 4
_LAST_PLACE = Decimal(1).scaleb(-_PLACES)


@dataclass(frozen=True)
class Item:
    title: str
    question: str
    solution: str
    # Each as its centre, its least value and its greatest.
    answers: list[tuple[str, str, str]]


def export(quizzes: Sequence[Quiz], settings: Settings) -> bytes:
    files: dict[str, bytes] = {}

    def image(png: bytes) -> str:
        name = f"images/{sha256(png).hexdigest()[:16]}.png"
        files[name] = png
        return f"%24IMS-CC-FILEBASE%24/{name}"

    groups: dict[object, tuple[str, str, list[Item]]] = {}
    for number, quiz in enumerate(quizzes):
        for name, solved in quiz:
            solutions: dict[int | None, str] = {}
            for place, gap in enumerate(gaps_of(solved)):
                step = gap.question.step
                if step.number not in solutions:
                    solutions[step.number] = _solution(gap, settings, image)
                # The sheet's letters and keys, which only the teacher sees.
                asked = f"({gap.question.letter}) {gap.question.quantity.key}"
                points = decimal(at_places(inexact(gap.points), _PLACES))
                power = (
                    0
                    if gap.is_tiny_p
                    else max(gap.places - _PLACES + 1, 0) * (gap.places > _PLACES)
                )
                context = {"gaps": [gap], "blank": "", "power": power}
                question = as_html("quiz", "sheet", solved, settings, image, **context)
                answers = [_answer(each, power) for each in (*gap.right, *_fair(gap))]
                group = groups.setdefault((number, place), (f"{quiz.title} {asked}", points, []))
                group[2].append(Item(f"{name} {asked}", question, solutions[step.number], answers))
    title = quizzes[0].title if len(quizzes) == 1 else ", ".join(each.title for each in quizzes)
    # Canvas updates a quiz that it has imported before under the same name.
    ident = "tutor_" + sha256(repr(list(groups.values())).encode()).hexdigest()[:24]
    total = decimal(sum((Decimal(points) for _, points, _ in groups.values()), Decimal(0)))
    shared = {"ident": ident, "title": title, "groups": list(groups.values()), "total": total}
    pages = {
        "imsmanifest.xml": "canvas-manifest",
        f"{ident}/{ident}.xml": "canvas",
        f"{ident}/assessment_meta.xml": "canvas-settings",
    }
    images = list(files)
    written = {
        e: as_xml(page, settings.templates, images=images, **shared) for e, page in pages.items()
    }
    return _zipped(written | files)


def _solution(gap: Gap, settings: Settings, image: Callable[[bytes], str]) -> str:
    """The part worked alone, since a student meets these numbers in no other item."""
    exercise, part = gap.question.solved.exercise, gap.question.step.part
    assert part is not None
    alone = Solved(replace(exercise, problem=replace(exercise.problem, parts=(part,))))
    return as_html("quiz-solution", "key", alone, settings, image, short=True)


def _fair(gap: Gap) -> list[Range]:
    """Canvas gives all or nothing, so these count only where they earn full credit."""
    credit = gap.question.solved.exercise.credit.get("rounded")
    return gap.fair() if credit is None or credit.value == 1 else []


def _answer(accepted: Range, power: int) -> tuple[str, str, str]:
    centre, margin = (QUIET.scaleb(each, power) for each in accepted)
    centre, margin = at_places(centre, _PLACES), max(at_places(margin, _PLACES), _LAST_PLACE)
    return (
        decimal(centre),
        decimal(QUIET.subtract(centre, margin)),
        decimal(QUIET.add(centre, margin)),
    )


def _zipped(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            # With no date of its own, so that the same quiz is the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
