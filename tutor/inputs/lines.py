"""The equation of a straight line as people type it. It is parsed, never run."""

import re
import unicodedata
from typing import NamedTuple

from tutor.algebra.values import ONE, ZERO, Number
from tutor.errors import TutorError, quoted
from tutor.inputs import limits
from tutor.inputs.numbers import CURRENCY, MINUS_SIGNS, POWER, parse_number
from tutor.regression.problem import Line

_PLAIN = str.maketrans(
    dict.fromkeys(MINUS_SIGNS, "-")
    | dict.fromkeys("×·⋅∙∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | {"[": "(", "]": ")", "≈": "="}
)
_WORD = r"[^\W\d_²³¹⁰-⁹¼-¾⅐-⅞](?:[^\W²³¹⁰-⁹¼-¾⅐-⅞]|[\u0300-\u036f]|\.(?=[^\W\d]))*+"
# A name may have several words, but two lone letters are two variables.
_NAME = rf"(?:[^\W\d](?= [^\W\d]\b)|{_WORD}(?: {_WORD})*+)"
_TOKEN = re.compile(
    rf" ?(?:(?P<number>[0-9]*[¼-¾⅐-⅞]|{CURRENCY}?[0-9.,]*[0-9]\.?(?:{POWER})?)"
    rf"|(?P<name>{_NAME})|(?P<sign>.))"
)
# What may name the fitted value: y, y-hat, y^, \hat{y}, predicted weight, f(x).
_RESPONSE = re.compile(
    rf"\\(?:wide)?hat ?\{{?(?P<hatted>{_NAME})\}}?|\^?(?P<name>{_NAME})(?:-hat|\^|'|\({_NAME}\))?"
)
_FUNCTION = re.compile(r"\b(?:ln|log|log10|log2|exp|sqrt|sin|cos|tan|abs|squared)x?\b", re.I)
_CURVED = "is not a straight line"


class _Linear(NamedTuple):
    """A term that was not typed is None, so that it takes no places from the others."""

    slope: Number | None
    intercept: Number | None


def parse_line(text: str, where: str) -> Line:
    parser = _Parser(text, where)
    slope, intercept = parser.equation()
    return Line(slope or Number(ZERO, 0), intercept or Number(ZERO, 0))


class _Parser:
    def __init__(self, text: str, where: str) -> None:
        self.text, self.where = text, where
        self.tokens: list[tuple[str, str]] = []
        self.variable = ""

    def equation(self) -> _Linear:
        if len(self.text) > limits.LINE_CHARACTERS:
            raise self._error(f"is longer than the limit of {limits.LINE_CHARACTERS:,} characters")
        plain = " ".join(unicodedata.normalize("NFC", self.text).translate(_PLAIN).split())
        if len(plain) > 1 and plain[0] == plain[-1] == "$":  # LaTeX
            plain = plain.strip("$ ")
        if _FUNCTION.search(plain):
            raise self._error(_CURVED)
        *others, formula = (side.strip() for side in plain.split("="))
        response = ""
        if others:
            named = _RESPONSE.fullmatch(others[0])
            if not named:
                named, formula = _RESPONSE.fullmatch(formula), others[0]
            response = (named["hatted"] or named["name"]) if named else ""
            if len(others) > 1 or response in ("", "x", "X"):
                raise self._error("does not have y alone on one side")
        matches = _TOKEN.finditer(formula)
        self.tokens = [(m.lastgroup or "", m[0].strip()) for m in matches][::-1]
        line = self._sum(0)
        if self.tokens:
            raise self._unexpected()
        if response and response == self.variable:
            raise self._error("does not have y alone on one side")
        return line

    def _sum(self, depth: int) -> _Linear:
        total = self._product(depth)
        while self._peek() in ("+", "-"):
            term = self._product(depth)
            total = _Linear(_add(total.slope, term.slope), _add(total.intercept, term.intercept))
        return total

    def _product(self, depth: int) -> _Linear:
        left = self._factor(depth)
        while self._peek() in ("*", "/", "(") or (self.tokens and self.tokens[-1][0] == "name"):
            operator = self.tokens.pop()[1] if self._peek() in ("*", "/") else "*"
            right = self._factor(depth)
            if right.slope and (left.slope or operator == "/"):
                raise self._error(_CURVED)
            if right.slope:
                left, right = right, left
            factor = right.intercept or Number(ZERO, 0)
            if operator == "/":
                if not factor.value:
                    raise self._error("divides by zero")
                factor = Number(ONE / factor.value, None)
            left = self._scaled(left, factor)
        return left

    def _factor(self, depth: int) -> _Linear:
        sign = ONE
        while self._peek() in ("+", "-"):
            sign *= -1 if self.tokens.pop()[1] == "-" else 1
        kind, token = self.tokens[-1] if self.tokens else ("", "")
        if kind not in ("number", "name") and token != "(":
            raise self._unexpected()
        self.tokens.pop()
        if kind == "number":
            value = _Linear(None, parse_number(token, self.where))
        elif kind == "name":
            if self.variable.casefold() not in ("", token.casefold()):
                raise self._error(f"has two variables, {quoted(self.variable)} and {quoted(token)}")
            self.variable = token
            value = _Linear(Number(ONE, 0), None)
        else:
            if depth >= limits.LINE_BRACKETS:
                raise self._error(f"has brackets more than {limits.LINE_BRACKETS} deep")
            value = self._sum(depth + 1)
            if self._peek() != ")":
                raise self._unexpected() if self.tokens else self._error("lacks a closing bracket")
            self.tokens.pop()
        return self._scaled(value, Number(sign, 0))

    def _scaled(self, line: _Linear, factor: Number) -> _Linear:
        scaled = _Linear(*(term and _multiply(term, factor) for term in line))
        largest = 10 ** (limits.DIGITS + limits.EXPONENT)
        if any(term and max(abs(term.value.p), term.value.q) > largest for term in scaled):
            raise self._error("works out to a number that is past the limits")
        return scaled

    def _peek(self) -> str:
        return self.tokens[-1][1] if self.tokens else ""

    def _unexpected(self) -> TutorError:
        token = self._peek()
        if token in ("^", "²", "³") or "**" in self.text:
            return self._error(_CURVED)
        return self._error(f"has an unexpected {quoted(token)}" if token else "is incomplete")

    def _error(self, reason: str) -> TutorError:
        return TutorError(
            f"{self.where}: {quoted(self.text)} {reason}. "
            "Write a line like x/2 - 1 or y = 0.34x - 0.1."
        )


def _add(left: Number | None, right: Number | None) -> Number | None:
    if left is None or right is None:
        return left or right
    places = None if left.places is None or right.places is None else max(left.places, right.places)
    return Number(left.value + right.value, places)


def _multiply(left: Number, right: Number) -> Number:
    places = None if left.places is None or right.places is None else left.places + right.places
    return Number(left.value * right.value, places)
