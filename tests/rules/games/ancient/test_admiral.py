"""The computer admiral uses each optional rule. Every order is typed back, so must be legal."""

import pytest

from rules.dice.sources import admirals_stream
from tests.rules.games.ancient.fleet import (
    bireme,
    in_array,
    merchantman,
    pirate,
    quinquereme,
    trireme,
)
from tests.rules.selfplay import admiral
from tests.rules.table import island, scenario, sea

TRIREMES = ["trireme"] * 3


def led(turns=1, options=None, **setting):
    """The battle, the admiral's first orders for side A, and all events while B lies still."""
    battle = sea("ancient", size=(60, 40), options=options, **setting)
    battle.open(otherwise=3)
    first, events = admiral(battle, "A"), []
    for _ in range(turns):
        if not battle.result:
            events += battle.play(admiral(battle, "A"), "all hold fire")
    return battle, first, {event.kind for event in events}


@pytest.mark.parametrize(
    ("array", "enemy", "order"),
    [
        ("line", (21, 35), "line, ahead full"),
        ("column", (20, 35), "column, ahead full"),
        ("line", (45, 15), "column, starboard 90"),
        ("column", (2, 13), "column, port 90"),
        ("column", (31, 13), "line, starboard 90"),
        ("column", (20, 24), "break"),
    ],
)
def test_it_closes_in_formation_and_breaks_out_to_fight(array, enemy, order):
    _, orders, kinds = led(**in_array(array, TRIREMES), B1=trireme(at=enemy))
    assert orders == f"A1, A2, A3 {order}" and "formation" in kinds


def test_it_lets_a_turn_by_the_lead_run_to_its_end():
    battle, _, _ = led(3, **in_array("column", TRIREMES), B1=trireme(at=(55, 13)))
    assert [ship.pose.heading for ship in battle.table.in_play("A")] == [90] * 3


def test_outnumbered_two_to_one_it_forms_a_kyklos_and_keeps_it():
    ours = {f"A{n}": trireme(at=(8 + 2 * n, 10 + n % 2)) for n in range(1, 5)}
    theirs = {f"B{n}": trireme(at=(50, 3 * n)) for n in range(1, 9)}
    battle, orders, _ = led(6, **ours, **theirs)
    assert orders == "A1, A2, A3, A4 kyklos"
    assert [(each.array, len(each.ships)) for each in battle.table.formations] == [("kyklos", 4)]


def test_it_throws_fire_shot():
    gunner = quinquereme(at=(10, 10), fittings=["bolt-thrower"])
    _, orders, kinds = led(A1=gunner, B1=trireme(at=(10, 16)))
    assert "always fire shot" in orders and "artillery" in kinds


def test_it_takes_the_dolphin_alongside_a_ship_that_cannot_move():
    carrier = quinquereme(at=(10, 10), fittings=["dolphin"])
    hulk = quinquereme(at=(12, 14), heading=30, swiped=2)
    _, orders, kinds = led(3, {"dolphins": True}, A1=carrier, B1=hulk)
    assert orders == "A1 close with B1" and "dolphin" in kinds


def test_it_takes_its_weapon_to_a_stronger_ship_that_is_lying_still():
    enemy = trireme(at=(12, 14), heading=30)
    battle, orders, kinds = led(2, {"biological": True}, A1=bireme(at=(10, 10)), B1=enemy)
    assert orders == "A1 close with B1" and "vermin" in kinds and not battle["A1"].weapon


def test_it_takes_the_crew_off_a_ship_full_of_killer_bees():
    ships = {"A1": trireme(at=(10, 10), overrun=True), "A2": trireme(at=(10.5, 10), crew=5)}
    assert "transfer 20 to A2" in led(**ships, B1=trireme(at=(40, 10)))[1]


def test_it_raises_the_mast_for_a_long_chase_and_lowers_it_to_strike():
    options = {"sailing": True, "wind": "east"}
    ships = {"A1": pirate(at=(5, 10), heading=90), "B1": trireme(at=(35, 10))}
    battle, orders, _ = led(4, options, **ships)
    assert orders == "A1 raise mast" and battle["A1"].pose.x > 25 and not battle["A1"].mast_up


def test_it_runs_cargo_home_and_jettisons_once_the_convoy_cannot_win():
    options = {"sailing": True, "wind": "north"}
    ships = {
        "A1": merchantman(at=(30, 20), heading=235, fittings=["cargo"]),
        "B1": pirate(at=(55, 35)),
    }
    assert led(1, options, **ships)[1] == "A1 withdraw"
    empty = merchantman(at=(30, 30), heading=270)
    battle, orders, _ = led(2, options, **ships, A2=empty)
    assert "A1 jettison" in orders and not battle["A1"].fittings


