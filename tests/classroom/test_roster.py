import pytest

from tutor import TutorError
from tutor.classroom.roster import Student, file_stem, read_roster

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (77)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Lee, Ana",0101,S9,alee,STAT 1,8.00
"Student, Test",999,,f00d,STAT 1,
"""
MOODLE = """\
\ufeff"First name","Last name","ID number","Email address",Groups
Ana,Lee,0101,ana@example.edu,
Bo,Ek,,bo@example.edu,
"""


@pytest.fixture
def roster(tmp_path):
    def read(text):
        (tmp_path / "class.csv").write_text(text, encoding="utf-8")
        return read_roster(tmp_path / "class.csv")

    return read


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("Name;ID\nAna Lee;007\nBo;7\n", [("007", "Ana Lee"), ("7", "Bo")]),
        ("id\n0042\n", [("0042", "")]),
        (CANVAS, [("0101", "Lee, Ana")]),
        (MOODLE, [("0101", "Ana Lee"), ("bo@example.edu", "Bo Ek")]),
        ("Identifier,Full name,Status\nParticipant 5,Ana Lee,\n", [("Participant 5", "Ana Lee")]),
    ],
)
def test_rosters_are_read_as_they_come(roster, text, students):
    assert roster(text) == [Student(*each) for each in students]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("id,name\nab1,A\n7,B\nAB1,C\n", "line 4.*duplicate of the one at line 2"),
        ("id,name\n1,A\n,B\n", "line 3.*no ID"),
        ("name\nAna\n", "no column of IDs"),
        ("id,name\n", "lists 0 students"),
        ("id,name\n=1+1,A\n", "formula"),
        ("id,name\n1.23457E+11,A\n", "rounded"),
        (f"id,name\n{'9' * 300},A\n", "too long"),
    ],
)
def test_a_bad_roster_is_refused(roster, text, said):
    with pytest.raises(TutorError, match=said):
        roster(text)


def test_no_two_ids_share_a_file():
    ids = ["a/b", "a%2Fb", "a_b", "a b", "a.", "a", "..", ".a", "con", "%63on", "con.x", "é"]
    stems = [file_stem(each) for each in ids]
    assert len({each.casefold() for each in stems}) == len(ids)
    assert not any("/" in each or each.strip(".") != each for each in stems)
    assert file_stem("ana.lee@example.edu") == "ana.lee@example.edu"
