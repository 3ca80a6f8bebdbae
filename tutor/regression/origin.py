"""The line through the origin, whose sums of squares are taken about 0."""

from tutor.algebra.expressions import sqrt
from tutor.derivation.formulas import Formula
from tutor.derivation.records import Equation, Identity
from tutor.regression import line as fitted_line
from tutor.regression import quantities as q
from tutor.regression.recorder import Facts, Recorder

FORMULAS = (
    Formula(q.slope, q.sum_xy / q.sum_xx),
    Formula(q.fitted, q.slope * q.x),
    Formula(q.prediction, q.slope * q.at),
    Formula(q.ss_error, q.sum_yy - q.slope * q.sum_xy),
    Formula(q.se_slope, q.s / sqrt(q.sum_xx)),
    Formula(q.se_mean, q.s * sqrt(q.at**2 / q.sum_xx)),
    Formula(q.se_prediction, q.s * sqrt(1 + q.at**2 / q.sum_xx)),
    Formula(q.leverage, q.x**2 / q.sum_xx),
)


def line(record: Recorder) -> Facts:
    record.ask(q.slope)
    record.used += [q.coefficient.at(1)]
    if record.derivation.get(q.se_slope) is not None:
        record.used += [q.se_coefficient.at(1)]
    slope = fitted_line.term(record, q.slope, q.line_x, q.mean_x)
    return {
        "line": Equation(q.line_left, (slope,), fitted_line.precision(record, (q.y, q.mean_y))),
        "form": Identity((q.line_left, q.slope * q.line_x)),
    }
