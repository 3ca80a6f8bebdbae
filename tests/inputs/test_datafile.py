"""Tables as people save, type and paste them."""

import random
from fractions import Fraction

import pytest

from tutor.errors import TutorError
from tutor.inputs import limits
from tutor.inputs.datafile import read_data

XS, YS = [2, 2, 6, 8, 10], [0, 1, 2, 3, 3]
ROWS = "2,0\n2,1\n6,2\n8,3\n10,3\n"
NAMED = "name,a,b\nAnn,2,0\nBo,2,1\nCy,6,2\nDi,8,3\nEd,10,3\n"


def read(text, x=None, y=None):
    return read_data(text.encode(), [x] if x else [], y, name="d.csv")


def values(column):
    return [Fraction(top, column.denominator) for top in column.numerators]


def points(reading):
    return values(reading.predictors[0]), values(reading.response)


def exact(text):
    return [Fraction(word) for word in text.split()]


FIVE_POINTS = {
    "no header": ROWS,
    "rows with numbered names": "Exam 1 2 2 6 8 10\nExam 2 0 1 2 3 3\n",
    "rows named with years": "Sales 2019  2 2 6 8 10\nSales 2020  0 1 2 3 3\n",
    "a row for all": NAMED + "All regions,28,1.8\n",
    "a sum and a mean after a gap": "a,b\n" + ROWS + "\n28,1.8\n",
    "means after a gap": "a,b\n" + ROWS + "\n5.6,1.8\n",
    "totals with no ID": "id,a,b\n1,2,0\n2,2,1\n3,6,2\n4,8,3\n5,10,3\n,28,1.8\n",
    "tabs": "a\tb\n" + ROWS.replace(",", "\t"),
    "semicolons": "a;b\n" + ROWS.replace(",", ";"),
    "one space": "a b\n" + ROWS.replace(",", " "),
    "space after comma": "a, b\n" + ROWS.replace(",", ", "),
    "space before comma": ROWS.replace(",", " ,"),
    "CRLF": ("a,b\n" + ROWS).replace("\n", "\r\n"),
    "CR": ("a,b\n" + ROWS).replace("\n", "\r"),
    "CR CR LF": ("a,b\n" + ROWS).replace("\n", "\r\r\n"),
    "end-of-file mark": "a,b\n" + ROWS + "\x1a",
    "sep line": "sep=;\r\na;b\r\n" + ROWS.replace(",", ";"),
    "titles": "Homework 3, due 12 May\nYear,2024\n\na,b\n" + ROWS,
    "title and no header": "Five points\n" + ROWS,
    "padded title": "Five points,,\n,,\n" + NAMED,
    "comments": "# made 2024-05-01\n# a b\n2 0\n2 1\n# second day\n6 2\n8 3\n10 3\n",
    "blank rows": "\n\na,b\n\n2,0\n2,1\n  \n6,2\n,\n8,3\n10,3\n,\n,\n",
    "trailing separators": "a,b,\n" + ROWS.replace("\n", ",\n"),
    "trailing separators under a plain header": "a,b\n" + ROWS.replace("\n", ",\n"),
    "empty first column": ",a,b\n,2,0\n,2,1\n,6,2\n,8,3\n,10,3\n",
    "y first": "Y,X\n0,2\n1,2\n2,6\n3,8\n3,10\n",
    "x and y among others": "w,y,x\n1,0,2\n5,1,2\n2,2,6\n7,3,8\n3,3,10\n",
    "units row": "time,length\ns,cm\n" + ROWS,
    "labels": NAMED,
    "labels last": "a,b,name\n2,0,A\n2,1,B\n6,2,C\n8,3,D\n10,3,E\n",
    "dates": "day,a,b\n" + "".join(f"1/{i}/2024,{row}\n" for i, row in enumerate(ROWS.split(), 1)),
    "line break in a label": NAMED.replace("Bo", '"Bo\nJr, 2nd"'),
    "student numbers": "Student,a,b\n1,2,0\n2,2,1\n3,6,2\n4,8,3\n5,10,3\n",
    "pandas": ",a,b\n0,2,0\n1,2,1\n2,6,2\n3,8,3\n4,10,3\n",
    "pandas without names": ",0,1\n0,2,0\n1,2,1\n2,6,2\n3,8,3\n4,10,3\n",
    "write.table": '"a" "b"\n"1" 2 0\n"2" 2 1\n"3" 6 2\n"4" 8 3\n"5" 10 3\n',
    "write.table with commas": '"a","b"\n"1",2,0\n"2",2,1\n"3",6,2\n"4",8,3\n"5",10,3\n',
    "write.table with tabs": "a\tb\n1\t2\t0\n2\t2\t1\n3\t6\t2\n4\t8\t3\n5\t10\t3\n",
    "R's printout": "   a b\n1  2 0\n2  2 1\n3  6 2\n4  8 3\n5 10 3\n",
    "names with spaces": "City a b\nNew York 2 0\nRome 2 1\nLa Paz Sur 6 2\nOslo 8 3\nRio 10 3",
    "labels with numbers": "Plot     a   b\nPlot 1   2   0\nPlot 2   2   1\nPlot 3   6   2\n"
    "Plot 4   8   3\nPlot 5  10   3\n",
    "header with units": "age (yr) value (k$)\n" + ROWS.replace(",", " "),
    "tabs that line up": "first\t\tb\n2\t\t0\n2\t\t1\n6\t\t2\n8\t\t3\n10\t3\n",
    "Markdown": "| a | b |\n|---|--:|\n| 2 | 0 |\n| 2 | 1 |\n| 6 | 2 |\n| 8 | 3 |\n| 10 | 3 |\n",
    "code fence": "```csv\na,b\n" + ROWS + "```\n",
    "years as names": "Country,2019,2020\n" + NAMED.partition("\n")[2],
    "notes at the side": "a,b,,,\n2,0,,slope,0.34\n2,1,,,\n6,2,,,\n8,3,,,\n10,3,,,\n",
    "source line": "a,b\n" + ROWS + "Source: Census 2020, table 4\n",
    "source line under spaces": "a b\n" + ROWS.replace(",", " ") + "Taken from the 2020 census\n",
    "results underneath": "a,b\n" + ROWS + "\nslope,0.34\nintercept,-0.125\n",
    "two rows": "x,2,2,6,8,10\ny,0,1,2,3,3\n",
    "two rows with y on top": "y 0 1 2 3 3\nx 2 2 6 8 10\n",
    "two rows continued": "x 2 2 6\ny 0 1 2\n\nx 8 10\ny 3 3\n",
    "y first, with another separator": "y x\n0,2\n1,2\n2,6\n3,8\n3,10\n",
    "two bare rows": "2 2 6 8 10\n0 1 2 3 3\n",
    "two rows with long names": "Hours of study 2 2 6 8 10\nScore 0 1 2 3 3\n",
    "two rows under letters": "Student\tA\tB\tC\tD\tE\nHours\t2\t2\t6\t8\t10\nScore\t0\t1\t2\t3\t3",
    "two rows under numbers": "Student,1,2,3,4,5\nHours,2,2,6,8,10\nScore,0,1,2,3,3",
    "two rows with totals": "x,2,2,6,8,10,28\ny,0,1,2,3,3,9\n",
    "two rows in Markdown": "| x | 2 | 2 | 6 | 8 | 10 |\n|---|---|\n| y | 0 | 1 | 2 | 3 | 3 |\n",
    "two rows with a bar": "x | 2 2 6 8 10\ny | 0 1 2 3 3\n",
    "named lists": "x: 2, 2, 6, 8, 10\ny: 0, 1, 2, 3, 3\n",
    "named lists without a colon": "x 2,2,6,8,10\ny 0,1,2,3,3\n",
    "R's vectors": "x <- c(2,2,6,8,10)\ny <- c(0,1,2,3,3)\n",
    "pairs": "(2, 0), (2, 1), (6, 2), (8, 3), (10, 3)",
    "pairs on lines": "(x, y)\n(2,0)\n(2,1)\n(6,2)\n(8,3)\n(10,3)\n",
    "pairs in a sentence": "Points: (2, 0), (2, 1),\n(6, 2), (8, 3) and (10, 3).\n",
    "pairs in square brackets": "[[2, 0], [2, 1], [6, 2], [8, 3], [10, 3]]",
}


