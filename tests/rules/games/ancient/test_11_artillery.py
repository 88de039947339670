"""Section 11 of the rules: bolt throwers and stone throwers."""

import pytest

from rules.errors import Refusal
from tests.rules.games.ancient.fleet import bireme, galleys, quadrireme, quinquereme, trireme
from tests.rules.table import island, refusal


def battery(engine, gap=2, **more):
    gunner = quinquereme(at=(10, 10), fittings=[f"{engine}-thrower"])
    return galleys(A1=gunner, B1=trireme(at=(10.6 + gap, 10)), **more)


def test_11_1_only_the_two_largest_classes_carry_it_and_only_one_piece():
    with pytest.raises(Refusal, match="only a quadrireme or quinquereme may carry a bolt"):
        galleys(A1=trireme(at=(10, 10), fittings=["bolt-thrower"]))
    with pytest.raises(Refusal, match="room for one"):
        galleys(A1=quinquereme(at=(10, 10), fittings=["bolt-thrower", "stone-thrower"]))
    battle = galleys(A1=trireme(at=(10, 10)))
    assert refusal(battle, "A1 fire shot B1").startswith(
        "A1 is a trireme: only a quadrireme or quinquereme carries artillery."
    )
    assert "A2 carries no artillery" in refusal(battle, "A2 artillery B1")


@pytest.mark.parametrize(
    ("kind", "engine", "speed"),
    [(quadrireme, "stone", 4), (quadrireme, "bolt", 5), (quinquereme, "stone", 4)],
)
def test_11_1_a_stone_thrower_slows_only_a_quadrireme(kind, engine, speed):
    battle = galleys(A1=kind(at=(10, 10), fittings=[f"{engine}-thrower"]))
    assert f"has {speed} inches ahead" in refusal(battle, f"A1 ahead {speed + 0.1}")
    battle.play("A1 ahead full")
    assert battle.is_at("A1", 10, 10 + speed)


@pytest.mark.parametrize(("gap", "needs"), [(0, 3), (0.02, 4), (1, 4), (1.02, 5), (2, 5), (3, 6)])
def test_11_2_the_roll_to_hit_goes_by_range_rounded_up(gap, needs):
    for face, hit in ((needs - 1, False), (needs, True)):
        report = battery("bolt", gap).play("A1 hold fire, artillery B1", dice={"A1 to hit": [face]})
        assert report.one("artillery").outcome["hit"] is hit
        assert report.says("artillery").endswith("A miss.") is not hit


@pytest.mark.parametrize(("engine", "gap"), [("bolt", 3.02), ("stone", 2.02)])
def test_11_2_beyond_its_reach_the_order_lapses(engine, gap):
    report = battery(engine, gap).play("A1 artillery B1")
    assert report.says("lapse").endswith("B1 is out of range.") and not report.of("artillery")


def test_11_2_it_shoots_as_well_as_the_deck():
    battle = battery("bolt", 1)
    report = battle.play(dice={"A1 to hit": [4, 4], "casualties": [3]})
    assert report.one("shot", "A1") and battle["B1"].crew == 20 - 5 - 3


def test_11_3_a_bolt_kills_a_die_and_never_harms_the_hull():
    battle = battery("bolt")
    report = battle.play(otherwise=6)
    assert report.says("artillery") == "A1 throws a bolt at B1: 6 −1 range, 6. She loses 6 crew."
    assert battle["B1"].crew == 14 and battle["B1"].in_play and not battle["B1"].immobile


@pytest.mark.parametrize(
    ("face", "result"), [(2, "crew."), (3, "next turn."), (4, "next turn."), (5, "sinking.")]
)
def test_11_3_a_stone_kills_a_die_and_2_and_rolls_for_the_hull(face, result):
    battle = battery("stone")
    report = battle.play(dice={"to hit": [5], "casualties": [3], "ship damage": [face]})
    assert report.says("artillery").endswith(result) and battle["B1"].crew == 15
    assert (battle["B1"].immobile, battle["B1"].fate == "sunk") == (face in (3, 4), face == 5)
    assert report.one("artillery").mark.kind == "stone"
    battle.play()
    assert not battle["B1"].immobile


@pytest.mark.parametrize(
    ("order", "face", "alight"),
    [("fire shot B1", 3, False), ("fire shot", 4, True), ("always fire shot", 4, True)],
)
def test_11_4_fire_shot_does_its_damage_and_adds_2_to_set_her_alight(order, face, alight):
    battle = battery("bolt")
    dice = {"to hit": [5], "casualties": [3], "to catch fire": [face]}
    assert f"{face} +2 fire shot" in battle.play(f"A1 {order}", dice=dice).says("artillery")
    assert battle["B1"].crew == 17 and bool(battle["B1"].fire) is alight


def test_11_4_plain_shot_sets_nothing_alight():
    battle = battery("bolt")
    battle.play("A1 always fire shot, artillery B1", otherwise=6)
    assert battle["B1"].crew == 14 and not battle["B1"].fire


def test_11_5_gunners_take_the_nearest_unless_given_a_target_and_need_crew():
    battle = battery("bolt", B2=trireme(at=(7, 10)))
    assert battle.play().one("artillery").target == "B1"
    assert battle.play("A1 artillery B2").one("artillery").target == "B2"
    assert not battle.play("A1 hold fire").of("artillery")
    battle["A1"].crew = 0
    assert "no crew" in refusal(battle, "A1 artillery B2") and not battle.play().of("artillery")


@pytest.mark.parametrize(
    ("engine", "order", "shots"),
    [("stone", "", 0), ("bolt", "A1 fire shot", 0), ("bolt", "", 1), ("stone", "A1 bombard B1", 1)],
)
def test_11_5_no_stone_or_fire_is_thrown_unasked_at_a_grappled_ship(engine, order, shots):
    battle = battery(engine, A2=bireme(at=(13.2, 10)), grapples=[("A2", "B1")])
    assert len(battle.play(order).of("artillery")) == shots


def test_the_sheet_and_the_preview_tell_of_her_engine():
    battle = battery("stone", 1)
    assert "Her stone thrower reaches 2 inches." in battle.ruleset.sheet(battle.view(None), "A1")
    outlook = battle.preview().briefings[0].outlook
    assert "may throw a stone at B1 (hits 50%, sinks 17%)" in outlook


@pytest.mark.parametrize("order", ["", "A1 artillery B1", "A1 fire B1", "A1 fire shot B1"])
@pytest.mark.parametrize(
    "between", [{"A2": quinquereme(at=(11.2, 10))}, {"land": [island(11, 5, 11.5, 15)]}]
)
def test_11_2_it_needs_only_the_range(between, order):
    engine = quadrireme(at=(10, 10), fittings=["bolt-thrower"])
    battle = galleys(A1=engine, B1=trireme(at=(12.5, 10)), **between)
    assert all(each.startswith("B1 can") for each in battle.preview(order).briefings[0].warnings)
    assert battle.play(order).one("artillery").target == "B1"


def test_11_1_a_stone_thrower_slows_a_quadrireme_astern_too():
    battle = galleys(A1=quadrireme(at=(10, 10), fittings=["stone-thrower"]))
    assert "1 inch astern (2, less 1 for her stone thrower)" in refusal(battle, "A1 back 2")
    battle.play("A1 back full")
    assert battle.is_at("A1", 10, 9)
