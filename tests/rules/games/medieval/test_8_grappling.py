"""Section 8 of the rules: grappling, lashing and towing."""

import pytest

from tests.rules.games.medieval.fleet import (
    QUIET,
    abreast,
    cog,
    crossing,
    grappled,
    line,
    longship,
    under_a_cog,
    waters,
)
from tests.rules.table import island, refusal

TIED = [("A1", "B1")]
HOLD_ON = "all never cut grapnels"


def between_two(**state):
    """B1 is grappled by A1 and A2, one on each side."""
    return abreast(None, state, A2=longship(at=(10.91, 10)), grapples=[*TIED, ("A2", "B1")])


def with_a_prize(**setting):
    battle = grappled(theirs={"crew": 0}, **setting)
    battle.play()
    return battle


@pytest.mark.parametrize(("face", "held"), [(3, False), (4, True)])
def test_8_1_grapnels_hold_on_a_four_or_a_three_with_a_ram_stuck(face, held):
    battle, rammer = abreast(), crossing()
    battle.play("A1 grapple", dice={"grapple": [face]})
    rammer.play("A1 ahead 4, grapple", dice={"ram": [5], "grapple": [face - 1]})
    assert battle.table.grapples == rammer.table.grapples == TIED * held


def test_8_1_there_is_no_roll_if_both_wish_it():
    battle = abreast()
    assert not battle.play("A1 board B1", "B1 always grapple").one("grapple").rolls
    assert battle.table.grapples == TIED


@pytest.mark.parametrize(
    ("gap", "theirs", "order", "throws"),
    [
        (0.4, {}, "always grapple", 1),
        (0.42, {}, "grapple B1", 0),
        (0.1, {}, "hold", 0),
        (0.1, {"founders": 9, "aground": 0}, "always grapple", 0),
        (0.1, {"founders": 9, "aground": 0}, "grapple B1", 1),
    ],
)
def test_8_2_who_throws(gap, theirs, order, throws):
    assert len(abreast(None, theirs, gap).play(f"A1 {order}").of("grapple")) == throws


@pytest.mark.parametrize(("face", "held"), [(3, True), (4, False)])
def test_8_3_cutting_takes_a_four_or_a_three_for_a_prizes_lashings(face, held):
    battle = grappled()
    battle.play("A1 cut", dice={"cut": [face]})
    assert battle.table.grapples == TIED * held
    lashed = line({"crew": 0}, {"crew": 13}, B1=longship(at=(10.455, 10)))
    assert lashed.play().of("capture") and lashed.table.lashings
    lashed.play("", "B1 tow", dice={"cut": [face - 1]})
    assert bool(lashed.table.lashings) == held


@pytest.mark.parametrize("order", ["ahead 3", "cut, ahead 3"])
def test_8_3_a_prize_is_cast_off_with_no_roll(order):
    battle = with_a_prize()
    assert battle.table.grapples == TIED
    report = battle.play(f"A1 {order}")
    assert report.of("cast off") and not report.of("lapse")
    assert battle.is_at("A1", 11, 13) and battle.is_at("B1", 11.455, 10)


@pytest.mark.parametrize(
    ("ours", "theirs", "order", "cuts"),
    [
        ({}, {}, "hold", False),
        ({}, {}, "always cut grapnels", True),
        ({"crew": 20}, {}, "hold", True),
        ({"crew": 20}, {}, "attack B1", False),
        ({"fleeing": True}, {}, "hold", True),
        ({}, {"founders": 9}, "board B1", True),
        ({}, {"burns_out": 9}, "never cut grapnels", False),
    ],
)
def test_8_4_who_cuts(ours, theirs, order, cuts):
    assert bool(grappled(ours, theirs).play(f"A1 {order}", QUIET).of("cut", "A1")) == cuts


def test_8_5_grappled_ships_drift_unless_one_is_lashed():
    battle = grappled()
    assert refusal(battle, "A1 ahead 1") == "A1 is grappled to B1, and cannot move. Try `A1 cut`."
    battle.play()
    assert battle.is_at("A1", 11, 10) and battle.is_at("B1", 11.455, 10)
    moored = line({}, {}, B1=longship(at=(10.455, 10)), grapples=TIED)
    assert not moored.play().of("move")


def test_8_6_friends_abreast_lash_in_a_turn_and_then_lie_still():
    battle = waters(
        A1=cog(at=(10, 10), heading=90),
        A2=cog(at=(10, 11.1), heading=90),
        A3=longship(at=(10, 9.2), heading=90),
        A4=longship(at=(11.1, 11.1)),
    )
    report = battle.play("A1-A4 lash; A3 ahead 0.2")
    assert battle.table.lashings == [("A1", "A2")]
    assert "under way" in report.says("lapse", "A3") and report.of("lapse", "A4")
    assert "Try `A1 unlash`" in refusal(battle, "A1 ahead 1")
    battle.table.wind = 270
    assert not battle.play("A1 unlash").of("move")
    assert battle.play().of("move", "A1")


def test_8_6_a_lost_neighbour_is_emptied_and_cut_adrift():
    battle = line({"crew": 10, "founders": 1}, {})
    battle.play()
    assert (battle["A1"].fate, battle["A2"].fate, battle["A2"].crew) == ("sunk", None, 35)


@pytest.mark.parametrize(
    ("crew", "order", "after"),
    [(19, "", [24, 22, 22]), (0, "", [23, 13, 13]), (19, "A2 never share crew", [24, 25, 19])],
)
def test_8_7_the_line_makes_up_the_losses_of_a_ship_in_the_fight(crew, order, after):
    battle = line({"crew": crew}, {}, {}, B1=longship(at=(10.455, 10)))
    assert battle.play(order, dice={"B1 melee": [2]}).of("share")
    assert [battle[f"A{n}"].crew for n in (1, 2, 3)] == after


