"""Builds the bundled exercises so that every pair of exercise, format and style occurs."""

import re
import subprocess
import zipfile
from itertools import combinations

import pytest
from pypdf import PdfReader

import tutor
from tutor.inputs.bundled import bundled_exercises
from tutor.styles import style_names

FORMATS = ("text", "latex", "pdf", "html", "markdown", "docx")
CASES = [
    (name, FORMATS[(i + j) % len(FORMATS)], style)
    for i, name in enumerate(bundled_exercises())
    for j, style in enumerate(style_names())
]


def test_every_pair_occurs():
    for first, second in combinations(zip(*CASES, strict=True), 2):
        assert len(set(zip(first, second, strict=True))) == len(set(first)) * len(set(second))


def words_of(path):
    if path.suffix == ".pdf":
        return " ".join(page.extract_text() for page in PdfReader(path).pages)
    if path.suffix == ".docx":
        return re.sub("<[^>]*>", "", zipfile.ZipFile(path).read("word/document.xml").decode())
    return path.read_text("utf-8")


@pytest.mark.parametrize(("name", "format", "style"), CASES)
def test_the_sheet_asks_and_only_the_key_answers(tmp_path, program, name, format, style):
    built = tutor.build(name, tmp_path, format=format, style=style)
    paths = {path.parent.name: path for path in built.files if path.stem == name}
    sheet, key = (" ".join(words_of(paths[folder]).split()) for folder in ("sheets", "keys"))
    assert "Final answers" in key
    assert "Show your work" in sheet
    assert not re.search(r"Final answers|≈|\\approx|\\boxed\{|eject |confident|creases by", sheet)
    last = "abcdefghij"[len(tutor.load(name).problem.parts) - 1]
    assert all(f"({last})" in each.replace("\\", "") for each in (sheet, key))
    for path in paths.values() if format == "latex" else ():
        command = [program("pdflatex"), "-interaction=nonstopmode", "-draftmode", path.name]
        log = subprocess.run(command, cwd=path.parent, capture_output=True, check=True).stdout
        assert b"Overfull" not in log
