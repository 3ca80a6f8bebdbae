"""Spearman's rank correlation: r on the midranks."""

from collections import Counter

from tutor.algebra.columns import Column, Data
from tutor.algebra.expressions import Expr, Quantity, Sum, Variate, rewrite
from tutor.derivation.engine import Derivation
from tutor.derivation.formulas import Formula
from tutor.derivation.records import tabulate
from tutor.regression import correlation, sums
from tutor.regression import quantities as q
from tutor.regression.recorder import Facts, Recorder

spearman_r = Quantity("spearman")
rank_x, rank_y, difference = Variate("rank_x"), Variate("rank_y"), Variate("rank_difference")


def _on_ranks(quantity: Quantity) -> Quantity:
    renamed = {q.x: rank_x, q.y: rank_y, q.r: spearman_r, q.n: q.n}
    return renamed.get(quantity) or Quantity(f"{quantity.name}_of_ranks")


_WITH_TIES = [
    Formula(_on_ranks(each.quantity), rewrite(each.expression, _on_ranks))
    for each in (*sums.TOTALS, *sums.FORMULAS, correlation.FORMULAS[0])
]


def shortcut(gap: Expr) -> Expr:
    return 1 - 6 * Sum(gap**2) / (q.n * (q.n**2 - 1))


_WITHOUT_TIES = [Formula(difference, rank_x - rank_y), Formula(spearman_r, shortcut(difference))]


def midranks(column: Column) -> Column:
    doubled, below = {}, 0
    for value, count in sorted(Counter(column.numerators).items()):
        doubled[value] = 2 * below + count + 1
        below += count
    return Column([doubled[value] for value in column.numerators], 2)


def ranked(derivation: Derivation) -> Derivation:
    """The derivation with the ranks as two more columns, and the formulas that suit them."""
    rows = derivation.rows
    ranks = {rank_x: midranks(rows[q.x]), rank_y: midranks(rows[q.y])}
    tied = any(len(set(column.numerators)) < len(rows) for column in ranks.values())
    formulary = derivation.formulary + (_WITH_TIES if tied else _WITHOUT_TIES)
    return Derivation(formulary, derivation.given, Data({**rows.columns, **ranks}, rows.labels))


def spearman(record: Recorder) -> Facts:
    record.derivation = derivation = ranked(record.derivation)
    tied = not derivation.formulary[difference]
    terms = (rank_x**2, rank_x * rank_y, rank_y**2) if tied else (difference, difference**2)
    totalled = dict.fromkeys((rank_x, rank_y, *terms), True)
    record.tabulated(_on_ranks(total.quantity) for total in sums.TOTALS if tied)
    record.ask(spearman_r)
    return correlation.describe(record[spearman_r], record.style) | {
        "tied": tied,
        "ranks": tabulate(derivation, {q.x: False, q.y: False, **totalled}),
    }
