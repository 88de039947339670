"""What the preview tells a player of ancient orders."""

import pytest
import shapely

from tests.rules.games.ancient.fleet import galleys, quinquereme, trireme
from tests.rules.table import island

RAMMER = trireme(at=(10, 10), heading=90)


def briefing(battle, text=""):
    return battle.preview(text).briefings[0]


def test_orders_are_read_back_and_the_track_is_drawn():
    shown = galleys(A1=RAMMER).preview("A1 f2 p90 f1, hold fire")
    assert shown.briefings[0].orders == ("ahead 2, then 90° to port, then ahead 1", "holds fire")
    (plan,) = shown.scene.plans
    assert plan.track == ((10, 10), (12, 10), (12, 11)) and plan.end == (12, 11, 0)


def test_an_intent_that_is_carried_over_is_marked():
    battle = galleys(A1=RAMMER)
    battle.play("A1 to 30,10")
    assert briefing(battle).orders == ("makes for 30,10 (carried over)",)


def test_a_ram_is_given_with_its_odds_and_ends_where_the_turn_will_put_her():
    battle = galleys(A1=RAMMER, B1=trireme(at=(15, 7), way=4))
    shown = battle.preview("A1 ram B1")
    assert shown.briefings[0].outlook[0] == (
        "about an even chance to ram B1 (sinks 33%, immobile 33%); B1 can escape by turning to port"
    )
    assert shown.scene.forecasts[0].end == (15, 11, 0)
    battle.play("A1 ram B1", "B1 ahead 4")
    assert battle["A1"].pose == shown.scene.plans[0].end


@pytest.mark.parametrize("order", ["board B1", "attack B1", "grapple", "always grapple"])
def test_a_boarding_is_given_with_its_odds(order):
    boarder = quinquereme(at=(10, 10), fittings=["corvus"])
    outlook = briefing(galleys(A1=boarder, B1=trireme(at=(10.6, 10))), f"A1 {order}").outlook
    assert outlook[0] == "may shoot at B1 (hits 67%)"
    assert "to board B1 (grapnels hold 83%; 50 crew against 20 take her 100%)" in outlook[1]


@pytest.mark.parametrize(
    ("setting", "order", "warning"),
    [
        ({"A2": trireme(at=(14, 10))}, "ahead 6", "will run into A2 and stop"),
        ({"A2": trireme(at=(14, 10)), "B1": trireme(at=(14, 6), way=6)}, "ahead 6", "may run into"),
        ({"land": [island(13, 8, 15, 12)]}, "ahead 6", "will run into the shore and stop"),
        ({"B1": trireme(at=(11.5, 10))}, "ahead 6", "too short a run to ram"),
        ({"B1": trireme(at=(8, 10))}, "back 3", "runs into B1 and stops if B1 lies still"),
        ({"B1": trireme(at=(10, 6), way=6)}, "hold", "B1 can ram her"),
        ({"B1": trireme(at=(20, 10))}, "fire B1", "unlikely to have a clear shot at B1"),
        ({"A2": trireme(at=(14, 10), crew=1)}, "transfer 5 to A2", "no crew can cross"),
    ],
)
def test_warnings(setting, order, warning):
    found, *_ = briefing(galleys(A1=RAMMER, **setting), f"A1 {order}").warnings
    assert warning in found


def test_a_ship_that_leaves_is_warned_of_the_cost_and_promised_no_shot():
    battle = galleys(A1=trireme(at=(3, 10), heading=270), B1=trireme(at=(1, 11.5)))
    found = briefing(battle, "A1 withdraw")
    assert "counts as half lost" in found.warnings[0] and found.outlook == ()


def test_a_boarder_is_not_warned_that_her_quarry_holds_her():
    battle = galleys(A1=trireme(at=(10, 10)), B1=trireme(at=(10.6, 10)), grapples=[("A1", "B1")])
    assert briefing(battle, "A1 board B1").warnings == ()
    assert "is grappled to B1" in briefing(battle, "A1 withdraw").warnings[0]


def test_a_ship_that_cannot_move_is_likely_to_be_struck_and_has_no_escape():
    battle = galleys(A1=RAMMER, B1=trireme(at=(14, 10), swiped=2))
    assert briefing(battle, "A1 ram B1").outlook[0] == "likely to ram B1 (sinks 50%, immobile 33%)"


def test_the_enemys_reach_is_shaded_when_asked_for():
    battle = galleys(A1=RAMMER, B1=trireme(at=(25, 10)))
    assert not battle.preview().scene.zones
    zones = battle.ruleset.reach(battle.view("A"))
    water = shapely.union_all([shapely.Polygon(zone.outline) for zone in zones])
    # She rows 6 ahead or 3 astern, and shoots 1.
    assert water.contains(shapely.Point(25, 17)) and not water.contains(shapely.Point(25, 3))
