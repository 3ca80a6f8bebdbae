"""A style is a textbook's symbols, methods, terms and order of steps, kept as data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from tutor.errors import unknown

DEFAULT_STYLE = "shafer-zhang"
_FOLDER = Path(__file__).parent
_COMMON = "_common"


@dataclass(frozen=True, eq=False)
class Style:
    name: str = ""
    description: str = ""
    # The user's file that it came from.
    path: Path | None = None
    # Preferred ways to find a quantity, by `Formula.method`.
    methods: tuple[str, ...] = ()
    # A quantity's or function's name, and how it is written.
    symbols: Mapping[str, str] = field(default_factory=dict)
    # Quantities whose formulas write their sums out in full.
    unfold: tuple[str, ...] = ()
    terms: Mapping[str, str] = field(default_factory=dict)
    # Words for the strength of r, and the least |r| that earns each.
    strength: Mapping[str, str] = field(default_factory=dict)
    # The numbered steps, by name.
    steps: tuple[str, ...] = ()
    # Steps that the style composes, or titles, in its own way.
    passages: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    titles: Mapping[str, str] = field(default_factory=dict)
    calculus: bool = False
    five_step_tests: bool = False
    critical_r: bool = False
    outliers_beyond_2s: bool = False
    line_significant_digits: int | None = None
    # Mirrors Rstat's printout: numbers only, four places, and = throughout.
    printout: bool = False

    def extended(self, changes: Mapping[str, Any]) -> Style:
        """This style with a file's settings laid over it."""
        merged = {"symbols", "terms", "passages", "titles"}
        settings: dict[str, Any] = {
            key: {**getattr(self, key), **value} if key in merged else value
            for key, value in changes.items()
            if key in {each.name for each in fields(self)}
        }
        frozen: dict[str, Any] = {
            key: tuple(value) for key, value in settings.items() if isinstance(value, list)
        }
        return replace(self, **settings | frozen)


def style_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.yaml") if path.stem != _COMMON)


def bundled_style(name: str) -> Style:
    if name.lower() not in style_names():
        raise unknown("style", name, style_names())
    return _load(name.lower())


@cache
def _load(name: str) -> Style:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    settings = yaml.load((_FOLDER / f"{name}.yaml").read_bytes(), loader)
    base = Style() if name == _COMMON else _load(_COMMON)
    return base.extended({**settings, "name": name})
