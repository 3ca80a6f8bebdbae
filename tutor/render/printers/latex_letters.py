"""Stand-ins for the characters that a TeX font may lack."""

import unicodedata

from tutor.render.printers.latex import escape, letter
from tutor.render.printers.shapes import GREEK

# Combining marks, each with the command that sets it over or under a letter.
_MARKS = {
    **dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307", "`'^~=u.", strict=True)),
    **dict(zip("\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331", '"rHvdckb', strict=True)),
    "\u0309": "tutorhook",
    "\u031b": "tutorhorn",
}
_SCRIPTS = {"<super>": "textsuperscript", "<sub>": "textsubscript"}


def stand_ins(source: str) -> list[tuple[str, str, str]]:
    """For each character past Latin-1: itself, its code, and LaTeX for it, if there is any."""
    unusual = sorted(each for each in set(source) if each > "ÿ")
    return [(each, f"{ord(each):04X}", _stand_in(each)) for each in unusual]


def _stand_in(character: str) -> str:
    if character in GREEK:
        return rf"\ensuremath{{{letter(character).strip()}}}"
    base, *marks = list(unicodedata.normalize("NFKD", character))
    if not base.isascii() or not all(each.isascii() or each in _MARKS for each in marks):
        return ""
    spelled = escape(base)
    for mark in marks:
        spelled = rf"\{_MARKS[mark]}{{{spelled}}}" if mark in _MARKS else spelled + escape(mark)
    script = _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0])
    return rf"\{script}{{{spelled}}}" if script else spelled
