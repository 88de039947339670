"""Section 2: the turn. And section 3: formation."""

import pytest

from rules.errors import Refusal
from tests.rules.games.manowar.fleet import (
    SQUADRON,
    corsair,
    greatship,
    ironclad,
    war,
    wargalley,
    wolfship,
)
from tests.rules.table import refusal, scenario


def initiative(a, b):
    return {"A's initiative": a, "B's initiative": b}


def duel(**setting):
    return war(A1=greatship(at=(10, 10)), B1=greatship(at=(16, 10)), **setting)


@pytest.mark.parametrize("first", "AB")
def test_2_1_one_side_does_everything_then_the_other_then_the_end_phase(first):
    battle = duel(first=first).hurt("A1", alight=["bows"])
    report = battle.play("A1 ahead 1", "B1 ahead 1", dice={"blaze": [3]})
    one, other = (f"{side}1" for side in ("AB" if first == "A" else "BA"))
    acts = [(kind, code) for code in (one, other) for kind in ("move", "volley")]
    assert [(e.kind, e.ship) for e in report] == [*acts, ("blaze", "A1"), ("initiative", None)]


def test_2_2_the_higher_die_acts_first():
    battle = duel()
    assert "B acts first" in battle.play(dice=initiative([3], [4])).says("initiative")
    assert battle.table.wind == 0
    assert [event.ship for event in battle.play().of("volley")] == ["B1", "A1"]


@pytest.mark.parametrize(("double", "wind"), [(2, "north-east"), (5, "north-west")])
def test_2_3_an_even_double_shifts_the_wind_clockwise_and_an_odd_one_back(double, wind):
    report = duel().play(dice=initiative([double, 2], [double, 1]))
    assert report.says("initiative").endswith(f"to the {wind}.")


def test_2_4_the_wind_shifts_once_however_many_ties_follow():
    battle = duel()
    battle.play(dice=initiative([4, 6, 3, 1], [4, 6, 3, 2]))
    assert battle.table.wind == 45 and battle.table.sequence == ("B", "A")


def test_2_5_an_intent_adapts_to_the_enemys_move_and_a_plot_does_not():
    def rams(order):
        ships = {"A1": ironclad(at=(10, 10), heading=90), "B1": corsair(at=(16, 10))}
        return war(first="B", **ships).play(order, "B1 ahead 2").of("ram")

    assert rams("A1 ram B1") and not rams("A1 ahead 6")


def test_2_5_alternating_sides_post_one_after_the_other():
    battle = duel(first="B", options={"turns": "alternating"})
    assert list(battle.ruleset.owes(battle.state)) == ["B"]
    report = battle.play(b="B1 ahead 2")
    assert battle.is_at("B1", 16, 12) and battle.table.turn == 1 and not report.of("volley", "A1")
    assert list(battle.ruleset.owes(battle.state)) == ["A"]
    report = battle.play("A1 ahead 1")
    assert battle.is_at("B1", 16, 12) and battle.table.turn == 2 and report.of("initiative")
    assert battle.carried("B") == ""


def test_2_6_units_may_act_by_turns():
    ships = {f"{s}{n}": greatship(at=(x, 5 * n)) for s, x in (("A", 5), ("B", 40)) for n in (1, 2)}
    battle = war(first="B", options={"activation": "squadrons"}, **ships)
    report = battle.play("A1-A2 ahead 1", "B1-B2 ahead 1")
    assert [event.ship for event in report.of("move")] == ["B1", "A1", "B2", "A2"]
    with pytest.raises(Refusal, match="needs turns=simultaneous"):
        scenario("manowar", options="activation=squadrons turns=alternating")


def test_2_7_a_wargalley_4_inches_off_may_ram_fire_and_board():
    battle = war(A1=wargalley(at=(14.675, 10), heading=90), B1=corsair(at=(20, 10), crew=1))
    report = battle.play("A1 ram B1, board B1", "B1 hold fire", dice={"attacker": [6]})
    assert [e.kind for e in report.seen_by("B") if e.ship == "A1"] == [
        "move",
        "ram",
        "volley",
        "board",
        "capture",
    ]


