"""`navarch roll`, and the other two by their everyday names."""

import json

from typer.testing import CliRunner

from bot.cli.main import app
from rules.dice.notation import terms


def run(*arguments):
    result = CliRunner().invoke(app, arguments)
    return result.output if result.exit_code == 0 else f"FAILED {result.exception}"


def test_a_roll_with_the_faces_given():
    result = json.loads(run("roll", "10d6 4+", "--dice", "1,2,3,4,5,6,6,6,1,1", "--json"))
    assert list(result) == ["dice", "total", "text"] and result["total"] == 5
    assert run("roll", "2d6", "-1", "--dice", "3,3").endswith("\n5\n")
    assert 2 <= json.loads(run("roll", "2d6", "--json"))["total"] <= 12


def test_the_help_states_the_limits():
    said = " ".join(run("roll", "--help").split())
    for limit in (f"{terms.LONGEST} characters", f"{terms.MOST_WORK:,} dice in all"):
        assert limit in said


def test_everyday_names_work_and_a_shared_one_is_refused():
    assert "Take her off the table." in run("resolve", "stone", "2", "--dice", "5,3,6")
    assert "ancient.ram, manowar.ram or medieval.ram" in run("odds", "ram")
