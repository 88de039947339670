from functools import cache
from itertools import combinations, permutations

import pytest
import shapely

from render.labels.draw import label_sprite
from render.map.figures import is_ship
from render.map.frame import Box
from render.map.layout import Layout, lay_out
from rules.battle.display.scene import Scene
from rules.sea.terrain import Chart
from tests.render.games import broadsides, convoy, sluys
from tests.render.scenes import (
    COAST,
    crowd,
    fleets,
    island,
    melee,
    open_water,
    preview,
    scene,
    ship,
)

SCENES = {
    "open water": open_water(),
    "melee": melee(),
    "focused melee": melee().model_copy(update={"focus": "A1"}),
    "fleets": fleets(),
    "preview": preview(),
    "convoy": convoy(),
    "sluys": sluys(),
    "broadsides": broadsides(),
    **{f"crowd {seed}": crowd(seed, 12) for seed in range(12)},
    **{f"distant crowd {seed}": crowd(seed, 14, outliers=True) for seed in range(6)},
}


laid_out = cache(lay_out)


def hulls(shown: Scene, layout: Layout) -> dict[str, shapely.Polygon]:
    return {
        figure.code: shapely.Polygon(layout.frame.hull(figure))
        for figure in shown.figures
        if is_ship(figure)
    }


def covers(box: Box, shape: shapely.Geometry) -> bool:
    return shapely.box(*box).intersection(shape).area > 0


@pytest.mark.parametrize("shown", [*SCENES.values(), crowd(2, 60)], ids=[*SCENES, "sixty"])
def test_nothing_covers_a_ship_or_a_label(shown):
    layout = laid_out(shown)
    ships = hulls(shown, layout)
    boxes = [layout.scale, *(each.box for each in (*layout.labels, *layout.names))]
    boxes += [layout.locator] if layout.locator else []

    assert {label.code for label in layout.labels} == set(ships)
    assert all(shapely.box(*layout.frame.view).covers(shapely.box(*box)) for box in boxes)
    assert not [box for box in boxes for hull in ships.values() if covers(box, hull)]
    assert not [(a, b) for a, b in combinations(boxes, 2) if covers(a, shapely.box(*b))]


@pytest.mark.parametrize("name", SCENES)
def test_each_leader_joins_its_own_label_to_its_own_ship(name):
    layout = laid_out(SCENES[name])
    ships, figures = hulls(SCENES[name], layout), {f.code: f for f in SCENES[name].figures}
    for label in layout.labels:
        assert label.box.holds(label.leader[0])
        assert ships[label.code].contains(shapely.Point(label.leader[1]))
        assert (label.box.width, label.box.height) == label_sprite(
            figures[label.code], cut=label.cut
        ).size
    for label, other in permutations(layout.labels, 2):
        assert not shapely.LineString(label.leader).intersects(shapely.box(*other.box.grown(-2)))


def test_labels_leave_ghosts_in_sight():
    shown = preview()
    layout = lay_out(shown)
    figures = {figure.code: figure for figure in shown.figures}
    for plan in shown.plans:
        ghost = shapely.Polygon(layout.frame.hull(figures[plan.code], plan.end))
        assert not any(covers(label.box, ghost) for label in layout.labels)


def test_a_label_does_not_hide_a_reef():
    lone = ship("A1", 18, 12)
    usual = lay_out(scene(lone))
    reef = island(*usual.frame.point(usual.labels[0].box.centre), 0.3, kind="rocks")
    rocks = shapely.Polygon(usual.frame.pixels(reef.outline))
    assert covers(usual.labels[0].box, rocks)
    moved = lay_out(scene(lone, chart=Chart(width=36, height=24, features=(reef,))))
    assert not covers(moved.labels[0].box, rocks)


def test_a_lone_label_stays_by_its_ship():
    shown = scene(ship("A1", 18, 12))
    layout = lay_out(shown)
    assert shapely.box(*layout.labels[0].box).distance(hulls(shown, layout)["A1"]) < 30


def test_locator_appears_only_when_the_table_is_cropped():
    assert lay_out(scene(ship("A1", 18, 12))).locator
    assert lay_out(scene(ship("A1", 1, 1), ship("B1", 35, 23))).locator is None


def test_locator_leaves_a_corner_that_has_a_ship_in_it():
    figures = ship("A1", 10, 16), ship("A2", 10, 8)
    usual = lay_out(scene(*figures, ship("B1", 26, 16))).locator
    moved = lay_out(scene(*figures, ship("B1", 26, 8))).locator
    assert usual and moved and usual != moved


def test_features_in_view_are_named():
    whole = fleets().model_copy(update={"whole": True})
    assert {name.text.words for name in lay_out(whole).names} == {
        feature.name for feature in COAST.features
    }
    assert [name.text.words for name in lay_out(melee()).names] == ["The Teeth"]


def test_a_large_shoal_is_named_on_itself_in_the_sea_s_lettering():
    layout = laid_out(SCENES["sluys"])
    (name,) = layout.names
    bank = shapely.Polygon(layout.frame.pixels(sluys().chart.features[1].outline))
    assert bank.covers(shapely.box(*name.box))
    assert not name.ashore


def test_a_great_fleet_gets_smaller_labels_that_still_keep_apart():
    places = [(3 + n % 15 * 3.6, 3 + n // 15 * 3.4) for n in range(150)]
    fleet = [ship(f"{'AB'[n % 2]}{n // 2 + 1}", *place, 90) for n, place in enumerate(places)]
    labels = lay_out(scene(*fleet, chart=Chart(width=60, height=40))).labels
    assert len(labels) == 150
    assert all(label.box.height < label_sprite(fleet[0]).height for label in labels)
    plates = [shapely.box(*label.box) for label in labels]
    assert shapely.union_all(plates).area == sum(plate.area for plate in plates)
