"""A column of typed cells turned into exact numbers, a batch at a time.

Cells that differ only in their digits have one *shape*: `-28.7` and `-30.5` are both `-11.1`.
The grammar reads each shape once, and the digits of a whole batch are then converted in bulk.
"""

import re
from array import array
from collections.abc import Callable, Iterable, Mapping, MutableSequence, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress
from math import lcm
from operator import mul

from tutor.algebra.columns import Column
from tutor.algebra.rounding import typed_text
from tutor.errors import TutorError, quoted
from tutor.inputs import limits
from tutor.inputs.numbers import (
    Mark,
    PastLimit,
    Spelled,
    ambiguous,
    is_ambiguous,
    is_missing,
    not_a_number,
    spell,
    spellings,
)

# A zero that starts a number is part of its shape: 0,125 cannot hold a thousands separator.
# The byte that stands in for it never occurs in UTF-8.
_FIRST_ZERO = re.compile(rb"0(?<![0-9.,]0)")
_TO_SHAPE = bytes.maketrans(b"0123456789\xff", b"11111111110")
_NOT_DIGITS = bytes(set(range(256)) - set(b"0123456789\n"))
_BLANK = Spelled(0, 1, 0, positional=True)


@dataclass
class _Batch:
    """Cell i is `tops[i] / bottoms[i]`. Without `bottoms`, the places give the denominator."""

    tops: Sequence[int]
    places: Sequence[int | None]
    bottoms: Sequence[int] | None


