"""Residual plots, leverage, outliers and influence, as R defines them."""

import math
from functools import partial

from sympy import Rational

from tutor.algebra.columns import Column
from tutor.algebra.expressions import Quantity, sqrt
from tutor.algebra.values import inexact, rational
from tutor.derivation.figures import Figure
from tutor.derivation.formulas import Formula
from tutor.derivation.records import FULL_TABLE_ROWS, Identity, shown_rows, tabulate
from tutor.regression import matrices, plots
from tutor.regression import quantities as q
from tutor.regression.recorder import Facts, Recorder

leverage_cutoff, twice_s = Quantity("leverage_cutoff"), Quantity("twice_s")
# More flagged points than this are counted, not named.
_MOST_NAMED = 10

LEVERAGE = Formula(q.leverage, 1 / q.n + (q.x - q.mean_x) ** 2 / q.ss_xx)
FORMULAS = (
    Formula(q.standardized, q.residual / (q.s * sqrt(1 - q.leverage))),
    Formula(q.cooks_distance, q.standardized**2 * q.leverage / (q.parameters * (1 - q.leverage))),
    Formula(leverage_cutoff, 3 * q.parameters / q.n),
    Formula(twice_s, 2 * q.s),
)


def diagnostics(record: Recorder) -> Facts:
    derivation = record.derivation
    errors = derivation.column(q.residual)
    record.require_scatter()
    record.need(q.s)
    record.work(leverage_cutoff)
    leverages = derivation.column(q.leverage)
    variance = record[q.ms_error]
    variance = variance if isinstance(variance, Rational) else rational(inexact(variance))
    flags = _flags(errors, leverages, variance, record.count(q.parameters))
    if record.style.outliers_beyond_2s:
        record.work(twice_s)
        limit = 4 * variance * errors.denominator**2
        flags["outliers"] = [
            i for i, e in enumerate(errors.numerators) if e * e * limit.q > limit.p
        ]
    named = {name: rows[:_MOST_NAMED] for name, rows in flags.items()}
    flagged = sorted({row for rows in named.values() for row in rows})
    shown = shown_rows(len(errors))
    rows = shown if len(errors) <= FULL_TABLE_ROWS else tuple(sorted({*shown, *flagged}))
    measures = (q.leverage, q.standardized, q.cooks_distance)
    columns = [each for each in (q.x, q.y) if each in derivation.rows.columns]
    definitions = [Identity((each, derivation.definition(each))) for each in measures]
    if record.problem.family == "matrix":
        definitions[0] = matrices.ROW_LEVERAGE
    return {
        "definitions": definitions,
        "measures": tabulate(
            derivation, dict.fromkeys((*columns, q.residual, *measures), False), rows
        ),
        "flags": named,
        "counts": {name: len(rows) for name, rows in flags.items()},
        "residual_plot": lambda: plots.residual_plot(derivation.column(q.fitted), errors, flagged),
        "normal_plot": partial(_normal_plot, errors, leverages, variance),
    }


def _slack(leverages: Column) -> int:
    """How far from 1, in a numerator, an inexact leverage of 1 may have strayed."""
    return 0 if leverages.exact else leverages.denominator // 10**40


def _flags(
    errors: Column, leverages: Column, variance: Rational, parameters: int
) -> dict[str, list[int]]:
    """The rows past each cut-off, in integer arithmetic: exact, and quick on long data."""
    flags: dict[str, list[int]] = {"outliers": [], "leverage": [], "influential": [], "pinned": []}
    whole, slack = leverages.denominator, _slack(leverages)
    # The squared standardized residual is e²·weight / rest, with e and rest as numerators.
    weight = whole / (variance * errors.denominator**2)
    top, bottom = int(weight.p), int(weight.q)
    cutoff = 3 * parameters * whole // len(errors)
    for row, (error, h) in enumerate(zip(errors.numerators, leverages.numerators, strict=True)):
        rest = whole - h
        if h > cutoff:
            flags["leverage"].append(row)
        if rest <= slack:
            flags["pinned"].append(row)
            continue
        square, unit = error * error * top, rest * bottom
        if square > 4 * unit:
            flags["outliers"].append(row)
        elif h <= cutoff and 9 * h <= parameters * rest:
            continue  # Cook's distance is at most 4h / (p(1 − h)) here
        if 2 * square * h > parameters * unit * rest:
            flags["influential"].append(row)
    return flags


def _normal_plot(errors: Column, leverages: Column, variance: Rational) -> Figure:
    whole, slack = leverages.denominator, _slack(leverages)
    unit = rational(inexact(variance * errors.denominator**2).sqrt())
    top, bottom = int(unit.p), int(unit.q)
    return plots.normal_plot(
        [
            error * bottom / top / math.sqrt((whole - h) / whole)
            for error, h in zip(errors.numerators, leverages.numerators, strict=True)
            if whole - h > slack
        ]
    )
