"""Telling a row of totals or averages from a row of data, by its label and by its arithmetic."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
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

# What a quick search of a whole column looks for, in lower case.
STEMS = ("tota", "gesamt", "итого", "合计", "合計")

Word = Literal["total", "statistic", "mean", "weak", "mention", ""]
_WORDS: tuple[tuple[Word, re.Pattern[str]], ...] = (
    ("total", re.compile(_TOTAL)),
    ("statistic", re.compile(f"{_SUM}|{_OTHER}")),
    ("mean", re.compile(_MEAN)),
    ("weak", re.compile(_WEAK)),
    ("mention", re.compile(rf"(?:.*\W)?(?:{_TOTAL}|{_SUM}|{_MEAN})(?:\W.*)?")),
)


def summary_word(cell: str) -> Word:
    label = tidy(cell[:100]).lower().strip(" *:=._()")
    return next((word for word, pattern in _WORDS if pattern.fullmatch(label)), "")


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


def judge(suspects: Sequence[Suspect], columns: Sequence[Column]) -> dict[int, Verdict]:
    """The verdict on each suspect. A missing cell counts as 0, as it does in a spreadsheet."""
    verdicts: dict[int, Verdict] = {}
    count = len(columns[0]) - len({s.index for s in suspects if s.is_marked})
    marked = {s.index for s in suspects if s.is_marked}
    totals = [sum(c.numerators) for c in columns]
    rest = [
        total - sum(c.numerators[i] for i in marked)
        for total, c in zip(totals, columns, strict=True)
    ]
    start = 0
    for suspect in sorted(suspects, key=lambda s: s.index):
        i = suspect.index
        if suspect.is_marked:
            group = [sum(c.numerators[start:i]) for c in columns]
            fits = _fits(columns, i, rest, count) or _fits(columns, i, group, i - start)
            verdicts[i] = "summary" if fits else "unclear" if suspect.is_named else "data"
            start = i + 1
        else:
            others = [total - c.numerators[i] for total, c in zip(rest, columns, strict=True)]
            verdicts[i] = _unmarked(columns, i, others, count - 1)
    return verdicts


def _fits(columns: Sequence[Column], i: int, sums: Sequence[int], count: int) -> bool:
    """Whether row i holds the sum or the mean of `count` rows, to the places that it shows."""
    if count < 2:
        return False
    fitting = []
    for column, total in zip(columns, sums, strict=True):
        value = column.numerators[i]
        unit = column.denominator // 10 ** max(0, column.number(i).places or 0)
        # Hidden digits make the sum of the shown cells differ a little from the shown sum.
        slack = unit * min(count // 2, 3) if abs(value) > 200 * unit else 0
        is_sum = abs(value - total) <= slack
        is_mean = 2 * abs(value * count - total) <= unit * count
        fitting.append((is_sum and value != 0 and count > 2, is_sum or is_mean))
    return any(sure for sure, _ in fitting) or all(likely for _, likely in fitting)


def _unmarked(columns: Sequence[Column], i: int, sums: Sequence[int], count: int) -> Verdict:
    """Only arithmetic speaks here, and small tidy data such as 1, 2, 3 adds up by chance."""
    values = [column.numerators[i] for column in columns]
    adding = [value for value, total in zip(values, sums, strict=True) if value == total != 0]
    if count < 3 or not adding:
        return "data"
    if len(adding) < len(columns):
        is_striking = count > 4 and any(len(str(abs(v)).rstrip("0")) > 3 for v in adding)
        return "unclear" if is_striking else "data"
    xs, ys = columns[0].numerators, columns[-1].numerators
    if all(xs[k + 1] - xs[k] == xs[1] - xs[0] for k in range(len(xs) - 1)):
        return "data"
    is_proportional = all(x * ys[i] == y * xs[i] for x, y in zip(xs, ys, strict=True))
    return "unclear" if is_proportional or count == 3 else "summary"
