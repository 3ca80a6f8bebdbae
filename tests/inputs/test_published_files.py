"""Files as teachers publish them. pandas, told each file's format, reads them independently."""

import re

import pytest

from tutor.inputs.datafile import read_data

TABS = {"sep": "\t"}
SPACES = {"sep": r"\s+"}
EUROPEAN = {"sep": ";", "decimal": ","}
FILES = [
    ("student_height_weight.txt", "ht", "wt", TABS),
    ("skincancer_aligned.txt", "Lat", "Mort", SPACES),
    ("skincancer_write_table.txt", "Lat", "Mort", SPACES),
    ("poverty_numbered.txt", "PovPct", "Brth15to17", TABS),
    ("alcoholtobacco_utf16.txt", "Tobacco", "Alcohol", TABS | {"encoding": "utf-16"}),
    ("yield_utf16.txt", "Temp", "Yield", TABS | {"encoding": "utf-16"}),
    ("husbandwife_star_missing.txt", "HAge", "WAge", TABS | {"na_values": "*"}),
    ("baseball_bom.csv", "Bat", "Win", {}),
    ("bluegills_no_header.txt", "1", "2", TABS | {"names": ["1", "2"]}),
    ("densidade_decimal_comma.csv", "Densidade", "MassaFrescaDaRaiz", EUROPEAN),
    ("temp_tunisie_decimal_comma.csv", "Janv", "Moy", EUROPEAN | {"encoding": "cp1252"}),
    ("ozone_simple.txt", "T12", "O3", {"sep": ";"}),
    ("cars_write_csv.csv", "speed", "dist", {}),
    ("airquality_na.csv", "Temp", "Ozone", {}),
    ("BERGER1.DAT", "X", "Y", SPACES | {"skiprows": 25, "names": ["Y", "X", "batch"]}),
]
NIST = ["Filip", "Longley", "NoInt1", "NoInt2", "Norris", "Pontius"]
NIST += [f"Wampler{i}" for i in range(1, 6)]


def floats(column):
    return [top / column.denominator for top in column.numerators]


@pytest.mark.parametrize(("name", "x", "y", "options"), FILES, ids=[file[0] for file in FILES])
def test_each_file_gives_its_columns(shared, name, x, y, options):
    pandas = pytest.importorskip("pandas")
    path = shared / "cases" / "files" / name
    expected = pandas.read_csv(path, **options)[[x, y]].dropna()
    reading = read_data(path, [x.lower()], y.upper())
    assert floats(reading.predictors[0]) == pytest.approx(list(expected[x]), rel=1e-13)
    assert floats(reading.response) == pytest.approx(list(expected[y]), rel=1e-13)


@pytest.mark.parametrize("name", NIST)
def test_nist_files_start_at_line_61(shared, name):
    path = shared / "cases" / "nist" / f"{name}.dat"
    lines = path.read_text().splitlines()
    expected = [[float(cell) for cell in line.split()] for line in lines[60:] if line.strip()]
    reading = read_data(path, re.findall(r"x\d", lines[59]))
    columns = map(floats, (reading.response, *reading.predictors))
    assert [list(row) for row in zip(*columns, strict=True)] == expected


def test_labels_are_the_words_that_tell_rows_apart(shared):
    files = shared / "cases" / "files"
    assert read_data(files / "baseball_bom.csv").labels[2] == "Chicago Sox"
    assert read_data(files / "poverty_numbered.txt", ["2"], "3").labels[-1] == "Wyoming"
