"""Section 8: boarding."""

import pytest

from tests.rules.games.manowar.fleet import (
    SQUADRON,
    corsair,
    greatship,
    ironclad,
    monitor,
    war,
    wargalley,
)
from tests.rules.table import refusal

QUIET = "all hold fire"
ONE_ROUND = "all hold fire, always break off, never counterboard"


def alongside(a=None, b=None, **setting):
    """A greatship (5 crew) against a corsair's side (3 crew, 3 guns)."""
    ships = {"A1": greatship(at=(10, 10), **a or {}), "B1": corsair(at=(11.025, 10), **b or {})}
    return war(**ships, **setting)


def fight(battle, attacker, defender, a=ONE_ROUND, b=ONE_ROUND):
    report = battle.play(f"{a}; A1 board B1", b, {"attacker": attacker, "defender": defender})
    return report.of("board")


def crews(battle):
    return battle["A1"].crew, battle["B1"].crew


@pytest.mark.parametrize(("die", "left"), [(5, (5, 2)), (4, (4, 2)), (3, (4, 3))])
def test_8_1_the_loser_loses_a_crew_and_in_a_draw_both_do(die, left):
    battle = alongside()
    fight(battle, [die], [3])
    assert crews(battle) == left


def test_8_1_an_admiral_adds_one_and_ships_must_touch():
    battle = alongside({"rank": "flagship"})
    fight(battle, [4], [3])
    assert crews(battle) == (5, 2)
    battle = war(A1=greatship(at=(10, 10)), B1=corsair(at=(11.1, 10)))
    assert not battle.play("A1 hold, board B1").of("board")


@pytest.mark.parametrize(("option", "admiral"), [("attacking", {}), ("both", {"admiral": 1})])
def test_8_2_an_admiral_defends_only_by_the_option(option, admiral):
    battle = alongside(b={"rank": "flagship"}, options={"admiral": option}).hurt("B1", gun_deck=1)
    assert fight(battle, [], [])[0].rolls[1].modifiers == {"crew": 3, "grapeshot": 2, **admiral}


def test_8_2_grapeshot_is_the_cannon_that_face_the_contact_fired_or_not():
    def grapeshot(heading, x):
        ships = {"A1": wargalley(at=(x, 10), heading=90), "B1": greatship((20, 10), heading)}
        report = war(first="B", **ships).play("A1 board B1")
        assert report.of("volley", "B1")
        return report.of("board")[0].rolls[1].modifiers["grapeshot"]

    assert [grapeshot(0, 18.5), grapeshot(90, 17.5), grapeshot(270, 17.5)] == [3, 2, 2]


def test_8_3_the_winner_chooses_and_after_a_draw_the_defender():
    on, off = f"{QUIET}, always fight on", ONE_ROUND
    assert len(fight(alongside(), [6, 6, 6], [], on, off)) == 3
    assert len(fight(alongside(), [6], [], off, on)) == 1
    assert len(fight(alongside(), [2], [1], on, off)) == 1
    assert [e.ship for e in fight(alongside(), [2, 6], [1], off, on)] == ["A1", "A1"]


def test_8_3_a_winning_defender_may_board_back_and_the_roles_change():
    battle = alongside()
    first, second = fight(battle, [], [], b=f"{QUIET}, always counter-board")
    assert (first.ship, second.ship) == ("A1", "B1")
    assert [roll.modifiers for roll in second.rolls] == [{"crew": 3}, {"crew": 4, "grapeshot": 3}]


@pytest.mark.parametrize(("x", "boarders"), [(17, ["A1", "B2"]), (18, ["A1"])])
def test_8_3_a_ship_out_of_formation_cannot_board_back(x, boarders):
    battle = war(
        A1=corsair(at=(10, 10)),
        B1=corsair(at=(x, 10), traits=SQUADRON),
        B2=corsair(at=(10.85, 10), traits=SQUADRON),
    )
    report = battle.play(f"{ONE_ROUND}; A1 board B2", f"{QUIET}, always counterboard, break off")
    assert [event.ship for event in report.of("board")] == boarders


def test_8_4_untold_she_fights_on_unless_weaker_and_boards_back_if_stronger():
    assert len(fight(alongside(), [6, 6, 6], [], QUIET, QUIET)) == 3
    assert len(fight(alongside({"crew": 4}), [6], [], QUIET, QUIET)) == 1
    assert len(fight(alongside(), [], [], QUIET, QUIET)) == 1
    battle = alongside({"crew": 2}).hurt("A1", bows=1, gun_deck=1)
    assert [event.ship for event in fight(battle, [], [], QUIET, QUIET)] == ["A1", "B1"]


