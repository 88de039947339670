from io import BytesIO
from itertools import combinations

import pytest
import shapely
from PIL import Image, ImageChops

from render import palette
from render.cards.panel_grid import lay_out
from render.cards.panels import Plate
from render.cards.portrait import portrait
from render.cards.ship_card import EDGE, INNER, WIDTH, draw_card, paint_card
from render.cards.strips import gauge_strip
from render.text import LEGIBLE, Text
from rules.battle.display.card import Card, Gauge, Panel
from tests.render.cards import cog, dreadnought, galley, stand, worded
from tests.render.games import built
from tests.render.pictures import change, count


def plate(**rest):
    fields = {"name": "Bow", "row": 0, "column": 0, "boxes": 4} | rest
    return Plate(Panel(**fields), 360).draw(220)


@pytest.mark.parametrize("card", [galley(), stand(), cog(), dreadnought()])
def test_a_card_is_a_small_png_in_true_colours(card):
    png = draw_card(card)
    picture = Image.open(BytesIO(png))
    assert (picture.format, picture.width) == ("PNG", WIDTH)
    assert len(png) < 400 * 1024
    assert change(picture.convert("RGB"), paint_card(card)) < 0.01


def test_drawing_another_card_does_not_change_a_card():
    first = draw_card(stand())
    draw_card(galley())
    assert draw_card(stand()) == first


@pytest.mark.parametrize("words", ["W" * 130, "海戦 🚢\u202e\x00 one\ntwo", ""])
def test_no_words_collide_or_leave_the_card(words, monkeypatch):
    lettered = []
    draw = Text.draw

    def noting(text, image, at, colour, align=0):
        left, half = at[0] - text.width * align, text.size / 2
        if text.words:
            lettered.append(
                (image, shapely.box(left, at[1] - half, left + text.width, at[1] + half))
            )
        assert text.size >= LEGIBLE
        draw(text, image, at, colour, align)

    monkeypatch.setattr(Text, "draw", noting)
    picture = paint_card(worded(dreadnought(), words))
    for image, box in lettered:
        assert shapely.box(-1, -1, image.width + 1, image.height + 1).covers(box)
    for (image, box), (other, beside) in combinations(lettered, 2):
        assert image is not other or not box.intersection(beside).area
    margin = picture.crop((WIDTH - EDGE, EDGE, WIDTH, picture.height))
    assert margin.getcolors() == [(EDGE * margin.height, palette.INK)]


@pytest.mark.parametrize("card", [cog(), dreadnought()])
def test_panels_fill_their_grid_without_overlapping(card):
    placed = lay_out(card.panels, 0, INNER)
    boxes = [shapely.box(*box) for _, box in placed]
    assert all(box.height >= plate.height for plate, box in placed)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    whole = shapely.union_all(boxes)
    assert whole.bounds[2] == INNER
    assert whole.area > 0.93 * whole.envelope.area


def test_the_bow_is_on_the_right_and_spans_its_rows():
    boxes = {plate.panel.name: box for plate, box in lay_out(cog().panels, 0, INNER)}
    assert boxes["Stern"].right < boxes["Mast"].left < boxes["Mast"].right < boxes["Bow"].left
    assert (boxes["Bow"].top, boxes["Bow"].bottom) == (boxes["Port"].top, boxes["Starboard"].bottom)


def test_each_lost_box_is_crossed():
    crosses = [count(plate(lost=lost), palette.WHITE) for lost in (0, 1, 3, 4, 9)]
    assert crosses[1] > 0
    assert crosses == [n * crosses[1] for n in (0, 1, 3, 4, 4)]


def test_a_wholly_lost_panel_is_plain_without_hue():
    nearly, wholly = (plate(lost=lost).convert("L").convert("RGB") for lost in (3, 4))
    assert change(nearly, wholly) > 0.25


def test_only_a_burning_panel_has_flames():
    assert count(plate(burning=True), palette.EMBER) > count(plate(), palette.EMBER) == 0


def test_very_many_boxes_are_counted_instead():
    assert Plate(Panel(name="Hull", row=0, column=0, boxes=5000), 360).height < 150


@pytest.mark.parametrize(("left", "full", "share"), [(0, 0, 0), (70, 100, 0.7), (120, 100, 1)])
def test_a_gauge_is_as_full_as_its_share(left, full, share):
    bar = gauge_strip(Gauge(name="Crew", left=left, full=full), 400).crop((0, 60, 400, 61))
    assert count(bar, palette.SOUND) == 400 * share


@pytest.mark.parametrize("state", ["afloat", "sinking", "wreck", "wreckage", "prize"])
def test_a_portrait_is_large_and_whole(state):
    picture = portrait(built("dromon", "A1", 0, 0, rig="set", state=state), 640, 320)
    sea = Image.new("RGB", picture.size, palette.SEA)
    left, top, right, bottom = ImageChops.difference(picture, sea).getbbox()
    assert 0 < left < right < 640 and 0 < top < bottom < 320
    assert right > 450


def test_a_card_grows_with_its_lines_up_to_a_limit():
    bare = Card(title="", subtitle="", figure=stand().figure)
    heights = [
        paint_card(bare.model_copy(update={"lines": ("a",) * n})).height for n in (0, 30, 90)
    ]
    assert heights[0] < heights[1] == heights[2]


def test_words_wrap_at_spaces_and_only_the_last_line_is_cut():
    text = Text("Below the waterline of a well-found ship")
    assert " ".join(line.words for line in text.wrapped(200, 9)) == text.words
    first, last = text.wrapped(200, 2)
    assert (first.words, last.words[-1]) == ("Below the", "…")
    assert "".join(line.words for line in Text("W" * 20).wrapped(200, 9)) == "W" * 20
