"""One module for each output format, each with `render(document, settings)`."""

from importlib import import_module
from pathlib import Path

from tutor.errors import TutorError, quoted, unknown
from tutor.render.document import Document
from tutor.render.settings import Settings

# The first extension is the one that files are given.
EXTENSIONS = {
    "text": (".txt",),
    "latex": (".tex",),
    "pdf": (".pdf",),
    "html": (".html", ".htm"),
    "markdown": (".md", ".markdown"),
    "docx": (".docx",),
    "json": (".json",),
}
_ALIASES = {"word": "docx"} | {each[1:]: name for name, all_ in EXTENSIONS.items() for each in all_}


def format_named(name: str) -> str:
    found = _ALIASES.get(name.lower(), name.lower())
    if found not in EXTENSIONS:
        raise unknown("format", name, EXTENSIONS)
    return found


def format_of(path: Path) -> str:
    found = _ALIASES.get(path.suffix.lower()[1:])
    if found is None:
        known = ", ".join(extensions[0] for extensions in EXTENSIONS.values())
        raise TutorError(
            f"Cannot tell the format from the name {quoted(path.name)}. "
            f"End it in one of {known}, or name the format."
        )
    return found


def render(name: str, document: Document, settings: Settings) -> str | bytes:
    # Imported on demand, since some formats load a heavy library.
    printed: str | bytes = import_module(f"{__name__}.{name}").render(document, settings)
    return printed


def files(name: str, document: Document, settings: Settings, path: Path) -> dict[Path, bytes]:
    """What to write to save the document at `path`: that file, and any that it links to."""
    if name == "markdown":
        from tutor.render.formats import markdown

        return markdown.files(document, settings, path)
    printed = render(name, document, settings)
    return {path: printed.encode() if isinstance(printed, str) else printed}
