"""The picture of a damage sheet."""

from io import BytesIO

import pytest
from PIL import Image

from render.cards.damage_sheet import draw_sheet
from rules.sheets import reading
from tests.rules.sheets.pad import Pad

HARMS = {
    "manowar": ("greatship", "holed"),
    "ancient": ("trireme", "crew=5"),
    "medieval": ("cog", "stern=4"),
    "trierarch": ("rammers", "sunk"),
    "viking": ("Bondi", "wounds=1"),
    "gladiator": ("Verus", "action-dice=-1"),
    "aircraft": ("Camel", "engine-hits=2"),
    "vehicle": ("Sherman", "stunned=yes"),
    "warship": ("Hood", "hull=-9"),
    "ironclad": ("Monitor", "jammed=yes"),
    "predreadnought": ("Mikasa", "guns=-5"),
}


@pytest.mark.parametrize("count", [1, 11])
@pytest.mark.parametrize("game", HARMS)
def test_harm_shows_on_her_own_side(game, count):
    ship, harm = HARMS[game]
    pad = Pad(game, *[f"{count}x {ship}"] * 2)
    whole = reading.summary(pad.sheet)
    pad.correct("B1", harm)
    harmed = reading.summary(pad.sheet)
    assert harmed.columns[0] == whole.columns[0]
    assert not any(line.tally.troubles for line in whole.columns[1].lines)
    assert draw_sheet(harmed) != draw_sheet(whole)


def test_a_gauge_is_measured_against_what_she_began_with():
    pad = Pad("warship", "Hood hull=45")
    pad.correct("A1", "hull=-35")
    hull = reading.closeup(pad.sheet, "A1").line.tally.gauges[0]
    assert (hull.name, hull.left, hull.full) == ("hull", 10, 45)


def test_a_full_sheet_is_no_taller_than_a_phone_can_show():
    picture = draw_sheet(reading.summary(Pad("medieval", "50x cog", "50x galley").sheet))
    width, height = Image.open(BytesIO(picture)).size
    assert height < 1.6 * width
