"""What every test and every interval has in common."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from tutor.algebra import values
from tutor.algebra.expressions import Expr, Quantity, labelled
from tutor.derivation.formulas import Formula
from tutor.regression import distributions as d
from tutor.regression import plots
from tutor.regression import quantities as q
from tutor.regression.problem import Tail
from tutor.regression.recorder import Facts, Recorder

t_critical, z_critical = Quantity("t_critical"), Quantity("z_critical")
confidence = Quantity("confidence")


def one_sided(critical: Quantity) -> Quantity:
    return Quantity(f"{critical.name}_one_sided")


FORMULAS = (
    Formula(q.half_alpha, q.alpha / 2, shows="nothing"),
    Formula(confidence, 100 * (1 - q.alpha), shows="nothing"),
    Formula(t_critical, d.t_quantile(q.half_alpha, q.df_error), shows="numbers"),
    Formula(one_sided(t_critical), d.t_quantile(q.alpha, q.df_error), shows="numbers"),
    Formula(z_critical, d.z_quantile(q.half_alpha), shows="numbers"),
    Formula(one_sided(z_critical), d.z_quantile(q.alpha), shows="numbers"),
)


@dataclass(frozen=True)
class Test:
    distribution: Literal["t", "z", "f"]
    statistic: Quantity
    p: Quantity
    critical: Quantity
    degrees: tuple[Quantity, ...]
    tail: Tail

    @staticmethod
    def t(statistic: Quantity, p: Quantity, tail: Tail) -> Test:
        critical = t_critical if tail == "two" else one_sided(t_critical)
        return Test("t", statistic, p, critical, (q.df_error,), tail)

    @staticmethod
    def z(statistic: Quantity, p: Quantity, tail: Tail) -> Test:
        critical = z_critical if tail == "two" else one_sided(z_critical)
        return Test("z", statistic, p, critical, (), tail)

    def at(self, label: str) -> Test:
        return replace(self, statistic=self.statistic.at(label), p=self.p.at(label))

    def formulas(self) -> list[Formula]:
        """Those of the p-value and, for F, the critical value."""
        if self.distribution == "f":
            return [
                Formula(self.p, d.f_above(self.statistic, *self.degrees), shows="numbers"),
                Formula(self.critical, d.f_quantile(q.alpha, *self.degrees), shows="numbers"),
            ]
        above, below = (d.t_above, d.t_below) if self.degrees else (d.z_above, d.z_below)
        areas: dict[Tail, Expr] = {
            "two": 2 * above(abs(self.statistic), *self.degrees),
            "left": below(self.statistic, *self.degrees),
            "right": above(self.statistic, *self.degrees),
        }
        return [Formula(self.p, areas[self.tail], shows="numbers")]


@dataclass(frozen=True)
class Interval:
    """The estimate, plus or minus t standard errors."""

    estimate: Quantity
    standard_error: Quantity
    margin: Quantity
    low: Quantity
    high: Quantity

    @staticmethod
    def named(
        estimate: Quantity, standard_error: Quantity, margin: str, stem: str, label: str = ""
    ) -> Interval:
        names = (margin, f"{stem}_low", f"{stem}_high")
        return Interval(estimate, standard_error, *(Quantity(name, label) for name in names))

    def at(self, label: str) -> Interval:
        return Interval(*(labelled(each, label) for each in vars(self).values()))

    def formulas(self) -> list[Formula]:
        return [
            Formula(self.margin, t_critical * self.standard_error),
            Formula(self.low, self.estimate - self.margin),
            Formula(self.high, self.estimate + self.margin),
        ]


def decide(record: Recorder, test: Test) -> Facts:
    """The decision and its picture, with no working."""
    degrees = tuple(map(record.count, test.degrees))
    statistic, cutoff = record[test.statistic], record[test.critical]
    return {
        "test": test,
        "reject": values.compare(record[test.p], record[q.alpha]) <= 0,
        "plot": partial(plots.test_plot, test.distribution, degrees, statistic, cutoff, test.tail),
    }


def record_test(record: Recorder, test: Test) -> Facts:
    record.need(*test.degrees)
    record.ask(test.statistic)
    record.work(test.critical)
    record.ask(test.p)
    return decide(record, test)


def record_interval(record: Recorder, interval: Interval) -> Facts:
    record.require(interval.margin, interval.estimate)
    if record.derivation.get(q.s) is not None:
        record.require_scatter()
    record.need(interval.estimate, interval.standard_error, q.df_error, t_critical)
    record.work(interval.margin)
    record.ask(interval.low, interval.high)
    signs = values.sign(record[interval.low]), values.sign(record[interval.high])
    return {"interval": interval, "side": signs[0] if signs[0] == signs[1] else 0}