@pytest.mark.parametrize("text", FIVE_POINTS.values(), ids=FIVE_POINTS)
def test_every_layout_gives_the_same_points(text):
    assert points(read(text)) == (XS, YS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_encodings(encoding):
    reading = read_data(("Größe;Prix €\n" + ROWS.replace(",", ";")).encode(encoding))
    assert (reading.predictor_names, reading.response_name) == (("Größe",), "Prix €")
    assert points(reading) == (XS, YS)


@pytest.mark.parametrize(
    ("text", "xs", "ys"),
    [
        ("1,5;2\n2,5;3\n3,5;5", "1.5 2.5 3.5", "2 3 5"),
        ("1,5;2,3\n2,5;3,1\n3,5;5,0", "1.5 2.5 3.5", "2.3 3.1 5"),
        ("1,5 200,3\n2,5 300,1\n3,5 500,0", "1.5 2.5 3.5", "200.3 300.1 500"),
        ('a,b\n"1,5",2\n"2,125",3', "1.5 2.125", "2 3"),
        ('a,b\n1,"1,234"\n2,950', "1 2", "1234 950"),
        ('a,b\n"1,5","1,234"\n2,950', "1.5 2", "1.234 950"),
        ("a;b\n1;1,234\n2;2,500", "1 2", "1.234 2.5"),
        ("a;b\n1,5;1.234\n2;950", "1.5 2", "1234 950"),
        ("a;b\n1;1.234\n2;0.950", "1 2", "1.234 0.95"),
        ("a;b\n1;1.234,5\n2;2\u00a0000", "1 2", "1234.5 2000"),
        ("a\tb\n1.5\t1,234\n2\t950", "1.5 2", "1234 950"),
        ("a\tb\n1\t1.234\n2\t2.500", "1 2", "1.234 2.5"),
        ("a\tb\n1\t$1,234\n2\t($950)\n3\t-$5", "1 2 3", "1234 -950 -5"),
        ("a,b\n12%,−0.5\n7.5 %,1.5E+03\n-05,1/3", "12 7.5 -5", "-0.5 1500 1/3"),
        ("a b\n1 1\u00a0234,5\n2 7", "1 2", "1234.5 7"),
        ("x,1,2\ny,3,1", "1 2", "3 1"),
        ("1,3\n2,1", "1 2", "3 1"),
        ("(1,5; 2), (2,5; 3)", "1.5 2.5", "2 3"),
        ("a,b\n1,2\n2,4\n3,6", "1 2 3", "2 4 6"),
        ("a,b\n0,0\n1,2\n2,4\n3,6", "0 1 2 3", "0 2 4 6"),
        ("a,b\n-2,-3\n2,1\n-1,-1\n1,3\n0,0", "-2 2 -1 1 0", "-3 1 -1 3 0"),
        ("1990,2001\n1991,2003\n1992,2002", "1990 1991 1992", "2001 2003 2002"),
    ],
)
def test_values(text, xs, ys):
    assert points(read(text)) == (exact(xs), exact(ys))


@pytest.mark.parametrize(
    "text",
    [
        NAMED + "Total,28,9\n",
        NAMED + "TOTAL:,,9\n",
        NAMED + ",28,9\n",
        NAMED + "Whole class,28,9\n",
        NAMED + "\nSum,28,9\nMean,5.6,1.8\nMin,2,0\nMax,10,3\nStd Dev,3.58,1.3\n",
        NAMED + "Average,5.6,1.8\n",
        NAMED + "Class average,6,2\n",
        NAMED + ",28,9\n,5.6,1.8\n",
        NAMED.replace("Ann", "All of them,28,9\nAnn"),
        NAMED.replace("Cy", "Subtotal,4,1\nCy") + "Subtotal,24,8\nGrand total,28,9\n",
        NAMED.replace("Cy", "North total,4,1\nCy") + "South total,24,8\n",
        "a,b\n" + ROWS + "28,9\n",
        "a,b\n" + ROWS + "28,9\n5.6,1.8\n",
        "a,b\n" + ROWS + "Total,9\n",
        "a,b\n" + ROWS + "Total,28,9\n",
        "a,b\n" + ROWS + "Σx = 28,Σy = 9\n",
        "a,b,\n" + ROWS + "28,9,sum\n",
        "a b\n" + ROWS.replace(",", " ") + "-----\nSum 28 9\n",
        "id,a,b\n1,2,0\n2,2,1\n3,6,2\n4,8,3\n5,10,3\nMean,5.6,1.8\n",
    ],
)
def test_summary_rows_are_left_out_and_reported(text):
    reading = read(text)
    assert points(reading) == (XS, YS)
    assert "totals or other summaries" in " ".join(reading.notes)


@pytest.mark.parametrize(
    "text",
    [
        NAMED.replace("Ed", "Max"),
        NAMED.replace("Cy", "Total Raisin Bran"),
        NAMED.replace("Bo", "Average").replace("Ed", "Average"),
        NAMED.replace("Di", "Average").replace("Ed", "Average"),
        NAMED.replace("Ed", ""),
        NAMED.replace("Ed", "Sumatra"),
    ],
)
def test_labels_that_only_sound_like_summaries_are_data(text):
    assert points(read(text)) == (XS, YS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "d.csv is empty"),
        ("Density\n1,5\n2,25\n3,5\n", "line 1 names one column"),
        ("Root mass\n1\n1,5\n2,5\n", "line 1 names one column"),
        ("a,b\n", "no rows of numbers"),
        ("a\n1\n2\n", "needs a column of numbers for x and another for y"),
        ("id,b\n1,5\n2,7\n3,4", "needs a column of numbers"),
        (
            "a,b,c\n1,2,3\n4,5,7\n2,2,2\n1,1,5",
            r"3 columns of numbers: 'a' \(1\), 'b' \(2\) and 'c'",
        ),
        ("t,a,b\n4,2,3kg\n1,5,7kg\n2,2,2kg", "3 columns of numbers"),
        ("a,b\n2,O\n" + ROWS, "line 2, column 'b': 'O' is not a number"),
        ("2,O\n" + ROWS, "line 1, column 2: 'O' is not a number"),
        ("a,b\n2kg,5m\n" + ROWS, "line 2, column 'a': '2kg'"),
        ("a,b\nabout 2,five\n" + ROWS, "line 2, column 'a'"),
        ("a,b\n" + ROWS + "12,x\n", "line 7, column 'b'"),
        ("a,b\n" + ROWS + "l2,4\n", "line 7, column 'a'"),
        ("a,b\n" + ROWS + "12;4\n", "line 7, column 'a'"),
        ("a,b\n" + ROWS + "12,#DIV/0!\n", "line 7, column 'b': '#DIV/0!'"),
        ("a,b\n" + ROWS + "12,inf\n", "'inf' is not a number"),
        ("a,b\n" + ROWS + "\nc,d\n" + ROWS, "line 8, column 'a'"),
        ("a,b\n" + ROWS + "12,1,234\n", "line 7 has 3 cells, but the table has 2"),
        ("a,b\n1,2,5\n2,3,5\n3,4,1\n", "line 2 has 3 cells"),
        ("a,b\n1,5,2,5\n2,5,3,5\n3,5,4,1\n", "line 2 has 4 cells"),
        ("a b\n1 2\n3\n4 5\n", "line 3 has 1 cell"),
        ("x 1 2 3 4\ny 1 2 3\n", "line 2 has 4 cells"),
        ("a\tb\n1\t1,234\n2\t950", "line 2, column 'b': '1,234' is ambiguous"),
        ("a;b\n1;1.234\n2;950", "'1.234' is ambiguous"),
        ("a;b\n1;1.5\n2;2,5", "different decimal marks"),
        ("a,b\n1,$5\n2,€7", "one unit"),
        ("a,b\n1,12%\n2,0.15\n3,9%", "percent"),
        (NAMED.replace("Bo", '"Bo'), "line 3: a quote is opened"),
        (NAMED.replace("Bo", '"').replace("Cy", '"'), "line 3: a quote is opened"),
        (NAMED + "National average,7,1\n", r"line 7 \('National average'\) may hold totals"),
        ("a,b\n1,4\n5,2\n2,3\n8,9\n", "line 5 may hold totals"),
        ("(2, 0), (2, 1)\n(6, 2), (8, 3\n", "line 2: the pairs cannot be read"),
        ("x,y\n1,NA\nNA,2\n", "no row has a value for each"),
        ("x,y\n1,1\n2,1e101\n", "exponent outside"),
        ("x,y\n1,1\n2," + "1" * 101, "more than 100 digits"),
        ("x,y\n1,1\n2," + "1" * 9000, "more than 100 digits"),
        ("x,y\n" + "".join(f"1/{i},1\n" for i in range(1, 999)), "common denominator"),
        ("1," * 30_000, "20,000 cells"),
        ("\0\1\0\2\0\0\0", "not text or a workbook"),
    ],
    ids=lambda value: value[:40],
)
def test_refusals_name_the_cause_and_place(text, message):
    with pytest.raises(TutorError, match=message):
        read(text)


