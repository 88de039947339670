"""Section 15 of the rules: towing."""

import math

import pytest

from rules.battle.display.mapping import scene_of
from rules.games.ancient.ship import Blaze
from rules.sea.geometry import relative, turn_between
from tests.rules.battle.touching import offered
from tests.rules.games.ancient.fleet import (
    bireme,
    carry_out,
    galleys,
    in_array,
    merchantman,
    trireme,
)
from tests.rules.table import island, refusal

TOWED = ["quinquereme", "bireme", "merchantman"]


def in_file(tower="trireme", towed=1, heading=0, at=(20, 15), **more):
    ships = in_array("column", [tower, *TOWED[:towed]], heading, 0.005, at)
    return galleys(**ships, **more)


def in_tow(tower="trireme", towed=1, **more):
    battle = in_file(tower, towed, **more)
    battle.play(f"A1 tow A{towed + 1}")
    return battle


def tows(battle):
    return [tow.ships for tow in battle.table.tows]


def test_15_1_she_tows_a_ship_that_touches_her_stern():
    battle = in_file()
    battle["A2"].swiped = 2
    report = battle.play("A1 tow A2, ahead 2")
    assert report.says("tow") == "A1 takes A2 in tow." and battle.is_at("A2", 20, 15.345)
    view = battle.view(None)
    assert [mark.kind for mark in scene_of(battle.ruleset, view).marks] == ["tow"]
    assert "towing A2" in battle.ruleset.condition(view, "A1")
    assert "A2 is in tow of A1" in refusal(battle, "A2 ahead 1")


def test_15_1_a_ship_at_her_side_is_not_at_her_stern_and_a_merchantman_cannot_tow():
    battle = galleys(A1=trireme(at=(10, 10)), A2=merchantman(at=(10.6, 10)))
    assert "must be touching the stern" in refusal(battle, "A1 tow A2, ahead 1")
    assert refusal(battle, "A2 tow A1") == "A2 is a merchantman: only oared ships can tow."


@pytest.mark.parametrize(
    ("tower", "towed", "speed"),
    [
        ("bireme", 1, 3.5),
        ("trireme", 1, 4),
        ("trireme", 2, 3),
        ("quadrireme", 1, 5),
        ("quadrireme", 2, 4),
        ("quinquereme", 1, 4),
        ("quinquereme", 2, 3),
        ("quinquereme", 3, 2),
    ],
)
def test_15_2_a_tow_slows_her_as_the_table_says(tower, towed, speed):
    battle = in_tow(tower, towed, heading=37.3)
    ends = {code: battle[code].pose.ahead(speed) for code in tows(battle)[0]}
    assert f"has {speed} inches with {towed} ship" in refusal(battle, f"A1 ahead {speed + 0.1}")
    battle.play("A1 ahead full")
    assert len(ends) == towed + 1 and all(battle.is_at(code, *end) for code, end in ends.items())


@pytest.mark.parametrize(("heading", "way", "angle"), [(0, "port", -90), (211.7, "starboard", 90)])
@pytest.mark.parametrize(("tower", "towed"), [("bireme", 1), ("trireme", 2), ("quinquereme", 3)])
def test_15_3_a_turn_of_90_takes_a_turn_for_each_ship(tower, towed, heading, way, angle):
    battle = in_tow(tower, towed, heading=heading)
    report = battle.play(f"A1 {way} 90")
    for _ in range(towed):
        assert "is turning her tow" in report.says("tow")
        assert "still turning" in refusal(battle, "A1 ahead 1")
        report = battle.play()
    assert report.says("tow") == "A1 has brought her tow round."
    assert battle.is_at("A1", 20, 15, heading + angle)
    for code in tows(battle)[0][1:]:
        forward, aside = relative(battle["A1"].pose, battle[code].pose.point)
        assert forward < 0 and abs(aside) < 0.02
        assert abs(turn_between(battle[code].pose.heading, heading + angle)) < 0.01
    assert not battle.play("A1 ahead full").of("bump")


@pytest.mark.parametrize("order", ["port 45", "port 90, ahead 1", "back 1", "port 180"])
def test_15_3_no_other_move_is_allowed(order):
    assert "90°" in refusal(in_tow(), f"A1 {order}")


@pytest.mark.parametrize(("tower", "most"), [("bireme", 1), ("trireme", 2), ("quadrireme", 2)])
def test_15_3_no_class_tows_more_than_it_has_a_speed_for(tower, most):
    assert f"can tow {most} ship" in refusal(in_file(tower, most + 1), f"A1 tow A{most + 2}")


def test_15_4_a_tow_cannot_ram_and_stops_as_one():
    battle = in_tow(B1=trireme(at=(20, 18), heading=90))
    assert refusal(battle, "A1 ram B1") == "A1 cannot ram while in a tow. Try `A1 cast off`."
    report = battle.play("A1 ahead full")
    assert not report.of("ram") and battle.is_at("A1", 20, 17) and battle.gap("A1", "A2") < 0.01


@pytest.mark.parametrize(("code", "left"), [("A1", []), ("A2", []), ("A3", [["A1", "A2"]])])
def test_15_4_it_parts_at_a_ship_that_casts_off(code, left):
    battle = in_tow(towed=2)
    assert battle.play(f"{code} cast off").says("tow") == f"{code} casts off the tow."
    assert tows(battle) == left


