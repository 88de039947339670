"""Section 14 of the rules: wind, sails, cargo and hidden soldiers."""

import math

import pytest

from rules.battle.display.mapping import scene_of
from rules.errors import Refusal
from tests.rules.games.ancient.fleet import carry_out, galleys, merchantman, pirate, trireme
from tests.rules.selfplay import admiral
from tests.rules.table import island, refusal, scenario, ship_class

UP = {"mast": "up"}
LADEN = merchantman(at=(20, 10), fittings=["cargo"])


def windy(wind="north", changes=False, dice=None, **setting):
    options = {"sailing": True, "wind": wind, "wind_changes": changes}
    battle = galleys(options=options | {"dolphins": True, "soldiers": True}, **setting)
    battle.opening = battle.open(dice)
    return battle


def inches_sailed(battle, order="A1 ahead full"):
    start = battle["A1"].pose.point
    battle.play(order)
    return round(math.dist(start, battle["A1"].pose.point), 2)


@pytest.mark.parametrize(
    ("face", "way", "heading"),
    [(5, "north", 0), (4, "west", 270), (3, "east", 90), (2, "south", 180)],
)
def test_14_1_the_wind_is_rolled_as_the_battle_opens(face, way, heading):
    battle = windy("roll", dice={"wind": [face]}, A1=merchantman(at=(20, 15), heading=heading))
    assert battle.opening.says("wind") == f"The wind blows to the {way}: {face}."
    assert scene_of(battle.ruleset, battle.view(None)).wind == heading
    assert inches_sailed(battle) == 12 and battle.table.wind == heading


def test_14_1_in_a_calm_it_is_rolled_again_each_turn():
    battle = windy("roll", dice={"wind": [6]})
    assert scene_of(battle.ruleset, battle.view(None)).calm
    assert battle.play(dice={"wind": [6]}).says("wind") == "There is no wind: 6."
    assert battle.play(dice={"wind": [3]}).says("wind") == "The wind blows to the east: 3."


@pytest.mark.parametrize(
    ("face", "orders", "side", "way"),
    [
        (3, "A1 always wind south; A2 always wind east", "A", "south"),
        (3, "", "A", "west"),
        (4, "A1 always wind south", "B", "north"),
    ],
)
def test_14_2_a_die_picks_the_side_and_its_standing_order_the_wind(face, orders, side, way):
    battle = windy("calm", A1=LADEN, B1=trireme(at=(20, 2)))
    told = battle.play(orders, dice={"wind": [1], "who chooses": [face]}).says("wind")
    assert told == f"The wind blows to the {way}: 1, {face}. It is the choice of {side}."


@pytest.mark.parametrize(("face", "wind"), [(4, 0), (3, 270), (2, 270), (1, None)])
def test_14_3_each_turn_the_wind_holds_shifts_or_dies(face, wind):
    battle = windy(changes=True)
    report = battle.play(dice={"wind change": [face]}, otherwise=4)
    assert battle.table.wind == wind and report.one("wind").rule == "14.3"


@pytest.mark.parametrize(
    ("heading", "inches"),
    [(15, 12), (344, 10), (60, 10), (61, 6), (270, 6), (91, 3), (130, 3)],
)
def test_14_4_speed_goes_by_the_angle_from_the_wind(heading, inches):
    battle = windy(A1=pirate(at=(20, 15), heading=heading, traits=UP))
    assert f"has {inches} inches" in refusal(battle, f"A1 ahead {inches + 0.1}")
    assert inches_sailed(battle) == inches


def test_14_4_she_goes_ahead_or_turns_up_to_180_but_never_both():
    battle = windy(A1=LADEN)
    for order in ("port 10, ahead 2", "ahead 2, port 10", "back 1"):
        assert "straight ahead or turns" in refusal(battle, f"A1 {order}")
    assert "180" in refusal(battle, "A1 port 181")
    battle.play("A1 port 180")
    assert battle.is_at("A1", 20, 10, 180)


@pytest.mark.parametrize(
    ("fittings", "soldiers", "inches"),
    [([], 0, 12), (["cargo"], 0, 11), ([], 10, 11), (["cargo", "dolphin"], 1, 9)],
)
def test_14_5_cargo_a_dolphin_and_soldiers_each_cost_an_inch(fittings, soldiers, inches):
    ship = merchantman(at=(20, 10), fittings=fittings, traits={"soldiers": soldiers})
    assert inches_sailed(windy(A1=ship)) == inches


