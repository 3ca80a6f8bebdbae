"""How a document is to look. Nothing here changes a value."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from tutor.errors import unknown

_CHOICES = {"paper": ("letter", "a4"), "latex": ("article", "exam", "fragment")}


@dataclass(frozen=True)
class Settings:
    exact: bool = False
    decimal_comma: bool = False
    figures: bool = True
    paper: Literal["letter", "a4"] = "letter"
    # A folder whose templates override ours.
    templates: Path | None = None
    latex: Literal["article", "exam", "fragment"] = "article"
    # For text alone.
    ascii: bool = False
    colour: bool = False
    pause: bool = False

    def changed(self, changes: Mapping[str, Any]) -> Settings:
        """With those of the changes that are set."""
        made = {key: value for key, value in changes.items() if value is not None}
        for key, value in made.items():
            if key not in vars(self):
                raise unknown("setting", key, vars(self))
            if key in _CHOICES and value not in _CHOICES[key]:
                raise unknown(key, value, _CHOICES[key])
        if "templates" in made:
            made["templates"] = Path(made["templates"])
        return replace(self, **made)
