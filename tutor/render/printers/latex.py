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
    is_tall,
)

_SIGNS = {
    **{"−": "-", "≈": r"\approx", "≠": r"\neq", "≤": r"\leq", "≥": r"\geq", "±": r"\pm"},
    **{"×": r"\times", "·": r"\cdot", "′": "'", "∂": r"\partial", " ": r"\,", ":": r"\colon"},
    **{"⋯": r"\cdots", "⋮": r"\vdots", "⋱": r"\ddots"},
}
_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
_ESCAPES = {
    **{each: "\\" + each for each in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}"},
    **{"'": r"\textquotesingle{}", "`": r"\textasciigrave{}", "[": "{[}", "]": "{]}", "*": "{*}"},
    **{"\u00a0": "~", "\u202f": r"\,", "−": r"\ensuremath{-}", "⋮": r"\ensuremath{\vdots}"},
    **{each: rf"\ensuremath{{{_SIGNS[each]}}}" for each in "≈≠≤≥⋯"},
}


def escape(text: str) -> str:
    escaped = "".join(_ESCAPES.get(each, each) for each in text)
    # TeX would join -- into a dash and ,, into a quotation mark.
    return re.sub(r"([-,])(?=\1)", r"\1{}", escaped)


def latex(math: Math) -> str:
    match math:
        case Digits(text):
            return text.replace(",", "{,}")
        case Name():
            return _name(math)
        case Sign(text, spacing):
            spelled = _SIGNS.get(text, text)
            if spacing == "none":
                return spelled + " " * spelled[-1:].isalpha()
            return f" {spelled} " if spacing == "around" else f"{spelled} "
        case Row(items):
            return "".join(map(latex, items))
        case Script(base, below, above):
            scripts = (("_", below), ("^", above))
            marks = "".join(f"{mark}{{{latex(each)}}}" for mark, each in scripts if each)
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
            body_text = r" \\ ".join(" & ".join(map(latex, row)) for row in rows)
            columns = "r" * len(rows[0])
            return rf"\left[\begin{{array}}{{{columns}}} {body_text} \end{{array}}\right]"
        case Boxed(body):
            return rf"\boxed{{{latex(body)}}}"


def _name(name: Name) -> str:
    text = name.text
    if all(each in _GREEK or (each.isascii() and each.isalpha()) for each in text):
        letters = "".join(map(_letter, text))
        if name.face != "italic":
            letters = rf"\math{'bf' if name.face == 'bold' else 'rm'}{{{letters}}}"
        elif len(text) > 1 and text.isupper():
            letters = rf"\mathit{{{letters}}}"
    else:
        letters = rf"\text{{{escape(text)}}}"
    return rf"\{name.accent}{{{letters.strip()}}}" if name.accent else letters


def _letter(letter: str) -> str:
    if letter.isascii():
        return letter
    word = unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    word = {"ε": "varepsilon"}.get(letter, word)
    return f"\\{word.capitalize() if letter.isupper() else word} "
