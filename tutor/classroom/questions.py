"""The numbers that an assignment asks for, under the names of their columns in answer tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from tutor.algebra.expressions import Quantity
from tutor.algebra.rounding import is_exactly, to_places
from tutor.algebra.values import Value
from tutor.classroom.diagnosis.digits import places_asked
from tutor.classroom.handouts import Solved
from tutor.regression.recorder import Passage, Step


@dataclass(frozen=True)
class Question:
    """One quantity that one part asks for. Parts that ask for the same number share a column."""

    column: str
    step: Step
    passage: Passage
    quantity: Quantity
    solved: Solved

    @property
    def value(self) -> Value:
        return self.passage.derivation[self.quantity]

    @property
    def letter(self) -> str:
        return letter_of(self.step)


def questions(exercises: Sequence[Solved]) -> list[Question]:
    """In the order of the sheet. A column is `slope`, or `c.slope` or `2.slope` where need be."""
    found = []
    for number, solved in enumerate(exercises, 1):
        asked = list(_asked(solved))
        values = defaultdict(set)
        for _, passage, quantity in asked:
            values[quantity].add(passage.derivation[quantity])
        for step, passage, quantity in asked:
            exercise = f"{number}." if len(exercises) > 1 else ""
            part = f"{letter_of(step)}." if len(values[quantity]) > 1 else ""
            found.append(Question(exercise + part + quantity.key, step, passage, quantity, solved))
    return found


def _asked(solved: Solved) -> Iterator[tuple[Step, Passage, Quantity]]:
    for step in solved.parts:
        passages: dict[Quantity, Passage] = {}
        for passage in step.passages:
            for quantity in () if passage.supporting else passage.asked:
                passages.setdefault(quantity, passage)
        yield from ((step, passage, quantity) for quantity, passage in passages.items())


def too_few_digits(solved: Solved) -> Iterator[str]:
    """The first answer that the author's `digits` would leave with one digit, or none."""
    for each in questions([solved]):
        digits, value = each.passage.part.digits, each.value
        is_tiny_anyway = each.quantity.name.startswith("p_")
        if digits is None or is_tiny_anyway or is_exactly(to_places(value, digits), value):
            continue
        if (needed := places_asked(value, None)) > digits:
            yield (
                f"With 'digits: {digits}', {each.quantity.key} in part ({each.letter}) rounds to "
                f"{to_places(value, digits):f}, which tells little. {needed} would give two digits."
            )
            return


def letter_of(step: Step) -> str:
    return ascii_lowercase[(step.number or 1) - 1]