@pytest.mark.parametrize("blank", ["", "NA", "*", "n/a", " ", "NaN"])
@pytest.mark.parametrize("row", [0, 2, 5])
def test_a_missing_value_drops_its_pair(blank, row):
    lines = ROWS.split()
    lines.insert(row, f"4,{blank}")
    reading = read("a,b\n" + "\n".join(lines))
    assert points(reading) == (XS, YS)
    assert list(reading.rows) == [i + 1 for i in range(6) if i != row]
    assert reading.notes[1] == f"Row {row + 1} is left out because its value of 'b' is missing."


def test_a_blank_in_aligned_columns_is_found_by_its_position():
    reading = read("name    a    b\nAnn     2    0\nBo           9\nCy      6    2\nDi      8\n")
    assert points(reading) == ([2, 6], [0, 2])
    assert list(reading.labels) == ["Ann", "Cy"]
    assert "Row 2 ('Bo') is left out because its value of 'a' is missing." in reading.notes


def test_columns_are_chosen_by_name_or_number():
    text = "Age (yr),Price,km,n\n1,9,20,7\n2,7,35,7\n4,4,70,1\n"
    reading = read_data(text.encode(), ["AGE", "3"], " price ")
    assert (reading.predictor_names, reading.response_name) == (("Age (yr)", "km"), "Price")
    assert values(reading.predictors[1]) == [20, 35, 70]
    assert reading.notes == (
        "In the data, x1 is column 'Age (yr)', x2 is column 'km' and y is column 'Price'.",
    )
    assert points(read(NAMED, y="a")) == (YS, XS)
    assert points(read("t,1,2,3\nu,5,6,8\nv,9,7,2", "v", "t")) == ([9, 7, 2], [1, 2, 3])


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ("nme", "b", "no column 'nme'. Did you mean 'name'"),
        ("4", "b", "no column '4'"),
        ("a", "2", "chosen twice"),
        ("name", "b", "line 2, column 'name': 'Ann' is not a number"),
    ],
)
def test_bad_choices(x, y, message):
    with pytest.raises(TutorError, match=message):
        read(NAMED, x, y)


