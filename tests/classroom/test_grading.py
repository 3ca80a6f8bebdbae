import csv
from pathlib import Path

import pytest

import tutor
from tutor.classroom.accepted import also_accepted
from tutor.classroom.handouts import Solved
from tutor.inputs.bundled import bundled_exercises

ROSTER = "id,name\n0042,Ada\n0043,Ben\n0044,=Cy\n"


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def graded(cli, text, *arguments, exercise="five-points"):
    Path("answers.csv").write_text(text, "utf-8")
    result = cli("grade", exercise, "answers.csv", "-o", "grades.csv", *arguments)
    assert result.exit_code == 0, result.stderr
    return table("grades.csv"), " ".join(result.stdout.split())


@pytest.fixture
def issued(cli):
    Path("class.csv").write_text(ROSTER)
    cli("build", "used-cars", "--roster", "class.csv", "--format", "text", "--short")
    return table("out/keys/answers.csv")


def test_averages_at_the_foot_are_no_students(cli):
    rows, summary = graded(
        cli,
        "id,name,slope,intercept\nmean,Ada,0.34,-0.125\nsd,Soma,0.34,-0.125\n"
        "Total,,0.68,-0.25\n,Class average,0.32,-0.125\nSD,,0,0\n",
    )
    assert [each["status"] for each in rows] == ["incomplete"] * 2 + ["summary"] * 3
    assert "(b) 3 of 3" in summary and "Total (line 4)" in summary
    assert "Commonest" not in summary


def test_a_guessed_slip_must_not_contradict_another_answer():
    report = tutor.check("five-points", {"slope": "0.64", "intercept": "-0.225"})
    assert report["slope"].verdict == "unexplained"


def test_points_feedback_and_commonest_mistakes(cli):
    rows, summary = graded(
        cli,
        "id,slope,intercept,ss_error,compared_ss_error@1\n"
        "a,11/32,-.125,0.75,2\n"
        "b,2.9091,-14.491,0.75,2\n"
        "c,2.91,-0.1,,two\n"
        "d,,,,\n",
    )
    assert [(e["b"], e["c"], e["d"], e["total"], e["status"]) for e in rows] == [
        ("3", "2", "2", "7", "graded"),
        ("1.5", "2", "2", "5.5", "graded"),
        ("0.75", "0", "0", "0.75", "unreadable"),
        ("0", "0", "0", "0", "blank"),
    ]
    assert {(each["a"], each["out_of"]) for each in rows} == {("teacher", "7")}
    assert "upside down" in rows[1]["feedback"]
    assert "“two” cannot be read" in rows[2]["feedback"]
    assert "2 students: The ratio is upside down." in summary
    assert "With no answers: d (line 5)." in summary


def test_each_student_is_graded_against_their_own_numbers(cli, issued):
    ada, ben, _ = (",".join(list(row.values())[2:]) for row in issued)
    header = ",".join(name for name in issued[0] if name != "name")
    text = f"{header}\n42,{ada}\n0043,{ada}\n0043,{ben}\n=1+1,{ada}\n,{ada}\n"
    rows, summary = graded(cli, text, exercise="used-cars")
    assert [e["status"] for e in rows] == ["graded", "repeated", "repeated", "unknown", "unknown"]
    assert [e["id"] for e in rows] == ["0042", "0043", "0043", "'=1+1", ""]
    assert [e["total"] == "8" for e in rows] == [True, False, True, False, False]
    assert rows[3]["total"] == ""
    assert "not in the table: 0044." in summary


@pytest.mark.parametrize("name", bundled_exercises())
def test_the_table_of_right_answers_earns_full_marks(cli, name):
    cli("build", name, "--versions", 1, "--format", "text", "--short")
    (row,) = tutor.grade(name, "out/keys/answers.csv").rows
    assert (row["status"], row["total"], row["feedback"]) == ("graded", row["out_of"], "")


def test_several_exercises(cli):
    both = "five-points", "used-cars"
    cli("build", *both, "--versions", 2, "--format", "text", "--short")
    rows = tutor.grade(both, "out/keys/answers.csv").rows
    assert [(row["1b"], row["2c"], row["total"]) for row in rows] == [("3", "3", "15")] * 2


def test_lines_symbols_and_steps_on_the_way(cli):
    text = "id,SSxx,line,SSE,comment\na,88.8,y = 0.1982x + 0.690,3.312,hello\n"
    (row,), summary = graded(cli, text)
    assert (row["b"], row["c"]) == ("3", "2")
    assert "follows from your SSxx" in row["feedback"]
    assert "were not used: comment." in summary
    assert "counted as blank: compared_ss_error@1." in summary


def test_feedback_files_stay_in_their_folder(cli):
    graded(cli, "id,slope\n../a,2.9091\n../a,0.34\n,1\n", "--feedback", "notes")
    texts = [each.read_text("utf-8") for each in Path("notes").iterdir()]
    assert len(texts) == 3
    assert sum("51.2 / 17.6 ≈ 2.9091" in each for each in texts) == 1


@pytest.mark.parametrize(
    ("text", "output", "message"),
    [
        ("id,slope\na,1\n", "answers.csv", "would replace the input"),
        ("id,slope\na,1\n", "grades.xlsx", "written as CSV"),
        ("id,name\na,Ada\n", "grades.csv", "no column of answers"),
        ("id,slope\n", "grades.csv", "0 rows"),
    ],
)
def test_refusals_write_nothing(cli, text, output, message):
    Path("answers.csv").write_text(text)
    result = cli("grade", "five-points", "answers.csv", "-o", output, "--feedback", "notes")
    assert message in result.stderr
    assert [(e.name, e.read_text()) for e in Path().iterdir()] == [("answers.csv", text)]


def test_the_key_lists_fair_roundings(cli):
    cli("build", "height-weight", "--format", "text", "--short")
    key = " ".join(Path("out/keys/height-weight.txt").read_text("utf-8").split())
    assert "144.68" in key
    assert "prediction at 67: 144.69" in key
    assert "accept" not in Path("out/sheets/height-weight.txt").read_text("utf-8")


@pytest.mark.parametrize("name", bundled_exercises())
def test_what_a_key_accepts_earns_full_credit(name):
    exercise = tutor.load(name)
    for step in Solved(exercise).parts:
        for quantity, numbers in also_accepted(step):
            for number in numbers:
                answer = f"{float(number.value):.{number.places}f}"
                assert tutor.check(exercise, {quantity.key: answer})[quantity.key].credit == 1


def test_a_copied_paper_is_pointed_out(cli):
    Path("class.csv").write_text("id\nann\nbob\ncy\n")
    cli("build", "delivery-times", "--roster", "class.csv", "--format", "text")
    header, ann, bob, _ = Path("out/keys/answers.csv").read_text("utf-8-sig").splitlines()
    Path("answers.csv").write_text("\n".join([header, ann, bob, ann.replace("ann", "cy")]))
    said = " ".join(
        cli("grade", "delivery-times", "answers.csv", "-o", "grades.csv").output.split()
    )
    assert "check these rows yourself: cy (line 4) has those of ann." in said


def test_zeros_and_repeats_earn_nothing_and_name_no_mistake(cli):
    text = "id,r,slope,intercept,prediction@4,prediction@20\na,0,0,0,0,0\nb,,1,1,,\n"
    rows, summary = graded(cli, text, exercise="used-cars")
    assert [each["total"] for each in rows] == ["0", "0"]
    assert "Commonest" not in summary