def test_8_8_two_ships_or_a_larger_one_can_tow_and_an_equal_must_capture_first():
    assert "it takes 2 ships or a larger one" in refusal(grappled(), "A1 tow")
    pair, larger, captor = between_two(), under_a_cog(grapples=TIED), with_a_prize()
    assert pair.play("A1, A2 tow; A1 ahead 2").says("tow") == "A1 tows B1."
    assert pair.is_at("B1", 10.455, 12) and pair.is_at("A2", 10.91, 12)
    larger.play("A1 tow, ahead 2")
    assert larger.is_at("B1", 12, 10.605)
    captor.play("A1 tow, ahead 2")
    assert captor.is_at("B1", 11.455, 12)
    other_ties = line({}, {}, B1=cog(at=(10.605, 10)), grapples=TIED)
    assert "A1 is lashed to A2" in refusal(other_ties, "B1 tow", "B")


def test_8_9_a_tow_goes_two_inches_as_one_body_if_all_are_told():
    battle = with_a_prize()
    battle.play("A1 tow, starboard 45, ahead 1, starboard 45, ahead full")
    x, y = 12 + 0.5**0.5, 10 + 0.5**0.5
    assert battle.is_at("A1", x, y, 90) and battle.is_at("B1", x, y - 0.455, 90)
    assert battle.carried("A") == "A1 tow"
    battle.play("A1 stop towing")
    assert not battle.table.grapples
    battle.play("A1 tow, ahead 1")
    assert battle.is_at("B1", x + 1, y - 0.455)
    assert between_two().play("A1 tow, ahead 2").of("lapse", "A1")


def test_8_9_a_tow_stops_as_one_and_parts_when_rammed():
    battle = with_a_prize(land=[island(11.4, 11.8, 13, 13)])
    battle.play("A1 tow, ahead 2")
    assert battle.is_at("A1", 11, 11)
    rammed = with_a_prize(B2=longship(at=(8, 10.5), heading=90))
    assert rammed.play("A1 tow, ahead 1", "B2 ahead 4").of("part")
    assert not rammed.table.grapples


def test_8_9_an_enemy_towed_off_the_table_is_taken():
    battle = waters(
        A1=cog(at=(2, 10), heading=270),
        B1=longship(at=(2, 10.605), heading=270),
        grapples=TIED,
        options={"wind": "west"},
    )
    battle.play("A1 tow, withdraw")
    assert battle["B1"].fate == "taken"


def test_8_10_a_sinking_ship_drags_down_one_and_is_held_up_by_two():
    battle = grappled(theirs={"founders": 1})
    report = battle.play(dice={"A1 cut": [3]})
    assert report.says("dragged down") == "A1 is dragged down by B1, with 25 crew."
    assert battle["A1"].fate == battle["B1"].fate == "sunk"
    pair = between_two(founders=1)
    assert pair.play(HOLD_ON, HOLD_ON).says("held up") == "A1 and A2 hold B1 up."
    assert "sinking: held up by A1 and A2" in pair.ruleset.condition(pair.view(None), "B1")


def test_8_10_a_ship_between_two_wrecks_is_lost_with_the_first():
    battle = grappled(theirs={"founders": 2}, B2=longship(at=(9.545, 10), founders=6))
    battle.table.grapple(battle["A1"], battle["B2"])
    battle.play()
    assert battle["A1"].in_play
    battle.play()
    assert [battle[code].fate for code in ("A1", "B1", "B2")] == ["sunk", "sunk", None]


def test_8_11_a_burnt_ship_goes_down_on_time_but_two_sound_ships_are_safe():
    battle = between_two(burns_out=1)
    assert not any("drag" in text for each in battle.preview().briefings for text in each.warnings)
    battle.play(HOLD_ON, HOLD_ON)
    assert [battle[code].fate for code in ("A1", "A2", "B1")] == [None, None, "sunk"]


@pytest.mark.parametrize("timer", ["burns_out", "founders"])
def test_8_11_lashings_drag_down_only_the_next_ship(timer):
    battle = line({timer: 1}, {}, {})
    assert battle.play(HOLD_ON).one("dragged down").rule == "8.11"
    assert [battle[f"A{n}"].fate for n in (1, 2, 3)] == ["sunk", "sunk", None]


@pytest.mark.parametrize(("neighbour", "x"), [({}, 10), ({"burns_out": 9}, 11)])
def test_8_6_a_line_drifts_only_when_all_of_it_is_lost(neighbour, x):
    battle = line({"burns_out": 9}, neighbour)
    battle.play()
    assert battle.is_at("A1", x, 10) and battle.is_at("A2", x - 0.6, 10)


def test_8_6_a_full_ship_takes_nobody_off_her_neighbour():
    assert not line({"crew": 40}, {"burns_out": 9}).play().of("rescue")


def test_8_11_a_ship_goes_down_in_the_first_turn_that_she_is_not_held_up():
    pair = between_two(founders=1)
    pair.play(HOLD_ON, HOLD_ON)
    pair.play("A1, A2 cut", dice={"A1 cut": [4], "A2 cut": [3]})
    assert [pair[code].fate for code in ("A1", "A2", "B1")] == [None, "sunk", "sunk"]


def test_8_8_a_prize_still_lashed_in_her_line_holds_her_tug_fast():
    battle = line({"crew": 0}, {"crew": 13}, B1=longship(at=(10.455, 10)), grapples=TIED)
    battle.play()
    assert "A1 is lashed to A2" in battle.play("", "B1 tow, ahead 2").says("lapse")
    assert battle.is_at("B1", 10.455, 10)
