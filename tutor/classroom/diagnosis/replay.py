"""Every right way to each quantity of one problem, and those ways run from other values."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache, reduce
from itertools import islice, repeat

from sympy import ImmutableMatrix

from tutor.algebra.columns import Monomial
from tutor.algebra.expressions import Call, Expr, Quantity, Sum, Variate, rewrite, sqrt
from tutor.algebra.values import Value, inexact
from tutor.classroom.diagnosis.sweeps import NAN, QUIET, TIDY, Trials, Way, way_of
from tutor.derivation.engine import Derivation, Missing
from tutor.derivation.formulas import Formula, Formulary
from tutor.regression import anova, coefficients, residuals
from tutor.regression import quantities as q

# The ways chosen for a quantity and for all that it rests on, each after what it needs.
Route = Mapping[Quantity, Way]
# Values that stand in for the right ones.
Pins = Mapping[Quantity, Decimal]

# Longer columns are not worked by hand, so their cells are not searched.
ROWS_BY_HAND = 100

_t_slope = coefficients.SLOPE.test("two").statistic
# Right formulas that students learn and no style prints. Each counts only where it is true.
_OTHER_WAYS = Formulary(
    [
        Formula(q.ss_error, residuals.BY_DEFINITION.expression, "definition"),
        Formula(q.r_squared, q.r**2, "from-r"),
        Formula(q.ss_error, (1 - q.r**2) * q.ss_yy, "from-r"),
        Formula(_t_slope, q.r * sqrt(q.df_error / (1 - q.r**2)), "from-r"),
        Formula(q.ss_xx, q.sum_xx - q.n * q.mean_x**2, "means"),
        Formula(q.ss_xy, q.sum_xy - q.n * q.mean_x * q.mean_y, "means"),
        Formula(q.ss_yy, q.sum_yy - q.n * q.mean_y**2, "means"),
        Formula(q.intercept, (q.sum_y - q.slope * q.sum_x) / q.n, "sums"),
        Formula(q.ss_error, q.sum_yy - q.intercept * q.sum_y - q.slope * q.sum_xy, "sums"),
        Formula(q.ss_regression, q.slope * q.ss_xy, "sums"),
        Formula(q.s, sqrt(q.ms_error), "mean-square"),
        Formula(anova.f, _t_slope**2, "from-t"),
    ]
)
# The methods that go together in one student's work. The style's own come first.
_HABITUAL = (
    (),
    ("shortcut", "squares"),
    ("definition", "shortcut", "squares"),
    ("deviations", "squares"),
    ("from-r", "shortcut", "squares", "mean-square"),
    ("standard-deviations", "shortcut"),
    ("sums", "shortcut"),
    ("means", "squares", "from-t"),
)


class Replay:
    def __init__(self, derivation: Derivation) -> None:
        self.derivation = derivation
        self._values: dict[Quantity, Decimal] = {}
        self._totals: dict[Monomial | Call, Trials] = {}
        self._own: dict[Quantity, Way | None] = {}
        self._ways: dict[Quantity, list[Way]] = {}
        self._way: dict[Formula, Way | None] = {}
        self._route: dict[object, Route] = {}
        self._routes: dict[Quantity, list[Route]] = {}
        self._open: list[Quantity] = []

    def __getitem__(self, quantity: Quantity) -> Decimal:
        """The right value, or NaN if there is none or it is a matrix."""
        if quantity not in self._values:
            self._values[quantity] = decimal_of(self.derivation.get(quantity))
        return self._values[quantity]

    def way(self, formula: Formula) -> Way | None:
        """The formula, if this problem has a number for each of its operands."""
        if formula not in self._way:
            self._way[formula] = self._made(formula)
        return self._way[formula]

    def _made(self, formula: Formula) -> Way | None:
        has_sums = any(isinstance(each, Sum) for each in formula.operands)
        try:
            expression = self.in_columns(formula.expression) if has_sums else formula.expression
        except Missing:
            return None
        way = way_of(formula, expression)
        return way if all(self[need].is_finite() for need in way.needs) else None

    def define(self, formula: Formula) -> Way:
        """A quantity that the problem's own working has no name for."""
        way = self._own[formula.quantity] = way_of(formula, formula.expression)
        self._ways[formula.quantity] = [way]
        self._values[formula.quantity] = self.apply(way)
        return way

    def own(self, quantity: Quantity) -> Way | None:
        """The style's way. A given has none, nor has an entry of a matrix."""
        if quantity not in self._own:
            is_worked = self._is_worked(quantity)
            formula = self.derivation.working(quantity).formula if is_worked else None
            self._own[quantity] = self.way(formula) if formula else None
        return self._own[quantity]

    def ways(self, quantity: Quantity) -> list[Way]:
        """The style's way, and then the others that do not lead in a circle."""
        if quantity not in self._ways:
            own = self.own(quantity)
            self._open.append(quantity)
            found = [own] if own else []
            if self._is_worked(quantity):
                found += list(self._others(quantity, found))
            for need in (need for way in found for need in way.needs):
                self.ways(need)
            self._ways[self._open.pop()] = found
        return self._ways[quantity]

    def route(self, target: Quantity, methods: Collection[str] = ()) -> Route:
        key = target, *methods
        if key in self._route:
            return self._route[key]
        route: dict[Quantity, Way] = {}
        self._extend(route, target, methods)
        if not self._open:  # else the ways are still being found
            self._route[key] = route
        return route

    def _extend(
        self, route: dict[Quantity, Way], quantity: Quantity, methods: Collection[str]
    ) -> None:
        others = self.ways(quantity) if methods else ()
        chosen = (each for each in others if each.formula.method in methods)
        if way := next(chosen, None) or self.own(quantity):
            for need in way.needs:
                if need not in route:
                    self._extend(route, need, methods)
            route[quantity] = way

    def routes(self, target: Quantity) -> list[Route]:
        if target not in self._routes:
            found = (self.route(target, methods) for methods in _HABITUAL)
            self._routes[target] = list({tuple(each.values()): each for each in found}.values())
        return self._routes[target]

    def sweep(self, way: Way, operands: Sequence[Trials], count: int) -> list[Decimal]:
        return list(islice(way.sweep([*operands, *map(self._total, way.totals)]), count))

    def apply(self, way: Way, pins: Pins | None = None) -> Decimal:
        operands = [[pins[need] if pins and need in pins else self[need]] for need in way.needs]
        return self.sweep(way, operands, 1)[0]

    def run(
        self, route: Route, pins: Mapping[Quantity, Sequence[Decimal]]
    ) -> dict[Quantity, Sequence[Decimal]]:
        """The pinned values, one for each trial, and those of all that they change."""
        found = dict(pins)
        count = len(next(iter(pins.values()), ()))
        for quantity, way in route.items():
            if quantity not in found and not found.keys().isdisjoint(way.needs):
                operands = [found.get(need) or repeat(self[need]) for need in way.needs]
                found[quantity] = self.sweep(way, operands, count)
        return found

    def in_columns(self, expression: Expr) -> Expr:
        """With each variate that the data lacks, such as ŷ, written out."""
        return rewrite(expression, self._written_out)

    def _written_out(self, quantity: Quantity) -> Expr:
        if not isinstance(quantity, Variate) or quantity in self.derivation.rows.columns:
            return quantity
        return self.in_columns(self.derivation.definition(quantity))

    def _is_worked(self, quantity: Quantity) -> bool:
        return quantity not in self.derivation.given and self[quantity].is_finite()

    def _others(self, quantity: Quantity, found: Sequence[Way]) -> Iterator[Way]:
        seen = [set(each.formula.operands) for each in found]
        for formula in (*self.derivation.formulary[quantity], *_OTHER_WAYS[quantity]):
            is_new = not formula.backward and set(formula.operands) not in seen
            way = self.way(formula) if is_new else None
            if way and is_same(self.apply(way), self[quantity]) and self._leads_on(way):
                seen.append(set(formula.operands))
                yield way

    def _leads_on(self, way: Way) -> bool:
        """Only a summary has formulas that run backward, and so could lead in a circle."""
        if self.derivation.data:
            return True
        routes = [self.route(need) for need in way.needs]
        backward = any(own and own.formula.backward for own in map(self.own, way.needs))
        return not backward and not any(each in route for route in routes for each in self._open)

    def _total(self, total: Monomial | Call) -> Trials:
        if total not in self._totals:
            rows = self.derivation.rows
            if not isinstance(total, Call):
                value = inexact(rows.total(total))
            elif len(rows) > ROWS_BY_HAND:
                value = NAN
            else:
                column = self.derivation.column(total.arguments[0])
                cells = (total.function.compute(column[row]) for row in range(len(rows)))
                value = reduce(QUIET.add, map(inexact, cells))
            self._totals[total] = repeat(value)
        return self._totals[total]


