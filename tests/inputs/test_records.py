import pytest

from tutor.errors import TutorError
from tutor.inputs.records import read_records

CLASS = [("0042", "Ann Lee"), ("0007", "José de la Cruz")]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "class.csv"
        path.write_bytes(text.encode(encoding))
        return read_records(path, ["id", "name", "student id"])

    return read


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n0042,Ann Lee\n0007,José de la Cruz\n",
        "ID;Name;\r\n0042;Ann Lee;\r\n;;\r\n0007; José de la Cruz ;\r\n",
        "Stats 101, fall\nName,Section 2\n\nid\tname\n0042\tAnn Lee\n0007\tJosé de la Cruz",
        'sep=;\nid;name\n"0042";"Ann\nLee"\n0007;Jose\u0301 de la Cruz',
        "| id | name |\n|---|---|\n| 0042 | Ann Lee |\n| 0007 | José de la Cruz |",
        "Student ID   Name\n0042         Ann Lee\n0007         José de la Cruz",
        "id name\n0042 Ann Lee\n0007 José de la Cruz",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_rosters(read, text, encoding):
    records = read(text, encoding)
    assert [row.cells for row in records.rows] == CLASS
    assert records.column("NAME") == 1


def test_one_column_of_names(read):
    records = read('Name\nAnn Lee\nCruz, José\n\n"Wu, Li"\n')
    assert records.rows == ((2, ("Ann Lee",)), (3, ("Cruz, José",)), (5, ("Wu, Li",)))


def test_short_rows_are_filled_out(read):
    records = read("id,slope,r\n1,0.3\n2,,0.9\n")
    assert [row.cells for row in records.rows] == [("1", "0.3", ""), ("2", "", "0.9")]
    assert records.where(records.rows[1]).endswith("class.csv, line 3")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("0042,Ann Lee\n", "has no header"),
        ("id,name\n0042,Lee, Ann\n", "line 2 has 3 cells"),
        ("id,name,ID\n1,Ann,2\n", "two columns are named 'ID'"),
        ('id,name\n1,"Ann\n2,Bo\n', "line 2: a quote is opened"),
        ('id,name\n1,"Ann\n2,Bo\n3,"Cy"\n', "line 2: a quote is opened"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(TutorError, match=message):
        read(text)


def test_line_breaks_in_cells_survive_a_long_file(read):
    records = read("id,name\n" + "".join(f'{i},"first\n\nlast"\n' for i in range(9000)))
    assert records.rows == tuple((2 + 3 * i, (str(i), "first last")) for i in range(9000))
