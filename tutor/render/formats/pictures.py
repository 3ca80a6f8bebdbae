"""A document's figures as SVG or PNG files."""

from pathlib import Path

from tutor.errors import unknown
from tutor.render.document import Document
from tutor.render.formats import outline
from tutor.render.settings import Settings

FORMATS = ("svg", "png")
PIXELS_PER_INCH = 200


def drawn(document: Document, settings: Settings, format: str) -> list[bytes]:
    """A picture for each chart, in order."""
    if format not in FORMATS:
        raise unknown("figure format", format, FORMATS)
    if not outline.charts(document):
        return []
    from tutor.render.formats.pdf import figures

    return figures(document, settings, format, PIXELS_PER_INCH)


def points(png: bytes) -> int:
    """The width that a picture has on paper. Its width in pixels is in its header."""
    return int.from_bytes(png[16:20]) * 72 // PIXELS_PER_INCH


def files(document: Document, settings: Settings, folder: Path, format: str) -> dict[Path, bytes]:
    pictures = enumerate(drawn(document, settings, format), 1)
    return {folder / f"figure-{number}.{format}": picture for number, picture in pictures}
