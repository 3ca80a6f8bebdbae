"""Answers as students write them: `11/32`, `-.125`, `$24,630`, `67%`, `y = 0.34x - 0.1`."""

import re
from dataclasses import dataclass

from tutor.algebra.rounding import as_number
from tutor.algebra.values import Number
from tutor.errors import TutorError, quoted
from tutor.inputs import limits
from tutor.inputs.lines import parse_line
from tutor.inputs.numbers import PastLimit, is_number, not_a_number, parse_number, spellings

MOST_ANSWERS = 200
_LEAD = re.compile(r"(?:[=≈~]|about|approx\.?|approximately)\s*", re.IGNORECASE)
# Words after the number, such as "thousand dollars" or "lb/in". A lone x is no unit.
_UNIT = re.compile(r"(?<=[0-9.%])\s+(?![xX]\b)[^\W\d][^\d=<>+]*$")
_POWERS = {"k": 3, "thousand": 3, "million": 6, "billion": 9}
_MULTIPLE = re.compile(r"(?<=[0-9]) ?(k$|(?i:thousand|million|billion))[^0-9]*$")
_BETWEEN = re.compile(r"([^<≤]+?)\s*[<≤][^<≤]+[<≤]\s*([^<≤]+)")
_PAIR = re.compile(r"[(\[]?\s*(.+?)\s*(?:;|,\s|\sto\s|,(?=[^,]*$))\s*(.+?)\s*[)\]]?")
_DASHED = re.compile(r"[(\[]?\s*(.*?[0-9%])\s*[-–]\s*(.+?)\s*[)\]]?")
_BRACKET = re.compile(r"([0-9.,]+)\s*<([^<>]+)<\s*([0-9.,]+)")


@dataclass(frozen=True)
class Answer:
    # There are two where a comma may mark thousands or decimals. The right value's size decides.
    readings: tuple[Number, ...]
    is_percentage: bool = False
    # Written with <, as a tiny p-value is.
    is_bound: bool = False
    # The lower bound of a p-value read from a table, as in p > 0.2 or 0.01 < p < 0.02.
    floor: Number | None = None
    # The power of ten of a word such as "million".
    power: int = 0


def split_answer(text: str, where: str) -> tuple[str, str]:
    """`slope=0.34` as its name and its value. A line needs no name."""
    _check_length(text, where)
    if bracket := _BRACKET.fullmatch(text.strip()):
        return bracket[2].strip(), text.strip()
    # A point may hold = signs of its own, as in prediction@hp=110,wt=2.6.
    named = re.fullmatch(r"([^=≈<>]*@.*|[^=≈<>]*)(?:[=≈]|(?=[<>]))(.*)", text.strip(), re.DOTALL)
    if named:
        return named[1].strip().removesuffix("="), named[2].strip()
    if is_line(text):
        return "line", text
    raise TutorError(
        f"{where}: {quoted(text)} does not say which quantity it answers. "
        'Write it like slope=0.34, or give a line like "y = 0.34x - 0.1".'
    )


def read_answer(text: str, where: str, may_be_bound: bool = False) -> Answer:
    _check_length(text, where)
    if may_be_bound and (bracket := _BRACKET.fullmatch(text.strip())):
        return Answer(
            (parse_number(bracket[3], where),), False, True, parse_number(bracket[1], where)
        )
    if may_be_bound and (above := re.fullmatch(r"[^<>=]*>([^<>]*)", text)):
        return Answer((as_number(1),), False, True, parse_number(above[1], where))
    # A cell may repeat the symbol, as in "b = 0.34" or "p < 0.0001".
    bare = re.sub(r"^[^\W\d][^=≈<]*(?=[=≈<])", "", text.strip().removeprefix("'"))
    is_bound = may_be_bound and bare.startswith("<")
    bare = bare.removeprefix("<") if is_bound else bare
    # Working may come before the result, as in -28.7/14 = -2.05.
    bare = re.split("[=≈]", bare)[-1].strip()
    multiple = _MULTIPLE.search(bare)
    power = _POWERS[multiple[1].lower()] if multiple else 0
    bare = bare[: multiple.start()] if multiple else bare
    if lead := _LEAD.match(bare):
        bare = bare[lead.end() :]
    bare = re.sub(r"(?i)\s*per ?cent$", "%", bare.strip())
    if not bare:
        raise TutorError(f"{where}: The answer is blank. Write a number like 12, -0.5 or 1/3.")
    try:
        found = spellings(bare) or spellings(_UNIT.sub("", bare).removesuffix("."))
    except PastLimit as reason:
        raise TutorError(f"{where}: {quoted(text, 30)} {reason}") from None
    if "," not in bare and "." in found:
        found = {".": found["."]}
    if not found or any(each.bracketed and not each.sign for each in found.values()):
        raise not_a_number(text, where)
    readings = tuple(dict.fromkeys(each.number() for each in found.values()))
    return Answer(readings, "%" in bare, is_bound, power=power)


def read_line(text: str, where: str) -> tuple[Answer, Answer]:
    """The slope and the intercept."""
    line = parse_line(text, where)
    return Answer((line.slope,)), Answer((line.intercept,))


def read_interval(text: str, where: str) -> tuple[Answer, Answer]:
    _check_length(text, where)
    if around := re.fullmatch(r"(.+?)(?:±|\+/?-)(.+)", text.strip()):
        centre, margin = (read_answer(each, where).readings[0] for each in around.groups())
        places = (
            None
            if None in (centre.places, margin.places)
            else max(centre.places or 0, margin.places or 0)
        )
        low, high = (
            Answer((Number(centre.value + e * abs(margin.value), places),)) for e in (-1, 1)
        )
        return low, high
    forms = (each.fullmatch(text.strip()) for each in (_BETWEEN, _PAIR, _DASHED))
    ends = next(filter(None, forms), None)
    if not ends:
        raise TutorError(f"{where}: {quoted(text)} is not an interval. Write it like (0.12, 0.57).")
    # Limits in the other order are the same interval.
    found = (read_answer(each, where) for each in ends.groups())
    low, high = sorted(found, key=lambda each: each.readings[0].value)
    return low, high


def is_line(text: str) -> bool:
    """Whether the text has both a number and a variable, and the variable is not a unit."""
    bare = _UNIT.sub("", text.strip())
    return bool(
        re.search(r"[^\W\d]", bare) and re.search(r"[0-9]|\b[xX]\b", bare)
    ) and not is_number(bare)


def _check_length(text: str, where: str) -> None:
    if len(text) > limits.LINE_CHARACTERS:
        raise TutorError(
            f"{where}: An answer is longer than {limits.LINE_CHARACTERS:,} characters, which is "
            "the limit. Give only the final number."
        )
