"""Every promise about versions, checked with fractions and scipy, and not with the engine."""

from fractions import Fraction
from math import exp, log

import numpy as np
import pytest
from scipy import stats

import tutor
from tutor.algebra.rounding import typed_text
from tutor.classroom.mistakes import hidden
from tutor.classroom.versions import draw_versions, version_labels
from tutor.inputs.bundled import bundled_exercises

CARS = """
x: {values: [2, 3, 3, 3, 4, 4, 5, 5, 5, 6]}
y: {possible: {min: 0}, values: [28.7, 24.8, 26.0, 30.5, 23.8, 24.6, 23.8, 20.4, 21.6, 22.1]}
parts: [correlation, line, predict: 4, predict: 20]
"""


def exact(number):
    return Fraction(typed_text(number))


def columns(exercise):
    return [list(map(exact, each.numbers())) for each in exercise.problem.data.typed.values()]


def given(exercise):
    return {key.key: exact(each) for key, each in exercise.problem.given.items()}


def ends_within(value, places):
    return (value * 10**places).denominator == 1


def solved(matrix):
    """Gauss and Jordan's elimination, on an augmented matrix."""
    for pivot, row in enumerate(matrix):
        row[:] = [each / row[pivot] for each in row]
        for other in matrix:
            if other is not row:
                other[:] = [a - other[pivot] * b for a, b in zip(other, row, strict=True)]
    return [row[-1] for row in matrix]


class Fit:
    def __init__(self, exercise):
        self.model = model = exercise.problem.model
        self.logs_y = model.transform in ("exponential", "power")
        *self.xs, self.y = columns(exercise)
        rows = [self.terms(each) for each in zip(*self.xs, strict=True)]
        y = [log(each) for each in self.y] if self.logs_y else self.y
        terms = list(zip(*rows, strict=True))
        products = [[sum(np.multiply(a, b)) for b in (*terms, y)] for a in terms]
        self.coefficients = solved(products)
        design, y = np.array(rows, float), np.array(y, float)
        self.errors = y - design @ np.array(self.coefficients, float)
        about = 0 if model.through_origin else y.mean()
        self.r_squared = 1 - (self.errors**2).sum() / ((y - about) ** 2).sum()
        self.df = len(y) - len(terms)
        self.variance = (self.errors**2).sum() / self.df
        inverse = np.linalg.inv(design.T @ design)
        self.standard_errors = np.sqrt(np.diag(inverse) * self.variance)
        self.leverages = np.diag(design @ inverse @ design.T)

    def terms(self, point):
        if self.model.transform in ("power", "logarithmic"):
            return [1, log(point[0])]
        powers = [x**power for x in point for power in range(1, self.model.degree + 1)]
        return [Fraction(1)] * (not self.model.through_origin) + powers

    def predict(self, point):
        value = sum(b * term for b, term in zip(self.coefficients, self.terms(point), strict=True))
        return exp(value) if self.logs_y else value

    def outside(self, point):
        return [not min(xs) <= x <= max(xs) for x, xs in zip(point, self.xs, strict=True)]

    def has_outlier(self):
        return any(self.errors**2 > 4 * self.variance)


def rejects(t, df, part):
    tails = {"two": 2 * stats.t.sf(abs(t), df), "left": stats.t.cdf(t, df)}
    return tails.get(part.tail, 1 - tails["left"]) <= float(part.alpha.value)


def is_possible(variable, value):
    low, high = variable.minimum, variable.maximum
    return not (low and value < exact(low)) and not (high and value > exact(high))


def within(rule, *values):
    return rule is None or all(exact(rule.low) <= each <= exact(rule.high) for each in values)


