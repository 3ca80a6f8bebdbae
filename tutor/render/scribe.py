"""Carries mathematics, tables and figures through Jinja, which can only produce text.

Each is kept aside and stands in the text as a numbered token. Users' text holds no control
characters, so it cannot forge one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tutor.render.document import Block, Inline, Paragraph, Span, Spans, Strong

_TOKEN = re.compile("\x02([0-9]+)\x03")
_SPACE = re.compile(r"[ \t\r\n]+")


@dataclass(frozen=True)
class NewParagraph:
    role: Literal["", "lead", "note", "question"] = ""


class Scribe:
    def __init__(self) -> None:
        self._kept: list[Block | Inline | Strong | NewParagraph] = []

    def keep(self, item: Block | Inline | Strong | NewParagraph) -> str:
        self._kept.append(item)
        return f"\x02{len(self._kept) - 1}\x03"

    def spans(self, text: str) -> Spans:
        """Text within one line."""
        return _tidy([each for each in self._items(text) if isinstance(each, Span)])

    def blocks(self, text: str) -> Iterator[Block]:
        spans: list[Span] = []
        start = NewParagraph()
        for item in (*self._items(text), NewParagraph()):
            if isinstance(item, Span):
                spans.append(item)
                continue
            if words := _tidy(spans):
                yield Paragraph(words, start.role)
            spans, start = [], item if isinstance(item, NewParagraph) else NewParagraph()
            if not isinstance(item, NewParagraph):
                yield item

    def _items(self, text: str) -> Iterator[Block | Span | NewParagraph]:
        for index, piece in enumerate(_TOKEN.split(text)):
            yield self._kept[int(piece)] if index % 2 else _SPACE.sub(" ", piece)


def _tidy(spans: list[Span]) -> Spans:
    if spans and isinstance(spans[0], str):
        spans[0] = spans[0].lstrip(" ")
    if spans and isinstance(spans[-1], str):
        spans[-1] = spans[-1].rstrip(" ")
    return tuple(span for span in spans if span != "")
