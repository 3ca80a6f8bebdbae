"""The numbers that an assignment asks for, under the names of their columns in answer tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from tutor.algebra.expressions import Quantity
from tutor.algebra.values import Value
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


def letter_of(step: Step) -> str:
    return ascii_lowercase[(step.number or 1) - 1]
