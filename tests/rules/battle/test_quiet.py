"""What calls back a player who is ready until contact."""

import pytest

from rules.battle.quiet import at_a_standstill, why_called
from rules.battle.story.fights import is_shot
from rules.catalogue import rulesets
from rules.dice.sources import Seeded
from tests.rules.table import scenario


def opened(game, name=None, options=""):
    battle = scenario(game, name, options)
    battle.open(source=Seeded("secret", 1, {}))
    return battle


def step(battle, a="", b="", units=None):
    """Why side A is called after these orders, and what happened."""
    before, given, mine = battle.view("A"), battle.draft(a), units or battle.units("A")
    events = battle.play(a, b, source=Seeded("secret", battle.table.turn, {})).seen_by("A")
    return why_called(battle.ruleset, before, given, battle.view("A"), events, mine), events


@pytest.mark.parametrize("ours", ["all attack", ""])
@pytest.mark.parametrize("game", rulesets())
def test_a_player_is_called_before_the_first_blow(game, ours):
    battle, why, orders = opened(game), "", (ours, "all attack")
    while not why:
        why, events = step(battle, *orders)
        orders = ("", "")
        assert not [e for e in events if is_shot(e) or (e.mark and e.mark.kind in ("ram", "melee"))]
    assert "could reach" in why


def test_the_end_of_an_order_calls_its_player_but_not_a_team_mate():
    assert step(opened("ancient"), "A1 back 1")[0] == "the orders of A1 have run out"
    assert step(opened("ancient"), "A1 back 1", units=["A2", "A3"])[0] == ""
    assert step(opened("ancient"), "all hold")[0] == ""


def test_a_mishap_calls_its_player():
    battle = opened("ancient")
    battle["A2"].pose = battle["A1"].pose.ahead(battle["A1"].hull.length + 0.5)
    assert step(battle, "A1 ahead 2")[0] == "A1 runs into A2 and stops"


def test_nobody_sleeps_through_the_last_turn():
    battle = opened("ancient", options="limit=3")
    assert [step(battle)[0], step(battle)[0]] == ["", "this is the last turn"]


@pytest.mark.parametrize("game", rulesets())
def test_a_standstill_is_a_turn_in_which_no_ship_moved(game):
    battle = opened(game)
    step(battle, "", "all attack")
    assert not at_a_standstill(battle.table)
    battle = opened(game)
    step(battle, "all hold", "all hold")
    assert at_a_standstill(battle.table)