@pytest.mark.parametrize("header", ["time,length\n(s),(cm)", "Trial 1,\ntime,length"])
def test_names_come_from_the_row_of_names(header):
    assert read(f"{header}\n{ROWS}").response_name == "length"


def test_names_read_as_typed_without_terminal_codes():
    reading = read('"R&D cost ($, %) #1",\x1b[31mp<0.05\x1b[0m\n' + ROWS)
    assert (reading.predictor_names, reading.response_name) == (("R&D cost ($, %) #1",), "p<0.05")


def test_cells_keep_their_places():
    column = read("a,b\n1,26.0\n2,1.5e4\n3,1/3\n4,-0.50").response
    assert list(column.places) == [1, -3, None, 2]


def long_table(count):
    return [f"case {i};{i};{i % 97},{i % 13:03}" for i in range(1, count + 1)]


def test_a_long_table_is_read_across_batches():
    lines = long_table(9000)
    lines[4999] = "case 5000;5000;"
    lines[6999] = "case 7000;7000;-0,5"
    reading = read("name;a;b\n" + "\n".join(lines) + "\nTotal;1;2\n")
    expected = {i: i % 97 + Fraction(i % 13, 1000) for i in range(1, 9001) if i != 5000}
    expected[7000] = Fraction(-1, 2)
    assert points(reading) == (list(expected), list(expected.values()))
    assert list(reading.labels) == [f"case {i}" for i in expected]
    lines[7999] = "case 8000;8000;oops"
    with pytest.raises(TutorError, match="line 8002, column 'b'"):
        read("name;a;b\n\n" + "\n".join(lines))


