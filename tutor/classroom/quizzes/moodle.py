"""Moodle XML: a category for each exercise, and a Cloze question for each version."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from html import escape
from math import lcm

from sympy import Rational

from tutor.classroom.checking import Checker
from tutor.classroom.diagnosis.findings import Verdict
from tutor.classroom.diagnosis.sweeps import at_places
from tutor.classroom.feedback import Wording
from tutor.classroom.handouts import Solved
from tutor.classroom.mistakes import book_routes, outcomes
from tutor.classroom.quizzes.gaps import Gap, Quiz, Range, as_html, as_xml, decimal, gaps_of
from tutor.render.settings import Settings
from tutor.render.wording import Writer

# Stands for a gap while the text is marked up. Users' text has no control characters.
_GAP = "\x01"
# What would end a gap's message early.
_IN_A_GAP = str.maketrans({"}": "\\}", "#": "\\#", "~": "&#126;", "\\": "&#92;"})


@dataclass
class Text:
    """HTML with the images that it links to."""

    html: str = ""
    files: dict[str, str] = field(default_factory=dict)

    def image(self, png: bytes) -> str:
        name = f"figure-{len(self.files) + 1}.png"
        self.files[name] = b64encode(png).decode()
        return f"@@PLUGINFILE@@/{name}"


def export(quizzes: Sequence[Quiz], settings: Settings) -> bytes:
    categories = [
        # In a category's path, a doubled stroke is a stroke.
        (quiz.title.replace("/", "//"), [(name, *_question(e, settings)) for name, e in quiz])
        for quiz in quizzes
    ]
    return as_xml("moodle", settings.templates, categories=categories)


def _question(solved: Solved, settings: Settings) -> tuple[Text, Text]:
    gaps, asked, solution = gaps_of(solved), Text(), Text()
    # Weights are whole numbers, so all are scaled alike.
    scale = lcm(*(gap.points.q for gap in gaps))
    wording = Wording(Writer(settings), solved.exercise)
    credits = Checker(solved.exercise).credits
    fields = iter(
        f"{{{gap.points * scale}:NUMERICAL:{'~'.join(_answers(gap, wording, credits))}}}"
        for gap in gaps
    )
    html = as_html("quiz", "sheet", solved, settings, asked.image, gaps=gaps, blank=_GAP, power=0)
    asked.html = re.sub(_GAP, lambda _: next(fields), html)
    solution.html = as_html("quiz-solution", "key", solved, settings, solution.image, short=False)
    return asked, solution


def _answers(gap: Gap, wording: Wording, credits: dict[Verdict, Rational]) -> Iterator[str]:
    """Moodle takes the first that matches, so they come in the order of the verdicts."""
    target = gap.target
    say = wording.voice(target).say
    taken = list(gap.right)

    def answer(share: Rational, accepted: Range | None, message: object) -> str:
        weight = "=" if share == 1 else f"%{int(100 * share + Rational(1, 2))}%"
        number = f"{decimal(accepted.centre)}:{decimal(accepted.margin)}" if accepted else "*"
        # The importer decodes entities once, and the page does so again.
        text = escape(escape(wording.plain(message), False), False).translate(_IN_A_GAP)
        return f"{weight if accepted else ''}{number}#{text}"

    def is_new(value: Decimal) -> bool:
        return value.is_finite() and not any(each.holds(value) for each in taken)

    yield from (answer(Rational(1), each, say.in_a_quiz("correct", target)) for each in gap.right)
    for places in range(gap.places - 1, gap.places - 5, -1):
        coarse = at_places(gap.value, places)
        if coarse and is_new(coarse):
            taken.append(Range(coarse, Decimal(0)))
            yield answer(credits["too-coarse"], taken[-1], say.in_a_quiz("too-coarse", target))
    for fair in gap.fair():
        taken.append(fair)
        yield answer(credits["rounded"], fair, say.in_a_quiz("rounded", target))
    routes = book_routes(gap.replay, target.quantity)
    found = outcomes(gap.replay, target.quantity, target.part.tail, routes)
    # The mistake in the answer itself is the likeliest, and a lost sign says the least.
    for each in sorted(found, key=lambda e: (e.mistake.name == "lost-sign", not e.mistake.common)):
        is_likely = each.mistake.common or target.quantity in each.wrong
        if is_likely and abs(each.value.adjusted()) < 15 and is_new(each.value):
            taken.append(gap.around(each.value))
            first = next(
                (e for e in (*each.route, *each.wrong) if e in each.wrong), target.quantity
            )
            yield answer(credits["mistake"], taken[-1], say.mistake(each.mistake.name, first))
    yield answer(Rational(0), None, say.in_a_quiz("unexplained", target))