def test_8_4_boarding_unasked():
    assert alongside().play("A1 always board").of("board")
    assert not alongside().play().of("board")
    assert alongside(b={"crew": 1}).play("A1 attack B1").of("board")
    assert not alongside(b={"crew": 1}).play("A1 attack B1, never board").of("board")


def test_8_5_only_dwarfs_board_an_undamaged_dwarf_ship():
    def against(attacker, x, holes):
        battle = war(A1=attacker(at=(x, 10)), B1=ironclad(at=(20, 10), holes=holes))
        return battle.play("A1 board B1")

    assert against(greatship, 18.875, 0).of("sealed") and against(greatship, 18.875, 1).of("board")
    assert against(monitor, 19.1, 0).of("board")


def test_8_6_an_empty_ship_does_nothing():
    battle = alongside(b={"crew": 1})
    report = battle.play("A1 board B1, no prizes", "B1 ahead 3", {"attacker": [6]})
    assert report.of("empty") and not any(report.of(kind, "B1") for kind in ("move", "volley"))
    assert battle["B1"].fate is None and "no crew" in refusal(battle, "B1 ahead 1", "B")


def test_8_6_when_both_crews_are_gone_nobody_is_taken():
    battle = alongside({"crew": 1}, {"crew": 1})
    fight(battle, [4], [1])
    assert crews(battle) == (0, 0) and battle.score("A") == battle.score("B") == 0


def test_8_7_a_prize_needs_one_crew_moved_over_and_does_nothing():
    battle = alongside(b={"crew": 1})
    fight(battle, [6], [1])
    assert (battle["A1"].crew, battle["B1"].prize_crew, battle["B1"].fate) == (4, 1, "taken")
    assert "has been taken" in refusal(battle, "B1 ahead 1", "B")
    assert "cannot use her" in refusal(battle, "A1 recrew B1")
    assert not battle.play().of("volley")
    battle = alongside({"crew": 1}, {"crew": 1})
    fight(battle, [6], [1])
    assert battle["B1"].fate is None


def test_8_7_a_prize_can_be_retaken():
    battle = alongside(b={"crew": 1}, B2=corsair(at=(25, 10), heading=270))
    fight(battle, [6], [1])
    battle.play(QUIET, "B2 recrew B1")
    assert "recrew B1" in battle.carried("B")
    report = battle.play(QUIET)
    assert report.one("board").rolls[1].modifiers == {"crew": 1}
    assert (battle["B1"].fate, battle["B1"].crew, battle["B2"].crew) == (None, 1, 2)
    assert battle.score("A") == 0 and "recrew" not in battle.carried("B")


def test_8_7_her_last_crew_takes_a_prize_only_when_told_to():
    battle = alongside({"crew": 1}, {"crew": 0})
    assert "only if told `prizes at any cost`" in battle.briefing("A1 board B1")
    assert battle.play("A1 board B1").of("no-prize")
    assert "is left empty" in battle.briefing("A1 board B1, prizes at any cost")
    report = battle.play("A1 board B1, prizes at any cost")
    assert report.one("empty").ship == "A1" and battle["A1"].crew == 0
    assert (battle["B1"].fate, battle["B1"].prize_crew) == ("taken", 1)


def test_8_8_a_ships_last_crew_may_leave_her_to_man_another():
    battle = war(
        A1=wargalley(at=(10.9, 10), crew=1, rank="flagship"), A2=greatship(at=(10, 10), crew=0)
    )
    assert refusal(battle, "A1 recrew A2").endswith("Try `A1 transfer 1 to A2`.")
    assert "is left empty" in battle.briefing("A1 transfer 1 to A2")
    assert battle.play("A1 transfer 1 to A2").says("empty") == "A1 has no crew left."
    assert (battle["A1"].crew, battle["A2"].crew, battle["A2"].admiral) == (0, 1, True)
    battle.play("A2 ahead 5")
    assert battle.is_at("A2", 10, 15)


def test_8_8_her_own_race_may_man_her_up_to_her_complement():
    battle = war(
        A1=greatship(at=(10, 10)), A2=wargalley(at=(10.9, 10), crew=0), A3=monitor(at=(20, 20))
    )
    assert refusal(battle, "A1 transfer 3 to A2").endswith("Try `A1 transfer 2 to A2`.")
    assert "Only Empire crew" in refusal(battle, "A3 recrew A2")
    assert "back in the fight" in battle.play("A1 transfer 2 to A2").says("transfer")
    battle.play("A2 ahead 5")
    assert (battle["A1"].crew, battle["A2"].crew) == (3, 2) and battle.is_at("A2", 10.9, 15)
    assert "not touching" in battle.play("A2 transfer 1 to A1").says("lapse")
