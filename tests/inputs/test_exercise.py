import pytest
from sympy import Rational

import tutor

DATA = "x: {values: [1, 2, 4]}\ny: {values: [2, 3, 7]}\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="exercise.yaml", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "text",
    [
        "x: [1.5, 2.5, 3.5]\ny: [2, 3, 5]",
        "X:\r\n\tValues: [1,5; 2,5; 3,5]\r\nY:\r\n\tValues: 2 3 5\r\n",
        "---\nx:\n  values: 1,5; 2,5; 3,5\ny:\n  values:\n    - 2\n    - 3\n    - 5\n",
        "x: [1.5, 2.5, 9, 3.5]\ny: [2, 3, NA, 5]",
        "given: n=3 sum_x=7.5 sum_y=10 sum_xx=20.75 sum_xy=28",
        "data: rows.csv\nx: {column: A}\ny: b",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_ways_to_write_one_problem(saved, text, encoding):
    saved("b;a\n2;1,5\n3;2,5\n5;3,5\n", "rows.csv")
    solution = tutor.solve(saved(text, encoding=encoding))
    assert (solution["slope"], solution["intercept"]) == (Rational(3, 2), Rational(-5, 12))
    assert "[Step 7]" in str(solution)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DATA + "titel: A", "line 3: Unknown key 'titel'. Did you mean 'title'?"),
        (DATA + "parts:\n  - line\n  - predikt: 4", "line 5: .*Did you mean 'predict'?"),
        (DATA + "parts:\n  - line:\n      digit: 2", "line 5: .*Did you mean 'digits'?"),
        (DATA + "parts: [predict]", "line 3: .*needs 'at'"),
        (DATA + "parts: [{predict: soon}]", "line 3: 'soon' is not a number"),
        (DATA + "parts: [{residual: 3}]", "No observation has x = 3"),
        (DATA + "style: pen-state", "line 3: .*Did you mean 'penn-state'?"),
        (DATA + "title: A\ntitle: B", "line 4: The key 'title' is given twice"),
        (DATA + "story: a: b", "line 3: This is not valid YAML"),
        (DATA + "given: {n: 3}", "in one way"),
        ("x: [1, 2]\ny: [1, two]", "line 2.*'two' is not a number"),
        ("x: [1,5, 2,5]\ny: [3,5, 4,5]", "may be one number or two"),
        ("", "holds nothing"),
        ("x: " + "[" * 30 + "]" * 30, "nested more than"),
        ("a: &a [1, 1]\n" + "".join(f"a{i}: &a [*a, *a]\n" for i in range(40)), "aliases"),
        ("# " + "x" * 1_000_000, "1 MB"),
    ],
    ids=lambda text: text[-24:],
)
def test_a_bad_file_gets_its_line_and_the_nearest_key(saved, text, message):
    with pytest.raises(tutor.TutorError, match=message):
        tutor.solve(saved(text))


def test_an_authors_text_is_never_a_template_or_a_control_code(saved):
    story = 'story: "{{ 7 * 7 }} {% if %} {n.__class__} \\e[2J \\x020\\x03 of {n}"'
    text = str(tutor.solve(saved(DATA + story)))
    assert text.startswith("{{ 7 * 7 }} {% if %} {n.__class__} 0 of 3\n")


def test_a_style_file_changes_symbols_methods_and_terms(saved):
    style = "extends: ap\nmethods: [sums, slope-first]\nsymbols: {slope: m, intercept: c}\n"
    saved(style + "terms: {line: trend line}", "mine.yaml")
    text = tutor.solve(saved(DATA + "style: mine.yaml")).render(steps=7)
    assert "m = (nΣxy − (Σx)(Σy)) / (nΣx² − (Σx)²)" in text
    assert "The trend line ŷ = mx + c is" in text


@pytest.mark.parametrize(
    ("style", "message"),
    [
        ("symbols: {slop: m}", "line 1: .*Did you mean 'slope'?"),
        ("steps: [line]", "seventh step must be 'line'"),
        ("symbols: {slope: '\\input{x}'}", "Cannot read the symbol"),
    ],
)
def test_a_bad_style_file_is_refused(saved, style, message):
    with pytest.raises(tutor.TutorError, match=message):
        tutor.solve("five-points", style=saved(style, "mine.yaml")).render()


@pytest.mark.parametrize(
    ("style", "phrase"),
    [
        ("penn-state", "b₁ = Σ(xᵢ − x̄)(yᵢ − ȳ) / Σ(xᵢ − x̄)² = 17.6 / 51.2"),
        ("ap", "b = r·(sy / sx)"),
        ("a-level", "y = −0.125 + 0.344x"),
        ("triola", "= ((5)(68) − (28)(9)) / ((5)(208) − (28)²)"),
        ("triola", "the critical value 0.8783"),
        ("openstax", "a residual beyond ±2s"),
    ],
)
def test_a_bundled_style_keeps_its_books_habits(style, phrase):
    assert phrase in " ".join(tutor.solve("five-points", style=style).render(steps="all").split())


def test_a_number_sign_in_text_is_no_comment(saved):
    text = "story: Ωμέγα # remark\ntitle: Homework #3, part b # remark\ndigits: 2 #2 will do\n"
    problem = tutor.load(saved(text + DATA)).problem
    assert (problem.story, problem.title) == ("Ωμέγα", "Homework #3, part b")


def test_a_level_of_confidence_is_not_taken_for_alpha(saved):
    with pytest.raises(tutor.TutorError, match="level of confidence"):
        tutor.load(saved(DATA + "parts: [{slope-interval: {alpha: 0.95}}]"))
