import datetime
import io
import random
import zipfile

import pytest
from sympy import Rational

from tutor.errors import TutorError
from tutor.inputs import limits
from tutor.inputs.datafile import read_data
from tutor.inputs.records import read_records

openpyxl = pytest.importorskip("openpyxl")

TABLE = [("age", "value"), (2, 28.7), (3, 0.1 + 0.2), (5, 1.234)]
VALUES = [Rational("28.7"), Rational("0.3"), Rational("1.234")]


def xlsx(cells=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for address, value in dict(cells).items():
        sheet[address] = value
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(rows, repeats=1):
    def cell(value):
        if isinstance(value, str):
            inside = f'office:value-type="string"><text:p>{value}</text:p>'
        else:
            inside = f'office:value-type="float" office:value="{value}">'
        return f"<table:table-cell {inside}</table:table-cell>"

    start = f'<table:table-row table:number-rows-repeated="{repeats}">'
    body = "".join(f"{start}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            '<office:document-content><office:body><office:spreadsheet><table:table table:name="A">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return data.getvalue()


def response(data, **options):
    return [number.value for number in read_data(data, **options).response.numbers()]


def test_xlsx_and_ods_give_the_digits_that_a_spreadsheet_shows():
    assert response(xlsx(Cars=TABLE)) == response(ods(TABLE)) == VALUES


def test_titles_dates_and_totals():
    day = datetime.date(2024, 5, 1)
    rows = [(None, "day", *TABLE[0]), *((None, day, *row) for row in TABLE[1:])]
    data = xlsx(Cars=[(), (None, "Used cars"), (), *rows, (None, "Total", 10, 30.234)])
    assert response(data) == response(data, x=["2"], y="3") == VALUES
    assert read_data(data).notes[1].startswith("Row 8 ('Total') is left out")


def test_the_only_sheet_with_a_table_is_taken_and_named():
    reading = read_data(xlsx(Notes=[("Read me",), ("Version", 2)], Cars=TABLE, Empty=[]))
    assert reading.notes == ("On sheet 'Cars', x is column 'age' and y is column 'value'.",)


def test_one_of_several_tables_must_be_chosen():
    data = xlsx(Cars=TABLE, Vans=[("km", "cost"), (1, 5), (2, 7)])
    with pytest.raises(TutorError, match="sheets 'Cars' and 'Vans'"):
        read_data(data)
    assert response(data, sheet="vans") == response(data, sheet="2") == [5, 7]
    assert response(data, y="cost") == [5, 7]
    with pytest.raises(TutorError, match="Unknown sheet 'Boats'"):
        read_data(data, sheet="Boats")


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("#DIV/0!", "'#DIV/0!' is not a number"),
        (True, "'TRUE' is not a number"),
        (datetime.date(2024, 1, 2), "'2024-01-02' is not a number"),
        ("2,5", "different decimal marks"),
    ],
)
def test_cells_that_are_not_numbers(value, message):
    with pytest.raises(TutorError, match=f"row 3, column 'value': .*{message}"):
        read_data(xlsx({"B3": value}, Cars=TABLE))


def test_a_huge_span_is_refused_before_it_is_loaded():
    for data in (xlsx({"XFD1048576": 1}, Cars=TABLE), ods(TABLE, repeats=10**9)):
        with pytest.raises(TutorError, match="spans more than 5,000,000 cells"):
            read_data(data)


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_WORKBOOK_BYTES", 1000)
    with pytest.raises(TutorError, match="unpacks to more than"):
        read_data(xlsx(Cars=TABLE))


def test_damaged_workbooks_get_a_message():
    data, rng = xlsx(Cars=TABLE), random.Random(1)
    cut_short = [data[: rng.randrange(4, len(data) - 30)] for _ in range(20)]
    for damaged in (*cut_short, b"\xd0\xcf\x11\xe0" + bytes(600)):
        with pytest.raises(TutorError, match="cannot be read as a workbook"):
            read_data(damaged)


def test_records_keep_whole_numbers_and_error_codes(tmp_path):
    path = tmp_path / "answers.xlsx"
    path.write_bytes(xlsx(A=[("Quiz 1",), ("ID", "slope"), (42.0, "#REF!"), ("0007", 0.34375)]))
    records = read_records(path, ["id"])
    assert records.rows == ((3, ("42", "#REF!")), (4, ("0007", "0.34375")))
