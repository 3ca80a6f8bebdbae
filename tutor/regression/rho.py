"""The test and the interval for the population's correlation ρ."""

from collections.abc import Iterator

from tutor.algebra import values
from tutor.algebra.expressions import Expr, Function, Quantity, lift, ln, sqrt
from tutor.algebra.values import ONE, Scalar
from tutor.derivation.formulas import Formula
from tutor.regression import inference
from tutor.regression import quantities as q
from tutor.regression.inference import Test, one_sided, t_critical, z_critical
from tutor.regression.problem import Tail
from tutor.regression.recorder import Facts, Recorder

t_r, z_r, p_r = Quantity("t_r"), Quantity("z_r"), Quantity("p_r")
fisher_r, fisher_rho0 = Quantity("fisher_r"), Quantity("fisher_rho0")
r_critical, margin = Quantity("r_critical"), Quantity("fisher_margin")
low, high = Quantity("r_ci_low"), Quantity("r_ci_high")


def _tanh(z: Scalar) -> Scalar:
    grown = values.exponential(values.add(z, z))
    return values.divide(values.subtract(grown, ONE), values.add(grown, ONE))


def _fisher(correlation: Quantity) -> Expr:
    return lift(1) / 2 * ln((1 + correlation) / (1 - correlation))


tanh = Function("tanh", _tanh)
_T = q.r * sqrt((q.n - 2) / (1 - q.r**2))
# Against 0, the tests of the slope and of ρ are one test.
T_SLOPE = Formula(Quantity("t_slope"), _T, backward=True)


def _test(tail: Tail, against_zero: bool) -> Test:
    return Test.t(t_r, p_r, tail) if against_zero else Test.z(z_r, p_r, tail)


def formulas(tail: Tail, against_zero: bool) -> Iterator[Formula]:
    yield Formula(t_r, _T)
    yield Formula(fisher_r, _fisher(q.r))
    yield Formula(fisher_rho0, _fisher(q.rho0))
    yield Formula(z_r, (fisher_r - fisher_rho0) / (1 / sqrt(q.n - 3)))
    yield from _test(tail, against_zero).formulas()
    for critical, t in ((r_critical, t_critical), (one_sided(r_critical), one_sided(t_critical))):
        yield Formula(critical, t / sqrt(t**2 + q.df_error))
    yield Formula(margin, z_critical / sqrt(q.n - 3))
    yield Formula(low, tanh(fisher_r - margin))
    yield Formula(high, tanh(fisher_r + margin))


def rho_test(record: Recorder) -> Facts:
    against_zero = values.sign(record[q.rho0]) == 0
    record.need(q.r)
    facts = inference.record_test(record, _test(record.part.tail, against_zero))
    cutoff = None
    if against_zero and record.style.critical_r:
        cutoff = r_critical if record.part.tail == "two" else one_sided(r_critical)
        record.work(cutoff)
    return facts | {"critical_r": cutoff}


def rho_test_plot(record: Recorder) -> Facts:
    return inference.decide(record, _test(record.part.tail, values.sign(record[q.rho0]) == 0))


def rho_interval(record: Recorder) -> Facts:
    record.need(q.r, fisher_r, z_critical)
    record.work(margin)
    record.ask(low, high)
    return {"interval": {"low": low, "high": high}}
