"""Reads a class list: a plain `id, name` table, or an export from Moodle or Canvas."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from unicodedata import normalize

from tutor.errors import TutorError, quoted
from tutor.inputs.records import Record, Records, read_records

MOST_STUDENTS = 10_000
_LONGEST_ID = 100
_LONGEST_FILE_NAME = 200
# A student's ID is in the first of these that their row fills.
ID_COLUMNS = (
    *("id", "student id", "studentid", "student number", "id number", "idnumber"),
    *("sis user id", "sis id", "user id", "username", "sis login id", "login id"),
    *("email address", "email", "identifier"),
)
_FULL_NAMES = ("name", "full name", "student name", "student")
_FIRST_NAMES = ("first name", "firstname", "given name")
_LAST_NAMES = ("last name", "lastname", "surname", "family name")
ROSTER_COLUMNS = (*ID_COLUMNS, *_FULL_NAMES, *_FIRST_NAMES, *_LAST_NAMES)
# Rows of a Canvas gradebook that are not students.
_CANVAS_ROWS = ("", "points possible", "student, test", "test student")
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])(\.|$)")


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    # From the row's later ID columns, such as an email address.
    other_ids: tuple[str, ...] = field(default=(), compare=False)


def id_key(student: str) -> str:
    """What two spellings of one ID have in common, as on a disk that ignores letter case."""
    return normalize("NFC", student.strip()).upper().casefold()


def file_stem(student: str) -> str:
    """The ID as a file's name on any system. No two IDs get the same one."""

    def escaped(text: str) -> str:
        return "".join(f"%{byte:02X}" for byte in text.encode())

    stem = re.sub(r"[^\w.@+ -]|^[. -]|[. ]$", lambda found: escaped(found[0]), student)
    return escaped(stem[0]) + stem[1:] if _DEVICES.match(stem) else stem


def read_roster(path: Path) -> list[Student]:
    if path.suffix.lower() == ".json":
        raise TutorError(f"{path} is not a roster. Name a table with the columns id and name.")
    table = read_records(path, ROSTER_COLUMNS)
    students = [student for student, _ in students_in(table)]
    if not 1 <= len(students) <= MOST_STUDENTS:
        raise TutorError(
            f"{table.name} lists {len(students):,} students, and a roster needs from 1 to "
            f"{MOST_STUDENTS:,}: a row for each, under the header 'id,name'."
        )
    return students


def student_in(table: Records, record: Record) -> Student:
    """The row's ID and name, either of which may be blank."""

    def filled(names: tuple[str, ...]) -> list[str]:
        places = (place for place in map(table.column, names) if place is not None)
        return list(filter(None, (record.cells[each] for each in places))) or [""]

    name = filled(_FULL_NAMES)[0] or f"{filled(_FIRST_NAMES)[0]} {filled(_LAST_NAMES)[0]}".strip()
    own, *others = filled(ID_COLUMNS)
    return Student(own, name, tuple(others))


def students_in(table: Records) -> Iterator[tuple[Student, Record]]:
    """Each student with their row. IDs that are missing, repeated or unfit are refused."""
    if all(table.column(name) is None for name in ID_COLUMNS):
        raise TutorError(f"{table.name} has no column of IDs. Add one with the heading 'id'.")
    is_canvas = None not in (table.column("student"), table.column("section"), table.column("id"))
    seen: dict[str, Record] = {}
    for record in table.rows:
        student = student_in(table, record)
        name = student.name
        if is_canvas and name.casefold() in _CANVAS_ROWS and (name or not student.id):
            continue
        if fault := _unfit(student.id):
            raise TutorError(f"{table.where(record)}: {fault}")
        earlier = seen.setdefault(id_key(student.id), record)
        if earlier is not record:
            raise TutorError(
                f"{table.where(record)}: The ID {quoted(student.id)} is a duplicate of the one at "
                f"{table.where(earlier).rpartition(', ')[2]}. IDs must differ in more than letter "
                "case, so change or remove one."
            )
        yield student, record


def _unfit(student: str) -> str | None:
    if not student:
        return "This student has no ID. Give one, or remove the row."
    if len(student) > _LONGEST_ID or len(file_stem(student).encode()) > _LONGEST_FILE_NAME:
        return f"The ID {quoted(student)} is too long to name a file. Shorten it."
    if student[0] in "=+-@":
        return f"A spreadsheet would read the ID {quoted(student)} as a formula. Change its start."
    if re.fullmatch(r"\d[.,]\d+E\+\d+", student):
        return (
            f"The ID {quoted(student)} is a number that a spreadsheet has rounded. "
            "Export the roster again, and use it as it is."
        )
    return None
