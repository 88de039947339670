"""The arithmetic for gaps, against shapely's measurement of the same hulls."""

import random

import pytest

from rules.sea.clearance import gap, reach
from rules.sea.geometry import Hull, Pose


def placed(chance):
    hull = Hull(chance.uniform(1, 3), chance.uniform(0.3, 1))
    heading = chance.choice([chance.uniform(-400, 400), chance.randrange(0, 360, 90)])
    return hull, Pose(chance.uniform(0, 3), chance.uniform(0, 3), heading)


def test_a_gap_is_the_distance_between_the_shapes():
    chance = random.Random(1)
    for _ in range(3000):
        (one, here), (other, there) = placed(chance), placed(chance)
        true = one.at(here).distance(other.at(there))
        assert gap(one, here, other, there) == pytest.approx(true, abs=1e-9)
        assert min(true, 0.3) - 1e-9 <= gap(one, here, other, there, enough=0.3) <= true + 1e-9


def test_a_reach_is_the_edge_of_the_shape():
    chance = random.Random(2)
    for _ in range(300):
        hull, pose = placed(chance)
        assert pose.x + reach(hull, 90 - pose.heading) == pytest.approx(hull.at(pose).bounds[2])
