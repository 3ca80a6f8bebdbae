"""YAML as a tree of text that knows its lines. `0.10`, `y` and `no` all stay as they were typed."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import yaml

from tutor.algebra.values import Number
from tutor.errors import TutorError, quoted, suggestion
from tutor.files import clean_text, decode, read_bytes
from tutor.inputs.numbers import parse_number

FILE_BYTES = 1_000_000
# Counted with every alias written out.
MOST_VALUES = 200_000
MOST_CHARACTERS = 2_000_000
DEEPEST = 20
_NUMBERED = re.compile(r"( #[0-9].*?)(?: # .*)?$", re.M)
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def fold(key: str) -> str:
    """Keys match in any letter case, with hyphens, underscores or spaces."""
    return "_".join(key.lower().replace("-", " ").replace("_", " ").split())


@dataclass(frozen=True)
class Node:
    content: str | list[Node] | dict[str, Node]
    file: str
    line: int
    # A list in brackets as it was typed, where its commas may not all separate values.
    typed: str = ""

    @property
    def where(self) -> str:
        return f"{self.file}, line {self.line}"

    def error(self, message: object) -> TutorError:
        return TutorError(f"{self.where}: {message}")

    def text(self) -> str:
        if not isinstance(self.content, str):
            raise self.error("Expected text here. If it starts with { or [, put it in quotes.")
        return clean_text(self.content).strip()

    def words(self) -> str:
        """Text on one line."""
        return " ".join(self.text().split())

    def number(self) -> Number:
        if not isinstance(self.content, str):
            raise self.error("Expected one number here.")
        return parse_number(self.content, self.where)

    def flag(self) -> bool:
        return _FLAGS[self.choice("setting", _FLAGS)]

    def choice(self, what: str, valid: Collection[str]) -> str:
        found = {fold(each): each for each in valid}.get(fold(self.text()))
        if found is None:
            raise self.unknown(what, self.text(), valid)
        return found

    def unknown(self, what: str, name: str, valid: Collection[str]) -> TutorError:
        hint = suggestion(name, valid)
        return self.error(f"Unknown {what} {quoted(name)}.{hint} Choose from: {', '.join(valid)}.")

    def items(self) -> list[Node]:
        """A list, or a single thing as a list of one."""
        if isinstance(self.content, list):
            return self.content
        return [] if self.content == "" else [self]

    def mapping(self, valid: Collection[str] | None = None, what: str = "key") -> dict[str, Node]:
        """Entries by their valid key's own spelling. Keys left empty are dropped."""
        if not isinstance(self.content, dict):
            example = f", such as '{next(iter(valid))}: ...'" if valid else ""
            raise self.error(f"Expected keys with values here{example}.")
        if valid is None:
            return self.content
        spellings = {fold(each): each for each in valid}
        found: dict[str, Node] = {}
        for key, node in self.content.items():
            if fold(key) not in spellings:
                raise node.unknown(what, key, valid)
            if spellings[fold(key)] in found:
                raise node.error(f"The key {quoted(key)} is given twice. Remove one.")
            found[spellings[fold(key)]] = node
        return {key: node for key, node in found.items() if node.content != ""}


def read_yaml(path: Path) -> Node:
    data = read_bytes(path, FILE_BYTES)
    return parse_yaml(decode(data), clean_text(str(path)))


def parse_yaml(text: str, file: str) -> Node:
    # Word processors leave no-break spaces in indents, where YAML allows neither them nor tabs.
    text = text.replace("\xa0", " ")
    indent = min(map(len, re.findall(r"(?m)^ +(?=\S)", text)), default=2)
    # Text copied from a web page may bring its Markdown fence along.
    lines = ("" if line.startswith("```") else line for line in text.splitlines())
    text = "\n".join(line.expandtabs(indent) for line in lines)
    text = text.lstrip("\ufeff").rstrip("\x1a\n") + "\n"
    try:
        events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        documents = [each for each in _Composer(events, text, file).documents() if each.content]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{file}, line {min(mark.line + 1, text.count(chr(10)))}" if mark else file
        problem = getattr(error, "problem", None) or getattr(error, "reason", "")
        raise TutorError(
            f"{place}: This is not valid YAML ({problem}). Check the indents and brackets, "
            "and put quotes around text that holds a colon or a #."
        ) from None
    if len(documents) != 1:
        trouble = "more than one document; remove the '---'" if documents else "nothing"
        raise TutorError(f"{file} holds {trouble}.")
    return documents[0]


