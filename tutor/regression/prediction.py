"""Predictions, and the intervals and bands around them."""

from functools import partial

from tutor.algebra import values
from tutor.algebra.expressions import EACH, sqrt
from tutor.derivation.figures import Role
from tutor.derivation.formulas import Formula
from tutor.regression import inference, matrices, plots, rho, scope
from tutor.regression import quantities as q
from tutor.regression.inference import Interval
from tutor.regression.recorder import Facts, Recorder

MEAN = Interval.named(q.prediction, q.se_mean, "mean_margin", "mean_ci", EACH)
INDIVIDUAL = Interval.named(q.prediction, q.se_prediction, "pi_margin", "pi", EACH)

_distance = (q.at - q.mean_x) ** 2 / q.ss_xx
STANDARD_ERRORS = (
    Formula(q.se_mean, q.s * sqrt(1 / q.n + _distance)),
    Formula(q.se_prediction, q.s * sqrt(1 + 1 / q.n + _distance)),
)
FORMULAS = (*MEAN.formulas(), *INDIVIDUAL.formulas())


def _at_the_point(record: Recorder) -> Facts:
    (point,) = record.part.at
    predicted = q.prediction.at(point.label)
    coordinates = [each.value for each in point.coordinates]
    judgement = scope.judge(record, coordinates, record[predicted])
    hidden = len(coordinates) > 1 and not judgement["outside"] and _is_remote(record, point.label)
    return {"point": point, "predicted": predicted, "hidden": hidden} | judgement


def _is_remote(record: Recorder, label: str) -> bool:
    """Whether a point has more leverage than any row, and so lies outside the cloud of data."""
    most = record.derivation.column(q.leverage).highest.value
    return values.compare(record.derivation[matrices.point_leverage.at(label)], most) > 0


def predict(record: Recorder) -> Facts:
    facts = _at_the_point(record)
    record.ask(facts["predicted"])
    # Books that look up a critical r predict from the line only once r has passed it.
    is_tested = record.style.critical_r and record.problem.family == "line"
    p = record.derivation.get(rho.p_r) if is_tested and not record.part.rho0.value else None
    return facts | {"unfounded": p is not None and values.compare(p, record[q.alpha]) > 0}


def _interval(record: Recorder, general: Interval) -> Facts:
    interval = general.at(record.part.at[0].label)
    facts = inference.record_interval(record, interval) | _at_the_point(record)
    ends = (scope.breach(record.problem.y, record[end]) for end in (interval.low, interval.high))
    return facts | {"overshoots": [breach for breach in ends if breach]}


mean_interval = partial(_interval, general=MEAN)
prediction_interval = partial(_interval, general=INDIVIDUAL)


def bands(record: Recorder) -> Facts | None:
    rows = record.derivation.rows
    if len(record.problem.predictors) > 1:
        return None
    record.require_scatter()
    x, y = rows.typed.values()
    edges: dict[Role, Interval] = {"mean-band": MEAN, "prediction-band": INDIVIDUAL}
    curves = [(role, end) for role, each in edges.items() for end in (each.low, each.high)]
    return {
        "plot": partial(
            plots.with_curves, record.derivation, x, y, [("fit", q.prediction), *curves]
        )
    }
