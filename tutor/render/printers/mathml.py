"""Mathematics in MathML Core, which browsers set with no script."""

import unicodedata
from html import escape

from tutor.render.layout.nodes import (
    PRIME,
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
from tutor.render.printers.shapes import is_symbol, primed

_ACCENTS = {"hat": "ˆ", "bar": "¯"}
_SIGNS = {"-": "−", "*": "∗", "·": "⋅", "": "\u2062"}
_SPACES = {"around": ("0.26em", "0.26em"), "after": ("0", "0.17em"), "none": ("0", "0")}


def mathml(math: Math) -> str:
    """One element, so that it can be a fraction's or a script's child."""
    match math:
        case Digits(text):
            return f"<mn>{text}</mn>"
        case Name():
            return _name(math)
        case Sign():
            return _sign(math)
        case Row(items):
            return f"<mrow>{''.join(map(mathml, primed(items)))}</mrow>"
        case Script(base, below, above) if above == PRIME:
            # A font's prime is small and raised already.
            marked = f"<mrow>{mathml(base)}{_sign(PRIME)}</mrow>"
            return f"<msub>{marked}{mathml(below)}</msub>" if below else marked
        case Script(base, below, above):
            tag = "m" + "sub" * (below is not None) + "sup" * (above is not None)
            return f"<{tag}>{''.join(mathml(e) for e in (base, below, above) if e)}</{tag}>"
        case Fraction(top, bottom):
            return f"<mfrac>{mathml(top)}{mathml(bottom)}</mfrac>"
        case Radical(body):
            return f"<msqrt>{mathml(body)}</msqrt>"
        case Fenced(body, fences):
            return _fenced(mathml(body), fences, is_tall(body))
        case Summation(body):
            sign = '<mo largeop="false" lspace="0" rspace="0.12em">∑</mo>'
            return f"<mrow>{sign}{mathml(body)}</mrow>"
        case Grid(rows):
            cells = ("".join(f"<mtd>{mathml(cell)}</mtd>" for cell in row) for row in rows)
            table = "".join(f"<mtr>{row}</mtr>" for row in cells)
            return _fenced(f'<mtable columnalign="right">{table}</mtable>', "[]", True)
        case Boxed(body):
            return f'<mrow class="answer">{mathml(body)}</mrow>'


def _fenced(body: str, fences: str, tall: bool) -> str:
    stretchy = str(tall).lower()
    left, right = (f'<mo stretchy="{stretchy}" lspace="0" rspace="0">{e}</mo>' for e in fences)
    return f"<mrow>{left}{body}{right}</mrow>"


def _sign(sign: Sign) -> str:
    if sign.text == " ":
        return '<mspace width="0.17em"></mspace>'
    before, after = ("0.17em", "0.17em") if sign.text == "·" else _SPACES[sign.spacing]
    text = escape(_SIGNS.get(sign.text, sign.text))
    return f'<mo stretchy="false" lspace="{before}" rspace="{after}">{text}</mo>'


def _name(name: Name) -> str:
    text = name.text
    if not is_symbol(name):
        letters = f"<mtext>{escape(text).replace(' ', '&#160;')}</mtext>"
    elif name.face == "bold":
        letters = f'<mi mathvariant="normal">{"".join(map(_bold, text))}</mi>'
    elif name.face == "upright":
        letters = f'<mi mathvariant="normal">{text}</mi>'
    else:
        letters = "".join(f"<mi>{each}</mi>" for each in text)
        letters = letters if len(text) == 1 else f"<mrow>{letters}</mrow>"
    if not name.accent:
        return letters
    accent = f'<mo stretchy="false">{_ACCENTS[name.accent]}</mo>'
    return f'<mover accent="true">{letters}{accent}</mover>'


def _bold(letter: str) -> str:
    """MathML Core has no bold variant, but Unicode has the letters."""
    words = unicodedata.name(letter).split()
    return unicodedata.lookup(f"MATHEMATICAL BOLD {words[1]} {words[-1]}")
