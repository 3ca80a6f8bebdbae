"""How often mistakes are named, fair roundings accepted, and wrong answers let through."""

import json
import math
import random

import pytest
from classroom.by_hand import draw_problem, key, to_digits, to_places, work
from scipy import stats

import tutor
from tutor.classroom.checking import Checker
from tutor.classroom.targets import Targets

PROBLEMS = 200


class Problem:
    def __init__(self, seed):
        self.x, self.y, self.at = draw_problem(random.Random(seed))
        self.right = self.work()
        solution = tutor.solve(x=self.x, y=self.y)
        self.targets, self.checker = Targets(solution), Checker(solution.exercise)

    def work(self, **options):
        return work(self.x, self.y, self.at, **options)

    def check(self, answers):
        read = (self.targets.read(key(k, self.at), f"{v:f}", "") for k, v in answers.items())
        return self.checker.check([each for (each,) in read])


@pytest.fixture(scope="module")
def problems():
    return [Problem(seed) for seed in range(PROBLEMS)]


def instead(*names, **wrong):
    """The mistake that is these formulas, as seen in one of the named answers."""

    def made(problem, draw):
        name = draw.choice(names)
        return {name: problem.work(wrong=wrong).get(name)}

    return made


def swapped(problem, draw):
    name = draw.choice(["slope", "intercept"])
    return {name: work(problem.y, problem.x, problem.at)[name]}


def exchanged(problem, draw):
    return {"slope": problem.right["intercept"], "intercept": problem.right["slope"]}


def lost_sign(problem, draw):
    name = draw.choice(["slope", "intercept", "r", "ss_xy", "t_slope"])
    return {name: -problem.right[name]}


def miswritten(value, draw):
    """With one digit wrong, or two exchanged."""
    text = f"{round(value, 6):.10g}"
    spots = [i for i, each in enumerate(text) if each.isdigit()]
    while True:
        digits, i = list(text), draw.choice(spots)
        if draw.random() < 0.5 and i + 1 in spots:
            digits[i : i + 2] = digits[i + 1], digits[i]
        else:
            digits[i] = draw.choice("0123456789")
        if float("".join(digits)) != float(text):
            return float("".join(digits))


def line_of(worked):
    return {name: worked.get(name) for name in ("slope", "intercept")}


def wrong_cell(problem, draw):
    row = draw.randrange(len(problem.x))
    name, other = draw.choice([("sum_xx", problem.x), ("sum_xy", problem.y)])
    cell = problem.x[row] * other[row]
    total = problem.right[name] - cell + miswritten(cell, draw)
    return line_of(problem.work(wrong={name: lambda v: total}))


def miscopied(problem, draw):
    columns = [list(problem.x), list(problem.y)]
    column, row = draw.choice(columns), draw.randrange(len(problem.x))
    column[row] = miswritten(column[row], draw)
    return line_of(work(*columns, problem.at))


def left_out(problem, draw):
    row = draw.randrange(len(problem.x))
    x, y = (each[:row] + each[row + 1 :] for each in (problem.x, problem.y))
    return line_of(work(x, y, problem.at))


def one_tail(problem, draw):
    if draw.random() < 0.5:
        return {"p_slope": stats.t.sf(abs(problem.right["t_slope"]), len(problem.x) - 2)}
    return instead("slope_margin", t_critical=lambda v: stats.t.isf(0.05, v["n"] - 2))(
        problem, draw
    )


def mean_square(less):
    return instead(
        "s", "se_slope", "t_slope", s=lambda v: math.sqrt(v["ss_error"] / (v["n"] - less))
    )


LINE = ("slope", "intercept", "prediction")
MISTAKES = {
    "square-of-sum": instead("ss_xx", "slope", "r", sum_xx=lambda v: v["sum_x"] ** 2),
    "product-of-sums": instead("ss_xy", *LINE, sum_xy=lambda v: v["sum_x"] * v["sum_y"]),
    "x-and-y-swapped": swapped,
    "ratio-upside-down": instead(*LINE, slope=lambda v: v["ss_xx"] / v["ss_xy"]),
    "no-correction": instead(*LINE, ss_xx=lambda v: v["sum_xx"], ss_xy=lambda v: v["sum_xy"]),
    "undivided-correction": instead(
        *LINE,
        ss_xx=lambda v: v["sum_xx"] - v["sum_x"] ** 2,
        ss_xy=lambda v: v["sum_xy"] - v["sum_x"] * v["sum_y"],
    ),
    "slope-and-intercept-exchanged": exchanged,
    "plus-in-intercept": instead(
        "intercept", "prediction", intercept=lambda v: v["mean_y"] + v["slope"] * v["mean_x"]
    ),
    "lost-sign": lost_sign,
    "wrong-cell": wrong_cell,
    "miscopied": miscopied,
    "pair-left-out": left_out,
    "no-root": instead("r", r=lambda v: v["ss_xy"] / (v["ss_xx"] * v["ss_yy"])),
    "slope-for-r": instead("r", "r_squared", r=lambda v: v["slope"]),
    "r-for-r-squared": instead("r_squared", r_squared=lambda v: v["r"]),
    "residual-reversed": lambda problem, draw: {"residual": -problem.right["residual"]},
    "unsquared-errors": instead(
        "ss_error",
        ss_error=lambda v: sum(
            abs(b - v["intercept"] - v["slope"] * a) for a, b in zip(v["x"], v["y"], strict=True)
        ),
    ),
    "n-for-df": mean_square(0),
    "n-less-1-for-df": mean_square(1),
    "deviations-upside-down": instead(
        *LINE,
        slope=lambda v: stats.pearsonr(v["x"], v["y"])[0] * math.sqrt(v["ss_xx"] / v["ss_yy"]),
    ),
    "z-for-t": instead("slope_margin", "slope_ci_low", "pi_high", t_critical=lambda v: 1.96),
    "one-tail": one_tail,
    "s-for-standard-error": instead("t_slope", "slope_margin", se_slope=lambda v: v["s"]),
    "no-one-plus": instead(
        "pi_margin", "pi_high", se_prediction=lambda v: v["s"] * math.sqrt(v["leverage"])
    ),
}


