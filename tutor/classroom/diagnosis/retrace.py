"""Works an attempt again in exact arithmetic, so that its lines obey the number rules."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal

from tutor.algebra.expressions import Expr, Quantity, Sum, evaluate
from tutor.algebra.rounding import as_number, places_of
from tutor.algebra.values import Number, Value, rational
from tutor.classroom.diagnosis.attempts import Attempt
from tutor.classroom.diagnosis.sweeps import TIDY
from tutor.derivation.engine import Derivation, Working

# A pinned value with more digits than this was computed, not written.
_WRITTEN_DIGITS = 16


@dataclass(frozen=True)
class Line:
    working: Working
    # What it takes as given, so that a rounded operand prints as it was rounded.
    derivation: Derivation
    places: int | None = None


@dataclass(frozen=True)
class Rounded:
    quantity: Quantity
    before: Value
    after: Number


@dataclass
class Retraced:
    """The lines that differ from the right working, and the values that were rounded on the way."""

    derivation: Derivation
    lines: list[Line] = field(default_factory=list)
    rounded: list[Rounded] = field(default_factory=list)
    # A column whose cells were rounded, and to what places.
    cells: list[tuple[Expr, int]] = field(default_factory=list)

    def follow(self, attempt: Attempt, places: int | None = None) -> Number | Value:
        if attempt.pinned:
            return _as_written(attempt.value)
        if attempt.way is None and attempt.places is not None:
            before = self.follow(attempt.operands[0], attempt.places)
            after = Number(rational(attempt.value), attempt.places)
            _add(self.rounded, Rounded(attempt.quantity, _value(before), after))
            return after
        if attempt.way is None:
            return self.derivation.given.get(attempt.quantity) or self._right(attempt)
        formula = attempt.way.formula
        inputs = {each.quantity: self.follow(each) for each in attempt.operands}
        assumed = self.derivation.assuming(inputs)
        operands: dict[Expr, Value] = {}
        for leaf in formula.operands:
            if not isinstance(leaf, Sum):
                operands[leaf] = _value(inputs[leaf])
            elif attempt.cell or not attempt.way.needs:
                operands[leaf] = self._total(attempt, leaf)
            else:
                operands[leaf] = assumed.total(leaf.term)
        if attempt.cell and attempt.places is not None:
            _add(self.cells, (attempt.cell, attempt.places))
        working = Working(formula, operands, evaluate(formula.expression, operands))
        if all(each.working != working for each in self.lines):
            given = {key: each for key, each in inputs.items() if key != formula.quantity}
            # A line that ended in 490 for 490.98 would not be true to the digits printed.
            shown = places and max(places, 0)
            self.lines.append(Line(working, Derivation(self.derivation.formulary, given), shown))
        return working.value

    def _right(self, attempt: Attempt) -> Value:
        value = self.derivation.get(attempt.quantity)
        return attempt.value if value is None else value

    def _total(self, attempt: Attempt, total: Sum) -> Value:
        assert attempt.way is not None
        is_whole = attempt.way.formula.expression == total
        return _value(_as_written(attempt.value)) if is_whole else self.derivation.total(total.term)


def retrace(derivation: Derivation, attempt: Attempt, places: int | None) -> Retraced:
    retraced = Retraced(derivation)
    retraced.follow(attempt, places)
    return retraced


def _as_written(value: Decimal) -> Number | Value:
    short = TIDY.normalize(value)
    is_written = len(short.as_tuple().digits) <= _WRITTEN_DIGITS
    return (
        (as_number(rational(short)) if places_of(short) < 0 else as_number(short))
        if is_written
        else value
    )


def _value(found: Number | Value) -> Value:
    return found.value if isinstance(found, Number) else found


def _add(items: list, item: object) -> None:  # type: ignore[type-arg]
    if item not in items:
        items.append(item)
