"""Section 7 of the rules: victory."""

import pytest

from tests.rules.games.ancient.fleet import bireme, galleys, trireme
from tests.rules.table import sea

RAMMER = trireme(at=(10, 10), heading=90)
TARGET = trireme(at=(14, 10))


def test_7_1_sunk_ships_score_their_points_prizes_double_and_the_withdrawn_half():
    battle = galleys(
        A1=RAMMER,
        A2=trireme(at=(20, 20)),
        B1=TARGET,
        B2=trireme(at=(20.6, 20), crew=1),
        B3=trireme(at=(37, 10), heading=90),
    )
    battle.play("A1 ram B1", dice={"ram": [5]})
    assert battle.score("A") == 4
    battle.play("A2 grapple B2", dice={"grapple": [4]})
    assert battle.score("A") == 4 + 8
    battle.play("", "B3 withdraw")
    assert (battle.score("A"), battle.score("B")) == (4 + 8 + 2, 0)


def test_7_1_a_prize_that_burns_and_sinks_scores_once():
    battle = galleys(B1=trireme(at=(9, 9), fate="taken", crew=0, fire={"caught": 0, "failures": 2}))
    battle.play()
    assert battle.score("A") == 4


def test_7_2_a_fleet_that_has_lost_exactly_half_fights_on():
    battle = sea("ancient", A1=RAMMER, B1=TARGET, B2=trireme(at=(30, 20)))
    assert not battle.play("A1 ram B1", dice={"ram": [5]}).of("victory")


def test_7_2_a_fleet_breaks_on_losing_more_than_half():
    battle = sea("ancient", A1=RAMMER, B1=TARGET, B2=bireme(at=(30, 20)))
    report = battle.play("A1 ram B1", dice={"ram": [5]})
    assert report.says("victory") == "B breaks and flees. A wins!"
    assert battle.result.winner == "A" and battle.ruleset.owes(battle.state) == {}


def test_7_2_a_prize_counts_once_toward_breaking():
    prize = trireme(at=(10, 10.9), heading=90, crew=0)
    battle = sea("ancient", A1=RAMMER, B1=prize, B2=trireme(at=(30, 20)))
    battle.play("A1 grapple", dice={"grapple": [4]})
    assert battle["B1"].fate == "taken" and battle.result is None


def test_7_2_a_withdrawn_ship_is_half_lost_and_an_empty_sea_is_a_defeat():
    leaving = {f"B{n}": trireme(at=(37, 5 * n), heading=90) for n in (1, 2, 3)}
    battle = sea("ancient", A1=RAMMER, **leaving)
    battle.play("", "B1, B2 withdraw")
    assert battle.result is None
    battle.play("", "B3 withdraw")
    assert battle.result.winner == "A"


@pytest.mark.parametrize(
    ("theirs", "winner", "told"),
    [(bireme, "B", "B wins on points, 2 to 1."), (trireme, None, "The battle is drawn, 2 to 2.")],
)
def test_7_3_when_both_break_the_score_decides(theirs, winner, told):
    battle = sea("ancient", A1=trireme(at=(3, 9), heading=270), B1=theirs(at=(37, 9), heading=90))
    report = battle.play("A1 withdraw", "B1 withdraw")
    assert report.says("victory") == f"Both fleets break. {told}"
    assert battle.result.winner == winner and report.one("victory").rule == "7.3"


@pytest.mark.parametrize(
    ("face", "winner", "told"),
    [(5, "A", "A wins on points, 4 to 0."), (1, None, "The battle is drawn, 0 to 0.")],
)
def test_7_4_after_the_last_turn_the_score_decides(face, winner, told):
    battle = galleys(A1=RAMMER, B1=TARGET, options={"limit": 2})
    assert not battle.play().of("victory")
    report = battle.play("A1 ram B1", dice={"ram": [face]})
    assert report.says("victory") == f"Night falls after turn 2. {told}"
    assert battle.result.winner == winner and report.one("victory").rule == "7.4"


def test_conceding_gives_the_battle_to_the_other_side():
    battle = galleys()
    state, (event,) = battle.ruleset.concede(battle.state, "A")
    assert event.text == "{A} concedes. {B} wins!"
    assert battle.ruleset.result(state).winner == "B" and battle.result is None
