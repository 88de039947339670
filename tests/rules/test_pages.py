"""Each game's page of rules, against its tests and the numbers that its code cites."""

import ast
import re
from importlib.resources import files
from pathlib import Path

import pytest

from rules.catalogue import rulesets
from rules.rulebook import rules_of

pytestmark = pytest.mark.parametrize("game", [*rulesets(), "campaign"])


def folder(game):
    return game if game == "campaign" else f"games/{game}"


def standings(game):
    page = files("rules").joinpath(folder(game), "rules.md").read_text("utf-8")
    numbers = re.findall(r"^\*\*(\d+\.\d+) ", page, re.MULTILINE)
    assert [rule.number for rule in rules_of(game)] == numbers
    return {rule.number: rule.standing for rule in rules_of(game)}


def test_every_rule_has_a_standing(game):
    assert set(standings(game).values()) <= {"source", "found", "reading", "house"}


def test_every_rule_has_a_test_and_every_numbered_test_a_rule(game):
    modules = Path(__file__).parent.joinpath(folder(game)).glob("*.py")
    tests = "".join(each.read_text("utf-8") for each in modules)
    tested = {f"{a}.{b}" for a, b in re.findall(r"def test_(\d+)_(\d+)_", tests)}
    assert tested == set(standings(game))


def test_every_rule_that_the_code_cites_is_on_the_page(game):
    modules = files("rules").joinpath(folder(game)).rglob("*.py")
    cited = {
        node.value
        for module in modules
        for node in ast.walk(ast.parse(module.read_text("utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if re.fullmatch(r"\d+\.\d+", node.value)
    }
    assert cited and cited <= set(standings(game))


def test_each_procedure_has_the_standing_of_its_rule(game):
    for procedure in rulesets()[game].procedures.values() if game in rulesets() else ():
        assert standings(game)[procedure.rule] == procedure.standing, procedure.name