def test_the_row_limit(monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 3000)
    assert len(read("\n".join(long_table(3000))).rows) == 3000
    for count in (3001, 10_000):
        with pytest.raises(TutorError, match="more than 3,000 rows"):
            read("\n".join(long_table(count)))


def test_random_tables_read_back_exactly():
    rng = random.Random(5)
    for _ in range(400):
        separator = rng.choice([",", ";", "\t", " ", "   ", " | ", ", "])
        mark = "." if "," in separator else rng.choice(".,")
        has_labels, has_header = rng.random() < 0.5, rng.random() < 0.7
        rows = [
            [f"{rng.uniform(-500, 500):.{rng.choice([0, 1, 2, 4])}f}" for _ in "xy"]
            for _ in range(rng.randint(3, 12))
        ]
        lines = [
            separator.join([f"Site {'ABCDEFGHIJKL'[i]}"] * has_labels + row).replace(".", mark)
            for i, row in enumerate(rows)
        ]
        if rng.random() < 0.3:
            lines.insert(rng.randrange(len(lines)), "")
        header = [separator.join(["site"] * has_labels + ["a", "b"])] * has_header
        title = rng.choice([[], ["Results of the survey", ""], ["Second table"]])
        text = rng.choice(["\n", "\r\n", "\r"]).join(title + header + lines)
        expected = tuple([Fraction(row[i]) for row in rows] for i in (0, 1))
        assert points(read(text)) == expected, text


