"""What the benchmark times, and the inputs that it draws afresh for each run."""

import csv
import random
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

FILIP = Path(__file__).parents[3] / "shared" / "cases" / "nist" / "Filip.dat"


@dataclass
class Case:
    name: str
    # Arguments for `tutor` or another program, or else a line of Python.
    command: list[str] | str
    target: float | None = None
    megabytes: float | None = None
    kind: str = "tutor"
    repeats: int = 7
    large: bool = False
    # The target is a multiple of this earlier case's ratio.
    times_that_of: str = ""
    # Starts with no lock.
    fresh: bool = False
    prepare: Callable[[Path], None] = lambda folder: None


def command(name, arguments, target=None, **options):
    return Case(name, arguments.split(), target, **options)


def python(name, code, target=None, **options):
    return Case(f"API: {name}", code, target, kind="python", **options)


def class_set(students):
    return f"build homework.yaml --roster class{students}.csv --format pdf -o set{students}"


def answers_with(share):
    """A class's answers, that share of them wrong in no known way: the slowest kind to mark."""

    def prepare(folder):
        build = ["build", "homework.yaml", "--roster", "class120.csv", "--format", "text"]
        subprocess.run(
            [sys.executable, "-m", "tutor", *build], cwd=folder, check=True, capture_output=True
        )
        header, *rows = csv.reader(
            (folder / "out/keys/answers.csv").read_text("utf-8-sig").splitlines()
        )
        draw = random.Random(rows[0][-1])

        def spoiled(cell):
            return f"{float(cell) * draw.uniform(0.5, 0.95):.3f}" if draw.random() < share else cell

        with (folder / "answers.csv").open("w", newline="") as file:
            csv.writer(file).writerows([header, *([*e[:2], *map(spoiled, e[2:])] for e in rows)])

    return prepare


GRADE = "grade homework.yaml answers.csv -o grades.csv"
LARGE = {"large": True, "repeats": 3}
ANSWERS = "--answer r=0.4321 --answer slope=7.6543 --answer prediction@5=1.2345"
CASES = [
    command("--help", "--help", 0.4),
    command("list", "list", 0.4),
    command("Step 7, typed", "solve --x 1,3,4,7,9,12 --y 2.5,3.1,4.8,7.7,8.2,12.9 --step 7", 1.4),
    command("Step 7, exercise", "solve homework.yaml --step 7", 1.8),
    command("Every step, text", "solve homework.yaml --step all"),
    command("Every step, from sums", "solve miscopied-pair --step all"),
    command("Every step, LaTeX", "solve homework.yaml --step all -o all.tex"),
    command("Every step, HTML", "solve homework.yaml --step all -o all.html"),
    command("Every step, Word", "solve homework.yaml --step all -o all.docx", repeats=3),
    command("One PDF key, with its sheet", "build homework.yaml --format pdf", 4),
    command("One check, unexplained", f"check homework.yaml {ANSWERS}", 2),
    command("Moodle, 30 versions", "export moodle homework.yaml --versions 30 -o q.xml", repeats=3),
    command("Canvas, 30 versions", "export canvas homework.yaml --versions 30 -o q.zip", repeats=3),
    command("Class set, 120 students", class_set(120), 24, megabytes=500, repeats=3, fresh=True),
    command("Grading 120, a quarter wrong", GRADE, 10, repeats=3, prepare=answers_with(0.25)),
    command("Grading 120, all wrong", GRADE, repeats=3, prepare=answers_with(1)),
    command(
        "Class set, 1,200 students",
        class_set(1200),
        11,
        times_that_of="Class set, 120 students",
        repeats=2,
        large=True,
        fresh=True,
    ),
    *[
        Case(
            "Filip, every step",
            ["solve", str(FILIP), "--degree", "10", "--step", "all"],
            6,
            repeats=3,
        )
    ]
    * FILIP.exists(),
    command(
        "14 predictors, 500 rows, every step",
        "solve wide.csv --y y --step all " + " ".join(f"--x x{j}" for j in range(1, 15)),
        repeats=3,
    ),
    command("Step 7, 10,000 rows, fractions", "solve fractions.csv --step 7"),
    command("Step 7, 100,000 rows", "solve rows100000.csv --step 7", repeats=3),
    command("Every step, 100,000 rows", "solve rows100000.csv --step all", repeats=3),
    command("Step 7, 1,000,000 rows", "solve rows1000000.csv --step 7", 6, megabytes=200, **LARGE),
    Case(
        "R, read.csv and lm, 1,000,000 rows",
        ["-e", "print(coef(lm(y ~ x, read.csv('rows1000000.csv'))))"],
        kind="Rscript",
        **LARGE,
    ),
    command(
        "Step 7, 1,000,000 rows of 17 digits",
        "solve floats.csv --step 7",
        6,
        **LARGE,
    ),
    command(
        "Every step, 1,000,000 rows", "solve rows1000000.csv --step all", large=True, repeats=1
    ),
    python("a slope", "tutor.solve(x=[1, 3, 4, 7], y=[2.5, 3.1, 4.8, 7.7])['slope']"),
    python(
        "every step, no figures",
        "tutor.solve(exercise).render(steps='all', figures=False)",
        0.1,
    ),
    python("a PDF", "tutor.solve('homework.yaml').render('pdf')"),
    python("a check", "tutor.check('homework.yaml', {'slope': '7.6543'})"),
    python(
        "a slope, 1,000,000 values",
        "tutor.solve(x=range(10**6), y=[i * 7919 % 1000 / 8 for i in range(10**6)])['slope']",
        large=True,
        repeats=1,
    ),
]


def write_inputs(folder, seed, large):
    draw = random.Random(seed)

    def save(name, header, rows):
        with (folder / name).open("w") as file:
            file.write(header + "\n")
            file.writelines(",".join(map(str, row)) + "\n" for row in rows)

    def pairs(count):
        xs = (draw.uniform(0, 200) for _ in range(count))
        return ((x, 40 - 1.7 * x + draw.gauss(0, 25)) for x in xs)

    xs = sorted([1, 14, *(draw.randint(1, 14) for _ in range(8))])
    ys = [round(30 + 2.4 * x + draw.gauss(0, 4), 1) for x in xs]
    (folder / "homework.yaml").write_text(
        f"title: Homework\ndigits: 3\nx: {{name: dose, unit: grams, values: {xs}}}\n"
        f"y: {{name: yield, unit: kilograms, values: {ys}}}\n"
        "parts: [correlation, line, {predict: 5}]\n"
    )
    for size in (120, 1200):
        save(f"class{size}.csv", "id,name", ((f"{i:04}", f"Student {i}") for i in range(size)))
    names = ",".join(f"x{j}" for j in range(1, 15))
    save(
        "wide.csv",
        f"{names},y",
        ([f"{draw.gauss(0, 9):.2f}" for _ in range(15)] for _ in range(500)),
    )
    fractions = (
        [f"{draw.randint(1, 999)}/{draw.randint(2, 60)}" for _ in "xy"] for _ in range(10_000)
    )
    save("fractions.csv", "x,y", fractions)
    for size in (100_000, 1_000_000)[: 1 + large]:
        save(f"rows{size}.csv", "x,y", ((round(x, 2), round(y, 3)) for x, y in pairs(size)))
    if large:
        save("floats.csv", "x,y", pairs(1_000_000))
