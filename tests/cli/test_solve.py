import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import sympy

import tutor

FIVE = ("--x", "2,2,6,8,10", "--y", "0,1,2,3,3")


def steps_of(result):
    return [int(each) for each in re.findall(r"\[Step (\d+)\]", result.stdout)]


@pytest.mark.parametrize(
    ("options", "steps"),
    [
        ((), [*range(1, 10)]),
        (("--at", "4", "--compare", "x/2 - 1"), [*range(1, 12)]),
        (("--step", "2-4,line"), [2, 3, 4, 7]),
        (("--step", "all"), [*range(1, 10), *range(12, 17)]),
    ],
)
def test_the_steps_chosen(cli, options, steps):
    result = cli("solve", *FIVE, *options)
    assert steps_of(result) == steps
    assert "\x1b" not in result.stdout


def test_an_exercise_gets_its_parts_and_what_they_need(cli):
    assert steps_of(cli("solve", "used-cars")) == [1, 2, 3, 4, 5, 7, 8, 10]


def test_json(cli):
    found = json.loads(cli("solve", *FIVE, "--at", "4", "--format", "json").stdout)
    assert found["quantities"]["slope"] == {"value": "0.34375", "exact": "11/32"}
    assert found["quantities"]["r"] == {
        "value": str(sympy.N(11 / sympy.sqrt(136), 20)),
        "exact": None,
    }
    assert found["quantities"]["prediction@4"]["exact"] == "5/4"
    assert found["notes"] == []


def test_files_and_pasted_rows(cli):
    rows = "ht\twt\n2\t0\n2\t1\n6\t2\n8\t3\n10\t3\n"
    Path("data.tsv").write_text(rows)
    for result in (
        cli("solve", "data.tsv", "--x", "HT", "--y", "2"),
        cli("solve", "-", input=rows),
    ):
        assert "ŷ = 0.34375x − 0.125" in result.stdout


def test_an_output_never_replaces_an_input(cli):
    Path("data.txt").write_text("1,2\n2,5\n3,4\n")
    assert cli("solve", "data.txt", "-o", "data.txt").exit_code == 1
    assert Path("data.txt").read_text() == "1,2\n2,5\n3,4\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--x", "1,2,3", "--y", "1,2"), "3 values"),
        (("--x", "1,b,3", "--y", "1,2,3"), "'b' is not a number"),
        (("--x", "1", "--y", "2"), "at least 2 points"),
        (("--x", "3,3,3", "--y", "1,2,3"), "Every x value is the same"),
        ((*FIVE, "--step", "lnie"), "Did you mean 'line'? The steps are 1 scatter, 2 sums"),
        ((*FIVE, "--step", "17"), "16 diagnostics"),
        ((*FIVE, "--step", "10"), "--at"),
        ((*FIVE, "--style", "penn"), "penn-state, rstat, shafer-zhang"),
        ((*FIVE, "--compare", "__import__('os').mkdir('x')"), "--compare"),
        ((*FIVE, "--alpha", "5"), "between 0 and 1"),
        ((*FIVE, "--digits", "-1"), "--digits"),
        ((*FIVE, "--remove", "3,3"), "is not in the data"),
        ((*FIVE, "--degree", "4"), "highest degree that it allows is 3"),
        ((*FIVE, "--degree", "5"), "needs at least 6 rows"),
        ((*FIVE, "--transform", "power"), "Row 1 has y = 0, which has no logarithm"),
        ((*FIVE, "--transform", "logarithmic", "--at", "0"), "has no logarithm"),
        ((*FIVE, "--x", "1,0,4,1,2", "--x", "4,2,14,10,14"), "x3 = x1 + 2·x2"),
        ((*FIVE, "--x", "1,0,4,1,2", "--at", "3"), "one value for each predictor"),
        (("used-car",), "Did you mean 'used-cars'?"),
        (("nowhere.csv",), "nowhere.csv"),
        ((), "State a problem"),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(cli, arguments, message):
    result = cli("solve", *arguments, "-o", "key.tex")
    assert result.exit_code == 1
    assert message in result.stderr
    assert result.stdout == ""
    assert list(Path().iterdir()) == []


def run(*arguments, **options):
    command = [sys.executable, "-m", "tutor", *arguments]
    return subprocess.run(command, stderr=subprocess.PIPE, check=False, **options)


def test_a_console_that_cannot_show_greek_gets_ascii():
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    result = run("solve", *FIVE, "--step", "7", stdout=subprocess.PIPE, env=env)
    assert b"beta1_hat = SSxy / SSxx = 17.6 / 51.2 = 0.34375" in result.stdout


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no full device")
def test_a_full_disk_and_a_closed_pipe_end_without_a_traceback():
    with Path("/dev/full").open("wb") as full:
        result = run("solve", "used-cars", stdout=full)
    assert (result.returncode, result.stderr) == (1, b"Error: No space left on device.\n")
    reading, writing = os.pipe()
    os.close(reading)
    assert run("solve", "used-cars", stdout=writing).stderr == b""
    os.close(writing)


def test_help_and_list_do_not_load_the_engine():
    script = "import sys; from tutor.cli import main\n"
    script += "for a in ('--help', 'list'): main([a], standalone_mode=False)\n"
    script += "assert 'sympy' not in sys.modules"
    assert b"used-cars" in subprocess.check_output([sys.executable, "-c", script])


def test_the_python_api_takes_floats_as_typed_and_data_frames():
    assert tutor.solve(x=[0, 1], y=[0.1, 0.3])["slope"] == sympy.Rational(1, 5)
    frame = pd.DataFrame({"hp": [1, 2, 3, 5], "wt": [2, 1, 4, 4], "mpg": [6, 6, 12, 14]})
    solution = tutor.solve(frame, x=["hp", "wt"], y="mpg", at={"WT": 1, "hp": 10})
    assert (
        abs(solution["prediction@10,1"] - solution["prediction@0,1"])
        == 10 * solution["coefficient@1"]
    )
    assert "with wt held fixed" in " ".join(str(solution).split())
    with pytest.raises(KeyError, match="Did you mean 'slope'"):
        tutor.solve("five-points")["slop"]


def test_pause_marks_each_line_of_working():
    assert tutor.solve("five-points").render(steps=7, pause=True).count("\f") == 9


def test_an_option_that_no_step_takes_is_pointed_out(cli):
    assert "--tail has no effect" in cli("solve", *FIVE, "--step", "12", "--tail", "left").stderr
    assert cli("solve", *FIVE, "--step", "14", "--tail", "left").stderr == ""
    every = cli("solve", *FIVE, "--step", "all", "--style", "rstat", "--compare", "2x")
    assert "The other line is" in every.stdout
