"""Rule 4.5."""

import pytest

from rules.campaign.game import REPORT
from rules.campaign.lopsided import likely_cost
from tests.rules.campaign.war import Trial


def met(a, b, *game):
    war = Trial(*game, A1=f"Glass Sea {a}", B1=f"Glass Sea {b}").season()
    return war, likely_cost(war.war, war.book, war.board.battles[0])


def test_4_5_nothing_is_offered_at_less_than_twice_the_strength():
    assert met(4, 7)[1] is None


def test_4_5_trierarch_takes_six_times_the_strength():
    assert [bool(met(1, n, "trierarch", "rammers")[1]) for n in (5, 6)] == [False, True]


@pytest.mark.parametrize(
    ("weak", "strong", "away", "sunk", "taken", "toll"),
    [(1, 2, 0, 1, 0, 0), (3, 7, 1, 1, 1, 0), (4, 8, 1, 2, 1, 1), (10, 20, 2, 4, 4, 2)],
)
def test_4_5_the_cost_is_exactly_what_the_war_takes_in(weak, strong, away, sunk, taken, toll):
    war, cost = met(weak, strong)
    war.step({REPORT: cost.report.model_dump_json()}, faces=[1] * weak)
    assert war.board.battles[0].victors == ["B"] and "settled by agreement" in war.told()
    assert (len(war.names("A")), len(war.war.factions["A"].lost)) == (away, sunk)
    assert len(war.names("B")) == strong + taken - toll
