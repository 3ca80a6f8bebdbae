"""Runs the examples of the manual, each page in an empty folder, and compares what they show."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w*) ?([^\n]*)\n(.*?)^```$", re.M | re.S)


def matches(shown, printed):
    """A line of three dots stands for any lines."""
    pieces = (
        r"(?:.*\n)*?" if line == "..." else re.escape(line) + r" *\n" for line in shown.splitlines()
    )
    return re.fullmatch("".join(pieces), printed.rstrip("\n") + "\n" * bool(printed.strip()))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_print_what_is_shown(page, cli):
    names = {}
    for language, info, body in FENCE.findall(page.read_text("utf-8")):
        if info.startswith("file="):
            path = Path(info.removeprefix("file="))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(body, "utf-8")
        elif language == "console":
            for example in re.split(r"^\$ ", body.replace("\\\n", ""), flags=re.M)[1:]:
                command, _, shown = example.partition("\n")
                program, *arguments = shlex.split(command, comments=True)
                assert program in ("tutor", "cat")
                printed = (
                    cli(*arguments).output
                    if program == "tutor"
                    else Path(*arguments).read_text("utf-8-sig")
                )
                assert matches(shown.rstrip("\n"), printed), f"{command}\n{printed}"
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(body, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(test, clear_globs=False).failed == 0
            names = test.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = FENCE.sub("", page.read_text("utf-8"))
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
