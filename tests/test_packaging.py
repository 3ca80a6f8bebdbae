"""The package as a user installs it, away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# Each folder of the checkout, and where it is installed.
FOLDERS = {"tutor": "tutor", "templates": "tutor/templates", "exercises": "tutor/exercises"}


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in found if "__pycache__" not in path.parts}


def pip(*arguments):
    options = ["-q", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), *options], check=True)


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_is_whole_and_runs(tmp_path, program, origin):
    source, target = tmp_path / "source", tmp_path / "installed"
    for name in FOLDERS:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    if origin == "git":
        git = [
            program("git"),
            "-C",
            source,
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@localhost",
        ]
        for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Everything"]):
            subprocess.run([*git, *command], check=True)
        pip("install", f"git+{source.as_uri()}", "--target", target)
    else:
        pip("wheel", source, "--wheel-dir", tmp_path)
        pip("install", *tmp_path.glob("*.whl"), "--target", target)
    for name, place in FOLDERS.items():
        assert files(ROOT / name) - files(target / place) == set()
    script = "import tutor.cli; print(tutor.cli.__file__); tutor.cli.run()"
    env = {**os.environ, "PYTHONPATH": str(target), "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", script, "solve", "used-cars"]
    printed = subprocess.check_output(command, cwd=tmp_path, env=env, encoding="utf-8")
    assert printed.startswith(str(target))
    assert "ŷ = −2.05x + 32.83" in printed
