"""Section 6 of the rules: grappling and melee."""

import pytest

from rules.errors import Refusal
from tests.rules.games.ancient.fleet import galleys, merchantman, quinquereme, trireme
from tests.rules.table import refusal


def abreast(gap=0.2, **target):
    return galleys(A1=trireme(at=(10, 10)), B1=trireme(at=(10.5 + gap, 10), **target))


def grappled(ours=20, theirs=20):
    return galleys(
        A1=trireme(at=(10, 10), crew=ours),
        B1=trireme(at=(10.6, 10), crew=theirs),
        grapples=[("A1", "B1")],
    )


def outflanked(ours=50, first=20, second=15):
    return galleys(
        A1=quinquereme(at=(10, 10), crew=ours),
        B1=trireme(at=(10.7, 10), crew=first),
        B2=trireme(at=(9.3, 10), crew=second),
        grapples=[("A1", "B1"), ("A1", "B2")],
    )


@pytest.mark.parametrize(("face", "told"), [(3, "fails to grapple"), (4, "grapples")])
@pytest.mark.parametrize("order", ["grapple B1", "grapple", "board B1", "always grapple"])
def test_6_1_grapnels_hold_on_a_four(order, face, told):
    battle = abreast()
    report = battle.play(f"A1 {order}", dice={"grapple": [face]})
    assert report.says("grapple") == f"A1 {told} B1: {face}."
    assert battle.table.grapples == [("A1", "B1")] * (face == 4)


@pytest.mark.parametrize(("gap", "throws"), [(0.4, 1), (0.42, 0)])
def test_6_1_grapnels_reach_four_tenths(gap, throws):
    assert len(abreast(gap).play("A1 grapple B1").of("grapple")) == throws


def test_6_1_an_immobile_ship_is_grappled_without_a_roll():
    battle = abreast(disabled=1)
    assert battle.play("A1 grapple B1").one("grapple").rolls == ()
    assert battle.table.grapples


def test_6_1_nobody_grapples_unasked_or_without_crew():
    battle = abreast(0, crew=0)
    assert "no crew left" in refusal(battle, "B1 grapple A1", "B")
    assert not battle.play("", "B1 always grapple").of("grapple")


def test_6_1_she_throws_at_one_enemy_only():
    battle = galleys(A1=trireme(at=(10, 10)), B1=trireme(at=(10.8, 10)), B2=trireme(at=(9.4, 10)))
    assert battle.play("A1 always grapple").one("grapple").target == "B2"


def test_6_2_grappled_ships_cannot_move():
    battle = grappled()
    assert refusal(battle, "A1 back 1") == "A1 is grappled to B1, and cannot move. Try `A1 cut`."
    assert not battle.play("A1 withdraw", "B1 to 20,20").of("move")


@pytest.mark.parametrize(("face", "told"), [(3, "fails to cut"), (4, "cuts")])
def test_6_3_a_four_cuts_her_loose_before_the_melee(face, told):
    battle = grappled()
    report = battle.play("A1 cut", "B1 board A1", dice={"cut": [face]})
    assert report.says("cut") == f"A1 {told} loose from B1: {face}."
    assert bool(battle.table.grapples) == bool(report.of("melee")) == (face == 3)


def test_6_3_she_rolls_for_each_enemy_holding_her():
    battle = outflanked()
    battle.play("A1 cut", "all never cut", dice={"cut": [4, 3]})
    assert battle.table.grapples == [("A1", "B2")]


def test_6_3_she_cannot_cut_in_the_turn_that_she_is_grappled():
    battle = abreast()
    assert "is not grappled" in refusal(battle, "B1 cut", "B")
    report = battle.play("A1 grapple", "B1 always cut grapnels", dice={"grapple": [4]})
    assert not report.of("cut") and battle.play().of("cut", "B1")


@pytest.mark.parametrize(
    ("crew", "order", "tries"),
    [
        (20, "", False),
        (19, "", True),
        (19, "A1 attack B1", True),
        (19, "A1 board B1", False),
        (19, "A1 board B1, cut", True),
        (19, "A1 never cut", False),
        (20, "A1 always cut grapnels", True),
        (20, "A1 cut if outnumbered", False),
    ],
)
def test_6_3_unless_told_otherwise_she_cuts_when_outnumbered(crew, order, tries):
    assert bool(grappled(crew).play(order).of("cut", "A1")) == tries


def test_6_3_friends_in_the_same_fight_count():
    assert [cut.ship for cut in outflanked(ours=34).play().of("cut")] == ["A1", "A1"]


