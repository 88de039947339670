"""Section 5 of the rules: missiles and rocks."""

import pytest

from rules.games.medieval.display.menus import MedievalMenus
from rules.orders.language import FIRE
from tests.rules.games.medieval.fleet import (
    QUIET,
    abreast,
    cog,
    crossing,
    grappled,
    longship,
    under_a_cog,
    waters,
)
from tests.rules.table import island, refusal

GUN = {"fittings": ["artillery"]}


@pytest.mark.parametrize(
    ("gap", "fittings", "face", "killed"),
    [
        (2, (), 3, 0),
        (2, (), 4, 1),
        (2.1, (), 4, 0),
        (4, (), 5, 1),
        (4, (), 6, 2),
        (4.1, (), 6, 0),
        (4, ["castles"], 4, 1),
        (4, ["castles"], 5, 1),
    ],
)
def test_5_1_bows(gap, fittings, face, killed):
    battle = abreast({"fittings": fittings}, gap=gap)
    battle.play("", QUIET, otherwise=face)
    assert battle["B1"].crew == 25 - killed


def bombarding(gap, heading=90):
    return waters(
        A1=longship(at=(10, 10), heading=heading, **GUN), B1=longship(at=(11.025 + gap, 10))
    )


@pytest.mark.parametrize(
    ("gap", "face", "lost"),
    [(3, 4, {"port": 4}), (3.1, 4, {}), (6, 5, {"port": 5}), (6, 6, {"mast": 6}), (6.1, 6, {})],
)
def test_5_2_artillery_strikes_the_facing_sector_or_on_a_six_the_mast(gap, face, lost):
    battle = bombarding(gap)
    battle.play("", QUIET, otherwise=face)
    assert battle["B1"].lost == lost


def test_5_2_artillery_shoots_only_ahead():
    assert bombarding(5, heading=45).play().of("shot")
    assert "no clear shot ahead" in bombarding(5, heading=44).play("A1 fire B1").says("lapse")


def test_5_3_the_named_target_then_the_nearest_and_never_across_land_or_a_friend():
    def target(order="", first=None, **setting):
        battle = waters(
            A1=longship(at=(10, 10)),
            B1=longship(at=(12, 10), **first or {}),
            B2=longship(at=(7, 10)),
            **setting,
        )
        return [shot.target for shot in battle.play(order, QUIET).of("shot", "A1")]

    assert target() == ["B1"]
    assert target("A1 fire B2") == ["B2"]
    assert target(first={"founders": 5}) == ["B2"]
    assert target(land=[island(10.8, 5, 11.2, 15)]) == ["B2"]
    assert target(A2=longship(at=(11, 10))) == ["B2"]
    assert target("A1 hold fire") == target("A1 always hold fire") == []


def test_5_4_a_higher_ship_drops_rocks():
    battle = under_a_cog()
    report = battle.play(dice={"rocks": [4]})
    assert report.says("rocks") == "A1 drops rocks on B1: 4. Her starboard side loses 4 points."
    assert "no higher than A1" in refusal(battle, "B1 drop rocks on A1", "B")


@pytest.mark.parametrize(("heading", "lost"), [(270, {"bow": 2}), (90, {"stern": 2})])
def test_5_4_bardi_take_two_off_at_the_ends_only(heading, lost):
    battle = waters(
        A1=cog(at=(10, 10), heading=90),
        B1=longship(at=(11.555, 10), heading=heading, fittings=["bardi"]),
    )
    battle.play(dice={"rocks": [4]})
    assert battle["B1"].lost == lost
    amidships = under_a_cog(theirs={"fittings": ["bardi"]})
    amidships.play(dice={"rocks": [4]})
    assert amidships["B1"].lost == {"starboard": 4}


def test_5_5_tops_are_enough_and_rocks_fall_once_a_turn():
    battle = under_a_cog(theirs={"fittings": ["tops"]}, B2=longship(at=(10, 9.395), heading=90))
    report = battle.play()
    assert [len(report.of("rocks", code)) for code in ("A1", "B1", "B2")] == [1, 1, 0]
    assert battle["A1"].lost == {"port": 1}
    assert not crossing({"fittings": ["tops"]}).play().of("rocks")


@pytest.mark.parametrize(
    ("lost", "order", "drops"),
    [
        (3, "", True),
        (4, "", False),
        (4, "A1 drop rocks", True),
        (4, "A1 always drop rocks", True),
        (4, "A1 always drop rocks if safe", False),
        (4, "A1 attack B1", True),
        (4, "A1 attack B1, always drop rocks if safe", False),
        (4, "A1 board B1", False),
        (0, "A1 never drop rocks", False),
        (0, "A1 hold fire", False),
    ],
)
def test_5_6_unasked_she_will_not_risk_holing_a_grappled_ship(lost, order, drops):
    battle = grappled({"fittings": ["tops"]}, {"lost": {"port": lost}})
    assert bool(battle.play(order).of("rocks")) == drops


def test_5_6_a_captain_does_not_risk_his_ship_to_hole_a_cheap_one():
    battle = grappled({"fittings": ["tops"], "points": 7}, {"lost": {"port": 4}})
    assert not battle.play("A1 attack B1").of("rocks")


@pytest.mark.parametrize("plight", [{"founders": 5}, {"fleeing": True}])
def test_5_4_the_crew_of_a_sinking_or_fleeing_ship_may_drop_rocks(plight):
    battle = under_a_cog(plight, grapples=[("A1", "B1")])
    battle.play("A1 drop rocks B1", dice={"rocks": [4]})
    assert battle["B1"].lost == {"starboard": 4}


@pytest.mark.parametrize(
    ("gap", "told"), [(2.008, "2, bows hit 50%"), (2.04, "2.04, bows hit 33%")]
)
def test_5_1_a_range_is_not_rounded_into_another_band(gap, told):
    battle = abreast(gap=gap)
    assert MedievalMenus(battle.view("A")).odds("A1", FIRE, "B1") == f"at range {told}"
    needs = 4 if "50%" in told else 5
    assert f"needing {needs}" in battle.play("A1 fire B1").says("shot", "A1")
