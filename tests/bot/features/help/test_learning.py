"""`/learn` and `/help`."""

import re

import pytest
from discord import app_commands

from tests.bot.features.orders.thumbs import labels, pick


@pytest.mark.parametrize("game", ["ancient", "manowar", "medieval", "trierarch"])
async def test_a_first_battle_teaches_an_order_that_one_pick_gives(club, game):
    ann = club.ann
    opened = await ann.click(await club.ask(ann, "help"), f"Learn {game}")
    assert opened.ephemeral and "no deadline" in opened.content
    opening = await club.post(0)
    assert "the computer" in opening.content and "<t:" not in opening.content
    order = re.search(r"Try `(.+?)`", opening.text)[1]
    panel = await ann.click(opening, "Order by touch")
    assert labels(panel)[0] == f"🎓 {order}"
    await pick(ann, panel, "🎓")
    assert "Wrote" in panel.content
    await ann.click(panel, "Post orders")
    assert re.search(r"Try `(.+?)`", (await club.post(1)).text)[1] != order


async def test_the_last_post_of_a_first_battle_points_to_the_next(club):
    await club.ask(club.ann, "learn", ruleset="ancient")
    await club.post(0)
    assert "already being played" in (await club.ask(club.bob, "learn", ruleset="ancient")).content
    await club.ann.click(await club.ask(club.ann, "battle concede"), "Concede")
    end = await club.channel.next_message(lambda message: "first battle" in message.text)
    assert "/battle new" in end.text and "Try" not in end.text


async def test_no_battle_is_opened_where_the_bot_cannot_post(club):
    assert not (await club.ann.dm_command("help")).buttons
    guild = club.server.foreign_guild()
    dan = guild.member("Dan")
    refused = await dan.click(await dan.command(guild.channel(), "help"), "Learn ancient")
    assert "a server that I have been added to" in refused.content


async def test_help_lists_every_command_and_names_none_that_is_missing(club, bot):
    page, ann = await club.ask(club.ann, "help"), club.ann
    text = page.message.raw
    for topic in labels(page, 0):
        await pick(ann, page, topic, 0)
        assert len(page.content) == len(page.text) <= 2000
        text += page.message.raw
    await pick(ann, page, "◂ Back", 0)
    assert "Learn ancient" in page.buttons
    await club.begin(deadline="24h")
    text += (await club.ask(ann, "help")).message.raw
    tree = list(bot.tree.walk_commands())
    named = set(re.findall(r"[`<]/([a-z-]+(?: [a-z-]+(?=[ `]|:\d))?)", text))
    assert {c.qualified_name for c in tree if isinstance(c, app_commands.Command)} <= named
    assert named <= {c.qualified_name for c in tree}


@pytest.mark.parametrize("game", ["ancient", "medieval"])
async def test_no_lesson_comes_up_twice(postal, game):
    await postal.says(postal.ann, "learn", ruleset=game)
    lessons = []
    while (await postal.look()).game.live and len(lessons) < 8:
        lessons.append(postal.last.text.split("🎓 **Lesson**")[1])
        order = re.search(r"Try `(.+?)`", lessons[-1])[1]
        await postal.says(postal.ann, "orders", text=order, ready=True)
    taught = re.findall(r":\*\* (?!Try)(.+?)`", re.sub(r"[AB]?\d+", "", "".join(lessons)))
    assert len(set(taught)) == len(taught) >= 4 and "/rules topic:" in "".join(lessons)


async def test_a_rewind_brings_back_its_turns_lesson(postal):
    await postal.says(postal.ann, "learn", ruleset="ancient")
    await postal.says(postal.ann, "ready")
    lesson = postal.last.text.split("🎓")[1]
    await postal.says(postal.ann, "gm rewind")
    await postal.says(postal.ann, "ready")
    assert postal.last.text.split("🎓")[1] == lesson
