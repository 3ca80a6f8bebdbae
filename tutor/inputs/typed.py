"""Values typed on the command line or in an exercise file, or passed from Python."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice, pairwise
from typing import Any

from tutor.algebra.values import Number
from tutor.errors import TutorError, quoted
from tutor.files import clean_text
from tutor.inputs import limits
from tutor.inputs.cells import Cells
from tutor.inputs.complete import complete_rows, letters, settle, too_many_rows
from tutor.inputs.numbers import (
    CURRENCY,
    Mark,
    is_missing,
    is_number,
    parse_number,
    text_of,
)
from tutor.inputs.reading import Reading

_BATCH = 20_000
_WRAPPED = re.compile(r"(?:c|(?:np\.)?array)?\(([^()]*)\)|\[([^\[\]]*)\]|\{([^{}]*)\}")
_PAIR = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_THOUSANDS = re.compile(r"[^0-9,]*[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]*)?[^0-9,]*")


def read_values(predictors: Sequence[object], response: object, where: Sequence[str]) -> Reading:
    sources = [*predictors, response]
    texts = [_texts(source, place) for source, place in zip(sources, where, strict=True)]
    _level(texts, [isinstance(source, str) for source in sources], where)
    columns = []
    for cells, place in zip(texts, where, strict=True):
        column = Cells(lambda index, place=place: f"{place}, value {index + 1}")  # type: ignore[misc]
        for start in range(0, len(cells), _BATCH):
            column.extend(cells[start : start + _BATCH])
        columns.append(column)
    # Each list is typed by itself, so a point in one says nothing of the commas in another.
    for column, source in zip(columns, sources, strict=True):
        settle([column], _usual_marks(source))
    names = [_name(source) for source in sources]
    (*xs, y), rows, notes = complete_rows(columns, letters(len(predictors)))
    return Reading(tuple(xs), y, tuple(names[:-1]), names[-1], (), rows, tuple(notes))


def read_pairs(text: str, where: str) -> list[tuple[Number, Number]]:
    pairs = split_pairs(text, where) or [split_values(text, where)]
    if any(len(pair) != 2 for pair in pairs):
        raise TutorError(
            f"{where}: {quoted(text)} is not a pair or a list of pairs. "
            "Write (2, 0), (2, 1), or (1,5; 2,5) with decimal commas."
        )
    return [(parse_number(x, where), parse_number(y, where)) for x, y in pairs]


def split_pairs(text: str, where: str) -> list[list[str]]:
    """The values inside each bracket of `(2, 0), (2, 1)`, or nothing for any other text."""
    if not re.fullmatch(r"(?:[\s,;.{}\[\]]|and)*+", _PAIR.sub("", text)):
        return []
    return [split_values(inside, where) for inside in _PAIR.findall(text)]


def split_values(text: str, where: str) -> list[str]:
    """The cells of a typed list."""
    text = text.strip(" \r\n").replace("\r\n", "\n")
    for _ in range(2):
        if wrapped := _WRAPPED.fullmatch(text):
            text = wrapped[wrapped.lastindex or 0].strip()
    if not text:
        return []
    if ";" in text:
        return [cell.strip() for cell in re.split(r";[ ]*\n?|\n", text)]
    spaced = re.split(r",[ \t\n]+|,$", text)
    if len(spaced) > 1 and spaced[1]:
        cells = _between_commas([cell.strip() for cell in spaced], where)
    elif re.search(r"[ \t\n]", text) and not re.search(r"\s,|,$", text):
        cells = re.split(r"[\t\n]", re.sub(r" +", " ", text))
        cells = [part for cell in cells for part in cell.strip(" ").split(" ")]
        if not all(is_number(cell) for cell in cells if "," in cell):
            cells = [part for cell in cells for part in cell.split(",")]
    elif re.match(rf"[-−]?{CURRENCY}", text) and re.search(rf",[-−]?{CURRENCY}", text):
        cells = _between_commas(re.split(r",(?![0-9]{3}\b)", text), where)
    else:
        cells = [cell.strip() for cell in text.split(",")]
    for before, cell in pairwise(cells):
        if re.fullmatch(r"0[0-9]{2}(?:\.[0-9]+)?", cell) and re.fullmatch(
            r"\D?[1-9]\d?\d?", before
        ):
            raise TutorError(
                f"{where}: {quoted(before)} and {quoted(cell)} look like one number with a "
                "thousands separator. Write it without one, as in 1000,2000."
            )
    return cells


def _between_commas(pieces: list[str], where: str) -> list[str]:
    """Split further what `, ` left whole, unless it is a number such as 1,200 or 1 1/2."""
    unclear = [p for p in pieces if "," in p and not _THOUSANDS.fullmatch(p)]
    if unclear and all(map(is_number, unclear)):
        raise TutorError(
            f"{where}: {quoted(unclear[0])} may be one number or two. "
            "Put semicolons between values with decimal commas, as in 1,5; 2,5."
        )
    cells = []
    for piece in pieces:
        for part in piece.split(",") if unclear else [piece]:
            words = part.split()
            several = len(words) > 1 and not is_number(part)
            several = several and all(is_number(word) or is_missing(word) for word in words)
            cells += words if several else [part.strip()]
    return cells


def _texts(source: object, where: str) -> list[str]:
    if isinstance(source, str):
        cells = split_values(source, where)
    elif (
        isinstance(source, Iterable)
        and not isinstance(source, Mapping | Set | bytes)
        and getattr(source, "ndim", 1) == 1
    ):
        # A Series of float32 widens its values when iterated, which would spoil 0.1.
        values: Any = getattr(source, "array", source)
        if str(getattr(source, "dtype", "")) in ("float64", "int64"):
            values = values[: limits.ROWS + 1].tolist()
        cells = [text_of(value, where) for value in islice(values, limits.ROWS + 1)]
    else:
        raise TutorError(
            f"{where}: expected one list of numbers, such as [2, 2, 6], "
            f"but got {type(source).__name__} {quoted(source, 30)}."
        )
    if len(cells) > limits.ROWS:
        raise too_many_rows(where)
    if not cells:
        raise TutorError(f"{where}: there are no values. Give a list such as 2,2,6.")
    return cells


def _level(texts: list[list[str]], typed: list[bool], where: Sequence[str]) -> None:
    """Drop a stray separator at the end of a list, then insist on equal lengths."""
    stray = [was_typed and not cells[-1] for cells, was_typed in zip(texts, typed, strict=True)]
    count = max(len(cells) - extra for cells, extra in zip(texts, stray, strict=True))
    for cells, extra in zip(texts, stray, strict=True):
        if extra and len(cells) > count:
            cells.pop()
    for cells, place in zip(texts[:-1], where, strict=False):
        if len(cells) != len(texts[-1]):
            values = "value" if len(cells) == 1 else "values"
            raise TutorError(
                f"{place} has {len(cells):,} {values}, but {where[-1]} has {len(texts[-1]):,}. "
                "Give them the same number, with NA for a value that is missing."
            )


def _usual_marks(source: object) -> dict[str, Mark]:
    if isinstance(source, str) and ";" in source:
        return {".": ".", ",": ","}
    if isinstance(source, str) and re.search(rf",\s|,{CURRENCY}", source):
        return {".": ".", ",": "."}
    return {".": "."}


def _name(source: object) -> str:
    name = getattr(source, "name", None)
    return " ".join(clean_text(name).split()) if isinstance(name, str) else ""
