"""Sentences in `/resolve` and `/odds`, and corrections in plain words, as a player sends them."""

import asyncio
import re

from tests.bot.features.table.test_aiming import odds, sheet
from tests.bot.features.table.test_resolve_on_sheet import begin, resolve

EMPIRE, BRETONNIA = "greatship; 3x wargalley", 'galleon "Merle"; 3x corsair'


async def test_a_whole_sentence_is_rolled_in_public_and_marks_the_sheet(club):
    await begin(club, "medieval", "galley", "cog")
    reply = await resolve(club, "the galley rams B1 in the stern", dice="6 1")
    assert not reply.ephemeral and "rams B1" in reply.content
    assert re.search(r"stern \d/10", await sheet(club))


async def test_what_is_lacking_is_asked_in_private_and_the_last_answer_rolls(club):
    await begin(club, "manowar", EMPIRE, BRETONNIA)
    asked = await resolve(club, "A1 shoots Merle low")
    assert asked.ephemeral and list(asked.buttons) == ["Port 3", "Starboard 3", "Fore 2", "Aft 2"]
    await club.ann.click(asked, "Fore 2")
    assert list(asked.buttons) == ["Close 3″", "Medium 6″", "Long 9″"]
    replies = await asyncio.gather(*(club.ann.click(asked, "Long 9″") for _ in range(2)))
    told = [each.messages[0].content for each in replies]
    assert sum("fires 2 cannon at B1 Merle (long 9″, aim low)" in each for each in told) == 1
    assert sum("second tap" in each for each in told) == 1


async def test_a_second_attack_is_offered_once_the_first_is_rolled(club):
    await begin(club, "manowar", EMPIRE, BRETONNIA)
    reply = await resolve(club, "A1 port at B2 close, starboard at Merle long")
    await reply.interaction.server.until(lambda: len(reply.messages) == 2)
    told, offer = reply.messages
    assert not told.ephemeral and "at B2" in told.content
    assert offer.ephemeral and "Merle" in offer.content
    replies = await asyncio.gather(*(club.ann.click(offer, "Go on") for _ in range(2)))
    told = [each.messages[0].content for each in replies]
    assert sum("fires 3 cannon at B1 Merle (long" in each for each in told) == 1


async def test_real_dice_are_asked_for_after_a_sentence(club):
    await begin(club, "manowar", EMPIRE, BRETONNIA)
    reply = await resolve(club, "3 wargalleys fire at B1, 5", dice="ask")
    assert "3 dice" in reply.content


async def test_a_squadron_may_be_the_actor(club):
    await begin(club, "manowar", EMPIRE, BRETONNIA)
    reply = await resolve(club, "cannon 6", actor="A2-A4", target="B1")
    assert "A2-A4 fire 3 cannon at B1 Merle" in reply.content


async def test_odds_take_the_same_sentence_from_anyone_and_mark_nothing(club):
    await begin(club, "manowar", EMPIRE, BRETONNIA)
    before = await sheet(club)
    reply = await odds(club.cat, club, "what if A2-A4 shoot the galleon?")
    await club.cat.click(reply, "Close 3″")
    assert "A2-A4 fire 3 cannon at B1 Merle (close" in reply.content and "%" in reply.content
    assert "Only its players" in (await club.cat.click(reply, "Roll it")).content
    assert await sheet(club) == before
    assert "A2-A4 fire 3 cannon" in (await club.ann.click(reply, "Roll it")).content


async def test_a_sentence_needs_a_sheet_and_one_of_its_players_in_public(club):
    assert "no damage sheet" in (await resolve(club, "A1 rams B1")).content
    await begin(club, "ancient", "trireme", "trireme")
    assert "cannot be private" in (await resolve(club, "A1 rams B1", private=True)).content
    reply = await club.cat.command(club.channel, "resolve", procedure="A1 rams B1")
    assert "Only its players" in reply.content


async def test_a_whole_correction_may_be_typed_as_the_ship(club):
    await begin(club, "manowar", EMPIRE, BRETONNIA)
    reply = await club.ann.command(
        club.channel, "sheet correct", ship="B2 sunk, Merle loses 2 crew"
    )
    assert "fate none → sunk" in reply.content and "crew 5 → 3" in reply.content


async def test_several_rolls_are_one_message(club):
    reply = await club.ann.command(club.channel, "roll", dice="(Morale) 2d6; 30d6 4+ # archers")
    assert "Morale" in reply.content and "archers" in reply.content and "×" in reply.content
    assert list(reply.buttons) == ["Again"]


async def test_more_guns_than_she_has_are_asked_about_even_when_named(club):
    await begin(club, "manowar", EMPIRE, BRETONNIA)
    before = await sheet(club)
    asked = await resolve(
        club, "cannon 3 batteries=6", actor="A2", target="B1", dice="4 " * 6 + "1 " * 6
    )
    assert "at most 1, not 6" in asked.content and await sheet(club) == before


async def test_a_count_that_is_given_again_is_believed(club):
    await begin(club, "manowar", EMPIRE, BRETONNIA)
    asked = await resolve(club, "cannon 3 batteries=2", actor="A2", target="B1", dice="1 1")
    await club.ann.select(asked, ["2"])
    await club.ann.click(asked, "Roll")
    assert asked.content.startswith("### A miss.") and "batteries 2" in asked.content
