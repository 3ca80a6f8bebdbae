"""Mathematics and plain text in LaTeX."""

import re
import unicodedata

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
    children,
    is_tall,
)
from tutor.render.printers.shapes import is_symbol, primed

_SIGNS = {
    **{"−": "-", "≈": r"\approx", "≠": r"\neq", "≤": r"\leq", "≥": r"\geq", "±": r"\pm"},
    **{"×": r"\times", "·": r"\cdot", "′": r"\prime", "∂": r"\partial", " ": r"\,", ":": r"\colon"},
    **{"⋯": r"\cdots", "⋮": r"\vdots", "⋱": r"\ddots", "…": r"\ldots", "%": r"\%"},
}
_ESCAPES = {
    **{each: "\\" + each for each in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}"},
    **{"'": r"\textquotesingle{}", "`": r"\textasciigrave{}", "[": "{[}", "]": "{]}", "*": "{*}"},
    **{"\u00a0": "~", "\u202f": r"\,", "−": r"\ensuremath{-}", "⋮": r"\ensuremath{\vdots}"},
    **{each: rf"\ensuremath{{{_SIGNS[each]}}}" for each in "≈≠≤≥⋯⋱∂"},
    **{"′": r"\ensuremath{{}^\prime}", "√": r"\ensuremath{\surd}", "\n": " "},
}
_WORDS_OR_MARK = r"([^&%$#_{}\\~^<>|]+)|."
_MARKS = {
    "\\": r"\backslash ",
    "~": r"{\sim}",
    "^": r"{}^{\wedge}",
    "<": "{<}",
    ">": "{>}",
    "|": "|",
}


def escape(text: str) -> str:
    # TeX would join -- into a dash, and ,, or << into a quotation mark.
    parted = re.split(r"(?<=-)(?=-)|(?<=,)(?=,)|(?<=<)(?=<)|(?<=>)(?=>)", text)
    return r"\kern0pt{}".join("".join(_ESCAPES.get(each, each) for each in part) for part in parted)


def latex(math: Math) -> str:
    match math:
        case Digits(text):
            return text.replace(",", "{,}")
        case Name():
            return _name(math)
        case Sign(text, spacing):
            spelled = _SIGNS.get(text, text)
            if text == "/":
                return text
            if spacing == "none":
                return spelled + " " * spelled[-1:].isalpha()
            return f" {spelled} " if spacing == "around" else f"{spelled} "
        case Row(items):
            return "".join(map(latex, primed(items)))
        case Script(base, below, above):
            scripts = (("_", below), ("^", above))
            marks = "".join(f"{mark}{{{latex(each).strip()}}}" for mark, each in scripts if each)
            return (f"{{{latex(base)}}}" if isinstance(base, Script | Row) else latex(base)) + marks
        case Fraction(top, bottom):
            return rf"\frac{{{latex(top)}}}{{{latex(bottom)}}}"
        case Radical(body):
            return rf"\sqrt{{{latex(body)}}}"
        case Fenced(body, fences):
            if is_tall(body) or fences == "||":
                return rf"\left{fences[0]}{latex(body)}\right{fences[1]}"
            return fences[0] + latex(body) + fences[1]
        case Summation(body):
            return rf"{{\textstyle\sum}} {latex(body)}"
        case Grid(rows):
            between = r" \\[1.2ex] " if any(map(is_tall, children(math))) else r" \\ "
            body_text = between.join(" & ".join(map(latex, row)) for row in rows)
            columns = "r" * len(rows[0])
            return rf"\left[\begin{{array}}{{{columns}}} {body_text} \end{{array}}\right]"
        case Boxed(body):
            return rf"\boxed{{{latex(body)}}}"


def _name(name: Name) -> str:
    text = name.text
    if is_symbol(name):
        letters = "".join(map(letter, text))
        if name.face == "bold":
            letters = rf"\{'mathbf' if text.isascii() else 'boldsymbol'}{{{letters}}}"
        elif name.face == "upright":
            letters = rf"\mathrm{{{letters}}}"
        elif len(text) > 1 and text.isupper():
            letters = rf"\mathit{{{letters}}}"
    else:
        letters = re.sub(_WORDS_OR_MARK, _as_words, text)
    return rf"\{name.accent}{{{letters.strip()}}}" if name.accent else letters


def _as_words(match: re.Match[str]) -> str:
    """Marks stand outside \\text, since a browser's TeX reads no commands within it."""
    return rf"\text{{{match[0]}}}" if match[1] else _MARKS.get(match[0], "\\" + match[0])


def letter(character: str) -> str:
    if character.isascii():
        return character
    word = unicodedata.name(character).split()[-1].lower().replace("lamda", "lambda")
    word = {"ε": "varepsilon"}.get(character, word)
    return f"\\{word.capitalize() if character.isupper() else word} "
