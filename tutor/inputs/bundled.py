"""The exercises that come with the package. Nothing heavy is imported, so listing is quick."""

from importlib.resources import files
from pathlib import Path


def bundled_exercises() -> dict[str, Path]:
    folder = Path(str(files("tutor.exercises")))
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}
