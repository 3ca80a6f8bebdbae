import csv
import io
import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from pypdf import PdfReader

import tutor
from tutor.classroom import building
from tutor.classroom.handouts import Solved
from tutor.classroom.lock import issued
from tutor.classroom.questions import questions
from tutor.inputs.bundled import bundled_exercises

EXERCISE = """\
title: Cars
story: There are {n} cars.
x: {name: age, values: [2, 3, 3, 3, 4, 4, 5, 5, 5, 6]}
y: {name: value, values: [28.7, 24.8, 26.0, 30.5, 23.8, 24.6, 23.8, 20.4, 21.6, 22.1]}
parts: [line, predict: 4]
variants: {n: 6, x: {from: 2, to: 8}}
"""
ROSTER = "id,name\n0042,José O'Brien\n0007,Иванов\nab9,Ωμέγα\n"
LOCK = Path("homework.lock.json")


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def read(name):
    return Path(name).read_text(encoding="utf-8-sig")


def tree(folder="."):
    found = (each for each in Path(folder).rglob("*") if each.is_file())
    return sorted(each.relative_to(folder).as_posix() for each in found)


def pages(name):
    return [" ".join(page.extract_text().split()) for page in PdfReader(name).pages]


def students():
    return json.loads(read(LOCK))["students"]


def table(name="out/keys/answers.csv", delimiter=","):
    return list(csv.DictReader(io.StringIO(read(name)), delimiter=delimiter))


@pytest.fixture
def build(cli):
    write("homework.yaml", EXERCISE)
    write("class.csv", ROSTER)

    def run(*more, roster=None):
        if roster:
            write("class.csv", roster)
        return cli("build", "homework.yaml", "--format", "text", "--roster", "class.csv", *more)

    return run


@pytest.mark.parametrize("name", bundled_exercises())
def test_a_new_file_is_the_bundled_exercise_with_comments(cli, name):
    assert cli("new", "mine.yaml", "--from", name).exit_code == 0
    assert read("mine.yaml").startswith("#")
    assert tutor.solve("mine.yaml").render("json") == tutor.solve(name).render("json")


def test_the_settings_that_a_new_file_offers_work(cli):
    cli("new", "mine")
    head, mark, offers = read("mine.yaml").partition("to use it.\n")
    write("mine.yaml", head + mark + offers.replace("# ", ""))
    exercise = tutor.load("mine.yaml")
    assert (exercise.course, exercise.paper) == ("Statistics 101", "a4")


def test_new_never_overwrites(cli):
    write("mine.yaml", "precious")
    assert "already exists" in cli("new", "mine.yaml").stderr
    assert "Did you mean 'used-cars'" in cli("new", "b.yaml", "--from", "used-car").stderr
    assert cli("new", "notes.txt").exit_code == 1
    assert (tree(), read("mine.yaml")) == (["mine.yaml"], "precious")


def test_the_default_is_latex_and_pdf_with_no_answer_on_the_sheet(cli):
    assert cli("build", "used-cars").exit_code == 0
    assert tree() == [f"out/{a}/used-cars.{b}" for a in ("keys", "sheets") for b in ("pdf", "tex")]
    key, sheet = (
        " ".join(pages(f"out/{kind}/used-cars.pdf")) + read(f"out/{kind}/used-cars.tex")
        for kind in ("keys", "sheets")
    )
    for answer in ("0.819", "2.05", "32.83", "24.63", "8.17", "too low"):
        assert answer in key
        assert answer not in sheet


def test_options_override_the_files_settings(cli):
    write("homework.yaml", EXERCISE + "course: Old\ndue: Monday\npaper: a4\n")
    cli("build", "homework.yaml", "--format", "pdf", "--course", "R&D #1", "--title", "Quiz 2")
    first = pages("out/sheets/homework.pdf")[0]
    assert all(each in first for each in ("R&D #1", "Quiz 2", "Monday")) and "Old" not in first
    assert round(PdfReader("out/sheets/homework.pdf").pages[0].mediabox.width) == 595
    cli("build", "homework.yaml", "--format", "text", "--short", "--decimal-comma")
    assert "32,83" in read("out/keys/homework.txt")
    assert "Σ" not in read("out/keys/homework.txt")


