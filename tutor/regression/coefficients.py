"""Tests and intervals for the slope and the intercept."""

from collections.abc import Iterator
from dataclasses import dataclass

from tutor.algebra import values
from tutor.algebra.expressions import Quantity, sqrt
from tutor.derivation.formulas import Formula
from tutor.regression import inference, scope
from tutor.regression import quantities as q
from tutor.regression.inference import Interval, Test
from tutor.regression.problem import Tail
from tutor.regression.recorder import Facts, Recorder

STANDARD_ERRORS = (
    Formula(q.se_slope, q.s / sqrt(q.ss_xx)),
    Formula(q.se_intercept, q.s * sqrt(1 / q.n + q.mean_x**2 / q.ss_xx)),
)


@dataclass(frozen=True)
class Coefficient:
    """The quantities that go with one estimate, all named after it."""

    estimate: Quantity
    # `--tail` and `--slope0` speak of slopes, so a constant term is tested against 0, both ways.
    is_constant: bool = False

    def _named(self, pattern: str) -> Quantity:
        return Quantity(pattern.format(self.estimate.name), self.estimate.label)

    @property
    def parameter(self) -> Quantity:
        return self._named("population_{}")

    @property
    def interval(self) -> Interval:
        name, label = self.estimate.name, self.estimate.label
        error = self._named("se_{}")
        return Interval.named(self.estimate, error, f"{name}_margin", f"{name}_ci", label)

    def test(self, tail: Tail) -> Test:
        return Test.t(self._named("t_{}"), self._named("p_{}"), "two" if self.is_constant else tail)

    def formulas(self, tail: Tail) -> Iterator[Formula]:
        test = self.test(tail)
        distance = self.estimate if self.is_constant else self.estimate - q.slope0
        yield Formula(test.statistic, distance / self.interval.standard_error)
        yield from test.formulas()
        yield from self.interval.formulas()


SLOPE, INTERCEPT = Coefficient(q.slope), Coefficient(q.intercept, is_constant=True)


def _test(record: Recorder, coefficient: Coefficient) -> Facts:
    facts = inference.record_test(record, coefficient.test(record.part.tail))
    return facts | {"coefficient": coefficient}


def slope_test(record: Recorder) -> Facts:
    return _test(record, SLOPE)


def intercept_test(record: Recorder) -> Facts:
    return _test(record, INTERCEPT)


def slope_interval(record: Recorder) -> Facts:
    return inference.record_interval(record, SLOPE.interval)


def intercept_interval(record: Recorder) -> Facts:
    facts = inference.record_interval(record, INTERCEPT.interval)
    return facts | scope.judge(record, [values.ZERO], record[q.intercept])
