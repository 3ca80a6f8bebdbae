import random

import pytest
from sympy import Rational

from tutor.algebra.values import Number
from tutor.errors import TutorError
from tutor.inputs.lines import parse_line


@pytest.mark.parametrize(
    ("text", "slope", "intercept"),
    [
        ("x/2 - 1", ("1/2", None), ("-1", 0)),
        ("(1/2)x − 1", ("1/2", None), ("-1", 0)),
        ("1/2 x - 1", ("1/2", None), ("-1", 0)),
        ("½x-1", ("1/2", None), ("-1", 0)),
        ("y = 0.34x - 0.1", ("0.34", 2), ("-0.1", 1)),
        ("ŷ = -266.53 + 6.1376 h", ("6.1376", 4), ("-266.53", 2)),
        ("y\u0302 = 2.50x", ("2.5", 2), ("0", 0)),
        ("w = -331.2+7.1*h", ("7.1", 1), ("-331.2", 1)),
        (r"\hat{y} = 1 - x", ("-1", 0), ("1", 0)),
        ("predicted weight = 2 + 0.5(shoe size)", ("0.5", 1), ("2", 0)),
        ("f(x) = 3(x-2)+1", ("3", 0), ("-5", 0)),
        ("2x + 1 = y", ("2", 0), ("1", 0)),
        ("(x + 1)/4", ("1/4", None), ("1/4", None)),
        ("5", ("0", 0), ("5", 0)),
        ("0,5x + 1,25", ("0.5", 1), ("1.25", 2)),
        ("32.83 + -2.05 · age", ("-2.05", 2), ("32.83", 2)),
        ("2.83e-5x1 + 0.7", ("0.0000283", 7), ("0.7", 1)),
        ("2.8 × 10^-5 x", ("0.000028", 6), ("0", 0)),
        ("2.8 × 10⁻⁵ x", ("0.000028", 6), ("0", 0)),
        ("$24,630 - $2,050x", ("-2050", 0), ("24630", 0)),
    ],
)
def test_lines(text, slope, intercept):
    line = parse_line(text, "--compare")
    assert line.slope == Number(Rational(slope[0]), slope[1])
    assert line.intercept == Number(Rational(intercept[0]), intercept[1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *((text, "not a straight line") for text in ("x^2", "x²", "x*x", "x x", "1/x", "2 ln x")),
        *((text, "y alone") for text in ("x = 5", "2y = x + 1", "y = y + 1", "y = x = 1")),
        ("2x + 3z", "two variables"),
        ("x/0", "divides by zero"),
        ("", "incomplete"),
        ("2x +", "incomplete"),
        ("2(x + 1", "closing bracket"),
        ("2 3", "unexpected '3'"),
        ("1,234x", "ambiguous"),
        ("__import__('os')", "unexpected"),
        ("(" * 400 + "x" + ")" * 400, "deep"),
        ("1e100*" * 100 + "x", "past the limits"),
        ("x+" * 1000, "longer than"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(text, message):
    with pytest.raises(TutorError, match=f"^--compare: .*{message}"):
        parse_line(text, "--compare")


def test_random_lines_have_the_values_that_built_them():
    rng = random.Random(1)
    for _ in range(500):
        a, b, c = (f"{rng.uniform(-50, 50):.{rng.randint(0, 2)}f}" for _ in range(3))
        d = rng.randint(1, 9)
        line = parse_line(f"y = {a}(t - {b})/{d} + {c}", "here")
        assert line.slope.value == Rational(a) / d
        assert line.intercept.value == Rational(c) - Rational(a) * Rational(b) / d


def test_any_text_ends_in_a_line_or_a_message():
    rng = random.Random(2)
    pieces = [*"xxy12 0.,+-*/()=^e²½\\{}$", "ŷ", "10", "hat"]
    for _ in range(10_000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 9)))
        try:
            line = parse_line(text, "here")
        except TutorError as error:
            assert str(error).startswith("here: ")
        else:
            assert line.slope.value.is_Rational and line.intercept.value.is_Rational
