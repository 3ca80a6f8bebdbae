import random
from decimal import ROUND_HALF_UP, Decimal, localcontext

import pytest
import sympy
from sympy import ImmutableMatrix, Rational

from tutor.algebra import values
from tutor.algebra.expressions import Quantity, evaluate, sqrt, transpose
from tutor.algebra.rounding import decimal_text, fraction_text, to_places, to_significant


@pytest.mark.parametrize(
    ("value", "places", "shown"),
    [
        ("1/8", 2, "0.13"),
        ("-1/8", 2, "-0.13"),
        ("1/22", 3, "0.045"),
        ("5/2", 0, "3"),
        ("-1/1000", 2, "0.00"),
        ("1250", -2, "1300"),
    ],
)
def test_halves_round_away_from_zero_and_only_once(value, places, shown):
    assert format(to_places(Rational(value), places), "f") == shown


def test_roots_round_as_long_decimal_arithmetic_does():
    draw = random.Random(1)
    for _ in range(300):
        top, bottom = draw.randint(1, 10**9), draw.randint(1, 10**5)
        places = draw.randint(0, 9)
        with localcontext(prec=80):
            root = (Decimal(top) / bottom).sqrt()
            expected = root.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
        assert to_places(values.square_root(Rational(top, bottom)), places) == expected


def test_roots_stay_exact_through_arithmetic():
    a = Quantity("a")
    operands = {a: Rational(2)}
    assert evaluate(sqrt(a) * sqrt(4 * a), operands) == 4
    assert evaluate((sqrt(a) + sqrt(4 * a)) ** 2, operands) == 18
    assert values.to_sympy(evaluate(-sqrt(a) / 3, operands)) == -sympy.sqrt(2) / 3


def test_the_normal_equations_fit_the_nodes():
    design, response = Quantity("X"), Quantity("y")
    operands = {
        design: ImmutableMatrix([[1, 2], [1, 2], [1, 6], [1, 8], [1, 10]]),
        response: ImmutableMatrix([0, 1, 2, 3, 3]),
    }
    fit = (transpose(design) * design) ** -1 * transpose(design) * response
    assert list(evaluate(fit, operands)) == [Rational(-1, 8), Rational(11, 32)]


@pytest.mark.parametrize("value", [Rational(0), ImmutableMatrix([[1, 2], [2, 4]])])
def test_what_has_no_inverse_is_undefined(value):
    with pytest.raises(values.Undefined):
        values.reciprocal(value)


def test_text_of_values():
    assert decimal_text(Rational(11, 32)) == "0.34375"
    assert decimal_text(Rational(2, 3)) == "0.66666666666666666667"
    assert len(fraction_text(Rational(10**5000 + 1, 3))) == 5003
    assert to_significant(Rational(283, 10**7), 4) == Decimal("0.00002830")
