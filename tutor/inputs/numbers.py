"""One number as people type it: the grammar that every reader shares."""

import re
import unicodedata
from decimal import Decimal
from numbers import Rational as Ratio
from numbers import Real
from typing import Literal, NamedTuple

from sympy import Rational

from tutor.algebra.values import Number
from tutor.errors import TutorError, quoted
from tutor.inputs import limits

Mark = Literal[".", ","]
MARKS: tuple[Mark, ...] = (".", ",")

MISSING = frozenset({"", "*", ".", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "none"})
MINUS_SIGNS = "−–—‐‑‒﹣－"
CURRENCY = r"(?:(?:US|AU|CA|NZ|HK|[ACRS])?\$|[¢£¤¥\u20a0-\u20c0]|USD|EUR|GBP|CHF|Rs\.?|kr\.?|zł|Kč)"
# A power of ten after a number: e-5, × 10^-5 or × 10⁻⁵.
POWER = r"(?:[eE]|\s*[x×*·]\s*10\s*(?:\^|\*\*)\s*)[-+]?[0-9]+|\s*[x×*·]\s*10[⁻⁺]?[⁰¹²³⁴-⁹]+"

_PLAIN = str.maketrans(
    dict.fromkeys(MINUS_SIGNS, "-")
    | dict.fromkeys("\u200b\u200e\u200f\u202a\u202c\u2060\ufeff", "")
    | dict.fromkeys("\t\u00a0\u2007\u2009\u202f\u3000", " ")
    | {"’": "'", "⁄": "/", "∕": "/"}
    | dict(zip("０１２３４５６７８９．，＋％＄￥", "0123456789.,+%$¥", strict=True))
)
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_DRESSED = re.compile(
    rf"(?P<sign>[-+]?) *+(?P<before>{CURRENCY}?) *+(?P<late_sign>[-+]?) *+"
    rf"(?P<body>[0-9.,].*?) *+(?P<after>%|{CURRENCY}|)"
)
_BRACKETED = re.compile(rf"({CURRENCY}?) *\(([^-+()]+)\)")
_FRACTION = re.compile(r"(?:([0-9]+) )?([^/ ]+) ?/ ?(-?)([^/ ]+)")
_DECIMAL = {
    mark: re.compile(
        rf"(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?P<group>[{group} '])[0-9]{{3}}"
        r"(?:(?P=group)[0-9]{3})*|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" + indian + ")"
        rf"(?:[{mark}](?P<part>[0-9]*))?(?P<power>{POWER})?"
    )
    # Indian grouping, 12,34,567, goes with the decimal point alone.
    for mark, group, indian in ((".", ",", ""), (",", ".", "(?!)"))
}
_EXPONENT = re.compile(r"[-+]?[0-9]+$|[⁻⁺]?[⁰¹²³⁴-⁹]+$")
_SUPERSCRIPTS = str.maketrans("⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹", "-+0123456789")
# Where these stand before an amount, the decimal mark is a point.
_POINT_CURRENCIES = frozenset({"$", "US$", "£", "¥", "₹"})
_LONGEST = 4 * limits.DIGITS


class PastLimit(ValueError):
    """A number that is too long or too large. The text continues a sentence about it."""


class Spelled(NamedTuple):
    """The value `top / bottom`, unreduced, and how it was written."""

    top: int
    bottom: int
    places: int | None
    # Whether `top` is a fixed multiple of the digits before any e or /, so that cells alike can
    # be read in bulk.
    positional: bool = False
    sign: str = ""
    bracketed: bool = False

    def number(self) -> Number:
        return Number(Rational(self.top, self.bottom), self.places)


def is_missing(text: str) -> bool:
    return text.strip().lower() in MISSING


def spell(text: str, mark: Mark) -> Spelled | None:
    """The text as a number with this decimal mark, or None if it is not one."""
    plain = text.translate(_PLAIN).strip()
    if len(plain) > _LONGEST:
        if re.fullmatch(r"[-+0-9.,/eE]+", plain):
            raise PastLimit(f"has more than {limits.DIGITS} digits, which is the limit. Round it.")
        return None
    positional = plain.isascii() and text.isascii()
    if not positional:
        positional = not any(c.isnumeric() and not c.isascii() for c in text)
        plain = _VULGAR.sub(lambda m: " " + unicodedata.normalize("NFKC", m[0]), plain)
        plain = plain.replace("⁄", "/").replace("  ", " ")
    if bracketed := _BRACKETED.fullmatch(plain):
        plain = f"-{bracketed[1]}{bracketed[2].strip()}"
    dressed = _DRESSED.fullmatch(plain)
    if not dressed:
        return None
    sign, before, late_sign, body, after = dressed.groups()
    if (sign and late_sign) or (before and after):
        return None
    found = _fraction(body, mark) if "/" in body else _decimal(body, mark)
    if found is None:
        return None
    top = -found.top if "-" in (sign, late_sign) else found.top
    positional &= found.positional
    return Spelled(top, found.bottom, found.places, positional, before or after, bool(bracketed))


