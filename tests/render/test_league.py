from io import BytesIO

import pytest
from PIL import Image

from render.cards.league import WIDTH, draw_league
from render.text import LEGIBLE, Text
from tests.rules.league.results import drawn, played_out


@pytest.mark.parametrize("format_", ["round robin", "knockout"])
@pytest.mark.parametrize("count", [3, 17, 32])
def test_every_name_is_drawn_legibly_and_inside_the_picture(format_, count, monkeypatch):
    league, written = drawn(format_, count), []
    league = played_out(league, min) if format_ == "knockout" else league
    names = {player: f"Rear Admiral {player}" for player in league.players}

    def note(text, image, at, colour, align=0):
        left = at[0] - text.width * align
        assert text.size >= LEGIBLE and 0 <= left <= WIDTH - text.width and at[1] < image.height
        written.append(text.words.split()[-1])

    monkeypatch.setattr(Text, "draw", note)
    picture = Image.open(BytesIO(draw_league("Cup " * 20, "Round 1", league, names)))
    assert picture.width == WIDTH and {*league.players} <= {*written}


@pytest.mark.parametrize("count", [8, 32])
def test_long_names_that_differ_are_drawn_differently_in_a_bracket(count, monkeypatch):
    league, written = drawn("knockout", count), set()
    alike = ["Mike | Leeds Wargames Club", "Mark | Leeds Wargames Club"]
    alike += ["the_old_wargamer_1987", "the_old_wargamer_1992"]
    alike += ["Captain of the Fleet Hook", "Captain of the Fleet Flint"]
    names = dict.fromkeys(league.players, "Ann") | dict(zip(league.players, alike, strict=False))
    monkeypatch.setattr(Text, "draw", lambda text, *where, **how: written.add(text.words))
    draw_league("Cup", "Round 1", league, dict.fromkeys(league.players, "Ann"))
    without = {*written}
    draw_league("Cup", "Round 1", league, names)
    assert len(written - without) == len(alike)
