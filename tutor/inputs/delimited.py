"""Text cut into cells: which separator it uses, and its rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from tutor.errors import TutorError
from tutor.inputs import limits
from tutor.inputs.aligned import Aligned
from tutor.inputs.complete import too_many_rows
from tutor.inputs.grid import Batch, Grid, Rectangle, Row, count_numbers, kind
from tutor.inputs.typed import split_pairs, split_values

if TYPE_CHECKING:
    from _csv import Reader

SEPARATORS = ("\t", ";", "|", ",")

_CHUNK = 48_000
_SAMPLE = 60_000
_LINE_END = re.compile(r"\r\n?|\n")
_DECLARED = re.compile(r'"?sep=([,;:|\t])"?[,;\t]*(?=[\r\n])', re.I)
# Rules under a header or over a total, and the fences of a code block.
_RULE = re.compile(r"^(?:(?=.*?[-=_─]{3})[-=_─┼+|:;, \t]++|```\w*)$", re.M)
_NOT_OUTLINE = bytes(set(range(256)) - set(b'"\n'))
_RULE_SIGNS = ("---", "===", "___", "───", "```")
_HALF_PAIR = re.compile(r"[0-9] ?[,;] ?[-−.0-9]+ ?[)\]]|[(\[][-−.0-9]+ ?[,;]")
_NAMED_LIST = re.compile(r"([^\W\d][^,;:=|\t]{0,80}?)( *(?:[:=|]|<-)| (?=[-.0-9]+[,;]))(.+)")


class Text:
    def __init__(self, text: str, name: str) -> None:
        self.text, self.name = text, name
        if text.count("\0", 0, 1000) * 10 > len(text[:1000]) or text.startswith("%PDF"):
            raise TutorError(f"{name} is not text or a workbook. Save it as CSV (UTF-8) or .xlsx.")
        line_count = text.count("\n") or text.count("\r")
        # Past this, not even blank lines between the rows would explain it.
        if line_count > 3 * limits.ROWS:
            raise too_many_rows(name)
        declared = _DECLARED.match(text)
        self.declared = declared[1] if declared else ""
        self._start = declared.end() if declared else 0
        self.sample: list[str] = []
        size = 0
        for line in self.lines():
            size += len(line)
            self.sample += [line] if line.strip() else []
            enough = len(self.sample) > limits.TITLE_LINES + 100
            if enough or (size > _SAMPLE and len(self.sample) > 3):
                break

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(map(io.StringIO, self._chunks()))

    def grid(self, separator: str) -> Grid:
        numbered = any(re.match(r'"[0-9]+",[^"]', line) for line in self.sample)
        return Grid(self.name, self._separated(separator), separator, quotes_row_numbers=numbered)

    def aligned_grid(self, aligned: Aligned) -> Grid:
        return Grid(self.name, self._aligned(aligned), " ")

    def numeric_grid(self) -> Grid:
        """The grid that makes most rows of numbers out of the text."""
        if self.declared:
            return self.grid(self.declared)
        if lists := self._named_lists():
            return Grid(self.name, iter([lists]), " ")
        rows = {mark: self.sample_rows(mark) for mark in SEPARATORS}
        scores = {mark: _score(rows[mark], mark) for mark in SEPARATORS}
        paired = [line for line in self.sample if self._pairs(line)]
        if paired and 2 * len(paired) >= max(scores.values())[0]:
            return Grid(self.name, self._paired(), " ")
        aligned = Aligned.fitting(self.sample)
        rows[" "] = list(aligned.cut("".join(self.sample)))
        scores[" "] = _score(rows[" "], " ")
        best = max(scores, key=scores.__getitem__)
        # Commas and spaces also stand inside cells, so the rarer separators go first.
        for mark in SEPARATORS[:3]:
            if scores[mark][0] and 2 * scores[mark][0] >= scores[best][0]:
                lined_up = mark == "\t" and _is_ragged(rows[mark]) and not _is_ragged(rows[" "])
                best = " " if lined_up and scores[" "][0] >= scores[mark][0] else mark
                break
        return self.aligned_grid(aligned) if best == " " else self.grid(best)

    def sample_rows(self, separator: str) -> list[Row]:
        try:
            return list(_reader(self.sample, separator))
        except csv.Error:
            return []

    def _chunks(self) -> Iterator[str]:
        """Runs of whole lines, each line ending in a line feed."""
        start = self._start
        while start < len(self.text):
            stop = start + _CHUNK + limits.LINE_BYTES
            end = _LINE_END.search(self.text, start + _CHUNK, stop)
            if not end and stop < len(self.text):
                raise TutorError(
                    f"{self.name} has a line of more than {limits.LINE_BYTES:,} characters, which "
                    "is the limit. Put each observation on its own line."
                )
            chunk = self.text[start : end.end() if end else stop]
            start += len(chunk)
            chunk = io.IncrementalNewlineDecoder(None, translate=True).decode(chunk, final=True)
            if any(sign[0] in chunk and sign in chunk for sign in _RULE_SIGNS):
                chunk = _RULE.sub("", chunk)
            yield chunk if chunk.endswith("\n") else chunk + "\n"

    def _separated(self, separator: str) -> Iterator[Batch]:
        done, unfinished = 0, ""
        for chunk in self._chunks():
            chunk = unfinished + chunk
            plain = None if separator == "|" else _without_quotes(chunk, separator)
            if plain and (even := Rectangle.cut(plain, separator)):
                yield Batch(range(done + 1, done + len(even) + 1), even)
                done += len(even)
                continue
            lines = list(io.StringIO(chunk))
            rows: list[Row] = []
            try:
                # The blank line at the end makes a row of its own unless a quote is still open.
                rows.extend(_reader([*lines, "\n"], separator))
            except csv.Error:
                raise self._open_quote(done + len(rows) + 1) from None
            used = len(lines) - max(0, "".join(rows.pop()).count("\n") - 1)
            unfinished = "".join(lines[used:])
            if used == len(rows):
                yield Batch(range(done + 1, done + used + 1), rows)
            else:
                yield Batch(self._folded_lines(lines[:used], done, separator), rows)
            done += used
        if unfinished:
            raise self._open_quote(done + 1)

    def _folded_lines(self, used: list[str], done: int, separator: str) -> list[int]:
        """Each row's first line, where cells hold line breaks. A stray quote would eat rows."""
        reader = _reader(used, separator)
        lines, start = [], 0
        for row in reader:
            lines.append(done + start + 1)
            if reader.line_num > start + 1:
                try:
                    list(_reader(used[start : reader.line_num], separator, strict=True))
                except csv.Error:
                    raise self._open_quote(lines[-1]) from None
                eaten = [part for cell in row for part in cell.split("\n")[:-1]]
                if any(
                    separator in part and count_numbers(part.split(separator)) > 1 for part in eaten
                ):
                    raise self._open_quote(lines[-1])
            start = reader.line_num
        return lines

    def _open_quote(self, line: int) -> TutorError:
        return TutorError(
            f"{self.name}, line {line}: a quote is opened and not closed, or a cell is far too "
            "long. Close the quote or remove it."
        )

    def _aligned(self, aligned: Aligned) -> Iterator[Batch]:
        done = 0
        for rows in map(aligned.cut, self._chunks()):
            yield Batch(range(done + 1, done + len(rows) + 1), rows)
            done += len(rows)

    def _pairs(self, line: str) -> list[list[str]]:
        if "(" not in line and "[" not in line:
            return []
        # Words may lead in, as in `Points: (2, 0), (2, 1)`.
        pairs = split_pairs(re.sub(r"^[^(\[]*[:=]", "", line), self.name)
        return pairs if all(len(pair) > 1 for pair in pairs) else []

    def _paired(self) -> Iterator[Batch]:
        for number, line in enumerate(self.lines(), 1):
            pairs = self._pairs(line)
            if not pairs and _HALF_PAIR.search(line):
                raise TutorError(
                    f"{self.name}, line {number}: the pairs cannot be read. "
                    "Write them as (2, 0), (2, 1), with nothing else between them."
                )
            yield Batch([number] * (len(pairs) or 1), pairs or [line.strip().split(",")])

    def _named_lists(self) -> Batch | None:
        """Rows typed as `x: 2, 2, 6` and `y = 0, 1, 2`."""
        if len(self.sample) > 10:
            return None
        lines: list[int] = []
        rows: list[Row] = []
        for number, line in enumerate(self.lines(), 1):
            if len(lines) > 10:
                return None
            match = _NAMED_LIST.fullmatch(line.strip()) if line.count("|") < 2 else None
            try:
                cells = split_values(match[3].strip(), self.name) if match else []
            except TutorError:
                cells = []
            # `Site A 1,5` and `A 2 1,5` are rows with a decimal comma.
            if match and count_numbers(cells) > (1 if match[2].strip() else 2):
                lines.append(number)
                rows.append([match[1], *cells])
            elif len(re.findall(r"[0-9][0-9.]*", line)) > 1:
                return None
        return Batch(lines, rows) if len({row[0] for row in rows}) == len(rows) > 1 else None


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> "Reader":
    if separator == "|":
        lines = (line.strip().removeprefix("|").replace("**", "") + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _without_quotes(text: str, separator: str) -> str | None:
    """The text less its quotes, if each pair only wraps a cell that needs none."""
    if '"' not in text:
        return text
    data = text.encode()
    # With each cell on a line of its own, one search serves separators and line ends.
    cells = (b"\n" + data).replace(separator.encode(), b"\n")
    outline = cells.translate(None, _NOT_OUTLINE)
    is_simple = 2 * cells.count(b'\n"') == 2 * outline.count(b'""') == outline.count(b'"')
    return data.translate(None, b'"').decode() if is_simple else None


def _score(rows: list[Row], separator: str) -> tuple[int, int, int]:
    """Rows with two numbers, then few cells that look wrongly cut, then rows that were cut."""
    numeric = [row for row in rows if count_numbers(row) > 1]
    miscut = sum(
        bool(re.search(r"[0-9][ ,;\t]+-?[0-9]", cell))
        and (kind(cell) == "text" or (separator == "," and " " in cell.strip()))
        for row in numeric
        for cell in row
    )
    return len(numeric), -miscut, sum(len(row) > 1 for row in rows) * (separator != " ")


def _is_ragged(rows: list[Row]) -> bool:
    return len({len(row) for row in rows if count_numbers(row) > 1}) > 1
