"""Finding the table of numbers in a grid: where it starts, and its header."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from tutor.errors import TutorError, quoted
from tutor.inputs import limits
from tutor.inputs.grid import (
    Batch,
    Grid,
    Row,
    cell_at,
    count_numbers,
    filled_width,
    kind,
    name_key,
    tidy,
)
from tutor.inputs.sources import NoTable

# A number gone wrong, such as 12kg, <5, 1O or #DIV/0!, as against a name or a label.
SPOILED = re.compile(
    r"\s*+(?:[<>~≈±]?\s*+[-+−]?[.,]?[0-9][0-9.,]*+\s?[^\d\s]{0,4}[0-9]?|#[A-Z/0]+[!?])\s*"
)
UNIT = re.compile(
    r"[(\[].*[)\]]|in .*|[%$€£°].?|[kmcµμn]?(?:m|g|s|l|mol)[23²³]?(?:/\w+)?|h|hrs?|min|in|ft"
    r"|lbs?|mph|yrs?|years|days|hours|inches|pounds|dollars|usd|eur|units?",
    re.I,
)
YEAR = re.compile(r"\s*(?:19|20)[0-9]{2}\s*")
_SAMPLED_ROWS = 200


@dataclass
class Table:
    grid: Grid
    # The rows that name the columns, the best one first.
    headers: list[list[str]]
    # The first rows of data. The grid still holds the rest, unless these are all.
    body: Batch
    is_whole: bool
    notes: list[str]

    @cached_property
    def sample(self) -> Sequence[Row]:
        return self.body.rows[:_SAMPLED_ROWS]

    @cached_property
    def width(self) -> int:
        return len(self.headers[0]) if self.headers else _usual_width(self.sample)

    @cached_property
    def numeric(self) -> list[int]:
        return [column for column in _numeric_columns(self.sample) if column < self.width]

    def name(self, column: int) -> str:
        return cell_at(self.headers[0], column) if self.headers else ""

    def title(self, column: int) -> str:
        """The column as a message calls it."""
        name = self.name(column)
        return f"{self.grid.across} {quoted(name) if name else column + 1}"

    def cells(self, column: int) -> list[str]:
        return [cell_at(row, column).strip() for row in self.sample]


def find_table(grid: Grid, wanted: Sequence[str]) -> Table:
    """`wanted` holds the columns that the user chose, which help to tell the header."""
    (lines, rows), is_whole = grid.head()
    first = _first_typical_row(rows[: limits.TITLE_LINES + 100])
    if first is None:
        raise NoTable(
            f"{grid.name} has no rows of numbers. Give two columns, x and y, with commas, "
            "semicolons, tabs or spaces between them."
        )
    sample = rows[first : first + _SAMPLED_ROWS]
    numeric = _numeric_columns(sample, dense=True)
    width = _usual_width(sample)
    keys = {name_key(name) for name in wanted if not re.fullmatch(r"\s*[0-9]{1,3}\s*", name)}

    start = _first_row_of_data(grid, rows, first, numeric, width)
    stack = _header_rows(grid, lines, rows, start, numeric, width)
    if not stack and _is_numbered_header(grid, lines[start], rows[start:], numeric, keys):
        stack, start = [rows[start]], start + 1
    if not stack and start and grid.separator == "," and _is_one_column(rows[start - 1 :]):
        raise NoTable(
            f"{grid.place(lines[start - 1])} names one column, so {quoted(','.join(rows[first]))} "
            "may be one number with a decimal comma. Give two columns, with a name for each."
        )
    table = Table(grid, [], Batch(lines[start:], rows[start:]), is_whole, [])
    headers = [_with_row_names([tidy(cell) for cell in row], table, width) for row in stack]
    headers.sort(key=lambda names: _merit(names, numeric, keys), reverse=True)
    table.headers = headers
    if any(count_numbers(row) > 1 for row in rows[: start - len(stack)]):
        table.notes.append(
            f"The table starts at {grid.down} {lines[start]}; what is above it is not used."
        )
    return table


def _first_typical_row(rows: Sequence[Row]) -> int | None:
    """The first row with numbers in the commonest places. Titles can hold numbers too."""
    patterns = [tuple(i for i, cell in enumerate(row) if kind(cell) == "number") for row in rows]
    for least in (2, 1):
        counts = Counter(pattern for pattern in reversed(patterns) if len(pattern) >= least)
        if counts:
            return patterns.index(counts.most_common(1)[0][0])
    return None


def _numeric_columns(rows: Sequence[Row], dense: bool = False) -> list[int]:
    """Columns with no more words than numbers; if `dense`, not a note beside the table."""
    counts = [Counter(map(kind, cells)) for cells in zip_longest(*rows, fillvalue="")]
    most = max((count["number"] for count in counts), default=0)
    least = max(1, most // 2 if dense else 1)
    found = [i for i, count in enumerate(counts) if count["number"] >= max(least, count["text"])]
    return found or [i for i, count in enumerate(counts) if count["number"]]


def _usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(len(row) for row in rows if count_numbers(row))
    return widths.most_common(1)[0][0] if widths else 0


def _first_row_of_data(
    grid: Grid, rows: Sequence[Row], first: int, numeric: list[int], width: int
) -> int:
    """Climb over rows with gaps or slips, which must be reported and not skipped as titles."""
    start = first
    for i in range(first - 1, -1, -1):
        cells = [cell_at(rows[i], column) for column in numeric]
        texts = [cell for cell in cells if kind(cell) == "text"]
        if grid.separator == " " and len(rows[i]) != width:
            is_data = 2 * count_numbers(rows[i]) >= len(rows[i])
        else:
            is_data = count_numbers(cells) > 0 or any(c.strip() for c in cells) > len(texts)
        if is_data or (filled_width(rows[i]) == 1 and re.fullmatch(r"[-+0-9.,; \t]+", rows[i][0])):
            start = i
        elif texts:
            under_header = i > 0 and _is_header(grid, rows[i - 1], numeric, width)
            if under_header and _is_spoiled(texts, rows[i - 1]):
                return i
            return i + 1 if _is_header(grid, rows[i], numeric, width) else start
    return start


def _is_spoiled(texts: Sequence[str], above: Row) -> bool:
    """Whether words under a header are a row of data gone wrong, and not more of the header."""
    if all(map(SPOILED.fullmatch, texts)):
        return True
    is_complete = all(cell.strip() and not re.search("[0-9]", cell) for cell in above)
    return is_complete and any(count_numbers(text.split()) for text in texts if text[0].islower())


def _is_header(grid: Grid, row: Row, numeric: list[int], width: int) -> bool:
    if grid.separator == " " and len(row) not in (width, width - 1):
        return False
    named = sum(kind(cell_at(row, column)) == "text" for column in numeric)
    return named > 0 and (filled_width(row) > 1 or len(numeric) == 1)


def _header_rows(
    grid: Grid,
    lines: Sequence[int],
    rows: Sequence[Row],
    start: int,
    numeric: list[int],
    width: int,
) -> list[Row]:
    """The rows of words just above the data, the lowest first."""
    stack: list[Row] = []
    for i in range(start - 1, max(-1, start - 5), -1):
        if stack and lines[i] + 1 < lines[i + 1]:
            break
        # `y x` over rows with another separator must not pass for a title.
        typed = re.findall(r"[^\s,;]+", " ".join(rows[i]))
        if _is_header(grid, rows[i], numeric, width):
            stack.append(rows[i])
        elif len(typed) == width and {"x", "y"} <= set(map(name_key, typed)):
            stack.append(typed)
        elif stack or count_numbers(rows[i]) or filled_width(rows[i]) > 1:
            break  # a lone remark between the header and the data is passed over
    return stack


def _is_one_column(rows: Sequence[Row]) -> bool:
    """Whether a name and rows such as `1,5` are likelier one column than a title and two."""
    name, *below = rows[:_SAMPLED_ROWS]
    if len(name) > 1 or not all(re.fullmatch(r"-?[0-9]+(?:,[0-9]+)?", ",".join(r)) for r in below):
        return False
    widths = set(map(len, below))
    return 2 in widths and (1 in widths or " " not in name[0].strip())


def _is_numbered_header(
    grid: Grid, line: int, rows: Sequence[Row], numeric: list[int], keys: set[str]
) -> bool:
    """Whether a first row with numbers in it names the columns, as `Country, 2019, 2020` does."""
    top, below = rows[0], rows[1:_SAMPLED_ROWS]
    if not below:
        return False
    if keys and keys <= set(map(name_key, top)) and not keys & {name_key(r[0]) for r in below}:
        return True
    if [cell.strip() for cell in top] == ["", *map(str, range(len(top) - 1))]:  # from pandas
        return len(top) > 2
    if list(top) == ["0", "1"] and len(below) > 3 and all("." in c for r in below for c in r):
        raise TutorError(
            f"{grid.place(line)} may be the column numbers that pandas writes, or a row of data. "
            "Replace it with x,y or put that above it."
        )
    numbers = [i for i in numeric if kind(cell_at(top, i)) == "number"]
    words = [i for i in numeric if kind(cell_at(top, i)) == "text" and top[i].strip()[0].isalpha()]
    if len(words) > max(1, len(numbers)):
        return True
    if not numbers or count_numbers(top) == filled_width(top) or len(below) < len(numbers):
        return False
    if not all(YEAR.fullmatch(top[i]) for i in numbers):
        return False
    others = [cell_at(row, i) for row in below for i in numbers]
    if all(YEAR.fullmatch(cell) or kind(cell) != "number" for cell in others):
        return False
    if any(re.fullmatch(r"\s*[0-9]{4}\s*", cell) for cell in others):
        raise TutorError(
            f"{grid.place(line)} may be a header of years or a row of data. Choose the columns "
            f"by name, as in --y {top[numbers[-1]].strip()}, or put a header above it."
        )
    return True


def _with_row_names(names: list[str], table: Table, width: int) -> list[str]:
    """R leaves its row names out of the header, which is then one cell short."""
    if len(names) != width - 1:
        return names
    if not all(table.cells(width - 1)):  # an unnamed column of remarks, or a stray separator
        return names
    first = table.cells(0)
    is_index = len(set(first)) == len(first)
    is_index &= all(cell.isdigit() for cell in first) or not count_numbers(first)
    if table.grid.separator == "," and not table.grid.quotes_row_numbers:
        is_index = False  # more likely a decimal comma without its quotes
    elif all(kind(cell) == "text" for cell in table.cells(width - 1)) and kind(first[0]) != "text":
        return ["", *names] if table.grid.separator == " " and is_index else [*names, ""]
    return ["", *names] if is_index else names


def _merit(names: list[str], numeric: list[int], keys: set[str]) -> tuple[int, ...]:
    """How well a row names the columns, beside a row of units or of groups."""
    own = [cell_at(names, column) for column in numeric]
    return (
        len(keys & set(map(name_key, names))),
        len(set(own) - {""}) == len(own),
        not all(map(UNIT.fullmatch, filter(None, own))),
        sum(map(bool, names)),
    )