def test_a_class_set(build):
    result = build("--format", "pdf")
    assert "0 unchanged, 3 new" in result.stdout
    own = [f"{each}.{kind}" for each in ("0007", "0042", "ab9") for kind in ("pdf", "txt")]
    assert tree("out/sheets") == own
    assert tree("out/keys") == [*own, "answers.csv"]
    assert sorted(each.name for each in Path().iterdir()) == [
        *("class.csv", "homework.lock.json", "homework.yaml", "out")
    ]
    for kind in ("sheets", "keys"):
        leaves = []
        for each in ("0042", "0007", "ab9"):
            leaves += pages(f"out/{kind}/{each}.pdf")
            leaves += [""] * (len(leaves) % 2)
        assert pages(f"out/all-{kind}.pdf") == leaves
    for row in table():
        entry = students()[row["id"]]
        x, y = ([Fraction(each) for each in cells] for cells in (entry["x"][0], entry["y"]))
        slope = (6 * sum(a * b for a, b in zip(x, y, strict=True)) - sum(x) * sum(y)) / (
            6 * sum(a * a for a in x) - sum(x) ** 2
        )
        intercept = (sum(y) - slope * sum(x)) / 6
        found = [Fraction(row[key]) for key in ("slope", "intercept", "prediction@4")]
        assert found == [slope, intercept, intercept + 4 * slope]
        sheet = read(f"out/sheets/{row['id']}.txt")
        assert row["name"] in sheet and "6 cars" in sheet
        assert all(each in sheet for each in entry["y"])
        assert row["intercept"] in read(f"out/keys/{row['id']}.txt")


def test_solve_shows_the_issued_numbers(build, cli):
    build()
    cli("build", "homework.yaml", "--versions", 2, "--format", "text", "-o", "two")
    assert "Version B" in read("two/sheets/B.txt")
    wanted = (
        ("--student", "AB9", table()[2]),
        ("--version", "b", table("two/keys/answers.csv")[1]),
    )
    for option, name, row in wanted:
        printed = json.loads(cli("solve", "homework.yaml", option, name, "--format", "json").stdout)
        assert printed["quantities"]["intercept"]["value"] == row["intercept"]
    assert "Did you mean '0042'" in cli("solve", "homework.yaml", "--student", "42").stderr
    assert "no version 'C'" in cli("solve", "homework.yaml", "--version", "C").stderr
    assert "No numbers have been issued" in cli("solve", "used-cars", "--student", "1").stderr


def test_late_dropped_and_returning_students_change_no_one(build):
    build()
    before = students()
    result = build(
        "--format", "pdf", "--seed", 5, roster="id,name\nAB9,Ωμέγα\n0001,Late\n0042,Jo\n"
    )
    assert "2 unchanged, 1 new, 1 kept" in result.stdout
    assert "keys/0007.txt" in result.stderr and "seed '5' does not change" in result.stderr
    assert Path("out/sheets/0007.txt").exists()
    assert "Иванов" not in "".join(pages("out/all-sheets.pdf"))
    assert [row["id"] for row in table()] == ["AB9", "0001", "0042"]
    assert "3 unchanged, 0 new" in build(roster=ROSTER).stdout
    assert {each: students()[each] for each in before} == before


def test_the_rosters_order_has_no_say(cli):
    rows, found = [f"{each},Name" for each in range(12)], []
    for order in (rows, rows[::-1]):
        write("class.csv", "\n".join(["id,name", *order]))
        tutor.build("five-points", roster="class.csv", format="text", short=True)
        found.append(read("five-points.lock.json"))
        Path("five-points.lock.json").unlink()
    assert found[0] == found[1]


def test_the_lock_and_not_the_drawing_decides(build, monkeypatch):
    build()
    answers = table()
    monkeypatch.setattr("tutor.classroom.issuing.Drawer", None)
    assert "3 unchanged" in build().stdout
    assert table() == answers


@pytest.mark.parametrize(
    ("old", "new"),
    [("There are", "We saw"), ("to: 8", "to: 9"), ("[line", "[line: {points: 4}, r-squared")],
)
def test_harmless_edits_keep_the_numbers(build, old, new):
    build()
    before = students()
    write("homework.yaml", EXERCISE.replace(old, new))
    assert "3 unchanged, 0 new" in build("--style", "ap").stdout
    assert students() == before


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("n: 6", "n: 7", "'n: 7'"),
        ("from: 2, to: 8", "from: 4, to: 5", "'x' from 4 to 5"),
        ("28.7", "28.9", "the data"),
        ("title", "degree: 2\ntitle", "the model"),
        ("name: value", "name: value, possible: {max: 10}", "possible values"),
        ("predict: 4", 'update: {remove: "(2, 28.7)"}', "not in the data"),
    ],
)
def test_a_conflicting_edit_is_refused(build, cli, old, new, reason):
    build()
    before = read(LOCK), read("out/keys/0042.txt")
    write("homework.yaml", EXERCISE.replace(old, new))
    for result in (build(), cli("solve", "homework.yaml", "--student", "0042")):
        assert result.exit_code == 1
        assert reason in result.stderr and "delete homework.lock.json" in result.stderr
    assert (read(LOCK), read("out/keys/0042.txt")) == before


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: text.replace('"y": [', '"y": ["1", '), "damaged"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer"),
    ],
)
def test_an_unreadable_lock_is_never_replaced(build, damage, said):
    build()
    write(LOCK, damaged := damage(read(LOCK)))
    assert said in build().stderr
    assert read(LOCK) == damaged


