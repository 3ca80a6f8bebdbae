"""A column of typed cells turned into exact numbers, a batch at a time.

Cells that differ only in their leading digits have one *shape*: `-28.7` and `-30.5` are both
`-11.1`, and `2.5e-3` is `1.1e-3`. The grammar reads each shape once, and the digits of a whole
batch are then converted in bulk.
"""

import re
import struct
from array import array
from collections.abc import Callable, Iterator, Mapping, MutableSequence, Sequence
from contextlib import suppress
from functools import cached_property
from math import lcm
from operator import mul
from typing import Any, NamedTuple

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

# An exponent or a denominator, which a shape keeps as it is.
_TAIL = re.compile(rb"([eE/](?<=[0-9.].)[^\n]*)")
# Where it matters, a shape keeps a leading zero too: 0,125 holds no thousands separator.
_FIRST_ZERO = re.compile(rb"0(?<![0-9.,]0)")
# These two bytes never occur in UTF-8.
_ZERO, _CUT = b"\xff", b"\xfe"
_TO_SHAPE = bytes.maketrans(b"0123456789" + _ZERO, b"11111111110")
_NOT_DIGITS = bytes(set(range(256)) - set(b"-0123456789\n"))
_MOST_SHAPES = 20_000


class _Form(NamedTuple):
    """A cell's value is its digits, times `factor`, over `bottom`."""

    factor: int
    bottom: int
    places: int | None
    sign: str = ""


_BLANK, _ODD = 0, 1


class _Codes(dict[bytes, int]):
    """The number of each shape's form, worked out when the shape is first met."""

    def __init__(self, work_out: Callable[[bytes], int]) -> None:
        self.work_out = work_out

    def __missing__(self, shape: bytes) -> int:
        self[shape] = code = self.work_out(shape)
        return code


