"""HTML: a page that works offline, a notebook's output, and plain blocks for a quiz."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from html import escape
from typing import Any

from markupsafe import Markup

from tutor.render.document import Chart, Document, Inline, Spans, Work
from tutor.render.environment import Dialect, mark_up
from tutor.render.formats import outline, own_line, pictures
from tutor.render.formats.paged import SIGNED_MONEY, Page, rulings
from tutor.render.layout import breaking
from tutor.render.layout.breaking import Line, ems
from tutor.render.layout.nodes import Math, Row, Sign
from tutor.render.printers.mathml import mathml
from tutor.render.printers.portable import aligned, portable
from tutor.render.printers.shapes import numeral, plain
from tutor.render.settings import Settings

# A browser cannot break mathematics, so it is given pieces of at most this many ems to flow.
_PIECE = 15


def _text(text: str) -> str:
    return SIGNED_MONEY.sub(r'<span class="sum">\1</span>', escape(text))


def _inline(math: Math) -> str:
    pieces = (f"<math>{mathml(piece)}</math>" for piece in _flowing(math))
    return numeral(math) or "<wbr>".join(pieces)


def _flowing(math: Math) -> Iterator[Math]:
    if not isinstance(math, Row) or ems(math) <= _PIECE:
        yield math
        return
    piece: list[Math] = []
    for item in math.items:
        if isinstance(item, Row) and ems(item) > _PIECE:
            yield from [Row(tuple(piece))] * bool(piece)
            yield from _flowing(item)
            piece = []
            continue
        piece.append(item)
        if isinstance(item, Sign) and item.spacing != "none":
            yield Row(tuple(piece))
            piece = []
    yield from [Row(tuple(piece))] * bool(piece)


def _statements(work: Work) -> Iterator[list[Line]]:
    for chain in work.chains:
        # A boxed equation stays whole, so that it keeps its box.
        room = Page().room if chain.box == "whole" else ems(chain.left) + _PIECE
        yield breaking.lines([chain], ems, room)


def _upright(text: Spans) -> Markup:
    """For a label that is turned on its side, which MathML cannot be."""
    return Markup("").join(
        Markup("<i>{}</i>").format(plain((span,))) if isinstance(span, Inline) else plain((span,))
        for span in text
    )


def _readings(chart: Chart) -> list[str]:
    return ["; ".join(map(plain, each)) for each in chart.readings()] if chart.readings else []


def _strong(text: str) -> str:
    return f"<strong>{text}</strong>"


def _quiz_text(text: str) -> str:
    """A quiz's page looks in its text for TeX's delimiters, and for gaps in braces."""
    parted = re.sub(r"\\|\$(?=\$)", r"<span>\g<0></span>", escape(text))
    return parted.replace("{", "&#123;").replace("}", "&#125;")


def _quiz_math(math: Math) -> str:
    return numeral(math) or rf"\({escape(portable(math))}\)"


HTML = Dialect("html", _text, mathml, _inline, _strong)
EMBEDDED = Dialect("embedded", _quiz_text, _quiz_math, _quiz_math, _strong)
_HELPERS: dict[str, Any] = {
    "page": Page(44),
    "outline": outline,
    "rulings": rulings,
    "plain": plain,
    "bare": lambda text: Markup(escape(text)),
    "statements": _statements,
    "upright": _upright,
    "readings": _readings,
    "own_line": own_line.facts,
    "percent": lambda share: 100.0 * share,
}


def render(document: Document, settings: Settings) -> str:
    scripted = document.kind != "sheet"
    return mark_up(HTML, document, settings.templates, scripted=scripted, **_HELPERS)


def notebook(document: Document, settings: Settings) -> str:
    """With no script, and with styles that reach nothing else on the notebook's page."""
    return mark_up(HTML, document, settings.templates, "notebook", scripted=False, **_HELPERS)


def fragment(document: Document, settings: Settings, image: Callable[[bytes], str]) -> str:
    """The blocks with inline styles and LaTeX mathematics. `image` gives each PNG its address."""
    drawn = pictures.drawn(document, settings, "png")
    return mark_up(
        EMBEDDED,
        document,
        settings.templates,
        page=Page(40),
        plain=plain,
        attribute=lambda text: Markup(escape(text).replace("{", "&#123;")),
        aligned=lambda lines: Markup(escape(aligned(lines))),
        # A screen's text is larger than a page's, and the figure's words must match it.
        images=[(image(png), pictures.points(png) * 5 // 3) for png in drawn],
    )
