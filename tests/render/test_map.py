from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageChops

from render import palette
from render.labels.draw import badge, label_sprite
from render.map.draw import draw_map, paint_map
from render.map.frame import SHAPES, Box, frame_for
from render.text import LEGIBLE, Text, printable
from rules.battle.display.scene import Banner, Mark
from rules.sea.geometry import Hull
from rules.sea.terrain import Chart, Feature
from tests.render.games import broadsides, lines_locked, sluys
from tests.render.pictures import OURS, THEIRS, change, count, duel, grey, near, painted
from tests.render.scenes import crowd, fleets, island, melee, plan, preview, scene, ship

HEADING = frame_for(duel()).picture.right, frame_for(duel()).view.top


@pytest.mark.parametrize(
    "shown", [fleets(), crowd(5, 60, "ABCDEF"), sluys(), broadsides(True), lines_locked()]
)
def test_map_is_a_small_png_in_true_colours(shown):
    png = draw_map(shown)
    picture = Image.open(BytesIO(png))
    assert (picture.format, picture.mode, picture.size) == (
        "PNG",
        "P",
        frame_for(shown).picture[2:],
    )
    assert len(png) < 400 * 1024
    assert change(picture.convert("RGB"), paint_map(shown)) < 0.01


def test_drawing_other_scenes_does_not_change_a_map():
    first = draw_map(melee())
    draw_map(preview())
    draw_map(melee().model_copy(update={"title": "Mylae", "wind": 10}))
    assert draw_map(melee()) == first


def test_sides_differ_without_hue():
    for one, other in combinations(palette.LIVERIES.values(), 2):
        assert abs(grey(one.colour) - grey(other.colour)) >= 20
        assert one.pattern != other.pattern
        outlines = (badge(Text("A1"), side).getchannel("A") for side in (one, other))
        assert len({outline.tobytes() for outline in outlines}) == 2


def test_the_first_two_sides_hulls_are_far_apart_in_greyscale():
    decks = (near(scene(ship(f"{side}1", 18, 12)), (18, 12), 0.2) for side in "AB")
    light, dark = (np.asarray(deck.convert("L")) for deck in decks)
    assert np.median(light) - np.median(dark) > 50


@pytest.mark.parametrize("heading", [0, 90, 215])
def test_the_ram_is_at_the_bow(heading):
    galley = ship("A1", 18, 12, heading)
    shown = scene(galley)
    ram = frame_for(shown).pixel(galley.pose.ahead(galley.hull.radius * 0.85).point)
    patch = paint_map(shown).crop(Box.around(ram, 8, 8))
    assert palette.BRONZE in {colour for _, colour in patch.getcolors()}


@pytest.mark.parametrize("told", [True, False])
@pytest.mark.parametrize(
    "kind",
    ["ram", "swipe", "bump", "shot", "fire-shot", "grapple", "melee", "stone", "vermin", "tow"],
)
def test_a_mark_shows_where_it_happened_and_nowhere_else(kind, told):
    marked = duel(marks=(Mark(kind=kind, at=(18, 14), to=(18, 14), told=told),))
    assert change(near(marked, (18, 14)), near(duel(), (18, 14))) > 0.02
    assert change(near(marked, (18, 9), 2), near(duel(), (18, 9), 2)) == 0


@pytest.mark.parametrize("kind", ["ram", "swipe", "bump", "grapple", "melee"])
def test_a_mark_leaves_most_of_its_ship_in_sight(kind):
    marked = duel(marks=(Mark(kind=kind, at=(15, 12.225)),))
    hull = Box.around(frame_for(marked).pixel((15, 12)), 80, 28)
    assert change(paint_map(marked).crop(hull), painted(duel()).crop(hull)) < 0.3


def test_the_hits_and_misses_of_each_missile_look_different():
    shots = [
        (Mark(kind=kind, at=OURS.pose.point, to=THEIRS.pose.point, told=told),)
        for kind in ("shot", "fire-shot", "stone", "vermin")
        for told in (True, False)
    ]
    flights = [near(duel(marks=marks), (18, 12), 1.3) for marks in [(), *shots]]
    assert all(change(one, other) > 0.002 for one, other in combinations(flights, 2))


def test_each_state_and_fitting_looks_different():
    changes = [{}, {"burning": True}, {"countdown": 2}, {"fittings": ("corvus",)}]
    changes += [{"state": state} for state in ("sinking", "wreck", "wreckage", "prize")]
    ships = [near(duel(OURS.model_copy(update=each)), (15, 12)) for each in changes]
    assert all(change(one, other) > 0.01 for one, other in combinations(ships, 2))


def test_an_unknown_fitting_is_ignored():
    assert draw_map(duel(OURS.model_copy(update={"fittings": ("figs",)}))) == draw_map(duel())


@pytest.mark.parametrize(
    ("extra", "where"),
    [({"warning": True}, (18, 12)), ({"target": "B1"}, (21, 12)), ({"goal": (19, 14)}, (19, 14))],
)
def test_a_plan_shows_its_warning_target_and_goal(extra, where):
    plain, full = (duel(plans=(plan(OURS, 3, **each),)) for each in ({}, extra))
    assert change(near(plain, where, 1), near(full, where, 1)) > 0.02


def test_a_forecast_is_fainter_than_a_plan():
    move = (plan(OURS, 3),)
    bare, forecast, planned = (
        np.asarray(near(duel(**each), (17.5, 12), 1)).mean()
        for each in ({}, {"forecasts": move}, {"plans": move})
    )
    assert 0 < forecast - bare < (planned - bare) / 2


