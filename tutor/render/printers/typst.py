"""Mathematics and plain text in Typst. Our own functions are in typst/preamble.j2."""

from tutor.render.layout.nodes import (
    Boxed,
    Digits,
    Fenced,
    Fraction,
    Grid,
    Math,
    Name,
    Radical,
    Row,
    Script,
    Sign,
    Summation,
    is_tall,
)
from tutor.render.printers.shapes import is_symbol, plain, primed

_SIGNS = {"": "", " ": "thin", "-": "−", "·": "dot.op", "′": "prime", "*": "∗"}
_ACCENTS = {"hat": "hat", "bar": "macron"}


def string(text: str) -> str:
    """A string literal, in which nothing is markup."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", " ") + '"'


def typst(math: Math) -> str:
    match math:
        case Digits(text):
            return text.replace(",", " decimalcomma ")
        case Name():
            return _name(math)
        case Sign():
            return _sign(math)
        case Row(items):
            return " ".join(map(typst, primed(items)))
        case Script(base, below, above):
            scripts = (("br", below), ("tr", above))
            marks = "".join(f", {corner}: {typst(each)}" for corner, each in scripts if each)
            return f"attach({typst(base)}{marks})"
        case Fraction(top, bottom):
            return f"frac({typst(top)}, {typst(bottom)})"
        case Radical(body):
            return f"sqrt({typst(body)})"
        case Fenced(body, "||"):
            return f"abs({typst(body)})"
        case Fenced(body, fences):
            fenced = f"\\{fences[0]} {typst(body)} \\{fences[1]}"
            return f"lr({fenced})" if is_tall(body) else fenced
        case Summation(body):
            return f"sumsign {typst(body)}"
        case Grid(rows):
            padded = (f"thin {', '.join(map(typst, row))} thin" for row in rows)
            return f"mat({'; '.join(padded)})"
        case Boxed(body):
            return f"boxed(#{string(plain(body))}, {typst(body)})"


def _sign(sign: Sign) -> str:
    if sign.text in ("−", "-") and sign.spacing == "none":
        return "negative"
    if sign.text in _SIGNS:
        return _SIGNS[sign.text]
    if len(sign.text) > 1 or sign.text.isalnum():
        return f" {string(sign.text)} "
    if sign.text == ":":
        return r'class("punctuation", \:)'
    return "\\" + sign.text if sign.text.isascii() else sign.text


def _name(name: Name) -> str:
    letters = " ".join(name.text) if is_symbol(name) else f"words(#{string(name.text)})"
    if name.face != "italic":
        letters = f"upright({letters})"
    if name.face == "bold":
        letters = f"bold({letters})"
    return f"{_ACCENTS[name.accent]}({letters})" if name.accent else letters
