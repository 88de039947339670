"""Section 6 of the rules: fire."""

import pytest

from tests.rules.games.medieval.fleet import QUIET, abreast, alone, grappled, longship, waters
from tests.rules.selfplay import admiral
from tests.rules.table import refusal

POTS = {"fittings": ["combustibles"]}
SIPHON = {"fittings": ["siphon"]}


@pytest.mark.parametrize(("face", "alight"), [(5, False), (6, True)])
def test_6_1_combustibles_catch_on_a_six_every_turn(face, alight):
    battle = alone(**POTS)
    battle.play(dice={"self-ignite": [1]})
    battle.play(dice={"self-ignite": [face]})
    assert battle["A1"].burning == alight


@pytest.mark.parametrize("fittings", [["siphon"], ["siphon", "combustibles"]])
def test_6_1_greek_fire_does_not(fittings):
    assert not alone(fittings=fittings).play(otherwise=6).of("self-ignite")


def test_6_2_dumping_comes_before_the_roll_and_is_for_good():
    battle = alone(**POTS)
    report = battle.play("A1 dump", otherwise=6)
    assert report.of("dump") and not battle["A1"].burning
    assert refusal(battle, "A1 burn B1") == "A1 has no combustibles to shoot. Try `A1 fire B1`."


@pytest.mark.parametrize(
    ("dice", "alight"),
    [
        ({"to hit": [4]}, False),
        ({"to hit": [5], "ignite": [5]}, False),
        ({"to hit": [5], "ignite": [6]}, True),
    ],
)
@pytest.mark.parametrize(("x", "missile"), [(15, "firebrands"), (16.5, "burning shot")])
def test_6_3_a_burning_missile_must_hit_and_then_roll_a_six(dice, alight, x, missile):
    fittings = ["combustibles"] + ["artillery"] * (missile == "burning shot")
    battle = waters(
        A1=longship(at=(10, 10), heading=90, fittings=fittings), B1=longship(at=(x, 10))
    )
    assert missile in battle.play("A1 burn B1", QUIET, dice=dice).says("shot")
    assert battle["B1"].burning == alight


@pytest.mark.parametrize(
    ("gap", "order", "fire"),
    [
        (1, "", True),
        (1, "A1 fire plain", False),
        (1, "A1 always fire plain, fire B1", False),
        (0.005, "", False),
        (0.005, "A1 burn", True),
    ],
)
def test_6_4_fire_is_shot_when_it_is_safe_and_kills_as_usual(gap, order, fire):
    report = abreast(POTS, gap=gap).play(order, QUIET, dice={"to hit": [4]})
    assert ("firebrands" in report.says("shot")) == fire
    assert "She loses 1 crew" in report.says("shot")


@pytest.mark.parametrize(("gap", "alight"), [(0.005, True), (0.05, False)])
def test_6_5_greek_fire_needs_only_contact(gap, alight):
    battle = abreast(SIPHON, gap=gap)
    battle.play()
    assert battle["B1"].burning == alight


@pytest.mark.parametrize(("order", "burnt"), [("", 2), ("A1 never use greek fire", 0)])
def test_6_6_it_burns_every_enemy_in_contact_unless_held_back(order, burnt):
    battle = abreast(SIPHON, B2=longship(at=(9.545, 10)))
    assert len(battle.play(order).of("siphon")) == burnt
    assert not battle.play().of("siphon")
    assert len(battle.play("A1 always use greek fire").of("siphon")) == 2 - burnt


@pytest.mark.parametrize(
    ("state", "turns"), [({}, 8), ({"crew": 12, "lost": {"bow": 7, "port": 4}}, 4)]
)
def test_6_7_turns_afloat_are_a_die_with_crew_and_damage(state, turns):
    battle = alone(**POTS, **state)
    report = battle.play("", dice={"self-ignite": [6], "burning": [3]})
    assert report.says("burn").endswith(f"She stays afloat for {turns} more turns.")
    for _ in range(turns):
        assert battle["A1"].in_play
        battle.play()
    assert battle["A1"].fate == "sunk"


def test_6_8_each_sector_counts_by_itself_and_the_least_is_nothing():
    dice = {"self-ignite": [6], "burning": [2]}
    scratched = alone(**POTS, crew=9, lost={"bow": 4, "stern": 4, "mast": 10})
    assert scratched.play(dice=dice).one("burn").outcome == {"turns": 1}
    wreck = alone(**POTS, crew=4, lost={"bow": 9, "port": 5, "mast": 10})
    assert wreck.play(dice=dice).one("burn").outcome == {"turns": 0}
    assert wreck["A1"].fate == "sunk"


