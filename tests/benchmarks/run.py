"""Times every feature against `python -c "import sympy"`, measured in the same run.

    python tests/benchmarks/run.py [WORD ...] [--quick]

A word picks the cases whose names contain it. Exits 1 if a target is missed. Needs Linux or macOS.
"""

import argparse
import compileall
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

from cases import CASES, write_inputs

FLOOR = [sys.executable, "-c", "import sympy"]
# A case of the Python API is run once to load, and then timed on its own clock.
API = """
import sys, time, tutor
exercise = tutor.load("homework.yaml")
def run():
    {}
run()
times = []
for _ in range({}):
    start = time.perf_counter(); run(); times.append(time.perf_counter() - start)
print(min(times))
"""


def run(command, folder):
    """Seconds, peak megabytes and output."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        printed = output.read().decode()
    if process.returncode:
        sys.exit(f"{command} failed:\n{printed}")
    return seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6, printed


def measure(case, folder):
    """The best ratio's parts: the floor is timed between the case's runs, under the same load."""
    if case.kind == "python":
        command = [sys.executable, "-c", API.format(case.command, 2 * case.repeats)]
    else:
        program = [sys.executable, "-m", "tutor"] if case.kind == "tutor" else [case.kind]
        command = [*program, *case.command]
    floors, times, peak = [], [], 0
    for _ in range(1 if case.kind == "python" else case.repeats):
        floors += [run(FLOOR, folder)[0] for _ in range(max(1, 3 // case.repeats))]
        for stale in Path(folder).glob("*.lock.json") if case.fresh else ():
            stale.unlink()
        seconds, megabytes, printed = run(command, folder)
        times.append(float(printed.split()[-1]) if case.kind == "python" else seconds)
        peak = max(peak, megabytes)
    floors += [run(FLOOR, folder)[0] for _ in range(2)]
    return min(times), min(floors), peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--quick", action="store_true", help="leave out the largest cases")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    chosen = [
        case
        for case in CASES
        if (not options.words or any(word in case.name for word in options.words))
        and not (options.quick and case.large)
        and (case.kind in ("tutor", "python") or shutil.which(case.kind))
    ]
    # As pip does on installing, since the environment may forbid caching bytecode on import.
    compileall.compile_dir(Path(find_spec("tutor").origin).parent, quiet=1)
    missed, ratios = 0, {}
    with tempfile.TemporaryDirectory() as folder:
        write_inputs(Path(folder), options.seed, large=any(case.large for case in chosen))
        print(
            f"Seed {options.seed}\n\n"
            "| Case | Seconds | Ratio | Target | MB |\n|---|--:|--:|--:|--:|"
        )
        for case in chosen:
            case.prepare(Path(folder))
            seconds, floor, peak = measure(case, folder)
            ratio = ratios[case.name] = seconds / floor
            if case.times_that_of:
                case.target = round(case.target * ratios.get(case.times_that_of, 0)) or None
            fails = ratio > (case.target or ratio) or peak > (case.megabytes or peak)
            missed += fails
            target = f"{case.target or ''}{' MISSED' * fails}"
            print(
                f"| {case.name} | {seconds:.3g} | {ratio:.3g} | {target} | {peak:.0f} |", flush=True
            )
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
