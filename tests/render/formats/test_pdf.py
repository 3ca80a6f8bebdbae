import io
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from pypdf import PdfReader

import tutor
from tutor.classroom import handouts
from tutor.errors import TutorError
from tutor.render.formats import pdf
from tutor.render.settings import Settings


def read(document):
    return PdfReader(io.BytesIO(pdf.render(document, Settings())))


def tags(node):
    node = node.get_object()
    if isinstance(node, list):
        for child in node:
            yield from tags(child)
    elif isinstance(node, dict):
        yield node
        yield from tags(node["/K"]) if "/K" in node else ()


def pdftotext(program, document, *options):
    command = [program("pdftotext"), *options, "-", "-"]
    printed = pdf.render(document, Settings())
    return subprocess.run(command, input=printed, capture_output=True, check=True).stdout.decode()


@pytest.mark.parametrize(("paper", "width"), [("letter", 612), ("a4", 595)])
def test_the_used_cars_key_takes_two_pages(used_cars, paper, width):
    pages = read(used_cars(paper=paper)).pages
    assert len(pages) == 2
    assert round(pages[0].mediabox.width) == width
    assert "Page 2 of 2" in pages[1].extract_text()


def test_it_is_tagged_with_alt_text_on_every_equation_and_figure(used_cars):
    root = read(used_cars()).trailer["/Root"]
    assert b"<pdfuaid:part>1<" in root["/Metadata"].get_data()
    found = list(tags(root["/StructTreeRoot"]))
    assert {"/H1", "/H2", "/Table", "/TH"} <= {tag.get("/S") for tag in found}
    figures, formulas = (
        [tag["/Alt"] for tag in found if tag.get("/S") == kind] for kind in ("/Figure", "/Formula")
    )
    assert len(figures) == 2
    assert all("retail value against age" in each for each in figures)
    assert all(formulas)
    assert "ŷ = −2.05x + 32.83" in formulas


def test_the_same_document_gives_the_same_bytes_with_no_date(used_cars):
    first = pdf.render(used_cars(), Settings())
    pdf._compiler.cache_clear()
    assert pdf.render(used_cars(), Settings()) == first
    assert b"CreationDate" not in first


def test_threads_get_the_same_bytes(used_cars):
    documents = [used_cars(), used_cars("sheet")] * 4
    with ThreadPoolExecutor(4) as pool:
        made = list(pool.map(pdf.render, documents, [Settings()] * 8))
    assert made == [pdf.render(document, Settings()) for document in documents]


def test_a_sheet_holds_no_answer(used_cars):
    sheet = read(used_cars("sheet"))
    root = sheet.trailer["/Root"]
    hidden = [tag.get("/Alt", "") for tag in tags(root["/StructTreeRoot"])]
    hidden += [str(sheet.metadata), root["/Metadata"].get_data().decode()]
    everything = " ".join([*hidden, *(page.extract_text() for page in sheet.pages)])
    assert "28.7" in everything
    assert not re.search(r"2\.05|32\.83|0\.819|24\.63", everything)


def test_names_read_as_typed(program, hostile, names):
    text = " ".join(pdftotext(program, hostile).split())
    assert [name for name in names.values() if name not in text] == []


def test_a_character_with_no_glyph_is_named(assign):
    # Unicode has assigned nothing to this code.
    document = handouts.sheet(assign(student="A\u0378"), Settings())
    with pytest.raises(TutorError, match=r"U\+0378"):
        pdf.render(document, Settings())
    with pytest.raises(TutorError, match=r"U\+0378"):
        pdf.figures(handouts.key(assign(x="\u0378"), Settings()), Settings(), "png", 72)


def test_nothing_runs_into_the_margins(program, awkward):
    boxes = re.findall(r'xMin="(\S+)".*?xMax="(\S+)"', pdftotext(program, awkward, "-bbox"))
    assert len(boxes) > 3000
    assert min(float(left) for left, _ in boxes) > 62
    assert max(float(right) for _, right in boxes) < 612 - 62


def test_a_fault_in_a_users_typst_is_reported(tmp_path, matrices):
    (tmp_path / "typst").mkdir()
    (tmp_path / "typst/page.j2").write_text("#nonesuch()")
    with pytest.raises(TutorError, match="nonesuch"):
        pdf.render(matrices, Settings(templates=tmp_path))


def test_an_exercise_is_stated_on_the_page_of_its_first_question(tmp_path):
    tutor.build(["pendulum", "commute-summary", "stopping-distance"], tmp_path, format="pdf")
    for page in PdfReader(tmp_path / "sheets/pendulum.pdf").pages:
        text = page.extract_text()
        for title in ("of a pendulum", "from a summary", "Speed and stopping"):
            assert title not in text or "(a)" in text.partition(title)[2]
