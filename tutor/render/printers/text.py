"""Mathematics on one line of a terminal, in Unicode or in ASCII."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from tutor.render.layout.nodes import (
    BESIDE,
    Binding,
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
    binding,
    edge,
    fenced_below,
    has_matrix,
)

_BELOW = dict(zip("0123456789aiph", "₀₁₂₃₄₅₆₇₈₉ₐᵢₚₕ", strict=True))
_ABOVE = dict(zip("0123456789−-*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻*", strict=True))
_MOST_REMEMBERED = 5_000
_ACCENTS = {"hat": "\u0302", "bar": "\u0304", "": ""}
_ASCII = {
    **dict(zip("−–—×·′’‘“”\u00a0\u202f⋮", "---**'''\"\"  :", strict=True)),
    **{"≈": "~=", "≠": "!=", "≤": "<=", "≥": ">=", "±": "+/-", "∂": "d", "²": "^2"},
    **{"…": "...", "⋯": "...", "⋱": "...", "€": "EUR ", "£": "GBP ", "¥": "JPY ", "Σ": "sum"},
}


@cache
def _columns(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def width(text: str) -> int:
    """The columns that a terminal gives the text."""
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]*m", "", text)
    return len(text) if text.isascii() else sum(map(_columns, text))


def to_ascii(text: str) -> str:
    """Signs spelled out, accents dropped, and any other letter by its code."""
    spelled = unicodedata.normalize("NFKD", "".join(_ASCII.get(each, each) for each in text))
    bare = "".join(each for each in spelled if not unicodedata.combining(each))
    return bare.encode("ascii", "backslashreplace").decode()


class TextPrinter:
    def __init__(self, ascii_only: bool = False, answer: Callable[[str], str] = str) -> None:
        self.ascii_only, self.answer = ascii_only, answer
        self._printed: dict[int, tuple[Math, str]] = {}

    def __call__(self, math: Math) -> str:
        if type(math) is Digits:
            return math.text
        # Working is printed once to be measured and once for good. Keeping a node keeps its id.
        found = self._printed.get(id(math))
        if found is None:
            if len(self._printed) > _MOST_REMEMBERED:
                self._printed.clear()
            found = self._printed[id(math)] = math, self._print(math)
        return found[1]

    def _print(self, math: Math) -> str:
        match math:
            case Digits(text):
                return text
            case Name():
                return self._name(math, "")
            case Sign(text, spacing):
                text = to_ascii(text) if self.ascii_only else text
                return {"around": f" {text} ", "after": f"{text} ", "none": text}[spacing]
            case Row():
                return self._row(math)
            case Script():
                return self._script(math)
            case Fraction(top, bottom, compact):
                top = top if binding(top) == Binding.SIGNED else self._term(top, Binding.PRODUCT)
                bar = "/" if compact else " / "
                return self(top) + bar + self(self._term(bottom, Binding.POWER))
            case Radical(body):
                if self.ascii_only:
                    return f"sqrt({self(body)})"
                is_plain = binding(body) == Binding.ATOM and not isinstance(body, Row)
                return "√" + self(body if is_plain else Fenced(body))
            case Fenced(body, fences):
                return fences[0] + self(body) + fences[1]
            case Summation(body):
                if self.ascii_only:
                    return f"sum({self(body.body if isinstance(body, Fenced) else body)})"
                return "Σ" + self(body)
            case Grid(rows):
                return "[" + "; ".join("  ".join(map(self, row)) for row in rows) + "]"
            case Boxed(body):
                return self.answer(self(body))

    def stacked(self, math: Math) -> list[str]:
        """Lines on which each matrix has its rows one under another."""
        line = self(math)
        if "[" not in line:
            return [line]
        boxes = list(self._boxes(math))
        height = max(map(len, boxes))
        lines = [""] * height
        for box in boxes:
            above, blank = (height - len(box)) // 2, " " * max(map(width, box))
            padded = [*[blank] * above, *box, *[blank] * (height - len(box) - above)]
            lines = [a + b + blank[width(b) :] for a, b in zip(lines, padded, strict=True)]
        return lines

    def _boxes(self, math: Math) -> Iterator[list[str]]:
        match math:
            case Grid(rows):
                cells = [[self(cell) for cell in row] for row in rows]
                widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
                ends = ["⎡⎤", *["⎢⎥"] * (len(rows) - 2), "⎣⎦"]
                ends = ["[]"] * len(rows) if self.ascii_only or len(rows) == 1 else ends
                yield [
                    end[0]
                    + "  ".join(" " * (w - width(c)) + c for c, w in zip(row, widths, strict=True))
                    + end[1]
                    for row, end in zip(cells, ends, strict=True)
                ]
            case Script(Grid() as grid):
                top, *rest = next(self._boxes(grid))
                yield [top + self(replace(math, base=Digits(""))), *rest]
            case Row(items) if has_matrix(math):
                for item in items:
                    yield from [[" "]] if item == BESIDE else self._boxes(item)
            case Boxed(body) if has_matrix(body):
                yield from self._boxes(body)
            case _:
                yield [self(math)]

    @staticmethod
    def _term(math: Math, least: Binding) -> Math:
        return math if isinstance(math, Summation) else fenced_below(math, least)

    def _row(self, row: Row) -> str:
        # A stacked fraction holds together among factors, but one written with a stroke does not.
        is_product = row.binding == Binding.PRODUCT
        items = [Fenced(e) if is_product and isinstance(e, Fraction) else e for e in row.items]
        pieces = [self(item) for item in items]
        for index, item in enumerate(items if self.ascii_only else ()):
            if item == BESIDE:
                before, after = edge(items[index - 1], -1), edge(items[index + 1], 0)
                bracketed = isinstance(after, Fenced) and isinstance(before, Fenced | Digits)
                coefficient = isinstance(before, Digits) and after == Name("x")
                pieces[index] = "" if bracketed or coefficient else "*"
        return "".join(pieces)

    def _name(self, name: Name, subscript: str) -> str:
        if not self.ascii_only:
            return unicodedata.normalize("NFC", name.text + _ACCENTS[name.accent]) + subscript
        letters = "".join(
            unicodedata.name(each).split()[-1].lower() if "Α" <= each <= "ω" else to_ascii(each)
            for each in name.text
        )
        if name.accent and subscript[:1].isdigit():
            return f"{letters}{subscript}_{name.accent}"
        return letters + (f"_{name.accent}" if name.accent else "") + subscript

    def _script(self, script: Script) -> str:
        below = "" if script.below is None else self._subscript(script)
        base = script.base
        text = self._name(base, below) if isinstance(base, Name) else self(base) + below
        if script.above is None:
            return text
        above = (TextPrinter() if self.ascii_only else self)(script.above)
        if above == "*" or (not self.ascii_only and all(each in _ABOVE for each in above)):
            return text + "".join(_ABOVE[each] for each in above)
        simple = isinstance(script.above, Name) or above.isdigit()
        return f"{text}^{self(script.above if simple else Fenced(script.above))}"

    def _subscript(self, script: Script) -> str:
        assert script.below is not None
        text = self(script.below)
        if not text.isalnum():
            return f"({text})"
        if not self.ascii_only and all(each in _BELOW for each in text):
            return "".join(_BELOW[each] for each in text)
        joins = text.isdigit() or set(text) <= set("xyuv")
        return text if joins else f"_{text}"
