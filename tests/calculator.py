"""Reads printed working back and redoes it, as a reader with a calculator would.

It shares no code with the product: fractions for arithmetic, mpmath for everything else.
"""

import re
from fractions import Fraction
from itertools import pairwise
from math import isqrt

import mpmath

mp = mpmath.mp.clone()
mp.dps = 120
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
TOKEN = re.compile(
    r"\s*(\d+(?:\.\d+)?|P\((?:T|F|Z)|tanh|ln|[tzF](?=\()|e(?=\^)|[-+*/^()√,<>\[\];&])"
)
RESULT = re.compile(r"-?\d+(?:\.(\d+))?(?: \* 10\^\((-?\d+)\))?")


class NotArithmetic(Exception):
    pass


def real(value):
    return mp.mpf(value.numerator) / value.denominator if isinstance(value, Fraction) else value


class Root:
    """An irrational root, kept exact so that (√2)(√8) = 4 can be judged."""

    def __init__(self, signed_square):
        self.signed_square = signed_square


def root(signed_square):
    size = abs(signed_square)
    exact = Fraction(isqrt(size.numerator), isqrt(size.denominator))
    return exact * (1 if signed_square > 0 else -1) if exact**2 == size else Root(signed_square)


def number(value):
    if isinstance(value, Root):
        return mp.sign(real(value.signed_square)) * mp.sqrt(abs(real(value.signed_square)))
    return real(value)


def combine(operator, a, b):
    if isinstance(a, list) or isinstance(b, list):
        product = [
            [sum(map(Fraction.__mul__, row, col)) for col in zip(*b, strict=True)] for row in a
        ]
        return product[0][0] if len(product) == len(product[0]) == 1 else product
    exact = all(isinstance(each, Fraction | Root) for each in (a, b))
    if exact and operator in "*/" and Root in (type(a), type(b)):
        first, second = (e.signed_square if isinstance(e, Root) else e * abs(e) for e in (a, b))
        return root(first * second if operator == "*" else first / second)
    if operator == "*" and Fraction(0) in [e for e in (a, b) if isinstance(e, Fraction)]:
        return Fraction(0)
    if not (isinstance(a, Fraction) and isinstance(b, Fraction)):
        a, b = number(a), number(b)
    return {"+": lambda: a + b, "-": lambda: a - b, "*": lambda: a * b, "/": lambda: a / b}[
        operator
    ]()


