from itertools import combinations

import pytest
import shapely

from render import palette
from render.map.figures import is_ship
from render.map.frame import frame_for
from render.map.layout import lay_out
from rules.sea.geometry import Pose
from tests.render.games import advance, built, deployed, lines_locked, rank_of, strait
from tests.render.pictures import change, count, near
from tests.render.scenes import plan


def block(heading):
    """Sixteen bases, four of them with no open water on any side."""
    start = Pose(24, 34, heading)
    return strait(*(b for n in range(4) for b in rank_of("A", 4 * n + 1, 4, start.ahead(-4 * n))))


@pytest.mark.parametrize("shown", [deployed(), advance(), lines_locked(), block(0), block(45)])
def test_a_label_covers_no_base_but_its_own(shown):
    layout = lay_out(shown)
    squares = {b.code: shapely.Polygon(layout.frame.hull(b)) for b in shown.figures if is_ship(b)}
    plates = {label.code: shapely.box(*label.box) for label in layout.labels}
    assert plates.keys() == squares.keys()
    for code, plate in plates.items():
        assert plate.distance(squares[code]) < 60
        assert {other for other in squares if plate.intersects(squares[other].buffer(-7))} <= {code}
    assert not any(a.intersection(b).area for a, b in combinations(plates.values(), 2))


def test_bases_are_seen_from_further_off_than_ships():
    lone = strait(built("boats", "A1", 30, 30))
    frame = frame_for(lone)
    assert frame.view.width / frame.scale == pytest.approx(26.7, abs=0.1)


def test_the_whole_of_a_ghost_is_in_view():
    base = built("boats", "A1", 30, 15, 0)
    move = plan(base, 30, 45)
    frame = frame_for(strait(base, plans=(move,)))
    assert all(map(frame.view.grown(-20).holds, frame.hull(base, move.end).tolist()))


def test_a_dark_seam_parts_bases_that_touch():
    assert count(near(advance(), (22, 20), 0.1), palette.INK) > 0


def test_a_base_in_a_line_shows_that_she_is_the_target():
    assert count(near(advance(), (28, 38), 2), palette.ALARM) > 500
    assert count(near(advance(), (36, 38), 1.8), palette.ALARM) == 0


def test_a_melee_is_marked_where_the_fronts_meet():
    fought = lines_locked()
    at = fought.marks[1].at
    assert lay_out(fought).signs[1].box.centre == pytest.approx(frame_for(fought).pixel(at), abs=1)
    quiet = fought.model_copy(update={"marks": ()})
    assert change(near(fought, at), near(quiet, at)) > 0.4
