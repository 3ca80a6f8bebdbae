"""Markdown that reads the same on GitHub and through pandoc."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from tutor.render.document import Document
from tutor.render.environment import Dialect, mark_up
from tutor.render.formats import outline, pictures
from tutor.render.formats.paged import Page
from tutor.render.layout.nodes import Math
from tutor.render.printers.portable import aligned, portable
from tutor.render.printers.shapes import numeral, plain
from tutor.render.settings import Settings

# Marks anywhere in a line; then what would become a link, an emoji, a dash or an ellipsis.
_MARKS = re.compile(r"""[\\`*_{}\[\]<>#|$&~^@"']|:(?=\S)|(?<=www)\.|(?<=-)-|(?<=\.)\.|!$""")
# What would start a list, a rule, a definition or a title at the start of a line.
_OPENING = re.compile(r"^(?:[-+=:%(]|\w+\b(?=[.)](?: |$)))")
_MATH = re.compile(r"(?<!\\)\$(?:\\.|[^$\\])*\$")


def escape(text: str) -> str:
    return _MARKS.sub(r"\\\g<0>", text.replace("\n", " "))


def inline(math: Math) -> str:
    return numeral(math) or f"${portable(math)}$"


def strong(text: str) -> str:
    return f"**{text}**"


def _unopened(text: Markup) -> Markup:
    """A paragraph that cannot be taken for another kind of block."""
    return Markup(_OPENING.sub(lambda e: e[0] + "\\" if e[0][0].isalnum() else "\\" + e[0], text))


def _dollars_apart(line: str) -> str:
    """On a line with mathematics, GitHub leaves a dollar sign alone only within a span."""
    pieces = re.findall(rf"\\.|{_MATH.pattern}|.", line)
    has_math = any(_MATH.fullmatch(piece) for piece in pieces)
    return "".join(r"<span>\$</span>" if has_math and e == r"\$" else e for e in pieces)


MARKDOWN = Dialect("markdown", escape, inline, inline, strong)
HELPERS: dict[str, Any] = {
    "page": Page(44),
    "outline": outline,
    "plain": plain,
    "aligned": lambda lines: Markup(aligned(lines)),
    "unopened": _unopened,
}


def render(document: Document, settings: Settings) -> str:
    """With no file to stand beside, each figure is given in words."""
    return _linking(document, settings, [])


def files(document: Document, settings: Settings, path: Path) -> dict[Path, bytes]:
    """The page, and its figures in a folder beside it, since GitHub shows no embedded image."""
    is_stream = path.parent in (Path("/dev"), Path("/dev/fd"))
    folder = path.with_name(f"{path.stem}-figures")
    drawn = {} if is_stream else pictures.files(document, settings, folder, "png")
    links = [quote(each.relative_to(path.parent).as_posix()) for each in drawn]
    return {path: _linking(document, settings, links).encode(), **drawn}


def _linking(document: Document, settings: Settings, links: Sequence[str]) -> str:
    addresses = [Markup(link) for link in links]
    text = mark_up(MARKDOWN, document, settings.templates, links=addresses, **HELPERS)
    lines = (_dollars_apart(line) if r"\$" in line else line for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n") + "\n"
