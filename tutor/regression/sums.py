"""The data, the working table, the means and the sums of squares."""

from tutor.algebra.expressions import Expr, Sum, sqrt
from tutor.derivation.formulas import Formula
from tutor.derivation.records import shown_rows, tabulate
from tutor.regression import quantities as q
from tutor.regression.recorder import Facts, Recorder

_dx, _dy = q.x - q.mean_x, q.y - q.mean_y
# Students need every value, and the data lies across the page, so it is cut later than a table.
_FULL_DATA_ROWS = 250

TOTALS = (
    Formula(q.sum_x, Sum(q.x)),
    Formula(q.sum_y, Sum(q.y)),
    Formula(q.sum_xx, Sum(q.x**2)),
    Formula(q.sum_xy, Sum(q.x * q.y)),
    Formula(q.sum_yy, Sum(q.y**2)),
)
DEVIATIONS = (
    Formula(q.ss_xx, Sum(_dx**2), "deviations"),
    Formula(q.ss_xy, Sum(_dx * _dy), "deviations"),
    Formula(q.ss_yy, Sum(_dy**2), "deviations"),
)
FORMULAS = (
    Formula(q.mean_x, q.sum_x / q.n),
    Formula(q.mean_y, q.sum_y / q.n),
    Formula(q.ss_xx, q.sum_xx - q.sum_x**2 / q.n, "shortcut"),
    Formula(q.ss_xy, q.sum_xy - q.sum_x * q.sum_y / q.n, "shortcut"),
    Formula(q.ss_yy, q.sum_yy - q.sum_y**2 / q.n, "shortcut"),
    Formula(q.sd_x, sqrt(q.ss_xx / (q.n - 1))),
    Formula(q.sd_y, sqrt(q.ss_yy / (q.n - 1))),
)


def data(record: Recorder) -> Facts:
    rows = record.derivation.rows
    shown = shown_rows(len(rows), _FULL_DATA_ROWS)
    record.need(q.n)
    return {"observations": tabulate(record.derivation, dict.fromkeys(rows.typed, False), shown)}


def sums(record: Recorder) -> Facts:
    by_deviations = "deviations" in record.derivation.formulary.methods
    formulas = (*TOTALS[:2], *DEVIATIONS) if by_deviations else TOTALS
    terms: list[Expr] = [each.expression.term for each in formulas if type(each.expression) is Sum]
    if by_deviations:
        terms[2:2] = [_dx, _dy]
    table = tabulate(record.derivation, dict.fromkeys(terms, True))
    totals = [formula.quantity for formula in formulas]
    record.tabulated([q.n, *totals])
    if by_deviations:
        record.need(q.mean_x, q.mean_y)
    record.asked += totals
    return {"sums": table, "by_deviations": by_deviations, "totals": totals}


def means(record: Recorder) -> Facts:
    record.ask_what_exists(q.mean_x, q.mean_y)
    return {}


def squares(record: Recorder) -> Facts:
    record.ask_what_exists(q.ss_xx, q.ss_xy, q.ss_yy)
    if "standard-deviations" in record.style.methods and record.derivation.get(q.n):
        record.ask_what_exists(q.sd_x, q.sd_y)
    return {}
