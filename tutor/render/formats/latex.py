"""LaTeX: one self-contained file, as an article, an exam or a fragment to input."""

import re
from collections.abc import Iterator

from markupsafe import Markup

from tutor.render.document import Document, Heading
from tutor.render.environment import Dialect, mark_up
from tutor.render.formats import outline
from tutor.render.formats.paged import Page, rulings, stretches
from tutor.render.layout.breaking import ems
from tutor.render.layout.nodes import Math, Row, is_tall
from tutor.render.printers.latex import escape, latex
from tutor.render.printers.latex_letters import stand_ins
from tutor.render.printers.shapes import primed
from tutor.render.settings import Settings

# The exam class indents its parts, and a fragment must suit an article's own narrow text.
_PAGES = {"article": Page(), "exam": Page(43.5), "fragment": Page(34.5)}
# Mathematics wider than this many ems, with no sign to break at, may not fit its line.
_WIDEST_UNGUARDED = 12


def _escape(text: str) -> str:
    return r"\allowbreak{}".join(map(escape, stretches(text)))


def _inline(math: Math) -> str:
    return f"${''.join(_guarded(math)).strip()}$"


def _guarded(math: Math) -> Iterator[str]:
    if ems(math) <= _WIDEST_UNGUARDED:
        yield latex(math)
    elif isinstance(math, Row):
        for item in primed(math.items):
            yield from _guarded(item)
    else:
        yield rf"\allowbreak\tutorfit{{${latex(math)}$}}\allowbreak "


def _points(heading: Heading) -> Markup:
    """As the exam class takes them, which can add up whole and half points only."""
    number = re.search(r"\d+([.,]\d+)?", heading.aside)
    halved = re.sub(r"^(?:0|(\d+))[.,]5$", r"\1\\half", number[0]) if number else ""
    return Markup(halved)


def _adds_up(document: Document) -> bool:
    headings = (block for block in document.blocks if isinstance(block, Heading))
    return not any(re.search("[.,]", _points(heading)) for heading in headings)


LATEX = Dialect("latex", _escape, latex, _inline, lambda text: rf"\textbf{{{text}}}")


def render(document: Document, settings: Settings) -> str:
    return mark_up(
        LATEX,
        document,
        settings.templates,
        "fragment" if settings.latex == "fragment" else "page",
        variant=settings.latex,
        page=_PAGES[settings.latex],
        outline=outline,
        rulings=rulings,
        is_tall=is_tall,
        points=_points,
        adds_up=_adds_up(document),
        stand_ins=lambda source: [tuple(map(Markup, each)) for each in stand_ins(source)],
    )