def test_in_a_lull_it_tows_a_hulk_home():
    ships = {"A1": trireme(at=(9, 10)), "A2": trireme(at=(11, 12), heading=270, swiped=2)}
    battle, orders, _ = led(7, **ships, B1=trireme(at=(55, 35)))
    assert "A1 tow A2" in orders and battle["A2"].fate == "withdrawn"


def test_it_calls_a_straggler_back_into_command():
    ships = {"A1": trireme(at=(10, 30)), "A2": trireme(at=(10, 10), rank="flagship")}
    assert "A1 to 10,10" in led(1, {"command": True}, **ships, B1=trireme(at=(55, 20)))[1]


def test_its_flagship_picks_the_enemy_that_keeps_her_near_her_fleet():
    ours = {
        "A1": trireme(at=(20, 20), heading=90, rank="flagship"),
        "A2": trireme(at=(17, 23), heading=90),
        "A3": trireme(at=(17, 25), heading=90),
    }
    theirs = {"B1": trireme(at=(27, 14.5)), "B2": trireme(at=(27, 26))}
    assert "A1 attack B1" in led(1, {"command": False}, **ours, **theirs)[1]
    assert "A1 attack B2" in led(1, {"command": True}, **ours, **theirs)[1]


def test_it_sends_a_second_ship_into_a_melee():
    ships = {"A1": trireme(at=(10, 10)), "A2": trireme(at=(14, 10), crew=4)}
    enemies = {"B1": trireme(at=(10.51, 10)), "B2": trireme(at=(17, 10))}
    battle, _, _ = led(0, **ships, **enemies, grapples=[("A1", "B1")])
    report = battle.play(admiral(battle, "A"), dice={"A2 grapple": [4]})
    assert {strike.target for strike in report.of("strike", "A2")} == {"B1"}


@pytest.mark.parametrize(("crew", "throws"), [(12, True), (20, False)])
def test_it_throws_grapnels_at_a_neighbour_only_with_the_greater_crew(crew, throws):
    orders = led(A1=trireme(at=(10, 10)), B1=trireme(at=(11.2, 10), crew=crew))[1]
    assert ("grapple" in orders) == throws


def rams_when(theirs, **ships):
    """Who rams whom in one turn, with the admiral on side A. Bow to bow does not count."""
    battle, orders, _ = led(0, **ships)
    rams = battle.play(orders, theirs).of("ram")
    return [(ram.ship, ram.target) for ram in rams if ram.rule == "4.2"]


@pytest.mark.parametrize(("level", "plots"), [("easy", True), ("normal", False), ("hard", True)])
def test_in_close_action_only_normal_leaves_the_steering_to_the_captains(level, plots):
    battle, _, _ = led(0, A1=trireme(at=(10, 10)), B1=trireme(at=(11, 16), heading=180))
    orders = battle.draft(battle.ruleset.suggest(battle.view("A"), ["A1"], level))
    assert battle.ruleset.orders(battle.view("A"), orders).verb("A1", "move").leg == plots


def test_it_opens_differently_from_one_secret_to_the_next_and_alike_with_the_same():
    battle = scenario("ancient", "first-blood")
    openings = [
        battle.ruleset.suggest(battle.view("A"), battle.units("A"), "normal", stream)
        for stream in (admirals_stream(secret, 1, "A") for secret in "abca")
    ]
    assert len(set(map(battle.draft, openings))) == 3 and openings[0] == openings[3]


def test_it_rams_a_stronger_ship_that_cannot_move_and_throws_no_grapnels():
    ships = {"A1": trireme(at=(10, 10)), "B1": quinquereme(at=(11, 14), heading=70, swiped=2)}
    assert rams_when("", **ships) == [("A1", "B1")]
    assert "grapple" not in led(0, **ships)[1]


def test_it_hunts_down_an_enemy_that_will_not_come_on():
    _, _, kinds = led(3, A1=trireme(at=(10, 10)), B1=trireme(at=(12, 17), heading=180))
    assert kinds & {"ram", "grapple"}


def test_it_leaves_the_way_round_an_island_to_the_captain():
    ships = {"A1": trireme(at=(20, 10)), "B1": trireme(at=(20, 17), swiped=2, crew=5)}
    assert led(0, land=[island(12, 12, 28, 15)], **ships)[1] == "A1 attack B1"


def test_a_rear_line_does_not_row_into_the_one_that_breaks_off_ahead_of_it():
    battle = scenario("ancient", "arginusae")
    for _ in range(2):
        report = battle.play(*(admiral(battle, side) for side in "AB"))
        assert not [bump for bump in report.of("bump") if bump.ship[0] == bump.target[0]]
