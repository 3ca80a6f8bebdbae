import json
import random

import pytest

import tutor
from tutor.api import settings_of
from tutor.classroom import handouts
from tutor.render.document import Document, Title, Work
from tutor.render.layout.nodes import (
    ABOUT,
    BESIDE,
    EQUALS,
    PRIME,
    Digits,
    Fenced,
    Fraction,
    Grid,
    Name,
    Row,
    Script,
    Sign,
)
from tutor.render.layout.working import Chain
from tutor.render.settings import Settings


@pytest.fixture(scope="session")
def names():
    """Text that is markup in one format or another, by where it is put."""
    return {
        "x": r"R&D cost ($, %) #1 \input{x} <b>",
        "y": "José O'Brien",
        "student": "Ωμέγα Иванов",
        "title": 'a--b *c* _d_ [e](f) "g" @h ~i^ `j` </title>',
        "story": r"1. www.k.com :smile: | #panic() // $$ \(l\) {{ 7*7 }} << 7*7 >> !` &amp;",
    }


@pytest.fixture(scope="session")
def assign(tmp_path_factory):
    """An assignment of one exercise with the given words."""

    def make(x="age", y="value", title="Cars", story="Some cars.", student="", times=1):
        path = tmp_path_factory.mktemp("exercise") / "exercise.yaml"
        exercise = {
            "title": title,
            "story": story,
            "x": {"name": x, "values": [1, 2, 4, 7]},
            "y": {"name": y, "values": [3, 5, 4, 9]},
            "parts": ["scatter", {"line": {"points": 2.5}}, "interpret-slope", {"predict": 4}],
        }
        path.write_text(json.dumps(exercise, ensure_ascii=False), "utf-8")
        solved = [handouts.Solved(tutor.load(path))] * times
        return handouts.Assignment(solved, student_name=student, student_id="42" * bool(student))

    return make


@pytest.fixture(scope="session")
def hostile(assign, names):
    return handouts.key(assign(**names), Settings())


@pytest.fixture(scope="session")
def used_cars():
    """Its key or its sheet."""
    exercise = tutor.load("used-cars")
    assignment = handouts.Assignment([handouts.Solved(exercise)], course="Stat 101", due="Friday")

    def write(kind="key", **settings):
        return getattr(handouts, kind)(assignment, settings_of(exercise).changed(settings))

    return write


@pytest.fixture(scope="session")
def matrices(used_cars):
    def cell(row, column):
        if 4 in (row, column):
            return Sign("⋱" if row == column else "⋮" if row == 4 else "⋯", "none")
        return Row((Sign("−", "none"), Digits(f"{row}{column}.25")))

    design = Name("X", face="bold")
    inverse = Script(
        Fenced(Row((design, PRIME, BESIDE, design))), None, Row((Sign("−", "none"), Digits("1")))
    )
    square = Grid(tuple(tuple(cell(row, column) for column in range(6)) for row in range(6)))
    column = Grid(((Fraction(Digits("1"), Digits("3")),), (Digits("2,5"),)))
    links = ((EQUALS, inverse), (EQUALS, square), (ABOUT, column))
    work = Work((Chain(Name("β", "hat", "bold"), links, "result"),))
    return Document((Title(("Matrices",)), work), "Matrices", words=used_cars().words)


@pytest.fixture(scope="session")
def awkward(assign, matrices):
    """One document of all that strains a page: long tables, crowds, long numbers and names."""
    draw = random.Random(4).randint

    def noisy(count):
        x = [draw(10, 999) for _ in range(count)]
        return {"x": x, "y": [each + draw(-99, 99) for each in x]}

    huge = {axis: [draw(10**29, 10**30) for _ in range(5)] for axis in "xy"}
    offset = {
        "x": [10**9 + each for each in (1, 2, 4, 7)],
        "y": ["1e-12", "3e-12", "2e-12", "8e-12"],
    }
    wordy = assign("long name " * 9, "W" * 90, "Long title " * 15, "x" * 300, times=2)
    documents = [
        handouts.key(wordy, Settings()),
        handouts.sheet(wordy, Settings()),
        tutor.solve(**noisy(60), style="penn-state", decimal_comma=True).document("1-9"),
        tutor.solve(**noisy(700), style="rstat").document("6-7"),
        tutor.solve(**huge, exact=True).document("1-9"),
        tutor.solve(**offset, at=[10**9], compare=["x/2 - 1"]).document("all"),
        matrices,
    ]
    blocks = tuple(block for document in documents for block in document.blocks)
    return Document(blocks, documents[0].title, words=matrices.words)
