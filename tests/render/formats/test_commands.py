from pathlib import Path
from xml.etree import ElementTree

import pytest

import tutor
from tutor.derivation.figures import Axis


def test_figures_are_saved_beside_the_printed_solution(cli):
    result = cli("solve", "five-points", "--step", "1,8", "--save-figures", "figures")
    assert "Step 8" in result.stdout
    saved = sorted(Path("figures").iterdir())
    assert [path.name for path in saved] == ["figure-1.svg", "figure-2.svg"]
    assert ElementTree.parse(saved[0]).getroot().tag.endswith("svg")


def test_a_bad_output_name_saves_no_figure(cli):
    assert cli("solve", "five-points", "--save-figures", "figures", "-o", "key.xyz").exit_code == 1
    assert list(Path().iterdir()) == []


def test_figures_are_png_on_request(tmp_path):
    solution = tutor.solve("five-points")
    (path,) = solution.save_figures(tmp_path, "png", steps=[1])
    assert path.read_bytes().startswith(b"\x89PNG")
    with pytest.raises(tutor.TutorError, match="svg, png"):
        solution.save_figures(tmp_path, "gif")


def test_no_tick_falls_outside_the_frame():
    assert [tick.value for tick in Axis.covering([1, 7]).ticks] == [1, 2, 3, 4, 5, 6, 7]


def test_copied_templates_give_the_same_page_until_edited(cli):
    arguments = ("solve", "five-points", "--format", "html")
    cli("templates", "mine")
    assert cli(*arguments, "--templates", "mine").stdout == cli(*arguments).stdout
    cli("templates", "other", "html/page.css")
    Path("other/html/page.css").write_text("html { color: teal; }")
    assert "teal" in cli(*arguments, "--templates", "other").stdout


def test_copying_never_replaces_an_edit(cli):
    cli("templates", "mine", "steps/line.j2")
    Path("mine/steps/line.j2").write_text("edited")
    assert "Left 1 already there" in cli("templates", "mine").stderr
    assert Path("mine/steps/line.j2").read_text() == "edited"
    assert Path("mine/latex/page.j2").is_file()


def test_an_unknown_template_gets_the_nearest_name(cli):
    result = cli("templates", "mine", "latx")
    assert "Did you mean 'latex'?" in result.stderr
    assert not Path("mine").exists()
