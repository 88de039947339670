"""The ways to win that every game shares, by their numbered rules."""

from random import Random

import pytest

from rules.battle.display.mapping import scene_of
from rules.battle.objectives.judging import set_objective
from rules.battle.objectives.objective import Objective
from rules.catalogue import rulesets
from rules.edition import Edition
from rules.sea.geometry import Pose
from tests.rules import selfplay
from tests.rules.house import typed
from tests.rules.house.test_forms import saved
from tests.rules.table import Battle, sea, ship_class
from tests.sampling import crossed

KINDS = {"ancient": "trireme", "medieval": "longship", "manowar": "ironclad", "trierarch": "boats"}
every_game = pytest.mark.parametrize("game", KINDS)


def contest(game, win, a, b, limit=9, **terms):
    """Ships alike on a table of 120 by 60, so the ring is at 60,30 with a radius of 10."""
    piece = ship_class(KINDS[game])
    pieces = {
        f"{side}{n}": piece(
            at=(4 if side == "A" else 116, 6 + 8 * n),
            heading=90,
            rank="flagship" if n == 1 else None,
        )
        for side, places in (("A", a), ("B", b))
        for n in range(1, len(places) + 1)
    }
    battle = sea(game, size=(120, 60), options={"limit": limit}, **pieces)
    for ship, at in zip(battle.table.ships.values(), [*a, *b], strict=True):
        ship.pose = Pose(*at, 90)
    set_objective(battle.table, Objective(win=win, **terms))
    battle.open(source=Throws())
    return battle


class Throws:
    """Threes and fours by turns, so that no initiative is tied for ever."""

    count = 0

    def face(self, die):
        self.count += 1
        return min(die.sides, 3 + self.count % 2)


def turn(battle, a="all hold", b="all hold"):
    return battle.play(a, b, source=Throws())


@every_game
def test_2_1_and_2_2_more_points_in_the_ring_hold_it_and_three_turns_win(game):
    battle = contest(game, "hold", [(52, 30), (60, 38)], [(68, 30), (60, 19)])
    assert turn(battle).says("objective") == "A holds the ring: 1 of 3 turns."
    assert "(held: {A} 1, {B} 0)" in battle.ruleset.to_win(battle.view(None))
    assert "ring held A 1, B 0" in scene_of(battle.ruleset, battle.view(None)).moment
    turn(battle)
    assert not battle.result
    assert turn(battle).says("victory") == "The ring has been held for 3 turns. A wins!"
    assert battle.result.winner == "A"


@every_game
def test_1_1_with_equal_points_nobody_holds_it_and_the_game_decides(game):
    battle = contest(game, "hold", [(52, 30)], [(68, 30)], limit=1)
    report = turn(battle)
    assert not report.of("objective") and "drawn" in report.says("victory")


@every_game
def test_2_2_at_nightfall_the_longer_holder_wins_whatever_the_score(game):
    battle = contest(game, "hold", [(9, 9)], [(68, 30), (99, 9), (99, 19), (99, 29)], limit=1)
    battle.table.lose(battle["B4"], "sunk")
    assert "B has held the ring the longer" in turn(battle).says("victory")
    assert battle.result.winner == "B"


@every_game
def test_3_1_and_3_2_runners_withdraw_by_the_far_edge_and_are_no_loss(game):
    runners = [(117, 10), (117, 20), (100, 30), (100, 40)]
    battle = contest(game, "escape", runners, [(20, 50)])
    turn(battle, "A1 withdraw; A2-A4 hold")
    assert battle["A1"].fate == "withdrawn" and not battle.result and battle.score("B") == 0
    assert "A has got" in turn(battle, "A2 withdraw").says("victory")
    assert battle.result.winner == "A"


@every_game
def test_3_1_and_3_3_runners_do_not_break_and_lose_when_too_few_are_left(game):
    battle = contest(game, "escape", [(9, 9 * n) for n in range(1, 5)], [(99, 50)], share=0.25)
    for code in ("A1", "A2", "A3"):
        battle.table.lose(battle[code], "sunk")
    turn(battle)
    assert not battle.result
    battle.table.contest = battle.table.contest.model_copy(update={"share": 0.5})
    assert turn(battle).says("victory").startswith("Too few are left to run.")
    assert battle.result.winner == "B"


