"""The numbers that the two mirrored textbook sections print, and Rstat's."""

import json
import re

import pytest

import tutor


def numbers(text):
    return set(re.findall(r"−?\$?[0-9](?:[0-9,]*[0-9])?(?:\.[0-9]+)?", text.replace("-", "−")))


def printed(source, steps, **options):
    return tutor.solve(source, **options).render(steps=steps, figures=False)


def rows(text, columns):
    found = (line.replace("−", "-").split() for line in text.split("\n"))
    return [
        " ".join(row)
        for row in found
        if len(row) == columns and re.fullmatch(r"[-\d. ]+", " ".join(row))
    ]


def test_table_10_1_scores_the_line_drawn_by_eye():
    text = printed("five-points", "compare")
    assert rows(text, 5) == ["2 0 0 0 0", "2 1 0 1 1", "6 2 2 0 0", "8 3 3 0 0", "10 3 4 -1 1"]
    assert re.search(r"Sum +0 +2\n", text)
    assert "is 0.75, against 2" in " ".join(text.split())


def test_example_2_finds_the_line():
    text = printed("five-points", 7)
    for line in (
        "SSxx = Σx² − (Σx)² / n = 208 − (28)² / 5 = 51.2",
        "SSxy = Σxy − (Σx)(Σy) / n = 68 − (28)(9) / 5 = 17.6",
        "x̄ = Σx / n = 28 / 5 = 5.6",
        "ȳ = Σy / n = 9 / 5 = 1.8",
        "β̂₁ = SSxy / SSxx = 17.6 / 51.2 = 0.34375",
        "β̂₀ = ȳ − β̂₁x̄ = 1.8 − (0.34375)(5.6) = −0.125",
        "ŷ = 0.34375x − 0.125",
    ):
        assert f" {line}\n" in text


def test_table_10_2_and_example_4_find_sse_both_ways():
    text = printed("five-points", 9)
    assert rows(text, 5) == [
        "2 0 0.5625 -0.5625 0.31640625",
        "2 1 0.5625 0.4375 0.19140625",
        "6 2 1.9375 0.0625 0.00390625",
        "8 3 2.6250 0.3750 0.14062500",
        "10 3 3.3125 -0.3125 0.09765625",
    ]
    assert "SSE = Σ(y − ŷ)² = 0.75" in text
    assert "= 23 − (9)² / 5 = 6.8" in text
    assert "= 6.8 − (0.34375)(17.6) = 0.75" in text


def test_examples_3_and_5_on_used_cars():
    text = printed("used-cars", None) + printed("used-cars", 9)
    book = "40 246.3 174 6154.15 956.5 14 −28.7 87.781 −0.819 4 24.63 −2.05 32.83 −8.17 28.946"
    money = "$2,050 $24,630 −$8,170 $32,830"
    assert numbers(text) >= {*book.split(), *money.split(), "26.0"}
    assert "ŷ = −2.05x + 32.83" in text
    assert "= 24.63 − (−2.05)(4) = 32.83" in text
    assert "= 87.781 − (−2.05)(−28.7) = 28.946" in text
    assert "negative and moderately strong" in " ".join(text.split())


@pytest.mark.parametrize(
    ("options", "steps", "book"),
    [
        ({}, 7, "6.1376 −266.5344"),
        ({"digits": 2}, 7, "−266.53 6.14"),
        ({"digits": 1}, 7, "−266.5 6.1"),
        ({"digits": 1}, 9, "597.4"),
        ({"digits": 1, "at": 63}, 10, "120.1"),
        ({"digits": 0, "at": 69}, 10, "157"),
        ({"digits": 2, "at": [66, 67]}, "8,10", "138.55 144.68 6.14"),
        ({"digits": 1}, 11, "−331.2 7.1 766.51 766.5"),
        ({"digits": 1, "compare": "-266.53 + 6.1376h"}, 11, "597.4"),
        ({"digits": 2, "compare": "w = -266.53 + 6.1376 h", "at": [66, 67]}, 11, "138.55 144.69"),
    ],
)
def test_the_penn_state_page(options, steps, book):
    assert numbers(printed("height-weight", steps, **options)) >= set(book.split())


@pytest.mark.parametrize(("row", "digits", "error"), [(1, 1, "6.9"), (5, 0, "5")])
def test_the_two_students_errors(row, digits, error):
    data = {"x": "63 64 66 69 69 71 71 72 73 75", "y": "127 121 142 157 162 156 169 165 181 208"}
    text = tutor.solve(**data, row=row, digits=digits).render(steps="residual")
    assert f"≈ {error}\n" in text


def test_calculus_reaches_the_same_line():
    text = printed("height-weight", 6)
    assert "nb₀ + b₁Σxᵢ = Σyᵢ" in text
    assert "693b₀ + 48163b₁ = 110896" in text
    assert "b₁ = 8476/1381 ≈ 6.1376" in text
    assert "b₀ = −368084/1381 ≈ −266.5344" in text


def test_rstat_step_7_is_the_books_printout_line_for_line(shared, cli):
    book = (shared / "sources" / "shafer-zhang-10-4.txt").read_text("utf-8")
    lines = [line[3:].rstrip() for line in book.split("\n") if line.startswith("## ")]
    ours = [
        cli("solve", name, "--style", "rstat", "--step", "7").stdout
        for name in ("five-points", "used-cars")
    ]
    assert "".join(ours).splitlines() == lines


def test_rstats_figures_in_its_twelve_steps():
    text = printed("used-cars", "all", style="rstat", at=4)
    figures = "−4.0324 0.0038 −0.9557 −0.3902 16.2606 5.3177 0.6702 −3.2223 −0.8777 27.9399"
    intervals = "37.7201 23.2429 26.0171 20.0295 29.2305"
    assert numbers(text) >= {*figures.split(), *intervals.split()}
    assert numbers(printed("five-points", 3, style="rstat", rho0="0.5")) >= {"1.7216", "0.0851"}
    steps = json.loads(
        tutor.solve(x="2 2 6 8 10", y="0 1 2 3 3", style="rstat").render("json", "all")
    )
    assert [step["number"] for step in steps["steps"]] == list(range(1, 13))
