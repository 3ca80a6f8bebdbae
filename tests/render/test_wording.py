"""Sentences: the traps of statistical wording, and data for which a step does not exist."""

import re

import pytest
from sympy import Rational

import tutor
from tutor.inputs.bundled import bundled_exercises
from tutor.regression import catalogue
from tutor.styles import style_names


def said(source=None, steps="all", **options):
    return " ".join(tutor.solve(source, **options).render(steps=steps, figures=False).split())


@pytest.fixture
def exercise(tmp_path):
    def words(x="name: time", y="name: mass", values="[1, 3, 4, 8]", steps="all", **options):
        path = tmp_path / "exercise.yaml"
        path.write_text(f"x: {{{x}, values: [0, 1, 2, 3]}}\ny: {{{y}, values: {values}}}", "utf-8")
        return said(path, steps, **options)

    return words


@pytest.mark.parametrize(
    ("x", "y", "phrase"),
    [
        ("name: age, unit: years", "name: mass", "each increase of 1 year in age"),
        ("name: size, unit: inches", "name: mass", "each increase of 1 inch in size"),
        ("name: age, unit: years", "name: mass", "When age is 1.5 years"),
        ("name: t", "name: share, unit: percent", "increases by 2.2 percentage points"),
        ("name: t", "name: share, unit: '%'", "the predicted share is 4%"),
        ("name: t", "name: cost, unit: euros, scale: 1000000", "2.2 million euros (€2,200,000)"),
        ("name: t", "name: pay, unit: pounds, symbol: £, scale: 1000", "(£2,200)"),
        ("name: t", "name: weekly sales", "the average weekly sales increase by 2.2"),
        ("name: visits, plural: true", "name: mass", "As visits increase, mass tends"),
        ("name: t", "name: cost of sales", "the predicted cost of sales is 4"),
        ("name: t", "name: herd, unit: sheep, scale: 100", "increases by 220 sheep"),
    ],
)
def test_units(exercise, x, y, phrase):
    assert phrase in exercise(x, y, at="1.5")


def test_a_fall_is_a_decrease_and_about_means_rounded(exercise):
    assert "decreases by 2.2." in exercise(values="[8, 4, 3, 1]")
    assert "decreases by about 2." in exercise(values="[8, 4, 3, 1]", digits=0)


def test_a_zero_slope_is_no_linear_trend(exercise):
    text = exercise(values="[1, 5, 5, 1]")
    assert "horizontal and shows no linear trend" in text
    assert "no relationship" not in text
    assert "ŷ = 3 " in text


def test_the_ends_of_the_range_are_inside(exercise):
    text = exercise(at=[0, 3], steps="8,10")
    assert "extrapolation" not in text
    assert "Since 0 is within the range of the data, it has a meaning" in text
    assert "extrapolation" in exercise(at="3.001", steps=10)


def test_impossible_needs_the_authors_bound(exercise):
    assert "impossible" not in exercise(at=-9)
    text = exercise(y="name: mass, possible: {min: 1}", at=0, steps=10)
    assert "impossible, since mass cannot be below 1" in text
    assert "extrapolation" not in text


def test_perfect_means_exactly(exercise):
    text = exercise(values="[0, 1000000, 2000000, 3000001]")
    assert "perfect" not in text
    assert "100.00%" not in text


@pytest.mark.parametrize(
    ("x", "y", "phrases"),
    [
        ("1 2", "3 1", ["ŷ = −2x + 5", "No degrees of freedom"]),
        ("1 2 3", "2 4 6", ["ŷ = 2x ", "association is perfect", "divide by 0 and is undefined"]),
        ("1 2 3", "5 5 5", ["ŷ = 5 ", "correlation is undefined", "no variation to explain"]),
        ("1 2 3", "1 2 4", ["needs at least 4 points"]),
        ("1 2 3", "2 3 4", ["ŷ = x + 1"]),
        ("1 1 1 5", "1 2 3 9", ["leverage 1", "row 4 (5, 9)"]),
    ],
)
def test_degenerate_data_gets_its_steps_and_a_reason_for_the_rest(x, y, phrases):
    text = said(x=x, y=y, at=2, compare="x")
    assert re.findall(r"\[Step (\d+)\]", text) == [str(number) for number in range(1, 17)]
    assert [phrase for phrase in phrases if phrase not in text] == []
    for style in style_names():
        everything = tutor.solve(x=x, y=y, at=2, style=style).render(steps="all,spearman,x-on-y")
        assert not re.search(r"nan|zoo|None", everything)


def test_a_large_offset_keeps_its_slope_and_its_ticks():
    solution = tutor.solve(x=[10**9 + each for each in (2, 2, 6, 8, 10)], y=[0, 1, 2, 3, 3])
    assert solution["slope"] == Rational(11, 32)
    assert re.search(r"1000000005 +1000000010", solution.render(steps=1))


def test_a_line_through_the_origin_may_lose_to_another():
    text = said(x="1 2 3", y="11 12 13", through_origin=True, compare="x + 10")
    assert "This line fits better" in text
    assert "uncentred" in text


def test_an_exact_curve_is_a_perfect_fit_despite_its_logarithms():
    text = said(x="1 2 3 4", y="6 12 24 48", transform="exponential")
    assert "the fit is perfect" in text
    assert "multiplied by about 2.0000" in text


@pytest.mark.parametrize("name", bundled_exercises())
def test_no_bundled_exercise_falls_into_a_trap(name):
    for style in style_names():
        text = said(name, None, style=style) + " " + said(name, style=style)
        traps = (
            r"\bcauses?\b|\baccept|creases by (about )?−|\b1 (years|hours)|[a-z] [.,] |\.\.|\{\w+\}"
        )
        assert re.findall(traps, text) == []