class Cells:
    """Collects one column. `where` names the place of a cell from its index."""

    def __init__(self, where: Callable[[int], str], mark: Mark | None = None) -> None:
        self.where = where
        self.mark = mark
        self.count = 0
        self.missing: list[int] = []
        self.notes: list[str] = []
        self._proof = ""
        self._currency = ""
        self._bracketed = False
        # The first cell such as 1,234, whose value waits on the decimal mark.
        self._doubt: tuple[int, str] | None = None
        self._waiting: list[tuple[int, bytes]] = []
        self._batches: list[_Batch] = []
        self._denominator = 1

    def extend(self, cells: Sequence[str]) -> None:
        if not cells:
            return
        text = "\n".join(cells)
        if text.count("\n") >= len(cells):
            text = "\n".join(cell.replace("\n", "\r") for cell in cells)
        start, data = self.count, text.encode(errors="replace")
        self.count += len(cells)
        if self.mark is None and (b"." in data or b"," in data or not data.isascii()):
            self._look_for_mark(start, cells, _shapes(data))
        self._waiting.append((start, data))
        if self.mark or not self._doubt:
            self._convert_waiting()

    def settle(self, usual: Mapping[str, Mark]) -> None:
        """Decide what the column left open. `usual` gives the mark to take for a doubtful sign."""
        if self._doubt:
            index, text = self._doubt
            sign = "." if "." in text else ","
            self.mark = self.mark or usual.get(sign)
            if self.mark is None:
                raise ambiguous(text, self.where(index))
            if (sign, self.mark) != (".", ".") and (sign != self.mark or not self._proof):
                self._note(index, text)
        self._convert_waiting()

    @cached_property
    def column(self) -> Column:
        """The settled column, with 0 for each missing cell."""
        numerators: MutableSequence[int] = array("q")
        places: MutableSequence[int | None] = array("h")  # type: ignore[assignment]
        if any(batch.bottoms for batch in self._batches):
            places = []
        while self._batches:
            batch = self._batches.pop(0)
            scaled = _packed(self._scaled(batch))
            if isinstance(scaled, list) and isinstance(numerators, array):
                numerators = list(numerators)
            numerators.extend(scaled)
            places.extend(batch.places)
        return Column(numerators, self._denominator, places)

    def _scaled(self, batch: _Batch) -> Iterable[int]:
        if batch.bottoms:
            return map(mul, batch.tops, map(self._denominator.__floordiv__, batch.bottoms))
        factors = {p: self._denominator // 10 ** max(0, p or 0) for p in set(batch.places)}
        if set(factors.values()) == {1}:
            return batch.tops
        return map(mul, batch.tops, map(factors.__getitem__, batch.places))

    def _look_for_mark(self, start: int, cells: Sequence[str], shapes: list[bytes]) -> None:
        for shape in dict.fromkeys(shapes):
            with suppress(PastLimit):
                found = _spellings(shape)
                if len(found) == 1:
                    (self.mark,) = found
                    self._proof = cells[shapes.index(shape)].strip()
                    return
                if is_ambiguous(found) and not self._doubt:
                    self._doubt = start + shapes.index(shape), cells[shapes.index(shape)]

    def _convert_waiting(self) -> None:
        while self._waiting:
            self._batches.append(self._convert(*self._waiting.pop(0)))

    def _convert(self, start: int, data: bytes) -> _Batch:
        shapes = _shapes(data)
        kinds = {shape: _kind(shape, self.mark or ".") for shape in set(shapes)}
        blank = {shape for shape, kind in kinds.items() if kind is _BLANK}
        odd = {shape for shape, kind in kinds.items() if kind is None}
        if blank:
            self.missing += compress(range(start, self.count), map(blank.__contains__, shapes))

        tops = [0] * len(shapes)
        if len(odd) < len(kinds) and max(map(len, kinds)) < 40 * limits.DIGITS:
            digits = data.translate(None, _NOT_DIGITS)
            if blank or odd:
                digits = b"0" + digits.replace(b"\n", b"\n0")
            tops = list(map(int, digits.split(b"\n")))
        else:
            odd = set(kinds) - blank
        known = {shape: kind or _BLANK for shape, kind in kinds.items()}
        if any(kind.top < 0 for kind in known.values()):
            signs = {shape: -1 if kind.top < 0 else 1 for shape, kind in known.items()}
            tops = list(map(mul, tops, map(signs.__getitem__, shapes)))
        typed = {shape: kind.places for shape, kind in known.items()}
        if len(set(typed.values())) == 1:
            places = [typed[shapes[0]]] * len(shapes)
        else:
            places = list(map(typed.__getitem__, shapes))
        self._denominator = lcm(self._denominator, *(kind.bottom for kind in known.values()))

        dressed = [s for s, kind in known.items() if self._is_news(kind)]
        odd_rows = list(compress(range(len(shapes)), map(odd.__contains__, shapes))) if odd else []
        fractions = {}
        if dressed or odd:
            cells = data.decode().split("\n")
            for i in sorted([*odd_rows, *map(shapes.index, dressed)]):
                tops[i], bottom, places[i] = self._read(start + i, cells[i])[:3]
                if places[i] is None:
                    fractions[i] = bottom
        if fractions:
            bottoms = [fractions.get(i) or 10 ** max(0, p or 0) for i, p in enumerate(places)]
            return _Batch(_packed(tops), places, _packed(bottoms))
        return _Batch(_packed(tops), array("h", places), None)  # type: ignore[type-var]

    def _is_news(self, kind: Spelled) -> bool:
        return kind.sign not in ("", self._currency) or (kind.bracketed and not self._bracketed)

    def _read(self, index: int, text: str) -> Spelled:
        """One cell by itself."""
        try:
            spelled = spell(text, self.mark or ".")
            if spelled is None:
                raise self._unreadable(index, text)
        except PastLimit as reason:
            raise TutorError(f"{self.where(index)}: {quoted(text, 30)} {reason}") from None
        if self._denominator % spelled.bottom:
            self._denominator = lcm(self._denominator, spelled.bottom)
            if self._denominator >= 10**limits.DENOMINATOR_DIGITS:
                raise TutorError(
                    f"{self.where(index)}: the fractions so far need a common denominator of more "
                    f"than {limits.DENOMINATOR_DIGITS} digits, which is the limit. "
                    "Write them as decimals."
                )
        if spelled.bracketed and not self._bracketed:
            self._bracketed = True
            self._note(index, text)
        if spelled.sign and spelled.sign != (self._currency or spelled.sign):
            raise TutorError(
                f"{self.where(index)}: {quoted(text)} is in {spelled.sign}, but an earlier value "
                f"is in {self._currency}. Use one unit for the whole column."
            )
        self._currency = self._currency or spelled.sign
        return spelled

    def _unreadable(self, index: int, text: str) -> TutorError:
        if self._proof and spellings(text):
            return TutorError(
                f"{self.where(index)}: {quoted(text)} and {quoted(self._proof)} use different "
                "decimal marks. Use either the point or the comma for the whole column."
            )
        return not_a_number(text, self.where(index))

    def _note(self, index: int, text: str) -> None:
        value = typed_text(self._read(index, text).number())
        self.notes.append(
            f"The value {quoted(text.strip())} is read as {value}, and others likewise."
        )


def _shapes(data: bytes) -> list[bytes]:
    return _FIRST_ZERO.sub(b"\xff", data).translate(_TO_SHAPE).split(b"\n")


@lru_cache(maxsize=1024)
def _spellings(shape: bytes) -> dict[Mark, Spelled]:
    return spellings(shape.decode())


@lru_cache(maxsize=1024)
def _kind(shape: bytes, mark: Mark) -> Spelled | None:
    """How every cell of this shape reads, or None if each must be read by itself."""
    text = shape.decode()
    if is_missing(text):
        return _BLANK
    try:
        # With the zeros as ones, the sign shows: -0.5 has the shape -0.1, but -05 has -01.
        spelled = spell(text, mark) and spell(text.replace("0", "1"), mark)
    except PastLimit:
        return None
    return spelled if spelled and spelled.positional else None


def _packed(values: Iterable[int]) -> Sequence[int]:
    """Eight bytes a value where they fit."""
    if isinstance(values, array):
        return values
    listed = values if isinstance(values, list) else list(values)
    try:
        return array("q", listed)
    except OverflowError:
        return listed
