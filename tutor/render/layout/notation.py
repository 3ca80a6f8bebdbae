"""Reads the short notation of styles and templates, such as `β̂_1`, `SS_xx` or `H_0: #1 ≠ #2`."""

import re
import unicodedata
from functools import lru_cache

from tutor.errors import TutorError, quoted
from tutor.render.layout.nodes import (
    BESIDE,
    Binding,
    Digits,
    Fenced,
    Math,
    Name,
    Row,
    Script,
    Sign,
    edge,
)

_ACCENTS = {"\u0302": "hat", "\u0304": "bar"}
_TOKEN = re.compile(
    r"""\s*(?: (?P<argument>\#[1-9]) | (?P<words>"[^"]*") | (?P<bold>\*\*[^\W\d_]\*\*)
    | (?P<accented>[^\W\d_][\u0302\u0304]) | (?P<letters>(?:[^\W\d_](?![\u0302\u0304]))+)
    | (?P<digits>[0-9]+(?:\.[0-9]+)?) | (?P<mark>[_^{}()\[\]]) | (?P<sign>\S) )""",
    re.VERBOSE,
)
_SIGNS = {
    **{text: Sign(text) for text in "=≠≈<>≤≥+−±×⋯"},
    **{text: Sign(text, "after") for text in ",;:"},
    **{text: Sign(text, "none") for text in "/*′·∂|"},
    "-": Sign("−"),
    "'": Sign("′", "none"),
}
_CLOSING = {"{": "}", "(": ")", "[": "]"}


@lru_cache(maxsize=1024)
def _tokens(notation: str) -> tuple[tuple[str, str], ...]:
    # Only the two accents are split off their letters.
    split = "".join(
        parts if (parts := unicodedata.normalize("NFD", each))[-1] in _ACCENTS else each
        for each in notation
    )
    return tuple((str(m.lastgroup), m[str(m.lastgroup)]) for m in _TOKEN.finditer(split))


@lru_cache(maxsize=1024)
def parse(notation: str, arguments: tuple[Math, ...] = (), comma: str = ",") -> Math:
    """`#1` stands for the first argument. `comma` separates the items of a list."""
    tokens = list(reversed(_tokens(notation)))

    def row(until: str, small: bool) -> Math:
        items: list[Math] = []
        while (until and tokens[-1][1] != until) or (not until and tokens):
            if tokens[-1][1] in ("_", "^"):
                is_below, base = tokens.pop()[1] == "_", items.pop()
                items.append(attach(base, atom(small=True), is_below))
            else:
                items.append(atom(small))
        if until:
            tokens.pop()
        return _joined(items)

    def atom(small: bool) -> Math:
        kind, text = tokens.pop()
        match kind:
            case "argument":
                return arguments[int(text[1]) - 1]
            case "words":
                return Name(text[1:-1], face="upright")
            case "bold":
                return Name(text[2], face="bold")
            case "accented":
                return Name(text[0], "hat" if _ACCENTS[text[1]] == "hat" else "bar")
            case "letters":
                is_word = len(text) > 1 + small and not text.isupper()
                return Name(text, face="upright" if is_word else "italic")
            case "digits":
                return Digits(text if comma == "," else text.replace(".", ","))
            case "mark":
                inside = row(_CLOSING[text], small)
                return inside if text == "{" else Fenced(inside, "()" if text == "(" else "[]")
        return _SIGNS[comma if text == "," else text]

    try:
        return row("", small=False)
    except (IndexError, KeyError, RecursionError):
        raise TutorError(
            f"Cannot read the symbol {quoted(notation)}. Write it with letters, digits, _ and ^, "
            'as in b_1, SS_xx or t_{α/2}, and put words in "quotes".'
        ) from None


def attach(base: Math, script: Math, is_below: bool) -> Math:
    """Add a subscript or a superscript, beside the other where the base has one."""
    if isinstance(base, Script) and (base.below if is_below else base.above) is None:
        below, above = (script, base.above) if is_below else (base.below, script)
        return Script(base.base, below, above)
    return Script(base, script, None) if is_below else Script(base, None, script)


def _joined(items: list[Math]) -> Math:
    if len(items) == 1:
        return items[0]
    joined = [items[0]]
    for item in items[1:]:
        before = joined[-1]
        if isinstance(before, Sign) and before.text in "−±" and _starts_term(joined):
            joined[-1] = Sign(before.text, "none")
        if not isinstance(edge(before, -1), Sign) and not isinstance(item, Sign | Fenced):
            joined.append(BESIDE)
        joined.append(item)
    spaced = any(isinstance(each, Sign) and each.spacing != "none" for each in joined)
    factors = sum(not isinstance(each, Sign | Fenced) for each in joined)
    tight = Binding.PRODUCT if factors > 1 else Binding.ATOM
    return Row(tuple(joined), Binding.SUM if spaced else tight)


def _starts_term(items: list[Math]) -> bool:
    return len(items) == 1 or isinstance(items[-2], Sign)
