import re

import pytest
from bs4 import BeautifulSoup

import tutor
from tutor.render.formats import html
from tutor.render.settings import Settings

FIVE = {"x": [2, 2, 6, 8, 10], "y": [0, 1, 2, 3, 3]}


@pytest.fixture(scope="module")
def browser(program):
    from playwright.sync_api import sync_playwright

    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a document from a file. It must raise no error and ask for nothing else."""
    faults, pages = [], []

    def open_page(document, place="", **options):
        path = tmp_path / "page.html"
        path.write_text(html.render(document, Settings()), "utf-8")
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: r.url.startswith(path.as_uri()) or faults.append(r.url))
        page.goto(path.as_uri() + place)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture(scope="module")
def trace():
    return tutor.solve(**FIVE).document()


def statements(page):
    return page.locator(".statement .right:visible").count()


def test_keys_and_clicks_reveal_the_working(visit, trace):
    page = visit(trace)
    whole = page.locator(".statement").count()
    assert statements(page) == 0
    page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("ArrowRight")
    assert statements(page) == 1
    page.get_by_role("button", name="Next").click()
    assert statements(page) == 2
    page.keyboard.press("ArrowLeft")
    assert statements(page) == 1
    page.get_by_text("Step 7").click()
    assert "0.34375" in page.inner_text("main")
    page.keyboard.press("a")
    assert statements(page) == whole


def test_all_shows_with_scripts_off_and_in_print(visit, trace):
    page = visit(trace, java_script_enabled=False)
    whole = page.locator(".statement").count()
    assert statements(page) == whole > 8
    assert page.locator("button:visible").count() == 0
    page = visit(trace)
    page.emulate_media(media="print")
    assert statements(page) == whole
    assert not page.locator(".controls").is_visible()


def test_a_dot_gives_its_reading_to_the_pointer_and_the_keyboard(visit, trace):
    page = visit(trace, "#all")
    dots = page.locator("[data-line] .dots circle")
    dots.nth(2).hover()
    page.evaluate("dispatchEvent(new Event('scroll'))")
    assert re.findall(r"= (\S+)", page.inner_text(".tip:visible")) == ["6", "2", "1.9375", "0.0625"]
    dots.nth(2).focus()
    page.keyboard.press("ArrowRight")
    assert re.findall(r"= (\S+)", page.inner_text(".tip:visible")) == ["8", "3", "2.625", "0.375"]


def test_a_dragged_line_is_scored_against_the_least_squares_line(visit, trace):
    page = visit(trace, "#all")
    chart = page.locator("[data-line]").first

    def scores():
        return [float(text.split()[1]) for text in chart.locator("output").all_inner_texts()]

    chart.get_by_role("button", name="Try your own line").click()
    # The line starts level at the mean, where its squared errors add up to SSyy.
    assert scores() == [6.8, 0.75]
    handle = chart.get_by_role("slider").last
    handle.hover()
    box = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"], box["y"] - 40)
    page.mouse.up()
    equation = chart.locator(".equation").inner_text().replace("−", "-").split()
    start, slope = float(equation[2]), float(equation[4])
    expected = sum((y - start - slope * x) ** 2 for x, y in zip(*FIVE.values(), strict=True))
    assert slope > 0
    assert scores()[0] == pytest.approx(expected, rel=0.005)
    chart.get_by_role("button", name="least squares").click()
    assert scores() == [0.75, 0.75]
    handle.press("ArrowUp")
    assert scores()[0] > 0.75


def test_no_line_is_offered_where_it_could_beat_the_one_drawn():
    assert "data-line=" not in tutor.solve(**FIVE, through_origin=True).render("html")


def test_a_phone_needs_no_sideways_scrolling_of_the_page(visit, awkward):
    page = visit(awkward, "#all", viewport={"width": 360, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_names_read_as_typed(visit, hostile, names):
    page = visit(hostile, "#all")
    assert [name for name in names.values() if name not in page.inner_text("main")] == []
    assert names["title"] in page.title()


def test_a_sheet_has_no_script_and_no_answer(used_cars):
    page = BeautifulSoup(html.render(used_cars("sheet"), Settings()), "html.parser")
    assert not page.select("script, circle, [data-line]")
    assert not re.search(r"2\.05|32\.83|0\.819|24\.63", page.body.get_text())


def test_a_notebook_gets_scoped_styles_and_no_script():
    output = BeautifulSoup(tutor.solve(**FIVE)._repr_html_(), "html.parser")
    assert output.select("math mfrac") and output.select("svg circle")
    assert not output.select("script, button")
    rules = re.findall(r"([^{}]+)\{", re.sub(r"/\*.*?\*/", "", output.style.string))
    selectors = [each for rule in rules for each in rule.split(",")]
    assert [each for each in selectors if ".tutor" not in each] == []


def test_a_fragment_has_inline_styles_tex_and_images(hostile, names):
    pictures = []

    def image(png):
        pictures.append(png)
        return f"@@PLUGINFILE@@/{len(pictures)}.png"

    text = html.fragment(hostile, Settings(), image)
    blocks = BeautifulSoup(text, "html.parser")
    assert [each["src"] for each in blocks("img")] == [f"@@PLUGINFILE@@/{n}.png" for n in (1, 2)]
    assert all(png.startswith(b"\x89PNG") for png in pictures)
    assert not blocks.select("style, script, svg, math, b, [class]")
    assert r"\(\hat{y} = " in text
    assert [name for name in names.values() if name not in blocks.get_text()] == []
    assert r"\(l" not in text and "$$" not in text