def test_the_bundled_exercises_use_every_kind_of_part():
    problems = [tutor.load(name).problem for name in bundled_exercises()]
    asked = {part.kind for problem in problems for part in problem.parts}
    # These are asked within a step that is itself a part, or only the rstat style has them.
    within = {kind for kinds in catalogue.COMPOSED.values() for kind in kinds} | {"test-plot"}
    assert set(catalogue.NAMES) - asked <= within
    assert asked >= {*catalogue.COMPOSED, "slope-test", "r-squared", "prediction-interval"}
    assert {problem.family for problem in problems} == {"line", "origin", "matrix", "transformed"}


def test_a_residual_of_a_curve_is_on_the_original_scale():
    solution = tutor.solve(x="0 1 2 3 4", y="90 61 38 26 15", transform="exponential", at=2)
    (passage,) = solution.steps("residual")[0].passages
    found = float(passage.derivation[passage.asked[0]])
    assert found == pytest.approx(38 - float(solution["prediction@2"]))
    assert "The initial value A ≈" in " ".join(solution.render(steps=8).split())


def test_a_point_within_every_range_can_be_extrapolation():
    data = {"x": [[1, 2, 3, 4, 5, 6], [3, 1, 4, 1, 5, 9]], "y": [4, 6, 11, 9, 16, 21]}
    assert "hidden extrapolation" in said(**data, at="1,9", steps=10)
    assert "extrapolation" not in said(**data, at="6,9", steps=10)


def test_a_p_value_never_prints_on_the_wrong_side_of_alpha():
    assert "≈ 0.052 " in said(given="n=30 r=0.358", digits=2, steps="rho-test")


def test_bounds_on_x_are_heeded(exercise):
    text = exercise(x="name: share, possible: {max: 3}", at=4, at_y=20, steps="10,x-on-y")
    assert text.count("impossible, since share cannot be above 3") == 2


@pytest.mark.parametrize("fault", ["{{ nothing.here }}", "{% if %}", "{{ val('slop') }}"])
def test_a_fault_in_a_users_template_is_placed(tmp_path, fault):
    (tmp_path / "steps").mkdir()
    (tmp_path / "steps" / "means.j2").write_text(
        f"{{% macro solution() %}}\n\n{fault}\n{{% endmacro %}}"
    )
    with pytest.raises(tutor.TutorError, match=r"means\.j2, line 3"):
        tutor.solve("five-points", templates=tmp_path).render(steps=3)


def test_figures_hold_at_the_edges():
    one_free_point = tutor.solve(x="1 0", y="5 5", through_origin=True)
    assert "normal score" in one_free_point.render(steps="diagnostics")
    assert "rejection region" in tutor.solve(x="1 2 3", y="1 2 4", alpha="1e-90").render(steps=12)


def sheet_of(tmp_path, text):
    (tmp_path / "a.yaml").write_text(text, "utf-8")
    built = tutor.build(tmp_path / "a.yaml", tmp_path, format="text")
    return " ".join((tmp_path / "sheets/a.txt").read_text("utf-8").split()), built.notes


def test_a_sheet_asks_for_all_that_is_graded(tmp_path):
    data = "x: [1, 2, 4, 5, 8]\ny: [2, 3, 9, 12, 30]\n"
    sheet, _ = sheet_of(tmp_path, data + "degree: 2\nparts: [r-squared, f-test]")
    assert "degree 2" in sheet and "adjusted" in sheet and "statistic and its p-value" in sheet
    sheet, _ = sheet_of(tmp_path, data + "transform: power\nparts: [correlation]")
    assert "u = ln(x) and v = ln(y)" in sheet and "r between u and v" in sheet
    sheet, _ = sheet_of(tmp_path, data + "parts: [{compare: {line: 4x - 3, at: 6}}]")
    assert "given line to predict y when x = 6" in sheet


def test_too_few_digits_mislead_no_one(tmp_path):
    x, y = [2560, 2895, 3175, 3450, 3680, 3985, 4200, 2750], [34, 31, 29, 27, 24, 23, 20, 33]
    # scipy gives the slope as -0.008402, within (-0.009256, -0.007547).
    assert "between 0.008 and 0.009" in said(x=x, y=y, digits=2, steps="slope-interval")
    _, notes = sheet_of(tmp_path, f"x: {x}\ny: {y}\ndigits: 2\nparts: [line]")
    assert "slope in part (a) rounds to -0.01" in notes[0]
    assert "≈ 0.999999" in said(x=[1, 2, 3, 4], y=[1000, 2001, 3000, 4001], steps=5)


@pytest.mark.parametrize("transform", ["power", "logarithmic"])
def test_the_constant_of_a_curve_is_its_value_at_1(transform):
    words = said(x=[2, 4, 8], y=[3, 6, 13], transform=transform, steps="interpret-intercept")
    assert "value when x = 1" in words and "does not include 1" in words


def test_a_book_that_tests_r_first_says_when_the_line_is_unfounded():
    given = "n=40 slope=0.92 intercept=-73.9 mean_y=76.3 r="
    assert "than the mean ȳ = 76.3" in said(given=given + "0.202", style="triola", at=180)
    assert "than the mean" not in said(given=given + "0.8", style="triola", at=180)


def test_a_users_symbols_carry_through(tmp_path):
    (tmp_path / "s.yaml").write_text("extends: a-level\nsymbols: {slope: a, intercept: c}")
    words = said("five-points", "slope-test,x-on-y", style=tmp_path / "s.yaml")
    assert "/ SE(a)" in words and "c′ = x̄ − d′" in words
