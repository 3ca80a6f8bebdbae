"""JSON, straight from the recorded steps."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from sympy import ImmutableMatrix, Rational

from tutor.algebra.expressions import Call, Constant, Expr, Operation, Power, Quantity, Sum
from tutor.algebra.rounding import decimal_text, fraction_text, typed_text
from tutor.algebra.values import Number, Value
from tutor.derivation.records import Table
from tutor.regression.recorder import Passage, Step


def dump(steps: Sequence[Step], notes: Sequence[str]) -> str:
    quantities: dict[str, Any] = {}
    for step in steps:
        for passage in step.passages:
            for quantity, value in _used(passage):
                quantities.setdefault(quantity.key, entry(value))
    listed = [
        {"number": step.number, "name": step.name, "passages": list(map(_passage, step.passages))}
        for step in steps
    ]
    whole = {"quantities": quantities, "steps": listed, "notes": list(notes)}
    return json.dumps(whole, indent=2) + "\n"


def entry(value: Number | Value) -> dict[str, Any]:
    if isinstance(value, ImmutableMatrix):
        cells = [[entry(each) for each in row] for row in value.tolist()]
        return {key: [[each[key] for each in row] for row in cells] for key in ("value", "exact")}
    value = value.value if isinstance(value, Number) else value
    exact = fraction_text(value) if isinstance(value, Rational) else None
    return {"value": decimal_text(value), "exact": exact}


def _used(passage: Passage) -> Iterator[tuple[Quantity, Value]]:
    derivation = passage.derivation
    for quantity in derivation.lineage(passage.used):
        yield quantity, derivation[quantity]


def _passage(passage: Passage) -> dict[str, Any]:
    tables = (fact for fact in passage.facts.values() if isinstance(fact, Table))
    return {
        "kind": passage.kind,
        "obstacle": passage.obstacle or None,
        "answers": [quantity.key for quantity in passage.asked],
        "working": [
            {"quantity": each.quantity.key, "formula": _formula(each.formula.expression)}
            | entry(each.value)
            for each in passage.workings
        ],
        "tables": [
            {
                "rows": [row + 1 for row in table.rows],
                "columns": [
                    {
                        "heading": _formula(column.heading),
                        "cells": [None if c is None else entry(c)["value"] for c in column.cells],
                        "total": None if column.total is None else entry(column.total)["value"],
                    }
                    for column in table.columns
                ],
            }
            for table in tables
        ],
    }


def _formula(expression: Expr, nested: bool = False) -> str:
    """The formula in the keys, with every operation in brackets but the outermost."""
    match expression:
        case Quantity():
            return expression.key
        case Constant(number):
            return typed_text(number)
        case Sum(term):
            return f"sum({_formula(term)})"
        case Call(function, arguments):
            return f"{function.name}({', '.join(map(_formula, arguments))})"
        case Power(base, exponent):
            return f"{_formula(base, True)}^{exponent}"
    assert isinstance(expression, Operation)
    left, right = _formula(expression.left, True), _formula(expression.right, True)
    text = f"{left} {expression.operator} {right}"
    return f"({text})" if nested else text