def lesson(exercise, fit):
    problem, found = exercise.problem, []
    for part in problem.parts:
        points = [[exact(each) for each in point.coordinates] for point in part.at]
        if part.kind in ("interpret-intercept", "interpret"):
            points.append([Fraction(0)] * len(fit.xs))
        for point in points:
            found.append((fit.outside(point), is_possible(problem.y, fit.predict(point))))
        if part.kind in ("slope-test", "coefficient-tests") and not part.term:
            t = float(fit.coefficients[-1] - exact(part.slope0)) / fit.standard_errors[-1]
            found.append(rejects(t, fit.df, part))
        if part.kind == "correlation-test" and not part.rho0.value:
            t = float(fit.coefficients[-1]) / fit.standard_errors[-1]
            found.append(rejects(t, fit.df, part))
        if part.kind == "anova":
            terms = len(fit.coefficients) - (not fit.model.through_origin)
            f = fit.r_squared / terms / ((1 - fit.r_squared) / fit.df)
            found.append(stats.f.sf(f, terms, fit.df) <= float(part.alpha.value))
        if part.kind == "diagnostics" and exercise.style.outliers_beyond_2s:
            found.append(fit.has_outlier())
        if part.kind == "residual" and part.row:
            found.append(fit.errors[part.row - 1] > 0)
        if part.kind == "spearman":
            found.append(any(len(set(each)) < len(each) for each in (*fit.xs, fit.y)))
        rows = list(zip(fit.xs[0], fit.y, strict=True))
        found += [(exact(x), exact(y)) in rows for x, y in part.remove]
    return found


def check_data(exercise, versions):
    problem, rules, own = exercise.problem, exercise.variants, Fit(exercise)
    taught, slopes = lesson(exercise, own), slice(not problem.model.through_origin, None)
    typed = list(problem.data.typed.values())
    lines = {tuple(own.coefficients)}
    for version in versions:
        fit = Fit(version)
        lines.add(tuple(fit.coefficients))
        assert lesson(version, fit) == taught
        assert version.problem.parts == problem.parts
        assert not version.problem.source
        assert [each.precision for each in version.problem.data.typed.values()] == [
            each.precision for each in typed
        ]
        variables = zip((*problem.predictors, problem.y), (*fit.xs, fit.y), strict=True)
        assert all(is_possible(variable, each) for variable, cells in variables for each in cells)
        assert 0 < fit.r_squared < 1 - 1e-9
        assert all(len(set(each)) >= 3 for each in (*fit.xs, fit.y))
        means = [sum(each) / len(each) for each in (*fit.xs, fit.y)]
        points = [point.coordinates for part in problem.parts for point in part.at]
        assert means[:-1] not in [list(map(exact, point)) for point in points]
        if problem.family == "line":
            assert all(ends_within(m, c.precision + 1) for m, c in zip(means, typed, strict=True))
        if problem.family in ("line", "origin"):
            assert ends_within(fit.coefficients[-1], 5)
        if rules:
            assert len(fit.y) == (rules.n or len(own.y))
            assert within(rules.x, *fit.xs[0]) and within(rules.y, *fit.y)
            assert within(rules.slope, fit.coefficients[-1])
            assert within(rules.intercept, fit.coefficients[0])
            assert within(rules.r, np.sign(fit.coefficients[-1]) * fit.r_squared**0.5)
            continue
        assert len(fit.y) == len(own.y)
        assert abs(fit.r_squared - own.r_squared) < 0.2
        for ours, theirs in zip(fit.coefficients[slopes], own.coefficients[slopes], strict=True):
            assert 1 / 3 < ours / theirs < 3
        for ours, theirs in zip((*fit.xs, fit.y), (*own.xs, own.y), strict=True):
            span = max(theirs) - min(theirs)
            assert min(theirs) - span <= min(ours) and max(ours) <= max(theirs) + span
    assert len(lines) == len(versions) + 1


def moments(values):
    """n, x̄, ȳ, the slope and r², from either kind of summary."""
    if "r" in values:
        slope = values["r"] * values["sd_y"] / values["sd_x"]
        return values.get("n"), values["mean_x"], values["mean_y"], slope, values["r"] ** 2
    n, x, y = values["n"], values["sum_x"], values["sum_y"]
    xx, xy, yy = (values[f"sum_{a}{b}"] - p * q / n for a, b, p, q in products_of(x, y))
    assert xx > 0 and yy > 0
    return n, x / n, y / n, xy / xx, xy**2 / (xx * yy)


def products_of(x, y):
    return ("x", "x", x, x), ("x", "y", x, y), ("y", "y", y, y)


