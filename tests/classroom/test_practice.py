import pytest

from tutor.inputs.bundled import bundled_exercises

POINTS = "--x", "2,2,6,8,10", "--y", "0,1,2,3,3"


def played(cli, replies, *arguments):
    result = cli("practice", *arguments, input="\n".join(replies) + "\n")
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_a_wrong_answer_is_explained_without_giving_the_right_one(cli):
    text = played(cli, ["51.2", "17.6", "2.9091", "77.7", "0.3", "abc"], *POINTS, "--step", 7)
    assert "The ratio is upside down." in text
    assert "too few digits" in text
    assert "'abc' is not a number" in text
    assert "0.34" not in text
    assert "You found 2 of 6 at the first try." in text


def test_hints_go_from_the_formula_to_the_result(cli):
    text = played(cli, ["s", "s", "?", "?", "?"], *POINTS, "--step", 7)
    assert [line.strip() for line in text.splitlines() if "β̂₁ =" in line] == [
        "β̂₁ = SSxy / SSxx = ?",
        "β̂₁ = SSxy / SSxx = 17.6 / 51.2 = ?",
        "β̂₁ = SSxy / SSxx = 17.6 / 51.2 = 0.34375",
    ]


def test_fresh_numbers_follow_a_finished_round(cli):
    text = played(cli, ["28", "5.6", "9", "1.8", "y", "q"], *POINTS, "--step", "means", "--seed", 1)
    first, second = (line for line in text.splitlines() if line.startswith("  x "))
    assert "You found 4 of 4 at the first try." in text
    assert first != second


@pytest.mark.parametrize("name", bundled_exercises())
def test_hints_alone_lead_through_every_exercise(cli, name):
    assert "fresh numbers?" in played(cli, ["?"] * 120, name)


def test_nothing_to_ask(cli):
    assert "Nothing here asks for a number" in cli("practice", *POINTS, "--step", 1).stderr
