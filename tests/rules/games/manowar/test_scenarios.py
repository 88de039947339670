"""The scenarios, the preview and the card, as a player meets them."""

from random import Random

import pytest
import shapely

from rules.games.manowar import RULESET
from tests.rules.games.manowar.fleet import buccaneer, greatship, war
from tests.rules.selfplay import admiral, play_out, random_orders
from tests.rules.table import scenario
from tests.sampling import spread


def test_the_scenarios_from_300_to_1000_points_use_every_race():
    battles = [scenario("manowar", name) for name in RULESET.scenarios]
    points = [
        [sum(s.points for s in each.table.in_play(side)) for side in "AB"] for each in battles
    ]
    assert points == [[300, 300], [750, 750], [800, 750], [1000, 1000]]
    races = {ship.template(each.book).race for each in battles for ship in each.table.in_play()}
    assert races == {each.race for each in battles[0].book.classes.values()}


def test_the_help_examples_are_all_readable():
    problems = scenario("manowar").check("\n".join(text for text, _ in RULESET.examples)).problems
    assert {problem.kind for problem in problems} <= {"illegal"}


@pytest.mark.parametrize("side", spread("AB", 1))
def test_the_admiral_mostly_beats_random_orders(side):
    def winner(seed):
        random, battle = Random(seed), scenario("manowar")

        def player(battle, each):
            return admiral(battle, each) if each == side else random_orders(battle, each, random)

        assert list(play_out(battle, seed, player))
        return battle.result.winner

    assert [winner(seed) for seed in range(1, 5)].count(side) >= 3


def test_the_preview_shades_each_arc_by_band_and_gives_the_line_and_the_odds():
    battle = war(A1=greatship(at=(20, 18)), B1=greatship(at=(26, 18)))
    scene = battle.preview("A1 fire low B1").scene

    def shade(x, y):
        point = shapely.Point(x, y)
        return [z.strength for z in scene.zones if shapely.Polygon(z.outline).contains(point)]

    close, medium, long, beyond = (shade(20.6 + gap, 18) for gap in (2.9, 5.9, 8.9, 9.1))
    assert len(scene.zones) == 12 and close > medium > long > beyond == []
    assert [(mark.at, mark.to) for mark in scene.marks] == [((20.6, 18), (25.4, 18))]
    # 1 - (7/12)^3
    assert "(3 dice, medium range, low): 80% to harm" in battle.briefing("A1 fire low B1")


def test_a_catapult_has_no_close_band():
    assert len(war(A1=buccaneer(at=(20, 18))).preview("A1 hold").scene.zones) == 3 * 2


def test_the_card_shows_numbers_saves_damage_and_fires_with_the_bow_to_the_right():
    battle = war(A1=greatship(at=(20, 18), holes=1)).hurt("A1", alight=["bows"], foremast=1)
    panels = {panel.name: panel for panel in RULESET.card(battle.view("B"), "A1").panels}
    mast, keel = panels["foremast"], panels["below the waterline"]
    assert (mast.number, mast.save, mast.lost, mast.boxes) == ("4", "5+", 1, 2)
    assert (keel.save, keel.lost, keel.boxes) == ("4+", 1, 4)
    assert [name for name, panel in panels.items() if panel.burning] == ["bows"]
    assert panels["bows"].column > panels["stern"].column and mast.row < panels["bows"].row
