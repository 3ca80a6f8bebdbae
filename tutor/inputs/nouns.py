"""Reads what an exercise says of its variables: names, units, scales and bounds."""

from typing import Any

from tutor.inputs.yamlfile import Node
from tutor.regression.problem import Noun, Variable

_KEYS = ("name", "plural", "unit", "scale", "symbol", "possible", "values", "column")
_IRREGULAR = {"feet": "foot", "people": "person", "children": "child", "men": "man"}
_IRREGULAR |= {"women": "woman", "mice": "mouse", "calories": "calorie", "movies": "movie"}
_IRREGULAR |= {"buses": "bus", "species": "species", "series": "series", "celsius": "celsius"}
_PLURALS = {"sales", "earnings", "wages", "profits", "costs", "expenses", "savings", "emissions"}
_PLURALS |= {"exports", "imports", "revenues", "receipts", "losses", "taxes", "prices", "scores"}
_LINKS = {"of", "in", "on", "for", "from", "per", "to", "after", "before"}


def entries_of(node: Node, from_file: bool) -> dict[str, Node]:
    """A variable's keys. `x: [1, 2]` is short for its values, and `x: age` for its column."""
    if isinstance(node.content, dict):
        return node.mapping(_KEYS)
    return {"column" if from_file else "values": node}


def variable(entries: dict[str, Node]) -> Variable:
    settings: dict[str, Any] = {k: entries[k].words() for k in ("name", "symbol") if k in entries}
    name = settings.get("name", "")
    settings["plural"] = entries["plural"].flag() if "plural" in entries else _is_plural(name)
    if "unit" in entries:
        settings["unit"] = noun(entries["unit"])
    if "scale" in entries:
        settings["scale"] = entries["scale"].number().value
        if settings["scale"] <= 0:
            raise entries["scale"].error("A scale must be positive, as 1000 is.")
    bounds = entries["possible"].mapping(("min", "max")) if "possible" in entries else {}
    low, high = (bounds[end].number() if end in bounds else None for end in ("min", "max"))
    if low and high and low.value > high.value:
        raise entries["possible"].error("'min' is above 'max'. Exchange them.")
    return Variable(**settings, minimum=low, maximum=high)


def noun(node: Node) -> Noun:
    if isinstance(node.content, str):
        return Noun(_singular(node.words()), node.words())
    forms = node.mapping(("one", "many"))
    if len(forms) < 2:
        raise node.error("Give both 'one' and 'many', as in {one: year, many: years}.")
    return Noun(forms["one"].words(), forms["many"].words())


def _is_plural(name: str) -> bool:
    """Only the plainest cases: in "hours of study" or "physics", the verb stays singular."""
    words = name.lower().split()
    return bool(words) and words[-1] in _PLURALS and _LINKS.isdisjoint(words)


def _singular(plural: str) -> str:
    """Of a noun given only in the plural: "miles per gallon" becomes "mile per gallon"."""
    words = plural.split(" ")
    for index, word in enumerate(words):
        if word in ("per", "of"):
            break
        if word in _IRREGULAR:
            words[index] = _IRREGULAR[word]
        elif word.endswith("ies"):
            words[index] = word[:-3] + "y"
        elif word.endswith(("ches", "shes", "sses", "xes")):
            words[index] = word[:-2]
        elif word.isalpha() and word.islower() and len(word) > 3 and word.endswith("s"):
            words[index] = word if word.endswith(("ss", "us", "is")) else word[:-1]
        else:
            continue
        break
    return " ".join(words)
