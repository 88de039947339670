"""The tape and the protractor."""

import pytest

from rules.battle.display.measure import measure
from rules.errors import Refusal
from tests.rules.battle.touching import offered
from tests.rules.games.ancient.fleet import galleys, trireme
from tests.rules.table import island

BATTLE = galleys(
    A1=trireme(at=(10, 10), name="Argo"),
    B1=trireme(at=(14, 10), name="Tanit"),
    B2=trireme(at=(9.5, 10), name="Medea"),
    B3=trireme(at=(20, 20), name="Wreck", fate="sunk"),
    land=[island(8, 15, 12, 16)],
)


def measured(start, end):
    return measure(BATTLE.ruleset, BATTLE.view(None), start, end)


@pytest.mark.parametrize(
    ("start", "end", "told"),
    [
        ("argo", "B1", "A1 Argo to B1 Tanit: 3.5 inches, bearing 090°, 90° to starboard."),
        ("A1", "B2", "A1 Argo to B2 Medea: touching, bearing 270°, 90° to port."),
        (
            "A1",
            "(10, 20)",
            "A1 Argo to 10,20: 9.25 inches, bearing 000°, dead ahead. Land lies between.",
        ),
        ("1,1", "4 5", "1,1 to 4,5: 5 inches, bearing 037°."),
        ("A1", "10,10", "A1 Argo to 10,10: touching."),
    ],
)
def test_range_bearing_and_the_turn_needed(start, end, told):
    assert measured(start, end) == told


@pytest.mark.parametrize(
    ("end", "why"),
    [
        ("Argo", "the same"),
        ("B3", "is sunk"),
        ("41,1", "off the table"),
        ("Tannit", "Did you mean"),
        ("", "no ship"),
    ],
)
def test_what_cannot_be_measured_is_refused(end, why):
    with pytest.raises(Refusal, match=why):
        measured("A1", end)


@pytest.mark.parametrize(
    ("gap", "told", "shoots"),
    [(1.008, "1 inch", True), (1.012, "1.01 inches", False), (1.04, "1.04 inches", False)],
)
def test_a_range_is_told_on_the_side_of_the_limit_that_it_counts_as(gap, told, shoots):
    battle = galleys(A1=trireme(at=(10, 10)), B1=trireme(at=(10.5 + gap, 10)))
    assert f": {told}," in measure(battle.ruleset, battle.view(None), "A1", "B1")
    assert any(label.endswith(f"· {told}") for label in offered(battle, "A1", "ship/B1"))
    assert bool(battle.play("A1 fire B1").of("shot", "A1")) == shoots


def test_scores_that_differ_are_not_told_as_equal():
    lost = {"A1": trireme(at=(9, 9), points=4.2), "B1": trireme(at=(20, 9), points=4.25)}
    battle = galleys(**lost, options={"limit": 1})
    battle["A1"].fate = battle["B1"].fate = "sunk"
    assert battle.play().says("victory").endswith("wins on points, 4.25 to 4.2.")