def test_2_8_plots_last_a_turn_and_intents_and_standing_orders_go_on():
    battle = war(A1=ironclad(at=(5, 5), heading=90), A2=ironclad(at=(5, 10), heading=90))
    battle.play("A1 ahead 2, aim high, always break off; A2 to 30,10")
    battle.play()
    assert battle.is_at("A1", 7, 5) and battle.is_at("A2", 17, 10)
    assert battle.carried("A") == "A1 always break off\nA2 to 30,10"


def test_2_8_damage_cuts_a_plot_short_or_ends_it():
    battle = war(A1=greatship(at=(10, 10)), B1=corsair(at=(16, 10)))
    report = battle.play("A1 aim high", "B1 ahead 9", dice={"A1 location": [4]})
    assert battle.is_at("B1", 16, 16) and "no longer" in report.says("short")
    battle = war(A1=greatship(at=(10, 10)), B1=ironclad(at=(16, 10)))
    report = battle.play("A1 aim low", "B1 ahead 6", dice={"A1 location": [5]})
    assert battle.is_at("B1", 16, 10) and "she is immobile" in report.says("lapse")


def squadron(gap, **setting):
    """A2 lies abeam of her flagship at this gap, with an enemy 4 inches ahead of her."""
    return war(
        A1=wolfship(at=(10, 10), traits=SQUADRON),
        A2=wolfship(at=(10.8 + gap, 10), traits=SQUADRON),
        B1=corsair(at=(10.8 + gap, 16.4)),
        **setting,
    )


def test_3_1_a_ship_that_ends_over_6_from_her_flagship_cannot_fire_ram_or_board():
    def acts(orders):
        report = squadron(6).play(orders, "B1 hold fire")
        return {event.kind for event in report if event.ship == "A2"}

    assert acts("A1 ahead 4; A2 ahead 6, board B1") >= {"ram", "volley", "board"}
    assert acts("A2 ahead 6, board B1") == {"move", "formation", "bump"}
    assert "out of formation" in squadron(6).briefing("A2 ahead 6", "A2")


def test_3_1_a_ship_just_out_of_formation_is_not_told_that_she_is_6_inches_away():
    assert "6.05 inches from A1, out of formation" in squadron(6.05).briefing("A2 hold", "A2")
    assert "6.05 inches from A1" in squadron(6.05).play("A2 hold").says("formation")


def test_3_2_a_straggler_moves_only_in_the_end_phase_and_does_not_ram():
    battle = squadron(7)
    report = battle.play("A2 ahead 6", "B1 hold fire")
    assert "out of formation" in report.says("bump") and not battle["B1"].holes
    report = squadron(7).play("A2 ahead 1", "B1 ahead 1")
    assert [event.ship for event in report.of("move")] == ["B1", "A2"]


def test_3_2_a_straggler_with_no_orders_rejoins_her_flagship():
    battle = squadron(7)
    battle.play()
    assert battle.gap("A1", "A2") <= 6


def test_3_2_the_first_sides_plot_waits_through_the_second_sides_step():
    battle = squadron(7, options={"turns": "alternating"})
    battle.play("A2 back 2")
    assert battle.is_at("A2", 17.8, 10)
    battle.play()
    assert battle.is_at("A2", 17.8, 8) and battle.carried("A") == ""


def test_3_3_the_first_survivor_succeeds_a_lost_flagship():
    battle = war(
        A1=wargalley(at=(10, 20), traits=SQUADRON),
        A2=wargalley(at=(10, 15), traits=SQUADRON, rank="command", holes=1),
        A3=wargalley(at=(10, 10), traits=SQUADRON),
        B1=ironclad(at=(16, 15), heading=270),
    )
    assert "A1 takes over from A2" in battle.play(b="B1 ram A2").says("flag")
    assert "from A1" in battle.play("A3 hold", "B1 hold").says("formation")


def test_3_4_a_squadron_may_elect_another_flagship():
    battle = squadron(7)
    assert "already leads" in refusal(battle, "A1 lead")
    battle.play("A2 lead, hold")
    assert battle.play("A1 hold").one("formation").ship == "A1"
