import json
import random
import re
from decimal import Decimal
from importlib.resources import files
from operator import mul
from pathlib import Path

import calculator
import pytest
from classroom.by_hand import draw_problem, key, to_digits, work

import tutor
from tutor.classroom.diagnosis.known import MISTAKES
from tutor.classroom.handouts import Solved
from tutor.classroom.mistakes import hidden
from tutor.classroom.questions import questions
from tutor.inputs.bundled import bundled_exercises


def verdicts(source, *answers, **options):
    return [each.verdict for each in tutor.check(source, answers, **options).values()]


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("slope=11/32", "correct"),
        ("slope=0.34", "correct"),
        ("slope=0.3438", "correct"),
        ("slope=0,344", "correct"),
        ("slope=3.4e-1", "correct"),
        ("β̂₁=0.34", "correct"),
        ("b1 ≈ .34", "correct"),
        ("beta1_hat=0.34", "correct"),
        ("intercept=-.125", "correct"),
        ("intercept=−0.13", "correct"),
        ("SSxx=51.2", "correct"),
        ("r2=89%", "correct"),
        ("ŷ(4)=1.25", "correct"),
        ("residual@6=0.0625", "correct"),
        ("residual@row2=0.4375", "correct"),
        ("slope=0.3", "too-coarse"),
        ("p_slope<0.05", "too-coarse"),
        ("p_slope<0.01", "unexplained"),
        ("intercept=-0.104", "rounded"),
        ("slope_margin=0.2223", "rounded"),
        ("slope=0.34471234", "unexplained"),
        ("slope=100/7", "unexplained"),
        ("slope=77.7", "unexplained"),
    ],
)
def test_verdicts(answer, verdict):
    assert verdicts("five-points", answer) == [verdict]


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        ("slope=0.0281", "square-of-sum"),
        ("slope=2.5882", "x-and-y-swapped"),
        ("slope=2.5882", "deviations-upside-down"),
        ("slope=2.9091", "ratio-upside-down"),
        ("slope=0.3269", "no-correction"),
        ("slope=0.3194", "undivided-correction"),
        ("intercept=3.725", "plus-in-intercept"),
        ("intercept=3.704", "plus-in-intercept"),
        ("r=0.0506", "no-root"),
        ("ms_error=0.15", "n-for-df"),
        ("ms_error=0.1875", "n-less-1-for-df"),
        ("ss_error=0", "unsquared-errors"),
        ("compared_ss_error@1=0", "unsquared-errors"),
        ("p_slope=0.008", "one-tail"),
    ],
)
def test_the_mistakes_on_five_points(answer, mistake):
    (checked,) = tutor.check("five-points", answer).values()
    assert (checked.verdict, checked.credit) == ("mistake", 0)
    assert mistake in checked.mistakes


def test_the_students_line_stands_beside_the_right_one():
    text = str(tutor.check("five-points", "intercept=-0.104"))
    assert "β̂₀ = ȳ − β̂₁x̄ = 1.8 − (0.34)(5.6) = −0.104" in text
    assert "β̂₀ = ȳ − β̂₁x̄ = 1.8 − (0.34375)(5.6) = −0.125" in text


def test_a_slip_is_charged_once_whatever_the_order():
    # With (Σx)² for Σx², SSxx is 627.2, and r is 17.6 / √(627.2 × 6.8).
    answers = "prediction@4=1.755", "r=0.2695", "y = 0.0281x + 1.643"
    assert sorted(verdicts("five-points", *answers)) == [*["follow-through"] * 3, "mistake"]


def test_work_follows_from_an_unexplained_answer():
    # 1.8 − 7.7734 × 5.6: the student kept a digit more than they wrote.
    assert verdicts("five-points", "slope=7.773", "intercept=-41.731") == [
        "unexplained",
        "follow-through",
    ]


def test_one_wrong_margin_is_charged_once():
    found = verdicts("five-points", "slope_ci=(-6.6333, 7.3208)")
    assert found[0] != "follow-through" == found[1]


def test_a_mistake_that_a_right_answer_rules_out_is_not_named():
    assert tutor.check("five-points", ["ss_xx=51.2", "slope=0.0281"])["slope"].mistakes == []


