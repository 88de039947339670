from itertools import combinations
from typing import get_args

import numpy as np
import pytest
from PIL import Image

from render import palette
from render.hulls import builds, sprites
from render.hulls.look import Look
from render.pen import stamp
from rules.battle.display.scene import Silhouette
from rules.sea.geometry import Hull
from tests.render.games import BUILDS, STANDS, built
from tests.render.pictures import change, count, lightness

KINDS = get_args(Silhouette.model_fields["build"].annotation)
FITTINGS = (
    *("corvus", "bolt-thrower", "stone-thrower", "dolphin", "cargo", "artillery", "catapult"),
    *("bigchukka", "siphon", "bardi", "castles", "tops", "ram"),
)
MASTED = [name for name, (_, silhouette) in BUILDS.items() if silhouette.masts]


def look(name, side="A", wind=None, **rest):
    """Bow to the right, and 100 pixels long."""
    figure = built(name, f"{side}1", 0, 0, **rest)
    return Look.of(figure, 100 / figure.hull.length, 90, wind)


def seen(ship, sprite=sprites.afloat):
    sea = Image.new("RGB", (120, 120), palette.SEA)
    stamp(sea, sprite(ship), (60, 60))
    return sea


def all_differ(pictures, least):
    return all(change(one, other) > least for one, other in combinations(pictures, 2))


def test_builds_differ_even_on_the_same_hull():
    same = look("knorr")._replace(hull=Hull(1.4, 0.6))
    assert all_differ([seen(same._replace(silhouette=Silhouette(build=k))) for k in KINDS], 0.02)


@pytest.mark.parametrize("name", BUILDS)
def test_a_ship_is_her_true_length_with_a_white_bow_and_her_side_shows_in_grey(name):
    light, dark = (seen(look(name, side, rig="set")) for side in "AB")
    left, _, right, _ = sprites.afloat(look(name)).getbbox()
    assert 97 <= right - left <= 112
    assert count(light.crop((80, 0, 120, 120)), palette.WHITE) > 0
    assert count(light.crop((0, 0, 26, 120)), palette.WHITE) == 0
    waist = (25, 50, 95, 70)
    assert lightness(light.crop(waist)) > lightness(dark.crop(waist)) + 10


@pytest.mark.parametrize("name", MASTED)
def test_sails_set_furled_and_down_differ(name):
    rigs = [seen(look(name, rig=rig)) for rig in ("set", "furled", "down")]
    assert all_differ(rigs, 0.005)
    assert count(rigs[0], palette.PAPER) > count(rigs[1], palette.PAPER) + 80


@pytest.mark.parametrize("name", MASTED)
def test_no_sail_or_fitting_is_cut_off(name):
    ship = look(name, rig="set", fittings=FITTINGS)
    roomy = ship.pen(2, 3)
    builds.draw_ship(roomy, ship)
    whole, kept = (
        np.asarray(each)[..., 3].sum(dtype=float) for each in (roomy.finish(), sprites.afloat(ship))
    )
    assert kept == pytest.approx(whole, rel=0.004)


@pytest.mark.parametrize(("wind", "lee"), [(0, (0, 0, 120, 50)), (180, (0, 70, 120, 120))])
def test_a_lateen_sail_bellies_downwind(wind, lee):
    ship = seen(look("lateener", wind=wind, rig="set"))
    assert count(ship.crop(lee), palette.PAPER) > count(ship, palette.PAPER) / 2


def test_every_fitting_looks_different():
    fitted = [seen(look("knorr", fittings=each)) for each in [(), *zip(FITTINGS)]]
    assert all_differ(fitted, 0.004)


def test_two_engines_stand_apart():
    one, two = (seen(look("hulk", fittings=("catapult",) * n)) for n in (1, 2))
    assert count(two, palette.ROCK_LIT) > 1.7 * count(one, palette.ROCK_LIT)


def test_the_four_arrays_of_models_differ():
    assert all_differ([seen(look(name)) for name in STANDS], 0.12)


@pytest.mark.parametrize("name", STANDS)
def test_a_base_fills_its_square_and_no_more(name):
    oared = look(name)._replace(silhouette=BUILDS[name][1].model_copy(update={"oars": 9}))
    assert not sprites.rows(oared)
    covered = np.asarray(sprites.afloat(oared))[..., 3] / 255
    assert covered.sum() == pytest.approx(100 * 100, rel=0.01)
    assert covered.shape <= (102, 102)


@pytest.mark.parametrize("name", ["longship", "cog", "greatship", "monitor", "hulk", "boats"])
def test_each_fate_looks_different(name):
    fates = sprites.afloat, sprites.sinking, sprites.wreck, sprites.wreckage
    assert all_differ([seen(look(name), fate) for fate in fates], 0.03)
