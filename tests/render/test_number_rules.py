"""Reads what is printed back, and holds every line to the number rules."""

import json
import random
import re
from decimal import Decimal
from fractions import Fraction

import calculator
import pytest
from samples import column, data_set

import tutor
from tutor.styles import style_names

STYLES = [name for name in style_names() if name != "rstat"]
FURTHER = ["all", "spearman", "x-on-y"]


def audit(solution, steps):
    """Checks text and LaTeX, and returns how many links of working each had to check."""
    counts = []
    text = solution.render("text", steps, figures=False)
    source = solution.render("latex", steps, figures=False)
    if solution.settings.decimal_comma:
        text, source = (
            re.sub(r"(?<=\d)(?:,|\{,\})(?=\d)", ".", each).replace(";", ",")
            for each in (text, source)
        )
    for statements in (calculator.from_text(text), calculator.from_latex(source)):
        results = [(each, *calculator.faults(each)) for each in statements]
        assert [(each, found) for each, found, _ in results if found] == []
        counts.append(sum(checked for *_, checked in results))
    claims_only_true_equalities(solution, steps, calculator.from_text(text))
    return counts


def claims_only_true_equalities(solution, steps, statements):
    """What follows a symbol through = signs alone must be a quantity's exact value."""
    recorded = json.loads(solution.render("json", steps))
    entries = [*recorded["quantities"].values()]
    entries += [w for step in recorded["steps"] for p in step["passages"] for w in p["working"]]
    exact = {Fraction(each["exact"]) for each in entries if isinstance(each["exact"], str)}
    for statement in statements:
        sides, signs = calculator.split(statement)
        for side, sign in zip(sides[1:], signs, strict=True):
            if sign != "=" or re.search("[-+] ", sides[0]) or "∂" in sides[0]:
                break
            value = calculator.calculate(side)
            assert not isinstance(value, Fraction) or value in exact | {0} or "Σ" in sides[0], (
                statement
            )


@pytest.mark.parametrize("seed", range(128))
def test_every_line_checks_on_a_calculator(seed):
    x, y, at = data_set(seed)
    draw = random.Random(seed)
    solution = tutor.solve(
        x=x,
        y=y,
        at=at,
        at_y=y[0],
        compare="x/3 - 0.7",
        add=[(x[0], y[1])],
        style=STYLES[seed % len(STYLES)],
        digits=draw.choice([None, None, 0, 2, 6]),
        exact=draw.random() < 0.15,
        decimal_comma=draw.random() < 0.15,
        tail=draw.choice(["two", "left", "right"]),
        rho0=draw.choice(["0", "0.5"]),
        slope0=draw.choice(["0", "-1.1"]),
        calculus=False,
    )
    in_text, in_latex = audit(solution, [*FURTHER, "update"])
    assert in_text >= 25
    assert in_latex == in_text


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "given",
    [
        "n=14 sum_x=43 sum_y=572 sum_xx=157.42 sum_xy=1697.8 sum_yy=23530",
        "n=50 mean_x=102 mean_y=19.94 sd_x=63.2 sd_y=5.46 r=-0.499",
        "n=9 mean_x=7/3 mean_y=-4.1 ss_xx=17 ss_xy=-23 ss_yy=61",
    ],
)
def test_working_from_summaries_checks(style, given):
    assert min(audit(tutor.solve(given=given, style=style, at="3.3"), ["all", "x-on-y"])) >= 20


