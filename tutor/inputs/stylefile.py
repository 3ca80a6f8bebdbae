"""A user's own style file: a bundled style with some of its settings changed."""

from pathlib import Path
from typing import Any

from tutor.algebra.rounding import typed_text
from tutor.inputs.options import whole
from tutor.inputs.yamlfile import Node, read_yaml
from tutor.regression import catalogue, models
from tutor.styles import DEFAULT_STYLE, Style, bundled_style, style_names

_FLAGS = ("calculus", "five_step_tests", "critical_r", "outliers_beyond_2s")
_KEYS = (
    *("extends", "description", "methods", "symbols", "unfold", "terms", "strength"),
    *("steps", "passages", "titles", "line_significant_digits", *_FLAGS),
)
# Quantities that go by their definition unless a style names them.
_UNNAMED = ("residual", "compared_ss_error", "sum_x", "sum_y", "sum_xx", "sum_xy", "sum_yy")


def is_style_file(name: str) -> bool:
    return name.lower() not in style_names() and (bool(Path(name).suffix) or Path(name).is_file())


def find_style(name: str | Path | Style, folder: Path = Path()) -> Style:
    """A bundled style by its name, or a style file by its path from `folder`."""
    if isinstance(name, Style):
        return name
    return _read_style(folder / name) if is_style_file(str(name)) else bundled_style(str(name))


def _read_style(path: Path) -> Style:
    entries = read_yaml(path).mapping(_KEYS)
    parent = entries.pop("extends", None)
    base = bundled_style(parent.choice("style", style_names()) if parent else DEFAULT_STYLE)
    changes = {key: _setting(key, node, base) for key, node in entries.items()}
    return base.extended({**changes, "name": path.stem, "path": path})


def _following(own: dict[str, str], base: Style) -> dict[str, str]:
    """The symbols that must change with those of the slope and the intercept."""
    changed = {key: own[key] for key in ("slope", "intercept") if key in own}
    found = {f"se_{key}": f"SE({symbol})" for key, symbol in changed.items()}
    for line in ("reverse", "compared"):
        keys = f"{line}_slope", f"{line}_intercept"
        if any(base.symbols[key] in changed.values() for key in keys):
            found |= {key: base.symbols[key] + "′" for key in keys}
    return found


def _setting(key: str, node: Node, base: Style) -> Any:
    match key:
        case "description":
            return node.words()
        case "methods":
            chosen = [each.choice("method", sum(models.METHODS, ())) for each in node.items()]
            rivals = {
                each for group in models.METHODS if set(group) & set(chosen) for each in group
            }
            return [*chosen, *(each for each in base.methods if each not in rivals)]
        case "symbols":
            valid = [*base.symbols, *(each for each in _UNNAMED if each not in base.symbols)]
            own = {name: each.words() for name, each in node.mapping(valid, "quantity").items()}
            return _following(own, base) | own
        case "unfold":
            return [each.choice("quantity", ("slope", "r")) for each in node.items()]
        case "terms" | "titles":
            names = base.terms if key == "terms" else catalogue.NAMES
            return {name: each.words() for name, each in node.mapping(names).items()}
        case "strength":
            if not node.mapping():
                raise node.error("Give at least one word with its cut-off, as in 'strong: 0.8'.")
            return {word: typed_text(each.number()) for word, each in node.mapping().items()}
        case "steps":
            steps = [each.choice("step", catalogue.NAMES) for each in node.items()]
            if steps[6:7] != ["line"] or len(set(steps)) < len(steps):
                raise node.error("The seventh step must be 'line', and no step may come twice.")
            return steps
        case "passages":
            return {
                name: tuple(each.choice("passage", catalogue.PASSAGES) for each in kinds.items())
                for name, kinds in node.mapping(catalogue.NAMES, "step").items()
            }
        case "line_significant_digits":
            return whole(node.text(), node.where, 1, 15)
    return node.flag()
