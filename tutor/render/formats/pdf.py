"""PDF through Typst, with no TeX: tagged, and held to PDF/UA-1."""

from __future__ import annotations

import re
import threading
from collections.abc import Sequence
from functools import cache
from typing import Any

import typst
from markupsafe import Markup

from tutor.errors import TutorError, quoted
from tutor.render.document import Cell, Document, Spans
from tutor.render.environment import Dialect, mark_up
from tutor.render.formats import outline
from tutor.render.formats.paged import SIGNED_MONEY, Page, rulings, stretches
from tutor.render.layout.breaking import Line
from tutor.render.layout.nodes import Math
from tutor.render.printers.shapes import numeral, plain
from tutor.render.printers.typst import string
from tutor.render.printers.typst import typst as spelled
from tutor.render.settings import Settings

_NO_GLYPH = re.compile(r'the text `?"(.*)"`? could not be displayed')


def _escape(text: str) -> str:
    pieces = enumerate(SIGNED_MONEY.split("\u200b".join(stretches(text))))
    return "".join(f"#{'box' * (index % 2)}({string(each)});" for index, each in pieces if each)


def _inline(math: Math) -> str:
    number = numeral(math)
    return _escape(number) if number else f"#eq({string(plain(math))}, ${spelled(math)}$);"


def _quote(text: str | Spans | Cell | Math) -> Markup:
    return Markup(string(text if isinstance(text, str) else plain(text)))


def _read_out(lines: Sequence[Line]) -> Markup:
    said = (
        f"; {plain(e.left)} {plain(e.right)}" if e.left else f" {plain(e.right)}" for e in lines
    )
    return _quote("".join(said).lstrip("; "))


TYPST = Dialect("typst", _escape, spelled, _inline, lambda text: f"#strong[{text}];")
_HELPERS: dict[str, Any] = {
    "page": Page(),
    "outline": outline,
    "rulings": rulings,
    "quote": _quote,
    "read_out": _read_out,
    "inline": lambda math: Markup(_inline(math)),
}


def render(document: Document, settings: Settings) -> bytes:
    try:
        return _compile(_source(document, settings, "page"), settings)[1]
    except TutorError as error:
        whose = f"On the pages for {quoted(document.owner)}: " if document.owner else ""
        raise TutorError(f"{whose}{error}") from None


def figures(document: Document, settings: Settings, format: str, ppi: int) -> list[bytes]:
    """Each chart as a picture of its own."""
    source = _source(document, settings, "figures")
    # Only the making of a PDF reports a character that has no glyph.
    compiler, _ = _compile(source, settings)
    pages = compiler.compile(source, format=format, ppi=ppi)
    return pages if isinstance(pages, list) else [pages]


def _source(document: Document, settings: Settings, page: str) -> bytes:
    return mark_up(TYPST, document, settings.templates, page, **_HELPERS).encode()


@cache
def _compiler(system_fonts: bool, thread: int) -> Any:
    """One for each thread, since a compiler sets one document at a time."""
    return typst.Compiler(font_paths=typst.Fonts(include_system_fonts=system_fonts))


def _compile(source: bytes, settings: Settings, system_fonts: bool = False) -> tuple[Any, bytes]:
    """The system's fonts are slow to list and differ between machines, so they come second."""
    compiler = _compiler(system_fonts, threading.get_ident())
    try:
        return compiler, compiler.compile(source, format="pdf", pdf_standards="ua-1")
    except typst.TypstError as error:
        lacking = _NO_GLYPH.search(error.message)
        if lacking and not system_fonts:
            return _compile(source, settings, True)
        if lacking:
            raise _no_glyph(lacking[1]) from None
        if settings.templates is None:
            raise
        raise TutorError(
            f"Typst cannot set the templates in {settings.templates}: {error.message}. "
            "Correct the template, or remove it."
        ) from None


def _no_glyph(text: str) -> TutorError:
    text = re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), text)
    codes = " ".join(f"U+{ord(each):04X}" for each in text[:8])
    return TutorError(
        f"No font on this computer has the character {quoted(text)} ({codes}). "
        "Install a font that has it, such as one of the Noto fonts, or take it out of the text."
    )