@pytest.mark.parametrize("seed", range(24))
def test_working_of_other_models_checks(seed):
    draw = random.Random(seed)
    kinds = ["whole", "negative", "decimal", "repeating", "years"]
    x, other, y = (column(draw, draw.choice(kinds), 8) for _ in range(3))
    positive = [[str(abs(Fraction(cell)) + 1) for cell in each] for each in (x, y)]
    problem = [
        {"x": [x, other], "y": y, "at": [[2, "0.5"]], "drop": "x2"},
        {"x": x, "y": y, "degree": 2, "at": 2, "drop": "x^2"},
        {"x": x, "y": y, "through_origin": True, "at": 2},
        *(
            {"x": positive[0], "y": positive[1], "transform": name, "at": positive[0][0]}
            for name in ("exponential", "power", "logarithmic")
        ),
    ][seed % 6]
    solution = tutor.solve(**problem, style=STYLES[seed // 4 % len(STYLES)], calculus=False)
    in_text, in_latex = audit(solution, "all")
    assert in_latex >= in_text >= 15


@pytest.mark.parametrize("seed", range(64))
def test_the_equation_gives_the_mean_of_y_at_the_mean_of_x(seed):
    x, y, _ = data_set(seed)
    style = ("shafer-zhang", "a-level", "penn-state")[seed % 3]
    text = tutor.solve(x=x, y=y, style=style, digits=[None, 1][seed % 2]).render(steps=7)
    (equation,) = (each for each in calculator.from_text(text) if re.match("[yŷ] = ", each))
    mean_x, mean_y = (sum(map(Fraction, each)) / len(each) for each in (x, y))
    assert not re.search(r"(?<![\d.])1x|\+ 0$", equation)
    found = calculator.calculate(equation[4:].replace("x", f"({mean_x})"))
    places = max(-Decimal(cell).as_tuple().exponent for cell in y) if "/" not in y[0] else 3
    assert abs(found - mean_y) < Fraction(10) ** -places / 2


@pytest.mark.parametrize(
    "statement",
    [
        "b = 158.8 - (6.1376)(69.3) ≈ -266.5344",
        "b = 847.6 / 138.1 = 6.1376",
        "b = 17.6 / 51.2 ≈ 0.34375",
        "b = 24.63 - -2.05 * 4 = 32.83",
        "p ≈ 2P(T(8) > 4.03) ≈ 0.003777",
    ],
)
def test_the_calculator_catches_bad_lines(statement):
    assert calculator.faults(statement)[0]


def line_of(name, **problem):
    text = tutor.solve(**problem).render(figures=False)
    return next(each for each in calculator.from_text(text) if each.startswith(name))


def test_an_operand_gains_just_the_digits_that_it_needs():
    line = line_of("b₀", source="height-weight", steps=7)
    assert line == "b₀ = ȳ - b₁x̄ ≈ 158.8 - (6.137581)(69.3) ≈ -266.5344"


def test_a_tie_is_worked_with_a_fraction():
    # 21 − 2.403 · 85/9 is −1.695, and every rounding of 85/9 falls on the wrong side of it.
    line = line_of("β̂₀", given="n=9 sum_x=85 sum_y=189 slope=2.403", steps=7, digits=2)
    assert line.endswith("= 21 - (2.403)(85/9) ≈ -1.70")


@pytest.mark.parametrize(
    ("x", "y", "digits", "shown"),
    [
        ("10000 20000 35000 50000", "1 1.2 1.7 2.1", None, "≈ 0.00002830"),
        ("10000 20000 35000 50000", "1 1.2 1.7 2.1", 2, "≈ 0.000028"),
        ("0 1 2", "0 0.1 0.25", 2, "≈ 0.13"),
        ("0 11 22", "0 1 1", 3, "≈ 0.045"),
        ("0 3e9 6e9", "0 1 1", None, "≈ 1.6667 * 10^(-10)"),
        ("0 3 6", "0 1e14 1e14", None, "≈ 1.6667 * 10^(13)"),
    ],
)
def test_the_digits_of_a_slope(x, y, digits, shown):
    assert line_of("β̂₁", x=x, y=y, digits=digits, steps=7).endswith(shown)


def test_exact_adds_fractions_and_radicals():
    assert line_of("β̂₁", source="five-points", steps=7, exact=True).endswith("= 11/32 = 0.34375")
    assert line_of("r", source="five-points", steps=5, exact=True).endswith("= 11√34 / 68 ≈ 0.9432")


def test_a_negative_is_squared_in_brackets():
    assert "(-6)^(2)" in line_of("SSxx", x="-3 -2 -1", y="1 2 4", steps=4)


@pytest.mark.parametrize("seed", range(0, 64, 3))
def test_text_is_76_columns_and_ascii_is_ascii(seed):
    from tutor.render.printers.text import width

    x, y, at = data_set(seed)
    solution = tutor.solve(x=x, y=y, at=at, style=style_names()[seed % 7], steps=FURTHER)
    plain = solution.render(ascii=True)
    assert plain.isascii()
    assert "\\u" not in plain
    assert [line for line in (solution.render() + plain).split("\n") if width(line) > 76] == []
