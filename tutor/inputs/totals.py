"""Telling a row of totals or averages from a row of data, by its label and by its arithmetic."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import permutations
from operator import sub
from typing import Literal

from tutor.algebra.columns import Column
from tutor.inputs.grid import tidy

_TOTAL = r"(?:grand |sub-? ?|column )?tota(?:ls?|le|al|ux|les)|gesamt\w*|insgesamt|итого|合计|合計"
_SUM = r"sums?|summe|somme|suma|soma|somma|[σ∑] ?\w{0,2}|overall"
_MEAN = r"means?|averages?|avg|mittelwert|durchschnitt|moyenne|promedio|m[eé]dia"
_OTHER = (
    r"median|variance|count|minimum|maximum"
    r"|s\.?d|st(?:an)?d(?:ard)?\.? ?(?:dev(?:iation)?(?:\.[sp])?)?"
)
# Max and Min are also people.
_WEAK = r"min|max|n|range|mode|var|all"
# No one is called any of these.
_PLAINLY = r"(?:class )?(?:sum|summe|mean|average|avg|median|mittelwert|durchschnitt|moyenne)"

_STEMS = ("tota", "gesamt", "итого", "合计", "合計")

Word = Literal["total", "statistic", "mean", "weak", "mention", ""]
_WORDS: tuple[tuple[Word, re.Pattern[str]], ...] = (
    ("total", re.compile(_TOTAL)),
    ("statistic", re.compile(f"{_SUM}|{_OTHER}")),
    ("mean", re.compile(_MEAN)),
    ("weak", re.compile(_WEAK)),
    ("mention", re.compile(rf"(?:.*\W)?(?:{_TOTAL}|{_SUM}|{_MEAN})(?:\W.*)?")),
)


def may_hold_total(text: str) -> bool:
    """A quick search, fit for a whole batch of rows."""
    lower = text.lower()
    return any(stem[0] in lower and stem in lower for stem in _STEMS)


def summary_word(cell: str) -> Word:
    label = tidy(cell[:100]).lower().strip(" *:=._()")
    return next((word for word, pattern in _WORDS if pattern.fullmatch(label)), "")


def is_about_all(cell: str) -> bool:
    return bool(re.match(r"\s*(?:all|alle|whole|combined)\b", cell, re.I))


def foot_of(labels: Sequence[str]) -> int:
    """Where the summaries under a list of people start. SD or Soma alone may well be a person."""
    start = len(labels)
    for index in range(len(labels) - 1, 0, -1):
        word = summary_word(labels[index])
        if not word:
            break
        if word == "total" or re.fullmatch(_PLAINLY, labels[index].strip(" :"), re.I):
            start = index
    return start


@dataclass(frozen=True)
class Suspect:
    """A row that may sum up the others."""

    index: int
    label: str = ""
    # Whether something besides its numbers sets it apart: a word, a gap, a missing label.
    is_marked: bool = False
    # Whether its label alone makes it too doubtful to keep.
    is_named: bool = False


Verdict = Literal["data", "summary", "unclear"]


def judge(suspects: Sequence[Suspect], columns: Sequence[Column]) -> dict[Suspect, Verdict]:
    """The verdict on each suspect. A missing cell counts as 0, as it does in a spreadsheet."""
    totals = [sum(column.numerators) for column in columns]

    def without(rows: Collection[int]) -> tuple[list[int], int]:
        apart = [sum(column.numerators[i] for i in rows) for column in columns]
        return list(map(sub, totals, apart)), len(columns[0]) - len(rows)

    # Totals and means may come as a pair of rows, each hiding the other.
    last = len(columns[0]) - 1
    for total, mean in permutations((last - 1, last) if last > 4 else (), 2):
        sums, count = without((total, mean))
        is_sum = all(c.numerators[total] == s != 0 for c, s in zip(columns, sums, strict=True))
        if is_sum and _is_mean(columns, Suspect(mean), sums, count):
            return dict.fromkeys([Suspect(last - 1), Suspect(last)], "summary")

    verdicts: dict[Suspect, Verdict] = {}
    marked = {suspect.index for suspect in suspects if suspect.is_marked}
    rest, start = without(marked), 0
    for suspect in sorted(suspects, key=lambda suspect: suspect.index):
        i = suspect.index
        if suspect.is_marked:
            group = [sum(column.numerators[start:i]) for column in columns], i - start
            fits = any(
                _is_sum(columns, i, *rows) or _is_mean(columns, suspect, *rows)
                for rows in (rest, group)
            )
            verdicts[suspect] = "summary" if fits else "unclear" if suspect.is_named else "data"
            start = i + 1
        else:
            verdicts[suspect] = _unmarked(columns, i, *without({*marked, i}))
    return verdicts


def _is_sum(columns: Sequence[Column], i: int, sums: Sequence[int], count: int) -> bool:
    """Whether row i adds up `count` rows. One column is enough: a rate is not added."""
    adding = [_adds_up(c, i, total, count, 1000) for c, total in zip(columns, sums, strict=True)]
    return count > 1 and (any(adding) if count > 3 else all(adding))


def _adds_up(column: Column, i: int, total: int, count: int, rounded_above: int) -> bool:
    """Hidden digits make a long sum of the shown cells differ a little from the shown sum."""
    value, unit = column.numerators[i], _last_place(column, i)
    slack = unit * min(count // 2, 3) if abs(value) > rounded_above * unit else 0
    return value != 0 and abs(value - total) <= slack


def _is_mean(columns: Sequence[Column], row: Suspect, sums: Sequence[int], count: int) -> bool:
    """Any middling row is near the means, so one that is not called a mean must be very near."""
    is_called = bool(re.search(_MEAN, row.label.lower()))
    for column, total in zip(columns, sums, strict=True):
        value, unit = column.numerators[row.index], _last_place(column, row.index)
        slack = unit if is_called or abs(value) > 100 * unit else 0
        if 2 * abs(value * count - total) > slack * count:
            return False
    return count > 1


def _last_place(column: Column, i: int) -> int:
    return int(column.denominator // 10 ** max(0, column.number(i).places or 0))


def _nearly_sums_up(columns: Sequence[Column], i: int, sums: Sequence[int], count: int) -> bool:
    """Whether each cell is a sum, but for rounding, or else a mean, and one at least is a sum."""
    has_sum = False
    for column, total in zip(columns, sums, strict=True):
        is_long = abs(column.numerators[i]) > 20 * _last_place(column, i)
        if is_long and _adds_up(column, i, total, count, 100):
            has_sum = True
        elif not _is_mean([column], Suspect(i), [total], count):
            return False
    return has_sum


def _unmarked(columns: Sequence[Column], i: int, sums: Sequence[int], count: int) -> Verdict:
    """Only arithmetic speaks here, and small tidy data such as 1, 2, 3 adds up by chance."""
    values = [column.numerators[i] for column in columns]
    adding = [value for value, total in zip(values, sums, strict=True) if value == total != 0]
    if count < 3:
        return "data"
    if len(adding) < len(columns):
        is_striking = count > 4 and any(len(str(abs(v)).rstrip("0")) > 3 for v in adding)
        is_close = count > 3 and _nearly_sums_up(columns, i, sums, count)
        return "unclear" if is_striking or is_close else "data"
    xs, ys = columns[0].numerators, columns[-1].numerators
    if all(xs[k + 1] - xs[k] == xs[1] - xs[0] for k in range(len(xs) - 1)):
        return "data"
    is_proportional = all(x * ys[i] == y * xs[i] for x, y in zip(xs, ys, strict=True))
    return "unclear" if is_proportional or count == 3 else "summary"