@pytest.mark.parametrize(("wind", "heading"), [("calm", 0), ("north", 131)])
def test_14_5_with_no_wind_or_against_it_she_rows_an_inch(wind, heading):
    battle = windy(wind, A1=merchantman(at=(20, 10), heading=heading, fittings=["cargo"]))
    assert "has 1 inch (rowing" in refusal(battle, "A1 ahead 2")
    assert inches_sailed(battle) == 1


def test_14_6_cargo_goes_overboard_in_two_turns():
    battle = windy(A1=LADEN)
    assert battle.play("A1 jettison").says("jettison") == "A1 is throwing her cargo overboard."
    assert battle.ruleset.figure(battle.view(None), "A1").note == "jettisoning"
    assert battle.play().says("jettison") == "A1 has thrown all her cargo overboard."
    assert battle.is_at("A1", 20, 10) and refusal(battle, "A1 jettison") == "A1 has no cargo."
    assert inches_sailed(battle) == 12


@pytest.mark.parametrize("kind", ["pirate", "pirate-catcher"])
def test_14_7_a_mast_takes_a_turn_to_raise_or_lower(kind):
    battle = windy(A1=ship_class(kind)(at=(20, 2)))
    assert "already down" in refusal(battle, "A1 lower mast")
    assert "cannot both be done" in refusal(battle, "A1 raise mast, ahead 1")
    assert battle.play("A1 raise mast").says("mast") == "A1 raises her mast."
    assert battle.ruleset.figure(battle.view(None), "A1").rig == "set"
    assert inches_sailed(battle) == 12
    assert inches_sailed(battle, "A1 lower mast") == 0 and inches_sailed(battle) == 7


def test_14_7_with_her_mast_up_she_neither_rams_nor_grapples():
    battle = windy(A1=pirate(at=(20, 10), traits=UP), B1=trireme(at=(20, 14), heading=90))
    assert refusal(battle, "A1 ram B1") == "A1 cannot ram with her mast up. Try `A1 lower mast`."
    assert "cannot grapple with her mast up" in refusal(battle, "A1 board B1")
    report = battle.play("A1 ahead full, always grapple", otherwise=6)
    assert "cannot ram with her mast up" in report.says("bump")
    assert not report.of("ram") and not report.of("grapple")


def test_14_7_no_other_ship_raises_or_lowers_a_mast():
    battle = windy(A1=LADEN)
    assert "A1's mast is fixed" in refusal(battle, "A1 lower mast")
    assert "A2 left her sails ashore" in refusal(battle, "A2 raise mast")


def trap(soldiers=10, **more):
    bait = merchantman(at=(20, 10), traits={"soldiers": soldiers})
    return windy(A1=bait, B1=pirate(at=(20.6, 10)), **more)


def test_14_8_soldiers_take_no_part_until_she_is_grappled():
    battle = trap()
    report = battle.play("", "B1 fire A1", otherwise=6)
    assert "Nobody can be seen on her deck" in report.says("shot") and not report.of("shot", "A1")
    report = battle.play("", "B1 grapple A1", dice={"grapple": [4], "A1 melee": [6, 6]})
    assert report.says("soldiers") == "9 soldiers burst from hiding aboard A1!"
    assert battle["B1"].fate == "taken"


def under_fire(soldiers, enemy, **state):
    bait = merchantman(at=(20, 10), traits={"soldiers": soldiers}, **state)
    options = {"sailing": True, "wind": "north", "soldiers": True, "biological": True}
    return galleys(options=options, A1=bait, B1=enemy)


def hidden(battle):
    return battle.view("A").kept.hidden_crew.get("A1")


def artillery(kind):
    return ship_class("quadrireme")(at=(22, 10), fittings=[f"{kind}-thrower"])


