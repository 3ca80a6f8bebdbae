"""Gives numbers to the students or versions that lack them, and leaves all others alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tutor.classroom.lock import Kind, Lock
from tutor.classroom.roster import Student, id_key
from tutor.classroom.versions import Drawer
from tutor.errors import TutorError, quoted
from tutor.inputs.exercise import Exercise

DEFAULT_SEED = "0"


@dataclass(frozen=True)
class Tally:
    unchanged: int
    new: int
    # In the lock, but not in this run. Their numbers are kept.
    absent: int


def as_issued(students: list[Student], locks: Sequence[Lock], notes: list[str]) -> list[Student]:
    """Under their old IDs, those who were issued numbers before their ID number was filled in."""
    listed = {id_key(each.id) for each in students}
    found = []
    for student in students:
        earlier = next(filter(None, (lock.earlier_id(student) for lock in locks)), None)
        if earlier and id_key(earlier) not in listed:
            listed.add(id_key(earlier))
            notes.append(f"{quoted(student.id)} keeps the numbers and the ID {quoted(earlier)}.")
            student = replace(student, id=earlier)
        found.append(student)
    return found


def issue(
    lock: Lock,
    kind: Kind,
    holders: Sequence[Student],
    seed: str | None,
    advance: Callable[[], None],
) -> tuple[list[Exercise], Tally]:
    """Each holder's exercise, in their order. New numbers go into `lock`, which is not saved."""
    found = {each.id: lock.find(kind, each.id) for each in holders}
    absent = lock.entries[kind].keys() - found.values()
    # Sorted, so that the roster's order has no say in who gets a line that two could have had.
    new = sorted((each for each, spelled in found.items() if spelled is None), key=id_key)
    for each in new if kind == "students" else ():
        if (near := lock.padded_differently(each)) in absent:
            raise TutorError(
                f"The roster has the ID {quoted(each)}, but numbers were issued to {quoted(near)}. "
                "A spreadsheet may have changed the leading zeros. Put the ID back as it was."
            )
    known = {
        (group, name): lock.exercise_of(group, name)
        for group, entries in lock.entries.items()
        for name in entries
    }
    exercises = {each: known[kind, spelled] for each, spelled in found.items() if spelled}
    lock.seed = lock.seed or seed or DEFAULT_SEED
    if new:
        drawer = Drawer(lock.exercise, seed or lock.seed, known.values())
    for each in new:
        exercises[each] = drawer.draw(f"{kind[:-1]} {id_key(each) if kind == 'students' else each}")
        lock.record(kind, each, exercises[each])
        advance()
    for holder in holders:
        if holder.name:
            lock.entries[kind][found[holder.id] or holder.id]["name"] = holder.name
    tally = Tally(len(holders) - len(new), len(new), len(absent))
    return [exercises[each.id] for each in holders], tally
