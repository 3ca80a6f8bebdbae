"""Word, with native equations, through pandoc."""

from __future__ import annotations

import io
import os
import re
import subprocess
import zipfile
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from markupsafe import Markup, escape

from tutor.errors import TutorError
from tutor.render.document import Document, Table
from tutor.render.environment import mark_up
from tutor.render.formats import markdown, pictures
from tutor.render.formats.paged import Page
from tutor.render.layout.nodes import Math
from tutor.render.printers.portable import portable
from tutor.render.printers.shapes import numeral
from tutor.render.settings import Settings

# Word wants a pair of brackets as one object. LibreOffice shows pandoc's bar accent as an acute,
# and takes the star of t* for a product that lacks its factors.
_RESPELLED = {
    **{"(": r"\left(", ")": r"\right)", r"\bar": r"\overline"},
    **{r"^{\prime}": r"\text{′}", "{,}": r"\text{,}", r"\ast": r"\text{∗}"},
}
_MARK = re.compile(r"\\text\{[^}]*\}|\\left\(|\\right\)|\\(?:bar|ast)\b|[()]|\^\{\\prime\}|\{,\}")


def _tex(math: Math) -> Markup:
    spelled = _MARK.sub(lambda mark: _RESPELLED.get(mark[0], mark[0]), portable(math))
    return Markup(re.sub(r"\\vert(.+?)\\vert", r"\\left\\vert\1\\right\\vert", spelled))


def _inline(math: Math) -> str:
    if digits := numeral(math):
        return digits
    # LibreOffice marks a sign with nothing before it as an error, as in a cell's "< 0.0001".
    return "$" + re.sub(r"^\s*(?=[<>=]|\\(?:approx|pm|le|ge)\b)", r"\\text{ }", _tex(math)) + "$"


WORD = replace(markdown.MARKDOWN, folder="docx", math=_inline, inline=_inline)
_XML = replace(WORD, escape=lambda text: str(escape(text)))
# The parts of the file from which pandoc takes the look, each with its template.
_REFERENCE = {
    "[Content_Types].xml": "types",
    "word/_rels/document.xml.rels": "relations",
    "word/document.xml": "section",
    "word/footer1.xml": "footer",
    "word/styles.xml": "styles",
}
_READER = "markdown-smart-implicit_figures-auto_identifiers-raw_tex-raw_html-citations"
# pandoc only warns of an equation that it has left as TeX.
_OPTIONS = ("--to=docx", "--fail-if-warnings", "--output=-")
_OWN_FILES = ("--reference-doc=look.docx", "--lua-filter=widths.lua")
# Word breaks a number that overfills its cell, and its font may be wider than ours. So a table
# is split before it fills the page, and is stretched by a quarter or to the page's width.
_TABLE_PAGE, _FILLS_PAGE = Page(42), 36


def _shares(table: Table) -> Markup:
    """Each column's share of the page's width."""
    widths = _TABLE_PAGE.widths(table)
    whole = max(_FILLS_PAGE, sum(widths))
    return Markup(" ".join(f"{each / whole:.4f}" for each in widths))


def render(document: Document, settings: Settings) -> bytes:
    pandoc = _pandoc()
    with TemporaryDirectory() as name:
        folder = Path(name)
        drawn = pictures.files(document, settings, folder, "png")
        for path, picture in drawn.items():
            path.write_bytes(picture)
        with zipfile.ZipFile(folder / "look.docx", "w") as look:
            for part, template in _REFERENCE.items():
                look.writestr(part, mark_up(_XML, document, settings.templates, template))
        widths = mark_up(_XML, document, settings.templates, "widths")
        (folder / "widths.lua").write_text(widths, "utf-8")
        source = mark_up(
            WORD,
            document,
            settings.templates,
            images=[(Markup(path.name), pictures.points(png)) for path, png in drawn.items()],
            tex=_tex,
            table_page=_TABLE_PAGE,
            shares=_shares,
            **markdown.HELPERS,
        )
        made = subprocess.run(
            [pandoc, f"--from={_READER}", *_OPTIONS, *_OWN_FILES],
            input=source.encode(),
            capture_output=True,
            cwd=folder,
            # With a fixed date, the same document gives the same bytes.
            env=os.environ | {"SOURCE_DATE_EPOCH": "315532800"},
        )
    if made.returncode:
        reason = " ".join(made.stderr.decode(errors="replace").split())
        raise TutorError(f"pandoc could not write the Word file: {reason}")
    return _flush_left(made.stdout)


def _flush_left(file: bytes) -> bytes:
    """pandoc centres every equation, and has no setting for it."""
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(file)) as old, zipfile.ZipFile(result, "w") as new:
        for part in old.infolist():
            new.writestr(
                part, old.read(part).replace(b'<m:jc m:val="center"', b'<m:jc m:val="left"')
            )
    return result.getvalue()


def _pandoc() -> str:
    try:
        import pypandoc

        return str(pypandoc.get_pandoc_path())
    except (ImportError, OSError):
        raise TutorError(
            "Word files need pandoc, which is in the extra 'word'. "
            "Install it with: pip install pypandoc_binary"
        ) from None