def test_6_4_a_corvus_holds_on_two_and_adds_two_to_the_first_round_only():
    battle = galleys(
        A1=quinquereme(at=(10, 10), fittings=["corvus"]), B1=quinquereme(at=(10.8, 10))
    )
    assert "fails" in battle.play("A1 grapple", dice={"grapple": [1]}).says("grapple")
    report = battle.play("A1 grapple", dice={"grapple": [2]})
    assert report.says("grapple") == "A1 drops her corvus on B1: 2."
    assert [e.outcome["casualties"] for e in report.of("strike", "A1")] == [1 + 5 + 2, 1 + 4]
    assert [e.outcome["casualties"] for e in battle.play().of("strike", "A1")] == [1 + 3, 1 + 3]


def test_6_4_only_a_quinquereme_carries_one():
    with pytest.raises(Refusal, match=r"only a quinquereme.* may carry a corvus"):
        galleys(A1=trireme(at=(10, 10), fittings=["corvus"]))


def test_6_5_two_rounds_of_a_die_and_one_for_each_full_ten():
    battle = grappled(20, 19)
    report = battle.play(dice={"A1 melee": [6, 3], "B1 melee": [2, 4]})
    # The first round kills 6 + 2 and 2 + 1, leaving 17 and 11. The second, 3 + 1 and 4 + 1.
    assert (battle["A1"].crew, battle["B1"].crew) == (12, 7)
    assert report.says("melee") == "Hand to hand: A1 loses 8 (12 left) and B1 loses 12 (7 left)."


@pytest.mark.parametrize(("order", "target"), [("", "B2"), ("A1 board B1", "B1")])
def test_6_6_she_strikes_her_quarry_or_else_the_weakest(order, target):
    report = outflanked().play(order)
    assert [each.target for each in report.of("strike", "A1")] == [target, target]
    assert len(report.of("strike")) == 6


def test_6_6_the_ship_under_her_corvus_comes_first():
    battle = galleys(
        A1=quinquereme(at=(10, 10), fittings=["corvus"]),
        B1=trireme(at=(10.7, 10)),
        B2=trireme(at=(9.3, 10), crew=5),
        grapples=[("A1", "B2")],
    )
    report = battle.play("A1 board B2, grapple B1", dice={"grapple": [2]})
    assert report.of("strike", "A1")[0].target == "B1"


def test_6_7_an_emptied_ship_is_taken_and_lies_where_she_is():
    battle = grappled(20, 3)
    report = battle.play()
    assert report.says("capture") == "A1 takes B1 as a prize."
    assert len(report.of("strike")) == 2 and not battle.table.grapples
    assert "has been taken" in refusal(battle, "B1 ahead 1", "B")
    assert [event.kind for event in battle.play("A1 ahead 2")] == ["move"]
    assert battle["B1"].on_table and battle.is_at("B1", 10.6, 10)


def test_6_7_a_merchantman_is_taken_without_a_fight():
    battle = galleys(A1=trireme(at=(10, 10)), B1=merchantman(at=(10.8, 10)))
    report = battle.play("A1 grapple", dice={"grapple": [4]})
    assert battle["B1"].fate == "taken" and not report.of("strike")


def test_6_8_two_empty_ships_part_and_neither_is_taken():
    battle = grappled(2, 2)
    report = battle.play(dice={"melee": [2, 2]})
    assert report.says("part").endswith("The grapples drop.")
    assert battle["A1"].in_play and battle["B1"].in_play and not battle.table.grapples


def test_6_8_but_a_third_ship_with_crew_takes_her():
    battle = outflanked(ours=2, first=1, second=20)
    assert battle.play().says("capture") == "B2 takes A1 as a prize."
    assert battle["B1"].in_play and battle["B1"].crew == 0


def test_6_9_crew_cross_to_a_touching_friend_in_time_for_the_melee():
    battle = galleys(
        A1=trireme(at=(9.5, 10)),
        A2=trireme(at=(10, 10), crew=4),
        B1=trireme(at=(10.6, 10)),
        grapples=[("A2", "B1")],
    )
    assert refusal(battle, "A1 transfer 17 to A2") == (
        "A1 has 20 crew, and A2 has room for 16. Try `A1 transfer 16 to A2`."
    )
    report = battle.play("A1 transfer 16 to A2")
    assert report.says("transfer") == "A1 sends 16 crew across to A2."
    assert battle["A1"].crew == 4 and report.of("strike", "A2")[0].outcome["casualties"] == 1 + 2


def test_6_9_none_cross_a_gap():
    battle = galleys(A1=trireme(at=(9.48, 10)), A2=trireme(at=(10, 10), crew=4))
    assert "she is not touching A2" in battle.play("A1 transfer 5 to A2").says("lapse")
    assert battle["A2"].crew == 4


def test_6_9_two_senders_cannot_overfill_her():
    battle = galleys(
        A1=trireme(at=(9.5, 10)), A2=trireme(at=(10, 10), crew=10), A3=trireme(at=(10.5, 10))
    )
    battle.play("A1, A3 transfer 8 to A2")
    assert battle["A2"].crew == 20 and battle["A1"].crew + battle["A3"].crew == 30