def inverse(matrix):
    size = len(matrix)
    rows = [[*row, *(Fraction(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        rows[i] = [each / rows[i][i] for each in rows[i]]
        for k in set(range(size)) - {i}:
            rows[k] = [a - rows[k][i] * b for a, b in zip(rows[k], rows[i], strict=True)]
    return [row[size:] for row in rows]


def upper_tail(kind, point, degrees):
    with mp.workdps(30):
        if kind == "Z":
            return mp.ncdf(-point)
        top, bottom = map(number, degrees if kind == "F" else (Fraction(1), *degrees))
        square = point if kind == "F" else point**2
        area = mp.betainc(
            bottom / 2, top / 2, 0, bottom / (bottom + top * square), regularized=True
        )
        return area if kind == "F" else area / 2 if point > 0 else 1 - area / 2


def quantile(name, area, *degrees):
    from scipy import stats

    distribution = {"t": stats.t, "z": stats.norm, "F": stats.f}[name]
    return mp.mpf(float(distribution.isf(float(area), *map(int, degrees))))


class Calculator:
    def __init__(self, text):
        self.tokens = TOKEN.findall(text)[::-1]
        if "".join(self.tokens[::-1]) != "".join(text.split()) or not self.tokens:
            raise NotArithmetic

    def peek(self):
        return self.tokens[-1] if self.tokens else ""

    def take(self, *wanted):
        if wanted and self.peek() not in wanted:
            raise NotArithmetic
        return self.tokens.pop()

    def whole(self):
        value = self.sum()
        if self.tokens:
            raise NotArithmetic
        return value

    def sum(self):
        value = self.product()
        while self.peek() in ("+", "-"):
            value = combine(self.take(), value, self.product())
        return value

    def product(self):
        if self.peek() == "-":
            self.take()
            return combine("*", Fraction(-1), self.product())
        value = self.power()
        while self.peek() and self.peek() not in "+-),<>];&":
            operator = self.take() if self.peek() in "*/" else "*"
            value = combine(operator, value, self.power())
        return value

    def power(self):
        base = self.atom()
        if self.peek() != "^":
            return base
        self.take()
        exponent = self.atom()
        if isinstance(base, list):
            return inverse(base)
        if isinstance(base, Root) and exponent == 2:
            return abs(base.signed_square)
        if (
            isinstance(base, Fraction)
            and isinstance(exponent, Fraction)
            and exponent.denominator == 1
        ):
            return base ** int(exponent)
        return Fraction(1) if exponent == 0 else number(base) ** number(exponent)

    def arguments(self):
        self.take("(")
        found = [self.sum()]
        while self.take(",", ")") == ",":
            found.append(self.sum())
        return found

    def atom(self):
        token = self.peek()
        if token == "(":
            return self.arguments()[0]
        if not token:
            raise NotArithmetic
        self.take()
        if token[0].isdigit():
            return Fraction(token)
        if token == "√":
            inside = self.atom()
            return root(inside) if isinstance(inside, Fraction) else mp.sqrt(number(inside))
        if token == "e":
            return +mp.e
        if token in ("ln", "tanh"):
            inside = self.arguments()[0]
            is_zero = inside == (1 if token == "ln" else 0)
            return Fraction(0) if is_zero else getattr(mp, token)(number(inside))
        if token in "tzF":
            return quantile(token, *self.arguments())
        if token == "[":
            return self.matrix()
        if token.startswith("P("):
            degrees = [] if token[2] == "Z" else self.arguments()
            side, point = self.take("<", ">"), self.sum()
            self.take(")")
            if point == 0:
                return Fraction(1) if token[2] == "F" else Fraction(1, 2)
            return upper_tail(token[2], number(point) * (1 if side == ">" else -1), degrees)
        raise NotArithmetic

    def matrix(self):
        rows = [[self.sum()]]
        while (mark := self.take("&", ";", "]")) != "]":
            rows += [[]] if mark == ";" else []
            rows[-1].append(self.sum())
        return rows


def calculate(text):
    try:
        return Calculator(text).whole()
    except NotArithmetic:
        return None


def plain(text):
    text = re.sub(r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda m: f"^({m[0].translate(SUPERSCRIPTS)})", text)
    text = re.sub(r"(?<=T)[₀-₉]+", lambda m: f"({m[0].translate(SUBSCRIPTS)})", text)
    return re.sub(r"\s+", " ", text.translate(str.maketrans("−×·", "-**"))).strip()


def from_text(printed):
    """The statements of a trace. Those with matrices are left to `from_latex`."""
    statements = []
    for paragraph in printed.split("\n\n"):
        lines = paragraph.split("\n")
        if any(not line.startswith("    ") for line in lines if line) or re.search(
            "[⎡\\[]", paragraph
        ):
            continue
        for line in filter(None, map(str.strip, lines)):
            if line[0] in "=≈<×/" or line[:2] in ("+ ", "− "):
                statements[-1] += " " + line
            else:
                statements.append(line)
    return [plain(each) for each in statements]


def from_latex(source):
    statements = []
    for _, block in re.findall(r"\\begin\{(aligned|align\*)\}(.*?)\\end\{\1\}", source, re.S):
        block = re.sub(
            r"\\left\[\\begin\{array\}\{r+\}(.*?)\\end\{array\}\\right\]",
            lambda m: "[" + m[1].replace("\\\\", ";").replace("&", "@") + "]",
            block,
        )
        for row in re.split(r"\\\\\*?(?:\[[0-9.]+[a-z]+\])?", block):
            left, _, right = row.partition("&")
            text = _unlatex(left + right).replace("@", "&")
            if left.strip() or re.match(r"\s*\\boxed", right):
                statements.append(text)
            elif text:
                statements[-1] += " " + text
    return statements


def _unlatex(text):
    text = re.sub(r"\\(?:left|right|q?quad|textstyle|displaystyle)(?![a-z])|\{\}", "", text)
    for old, new in {r"\approx": "≈", r"\times": "*", r"\cdot": "*", "{,}": ","}.items():
        text = text.replace(old, new)
    inner = r"\{([^{}]*)\}"
    rules = [
        (rf"\\frac{inner}{inner}", r"((\1)/(\2))"),
        (rf"\\sqrt{inner}", r"√(\1)"),
        (rf"\\(?:boxed|mathrm){inner}", r"\1"),
        (rf"\^{inner}", r"^(\1)"),
        (rf"_{inner}", r"(\1)"),
        (rf"\\(?!frac|sqrt|boxed|mathrm)([a-z]+){inner}", r"\1(\2)"),
        (rf"(?<![a-z}}_^]){inner}", r"\1"),
    ]
    before = None
    while text != before:
        before = text
        for pattern, replacement in rules:
            text = re.sub(pattern, replacement, text)
    return plain(text)


def split(statement):
    """The sides, and the signs between them. A < inside brackets belongs to a probability."""
    pieces = re.split(r" (=|≈|<(?= 0\.0001$)) ", statement)
    return pieces[::2], pieces[1::2]


def rounds_to(value, printed):
    if printed.startswith("["):
        cells = [each.strip() for each in re.split("[&;]", printed.strip("[]"))]
        return all(map(rounds_to, (each for row in value for each in row), cells))
    match = RESULT.fullmatch(printed)
    if not match:
        return equal(value, calculate(printed))
    half = Fraction(10) ** (int(match[2] or 0) - len(match[1] or "")) / 2
    shown = calculate(printed)
    if not isinstance(value, Fraction):
        return abs(number(value) - real(shown)) <= real(half)
    # Halves go away from zero.
    return abs(value - shown) < half or (abs(value - shown) == half and abs(shown) > abs(value))


def equal(a, b):
    if isinstance(a, Root) and isinstance(b, Root):
        return a.signed_square == b.signed_square
    return isinstance(a, Fraction | list) and isinstance(b, Fraction | list) and a == b


def faults(statement):
    """What breaks number rules 3, 4 and 6 in a statement, and how many links could be checked."""
    sides, signs = split(statement)
    found = re.findall(r"[-+] -|(?<![\d.])-0(?![\d.])|nan|\(\)", statement)
    checked = 0
    for sign, ((left, a), (right, b)) in zip(
        signs, pairwise((s, calculate(s)) for s in sides), strict=True
    ):
        if a is None or b is None:
            continue
        checked += 1
        if sign == "<":
            found += [] if number(a) < number(b) else [f"{left} is not below {right}"]
            continue
        if (sign == "=") != equal(a, b):
            found.append(f"wrong sign in {left} {sign} {right}")
        if (right == sides[-1] or RESULT.fullmatch(right)) and not rounds_to(a, right):
            found.append(f"{left} does not give {right}")
    return found, checked