def test_6_9_a_burning_ship_takes_no_offensive_action():
    battle = abreast({"burns_out": 9, "fittings": ["tops", "siphon"]})
    for order in ("fire B1", "ram B1", "board B1", "attack B1", "grapple", "drop rocks"):
        assert refusal(battle, f"A1 {order}") == "A1 is burning, and can take no offensive action."
    report = battle.play("A1 always grapple", otherwise=6)
    assert {event.kind for event in report if event.ship == "A1"} <= {"drift", "move"}
    assert battle["A1"].burning


@pytest.mark.parametrize(("options", "x"), [({}, 11), ({"burning_drift": "upwind"}, 9)])
def test_6_10_she_drifts_an_inch(options, x):
    battle = alone(burns_out=9, options=options)
    assert "can only drift" in refusal(battle, "A1 ahead 1")
    battle.play()
    assert battle.is_at("A1", x, 10, 0)


@pytest.mark.parametrize(("face", "alight"), [(3, False), (4, True)])
@pytest.mark.parametrize("other", ["A2", "B1"])
def test_6_11_a_collision_spreads_it_on_a_four_and_does_its_damage(face, alight, other):
    battle = waters(A1=longship(at=(10, 10), burns_out=9), **{other: longship(at=(11, 10))})
    battle.play(dice={"spread": [face], "collision": [5, 5]})
    assert battle[other].burning == alight
    assert (battle["A1"].lost, battle[other].lost) == ({"starboard": 3}, {"port": 3})
    assert not battle.play(otherwise=5).of("spread")


def test_6_12_it_spreads_to_ships_in_contact_as_it_breaks_out_but_not_to_the_siphon():
    battle = abreast(SIPHON, B2=longship(at=(10.91, 10)), B3=longship(at=(11.365, 10)))
    report = battle.play(dice={"B2 spread": [4], "B3 spread": [3]}, otherwise=1)
    assert [(e.ship, e.target) for e in report.of("spread")] == [("B1", "B2"), ("B2", "B3")]
    assert [battle[code].burning for code in ("A1", "B1", "B2", "B3")] == [False, True, True, False]


def test_6_11_a_hulk_that_drifts_onto_a_boarder_collides_with_her():
    battle = abreast(theirs={"aground": 1}, B2=longship(at=(9, 10), burns_out=9))
    assert battle.play("A1 board B1").of("spread")


def test_6_6_burning_shot_does_its_ordinary_damage():
    fittings = ["combustibles", "artillery"]
    battle = waters(
        A1=longship(at=(10, 10), heading=90, fittings=fittings), B1=longship(at=(16, 10))
    )
    battle.play(dice={"to hit": [5], "damage": [3], "ignite": [6]})
    assert battle["B1"].burning and battle["B1"].lost == {"port": 3}


def test_6_3_the_house_roll_to_hit_is_not_cited_as_the_source():
    assert abreast(POTS, gap=1).play("A1 burn", QUIET).one("shot").rule == "5.1"


# She risks a sixth of her 4 points a turn, and close firebrands light one target in twelve.
@pytest.mark.parametrize(
    ("theirs", "x", "burns"), [(SIPHON, 18, True), (SIPHON, 30, False), ({}, 18, False)]
)
def test_the_admiral_keeps_his_pots_only_for_a_shot_that_pays(theirs, x, burns):
    battle = waters(A1=longship(at=(10, 10), heading=90, **POTS), B1=longship(at=(x, 10), **theirs))
    report = battle.play(admiral(battle, "A"))
    assert bool(report.of("dump")) != burns
    assert any("firebrands" in shot.text for shot in report.of("shot", "A1")) == burns


def test_6_2_a_ship_with_no_crew_may_dump_too():
    battle = alone(crew=0, **POTS)
    assert battle.play("A1 dump", otherwise=6).of("dump") and not battle["A1"].burning


@pytest.mark.parametrize("plight", [{"founders": 5}, {"fleeing": True}, {"crew": 0}])
def test_6_5_contact_is_all_that_it_needs_of_a_ship_that_is_not_burning(plight):
    battle = grappled(SIPHON | plight)
    assert "whose Greek fire cannot miss" in str(battle.preview(side="B").briefings[0].warnings)
    assert battle.play().one("siphon").target == "B1" and battle["B1"].burning


def test_6_9_a_burning_ship_does_not_use_her_siphon():
    assert not grappled(SIPHON | {"burns_out": 5}).play().of("siphon")


def test_6_11_a_hulk_that_drifts_down_on_a_ship_sent_to_board_her_collides():
    # With both sides crippled, the other cannot row to meet her.
    crippled = {"lost": {"port": 5, "starboard": 5}, "sail": False, "attacks": (0,)}
    battle = abreast({"burns_out": 5}, crippled, gap=0.5)
    report = battle.play("", "B1 board A1", dice={"spread": [4]})
    assert len(report.of("collision")) == 2 and battle["B1"].burning
