"""LaTeX: one self-contained file."""

from tutor.render.document import Document
from tutor.render.environment import Dialect, mark_up
from tutor.render.formats.paged import HELPERS
from tutor.render.printers.latex import escape, latex
from tutor.render.settings import Settings

LATEX = Dialect(
    "latex",
    escape,
    latex,
    lambda math: f"${latex(math).strip()}$",
    lambda text: rf"\textbf{{{text}}}",
)


def render(document: Document, settings: Settings) -> str:
    return mark_up(LATEX, document, settings.templates, **HELPERS)
