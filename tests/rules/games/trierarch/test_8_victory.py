"""How a battle ends."""

import pytest

from tests.rules.games.trierarch.fleet import boarders, leviathans, line, trial

DOUBLES, DOUBLED = (6, 1), (1, 6)


def pairs(count, reserves, **more):
    """Each side has these, its flagship and its reserves."""
    xs = range(0, 6 * count, 6)
    return trial(
        reserves=reserves, **line("A", boarders, xs, 0), **line("B", boarders, xs, 4), **more
    )


@pytest.mark.parametrize(("reserves", "winner"), [(3, "A"), (4, None)])
def test_8_1_a_third_of_the_units_rounded_up(reserves, winner):
    battle = pairs(2, reserves)
    battle.bound(rolls=[DOUBLES, DOUBLES])
    assert (battle.result and battle.result.winner) == winner


def test_8_1_not_without_losing_more_than_the_enemy():
    battle = pairs(4, 1)
    battle.bound(rolls=[DOUBLES, DOUBLED, DOUBLES, DOUBLED])
    assert len(battle.lost()) == 4 and battle.result is None


def test_8_1_losing_the_flagship_ends_the_battle_before_the_next_bound():
    battle = trial(A1=leviathans(0, 0), B1=boarders(0, 4, flag=True), B2=boarders(9, 9))
    battle.open()
    report = battle.play(b="B2 ahead 1", dice={"attacker": [6]})
    assert report.says("victory") == "B breaks and flees. A wins!" and not report.of("move")


def test_8_1_a_withdrawn_unit_is_half_lost():
    battle = trial(reserves=0, A1=boarders(-96, 0, 270), A2=boarders(-96, 9, 270))
    battle.bound("A1 withdraw")
    assert battle.result is None and "lost 0.5 units" in battle.ruleset.standing(
        battle.view(None), "A"
    )
    battle.bound("A2 withdraw")
    assert battle.result.winner == "B"


@pytest.mark.parametrize(("rolls", "winner"), [([6], "A"), ([], None)])
def test_8_2_at_nightfall_the_higher_score_wins(rolls, winner):
    battle = pairs(1, 9, options={"limit": 1})
    battle.open()
    assert "Night falls" in battle.play(dice={"attacker": rolls}).says("victory")
    assert battle.result.winner == winner