def test_an_unexplained_answer_names_what_to_check():
    report = tutor.check("five-points", ["ss_xy=17.6", "slope=77.7"])
    assert "Check SSxx next." in report["slope"].explanations[0]


def test_money_and_units():
    answers = "prediction@4=$24,630", "prediction@20=-8.17 thousand dollars", "slope=-$2,050"
    assert verdicts("used-cars", *answers) == ["correct"] * 3


def test_a_part_sets_the_digits():
    assert verdicts("used-cars", "r=-0.82") == ["too-coarse"]
    assert verdicts("used-cars", "r=-0.82", digits=2) == ["correct"]
    assert verdicts("height-weight", "prediction@67.0=144.7") == ["too-coarse"]


def test_rounding_to_zero_earns_nothing():
    report = tutor.check("five-points", ["slope=0", "intercept=-0.1"])
    assert [(e.verdict, 2 * e.credit) for e in report.values()] == [
        ("too-coarse", 0),
        ("too-coarse", 1),
    ]


def test_an_exercise_sets_its_own_credit(tmp_path):
    path = tmp_path / "own.yaml"
    path.write_text("x: {values: [2,2,6,8,10]}\ny: {values: [0,1,2,3,3]}\ncredit: {rounded: 0.75}")
    assert 4 * tutor.check(path, "intercept=-0.104")["intercept"].credit == 3


def test_reported_early_rounding():
    report = tutor.check(x=[5, 10, 15, 20], y=[-3.4, -0.5, 2.1, 5], answers="0.56x - 6.2")
    assert [each.credit for each in report.values()] == [1, 1]


def test_reported_wrong_cell():
    data = {"x": [155, 127, 113], "y": [0.116142, 0.077622, 0.058267]}
    report = tutor.check(answers="Σx²=42123", **data)
    assert "wrong-cell" in report["sum_xx"].mistakes
    assert "it would make SSxx negative" in report["sum_xx"].explanations[-1]
    assert "Σx² = 52923" in str(report)


def test_reported_slope_squared():
    report = tutor.check(given="r=-0.75 slope=-0.62", answers="r_squared=0.3844")
    assert report["r_squared"].mistakes == ["slope-for-r"]
    assert "0.5625" in str(report)


def test_reported_edge_of_tolerance():
    stated = {"given": "slope=2 intercept=37.8", "tolerance": "0.2"}
    assert verdicts(None, "prediction@4=46.0", **stated) == ["correct"]
    assert verdicts(None, "prediction@4=46.01", **stated) != ["correct"]


def test_reported_ties_and_rounding_twice():
    assert verdicts(None, "slope=0.13", x=[0, 1, 2], y=[0, 0.1, 0.25], digits=2) == ["correct"]
    report = tutor.check(x=[0, 11, 22], y=[0, 1, 1], digits=3, answers="slope=0.046")
    assert report["slope"].verdict != "correct"


def test_a_large_offset_loses_no_digits():
    x = [10**9 + each for each in (2, 2, 6, 8, 10)]
    report = tutor.check(x=x, y=[0, 1, 2, 3, 3], answers={"slope": "2.9091"})
    assert report["slope"].mistakes == ["ratio-upside-down"]


def test_a_table_that_skips_rows():
    # With 46 degrees of freedom the row for 40 gives 2.021, where t is 2.0129.
    report = tutor.check(given="n=48 slope=3 se_slope=0.75", answers="slope_margin=1.51575")
    assert report["slope_margin"].verdict == "rounded"


@pytest.mark.parametrize("answer", ["r=1.2", "ss_xx=-51", "s=-0.5", "p_slope=1.3", "r_squared=89"])
def test_impossible_values(answer):
    (checked,) = tutor.check("five-points", answer).values()
    assert "impossible" in checked.explanations[-1]