def check_summaries(exercise, versions):
    own = moments(given(exercise))
    lines = set()
    for version in versions:
        values = given(version)
        assert values.keys() == given(exercise).keys()
        n, mean_x, mean_y, slope, r_squared = moments(values)
        lines.add((slope, mean_y - slope * mean_x))
        assert n == own[0]
        assert 1 / 3 < slope / own[3] < 3
        assert 0 < r_squared < 1 and abs(r_squared - own[4]) < 0.2
        assert all(ends_within(each, 5) for each in (mean_x, mean_y, slope))
        for part in exercise.problem.parts:
            assert mean_x not in [exact(point.coordinates[0]) for point in part.at]
            assert mean_y not in [exact(point.coordinates[0]) for point in part.at_y]
            if part.kind in ("slope-test", "coefficient-tests"):
                ts = [float(each * (n - 2) / (1 - each)) ** 0.5 for each in (r_squared, own[4])]
                assert len({rejects(t * np.sign(slope), int(n) - 2, part) for t in ts}) == 1
            for x, y in (map(exact, pair) for pair in part.remove):
                # What is left without the pair must be real data too.
                taken = {"n": 1, "sum_x": x, "sum_y": y}
                taken |= {f"sum_{a}{b}": p * q for a, b, p, q in products_of(x, y)}
                assert moments({key: values[key] - taken[key] for key in values})[4] <= 1
    assert len(lines) == len(versions)


def check(exercise, count):
    versions = draw_versions(exercise, count, seed=1)
    (check_data if exercise.problem.data else check_summaries)(exercise, versions)
    return versions


@pytest.fixture
def written(tmp_path):
    def load(text):
        (tmp_path / "homework.yaml").write_text(text, encoding="utf-8")
        return tutor.load(tmp_path / "homework.yaml")

    return load


@pytest.mark.parametrize("name", bundled_exercises())
def test_200_versions_keep_every_promise(name):
    versions = check(tutor.load(name), 200)
    assert not any(map(hidden, versions[::40]))


@pytest.mark.parametrize(
    "text",
    [
        CARS + "variants: {n: 3}",
        CARS + "variants: {n: 7}",
        CARS + "variants: {n: 200}",
        CARS + "variants: {slope: {from: -2, to: -2}}",
        CARS + "variants: {r: {from: -1, to: -0.99}}",
        CARS + "variants: {intercept: {from: 40, to: 45}, slope: {from: -4, to: -2.5}}",
        CARS + "variants: {y: {from: 15, to: 45}, x: {from: 1, to: 9}}",
        "x: {values: 1250 1480 1730 1995 2210 2540 3105}\ny: {values: 61 66 72 70 81 85 97}",
        "x: {values: 0.001 0.002 0.004 0.005 0.008}\ny: {values: -0.52 -0.31 0.02 0.35 0.71}",
        "x: {values: 2011 2012 2013 2014 2015}\ny: {values: 3.1 3.6 3.5 4.2 4.4}\n"
        "parts: [line, predict: 2013, predict: 2025]",
        "x: {values: 1 2 4 5 7 8 9 12}\ny: {values: 21 31 16 25 32 22 35 29}\nparts: [slope-test]",
        "given: n=14 sum_x=43 sum_y=572 sum_xx=157.42 sum_xy=1697.8 sum_yy=23530",
        "given: mean_x=102 mean_y=19.94 sd_x=63.2 sd_y=5.46 r=-0.499\nparts: [line, predict: 100]",
    ],
)
def test_other_rules_and_data_keep_the_promises(written, text):
    check(written(text), 6)


def test_a_perfect_fit_stays_perfect(written):
    for version in draw_versions(written("x: {values: 1 2 4 7}\ny: {values: 8 11 17 26}"), 3):
        assert Fit(version).r_squared == pytest.approx(1)


def test_rules_may_ask_for_the_other_direction(written):
    text = CARS.replace(", predict: 20", "") + "variants: {slope: {from: 1, to: 2}}"
    assert all(1 <= Fit(each).coefficients[1] <= 2 for each in draw_versions(written(text), 3))


def test_the_seed_settles_the_numbers_and_more_versions_leave_the_first_alone():
    exercise = tutor.load("used-cars")
    three, five, other = (
        [columns(each) for each in draw_versions(exercise, *arguments)]
        for arguments in ((3, 7), (5, 7), (3, 8))
    )
    assert three == five[:3]
    assert not any(each in five for each in other)