def test_lost_leading_zeros_are_noticed(build):
    build()
    assert "issued to '0042'" in build(roster="id,name\n42,José\n").stderr


def test_an_interrupted_run_writes_nothing(build, monkeypatch):
    build()
    before = read(LOCK), tree()

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", interrupt)
        assert build(roster=ROSTER + "9,Late\n").exit_code == 1
    assert (read(LOCK), tree()) == before
    assert "3 unchanged, 1 new" in build().stdout


def test_simultaneous_runs_lose_no_one(build):
    runs = []
    for name in "ab":
        write(f"{name}.csv", "id\n" + "".join(f"{name}{each}\n" for each in range(8)))
        script = f"import tutor; tutor.build('homework.yaml', '{name}', roster='{name}.csv', "
        runs.append(subprocess.Popen([sys.executable, "-c", script + "format='text')"]))
    assert [run.wait() for run in runs] == [0, 0]
    rows = [row for name in "ab" for row in table(f"{name}/keys/answers.csv")]
    assert len({(row["slope"], row["intercept"]) for row in rows}) == len(students()) == 16


def test_a_lock_that_changes_under_a_run_is_left_alone(build, monkeypatch):
    monkeypatch.setattr(building.Press, "class_set", lambda *_: write(LOCK, "theirs") or {})
    assert "changed during this run" in build().stderr
    assert read(LOCK) == "theirs"


def test_several_exercises_make_one_assignment_with_a_lock_each(build, cli):
    Path("unit").mkdir()
    write("unit/second.yaml", EXERCISE.replace("28.7", "29.7"))
    build("unit/second.yaml", "commute-summary")
    assert {"unit/second.lock.json", "commute-summary.lock.json", LOCK.name} <= set(tree())
    row = table()[0]
    assert row["1.intercept"] != row["2.intercept"]
    again = tutor.solve(issued(tutor.load("commute-summary"), student="0042"))
    assert again["slope"] == Fraction(row["3.slope"])
    assert list(json.loads(LOCK.read_text("utf-8"))["students"]) == sorted(students())
    assert "name of its own" in build("homework.yaml").stderr


def test_a_column_names_its_part_only_where_two_values_share_a_key(build):
    parts = "[line, line, slope-interval, slope-interval: {alpha: 0.1}]"
    write("homework.yaml", EXERCISE.replace("[line, predict: 4]", parts))
    assert [each.column for each in questions([Solved(tutor.load("homework.yaml"))])] == [
        *("slope", "intercept") * 2,
        *("c.slope_ci_low", "c.slope_ci_high", "d.slope_ci_low", "d.slope_ci_high"),
    ]


def test_ids_stay_in_the_folder_and_names_stay_text(build):
    build("--decimal-comma", roster="id,name\n../../up,=1+1\nnul,@SUM(A1)\nC:\\x,-2\n")
    assert tree("out/sheets") == ["%2E.%2F..%2Fup.txt", "%6Eul.txt", "C%3A%5Cx.txt"]
    rows = table(delimiter=";")
    assert [row["name"] for row in rows] == ["'=1+1", "'@SUM(A1)", "'-2"]
    assert any("," in row["intercept"] for row in rows)


@pytest.mark.parametrize(
    ("more", "said"),
    [
        (("--versions", 2), "not both"),
        (("--format", "pfd"), "Did you mean 'pdf'"),
        (("--format", "json"), "no JSON"),
        (("--templates", "absent"), "not a folder"),
        (("-o", "class.csv"), "a file has that name"),
        (("class.csv",), "not an exercise"),
    ],
)
def test_bad_input_writes_nothing(build, more, said):
    result = build(*more)
    assert result.exit_code == 1 and said in result.stderr
    assert tree() == ["class.csv", "homework.yaml"]


def test_numbers_outlast_an_id_that_is_filled_in_later(cli):
    write("homework.yaml", EXERCISE)
    roster = "First name,Last name,ID number,Email address\nAna,Lee,{},ana@x.edu\nBo,Ek,7,b@x.edu\n"
    build = ("build", "homework.yaml", "--roster", "class.csv", "--format", "text")
    write("class.csv", roster.format(""))
    cli(*build)
    before = read("out/keys/answers.csv")
    write("class.csv", roster.format("0042"))
    assert "2 unchanged, 0 new" in cli(*build).output
    assert read("out/keys/answers.csv") == before
    slope = next(csv.DictReader(io.StringIO(before)))["slope"]
    write("answers.csv", f"name,id number,email,slope\nAna Lee,0042,ana@x.edu,{slope}\n")
    assert tutor.grade("homework.yaml", "answers.csv").papers[0].marks[0].earned > 0


def test_no_output_replaces_a_lock(cli):
    write("homework.yaml", EXERCISE)
    cli("build", "homework.yaml", "--versions", 1, "--format", "text")
    before = read(LOCK)
    assert cli("solve", "homework.yaml", "--format", "json", "-o", LOCK).exit_code
    assert read(LOCK) == before
