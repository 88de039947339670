"""Section 12 of the rules: the dolphin."""

import pytest

from rules.errors import Refusal
from rules.sea.geometry import toward
from tests.rules.games.ancient.fleet import galleys, merchantman, quinquereme, trireme
from tests.rules.table import refusal

BESIDE = trireme(at=(10.6, 10))


def with_dolphin(enemy=BESIDE, crew=50, **more):
    carrier = quinquereme(at=(10, 10), fittings=["dolphin"], crew=crew)
    return galleys(options={"dolphins": True}, A1=carrier, B1=enemy, **more)


def test_12_1_only_a_merchantman_or_a_quinquereme_without_artillery_carries_one():
    with pytest.raises(Refusal, match="only a quinquereme or merchantman may carry a dolphin"):
        galleys(A1=trireme(at=(10, 10), fittings=["dolphin"]))
    with pytest.raises(Refusal, match="room for one"):
        galleys(A1=quinquereme(at=(10, 10), fittings=["dolphin", "bolt-thrower"]))


@pytest.mark.parametrize(
    ("kind", "wind", "inches"),
    [(merchantman, "north", 11), (merchantman, "calm", 0), (quinquereme, "calm", 4)],
)
def test_12_1_it_costs_only_a_merchantman_an_inch(kind, wind, inches):
    options = {"dolphins": True, "sailing": True, "wind": wind}
    battle = galleys(options=options, A1=kind(at=(10, 10), fittings=["dolphin"]))
    battle.open()
    assert f"has {inches} inches" in refusal(battle, "A1 ahead 12")
    battle.play("A1 to 10,29")
    assert battle.is_at("A1", 10, 10 + inches)


@pytest.mark.parametrize(("face", "result"), [(2, "immobile next turn"), (3, "sinking")])
def test_12_2_it_sinks_her_on_3_and_otherwise_stops_her(face, result):
    battle = with_dolphin()
    report = battle.play("A1 drop dolphin B1", dice={"dolphin": [face]})
    assert report.says("dolphin") == f"A1 drops her dolphin on B1: {face}. She is {result}."
    assert (battle["B1"].immobile, battle["B1"].fate) == (
        (False, "sunk") if face > 2 else (True, None)
    )


@pytest.mark.parametrize(
    ("enemy", "grappled", "dropped"),
    [
        (trireme(at=(9.4, 10.5), heading=180), False, True),
        (trireme(at=(10.62, 10)), False, False),
        (trireme(at=(11.1, 10), heading=90), False, False),
        (trireme(at=(10, 11.65)), False, False),
        (trireme(at=(10.95, 10)), True, False),
        (trireme(at=(10.6, 10)), True, True),
        (trireme(at=(10.745, 10), heading=20), False, True),
        (trireme(at=(10.845, 10), heading=45), True, False),
        # Her bow lies against the other's quarter.
        (trireme(at=(10.42, 11.3)), False, False),
    ],
)
def test_12_3_side_by_side_is_touching_amidships_and_about_parallel(enemy, grappled, dropped):
    report = with_dolphin(enemy, grapples=[("A1", "B1")] * grappled).play("A1 drop dolphin B1")
    assert len(report.of("dolphin")) == dropped
    assert dropped or report.says("lapse").endswith("she is not side by side with B1.")


@pytest.mark.parametrize("heading", [0, 73, 160, 291])
def test_12_3_close_with_lays_her_side_by_side(heading):
    battle = with_dolphin(trireme(at=(13, 13), heading=heading))
    reports = [battle.play("A1 close with B1"), battle.play(), battle.play()]
    assert sum(len(report.of("dolphin")) for report in reports) == 1


@pytest.mark.parametrize("order", ["hold fire", "never drop dolphin"])
def test_12_3_she_keeps_it_when_told_to(order):
    battle = with_dolphin()
    assert not battle.play(f"A1 {order}").of("dolphin")
    assert battle.play("A1 drop dolphin").one("dolphin").target == "B1"


@pytest.mark.parametrize("heading", [225, 226, 240, 270, 300, 315])
def test_12_2_it_is_not_dropped_on_a_ship_that_has_rammed_her(heading):
    battle = with_dolphin(trireme(at=toward((10.35, 10), heading, -3), heading=heading))
    report = battle.play("A1 drop dolphin B1", "B1 ahead 4")
    assert "amidships" in report.says("ram") and not report.of("dolphin")


def test_12_2_she_needs_no_fighting_crew_to_drop_it():
    assert with_dolphin(crew=0).play("A1 drop dolphin").one("dolphin").target == "B1"


def test_12_3_it_is_dropped_on_a_friends_quarry_only_when_ordered():
    shared = with_dolphin(A2=trireme(at=(11.2, 10)), grapples=[("A2", "B1")])
    assert not shared.play().of("dolphin")
    assert shared.play("A1 drop dolphin").one("dolphin").target == "B1"


def test_12_4_it_is_dropped_before_grappling_and_is_then_gone():
    battle = with_dolphin()
    assert battle.ruleset.figure(battle.view(None), "A1").fittings == ("dolphin",)
    assert "which is immobile" in battle.play("A1 grapple B1").says("grapple")
    assert refusal(battle, "A1 drop dolphin") == "A1 has no dolphin to drop."
    assert not battle.play().of("dolphin")