def test_labels_go_on_past_z():
    assert version_labels(28)[-4:] == ["Y", "Z", "AA", "AB"]


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ("x: {from: 10, to: 15}", "'x' from 10 to 15 with no new extrapolation"),
        ("y: {from: -30, to: -20}", "'y' from -30 to -20"),
        ("slope: {from: 1, to: 2}", r"impossible value in part \(d\).*'slope'"),
        ("slope: {from: 1, to: 2}, r: {from: -0.9, to: -0.5}", "line 5.*cannot both hold"),
        ("r: {from: -2, to: 0}", "line 5.*r lies from -1 to 1"),
        ("x: {from: 4, to: 4}", "line 5.*leaves no room"),
    ],
)
def test_a_rule_that_cannot_be_met_is_named(written, monkeypatch, rules, named):
    monkeypatch.setattr("tutor.classroom.versions.drawing._MOST_MISSES", 100)
    with pytest.raises(tutor.TutorError, match=named):
        draw_versions(written(f"{CARS}variants: {{{rules}}}"), 1)


def test_running_out_of_lines_is_said(written, monkeypatch):
    monkeypatch.setattr("tutor.classroom.versions.drawing._MOST_MISSES", 300)
    rules = "{n: 3, x: {from: 3, to: 6}, y: {from: 20, to: 20.9}}"
    with pytest.raises(tutor.TutorError, match=r"only about \d+ versions with a different line"):
        draw_versions(written(f"{CARS.partition('parts')[0]}parts: [line]\nvariants: {rules}"), 999)


def test_a_row_beyond_the_size_of_versions_is_refused(written):
    text = CARS.replace("correlation", "residual: {row: 9}") + "variants: {n: 6}"
    with pytest.raises(tutor.TutorError, match=r"row 9.*'n: 6'"):
        draw_versions(written(text), 1)


@pytest.mark.parametrize("size", [6, 10])
def test_a_named_point_stays_in_the_data(written, size):
    parts = 'residual: 6, update: {remove: "(2, 28.7)"}'
    exercise = written(CARS.replace("correlation", parts) + f"variants: {{n: {size}}}")
    for x, y in map(columns, draw_versions(exercise, 5)):
        assert x.count(6) == 1
        assert (2, Fraction("28.7")) in zip(x, y, strict=True)


def drawn(tmp_path, text, count):
    (tmp_path / "a.yaml").write_text(text, "utf-8")
    return list(map(tutor.solve, draw_versions(tutor.load(tmp_path / "a.yaml"), count)))


@pytest.mark.parametrize(
    "text",
    [
        "x: [0.5, 1.0, 1.5, 2.0, 2.5]\ny: [2.4, 4.6, 7.2, 9.3, 11.9]\nthrough_origin: true\n"
        "parts: [line, r-squared, {slope-test: {slope0: 4.7}}, errors]",
        "x: [5, 6, 6.5, 7, 8, 9, 9.5, 10]\ny: [104, 96, 110, 99, 102, 108, 95, 105]\n"
        "parts: [correlation, line, rho-test, {predict: 8.5}, slope-interval]",
        "given: {n: 20, r: 0.45}\nparts: [rho-test]",
    ],
    ids=["a slope near the stated one", "no trend", "r alone"],
)
def test_narrow_problems_still_get_a_class_of_versions(tmp_path, text):
    assert len(drawn(tmp_path, text, 35)) == 35


def test_years_stay_when_a_residual_is_asked_at_their_mean(tmp_path):
    text = "x: [1990, 1995, 2000, 2005, 2010]\ny: [25.5, 24.7, 22.3, 20.9, 17.3]\n"
    versions = drawn(tmp_path, text + "parts: [line, {residual: 2000}]", 10)
    assert {each["ss_xx"] for each in versions} == {250}


def test_few_versions_of_a_parabola_share_their_errors(tmp_path):
    text = "x: [0, 20, 40, 60, 80, 100, 120]\ny: [2.1, 3.6, 4.8, 5.3, 5.6, 5.2, 4.6]\n"
    versions = drawn(tmp_path, text + "degree: 2\nparts: [line, {residual: 40}]", 20)
    assert len({each["ss_error"] for each in versions}) >= 5
