"""Whether a prediction lies within the data, and within what the author says is possible."""

from collections.abc import Sequence

from sympy import Rational

from tutor.algebra import values
from tutor.algebra.expressions import Quantity
from tutor.algebra.values import Number, Scalar
from tutor.derivation.engine import Derivation
from tutor.regression import quantities as q
from tutor.regression.problem import Variable
from tutor.regression.recorder import Facts, Recorder

Span = tuple[Number, Number]


def spans(derivation: Derivation) -> list[Span]:
    """Each predictor's least and greatest value as typed. A summary may have none."""
    if derivation.data:
        *predictors, _ = derivation.data.typed.values()
        return [(column.lowest, column.highest) for column in predictors]
    low, high = derivation.given.get(q.min_x), derivation.given.get(q.max_x)
    return [(low, high)] if isinstance(low, Number) and isinstance(high, Number) else []


def span(derivation: Derivation) -> Span | None:
    return next(iter(spans(derivation)), None)


def breach(variable: Variable, value: Scalar) -> tuple[str, Number] | None:
    """The author's bound that the value breaks, as ("below", minimum) or ("above", maximum)."""
    if variable.minimum and values.compare(value, variable.minimum.value) < 0:
        return "below", variable.minimum
    if variable.maximum and values.compare(value, variable.maximum.value) > 0:
        return "above", variable.maximum
    return None


def judge(record: Recorder, point: Sequence[Rational], predicted: Scalar) -> Facts:
    known = spans(record.derivation)
    outside = [
        index
        for index, (value, (low, high)) in enumerate(zip(point, known, strict=False))
        if not low.value <= value <= high.value
    ]
    return {
        "spans": known,
        "outside": outside,
        "impossible": breach(record.problem.y, predicted),
        "impossible_points": [
            (index, found)
            for index, value in enumerate(point)
            if (found := breach(record.problem.predictors[index], value))
        ],
    }


def judge_at_zero(record: Recorder, intercept: Quantity) -> Facts:
    origin = [values.ZERO] * len(record.problem.predictors)
    return {"intercept": intercept} | judge(record, origin, record[intercept])
