from render import palette
from rules.battle.display.scene import Zone
from tests.render.games import circle
from tests.render.pictures import change, duel, lightness, near


def zoned(*zones):
    return duel(zones=zones)


def zone(x, radius=2, **rest):
    return Zone(outline=circle((x, 12), radius), **({"side": "A"} | rest))


def test_a_zone_without_strength_is_only_an_outline():
    ringed = zoned(zone(18))
    assert change(near(ringed, (18, 14), 0.2), near(duel(), (18, 14), 0.2)) > 0.05
    assert near(ringed, (18, 12), 1) == near(duel(), (18, 12), 1)


def test_zones_of_one_side_merge():
    one, two = zone(17, strength=0.5), zone(19, strength=0.5)
    # The second's edge would pass through here, and its shade would double the first's.
    assert near(zoned(one, two), (17, 12)) == near(zoned(one), (17, 12))


def test_range_bands_grow_stronger_inward_whatever_their_order():
    bands = zoned(zone(18, 1, strength=0.9), zone(18, 3, strength=0.2), zone(18, 2, strength=0.5))
    shades = [lightness(near(bands, (18.3, 12.5 + n), 0.1)) for n in range(4)]
    assert shades == sorted(set(shades), reverse=True)


def test_a_crowd_of_zones_keeps_its_shades_but_not_the_lines_between_them():
    bands = zone(18, 3, strength=0.3), zone(18, 1.5, strength=0.9)
    few, many = (near(zoned(*bands * count), (18.5, 13.4), 0.2) for count in (1, 10))
    assert len(few.getcolors()) > len(many.getcolors()) == 2


def test_a_fleets_range_bands_have_no_outline_but_zones_of_one_shade_or_none_keep_theirs():
    def lined(*zones):
        brightest = near(zoned(*zones), (18.5, 13.95), 0.2).getextrema()[0][1]
        return brightest > 0.8 * palette.livery("A").line[0]

    outer, inner = zone(18, strength=0.5), zone(18, 1, strength=0.9)
    bands = [outer, inner] * 19
    assert lined(*bands[2:]) and not lined(*bands)
    assert lined(*[outer] * 38) and lined(*bands, zone(18))
    shade = near(zoned(*bands), (18.5, 13.4), 0.2)
    assert shade == near(zoned(outer), (18.5, 13.4), 0.2) != near(duel(), (18.5, 13.4), 0.2)


def test_a_zone_lies_under_the_ships():
    assert near(zoned(zone(15, strength=1)), (15, 12), 0.1) == near(duel(), (15, 12), 0.1)


def test_a_danger_is_hatched_and_outlined_in_red():
    danger = zoned(zone(18, side=None, strength=0.6))
    assert len(near(danger, (18.5, 12.5), 0.3).getcolors()) == 2
    reds = [red for _, (red, _, _) in near(danger, (18, 14), 0.1).getcolors()]
    assert max(reds) > 0.8 * palette.ALARM[0]


def test_zones_that_are_empty_flat_or_out_of_sight_draw_nothing():
    outlines = (), ((18, 12),), circle((-90, 12), 3), ((90, 1), (95, 5), (95, 1), (90, 5))
    odd = zoned(
        *(Zone(outline=each, strength=0.5) for each in outlines), Zone(outline=(), side="B")
    )
    assert near(odd, (18, 12), 4) == near(duel(), (18, 12), 4)