def test_damaged_tables_end_in_data_or_a_message():
    rng = random.Random(6)
    pieces = [*',;\t\n\r "|()-./:=#*\0\x1b', "1", "23", "e9", "NA", "Total", "x", "²", "٣", "  "]
    samples = list(FIVE_POINTS.values())
    for _ in range(2500):
        text = rng.choice(samples)
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 0, 1, 3, 20]) :]
        try:
            reading = read(text, *rng.choice([(), (), ("1", "2"), ("a", "b"), ("x", "y")]))
        except TutorError as error:
            assert str(error).startswith("d.csv") and str(error).isprintable(), text
        else:
            assert len(reading.predictors[0]) == len(reading.response) == len(reading.rows) > 0
            assert len(list(reading.labels)) in (0, len(reading.rows))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n2.3,10.1\n4.1,13.3\n7.2,20.5\n9.6,22.1\n13.3,31.7\n36.6,97.6\n", "line 7 may hold"),
        ("name,a,b\nA,1,110\nKix,3,110\nTotal,3,100\nTrix,12,120\nB,15,130\n", "change its label"),
        ("0,1\n2.5,10.1\n4.5,13.2\n7.1,20.4\n9.2,22.0\n", "pandas"),
        ("score 2 2 6 8 10\nscore 0 1 2 3 3\n", "may belong to the name"),
    ],
)
def test_a_row_that_may_or_may_not_be_data_is_named(text, message):
    with pytest.raises(TutorError, match=message):
        read(text)


def test_rows_with_one_name_keep_their_first_pair():
    reading = read("price 1200 1300 1500 1900\nprice 1800 2000 2100 2600\n")
    assert points(reading) == ([1200, 1300, 1500, 1900], [1800, 2000, 2100, 2600])
