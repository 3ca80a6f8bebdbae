import random
from decimal import Decimal
from fractions import Fraction

import pytest
from sympy import Rational

from tutor.algebra.rounding import typed_text
from tutor.algebra.values import Number
from tutor.errors import TutorError
from tutor.inputs.cells import Cells
from tutor.inputs.numbers import is_missing, parse_number, spell, text_of
from tutor.inputs.options import number

NOT_NUMBERS = ["", ".", "-", "--5", "1,2,3", "1.2.3", "5,", "12 34", "1_000", "0x10"]
NOT_NUMBERS += [
    "inf",
    "nan",
    "5²",
    "1/2/2024",
    "01/2024",
    "(5)",
    "5-3",
    "$5%",
    "1e",
    "2 3/2",
    "12:30",
]


@pytest.mark.parametrize(
    ("text", "value", "places"),
    [
        ("26.0", "26", 1),
        (" +7 ", "7", 0),
        ("-.125", "-1/8", 3),
        ("5.", "5", 0),
        ("−0,5", "-1/2", 1),
        ("0,125", "1/8", 3),
        ("1234,567", "1234567/1000", 3),
        ("1.234", "617/500", 3),
        ("1,234.5", "2469/2", 1),
        ("1.234,5", "2469/2", 1),
        ("1 234,5", "2469/2", 1),
        ("1\u202f234", "1234", 0),
        ("1'234.50", "2469/2", 2),
        ("1,234,567", "1234567", 0),
        ("1.234.567", "1234567", 0),
        ("12,34,567", "1234567", 0),
        ("$24,630", "24630", 0),
        ("−$8,170", "-8170", 0),
        ("$-5", "-5", 0),
        (" $   (1,200.50)", "-2401/2", 2),
        ("3,50 €", "7/2", 2),
        ("12%", "12", 0),
        ("1.5e4", "15000", -3),
        ("1,5E-03", "3/2000", 4),
        ("2.8 × 10⁻⁵", "7/250000", 6),
        ("2.8*10^3", "2800", -2),
        ("1/3", "1/3", None),
        ("-17.6 / 51.2", "-11/32", None),
        ("-1 1/2", "-3/2", None),
        ("2½", "5/2", None),
        ("１２．５", "25/2", 1),
        ("9" * 100, "9" * 100, 0),
        ("1e-100", f"1/{10**100}", 100),
    ],
)
def test_spellings(text, value, places):
    assert parse_number(text, "--at") == Number(Rational(value), places)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,234", "ambiguous.*Write 1234 or 1.234"),
        ("€1,234", "ambiguous"),
        ("1/0", "divides by zero"),
        ("1" * 101, "more than 100 digits"),
        ("1" * 10_000, "more than 100 digits"),
        ("1e101", "exponent outside"),
        ("1e-" + "9" * 300, "exponent outside"),
        *((text, "is not a number") for text in NOT_NUMBERS),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(text, message):
    with pytest.raises(TutorError, match=f"^--at: .*{message}"):
        parse_number(text, "--at")


def test_python_values():
    numpy, pandas = pytest.importorskip("numpy"), pytest.importorskip("pandas")
    for tenth in (0.1, numpy.float32(0.1), numpy.float64(0.1), Decimal("0.1"), "0.1"):
        assert number(tenth, "x") == Number(Rational(1, 10), 1)
    for three in (3, 3.0, numpy.int8(3), Rational(3), Fraction(3)):
        assert number(three, "x") == Number(Rational(3), 0)
    for third in (Fraction(1, 3), Rational(1, 3)):
        assert number(third, "x") == Number(Rational(1, 3), None)
    for gap in (None, float("nan"), numpy.float32("nan"), pandas.NA, pandas.NaT, Decimal("NaN")):
        assert is_missing(text_of(gap, "x"))


@pytest.mark.parametrize("value", [True, float("inf"), 1e300, 10**5000, [1], (1,), 1j], ids=type)
def test_other_python_values_are_refused(value):
    with pytest.raises(TutorError, match=r"^x: "):
        number(value, "x")


def scribbles(rng, count):
    pieces = [*"0011259..,,-+/e E$€%()'−½²x^", "000", "234", "10", "NA", "\u00a0"]
    return ["".join(rng.choices(pieces, k=rng.randint(1, 7))) for _ in range(count)]


def test_any_text_ends_in_a_number_that_reads_back_or_in_a_message():
    for text in scribbles(random.Random(1), 20_000):
        try:
            number = parse_number(text, "here")
        except TutorError as error:
            assert str(error).startswith("here: ")
        else:
            if abs(number.places or 0) < 50:
                assert parse_number(typed_text(number), "here").value == number.value, text


def test_python_agrees_on_plain_numbers():
    rng = random.Random(2)
    for _ in range(2000):
        value = rng.uniform(-1, 1) * 10 ** rng.randint(-9, 12)
        text = format(value, f".{rng.randint(0, 12)}{rng.choice('feEg')}")
        assert parse_number(text, "x").value == Fraction(text)


@pytest.mark.parametrize("mark", ".,")
def test_a_column_read_in_bulk_agrees_with_its_cells_read_alone(mark):
    rng = random.Random(3)
    for text in scribbles(rng, 12_000):
        # The same shape with other digits, which bulk reading takes on trust from the first.
        twin = "".join(rng.choice("0079") if c in "0123456789" else c for c in text)
        if is_missing(text) or "%" in text:
            continue
        cells = Cells(str, mark)
        try:
            alone = [spell(each, mark) for each in (text, twin)]
        except ValueError:
            alone = [None]
        if None in alone:
            with pytest.raises(TutorError):
                cells.extend([text, twin])
        else:
            cells.extend([text, twin])
            assert cells.column.numbers() == [each.number() for each in alone], (text, twin)
