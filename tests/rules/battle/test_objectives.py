"""The ways to win that every game shares, by their numbered rules."""

import pytest

from rules.battle.display.mapping import scene_of
from rules.battle.objectives.judging import set_objective
from rules.battle.objectives.objective import Objective
from rules.sea.geometry import Pose
from tests.rules.table import sea, ship_class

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
