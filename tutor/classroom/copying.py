"""Finds rows of answers that are right for another student's numbers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache

from tutor.algebra.rounding import to_places
from tutor.classroom.papers import Paper

# Fewer matches than this happen by chance in a large class.
_LEAST_MATCHES = 3


def look_alikes(papers: Sequence[Paper]) -> Iterator[tuple[Paper, Paper]]:
    """Each paper whose wrong answers are nearly all another paper's key, with that paper."""

    @cache
    def keys(column: str, places: int) -> dict[Decimal, list[int]]:
        found = defaultdict(list)
        for index, paper in enumerate(papers):
            for mark in (each for each in paper.marks if each.question.column == column):
                found[to_places(mark.target.value, places)].append(index)
        return found

    for paper in papers:
        wrong = [
            (mark.question.column, mark.finding.written)
            for mark in paper.marks
            if mark.finding and mark.finding.verdict not in ("correct", "too-coarse")
        ]
        matches = Counter(
            index
            for column, written in (wrong if len(wrong) >= _LEAST_MATCHES else ())
            for index in keys(column, written.places).get(written.value, ())
        )
        for index, count in matches.most_common(1):
            if count >= max(_LEAST_MATCHES, len(wrong) - 1):
                yield paper, papers[index]