def test_an_unordered_move_has_a_track_of_its_own():
    ordered, adrift = (duel(plans=(plan(OURS, 4, unordered=each),)) for each in (False, True))
    colour = palette.livery("A").line
    assert count(near(ordered, (17, 12)), colour) > count(near(adrift, (17, 12)), colour) == 0
    assert count(near(adrift, (17, 12)), palette.PAPER) > 0


def test_in_a_preview_a_shot_is_a_line_of_fire_and_red_if_it_is_foul():
    def line(told, **rest):
        marks = (Mark(kind="shot", at=OURS.pose.point, to=THEIRS.pose.point, told=told),)
        return near(duel(marks=marks, **rest), (18, 12))

    assert count(line(True, preview=True), palette.WHITE) > count(line(True), palette.WHITE) == 0
    assert count(line(False, preview=True), palette.ALARM) > count(line(False), palette.ALARM) == 0


def test_a_label_shows_rank_and_the_turns_left_afloat():
    def label(**changes):
        return label_sprite(OURS.model_copy(update=changes))

    assert label().width < label(rank="command").width < label(rank="flagship").width
    assert count(label(countdown=0), palette.BLOOD) > count(label(), palette.BLOOD) == 0
    assert label(countdown=2) != label(countdown=3)


def test_a_calm_has_a_dial_but_no_arrow():
    def heading(**rest):
        return painted(duel(**rest)).crop((0, 0, *HEADING))

    assert heading(calm=True, wind=90) == heading(calm=True)
    assert heading(calm=True) not in (heading(), heading(wind=90))


def test_a_plan_to_hold_draws_nothing():
    held = duel(plans=(plan(OURS, 0),))
    assert change(near(held, (15, 12), 0.7), near(duel(), (15, 12), 0.7)) == 0


def test_the_wind_arrow_is_there_only_with_a_wind_and_points_downwind():
    calm = painted(duel())
    rose = ImageChops.difference(calm, paint_map(duel(wind=0))).getbbox()
    assert rose[3] <= HEADING[1]
    for wind, heavier in ((0, 0), (180, 1)):
        arrow = np.asarray(paint_map(duel(wind=wind)).crop(rose))
        widths = (arrow == palette.PAPER).all(axis=-1).sum(axis=1)
        assert widths.argmax() * 2 // len(widths) == heavier


def test_land_is_green_and_the_sea_off_the_table_is_darker():
    chart = Chart(width=36, height=24, features=(island(6.5, 5.5, 3),))
    shown = scene(ship("A1", 1, 1), chart=chart, whole=True)
    picture, frame = paint_map(shown), frame_for(shown)
    land, sea, beyond = map(picture.getpixel, frame.pixels([(6.5, 5.5), (0.5, 6.5), (-0.3, 6.5)]))
    assert land in palette.HILLS
    assert sea == palette.SEA
    assert grey(beyond) < grey(sea) - 15


def test_a_lagoon_is_water():
    arms = [((10, 6), (26, 6), (26, 18), (23, 18), (23, 9), (13, 9), (13, 18), (10, 18))]
    arms.append(((10, 15), (26, 15), (26, 18), (10, 18)))
    chart = Chart(width=36, height=24, features=tuple(Feature(outline=arm) for arm in arms))
    shown = scene(chart=chart)
    assert paint_map(shown).getpixel(frame_for(shown).pixel((18.5, 12.5))) == palette.SEA


def test_odd_charts_and_ships_are_drawn():
    outlines = ((1, 1), (5, 5), (5, 1), (1, 5)), ((7, 7), (8, 8), (9, 9))
    features = tuple(
        Feature(kind=kind, name="?", outline=outline)
        for kind in ("land", "rocks", "shoal")
        for outline in outlines
    )
    figures = ship("Z1", -3, 70, hull=Hull(0.3, 0.1)), ship("A1", 5, 5), ship("A2", 5, 5)
    shown = scene(*figures, chart=Chart(width=60, height=60, features=features), banners=())
    assert Image.open(BytesIO(draw_map(shown))).size in [shape[2:] for shape in SHAPES]


@pytest.mark.parametrize("sides", ["AB", "ABCDEF"])
@pytest.mark.parametrize("title", ["W" * 60, "海戦 🚢\u202e\x00", "one\ntwo", "e" + "\u0301" * 59])
def test_a_title_keeps_to_its_own_place(title, sides):
    banners = tuple(Banner(side=s, name="M" * 40, afloat=20, ships=20, score=99.5) for s in sides)
    blank = painted(duel(title="", banners=banners, wind=0))
    lettered = ImageChops.difference(blank, paint_map(duel(title=title, banners=banners, wind=0)))
    assert blank.crop(lettered.getbbox()).getcolors()[0][1] == palette.INK
    assert len(blank.crop(lettered.getbbox()).getcolors()) == 1


def test_long_words_shrink_and_are_then_cut():
    title = Text("The Battle of the Aegates", 46)
    assert title.fitted(900) == title
    assert title.fitted(450).words == title.words
    assert title.fitted(450).size < 46
    cut = title.fitted(200)
    assert (cut.words[-1], cut.size) == ("…", LEGIBLE)
    assert cut.width <= 200


def test_characters_the_font_lacks_are_replaced_or_dropped():
    assert printable("Σαλαμίς 海 🚢\nЧесма") == "Σαλαμίς ? Чесма"
