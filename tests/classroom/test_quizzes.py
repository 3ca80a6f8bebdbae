"""The files are read back by the rules of the two importers, and answered by hand."""

import html
import re
import zipfile
from base64 import b64decode
from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree

import pytest
from classroom.by_hand import to_digits, to_places, work

from tutor.inputs.bundled import bundled_exercises

GAP = re.compile(r"\{([1-9][0-9]*):NUMERICAL:(.*?)(?<!\\)\}")
CHOICE = re.compile(r"(=|%[0-9]+%)?(?:(-?[0-9.]+):([0-9.]+)|\*)#(.+)")


def exported(cli, system, *arguments):
    path = Path("quiz.xml" if system == "moodle" else "quiz.zip")
    result = cli("export", system, *arguments, "-o", path)
    assert result.exit_code == 0, result.stderr
    return path


def clozes(path):
    return ElementTree.parse(path).findall("question[@type='cloze']")


def gaps(question):
    found = GAP.findall(question.findtext("questiontext/text"))
    return [[CHOICE.fullmatch(each).groups() for each in body.split("~")] for _, body in found]


def marked(gap, answer):
    for weight, centre, margin, message in gap:
        if centre is None or abs(Decimal(answer) - Decimal(centre)) <= Decimal(margin):
            return 100 if weight == "=" else int((weight or "0").strip("%")), message
    raise AssertionError("The gap has no catch-all.")


def data_in(text):
    rows = re.findall(r"<tr>(.*?)</tr>", text)[:2]
    return [
        [float(e.replace("−", "-")) for e in re.findall(r">([−\d.]+)</td>", row)] for row in rows
    ]


def items(path):
    with zipfile.ZipFile(path) as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        listed = [each.get("href") for each in manifest.findall(".//{*}file")]
        assert sorted([*listed, "imsmanifest.xml"]) == sorted(archive.namelist())
        quiz = archive.read(listed[0]).decode()
        assert set(re.findall(r"FILEBASE%24/([\w/.]+)", quiz)) <= set(listed)
        ElementTree.fromstring(archive.read(listed[1]))
    sections = ElementTree.fromstring(quiz).findall(".//{*}section/{*}section")
    return [each.findall("{*}item") for each in sections]


def accepts(item, answer):
    ends = (item.findall(f".//{{*}}{tag}") for tag in ("vargte", "varlte"))
    return any(
        Decimal(a.text) <= Decimal(answer) <= Decimal(b.text) for a, b in zip(*ends, strict=True)
    )


def test_moodle_marks_as_check_does(cli):
    (question,) = clozes(exported(cli, "moodle", "five-points"))
    slope, intercept, *_ = gaps(question)
    assert [marked(slope, e)[0] for e in ("0.34375", "0.34", "0.3", "2.588", "7")] == [
        100,
        100,
        50,
        0,
        0,
    ]
    assert "swapped" in marked(slope, "2.588")[1]
    assert marked(intercept, "-0.104")[0] == 100
    assert "plus for minus" in marked(intercept, "3.725")[1]
    assert "0.34375" not in GAP.sub("", question.findtext("questiontext/text"))
    solution = question.find("generalfeedback")
    assert "0.34375" in solution.findtext("text")
    files = {each.get("name"): b64decode(each.text) for each in solution.findall("file")}
    assert set(re.findall(r"@@PLUGINFILE@@/([\w.-]+)", solution.findtext("text"))) == set(files)
    assert {each[:4] for each in files.values()} == {b"\x89PNG"}


def test_two_digits_pass_without_all_that_rounds_to_them(cli):
    (question,) = clozes(exported(cli, "moodle", "used-cars", "--no-figures"))
    answers = ("24.63", "24.6", "25", "25.12", "24.3")
    assert [marked(gaps(question)[3], each)[0] for each in answers] == [100, 100, 100, 0, 0]


