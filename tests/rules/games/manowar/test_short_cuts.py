"""Captains and gunners measure by arithmetic. It must agree with the sea, and with shapes."""

from random import Random

import pytest
import shapely

from rules.games.manowar.captains.moves import Move
from rules.games.manowar.captains.pilot import Pilot
from rules.games.manowar.play.batteries import batteries, sector
from rules.games.manowar.play.drives import held
from rules.games.manowar.play.line_of_fire import Sights
from rules.games.manowar.play.passage import make_way
from tests.rules.games.manowar.test_properties import crowd


@pytest.mark.parametrize("seed", range(3))
def test_a_move_that_a_captain_is_sure_of_is_the_one_that_the_sea_would_make(seed):
    random = Random(seed)
    view, met = crowd(random).view("A"), 0
    for ship in (each for each in view.table.in_play() if not held(each, view.book)):
        pilot = Pilot(view, ship)
        foes = view.table.enemies(ship)
        meetings = [pilot.meeting(each, foe) for foe in foes for each in pilot.approaches(foe)]
        clear = map(pilot.clear, random.sample(pilot.choices((9, 7)).courses[1:], 3))
        moves = [each for each in [*meetings[:4], *clear] if isinstance(each, Move)]
        for voyage in (each.voyage for each in moves):
            true = make_way(view, ship, voyage.course)
            assert (voyage.struck, voyage.passage.way) == (true.struck, true.passage.way)
            assert voyage.passage.pose == pytest.approx(true.passage.pose, abs=0.02)
            assert voyage.run == pytest.approx(true.run, abs=0.02)
            met += bool(voyage.struck)
    assert met


@pytest.mark.parametrize("seed", range(3))
def test_a_line_of_fire_is_clear_and_as_long_as_the_shapes_say(seed):
    view, seen = crowd(Random(seed), 12).view("A"), set()
    table, firing = view.table, view.book.firing
    for ship in table.in_play():
        sights, guns = Sights(view, ship), batteries(ship, view.book)
        lines = [sights.line(each, foe) for each in guns for foe in table.enemies(ship)]
        for line in filter(None, lines):
            seen.add(line.clear)
            if line.first:
                exposed = line.first.shape & sector(ship.pose, line.arc, firing.arc)
                assert line.range == pytest.approx(ship.shape.distance(exposed), abs=0.01)
                assert line.first.shape.distance(shapely.Point(line.end)) < 1e-6
            ruler = shapely.LineString([line.start, line.end])
            others = (each for each in table.in_play() if each not in (ship, line.first))
            assert not any(each.shape.intersects(ruler) for each in others)
    assert seen == {True, False}