def spellings(text: str) -> dict[Mark, Spelled]:
    """The text as a number under each decimal mark that makes it one."""
    found = {mark: spelled for mark in MARKS if (spelled := spell(text, mark))}
    if is_ambiguous(found) and found["."].sign in _POINT_CURRENCIES:
        del found[","]
    return found


def is_ambiguous(found: dict[Mark, Spelled]) -> bool:
    return len(found) == 2 and found["."] != found[","]


def proven_mark(text: str) -> Mark | None:
    """The decimal mark, if only one makes the text a number."""
    try:
        found = spellings(text)
    except PastLimit:
        return None
    return next(iter(found)) if len(found) == 1 else None


def is_number(text: str) -> bool:
    try:
        return any(spell(text, mark) for mark in MARKS)
    except PastLimit:
        return True


def parse_number(text: str, where: str) -> Number:
    try:
        found = spellings(text)
    except PastLimit as reason:
        raise TutorError(f"{where}: {quoted(text, 30)} {reason}") from None
    spelled = found.get(".") or found.get(",")
    if spelled is None or (spelled.bracketed and not spelled.sign):
        raise not_a_number(text, where)
    if is_ambiguous(found) and "," in text.translate(_PLAIN):
        raise ambiguous(text, where)
    return spelled.number()


def text_of(value: object, where: str) -> str:
    """A Python value as someone would type it. A float has its shortest digits: 0.1 is 1/10."""
    if isinstance(value, str):
        return value
    # These two come by the million, and the abstract number classes below are slow to test.
    if isinstance(value, float) or (type(value) is int and value.bit_length() < 64):
        return str(value).removesuffix(".0")
    if value is None or type(value).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return ""
    if type(value).__name__ == "timedelta64":  # NumPy counts it among the integers
        return f"<{value}>"
    if isinstance(value, Ratio) and not isinstance(value, bool):
        top, bottom = int(value.numerator), int(value.denominator)
        if max(abs(top), bottom) >= 10**limits.DIGITS:
            raise TutorError(
                f"{where}: a number has more than {limits.DIGITS} digits, which is the limit. "
                "Round it."
            )
        return f"{top}" if bottom == 1 else f"{top}/{bottom}"
    if isinstance(value, Real) and not isinstance(value, bool):
        return str(value).removesuffix(".0")
    if isinstance(value, Decimal):
        return str(value)
    shown = str(value)
    # The text of a list or a tuple could pass for a number in brackets.
    return f"<{shown}>" if is_number(shown) or is_missing(shown) else shown


def not_a_number(text: str, where: str) -> TutorError:
    if re.search(r"[0-9] ?/ ?0+$", text.strip()):
        return TutorError(f"{where}: {quoted(text)} divides by zero. Correct the fraction.")
    return TutorError(f"{where}: {quoted(text)} is not a number. Write it like 12, -0.5 or 1/3.")


def ambiguous(text: str, where: str, advice: str = "") -> TutorError:
    digits = re.sub(r"[^-0-9.,]", "", text.translate(_PLAIN))
    whole = re.sub("[.,]", "", digits)
    decimal = digits.replace(",", ".") if "," in digits else digits.replace(".", ",")
    return TutorError(
        f"{where}: {quoted(text.strip())} is ambiguous: its {'comma' if ',' in digits else 'point'}"
        f" may mark thousands or decimals. Write {whole} or {decimal}{advice}."
    )


def _decimal(body: str, mark: Mark) -> Spelled | None:
    match = _DECIMAL[mark].fullmatch(body)
    if not match:
        return None
    whole, part, power = match["whole"], match["part"] or "", match["power"]
    # `5.` is a number, but `5,` is a list cut short.
    if body.endswith(",") or not (whole or part):
        return None
    if not whole.isdigit():
        if power and whole:
            return None
        whole = re.sub("[^0-9]", "", whole)
    if len(whole) + len(part) > limits.DIGITS:
        raise PastLimit(f"has more than {limits.DIGITS} digits, which is the limit. Round it.")
    written = _EXPONENT.search(power) if power else None
    exponent = int(written[0].translate(_SUPERSCRIPTS)) if written else 0
    if abs(exponent) > limits.EXPONENT:
        raise PastLimit(
            f"has an exponent outside -{limits.EXPONENT} to {limits.EXPONENT}, which is the limit. "
            "Change its unit."
        )
    places = len(part) - exponent
    return Spelled(
        int(whole + part) * 10 ** max(0, -places),
        10 ** max(0, places),
        places,
        not power or power[0] in "eE",
    )


def _fraction(body: str, mark: Mark) -> Spelled | None:
    match = _FRACTION.fullmatch(body)
    # 01/2024 is a date.
    if not match or any(re.match("0[0-9]", part) for part in (match[2], match[4])):
        return None
    whole, above, below = (_decimal(match[i] or "0", mark) for i in (1, 2, 4))
    if whole is None or above is None or below is None or not below.top:
        return None
    top, bottom = above.top * below.bottom, above.bottom * below.top
    if match[1] and (match[3] or above.places or below.places or top >= bottom):
        return None
    positional = above.positional and not match[1] and " " not in body
    return Spelled(-top if match[3] else whole.top * bottom + top, bottom, None, positional)
