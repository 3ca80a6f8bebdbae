"""The other answers that fair rounding most often gives, for keys and quizzes to accept."""

from decimal import Decimal

from tutor.algebra.expressions import Quantity
from tutor.algebra.rounding import as_number, magnitude, places_of
from tutor.algebra.values import Number
from tutor.classroom.diagnosis.digits import places_asked
from tutor.classroom.diagnosis.replay import Replay
from tutor.classroom.diagnosis.roundings import TABLE_PLACES, is_fixed, is_looked_up
from tutor.classroom.diagnosis.sweeps import QUIET, at_places
from tutor.regression.recorder import Step

# The last formula's operands go to these places, or to these significant digits.
_PLACES, _SIGNIFICANT = (4, 3, 2), 5
# The digits of a listed answer, where the part asks for none.
_LISTED_DIGITS = 4
# A rounded slope times a calendar year is far out. `check` explains it, but no key lists it.
_FURTHEST = Decimal("0.25")


def fair_values(replay: Replay, quantity: Quantity, digits: int | None) -> list[Decimal]:
    """Not yet rounded themselves. `tutor check` knows many more."""
    way, found = replay.own(quantity), []
    if way is None or way.slow:
        return []
    # No one is told to carry fewer places than the answer needs.
    usual = (each for each in _PLACES if each >= (digits or 0))
    for habit in (*usual, None):
        pins = {}
        for need in (each for each in way.needs if not is_fixed(replay, each)):
            size = replay[need].adjusted() + 1
            # A small value keeps two significant digits.
            places = _SIGNIFICANT - size if habit is None else max(habit, 2 - size)
            pins[need] = at_places(replay[need], TABLE_PLACES if is_looked_up(need) else places)
        found.append(replay.apply(way, pins))
    route = replay.route(quantity)
    if table := {e: [at_places(replay[e], TABLE_PLACES)] for e in route if is_looked_up(e)}:
        found += replay.run(route, table)[quantity]
    right = replay[quantity]
    return [e for e in found if e.is_finite() and abs(e - right) <= _FURTHEST * abs(right)]


def also_accepted(step: Step) -> list[tuple[Quantity, list[Number]]]:
    """For each of a part's answers that has any, the others as a student would write them."""
    listed: dict[Quantity, list[Number]] = {}
    for passage in (each for each in step.passages if each.asked and not each.supporting):
        replay, part = Replay(passage.derivation), passage.part
        for quantity in passage.asked:
            right = replay[quantity]
            places = _LISTED_DIGITS - 1 - magnitude(right) if part.digits is None else part.digits
            places = max(places, 0)
            others = {
                at_places(each, places) for each in fair_values(replay, quantity, part.digits)
            }
            slack = (
                QUIET.divide(part.tolerance.value.p, part.tolerance.value.q)
                if part.tolerance
                else 0
            )
            others = {each for each in others if each.is_finite() and abs(each - right) > slack}
            perfect = (1, -1) if quantity.name == "r" or "r_squared" in quantity.name else ()
            others -= {0, *perfect}
            if part.digits is None:
                others = {_bare(each) for each in others}
            # The right value, to however few digits, needs no mention.
            others = {each for each in others if each != at_places(right, places_of(each))}
            if right and others:
                listed[quantity] = [as_number(each) for each in sorted(others)]
    return list(listed.items())


def _bare(value: Decimal) -> Decimal:
    """With no digits asked for, a student writes 0.30 and not 0.3000."""
    return at_places(value, max(places_of(QUIET.normalize(value)), places_asked(value, None), 0))
