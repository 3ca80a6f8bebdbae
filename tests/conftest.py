import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from tutor.cli import main

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("the reference material in ../shared is absent")
    return folder


@pytest.fixture(scope="session")
def program():
    """Finds a program. CI fails on this skip's wording, since it installs them all."""

    def find(name):
        return shutil.which(name) or pytest.skip(f"missing program: {name}")

    return find


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the command line in an empty folder. Any error but the product's own is raised."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, input=None):
        return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)

    return run
