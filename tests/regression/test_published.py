"""Published problems, and NIST's certified values."""

import json
import re
from decimal import Decimal

import pytest

import tutor
from tutor.styles import style_names


def quantities(solution):
    found = json.loads(solution.render("json", "all"))["quantities"]
    return {key: entry["value"] for key, entry in found.items()}


@pytest.mark.parametrize("style", style_names())
def test_every_published_problem_to_ten_digits(shared, style):
    misses = []
    for case in json.loads((shared / "cases" / "published.json").read_text("utf-8")):
        options = {key: case[key] for key in ("at", "alpha", "tail", "slope0") if key in case}
        stated = case["given"] if "x" in case["given"] else {"given": case["given"]}
        found = quantities(tutor.solve(**stated, **options, style=style))
        for key, exact in case["exact"].items():
            value = Decimal(found.get(key) or found[f"{key}@{case['at']}"])
            if abs(value - Decimal(exact)) > abs(Decimal(exact)) * Decimal("1e-11"):
                misses.append((case["id"], key, exact, value))
    assert misses == []


MODELS = {
    "Norris": {},
    "Pontius": {"degree": 2},
    "NoInt1": {"through_origin": True},
    "NoInt2": {"through_origin": True},
    "Filip": {"degree": 10},
    "Longley": {"x": [f"x{j}" for j in range(1, 7)], "y": "y"},
    **{f"Wampler{j}": {"degree": 5} for j in range(1, 6)},
}


@pytest.mark.parametrize("name", MODELS)
def test_every_digit_that_nist_certifies(shared, name):
    path = shared / "cases" / "nist" / f"{name}.dat"
    text = path.read_text("ascii")
    certified = {
        "s": re.search(r"Standard Deviation +(\d\S*)", text)[1],
        "r_squared": re.search(r"R-Squared +(\S+)", text)[1],
    }
    for index, estimate, error in re.findall(r"(?m)^ +B(\d+) +(\S+) +(\S+) *$", text):
        certified |= {f"coefficient@{index}": estimate, f"se_coefficient@{index}": error}
    assert len(certified) >= 4
    solution = tutor.solve(path, **MODELS[name])
    found = quantities(solution)
    for key, printed in certified.items():
        value = Decimal(str(solution[key].evalf(30)))
        last_place = Decimal(printed).as_tuple().exponent
        assert abs(value - Decimal(printed)) <= Decimal(10) ** last_place / 2, key
        assert name == "Norris" or abs(Decimal(found[key]) - value) <= abs(value) / 10**19, key
    assert "[Step 16]" in solution.render(steps="all")
