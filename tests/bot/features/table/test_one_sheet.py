"""The one message that shows a channel's sheet, and the chores that are offered under it."""

import asyncio

import pytest

from bot.features.table.sheet import controls
from tests.bot.features.table.test_attack_panel import Thumb
from tests.bot.features.table.test_sheets import begin, say
from tests.bot.harness import Club, running_bot


async def lose(club, crew):
    return await say(club, club.ann, "correct", ship="A1", changes=f"crew=-{crew}")


async def test_it_is_drawn_again_in_place_after_every_kind_of_change(club):
    made = (await begin(club, "medieval", "galley", "cog")).message
    picture = (await club.sheet(club.bob.mention)).files["sheet.png"]
    await club.ann.command(club.channel, "resolve", procedure="A1 rams B1 in the stern", dice="6 1")
    assert (await club.sheet("stern")).files["sheet.png"] != picture
    await say(club, club.ann, "undo")
    await club.server.until(lambda: made.files["sheet.png"] == picture)
    ann = await Thumb(club.ann).open(made)
    await ann.tap("Grapple")
    await ann.tap("Both wish")
    await ann.tap("Roll")
    assert await club.sheet("grappled") is made
    await asyncio.gather(*(lose(club, 1) for _ in range(5)))
    crew = (await say(club, club.ann, "show", ship="A1", private=True)).content.split("crew")[1][:4]
    assert await club.sheet(f"crew{crew}") is made


async def test_it_moves_down_at_the_end_of_a_turn_and_when_it_is_asked_for(club):
    made = await begin(club)
    ended = await club.ann.click(made, "End turn 1")
    moved = await club.sheet("turn 2", replacing=made.message)
    assert made.message.deleted and club.channel.messages[-2:] == [ended.message, moved]
    await say(club, club.cat, "show", private=True)
    shown = await say(club, club.cat, "show")
    await lose(club, 3)
    assert await club.sheet("crew 17/20") is shown.message


async def test_it_outlives_the_bot_and_its_message(discord_, referee):
    club = Club(discord_)
    async with running_bot(discord_, referee):
        made = await begin(club)
    async with running_bot(discord_, referee):
        await lose(club, 1)
        assert await club.sheet("crew 19/20") is made.message
        made.message.delete()
        await lose(club, 1)
        again = await club.sheet("crew 18/20")
        await lose(club, 1)
        assert await club.sheet("crew 17/20") is again and "sheet.png" in again.files


async def test_a_change_that_was_not_drawn_is_drawn_at_the_next_press(club, monkeypatch):
    made = await begin(club)
    await club.sheet(club.bob.mention)
    missed = asyncio.Event()

    async def stopped(*_):
        missed.set()

    with monkeypatch.context() as patch:
        patch.setattr(controls.SheetMessages, "after", stopped)
        await lose(club, 2)
        await missed.wait()
    await club.cat.select(made, ["B1"])
    assert await club.sheet("crew 18/20") is made.message


async def test_it_is_kept_where_only_a_player_has_the_bot(club):
    guild = club.server.foreign_guild()
    club.ann, club.channel = guild.member("Dan"), guild.channel()
    made = await say(club, club.ann, "new", game="ancient", ships="trireme")
    await lose(club, 2)
    assert await club.sheet("crew 18/20") is made.message
    await club.ann.click(made, "End turn 1")
    moved = await club.sheet("turn 2", replacing=made.message)
    await lose(club, 2)
    assert await club.sheet("crew 16/20") is moved


async def test_a_message_out_of_reach_is_followed_by_one_new_sheet(discord_, referee):
    club, guild = Club(discord_), discord_.foreign_guild()
    club.ann, club.channel = guild.member("Dan"), guild.channel()
    async with running_bot(discord_, referee):
        made = await say(club, club.ann, "new", game="ancient", ships="trireme")
    async with running_bot(discord_, referee):
        for _ in range(3):
            await lose(club, 1)
    old, new = (each for each in club.channel.messages if each.files)
    assert old is made.message and "crew 17/20" in new.content


async def test_without_leave_to_attach_files_its_text_is_still_kept(discord_, referee):
    club = Club(discord_)
    async with running_bot(discord_, referee):
        made = await begin(club)
    club.channel.permissions.attach_files = False
    async with running_bot(discord_, referee):
        await lose(club, 1)
        assert await club.sheet("crew 19/20") is made.message and not made.files


@pytest.mark.parametrize("ships", [2, 40])
async def test_a_chore_is_a_button_under_the_result_and_the_sheet_until_it_is_done(club, ships):
    await begin(club, "manowar", f"greatship; {ships}x wargalley", "galleon")
    await say(club, club.ann, "correct", ship="A1", changes="admiral=yes")
    sunk = await say(club, club.ann, "correct", ship="A1", changes="sunk")
    label = "Rescue the admiral of A1"
    assert "Only its players" in (await club.cat.click(sunk, label)).content
    asked = await club.ann.click(sunk, label)
    assert asked.ephemeral
    if ships == 2:
        done = await club.ann.click(asked, list(asked.buttons)[1])
    else:
        done = await club.ann.select(asked, ["A41"], menu=1)
    assert not done.ephemeral and f"A{ships + 1} " in done.content and "rescues" in done.content
    assert "no longer" in (await club.ann.click(sunk, label)).content
    await club.ann.click(done, "Undo")
    sheet = await club.sheet()
    await club.server.until(lambda: label in sheet.buttons)


async def test_a_roll_offers_the_chores_that_it_brings(club):
    await begin(club, "medieval", "galley", "cog flagship")
    fought = await club.ann.command(club.channel, "resolve", procedure="A1 boards B1")
    assert "The admiral in B1" in (await club.bob.click(fought, "Roll for the admiral in B1")).text
    await say(club, club.ann, "correct", ship="A1", changes="fittings=siphon")
    await say(club, club.ann, "add", ships="cog")
    lit = await club.ann.command(
        club.channel, "resolve", procedure="medieval.ignite", actor="A1", target="B1"
    )
    asked = await club.ann.click(lit, "Fire from B1")
    assert [each[:2] for each in asked.buttons] == ["A2"]


async def test_a_record_has_its_own_chores(club):
    card = await club.ann.select(await begin(club, "aircraft", "Camel fuel=20", "Fokker"), ["A1"])
    used = await club.ann.click(await club.ann.click(card, "Fuel used"), "3")
    assert "fuel 17" in used.content