def test_each_moodle_version_accepts_its_own_answers(cli):
    questions = clozes(exported(cli, "moodle", "used-cars", "--versions", 5, "--no-figures"))
    assert len({each.findtext("questiontext/text") for each in questions}) == 5
    for question in questions:
        right = work(*data_in(question.findtext("questiontext/text")), 4)
        answers = [to_places(right["r"], 3)]
        answers += [to_digits(right[each], 2) for each in ("slope", "intercept", "prediction")]
        assert [marked(*each)[0] for each in zip(gaps(question), answers, strict=False)] == [
            100
        ] * 4


def test_each_canvas_item_carries_its_own_data(cli):
    groups = items(exported(cli, "canvas", "used-cars", "--versions", 3))
    assert list(map(len, groups)) == [3] * 5
    for name, group in zip(("r", "slope", "intercept", "prediction"), groups, strict=False):
        for item in group:
            right = work(*data_in(item.findtext("{*}presentation//{*}mattext")), 4)[name]
            assert accepts(item, to_places(right, 3))
            assert not accepts(item, to_places(1.1 * right, 3))
            assert "boxed" in item.findtext("{*}itemfeedback//{*}mattext")


def test_canvas_scales_a_value_that_four_decimals_would_lose(cli):
    data = "x: {values: [10000, 20000, 35000, 50000]}\ny: {values: [1, 1.2, 1.7, 2.1]}"
    Path("tiny.yaml").write_text(f"{data}\nparts: [line]")
    (slope,), _ = items(exported(cli, "canvas", "tiny.yaml", "--no-figures"))
    power = re.search(r"10 ?\^ ?\{?(\d)", slope.findtext("{*}presentation//{*}mattext"))[1]
    assert accepts(slope, Decimal("0.000028").scaleb(int(power)))
    assert not accepts(slope, Decimal("0.000030").scaleb(int(power)))


def test_an_authors_text_stays_text(cli):
    name = "<b>R&D</b> ]]> {1:NUMERICAL:=3} ~ #1 {#1}"
    Path("odd.yaml").write_text(
        f"title: 'a/b {name}'\nstory: '{name}'\nx: {{name: '{name}', values: [2, 2, 6, 8, 10]}}\n"
        "y: {name: cost, values: [0, 1, 2, 3, 3]}\nparts: [line]"
    )
    path = exported(cli, "moodle", "odd.yaml", "--no-figures")
    (question,) = clozes(path)
    slope, _ = gaps(question)
    text = GAP.sub("", question.findtext("questiontext/text"))
    assert name in html.unescape(text)
    assert "<b>" not in text and "{#1}" not in text
    stored = html.unescape(marked(slope, "2.588")[1]).replace("\\}", "}").replace("\\#", "#")
    assert "<b>" not in stored and name in html.unescape(stored)
    assert (
        ElementTree.parse(path).findtext("question/category/text").startswith("$course$/top/a//b")
    )
    assert len(items(exported(cli, "canvas", "odd.yaml", "--no-figures"))) == 2


@pytest.mark.parametrize("name", bundled_exercises())
def test_every_exercise_exports(cli, name):
    (question,) = clozes(exported(cli, "moodle", name, "--no-figures"))
    assert {gap[0][0] for gap in gaps(question)} == {"="}
    groups = items(exported(cli, "canvas", name, "--no-figures"))
    assert len(groups) == len(gaps(question))
    numbers = [
        e.text for (item,) in groups for e in item.findall(".//{*}or//") if e.get("respident")
    ]
    assert all(re.fullmatch(r"-?\d+(\.\d{1,4})?", each) for each in numbers)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("moodle", "five-points", "-o", "quiz.zip"), "imports a .xml file"),
        (("canvas", "five-points", "--versions", 0), "from 1 to 500"),
    ],
)
def test_refusals_write_nothing(cli, arguments, message):
    assert message in cli("export", *arguments).stderr
    assert not list(Path().iterdir())