@every_game
def test_3_3_runners_that_lead_at_nightfall_still_lose(game):
    battle = contest(game, "escape", [(9, 9)], [(99, 9 * n) for n in range(1, 5)], limit=1)
    battle.table.lose(battle["B4"], "sunk")
    assert turn(battle).says("victory").startswith("Night falls after turn 1. A has got 0 points")
    assert battle.result.winner == "B"


def test_3_1_a_ship_that_leaves_by_another_edge_has_not_got_away():
    battle = contest("medieval", "escape", [(80, 59), (9, 9)], [(99, 9)])
    battle.table.lose(battle["A1"], "withdrawn")
    turn(battle)
    assert not battle.result and battle.score("B") == 2


@every_game
@pytest.mark.parametrize("lost", [["B1"], ["A1", "B1"]])
def test_4_1_one_flagships_loss_decides_and_two_do_not(game, lost):
    fleet = [9 * n for n in range(1, 6)]
    battle = contest(game, "flagship", [(9, y) for y in fleet], [(99, y) for y in fleet])
    for code in lost:
        battle.table.lose(battle[code], "sunk")
    told = [event.text for event in turn(battle).of("victory")]
    assert told == (["The flagship {B1} is sunk. {A} wins!"] if len(lost) == 1 else [])


def test_3_1_a_round_ship_that_runs_never_leaves_by_the_lee_edge():
    cog = ship_class("cog")
    battle = sea("medieval", options={"wind": "west"}, A1=cog(at=(3, 9)), B1=cog(at=(30, 25)))
    set_objective(battle.table, Objective(win="escape"))
    for _ in range(3):
        turn(battle, "A1 withdraw")
    assert battle["A1"].in_play


@pytest.mark.parametrize(
    ("game", "win", "level"),
    [
        *crossed(rulesets(), ["hold"], ["easy", "hard"]),
        *crossed(rulesets(), ["B escapes"], ["normal"]),
    ],
)
def test_the_computer_wins_by_the_objective_against_a_fleet_that_keeps_away(game, win, level):
    ships = typed.FLEETS[game][0].splitlines()[-1]
    texts = typed.scenario_texts(game, win, "open", 20, fleets=(ships, ships))
    edition, ruleset = saved(Edition(game), "scenario", "", texts), rulesets()[game]
    opening = ruleset.set_up("The Strait", "", edition.book(), edition.scenarios())
    battle, stream = Battle(ruleset, opening.state, opening.book), Random(1)
    for n, ship in enumerate(battle.table.in_play("A")):
        ship.pose = Pose(3 + 4.5 * n, 3, 0)

    def player(battle, side):
        view, units = battle.view(side), battle.units(side)
        return ruleset.suggest(view, units, level, stream) if side == "B" else "all hold"

    *_, last = selfplay.play_out(battle, 1, player)
    assert battle.result.winner == "B"
    assert last.one("victory").rule == ("objectives 2.2" if win == "hold" else "objectives 3.2")


def test_the_computer_goes_further_for_the_flagship_and_keeps_its_own_back():
    battle = contest("ancient", "flagship", [(60, 36), (60, 24)], [(75, 30), (80, 26), (80, 28)])
    orders = battle.ruleset.suggest(battle.view("B"), battle.units("B"))
    assert "B1 hold" in orders and "A1" in orders and "A2" not in orders


@pytest.mark.parametrize("game", ["manowar", "trierarch"])
def test_1_1_with_deployment_and_alternating_bounds_the_ring_counts_once_a_turn(game):
    fleets = {"manowar": ("ironclad", "dreadnought"), "trierarch": ("1 boats", "3 rammers")}[game]
    *texts, terms = typed.scenario_texts(game, "hold for 9 turns", "open", 5, fleets=fleets)
    texts.append(f"{terms}\nOptions: deploy=players turns=alternating")
    edition, ruleset = saved(Edition(game), "scenario", "", texts), rulesets()[game]
    opening = ruleset.set_up("The Strait", "", edition.book(), edition.scenarios())
    battle = Battle(ruleset, opening.state, opening.book)
    assert battle.table.deploying and battle.table.alternating
    held = [battle.table.part for each in selfplay.play_out(battle, 1) if each.of("objective")]
    assert set(held) == {0} and len(held) == sum(battle.table.contest.held.values())
