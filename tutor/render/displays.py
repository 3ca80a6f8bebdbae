"""What a wording template can set apart from its sentences: working, tables and figures."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from tutor.algebra.expressions import Expr, Quantity, Variate
from tutor.derivation import records
from tutor.derivation.engine import Working
from tutor.derivation.figures import Axis, Figure
from tutor.derivation.records import Curve, Equation, Identity
from tutor.regression import quantities as q
from tutor.render.document import Cell, Chart, Inline, Spans, Table, Work
from tutor.render.layout import matrices, tables
from tutor.render.layout.breaking import whole
from tutor.render.layout.nodes import ABOUT, EQUALS, Math, Row, Sign
from tutor.render.layout.working import Chain, stated, worked
from tutor.render.vocabulary import Said, Vocabulary


class SaidTable(str):
    rounded: bool


class SaidChart(str):
    # How many of how many points are drawn.
    drawn: int
    length: int
    roles: Collection[str]


class Displays:
    def __init__(
        self, words: Vocabulary, workings: Iterable[Working], asked: Collection[Quantity]
    ) -> None:
        self.words, self.scribe, self.symbols = words, words.scribe, words.symbols
        self.waiting, self.asked = list(workings), asked
        # The remark that follows an abridged matrix. The phrases supply it.
        self.on_abridging: Callable[[], str] = str

    def work(
        self,
        through: str | Quantity | None = None,
        box: bool = False,
        naming: Mapping[str, str] | None = None,
        before: str | Quantity | None = None,
    ) -> str:
        """The recorded working not yet printed: all, or `through` a quantity, or `before` one."""
        end = through or before
        wanted = Quantity.parse(end) if isinstance(end, str) else end
        quantities = [each.quantity for each in self.waiting]
        count = len(quantities)
        if wanted is not None:
            count = quantities.index(wanted) + (before is None) if wanted in quantities else 0
        printed, self.waiting = self.waiting[:count], self.waiting[count:]
        return self.show(*printed, box=box, naming=naming)

    def rework(self, *keys: str, naming: Mapping[str, str] | None = None) -> str:
        """The working of just these, whether or not it has been printed before."""
        derivation = self.words.derivation
        quantities = [each for each in map(Quantity.parse, keys) if each not in derivation.given]
        known = (each for each in quantities if derivation.get(each) is not None)
        return self.show(*map(derivation.working, known), naming=naming)

    def show(
        self,
        *statements: Working | Identity | Equation | Curve,
        box: bool = False,
        naming: Mapping[str, str] | None = None,
    ) -> str:
        """Statements set under one another. `box` frames the answers among them."""
        words = self.words
        symbols = self.symbols.renaming(naming) if naming else self.symbols

        def chain(statement: Working | Identity | Equation | Curve) -> Chain:
            if isinstance(statement, Identity):
                return stated(symbols, statement)
            if isinstance(statement, Equation | Curve):
                return replace(words.chain_of(statement), box="whole" if box else "")
            is_answer = statement.quantity in self.asked
            digits = (
                words.digits_for(statement.quantity) if is_answer or words.style.printout else None
            )
            exact, unfold = words.settings.exact, words.style.unfold
            laid = worked(symbols, words.derivation, statement, digits, exact, unfold)
            is_bound = any(sign.text == "<" for sign, _ in laid.links)
            return replace(laid, box="result" if box and is_answer and not is_bound else "")

        chains: list[Chain] = []
        for each in map(chain, statements):
            if not any(_repeats(each, earlier) for earlier in chains):
                chains.append(each)
        return self._keep(tuple(chains))

    def data_matrices(self, *stated_ones: Working, gap_after: int | None = None) -> str:
        """Matrices with a row for each observation. `gap_after` marks where rows are left out."""
        chains = []
        for each in stated_ones:
            numeral = self.symbols.numerals.of(each.value)
            grid = matrices.abridged(numeral.math)
            grid = matrices.with_gap(grid, gap_after) if gap_after else grid
            link = EQUALS if numeral.exact else ABOUT, grid
            chains.append(Chain(self.symbols.symbol(each.quantity), (link,)))
        first, last = chains[0], whole(chains[-1])
        if len(chains) == 2 and matrices.fit_together(whole(first), last):
            ((sign, grid),) = first.links
            chains = [Chain(first.left, ((sign, Row((grid, Sign(",", "after"), last))),))]
        return self._keep(tuple(chains))

    def _keep(self, chains: tuple[Chain, ...]) -> str:
        if not chains:
            return ""
        is_abridged = any(matrices.is_abridged(math) for each in chains for _, math in each.links)
        return self.scribe.keep(Work(chains)) + (self.on_abridging() if is_abridged else "")

    def table(self, table: records.Table, row: str | None, total: str) -> SaidTable:
        """`row` heads a column of row numbers, and `total` names the last row."""
        heading = None if row is None else self.scribe.spans(row)
        laid, rounded = tables.down(self.symbols, table, heading, self.scribe.spans(total))
        said = SaidTable(self.scribe.keep(laid))
        said.rounded = rounded
        return said

    def across(self, table: records.Table, labels: Sequence[str]) -> str:
        spans = [self.scribe.spans(label) for label in labels]
        return self.scribe.keep(tables.across(self.symbols, table, spans))

    def grid(self, head: Sequence[str], rows: Sequence[Sequence[str]], stub: int = 1) -> SaidTable:
        """A table of things already said."""
        entries: list[list[Math | Spans]] = [
            [each.math if isinstance(each, Said) else self.scribe.spans(each) for each in row]
            for row in rows
        ]
        columns = [tables.aligned(column) for column in zip(*entries, strict=True)]
        headings = tuple(Cell(self.scribe.spans(each)) for each in head)
        body = tuple(zip(*columns, strict=True))
        said = SaidTable(self.scribe.keep(Table(headings, body, (), stub)))
        said.rounded = not all(getattr(each, "exact", True) for row in rows for each in row)
        return said

    def chart(
        self,
        draw: Callable[[], Figure],
        x: str,
        y: str,
        description: str,
        legend: Mapping[str, str] | None = None,
        blank: bool = False,
        fitted: Variate | None = None,
    ) -> SaidChart:
        """`fitted` is the line whose errors are drawn, where that is not the least squares line."""
        figure, spans = draw(), self.scribe.spans
        if blank:
            figure = Figure(figure.x, figure.y)
        roles = {series.role for series in figure.series}
        entries: dict[str, Spans] = {
            role: spans(text) for role, text in (legend or {}).items() if role in roles
        }
        is_of_data = "fit" in roles and figure.length
        readings = (lambda: self._readings(figure.rows, fitted)) if is_of_data else None
        ticks = self._ticks(figure.x), self._ticks(figure.y)
        chart = Chart(figure, spans(x), spans(y), *ticks, entries, spans(description), readings)
        said = SaidChart(self.scribe.keep(chart))
        said.drawn, said.length, said.roles = len(figure.rows), figure.length, roles
        return said

    def _ticks(self, axis: Axis) -> tuple[tuple[float, Math], ...]:
        typed = self.symbols.numerals.typed
        return tuple((axis.place(tick.value), typed(tick).math) for tick in axis.ticks)

    def _readings(self, rows: Sequence[int], fitted: Variate | None) -> list[list[Spans]]:
        of_the_fit = (fitted, q.y - fitted) if fitted else (q.fitted, q.residual)
        terms: dict[Expr, bool] = dict.fromkeys((q.x, q.y, *of_the_fit), False)
        table = records.tabulate(self.words.derivation, terms, tuple(rows))

        def reading(column: records.Tabulated, index: int) -> Spans:
            numeral = self.symbols.numerals.of(column.cells[index])
            sign = EQUALS if numeral.exact else ABOUT
            return (Inline(Row((self.symbols.lay_out(column.heading), sign, numeral.math))),)

        return [[reading(column, index) for column in table.columns] for index in range(len(rows))]


def _repeats(chain: Chain, earlier: Chain) -> bool:
    """Where two quantities share a symbol, one may only state the other's result again."""
    if chain.box or len(chain.links) != 1 or not earlier.links:
        return False
    return chain.left == earlier.left and chain.links[0][1] == earlier.links[-1][1]
