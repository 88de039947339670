import pytest

from rules.amending import amend
from rules.battle.corrections import correct
from rules.errors import Refusal
from tests.rules.ancient.fleet import galleys, trireme
from tests.rules.table import island, scenario


def corrected(battle, text):
    battle.state, events = correct(battle.ruleset, battle.state, battle.book, text)
    return [event.text for event in events]


@pytest.fixture
def battle():
    return galleys(
        A1=trireme(at=(10, 10), name="Sea Horse", crew=9, fire={"caught": 1}),
        B1=trireme(at=(10.5, 10)),
        grapples=[("A1", "B1")],
        land=[island(20, 20, 24, 24)],
    )


def test_a_correction_sets_what_it_names_and_says_so(battle):
    before = battle.state
    news = corrected(battle, "Sea Horse: Crew = 3, fire=none at=5, 12 heading=450; B1 fate=sunk")
    assert (battle["A1"].crew, battle["A1"].fire, battle["A1"].pose) == (3, None, (5, 12, 90))
    assert (battle["B1"].fate, battle.table.grapples) == ("sunk", [])
    assert "crew from 9 to 3" in news[0] and "position from 10,10 to 5,12" in news[0]
    assert before.table.ships["A1"].crew == 9
    corrected(battle, "B1 fate=none")
    assert battle["B1"].in_play and battle["B1"].fate_turn is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Say what to change"),
        ("crew=3", "Begin with the ship"),
        ("A1", "crew (9)"),
        ("A9 crew=3", "no ship called"),
        ("A1 crow=3", "Did you mean crew"),
        ("A1 side=b", "no field called"),
        ("A1 crew=-1", "from 0 to 999"),
        ("A1 crew=many", "valid integer"),
        ("A1 crew=3 crew=4", "twice"),
        ("A1 crew=3 please", "cannot read “please”"),
        ("A1 crew.x=3", "There is no crew.x"),
        ("A1 fittings={B}", "cannot read"),
        ("A1 fittings=laser", "cannot play"),
        ("A1 at=22,22", "on land"),
        ("A1 at=10.5,10", "on top of B1"),
        ("A1 at=99,10", "off the table"),
        ("A1 at=5", "is a point"),
        ("A1 heading=north", "in degrees"),
        ("A1 crew=1 " * 99, "500 characters"),
    ],
)
def test_a_bad_correction_is_refused_with_its_cause(battle, text, cause):
    with pytest.raises(Refusal) as refusal:
        corrected(battle, text)
    assert cause in str(refusal.value)


def test_one_part_of_a_tally_can_be_set_and_the_whole_cleared():
    cog, warship = scenario("medieval")["A1"], scenario("manowar")["A1"]
    holed, changes = amend(cog, "lost.bow=4 burns-out=3")
    assert (holed.lost, holed.burning) == ({"bow": 4}, True)
    assert changes == ["lost.bow from none to 4", "burns-out from none to 3"]
    assert amend(holed, "lost=none burns_out=none")[0] == cog
    assert amend(warship, "damage.2=1")[0].damage[:3] == (0, 1, 0)
