import re
import subprocess

import pytest

from tutor.classroom import handouts
from tutor.render.formats import latex
from tutor.render.settings import Settings


def source(document, variant="article"):
    return latex.render(document, Settings(latex=variant))


@pytest.fixture
def pages(program, tmp_path):
    """The text of each page, after one run that must leave nothing overfull or missing."""

    def compile_once(text, engine="pdflatex"):
        (tmp_path / "out.tex").write_text(text, "utf-8")
        options = ["-interaction=batchmode", "-halt-on-error", "-no-shell-escape"]
        run = subprocess.run([program(engine), *options, "out"], cwd=tmp_path, capture_output=True)
        log = (tmp_path / "out.log").read_text("utf-8", "replace")
        assert run.returncode == 0, log[-2000:]
        assert re.findall("Overfull.*|Missing character.*", log) == []
        read = subprocess.check_output([program("pdftotext"), "out.pdf", "-"], cwd=tmp_path)
        return [" ".join(page.split()) for page in read.decode().split("\f")[:-1]]

    return compile_once


@pytest.mark.parametrize("engine", ["pdflatex", "xelatex", "lualatex"])
def test_awkward_pages_have_no_overfull_line(pages, awkward, engine):
    assert "Matrices" in pages(source(awkward), engine)[-1]


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_used_cars_key_takes_two_pages(pages, used_cars, paper):
    first, second = pages(source(used_cars(paper=paper)))
    assert "Final answers" in first
    assert "likely too low" in second


@pytest.mark.parametrize("engine", ["xelatex", "lualatex"])
def test_names_read_as_typed(pages, hostile, names, engine):
    text = " ".join(pages(source(hostile), engine))
    assert [name for name in names.values() if name not in text] == []


def test_pdflatex_sets_latin_names_and_shows_other_letters_by_code(pages, hostile, names):
    text = " ".join(pages(source(hostile)))
    assert [key for key, name in names.items() if name not in text] == ["student"]
    assert "[U+0418]" in text
    assert source(hostile).startswith("% !TeX program = lualatex\n")


def test_pdflatex_builds_the_latin_letters_that_its_fonts_lack(pages, assign):
    sheet = handouts.sheet(assign(x="CO₂ in μg", student="Nguyễn Phương Thảo"), Settings())
    assert "U+" not in " ".join(pages(source(sheet)))


def test_the_exam_class_has_real_questions_parts_and_points(pages, assign):
    text = source(handouts.sheet(assign(times=2), Settings()), "exam")
    assert (text.count(r"\question "), text.count(r"\part[")) == (2, 8)
    totalled = text.replace(r"\end{document}", r"Total \arabic{numpoints}\end{document}")
    printed = " ".join(pages(totalled))
    assert printed.count("(d) [1 point]") == 2
    assert "Total 11" in printed


def test_awkward_pages_fit_the_exam_class(pages, awkward):
    assert "Matrices" in pages(source(awkward, "exam"))[-1]


def test_fragments_need_only_the_preamble_that_they_name(pages, tmp_path, used_cars, awkward):
    for name, document in (("key", used_cars()), ("awkward", awkward)):
        (tmp_path / f"{name}.tex").write_text(text := source(document, "fragment"), "utf-8")
    preamble = "".join(re.findall(r"(?m)^%   (.*)", text)) + r"\usepackage[T1]{fontenc}"
    body = r"\input{key}\input{awkward}"
    host = rf"\documentclass{{article}}\usepackage{{lmodern}}{preamble}"
    printed = pages(rf"{host}\begin{{document}}{body}\end{{document}}")
    assert "Final answers" in printed[0]
    assert "Matrices" in printed[-1]


def test_a_sheet_holds_no_answer(used_cars):
    assert not re.search(r"2\.05|32\.83|0\.819|24\.63", source(used_cars("sheet")))