def decimal_of(value: Value | None) -> Decimal:
    return NAN if value is None or isinstance(value, ImmutableMatrix) else inexact(value)


def is_same(first: Decimal, second: Decimal) -> bool:
    if first.is_finite() and not second:
        return not first or first.adjusted() < -TIDY.prec
    return TIDY.plus(first) == TIDY.plus(second)


def resting_on(route: Route, target: Quantity, pinned: Collection[Quantity]) -> Route | None:
    """The part of the route that the pinned values change, or None if the target is not in it."""
    return _resting_on(tuple(route.values()), target, frozenset(pinned))


# Every student's numbers have the same routes.
@lru_cache(maxsize=4096)
def _resting_on(
    ways: tuple[Way, ...], target: Quantity, pinned: frozenset[Quantity]
) -> Route | None:
    route, changed = {way.formula.quantity: way for way in ways}, set(pinned)
    for quantity, way in route.items():
        if not changed.isdisjoint(way.needs):
            changed.add(quantity)
    if target not in changed:
        return None
    wanted = {target}
    for quantity in reversed(route):
        if quantity in wanted and quantity not in pinned:
            wanted.update(route[quantity].needs)
    kept = (wanted & changed).difference(pinned)
    return {quantity: way for quantity, way in route.items() if quantity in kept}
