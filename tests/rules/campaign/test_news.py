"""A season told as news, and the look back over a war."""

import re

import pytest

from rules.campaign.battles import Report
from rules.campaign.display import news, review
from rules.campaign.display.news import Chapter
from rules.campaign.game import REPORT
from tests.rules.campaign import selfplay
from tests.rules.campaign.war import Trial, opening


class Told(Trial):
    """A trial that keeps what the public has seen."""

    def __init__(self, **position):
        super().__init__(**position)
        self.chapters = [Chapter(self.board, [])]

    def step(self, orders, faces=()):
        super().step(orders, faces)
        report = Report.model_validate_json(orders[REPORT]) if REPORT in orders else None
        public = [event for event in self.events if event.seen_by(None)]
        self.chapters.append(Chapter(self.board, public, report))
        return self

    def news(self, since=0):
        stories = news.stories(self.book, self.chapters[since:])
        return [" ".join([f"{each.headline.rstrip('.')}.", *each.body]) for each in stories]


def stormed():
    war = Told(owns={"Crown Isle": "B"}, A1="Crown Isle 6", B1="Crown Isle 3", C1="Old Mole 3")
    return war.season(A="A1 blockade Crown Isle").ends("A", Kak="sunk", Kal="taken", faces=[1])


def test_a_battle_is_one_story_from_its_cause_to_the_port_that_falls_and_comes_first():
    battle, landing = stormed().news()
    assert battle == (
        "{A} beats {B} at Crown Isle. {A} comes against the port, 6 ships against 3. "
        "{B} loses Kak (sunk), Kal (taken), Kam (run down in flight). "
        "Then {A} takes Crown Isle from {B}. The port is worth 3 laurels a season."
    )
    assert landing.startswith("{C} takes Old Mole unopposed")


def test_a_siege_is_told_with_what_it_costs_and_when_it_began():
    war = Told(owns={"Crown Isle": "B"}, A1="Crown Isle 4").season(A="A1 blockade Crown Isle")
    assert war.news() == [
        "{A} blockades Crown Isle. That costs {B} 3 laurels a season, "
        "and the port next season unless it is relieved."
    ]
    (fall,) = war.season().news(since=1)
    assert "takes Crown Isle from {B}. It has been blockaded since season 1." in fall


def test_a_betrayal_comes_before_the_battle_that_it_causes_and_is_counted_in_the_laurels():
    war = Told(owns={"Crown Isle": "A"}, gold=9, A1="Glass Sea 2", B1="Glass Sea 2")
    war.step({"A": "offer truce to B\ngive 5 gold to C", "B": "offer truce to A"})
    assert war.news() == ["{A} and {B} make a truce."]
    assert news.pacts(war.board) == ["{A} and {B} have a truce"]
    war.step({"A": "break with B now\noffer alliance to C"}).ends("B")
    betrayal, battle = war.news(since=1)
    assert betrayal == "{A} breaks its truce with {B} without warning, and forfeits 3 laurels."
    assert battle.startswith("{B} beats {A} at Glass Sea. Their fleets close in open water")
    assert next(news.laurels(war.book, war.chapters[1:])).startswith(
        "{A} 3 (+3 ports, -3 betrayal)"
    )
    assert review.politics(war.chapters) == (
        "{A} and {B} make a truce (season 1); {A} betrays {B} (season 2)"
    )


def test_a_siege_that_is_broken_is_told_with_the_battle_and_what_the_leader_pays():
    war = Told(owns={"Crown Isle": "B", "Old Mole": "A"}, A1="Crown Isle 4", B1="Amberhold 4")
    war.season(A="A1 blockade Crown Isle").season(B="B1 sail Crown Isle").ends("B")
    assert war.news(since=1) == [
        "{B} beats {A} at Crown Isle. {B} comes to break the blockade, 4 ships against 4. "
        "No ship is lost. {A} was the leader, and pays 2 laurels to {B}. "
        "Then the blockade of Crown Isle by {A} is lifted. {B} has its 3 laurels a season again."
    ]
    first, second, _ = news.laurels(war.book, war.chapters[1:])
    assert first == "{B} 7 (+3 ports, +2 victory, +2 leader's stake) · on course for 25"
    assert "-2 leader's stake" in second


def test_the_decisive_battle_is_the_winners_best_and_its_ships_are_famous():
    war = stormed().season().season()
    assert review.decisive(war.book, war.chapters).text == (
        "in season 1, {A} beats {B} at Crown Isle. That cost the beaten 3 ships and won a port "
        "that went on to be worth 9 laurels."
    )
    assert [each["A"] for each in review.standings(war.chapters)] == [0, 5, 8, 11]
    assert review.lead(review.standings(war.chapters)) == "{A} in seasons 1 to 3"
    famous = review.famous(war.war)
    assert len(famous) == 3 and any("trireme of {A}, won 1 battle" in line for line in famous)
    assert "Kak, trireme of {B}, fought 1 battle and was sunk at Crown Isle in season 1." in famous


def test_a_war_that_is_won_on_a_tie_says_what_broke_it():
    war = Told(seasons=1, A1="Highmark 2", B1="Amberhold 3").season()
    assert news.ranked(war.board)[0] == "B"
    assert review.tie_break(war.book, war.board) == (
        "Level with {A} and {C}, {B} has as much in ports and the stronger fleet."
    )


@pytest.mark.parametrize("factions", [3, 5])
def test_in_a_whole_war_every_battle_port_and_laurel_is_accounted_for(factions):
    laid, reports = opening(factions=factions), []

    def fight(*battle):
        reports.append(selfplay.guessed(*battle))
        return reports[-1]

    season = [Chapter(laid.state.board, [])]
    for _, war, events in selfplay.play(laid, 1, fight, selfplay.unchecked):
        public = [event for event in events if event.seen_by(None)]
        season.append(Chapter(war.board, public, reports.pop() if reports else None))
        before, after = season[0].board, war.board
        if after.season == before.season:
            continue
        told = [" ".join([s.headline, *s.body]) for s in news.stories(laid.book, season)]
        for battle in after.battles[len(before.battles) :]:
            assert any(line.startswith(news.verdict(battle)) for line in told)
        for port, owner in after.owners.items() - before.owners.items():
            assert any(port in line and f"{{{owner}}}" in line for line in told)
        assert not re.search(r"\b[A-F][0-9]\b| gold(?! a season)| offers ", " ".join(told))
        assert "correction" not in " ".join(news.laurels(laid.book, season))
        season = season[-1:]
    assert after.battles