@pytest.mark.parametrize("y", ["2 4 6", "5 5 5", "1 0 1"])
@pytest.mark.parametrize("value", ["0", "3.7", "-1e100", "1e-100", "1/3"])
def test_degenerate_data_and_extreme_answers(y, value):
    answers = dict.fromkeys(("ss_xy", "slope", "intercept", "ss_error", "s", "prediction@2"), value)
    report = tutor.check(x="1 2 3", y=y, answers=answers)
    solution = tutor.solve(x="1 2 3", y=y)
    assert str(report).count("[") == len(answers)
    if value == "0":
        assert all((report[key].verdict == "correct") == (solution[key] == 0) for key in answers)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("slop=1", "Did you mean 'slope'"),
        ("slope=abc", "is not a number"),
        ("slope=", "is blank"),
        ("0.34", "does not say which quantity"),
        ("prediction=3", "prediction@1"),
        ("t=4.9", "could mean"),
        ("residual@2=1", "residual@row1 or residual@row2"),
        ("residual@3=1", "No observation has x = 3"),
        ("y = x^2", "is not a straight line"),
        ("slope=" + "1" * 2000, "limit"),
        ("slope=__import__('os')", "is not a number"),
    ],
)
def test_bad_answers_are_refused(cli, answer, message):
    result = cli("check", "five-points", "--answer", answer)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_json(cli):
    answers = "--answer", "b1=0.0281", "--answer", "prediction@67=9"
    found = json.loads(cli("check", "five-points", *answers, "--format", "json").stdout)["answers"]
    assert list(found) == ["slope", "prediction@67"]
    assert (found["slope"]["verdict"], found["slope"]["exact"]) == ("mistake", "11/32")
    assert found["slope"]["explanations"][0].startswith("The square of the sum")


@pytest.mark.parametrize("name", bundled_exercises())
def test_every_bundled_answer_can_be_checked(name):
    solution = tutor.solve(name)
    keys = {each.column for each in questions([Solved(solution.exercise)])}
    right = {key: Decimal(f"{float(solution[key]):.11g}") for key in keys if key in solution}
    assert set(verdicts(name, *(f"{k}={v}" for k, v in right.items()))) == {"correct"}
    report = tutor.check(name, {key: -value for key, value in right.items() if value})
    assert not {"correct", "rounded"} & {each.verdict for each in report.values()}
    assert "wrong sign" in " ".join(str(report).split())


def test_every_mistake_has_its_sentence():
    words = (files("tutor.templates") / "feedback" / "mistakes.j2").read_text("utf-8")
    assert [each.name for each in MISTAKES if f'"{each.name}"' not in words] == []


def test_data_that_hides_a_mistake(tmp_path):
    def hiding(x):
        path = tmp_path / "hides.yaml"
        parts = "digits: 3\nparts: [correlation, line]"
        path.write_text(f"x: {{values: {x}}}\ny: {{values: [3, 4, 8, 9]}}\n{parts}")
        return hidden(tutor.load(path))

    # Where x̄ is 0, adding the slope times it does no harm. Swapping x and y never changes r.
    assert "plus-in-intercept" in hiding([-3, -1, 1, 3])
    assert hiding([1, 2, 3, 7]) == []


@pytest.mark.parametrize("style", ["shafer-zhang", "penn-state", "ap", "triola"])
def test_the_lines_of_feedback_check_on_a_calculator(style):
    draw, checked = random.Random(style), 0
    habits = [
        {"keep": lambda name, value: float(to_digits(value, 4))},
        {"wrong": {"ss_xx": lambda v: v["sum_xx"]}},
        {"wrong": {"t_critical": lambda v: 1.96, "intercept": lambda v: v["mean_y"] / 3}},
        {"wrong": {"sum_xy": lambda v: sum(map(mul, v["x"], v["y"])) - 10}},
    ]
    for habit in habits:
        x, y, at = draw_problem(draw)
        worked = work(x, y, at, **habit)
        names = ("slope", "intercept", "r", "s", "slope_ci_low", "pi_high")
        answers = {key(e, at): to_digits(worked[e], 4) for e in names if e in worked}
        for statement in calculator.from_text(
            str(tutor.check(None, answers, x=x, y=y, style=style))
        ):
            faults, links = calculator.faults(statement)
            assert faults == [], statement
            checked += links
    assert checked > 20