def test_15_4_she_may_cast_off_and_row_away_at_once():
    battle = in_tow()
    assert "Try `A1 cast off, ahead 6`" in refusal(battle, "A1 cast off, ahead 7")
    battle.play("A1 cast off, ahead 6")
    assert battle.is_at("A1", 20, 21) and battle.is_at("A2", 20, 13.345)


def test_15_4_it_parts_when_rammed_even_harmlessly():
    battle = in_tow(towed=2, B1=trireme(at=(16, 11.84), heading=90))
    report = battle.play("", "B1 ahead 6", dice={"ram": [1]})
    assert report.says("tow") == "The tow parts as A3 is rammed." and tows(battle) == [["A1", "A2"]]


def test_15_4_it_parts_at_a_ship_that_is_lost():
    battle = in_tow(towed=2)
    battle["A2"].fire = Blaze(caught=0, failures=2)
    battle.play()
    assert battle["A2"].fate == "sunk" and not tows(battle)


def test_15_4_it_parts_at_a_ship_that_fouls_as_she_swings():
    battle = in_tow(land=[island(21.2, 12, 24, 14)])
    battle.play("A1 port 90")
    assert "fouls as she swings round" in battle.play().says("tow") and not tows(battle)


def test_15_4_it_cannot_move_while_any_ship_in_it_is_grappled():
    battle = in_tow(B1=trireme(at=(20.9, 13)))
    battle.play("", "B1 grapple A2", dice={"grapple": [4]})
    assert "is towing A2, which is grappled to B1" in refusal(battle, "A1 ahead 1")


@pytest.mark.parametrize("heading", [270, 208, 0, 100])
def test_15_5_a_tow_leaves_with_its_tower(heading):
    battle = in_tow(heading=heading, at=(9, 12))
    reports = carry_out(battle, "A1 withdraw")
    assert reports[-1].says("withdraw", "A2") == "A2 is towed out of the battle."
    assert battle["A1"].fate == battle["A2"].fate == "withdrawn"


@pytest.mark.parametrize("heading", [0, 77, 164, 250])
def test_15_6_she_backs_up_to_the_first_and_a_second_comes_to_the_tow(heading):
    battle = galleys(
        A1=trireme(at=(16, 12), heading=20),
        A2=trireme(at=(19, 15), heading=heading, swiped=2),
        A3=bireme(at=(23, 18), heading=130),
    )
    assert len(carry_out(battle, "A1 tow A2")) <= 3 and tows(battle) == [["A1", "A2"]]
    tower = battle["A1"].pose
    assert len(carry_out(battle, "A1 tow A3")) <= 4 and tows(battle) == [["A1", "A2", "A3"]]
    start = battle["A3"].pose.point
    battle.play("A1 ahead full")
    assert battle.is_at("A1", *tower.ahead(3))
    assert math.dist(start, battle["A3"].pose.point) == pytest.approx(3, abs=0.01)


def test_15_1_a_ship_is_taken_and_then_towed_home():
    battle = galleys(A1=trireme(at=(10, 10), heading=270), B1=bireme(at=(10, 10.86), crew=1))
    assert "B1 is an enemy ship" in refusal(battle, "A1 tow B1")
    battle.play("A1 grapple B1", otherwise=4)
    assert "do=tow B1" in [each.choice for each in offered(battle, "A1", "ship/B1").values()]
    assert "have her in tow" in battle.preview("A1 tow B1").briefings[0].outlook[0]
    assert carry_out(battle, "A1 tow B1")[-1].says("tow") == "A1 takes B1 in tow."
    assert battle.ruleset.condition(battle.view(None), "B1").endswith("taken on turn 1, in tow")
    start = battle["B1"].pose.point
    battle.play("A1 ahead full")
    assert math.dist(start, battle["B1"].pose.point) == pytest.approx(4, abs=0.01)
    carry_out(battle, "A1 withdraw")
    assert (battle["A1"].fate, battle["B1"].fate) == ("withdrawn", "taken") and not tows(battle)
    assert battle.score("A") == 4


def test_15_1_a_second_ship_may_touch_the_towers_own_stern():
    quarters = {"A2": bireme(at=(19.7, 13.755)), "A3": bireme(at=(20.3, 13.755))}
    battle = galleys(A1=trireme(at=(20, 15)), **quarters)
    for code, side in (("A2", 1), ("A3", -1)):
        while battle.gap("A1", code) > 0.008:
            battle[code].pose = battle[code].pose.ahead(0.003)
        assert relative(battle["A1"].pose, battle[code].pose.point)[1] * side < 0
    battle.play("A1 tow A2")
    battle.play("A1 tow A3, ahead full")
    assert tows(battle) == [["A1", "A2", "A3"]] and battle.is_at("A1", 20, 18)


def test_15_6_only_her_captors_tow_a_prize():
    battle = galleys(A1=trireme(at=(10, 10)), A2=trireme(at=(10, 8.5), fate="taken"))
    assert "only her captors can tow her" in refusal(battle, "A1 tow A2")


def test_15_6_a_prize_does_not_row_to_a_tow():
    battle = in_tow(B1=trireme(at=(25, 15), fate="taken"))
    assert battle.play("A1 tow B1").says("lapse").endswith("cannot row to the tow.")


def test_15_6_an_order_to_tow_lapses_when_another_has_her():
    battle = in_file(A3=trireme(at=(30, 15)))
    report = battle.play("A1 tow A2; A3 tow A2")
    assert report.says("lapse").endswith("A2 is in another tow.") and not battle.carried("A")