SLIPS = ("wrong-cell", "miscopied", "pair-left-out")


def mistaken(problems, name):
    """For each problem, the findings, and whether the mistake moves an answer by over 1%."""
    draw = random.Random(name)
    for problem in problems:
        wrong = {k: v for k, v in MISTAKES[name](problem, draw).items() if v is not None}
        digits = draw.choice([3, 4, 4, 5])
        findings = problem.check({k: to_digits(v, digits) for k, v in wrong.items()})
        is_plain = any(abs(v - problem.right.get(k, 0)) > 0.01 * abs(v) for k, v in wrong.items())
        yield findings, is_plain


def naming_rate(papers, name, verdicts):
    assert len(papers) > 0.6 * PROBLEMS
    named = (any(e.verdict in verdicts and name in e.mistakes for e in each) for each in papers)
    return sum(named) / len(papers)


@pytest.mark.parametrize("name", MISTAKES)
def test_each_listed_mistake_is_named(problems, name):
    made = list(mistaken(problems, name))
    shown = [found for found, _ in made if any(each.verdict != "correct" for each in found)]
    if name in SLIPS:
        # A small slip gives what rounding gives. That verdict comes first, and lists the slip.
        assert naming_rate(shown, name, ("mistake", "rounded")) >= 0.95
        shown = [found for found, is_plain in made if is_plain]
    assert naming_rate(shown, name, ("mistake",)) >= 0.95


ANSWERS = (*LINE, "r", "r_squared", "ss_error", "s", "t_slope", "slope_ci_low", "pi_high")


def random_verdicts(problems, names, seed=1):
    draw = random.Random(seed)
    for problem in problems:
        for name in draw.sample(names, min(3, len(names))):
            factor = 1 + draw.choice([-1, 1]) * draw.uniform(0.05, 0.5)
            if abs(problem.right[name]) > 1e-9:
                yield problem.check({name: to_digits(problem.right[name] * factor, 4)})[0].verdict


def test_random_wrong_answers_earn_nothing(problems):
    verdicts = list(random_verdicts(problems, ANSWERS))
    assert "correct" not in verdicts
    assert verdicts.count("rounded") < 0.02 * len(verdicts)


def fair_verdicts(problems, names, seed=2, mixed=False):
    draw = random.Random(seed)
    for problem in problems:
        name, places = draw.choice(names), draw.choice([2, 3, 4])
        rounding = draw.choice([to_places, lambda value, digits: to_digits(value, digits + 1)])

        def keep(step, value, places=places, rounding=rounding):
            if step.startswith("sum_") or (mixed and draw.random() < 0.6):
                return value
            if step == "t_critical":
                return float(to_places(value, 3))
            return float(rounding(value, draw.choice([2, 3, 4]) if mixed else places)) or value

        answer = problem.work(keep=keep).get(name)
        if answer is not None and abs(answer) > 0.1:
            yield problem.check({name: rounding(answer, places)})[0].verdict


@pytest.mark.parametrize("mixed", [False, True])
def test_rounding_along_the_way_earns_full_credit(problems, mixed):
    verdicts = list(fair_verdicts(problems, ANSWERS, mixed=mixed))
    assert verdicts.count("rounded") > 20
    assert verdicts.count("rounded") + verdicts.count("correct") >= 0.95 * len(verdicts)


def test_fair_rounding_is_seldom_offered_a_slip(problems):
    suspected = 0
    for problem in problems:
        worked = problem.work(keep=lambda name, value: float(to_places(value, 2)) or value)
        findings = problem.check({name: to_places(worked[name], 2) for name in LINE})
        suspected += any(each.mistakes for each in findings)
    assert suspected < 0.05 * len(problems)


def published_verdicts(shared):
    for case in json.loads((shared / "cases" / "published.json").read_text("utf-8")):
        given, at = case["given"], case.get("at")
        stated = given if "x" in given else {"given": given}
        options = {name: case[name] for name in ("alpha", "tail") if name in case}
        for name, cause in case.get("cause", {}).items():
            is_at_point = name.startswith(("prediction", "pi_", "mean_ci", "mean_margin"))
            asked = f"{name}@{at}" if is_at_point else name
            report = tutor.check(answers={asked: case["published"][name]}, **stated, **options)
            yield case["id"], asked, cause, report[asked]


def test_published_answers(shared):
    found = list(published_verdicts(shared))
    fair = [each.verdict for *_, cause, each in found if cause in ("early-rounding", "table-t")]
    assert len(fair) == 22
    assert fair.count("rounded") >= 21
    assert all(each.verdict != "correct" for *_, cause, each in found if cause == "book-error")
