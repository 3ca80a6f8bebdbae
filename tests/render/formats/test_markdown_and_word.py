import io
import re
import subprocess
import sys
import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

import tutor
from tutor.errors import TutorError
from tutor.render.formats import docx, markdown
from tutor.render.settings import Settings


def through_pandoc(text, reader):
    pandoc = pytest.importorskip("pypandoc").get_pandoc_path()
    command = [pandoc, f"--from={reader}", "--mathml", "--wrap=none", "--fail-if-warnings"]
    return BeautifulSoup(subprocess.check_output(command, input=text.encode()), "html.parser")


def word_parts(document):
    pytest.importorskip("pypandoc")
    with zipfile.ZipFile(io.BytesIO(docx.render(document, Settings()))) as file:
        return {name: file.read(name) for name in file.namelist()}


@pytest.mark.parametrize("reader", ["gfm", "markdown"])
def test_names_stay_text_in_markdown(hostile, names, reader):
    page = through_pandoc(markdown.render(hostile, Settings()), reader)
    assert [name for name in names.values() if name not in page.get_text()] == []
    assert not page.select("a, b, em, code, ol")


@pytest.mark.parametrize("reader", ["gfm", "markdown"])
def test_pandoc_reads_every_equation(awkward, reader):
    page = through_pandoc(markdown.render(awkward, Settings()), reader)
    assert "$" not in page.get_text()
    assert "⋱" in page.select("math[display=block]")[-1].get_text()


def test_saved_markdown_links_to_figures_beside_it(tmp_path):
    tutor.solve("used-cars").save(tmp_path / "my key (1).md")
    links = re.findall(r"!\[.+\]\((\S+)\)", (tmp_path / "my key (1).md").read_text("utf-8"))
    assert len(links) >= 2
    assert all((tmp_path / unquote(link)).read_bytes().startswith(b"\x89PNG") for link in links)


def test_word_has_native_equations_figures_and_page_numbers(used_cars):
    parts = word_parts(used_cars(paper="a4"))
    body = ElementTree.fromstring(parts["word/document.xml"])
    assert body.findall(".//{*}oMath//{*}f") and body.findall(".//{*}rad")
    assert "\\" not in "".join(body.itertext())
    assert ["against age" in each.get("descr") for each in body.findall(".//{*}docPr")] == [
        True
    ] * 2
    assert "11906" in body.find(".//{*}pgSz").attrib.values()
    assert b"PAGE" in parts["word/footer1.xml"]
    assert parts == word_parts(used_cars(paper="a4"))


def test_word_gives_every_number_room_for_its_digits():
    pytest.importorskip("pypandoc")
    x = [100.5 + 7 * i for i in range(40)]
    solution = tutor.solve(x=x, y=[round(37.3 * each % 911, 2) for each in x])
    with zipfile.ZipFile(io.BytesIO(solution.render("docx", steps=[1, 2, 9]))) as file:
        tables = ElementTree.fromstring(file.read("word/document.xml")).findall(".//{*}tbl")
    assert len(tables) > 3
    for table in tables:
        grid = [int(*each.attrib.values()) for each in table.findall(".//{*}gridCol")]
        fiftieths = next(v for k, v in table.find(".//{*}tblW").items() if k.endswith("}w"))
        # An A4 page has 475 points of text, a cell 10 of margin, and Cambria 5.9 to a digit.
        rooms = [475 * int(fiftieths) / 5000 * each / sum(grid) - 10 for each in grid]
        for row in table.findall("{*}tr"):
            digits = [len(re.findall("[0-9]", "".join(e.itertext()))) for e in row.findall("{*}tc")]
            assert all(5.9 * count + 2.5 < room for count, room in zip(digits, rooms, strict=True))


@pytest.mark.parametrize("style", ["shafer-zhang", "penn-state", "openstax"])
def test_word_has_no_sign_that_lacks_an_operand(style):
    """LibreOffice draws a red question mark at each."""
    pytest.importorskip("pypandoc")
    solution = tutor.solve("anscombe-outlier", style=style)
    with zipfile.ZipFile(io.BytesIO(solution.render("docx", steps="all"))) as file:
        body = ElementTree.fromstring(file.read("word/document.xml"))
    groups = body.findall(".//{*}oMath") + body.findall(".//{*}sup")
    firsts = [each[0] for each in groups if each[0].tag.endswith("}r")]
    bare = {"".join(each.itertext()) for each in firsts if each.find(".//{*}nor") is None}
    assert len(bare) > 10 and bare.isdisjoint("<>=≈|*∗")


def test_word_has_native_matrices(awkward):
    body = ElementTree.fromstring(word_parts(awkward)["word/document.xml"])
    assert [len(each.findall("{*}mr")) for each in body.findall(".//{*}m")] == [6, 2]


def test_names_stay_text_in_word(hostile, names):
    parts = word_parts(hostile)
    trees = {name: ElementTree.fromstring(parts[name]) for name in parts if name.endswith("xml")}
    text = "".join(trees["word/document.xml"].itertext())
    assert [name for name in names.values() if name not in text] == []


def test_word_without_the_extra_says_what_to_install(matrices, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypandoc", None)
    with pytest.raises(TutorError, match="pip install"):
        docx.render(matrices, Settings())
