"""Makes a problem of the columns that were read."""

from dataclasses import replace

from tutor.inputs.reading import Reading
from tutor.regression import models
from tutor.regression.problem import Problem, Variable

MOST_DEGREE = 12
TRANSFORMS = ("exponential", "power", "logarithmic")


def with_reading(problem: Problem, reading: Reading) -> Problem:
    """The problem with this data. A variable that has no name takes its column's."""

    def named(variable: Variable, name: str) -> Variable:
        return (
            variable
            if variable.name or name.lower() in ("x", "y")
            else replace(variable, name=name)
        )

    count = len(reading.predictors)
    variables = (*problem.predictors, *[Variable()] * count)[:count]
    return replace(
        problem,
        data=models.arrange(
            problem.model, reading.predictors, reading.response, reading.labels, reading.rows
        ),
        predictors=tuple(map(named, variables, reading.predictor_names)),
        y=named(problem.y, reading.response_name),
        notes=reading.notes,
    )
