import pytest

from render.map import grid
from render.map.frame import SHAPES, frame_for
from render.map.layout import lay_out
from rules.battle.display.scene import Clash
from tests.render.scenes import OPEN_SEA, fleets, melee, plan, preview, scene, ship, under_way


def across(shown):
    frame = frame_for(shown)
    return frame.view.width / frame.scale


@pytest.mark.parametrize("shown", [fleets(), melee(), preview()])
def test_ships_wakes_and_plans_are_in_view(shown):
    points = [p for each in shown.figures for p in (each.pose.point, *each.wake)]
    points += [p for each in shown.plans for p in (*each.track, each.goal) if p]
    frame = frame_for(shown)
    assert all(map(frame.view.grown(-20).holds, frame.pixels(points)))


def test_one_ship_is_seen_from_twelve_units_across():
    assert across(scene(ship("A1", 18, 12))) == pytest.approx(12)


def test_wakes_and_plans_widen_the_frame_but_old_wrecks_do_not():
    lone = ship("A1", 18, 12)
    assert across(scene(under_way(lone, 15))) > 12
    assert across(scene(lone, plans=(plan(lone, 15),))) > 12
    assert across(scene(lone, ship("B1", 2, 2, state="sinking"))) > 12
    assert frame_for(scene(lone, ship("B1", 2, 2, state="wreck"))) == frame_for(scene(lone))


def test_focus_closes_in_on_one_ship():
    shown = scene(ship("A1", 2, 2), ship("B1", 25, 14), focus="B1")
    assert across(shown) == pytest.approx(12)
    assert frame_for(shown).pixel((25, 14)) == pytest.approx(frame_for(shown).view.centre, abs=1)


def test_an_empty_sea_is_shown_whole():
    assert not frame_for(scene()).crops(OPEN_SEA)


def test_a_ship_in_a_corner_is_shown_with_table_rather_than_what_lies_off_it():
    frame = frame_for(scene(ship("A1", 1, 1)))
    west, south = frame.point((frame.view.left, frame.view.bottom))
    assert -1 < west < 0
    assert -1 < south < 0


def test_grid_lines_fall_on_their_coordinates():
    frame = frame_for(scene(ship("A1", 20, 14)))
    xs, ys = grid.grid_lines(OPEN_SEA, frame, grid.step(frame))
    assert (dict(xs)[20], dict(ys)[14]) == pytest.approx(frame.pixel((20, 14)), abs=0.5)


def test_the_picture_takes_the_shape_of_the_action():
    def shape(x, y):
        return frame_for(scene(ship("A1", 8, 3), ship("B1", 8 + x, 3 + y))).picture

    assert shape(20, 1) == SHAPES[0]
    assert shape(1, 18) == SHAPES[-1]
    assert shape(18, 16).width == shape(18, 16).height


def test_no_shape_is_dearer_to_draw_than_1600_by_1100():
    assert max(shape.width * shape.height for shape in SHAPES) == 1600 * 1100


def with_a_straggler(**rest):
    ships = ship("A1", 8, 12), ship("B1", 10, 12), ship("A2", 8, 14), ship("B2", 34, 13)
    return scene(*ships, **rest)


def test_a_ship_far_from_the_fights_is_pointed_to_from_the_edge():
    layout = lay_out(with_a_straggler(clashes=(Clash(number=1, ships=("A1", "B1"), at=(10, 12)),)))
    assert {label.code for label in layout.labels} == {"A1", "B1", "A2"}
    ((stray, _, box),) = layout.strays
    assert stray.code == "B2"
    assert 0 <= layout.frame.view.right - box.right < 10


def test_no_ship_is_left_out_of_a_preview_or_of_a_fight():
    fights = (Clash(number=1, ships=("A1", "B2"), at=(8, 12)),)
    for shown in (with_a_straggler(preview=True), with_a_straggler(clashes=fights)):
        assert len(lay_out(shown).labels) == 4
