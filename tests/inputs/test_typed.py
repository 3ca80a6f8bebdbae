import random
from decimal import Decimal
from fractions import Fraction

import pytest
from sympy import Rational

from tutor.errors import TutorError
from tutor.inputs.typed import read_pairs, read_values

WHERE = ("--x", "--y")

TWO_TWO_SIX = ["2,2,6", "2 2 6", "2, 2, 6", "2;2;6", "2\t2\t6", "2\n2\n6\n", "2,2,6,"]
TWO_TWO_SIX += [
    "2 , 2 , 6",
    "[2, 2, 6]",
    "c(2,2,6)",
    "np.array([2, 2, 6])",
    "(2 2 6)",
    "2, 2 6",
    "2,\n2,\n6",
]


def values(column):
    return [number.value for number in column.numbers()]


def exact(text):
    return [Rational(word) for word in text.split()]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *((text, "2 2 6") for text in TWO_TWO_SIX),
        ("1,5;2,5;3,5", "1.5 2.5 3.5"),
        ("1,5 2,5 3,5", "1.5 2.5 3.5"),
        ("1,125; 2,250; 3", "1.125 2.25 3"),
        ("1,200, 1,500, 900", "1200 1500 900"),
        ("$1,200,$1,500,$5", "1200 1500 5"),
        ("100,200,300", "100 200 300"),
        ("1/3,-2,1e2", "1/3 -2 100"),
        ("1 1/2, 2, 3", "3/2 2 3"),
        (["1,234", "2,5", "3"], "1.234 2.5 3"),
        (["1,234", "2.5", "3"], "1234 2.5 3"),
        ([0.1, Fraction(1, 3), Decimal("2.50")], "1/10 1/3 5/2"),
        (range(3), "0 1 2"),
    ],
)
def test_lists(typed, expected):
    assert values(read_values([typed], "1,2,3", WHERE).predictors[0]) == exact(expected)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1,2", "--x has 2 values, but --y has 3"),
        ("1,two,3", "--x, value 2: 'two' is not a number"),
        ("", "no values"),
        ("1,000,2", "thousands separator"),
        ("1 000 2", "thousands separator"),
        ("1,5, 2,5, 3,5", "one number or two"),
        ("1,200 1,500 900", "ambiguous"),
        ("1,250;2.375;3", "ambiguous"),
        (["1,234", "2", "3"], "ambiguous"),
        (5, "one list of numbers"),
        ({1, 2, 3}, "one list of numbers"),
        ([[1], [2], [3]], "not a number"),
    ],
)
def test_refusals(typed, message):
    with pytest.raises(TutorError, match=message):
        read_values([typed], "1,2,3", WHERE)


def test_a_blank_drops_its_pair():
    reading = read_values(["2,4,8,12"], ",0.0214,0.0232,NA", WHERE)
    assert values(reading.predictors[0]) == [4, 8]
    assert list(reading.rows) == [2, 3]
    assert reading.notes[0] == "Rows 1 and 4 are left out because their values of y are missing."
    assert "only the rows that remain are counted" in reading.notes[1]


def test_a_blank_at_the_end_is_a_missing_value_if_the_other_list_needs_one():
    assert list(read_values(["1,2,3"], "4,5,", WHERE).rows) == [1, 2]


def test_series_give_their_names_and_their_own_digits():
    pandas = pytest.importorskip("pandas")
    x = pandas.Series([0.1, 0.2, 0.3], dtype="float32", name="dose")
    y = pandas.Series([1, None, 3], dtype="Int64", name="count")
    reading = read_values([x, x.to_numpy()], y, ("x", "x", "y"))
    assert (reading.predictor_names, reading.response_name) == (("dose", ""), "count")
    assert [values(column) for column in reading.predictors] == [exact("0.1 0.3")] * 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(2, 0), (2, 1)", ["2 0", "2 1"]),
        ("11,4", ["11 4"]),
        ("-1 0.5", ["-1 1/2"]),
        ("(1,5; 2,5)", ["3/2 5/2"]),
    ],
)
def test_pairs(text, expected):
    assert [[x.value, y.value] for x, y in read_pairs(text, "add")] == list(map(exact, expected))


@pytest.mark.parametrize("text", ["", "11", "1,2,3", "(1, 2), 3", "(1, 2), (3", "(1, a)"])
def test_bad_pairs(text):
    with pytest.raises(TutorError, match=r"^add: "):
        read_pairs(text, "add")


def test_any_text_ends_in_columns_or_a_message():
    rng = random.Random(1)
    pieces = [*"1120,,, ;.-/\n\t()[]$", ", ", "NA", "500"]
    for _ in range(5000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 10)))
        try:
            reading = read_values([text], text, WHERE)
        except TutorError as error:
            assert str(error).startswith("--x")
        else:
            assert values(reading.predictors[0]) == values(reading.response)