class _Composer:
    """Builds nodes from events, so that depth and aliases are limited as they are met."""

    def __init__(self, events: Iterator[yaml.Event], text: str, file: str) -> None:
        self.events, self.text, self.file = events, text, file
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.values = self.characters = 0

    def documents(self) -> Iterator[Node]:
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                yield self._node(event, 0)

    def _node(self, event: yaml.NodeEvent, depth: int) -> Node:
        assert event.start_mark is not None
        here = Node("", self.file, event.start_mark.line + 1)
        before = self.values, self.characters
        if depth > DEEPEST:
            raise here.error(f"The file is nested more than {DEEPEST} deep.")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise here.error("Text that starts with * needs quotes around it.")
            node, values, characters = self.anchors[event.anchor]
            self._count(here, values, characters)
            return node
        self._count(here, 1, len(getattr(event, "value", "")))
        if isinstance(event, yaml.ScalarEvent):
            is_null = not event.style and event.value in ("~", "null")
            node = Node("" if is_null else event.value, self.file, here.line)
        else:
            node = self._collection(event, here, depth)
        if event.anchor:
            self.anchors[event.anchor] = node, self.values - before[0], self.characters - before[1]
        return node

    def _collection(self, start: yaml.NodeEvent, here: Node, depth: int) -> Node:
        events, children = [], []
        while isinstance(event := next(self.events), yaml.NodeEvent):
            events.append(event)
            children.append(self._node(event, depth + 1))
        if isinstance(start, yaml.SequenceStartEvent):
            return Node(children, self.file, here.line, self._with_tight_commas(events))
        entries: dict[str, Node] = {}
        for key, value, event in zip(children[::2], children[1::2], events[1::2], strict=True):
            value = self._with_number_sign(value, event)
            if key.text() in entries:
                raise key.error(f"The key {quoted(key.text())} is given twice. Remove one.")
            entries[key.text()] = Node(value.content, self.file, key.line, value.typed)
        return Node(entries, self.file, here.line)

    def _with_number_sign(self, node: Node, event: yaml.NodeEvent) -> Node:
        """`Homework #3` whole, where YAML would take the number for a comment."""
        if not isinstance(event, yaml.ScalarEvent) or event.style or not event.end_mark:
            return node
        rest = _NUMBERED.match(self.text, event.end_mark.index)
        is_words = re.search(r"[^\W\d]{2}", event.value)
        return replace(node, content=event.value + rest[1]) if rest and is_words else node

    def _with_tight_commas(self, events: list[yaml.NodeEvent]) -> str:
        """The text of `[1,5, 2,5]` or `[1,200, 950]`, which YAML splits at every comma."""
        if not all(isinstance(each, yaml.ScalarEvent) and not each.style for each in events):
            return ""
        marks = [
            (e.start_mark.index, e.end_mark.index) for e in events if e.start_mark and e.end_mark
        ]
        tight = {start - end == 1 for (_, end), (start, _) in pairwise(marks)}
        typed = self.text[marks[0][0] : marks[-1][1]] if marks else ""
        return typed if ";" in typed or (len(tight) == 2 and ", " in typed) else ""

    def _count(self, here: Node, values: int, characters: int) -> None:
        self.values += values
        self.characters += characters
        if self.values > MOST_VALUES or self.characters > MOST_CHARACTERS:
            raise here.error(
                f"With its aliases written out, the file has more than {MOST_VALUES:,} values or "
                f"{MOST_CHARACTERS:,} characters. Put long data in a file, under 'data'."
            )
