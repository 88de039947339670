import pytest

from render.map import grid
from render.map.frame import VIEW, frame_for
from tests.render.scenes import OPEN_SEA, fleets, melee, plan, preview, scene, ship, under_way


def across(shown):
    return VIEW.width / frame_for(shown).scale


@pytest.mark.parametrize("shown", [fleets(), melee(), preview()])
def test_ships_wakes_and_plans_are_in_view(shown):
    points = [p for each in shown.figures for p in (each.pose.point, *each.wake)]
    points += [p for each in shown.plans for p in (*each.track, each.goal) if p]
    assert all(map(VIEW.grown(-20).holds, frame_for(shown).pixels(points)))


def test_one_ship_is_seen_from_sixteen_units_across():
    assert across(scene(ship("A1", 18, 12))) == pytest.approx(16)


def test_wakes_and_plans_widen_the_frame_but_old_wrecks_do_not():
    lone = ship("A1", 18, 12)
    assert across(scene(under_way(lone, 15))) > 16
    assert across(scene(lone, plans=(plan(lone, 15),))) > 16
    assert across(scene(lone, ship("B1", 2, 2, state="sinking"))) > 16
    assert frame_for(scene(lone, ship("B1", 2, 2, state="wreck"))) == frame_for(scene(lone))


def test_focus_closes_in_on_one_ship():
    shown = scene(ship("A1", 2, 2), ship("B1", 25, 14), focus="B1")
    assert across(shown) == pytest.approx(12)
    assert frame_for(shown).pixel((25, 14)) == pytest.approx(VIEW.centre, abs=1)


def test_an_empty_sea_is_shown_whole():
    assert not frame_for(scene()).crops(OPEN_SEA)


def test_a_ship_in_a_corner_is_shown_with_table_rather_than_what_lies_off_it():
    west, south = frame_for(scene(ship("A1", 1, 1))).point((VIEW.left, VIEW.bottom))
    assert -1 < west < 0
    assert -1 < south < 0


def test_grid_lines_fall_on_their_coordinates():
    frame = frame_for(scene(ship("A1", 20, 14)))
    xs, ys = grid.grid_lines(OPEN_SEA, frame, grid.step(frame))
    assert (dict(xs)[20], dict(ys)[14]) == pytest.approx(frame.pixel((20, 14)), abs=0.5)
