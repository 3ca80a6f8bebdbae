"""Reads a problem stated as a summary, such as `n=14 sum_x=43 ...` or `y = 2x + 1`."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from tutor.algebra.expressions import Quantity
from tutor.algebra.values import Number
from tutor.errors import TutorError, quoted, unknown
from tutor.inputs.lines import parse_line
from tutor.inputs.options import number, proportion
from tutor.regression import quantities as q
from tutor.regression.summaries import GIVENS

# Only spellings that mean one thing in every book: b, a and SSR do not.
_SPELLINGS = {
    "sum_x": "σx", "sum_y": "σy", "sum_xy": "σxy",
    "sum_xx": "σx2 σxx sumx2", "sum_yy": "σy2 σyy sumy2",
    "mean_x": "xbar x\u0304", "mean_y": "ybar y\u0304", "sd_x": "sx", "sd_y": "sy",
    "ss_xx": "sxx", "ss_xy": "sxy", "ss_yy": "syy sst ssto sstotal", "ss_error": "sse",
    "level": "confidence",
    "r_squared": "r2 rsq", "slope": "b1 gradient", "intercept": "b0",
}  # fmt: skip
_PROPORTIONS = ("r", "r_squared", "p_slope")
LINE_NAMES = ("line", "y", "y\u0302", "yhat")


def fold(key: str) -> str:
    return re.sub(r"[\s_^-]", "", unicodedata.normalize("NFKD", key).lower().replace("∑", "σ"))


KEYS = {
    fold(spelling): quantity
    for quantity in GIVENS
    for spelling in (quantity.key, *_SPELLINGS.get(quantity.key, "").split())
}


def read_givens(source: str | Mapping[str, object], where: str) -> dict[Quantity, Number]:
    entries = source.items() if isinstance(source, Mapping) else _split(source, where)
    return collect((str(key), value, where) for key, value in entries)


def collect(entries: Iterable[tuple[str, object, str]]) -> dict[Quantity, Number]:
    """Givens from each one's key, value and place."""
    given: dict[Quantity, Number] = {}
    for key, value, where in entries:
        if fold(key) in LINE_NAMES:
            line = parse_line(str(value), where)
            found = {q.slope: line.slope, q.intercept: line.intercept}
        elif fold(key) in KEYS:
            quantity = KEYS[fold(key)]
            read = proportion if quantity.key in _PROPORTIONS else number
            found = {quantity: read(value, f"{where}, {quoted(key)}")}
        elif fold(key) in ("a", "b", "m", "c"):
            raise TutorError(
                f"{where}: Books differ on what {quoted(key)} is. Write slope or intercept."
            )
        else:
            raise TutorError(f"{where}: {unknown('given', key, [each.key for each in GIVENS])}")
        for quantity, stated in found.items():
            if given.setdefault(quantity, stated).value != stated.value:
                raise TutorError(f"{where}: {quantity.key} is given twice, with two values.")
    return given


def _split(text: str, where: str) -> list[tuple[str, str]]:
    if len(text) > 10_000:
        raise TutorError(f"{where}: The givens are longer than 10,000 characters.")
    if bound := re.search(r"(?<![^\s,;])[^\s,;]*\s*[<>≤≥]\s*[^\s;]*", text):
        raise TutorError(f"{where}: {quoted(bound[0])} is a bound and not a value. Leave it out.")
    text = re.sub(r"(?i)\bline\s*=\s*(?=[^\s=]+\s*=)", "", text)
    before, *pieces = re.split(r"(?:^|(?<=[\s,;]))([^\s\d=,;][^\s=,;]*)\s*=", text.strip())
    if before.strip() or not pieces:
        raise TutorError(
            f"{where}: Cannot read {quoted(before)}. Write each given as key=value, as in "
            '"n=14 sum_x=43", or a fitted line as "y = 2x + 1".'
        )
    found = zip(pieces[::2], pieces[1::2], strict=True)
    return [(key, value.strip(" \t\n,;\"'")) for key, value in found]