def verdicts_of(source, answers, **options):
    report = tutor.check(source, answers, **options)
    return {
        key: each["verdict"] for key, each in json.loads(report.render("json"))["answers"].items()
    }


@pytest.mark.parametrize("text", ["0.12 to 0.57", "0.12-0.57", "(0.57, 0.12)", "0.3438 ± 0.2224"])
def test_intervals_as_students_write_them(text):
    # The book's interval is 0.3438 ± 0.2224, and the exact one (0.12137, 0.56613).
    found = verdicts_of("five-points", {"slope_ci": text})
    assert found["slope_ci_low"] == "correct"
    assert found["slope_ci_high"] in ("correct", "rounded")


@pytest.mark.parametrize(
    ("key", "text", "verdict"),
    [
        ("p_slope", "0.01 < p < 0.02", "too-coarse"),
        ("p_slope", "> 0.05", "unexplained"),
        ("p_intercept", "p > 0.2", "too-coarse"),
    ],
)
def test_p_values_read_from_a_table(key, text, verdict):
    assert verdicts_of("five-points", {key: text}) == {key: verdict}


def test_an_interval_at_the_wrong_level_is_named():
    report = tutor.check("five-points", {"slope_ci": "(0.1214, 0.5661)"}, alpha="0.10")
    assert "wrong-level" in report["slope_ci_low"].mistakes
    assert report["slope_ci_high"].verdict == "follow-through"


def test_a_lost_sign_in_r_does_not_excuse_a_mistake_made_with_the_right_slope():
    report = tutor.check("used-cars", {"r": "0.819", "slope": "-2.05", "intercept": "16.43"})
    assert report["intercept"].mistakes == ["plus-in-intercept"]


@pytest.mark.parametrize(
    ("name", "answer", "verdict"),
    [
        ("prediction@4", "$24.6k", "correct"),
        ("prediction@4", "24.63 thousand dollars", "correct"),
        ("prediction@4", "24.63 million", "unexplained"),
        ("slope", "-28.7/14 = -2.05", "correct"),
        ("slope_ci", "-3.22 < β < -0.88", "correct"),
    ],
)
def test_multiples_working_and_inequalities_are_read(name, answer, verdict):
    report = json.loads(tutor.check("used-cars", {name: answer}).render("json"))
    assert {each["verdict"] for each in report["answers"].values()} == {verdict}


@pytest.mark.parametrize(
    ("problem", "answer", "mistake"),
    [
        ({"given": "slope=-2 intercept=30 r2=0.64"}, {"r": "0.8"}, "lost-sign"),
        ({"given": "slope=-2 intercept=30 r2=0.64"}, {"r": "-0.64"}, "r-squared-for-r"),
        # Σd² is 4.5, so the shortcut gives 1 − 27/336.
        (
            {"x": range(1, 8), "y": [3, 3, 3, 5, 4, 7, 7]},
            {"spearman": "0.9196"},
            "shortcut-with-ties",
        ),
    ],
)
def test_slips_with_a_correlation(problem, answer, mistake):
    assert tutor.check(answers=answer, **problem)[next(iter(answer))].mistakes == [mistake]


def test_amounts_are_accepted_as_the_key_prints_them(cli):
    Path("a.yaml").write_text(
        "digits: 3\nx: {unit: euros, scale: 100, values: [1, 2, 4, 8]}\n"
        "y: {unit: euros, scale: 100, values: [31, 38, 44, 59]}\n"
        "parts: [{update: {remove: '(2, 38)'}}, {predict: 5}, {x-on-y: {at_y: 50}}]",
        "utf-8",
    )
    cli("build", "a.yaml", "--format", "text")
    key = " ".join(Path("out/keys/a.txt").read_text("utf-8").split())
    y, x = re.findall(r"is about (€[\d,.]*\d)", key)[:2]
    report = tutor.check("a.yaml", {"prediction@5": y, "reverse_prediction@50": x})
    assert {report[each].verdict for each in ("prediction@5", "reverse_prediction@50")} == {
        "correct"
    }
    assert key.count("Use the original data.") == 2
