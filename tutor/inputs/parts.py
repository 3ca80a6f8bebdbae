"""Reads the parts of an exercise."""

from collections.abc import Mapping, Sequence
from typing import Any

from tutor.inputs.options import read_options
from tutor.inputs.yamlfile import Node
from tutor.regression import catalogue
from tutor.regression.problem import Part

MOST_PARTS = 26
GRADING = ("points", "digits", "tolerance")
_ANY_PART = ("ask", "note", *GRADING)
# A part of these kinds needs at least one of these options.
_REQUIRED = {
    **dict.fromkeys(("predict", "intervals", "mean-interval", "prediction-interval"), ("at",)),
    "compare": ("compare",),
    "partial-f": ("drop",),
    "update": ("remove", "add"),
}


def plain(node: Node) -> object:
    if isinstance(node.content, dict):
        return {key: plain(each) for key, each in node.content.items()}
    return [plain(each) for each in node.content] if isinstance(node.content, list) else node.text()


def options_of(entries: Mapping[str, Node], predictors: Sequence[str]) -> dict[str, Any]:
    raw = {key: node.flag() if key == "calculus" else plain(node) for key, node in entries.items()}
    return read_options(raw, lambda key: entries[key].where, predictors)


def read_parts(
    node: Node, predictors: Sequence[str], shared: Mapping[str, Any]
) -> tuple[Part, ...]:
    """`shared` holds the options that the exercise sets for all its parts."""
    items = node.items()
    if len(items) > MOST_PARTS:
        raise node.error(f"There are {len(items)} parts, but only {MOST_PARTS} letters for them.")
    return tuple(_part(item, predictors, shared) for item in items)


def _part(item: Node, predictors: Sequence[str], shared: Mapping[str, Any]) -> Part:
    if isinstance(item.content, str):
        name, setting = item.text(), Node("", item.file, item.line)
    elif len(item.mapping(None)) == 1:
        ((name, setting),) = item.mapping(None).items()
    else:
        raise item.error("A part has one kind. Start each with '- ', and indent its options.")
    kind = Node(name, item.file, item.line).choice("kind of part", catalogue.NAMES)
    own = catalogue.OPTIONS.get(kind, ())
    entries: dict[str, Node] = {}
    if isinstance(setting.content, dict) and not _is_point(setting, predictors):
        entries = setting.mapping((*own, *_ANY_PART), "option")
    elif setting.content and not own:
        raise setting.error(f"Name this option of '{kind}', as in '{kind}: {{points: 2}}'.")
    elif setting.content:
        entries = {own[0]: setting}
    if "line" in entries:
        entries["compare"] = entries.pop("line")
    words: dict[str, Any] = {
        key: entries.pop(key).text() for key in ("ask", "note") if key in entries
    }
    options = options_of(entries, predictors)
    required = _REQUIRED.get(kind, ())
    if required and not options.keys() & set(required):
        wanted = " or ".join(f"'{each}'" for each in required).replace("'compare'", "'line'")
        raise item.error(f"A part of the kind '{kind}' needs {wanted}.")
    return Part(kind, **{**shared, **options, **words})


def _is_point(setting: Node, predictors: Sequence[str]) -> bool:
    names = {name.casefold() for name in predictors}
    return len(predictors) > 1 and {key.casefold() for key in setting.mapping(None)} == names
