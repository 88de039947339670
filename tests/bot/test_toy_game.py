"""A fifth game needs only its definition and a place in the list. This is the real command."""

from dataclasses import fields
from io import BytesIO

import pytest
from PIL import Image

from rules.battle.ruleset import Ruleset
from tests.bot.harness import Child, Club
from tests.toy import RULESET


@pytest.fixture
async def club(discord_, tmp_path):
    child = Child(discord_, tmp_path, "tests.toy.child")
    try:
        await child.start()
        yield Club(discord_)
    finally:
        await child.kill()
    assert "Traceback" not in child.output


def picture(message):
    [data] = message.files.values()
    return Image.open(BytesIO(data)).convert("RGB").tobytes()


async def test_it_is_played_and_only_what_it_leaves_out_is_refused(club):
    await play_preview_and_draw(club)
    club.channel = club.channel.guild.channel()
    await try_the_rest(club)


async def play_preview_and_draw(club):
    ann = club.ann
    await club.ask(ann, "battle new", ruleset="punts", opponent="computer", options="limit=2")
    opening = await club.post(0)
    assert "Two villages claim the eels." in opening.content

    panel = await ann.click(opening, "Order by touch")
    assert "A1" in panel.content and panel.selects
    assert "no such order" in (await club.ask(ann, "orders", text="A1 ram B1")).content
    preview = await club.ask(ann, "orders", text="A1 attack B1; A2 attack B2")
    assert "attacks B1" in preview.content
    await club.ask(ann, "ready")
    first = await club.post(1)
    assert len({picture(each) for each in (opening, preview, first)}) == 3
    # Rule 1.2: the barge has come 3 yards from 4,8.
    measured = await club.ask(ann, "measure", **{"from": "A1", "to": "7,8"})
    assert "touching" in measured.content
    # Rule 1.3: the punts have come 5 yards each, which leaves 4 between their bows.
    assert "**A2 Coot** slings at" in (await ann.click(first, "Full report")).text

    assert "50% to hit" in (await club.ask(ann, "orders", text="A1 attack B1")).content
    await club.ask(ann, "ready")
    last = await club.post(2)
    assert "wins" in last.content or "drawn" in last.content


async def try_the_rest(club):
    ann = club.ann
    club.channel.permissions.create_public_threads = True
    assert "no campaign rules" in (await club.ask(ann, "campaign new", ruleset="punts")).content
    assert "[shooting]" in str((await club.ask(ann, "house download", ruleset="punts")).files)
    rolled = await ann.command(club.channel, "resolve", procedure="punts.sling", dice="4")
    assert "stoves in a plank" in rolled.content

    await club.ask(ann, "battle new", ruleset="punts", opponent="computer", points=6)
    await club.post(0)
    assert "barge, sound" in (await club.ask(ann, "roster")).content
    assert "cannot be corrected" in (await club.ask(ann, "gm correct", text="A1 at=3,3")).content


@pytest.mark.parametrize("part", ["book_type", "language", "vet", "play", "admiral", "foresee"])
def test_a_required_part_cannot_be_left_out(part):
    parts = {each.name: getattr(RULESET, each.name) for each in fields(RULESET)}
    del parts[part]
    with pytest.raises(TypeError, match=f"missing .*'{part}'"):
        Ruleset(**parts)