@pytest.mark.parametrize(
    ("enemy", "order", "state", "left"),
    [
        (artillery("bolt"), "B1 artillery A1", {}, [6, 2, 0]),
        (artillery("bolt"), "", {}, [6, 2, 0]),
        (artillery("stone"), "B1 artillery A1", {}, [4, 0, 0]),
        (trireme(at=(20.6, 10)), "B1 fire A1", {}, [8, 6, 4]),
        (trireme(at=(20.6, 10), weapon="killer-bees"), "", {}, [6, 2, 0]),
        (trireme(at=(20.6, 10), weapon="cobras"), "", {}, [8, 6, 4]),
        (trireme(at=(30, 10)), "", {"fire": {"caught": 0, "greek": True}}, [6, 2]),
    ],
)
def test_14_8_hidden_soldiers_are_killed_and_only_their_side_knows(enemy, order, state, left):
    manned, empty = under_fire(10, enemy, **state), under_fire(0, enemy, **state)
    dice = {"to hit": [6]} if order or enemy.entry["fittings"] else {}
    dice |= {"ship damage": [1]} if "stone-thrower" in enemy.entry["fittings"] else {}
    for soldiers in left:
        before = hidden(manned)
        report, other = (each.play("", order, dice, otherwise=4) for each in (manned, empty))
        assert hidden(manned) == soldiers
        if soldiers < before:
            told = f"A1 loses {before - soldiers} of her hidden soldiers ({soldiers} left)."
            assert report.seen_by("A").says("hidden losses") == told
        for side in ("B", None):
            assert report.seen_by(side) == other.seen_by(side)
            assert manned.view(side) == empty.view(side)


def test_14_8_hidden_soldiers_can_be_taken_off_a_ship_with_killer_bees():
    bait = merchantman(at=(20, 10), traits={"soldiers": 10}, overrun=True)
    battle = windy(A1=bait, A2=trireme(at=(20.6, 10)))
    battle.play("A1 transfer 10 to A2")
    assert battle["A2"].crew == 30 and not hidden(battle)


def test_14_13_her_speed_does_not_tell_that_her_soldiers_are_dead():
    battle = under_fire(3, artillery("bolt"))
    battle.open()
    battle.play(otherwise=6)
    assert hidden(battle) == 0 and inches_sailed(battle, "A1 to 20,29") == pytest.approx(11)


def test_14_7_a_ship_in_tow_can_work_her_mast_while_the_tow_lies_still():
    battle = windy(A1=trireme(at=(20, 10)), A2=pirate(at=(20, 8.645)))
    battle.play("A1 tow A2")
    assert "she was under tow" in battle.play("A1 ahead 1; A2 raise mast").says("lapse")
    assert battle.play("A2 raise mast").says("mast") == "A2 raises her mast."


def test_14_8_soldiers_who_are_revealed_are_her_crew():
    battle = trap(7)
    assert battle.play("A1 reveal soldiers").one("shot", "A1") and battle["A1"].crew == 7
    assert refusal(battle, "A1 reveal soldiers") == "A1 has no soldiers in hiding."


def test_14_8_she_has_room_for_ten_hidden_or_not():
    with pytest.raises(Refusal, match="can hide 10 soldiers"):
        trap(11)
    battle = trap(7, A2=trireme(at=(19.4, 10)))
    assert "has room for 3" in refusal(battle, "A2 transfer 4 to A1")


def test_14_9_cargo_brought_through_scores_and_most_of_the_convoy_wins():
    def bound_home(x, y):
        return merchantman(at=(x, y), heading=270, fittings=["cargo"])

    ships = {f"A{n}": bound_home(5, 4 * n) for n in range(1, 5)}
    battle = windy("west", **ships)
    report = battle.play("A1 A2 withdraw")
    assert report.says("withdraw", "A1") == "A1 brings her cargo safely through."
    assert (battle.score("A"), battle.score("B"), battle.result) == (6, 0, None)
    assert battle.play("A3 withdraw").says("victory") == "B cannot stop the convoy. A wins!"


@pytest.mark.parametrize(
    ("goal", "land", "turns"),
    [
        ((20, 20), [], 1),
        ((26, 17), [], 2),
        ((20, 6), [], 8),
        ((20, 24), [island(17, 15, 23, 18)], 8),
    ],
)
def test_14_10_a_captain_sails_to_a_point_tacking_if_he_must(goal, land, turns):
    battle = windy(A1=pirate(at=(20, 10), traits=UP), land=land)
    reports = carry_out(battle, f"A1 to {goal[0]},{goal[1]}")
    assert math.dist(battle["A1"].pose.point, goal) <= 0.3 and len(reports) <= turns
    assert not any(report.of("shore") for report in reports)


@pytest.mark.parametrize(
    ("wind", "gap", "lowers"),
    [("north", 7, True), ("north", 7.1, False), ("south", 12, True), ("calm", 12, True)],
)
def test_14_10_an_attacking_pirate_lowers_his_mast_when_near_or_becalmed(wind, gap, lowers):
    battle = windy(wind, A1=pirate(at=(20, 5), traits=UP), B1=trireme(at=(20, 6.35 + gap)))
    assert len(battle.play("A1 attack B1").of("mast")) == lowers
    assert battle.is_at("A1", 20, 5) is lowers


