"""What the printers of typeset mathematics all need to know about a node."""

from tutor.render.document import Cell, Inline, Spans, Strong
from tutor.render.layout.nodes import PRIME, Digits, Math, Name, Row, Script, Sign
from tutor.render.printers.text import TextPrinter

GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
_TEXT = TextPrinter()


def is_symbol(name: Name) -> bool:
    """Whether a mathematics font has its letters. Any other name is set as text."""
    return all(each in GREEK or (each.isascii() and each.isalpha()) for each in name.text)


def primed(items: tuple[Math, ...]) -> list[Math]:
    """A row's items, with each prime made the superscript of what it follows."""
    joined: list[Math] = []
    for item in items:
        if item != PRIME or not joined:
            joined.append(item)
        elif isinstance(last := joined[-1], Script) and last.above is None:
            joined[-1] = Script(last.base, last.below, PRIME)
        else:
            joined[-1] = Script(last, None, PRIME)
    return joined


def numeral(math: Math) -> str | None:
    """A bare number as text, which is lighter to set and easier to hear than an equation."""
    match math:
        case Digits(text):
            return text
        case Row((Sign("−" | "-", "none"), Digits(text))):
            return "−" + text
    return None


def plain(text: Spans | Cell | Math) -> str:
    """With no markup, for a reader who cannot see the page."""
    if isinstance(text, Cell):
        return plain(text.text)
    if not isinstance(text, tuple):
        return _TEXT(text).strip()
    return "".join(
        plain(span.math)
        if isinstance(span, Inline)
        else span.text
        if isinstance(span, Strong)
        else span
        for span in text
    )
