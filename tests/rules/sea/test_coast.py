"""Nearness to land, and coasts widened for routes."""

import shapely

from rules.sea.coast import Coast, barriers_near, fattened
from rules.sea.terrain import Chart, Feature, is_land

SQUARE = ((10, 10), (14, 10), (14, 14), (10, 14))
CHART = Chart(width=40, height=30, features=(Feature(outline=SQUARE),))


def test_what_is_near_a_point():
    coast = Coast.of(CHART)

    def near(point, margin):
        return [each.name for each in barriers_near(coast.islands + coast.edges, point, margin)]

    assert near((16, 12), 1.9) == [] and not coast.near((16, 12), 1.9)
    assert near((16, 12), 2.1) == ["land"] and coast.near((16, 12), 2.1)
    assert near((39, 29), 2) == ["north", "east"] and coast.near((39, 29), 2)
    off_the_corner = shapely.Point(17, 18)
    assert coast.is_within(off_the_corner, 5) and not coast.is_within(off_the_corner, 4.9)


def test_a_fattened_coast_stands_further_out_and_open_sea_stays_open():
    fat = fattened(CHART, 2, tolerance=0.1)
    assert is_land(fat, (15.8, 12)) and not is_land(fat, (16.2, 12))
    assert not fattened(Chart(width=40, height=30), 2, tolerance=0.1).features
