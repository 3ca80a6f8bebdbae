"""What a reader of data hands over."""

from collections.abc import Sequence
from dataclasses import dataclass

from tutor.algebra.columns import Column


@dataclass(frozen=True)
class Reading:
    predictors: tuple[Column, ...]
    response: Column
    # A name is "" where the source has none.
    predictor_names: tuple[str, ...]
    response_name: str
    # A label column's texts for the kept rows. May be empty.
    labels: Sequence[str]
    # The kept rows' positions among the data rows, counted from 1.
    rows: Sequence[int]
    # Whole sentences to print with the solution.
    notes: tuple[str, ...]