class Cells:
    """Collects one column. `where` names the place of a cell from its index."""

    def __init__(self, where: Callable[[int], str], mark: Mark | None = None) -> None:
        self.where = where
        self.mark = mark
        self.count = 0
        self.missing: list[int] = []
        self.notes: list[str] = []
        self._proof = ""
        self._sign = ""
        self._bracketed = False
        self._zeros_matter = False
        self._explained = False
        # The first cells such as 1,234 and 1.234, whose values wait on the decimal mark.
        self._doubts: dict[str, tuple[int, str]] = {}
        self._waiting: list[tuple[int, bytes]] = []
        self._batches: list[tuple[Sequence[int], Sequence[int]]] = []
        self._denominator = 1
        self._forms = {_Form(0, 1, 0, "blank"): _BLANK, _Form(0, 1, 0, "odd"): _ODD}
        self._codes = _Codes(self._code_of_shape)
        self._new_shapes: list[bytes] = []

    def extend(self, cells: Sequence[str]) -> None:
        if not cells:
            return
        text = "\n".join(cells)
        if text.count("\n") >= len(cells):
            text = "\n".join(cell.replace("\n", "\r") for cell in cells)
        start, data = self.count, text.encode(errors="replace")
        self.count += len(cells)
        if self.mark is None and (b"." in data or b"," in data or not data.isascii()):
            self._look_for_mark(start, cells, _cut(data, keep_zeros=True)[0])
        self._waiting.append((start, data))
        if self.mark or not self._doubts:
            self._convert_waiting()

    def settle(self, usual: Mapping[str, Mark]) -> None:
        """Decide what the column left open. `usual` gives the mark to take for a doubtful sign."""
        if self._doubts and not self.mark:
            sign, (index, text) = self._doubts.popitem()
            self.mark = None if self._doubts else usual.get(sign)
            if self.mark is None:
                raise ambiguous(text, self.where(index), ", and the other values in the same way")
        self._convert_waiting()

    @cached_property
    def column(self) -> Column:
        """The settled column, with 0 for each missing cell."""
        forms = list(self._forms)
        factors = [form.factor * (self._denominator // form.bottom) for form in forms]
        typed = [form.places for form in forms]
        is_small = len(forms) <= 256 and all(p is not None and abs(p) < 128 for p in typed)
        as_bytes = bytes((p or 0) % 256 for p in typed).ljust(256)
        numerators: MutableSequence[int] = array("q")
        places: MutableSequence[Any] = array("b") if is_small else []
        while self._batches:
            tops, codes = self._batches.pop(0)
            if set(factors[2:]) != {1}:
                tops = _packed(list(map(mul, tops, map(factors.__getitem__, codes))))
            if self._sign == "%":
                self._refuse_proportions(len(numerators), tops, codes)
            if isinstance(tops, list) and isinstance(numerators, array):
                numerators = list(numerators)
            numerators.extend(tops)
            if is_small:
                places.extend(array("b", bytes(codes).translate(as_bytes)))
            else:
                places.extend(map(typed.__getitem__, codes))
        return Column(numerators, self._denominator, places)

    def _look_for_mark(self, start: int, cells: Sequence[str], shapes: list[bytes]) -> None:
        for shape in dict.fromkeys(shapes):
            with suppress(PastLimit):
                found = spellings(shape.decode())
                if len(found) == 1:
                    (self.mark,) = found
                    self._proof = cells[shapes.index(shape)].strip()
                    return
                if is_ambiguous(found):
                    i = shapes.index(shape)
                    self._doubts.setdefault(_separator_in(cells[i]), (start + i, cells[i]))

    def _convert_waiting(self) -> None:
        while self._waiting:
            self._batches.append(self._convert(*self._waiting.pop(0)))

    def _convert(self, start: int, data: bytes) -> tuple[Sequence[int], Sequence[int]]:
        """Each cell's digits and the number of its form."""
        if len(self._codes) > _MOST_SHAPES:
            self._codes.clear()
        kept_zeros = self._zeros_matter
        shapes, digits = _cut(data, kept_zeros)
        codes = list(map(self._codes.__getitem__, shapes))
        if self._zeros_matter != kept_zeros:
            self._codes.clear()
            self._new_shapes.clear()
            return self._convert(start, data)
        packed = self._packed_codes(codes)
        blank, odd = list(_positions(packed, _BLANK)), list(_positions(packed, _ODD))
        self.missing += (start + i for i in blank)
        for i in (*blank, *odd):
            digits[i] = b"0"
        tops = list(map(int, digits))
        if odd or self._new_shapes:
            # The first cell of each new shape is read by itself, which checks it against the rest.
            firsts = dict(zip(reversed(shapes), reversed(range(len(shapes))), strict=True))
            cells = data.decode().split("\n")
            for i in sorted({*odd, *map(firsts.__getitem__, self._new_shapes)}):
                spelled = self._read(start + i, cells[i])
                if codes[i] == _ODD:
                    tops[i], codes[i] = spelled.top, self._code(1, spelled)
            self._new_shapes.clear()
            packed = self._packed_codes(codes)
        return _packed(tops), packed

    def _packed_codes(self, codes: list[int]) -> Sequence[int]:
        return bytes(codes) if len(self._forms) <= 256 else array("l", codes)

    def _code(self, factor: int, spelled: Spelled) -> int:
        form = _Form(factor, spelled.bottom, spelled.places, spelled.sign)
        return self._forms.setdefault(form, len(self._forms))

    def _code_of_shape(self, shape: bytes) -> int:
        if is_missing(shape.decode()):
            return _BLANK
        head, *tail = _TAIL.split(shape, maxsplit=1)
        ones = head.replace(b"0", b"1")

        def reading(digits: bytes) -> Spelled | None:
            return spell(b"".join([digits, *tail]).decode(), self.mark or ".")

        try:
            spelled = reading(head) and reading(ones)
            if not spelled or not spelled.positional:
                return _ODD
            self._zeros_matter |= not reading(ones.replace(b"1", b"0", 1))
        except PastLimit:
            return _ODD
        self._new_shapes.append(shape)
        return self._code(spelled.top // int(ones.translate(None, _NOT_DIGITS)), spelled)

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
            self._note(text, spelled)
        if not self._explained and self._is_surprising(text):
            self._explained = True
            self._note(text, spelled)
        self._sign = self._sign or spelled.sign
        if spelled.sign not in ("", self._sign):
            raise TutorError(
                f"{self.where(index)}: {quoted(text)} is in {spelled.sign}, but an earlier value "
                f"is in {self._sign}. Use one unit for the whole column."
            )
        return spelled

    def _refuse_proportions(self, start: int, tops: Sequence[int], codes: Sequence[int]) -> None:
        """Among values such as 12%, a bare 0.15 may mean 15%."""
        bare = {code for form, code in self._forms.items() if not form.sign}
        for i, code in enumerate(codes if bare else ()):
            if code in bare and 0 < abs(tops[i]) < self._denominator:
                raise TutorError(
                    f"{self.where(start + i)}: this value may be a proportion, but others are "
                    "percentages. Write all of them with %, or none."
                )

    def _unreadable(self, index: int, text: str) -> TutorError:
        if spellings(text):
            other = quoted(self._proof) if self._proof else "the other values"
            return TutorError(
                f"{self.where(index)}: {quoted(text)} and {other} use different decimal marks. "
                "Use either the point or the comma for the whole column."
            )
        return not_a_number(text, self.where(index))

    def _is_surprising(self, text: str) -> bool:
        """Whether a reader could take the cell for another number than it is read as."""
        is_decimal = _separator_in(text) == (self.mark or ".")
        if is_decimal and (self._proof or self.mark != ","):
            return False
        return not text.isdigit() and is_ambiguous(spellings(text))

    def _note(self, text: str, spelled: Spelled) -> None:
        value = typed_text(spelled.number())
        self.notes.append(
            f"The value {quoted(text.strip())} is read as {value}, and similar values likewise."
        )


def _separator_in(text: str) -> str:
    return "," if "," in text or "，" in text else "."


def _cut(data: bytes, keep_zeros: bool) -> tuple[list[bytes], list[bytes]]:
    """Each line's shape, and its leading digits with their sign."""
    parts = _TAIL.split(data) if any(sign in data for sign in b"eE/") else [data]
    heads = _CUT.join(parts[::2])
    marked = _FIRST_ZERO.sub(_ZERO, heads) if keep_zeros else heads
    parts[::2] = marked.translate(_TO_SHAPE).split(_CUT)
    return b"".join(parts).split(b"\n"), heads.translate(None, _NOT_DIGITS).split(b"\n")


def _positions(codes: Sequence[int], code: int) -> Iterator[int]:
    with suppress(ValueError):
        i = -1
        while True:
            yield (i := codes.index(code, i + 1))


def _packed(values: list[int]) -> Sequence[int]:
    """Eight bytes a value where they fit."""
    try:
        return array("q", struct.pack(f"{len(values)}q", *values))  # faster than from the list
    except struct.error:
        return values
