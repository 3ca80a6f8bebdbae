"""A part's options, read alike from the command line, from Python and from an exercise file."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from tutor.algebra.rounding import typed_text
from tutor.algebra.values import Number
from tutor.errors import TutorError, quoted, unknown
from tutor.files import clean_text
from tutor.inputs.lines import parse_line
from tutor.inputs.numbers import parse_number, text_of
from tutor.inputs.typed import read_pairs
from tutor.regression.problem import Pair, Point

MOST_DIGITS = 30
MOST_POINTS = 100
_TAILS = {
    **dict.fromkeys(("two", "both", "two-sided", "two-tailed"), "two"),
    **dict.fromkeys(("left", "less", "lower"), "left"),
    **dict.fromkeys(("right", "greater", "upper"), "right"),
}


def number(value: object, where: str) -> Number:
    return parse_number(text_of(value, where), where)


def proportion(value: object, where: str) -> Number:
    """60.6% is 0.606."""
    found = number(value, where)
    if "%" not in str(value):
        return found
    return Number(found.value / 100, None if found.places is None else found.places + 2)


def whole(value: object, where: str, least: int, most: int) -> int:
    found = number(value, where).value
    if found.q != 1 or not least <= found <= most:
        raise TutorError(
            f"{where}: {quoted(value)} must be a whole number from {least} to {most:,}."
        )
    return int(found)


def _within(low: int, high: int, example: str) -> Callable[[object, str], Number]:
    def read(value: object, where: str) -> Number:
        found = proportion(value, where)
        if not low < found.value < high:
            raise TutorError(
                f"{where}: {quoted(value)} must lie between {low} and {high}, {example}."
            )
        return found

    return read


def _alpha(value: object, where: str) -> Number:
    found = _within(0, 1, "as 0.05 does")(value, where)
    if 2 * found.value > 1:
        raise TutorError(
            f"{where}: {quoted(value)} looks like a level of confidence. Give α, which is 1 minus "
            "that: 0.05 for 95%."
        )
    return found


def _not_negative(value: object, where: str) -> Number:
    found = number(value, where)
    if found.value < 0:
        raise TutorError(f"{where}: {quoted(value)} cannot be negative.")
    return found


def _tail(value: object, where: str) -> str:
    tail = _TAILS.get(str(value).strip().lower())
    if tail is None:
        raise TutorError(f"{where}: {unknown('tail', value, ('two', 'left', 'right'))}")
    return tail


def several(value: object, where: str) -> list[object]:
    is_one = isinstance(value, str | Mapping) or not isinstance(value, Iterable)
    found = [value] if is_one else list(value)  # type: ignore[call-overload]
    if len(found) > MOST_POINTS:
        raise TutorError(f"{where}: There are {len(found):,} of these; the limit is {MOST_POINTS}.")
    return found


def _pairs(value: object, where: str) -> tuple[Pair, ...]:
    items = several(value, where)
    if len(items) == 2 and not any(
        len(several(e, where)) > 1 or re.search("[,;( ]", str(e)) for e in items
    ):
        items = [items]
    texts = (
        item
        if isinstance(item, str)
        else "; ".join(text_of(e, where) for e in several(item, where))
        for item in items
    )
    return tuple(pair for text in texts for pair in read_pairs(text, where))


def point(value: object, where: str, names: Sequence[str]) -> Point:
    """`4`, or with several predictors `hp=110,wt=2.6`, a mapping, or the values in order."""
    if isinstance(value, str) and "=" in value:
        pieces = re.split(r"(?:^|[,;]\s*)([^=,;]*[^\W\d][^=,;]*)=", value.strip())
        value = dict(zip(pieces[1::2], pieces[2::2], strict=True))
    if isinstance(value, Mapping):
        entries = _in_order(value, where, names)
    elif isinstance(value, str) and len(names) > 1:
        entries = list(value.strip("() ").split(";" if ";" in value else ","))
    else:
        entries = several(value, where)
    if len(entries) != len(names):
        raise _incomplete(where, names)
    coordinates = tuple(number(each, where) for each in entries)
    if len(names) > 1:
        return Point(",".join(map(typed_text, coordinates)), coordinates)
    return Point(clean_text(text_of(entries[0], where)).strip(), coordinates)


def _in_order(named: Mapping[object, object], where: str, names: Sequence[str]) -> list[object]:
    places = {f"x{index + 1}": index for index in range(len(names))} | {"x": 0}
    places |= {name.casefold(): index for index, name in enumerate(names) if name}
    found: dict[int, object] = {}
    for key, each in named.items():
        place = places.get(str(key).strip().casefold())
        if place is None:
            valid = [name or f"x{index + 1}" for index, name in enumerate(names)]
            raise TutorError(f"{where}: {unknown('predictor', str(key).strip(), valid)}")
        found[place] = each
    if len(found) != len(named):
        raise _incomplete(where, names)
    return [found[place] for place in sorted(found)]


def _incomplete(where: str, names: Sequence[str]) -> TutorError:
    example = ",".join(f"{name or f'x{index}'}=1" for index, name in enumerate(names, 1))
    return TutorError(f"{where}: A point needs one value for each predictor, as in {example}.")


_READERS: Mapping[str, Callable[[object, str], Any]] = {
    "compare": lambda value, where: tuple(parse_line(str(e), where) for e in several(value, where)),
    "alpha": _alpha,
    "tail": _tail,
    "slope0": number,
    "rho0": _within(-1, 1, "as a correlation does"),
    "calculus": lambda value, _: bool(value),
    "row": lambda value, where: whole(value, where, 1, 1_000_000),
    "observed": number,
    "remove": _pairs,
    "add": _pairs,
    "drop": lambda value, where: tuple(
        name.strip() for each in several(value, where) for name in str(each).split(",")
    ),
    "term": lambda value, _: str(value),
    "points": _not_negative,
    "digits": lambda value, where: whole(value, where, 0, MOST_DIGITS),
    "tolerance": _not_negative,
}
OPTIONS = ("at", "at_y", *_READERS)


def read_options(
    raw: Mapping[str, object], where: Callable[[str], str], predictors: Sequence[str]
) -> dict[str, Any]:
    """Fields of a `Part`, for those options that are set. `where` places one for messages."""
    options: dict[str, Any] = {}
    for key, value in raw.items():
        if value is None or (isinstance(value, tuple | list) and not value):
            continue
        if key in ("at", "at_y"):
            names = predictors if key == "at" else ("y",)
            found = several(value, where(key))
            # With several predictors, a bare list of numbers is one point.
            if len(names) > 1 and not any(
                isinstance(e, Mapping | list | tuple) or re.search("[=,;]", str(e)) for e in found
            ):
                found = [found]
            options[key] = tuple(dict.fromkeys(point(each, where(key), names) for each in found))
        elif key in _READERS:
            options[key] = _READERS[key](value, where(key))
        else:
            raise unknown("option", key, OPTIONS)
    return options