def test_14_11_an_empty_merchantman_is_taken_as_soon_as_she_is_grappled():
    battle = trap(0)
    report = battle.play("", "B1 board A1", dice={"grapple": [4]})
    assert battle["A1"].fate == "taken" and not report.of("strike")


def test_14_11_an_interrupted_jettison_starts_again():
    battle = windy(A1=LADEN)
    for order in ("jettison", "hold", "jettison"):
        battle.play(f"A1 {order}")
    assert "cargo" in battle["A1"].fittings
    assert "all her cargo" in battle.play().says("jettison")


def test_14_11_a_pirate_cannot_row_with_her_mast_up():
    battle = windy(A1=pirate(at=(20, 10), heading=131, traits=UP))
    assert refusal(battle, "A1 ahead 1") == (
        "A1 has 0 inches (mast up, against the wind). Try `A1 lower mast`."
    )
    assert "mast up" in refusal(battle, "A1 swipe B1")


def test_14_11_she_cannot_grapple_in_the_turn_that_she_lowers_her_mast():
    battle = windy(A1=pirate(at=(20, 10), traits=UP), B1=merchantman(at=(20.6, 10)))
    report = battle.play("A1 attack B1", otherwise=4)
    assert report.says("mast") == "A1 lowers her mast." and not report.of("grapple")
    assert battle.play(otherwise=4).one("capture").target == "B1"


def test_14_12_a_swipe_halves_her_speed_under_sail():
    battle = windy(A1=merchantman(at=(20, 10)), B1=trireme(at=(22.1, 7.1), heading=330))
    battle.play("", "B1 ahead 4", dice={"oar swipe": [4]})
    assert "6 inches (12 with the wind, halved by a swipe)" in refusal(battle, "A1 ahead 7")
    battle.play("", "B1 back 3")
    assert inches_sailed(battle) == 6


def two_holds(face):
    hiding = merchantman(at=(10, 5), fittings=["cargo"], traits={"soldiers": 10})
    return windy(dice={"hold": [face]}, A1=hiding, A2=LADEN)


@pytest.mark.parametrize("face", [1, 2])
def test_14_13_dice_stow_the_soldiers_and_captains_sail_as_if_all_had_them(face):
    battle = two_holds(face)
    assert battle.opening.says("stow") == f"10 soldiers hide aboard A{face}: {face}."
    assert "10 soldiers hidden" in battle.ruleset.condition(battle.view("A"), f"A{face}")
    battle.play("A1 to 10,29; A2 to 20,29")
    assert battle.is_at("A1", 10, 15) and battle.is_at("A2", 20, 20)


def test_14_13_a_plotted_move_may_give_the_secret_away():
    battle = two_holds(1)
    assert "hides no soldiers" in battle.preview("A2 ahead full").briefings[1].warnings[0]
    assert not battle.preview("A2 ahead 10").briefings[1].warnings
    battle.play("A2 ahead full")
    assert battle.is_at("A2", 20, 21)


def test_14_13_where_they_hide_shows_in_nothing_that_others_get_until_they_fight():
    def all_that_others_get(holds):
        battle, seen = scenario("ancient", "convoy"), []
        ruleset, report = battle.ruleset, battle.open({"hold": holds}, otherwise=4)
        while not (battle.result or any(battle.table.grappled_to(s) for s in convoy(battle))):
            if report.of("soldiers") or report.of("capture"):
                break
            orders = [admiral(battle, side) for side in "AB"]
            for view in (battle.view("B"), battle.view(None)):
                sheets = [
                    (ruleset.condition(view, code), ruleset.sheet(view, code))
                    for code in battle.table.ships
                ]
                seen += [view, report.seen_by(view.side), scene_of(ruleset, view, report), sheets]
            seen += [orders[1], battle.preview(orders[1], "B"), battle.check("all board A1", "B")]
            report = battle.play(*orders, otherwise=4)
        return battle.table.turn, seen

    def convoy(battle):
        return [ship for ship in battle.table.in_play("A") if ship.kind == "merchantman"]

    one, other = all_that_others_get([1, 1, 1, 1]), all_that_others_get([5, 4, 3, 2])
    assert one[0] > 2 and one == other
