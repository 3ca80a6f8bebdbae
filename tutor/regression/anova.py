"""The analysis of variance, r² and the F test, for a model of any size."""

from tutor.algebra import values
from tutor.algebra.expressions import Quantity, sqrt
from tutor.derivation.formulas import Formula
from tutor.regression import inference
from tutor.regression import quantities as q
from tutor.regression.inference import Test
from tutor.regression.recorder import Facts, Recorder

f, adjusted_r_squared = Quantity("f"), Quantity("adjusted_r_squared")
F_TEST = Test(
    "f", f, Quantity("p_f"), Quantity("f_critical"), (q.df_regression, q.df_error), "right"
)

FORMULAS = (
    Formula(q.df_total, q.df_regression + q.df_error, shows="nothing"),
    Formula(q.ss_regression, q.ss_total - q.ss_error),
    Formula(q.ms_regression, q.ss_regression / q.df_regression),
    Formula(q.ms_error, q.ss_error / q.df_error),
    Formula(q.s, sqrt(q.ss_error / q.df_error)),
    Formula(q.r_squared, q.ss_regression / q.ss_total),
    Formula(adjusted_r_squared, 1 - (1 - q.r_squared) * (q.df_total / q.df_error)),
    Formula(f, q.ms_regression / q.ms_error),
    *F_TEST.formulas(),
)
FOR_THE_LINE = (
    Formula(q.r_squared, q.r**2, "standard-deviations"),
    Formula(f, q.r_squared * q.df_error / (1 - q.r_squared)),
)


def anova(record: Recorder) -> Facts:
    record.need(q.ss_total, q.ss_error)
    record.ask(q.ss_regression)
    record.need(q.df_error)
    record.tabulated([q.df_regression, q.df_total])
    has_freedom = values.sign(record[q.df_error]) > 0
    if has_freedom:
        record.work(q.ms_regression, q.ms_error)
        record.ask(q.s)
    has_f = record.derivation.get(f) is not None
    if has_f:
        record.used += [f, F_TEST.p]
    return {"has_freedom": has_freedom, "has_f": has_f}


def r_squared(record: Recorder) -> Facts:
    record.ask(q.r_squared)
    adjusted = record.count(q.df_regression) > 1 and record.derivation.get(q.ms_error) is not None
    if adjusted:
        record.ask(adjusted_r_squared)
    return {"adjusted": adjusted}


def f_test(record: Recorder) -> Facts:
    return inference.record_test(record, F_TEST)
