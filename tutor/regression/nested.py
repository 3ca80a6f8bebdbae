"""The partial F test: whether a model does better than a smaller one within it."""

from sympy import Rational

from tutor.algebra.expressions import Quantity
from tutor.derivation.engine import Derivation
from tutor.derivation.formulas import Formula, Formulary
from tutor.errors import TutorError
from tutor.regression import design, inference, line, matrices, sums
from tutor.regression import quantities as q
from tutor.regression.inference import Test
from tutor.regression.recorder import Facts, Recorder

ss_error_reduced, df_dropped = Quantity("ss_error_reduced"), Quantity("df_dropped")
TEST = Test(
    "f",
    Quantity("f_partial"),
    Quantity("p_partial"),
    Quantity("f_critical", "partial"),
    (df_dropped, q.df_error),
    "right",
)
_FORMULAS = (
    Formula(
        TEST.statistic, (ss_error_reduced - q.ss_error) / df_dropped / (q.ss_error / q.df_error)
    ),
    *TEST.formulas(),
)


def partial_f(record: Recorder) -> Facts:
    problem, full = record.problem, record.derivation
    dropped = {design.find_term(name, problem) for name in record.part.drop}
    kept = [term for term in design.terms_of(problem) if term not in dropped]
    if not kept:
        raise TutorError("The smaller model would have no terms left. Drop fewer of them.")
    formulary = Formulary([*sums.TOTALS, *matrices.formulas(kept, len(problem.predictors))])
    reduced = Derivation(formulary, full.given, full.data)
    found = {ss_error_reduced: reduced[q.ss_error], df_dropped: Rational(len(dropped))}
    record.derivation = full.assuming(found, _FORMULAS)
    return inference.record_test(record, TEST) | {
        "smaller": matrices.equation(reduced, kept, line.precision(record, (q.y, q.mean_y))),
        "smaller_working": [reduced.working(each) for each in (matrices.estimates, q.ss_error)],
    }
