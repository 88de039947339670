"""Everything besides battles that a released database holds, used again through Discord."""

import sqlite3
from contextlib import closing

import pytest

from bot.features.campaigns.presenter import with_campaigns
from bot.referee.referee import Referee
from bot.store.database import open_store
from rules.catalogue import rulesets
from tests.bot.features.running.test_rights import press
from tests.bot.harness import Threads, query, running_bot, settled
from tests.recorded.test_formats import RELEASED, restored


def old_club(server):
    """Server 2, with the ids that the database knows: Ann, Bob, and channels from 200."""
    guild = server.guild()
    guild.id = 2
    ann, bob = guild.member("Ann", manager=True), guild.member("Bob")
    ann.id, bob.id = 201, 202
    channels = [guild.channel() for _ in range(13)]
    for number, channel in enumerate(channels, 200):
        channel.id = number
        channel.permissions.create_public_threads = True
        server.channels[number] = channel
    return ann, bob, channels


@pytest.mark.parametrize("version", RELEASED)
async def test_fleets_house_rules_sheets_and_a_campaign_are_all_there(version, discord_, tmp_path):
    path = restored(version, tmp_path)
    ann, bob, (hall, war, *tables) = old_club(discord_)
    ((thread_id,),) = query(path, "SELECT channel_id FROM games WHERE channel_id > 1000")
    thread = war.thread(id_=thread_id)

    async def said(member, place, command, /, **options):
        return (await member.command(place, command, **options)).text

    async with (
        open_store(path) as store,
        running_bot(discord_, with_campaigns(Referee(store, Threads(), rulesets()))),
    ):
        for game in rulesets():
            assert "Keepsake" in await said(ann, hall, "fleet show", fleet=game)
        assert "Keepsake" in await said(bob, hall, "roster", player=ann)
        assert "crew: 25" in await said(bob, hall, "house show", ruleset="ancient")
        assert "won 1, lost 0" in await said(bob, hall, "battle record")
        assert "crew" in await said(bob, hall, "gm log")
        assert "direct message" in await said(bob, hall, "time reminders")
        for table in tables:
            assert "Keepsake" in await said(bob, table, "sheet show")
            assert "Undo" in (await bob.command(table, "sheet end-turn")).buttons
        await bob.click(await bob.command(thread, "battle concede"), "Concede")
        await war.next_message(lambda message: "Season 2" in message.content)
        assert "A1" in await said(ann, war, "roster")
        assert (await ann.command(war, "campaign replay")).files["war.gif"].startswith(b"GIF")


async def test_a_battle_that_was_paused_for_silence_goes_on_and_its_request_can_be_agreed(
    discord_, tmp_path
):
    path = restored(2, tmp_path)
    ann, bob, (_, war, *_) = old_club(discord_)
    ((game, step, thread_id),) = query(
        path, "SELECT id, step, channel_id FROM games WHERE channel_id > 1000"
    )
    request = '{"act": "agreed extension", "text": "20 days"}'
    with closing(sqlite3.connect(path)) as connection, connection:
        stop = "UPDATE clocks SET paused = 'deserted', deadline = NULL, remind_at = NULL"
        connection.execute(f"{stop} WHERE game_id = ?", [game])
        connection.execute(
            "INSERT INTO motions VALUES (9, ?, ?, 0, ?, ?, 'extend', ?, '[]', 'open')",
            [game, step, ann.id, request, '["B"]'],
        )
    thread = war.thread(id_=thread_id)
    async with open_store(path) as store:
        referee = with_campaigns(Referee(store, Threads(), rulesets()))
        async with running_bot(discord_, referee):
            for chore in referee.chores:
                await chore()
            await settled(referee)
            reply = await press(bob, thread, "nx:consent:9:yes")
            assert "has extended turn" in reply.text
