"""Tests and intervals for the slope and the intercept."""

from collections.abc import Iterator
from dataclasses import dataclass

from tutor.algebra import values
from tutor.algebra.expressions import Quantity, sqrt
from tutor.derivation.formulas import Formula
from tutor.regression import design, inference, scope
from tutor.regression import quantities as q
from tutor.regression.design import ModelTerm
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


def of_term(term: ModelTerm) -> Coefficient:
    return Coefficient(q.coefficient.at(term.index), is_constant=not term.power)


def _slope(record: Recorder) -> Coefficient:
    if record.problem.family != "matrix":
        return SLOPE
    return of_term(design.find_term(record.part.term, record.problem))


def _intercept(record: Recorder) -> Coefficient:
    is_matrix = record.problem.family == "matrix"
    return of_term(design.terms_of(record.problem)[0]) if is_matrix else INTERCEPT


def _test(record: Recorder, coefficient: Coefficient) -> Facts:
    facts = inference.record_test(record, coefficient.test(record.part.tail))
    return facts | {"parameter": coefficient.parameter}


def slope_test(record: Recorder) -> Facts:
    return _test(record, _slope(record))


def intercept_test(record: Recorder) -> Facts:
    return _test(record, _intercept(record))


def slope_interval(record: Recorder) -> Facts:
    return inference.record_interval(record, _slope(record).interval)


def intercept_interval(record: Recorder) -> Facts:
    coefficient = _intercept(record)
    facts = inference.record_interval(record, coefficient.interval)
    return facts | scope.judge_at_zero(record, coefficient.estimate)


def coefficient_table(record: Recorder) -> Facts | None:
    """Every coefficient of a larger model at a glance."""
    if record.problem.family != "matrix" or record.part.term:
        return None
    every = [of_term(term) for term in design.terms_of(record.problem)]
    # A perfect fit has standard errors of 0 and no tests, but they are still its results.
    errors = [each.interval.standard_error for each in every]
    record.used += [each for each in errors if record.derivation.get(each) is not None]
    rows = [(each.interval, each.test(record.part.tail)) for each in every]
    if record.derivation.get(errors[0]) is None:
        return None
    return {"rows": rows, "tested": values.sign(record[q.s]) > 0}
