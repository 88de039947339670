"""The bot as a process of its own, killed as a battle's result goes into its campaign or league."""

import asyncio
import json
import sqlite3
import sys
from contextlib import asynccontextmanager, closing

import pytest

from bot.features.campaigns.presenter import with_campaigns
from bot.features.leagues.presenter import with_leagues
from bot.referee.referee import Referee
from bot.store.database import open_store
from rules.catalogue import rulesets
from tests.bot import campaigning
from tests.bot.campaigning import ONE_BATTLE
from tests.bot.harness import Club, Threads, query, running_bot

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

seeded, no_charts = campaigning.seeded, campaigning.no_charts

# It never ends, and fires after the campaign's step is written but before that is committed.
STALL = """
CREATE VIEW endless AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)
    SELECT count(*) FROM n;
CREATE TRIGGER stall AFTER INSERT ON fixtures WHEN new.applied BEGIN SELECT * FROM endless; END;
"""


def alter(path, script, patience=20):
    with closing(sqlite3.connect(path, timeout=patience)) as connection:
        connection.executescript(script)


def is_stalled(path):
    try:
        alter(path, "BEGIN IMMEDIATE; ROLLBACK", patience=0.5)
    except sqlite3.OperationalError:
        return True
    return False


def results(child):
    rows = query(child.database, "SELECT state FROM steps WHERE kind = 'interlude'")
    return [json.loads(state)["board"]["laurels"] for (state,) in rows]


@asynccontextmanager
async def in_process(child, discord_):
    """Much cheaper than a child, for the stretches with no kill."""
    async with open_store(child.database) as store:
        referee = with_leagues(with_campaigns(Referee(store, Threads(), rulesets())))
        async with running_bot(discord_, referee):
            yield


async def killed_applying(child, thread, loser):
    await asyncio.to_thread(alter, child.database, STALL)
    await child.start()
    await loser.click(await loser.command(thread, "battle concede"), "Concede")
    async with asyncio.timeout(60):
        while not await asyncio.to_thread(is_stalled, child.database):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    await child.kill()
    alter(child.database, "DROP TRIGGER stall; DROP VIEW endless")


async def test_a_result_is_applied_once_though_killed_before_and_after_its_commit(
    no_charts, child, discord_
):
    async with in_process(child, discord_):
        club = Club(discord_)
        channel = club.channel
        channel.permissions.create_public_threads = True
        await club.ask(
            club.ann, "campaign new", ruleset="ancient", chart="sundered-isles", factions=2
        )
        await club.ask(club.bob, "campaign join")
        await channel.next_message(lambda m: "war is declared" in m.content)
        for member, orders in zip((club.ann, club.bob), ONE_BATTLE, strict=False):
            await club.ask(member, "campaign orders", text=orders, ready=True)
        thread = await discord_.until(lambda: next(iter(channel.threads), None), "a thread")
        await thread.next_message()

    await killed_applying(child, thread, club.bob)
    assert query(child.database, "SELECT status FROM games") == [("running",), ("ended",)]
    assert results(child) == []

    gate = discord_.hold("POST", f"/channels/{channel.id}/messages$", after_applying=True)
    await child.start()
    await gate.reached
    await child.kill()
    gate.drop()
    discord_.forget_nonces()

    async with in_process(child, discord_):
        for member in (club.ann, club.bob):
            await club.ask(member, "campaign orders", text="all avoid", ready=True)
        await channel.next_message(lambda m: "Season 3 of 8 is open" in m.content)
    # Two laurels for the battle, and three for Crown Isle.
    assert results(child) == [{"A": 2 + 3, "B": 0}]
    (post,) = (message for message in channel.messages if "beats" in message.content)
    assert post.files["season-02.png"].startswith(b"\x89PNG")
    assert len(channel.threads) == 1 and "Traceback" not in child.output


async def test_a_knockout_finds_its_champion_though_killed_as_a_result_goes_in(
    no_charts, child, discord_
):
    async def battle(number):
        await discord_.until(lambda: len(channel.threads) == number, "a thread")
        thread = channel.threads[-1]
        await thread.next_message()
        return thread, *(m for m in (club.ann, club.bob, club.cat) if m.name in thread.name)

    async with in_process(child, discord_):
        club = Club(discord_)
        channel = club.channel
        channel.permissions.create_public_threads = True
        await club.ask(club.ann, "league new", ruleset="ancient", format="knockout", players=3)
        for member in (club.bob, club.cat):
            await club.ask(member, "league join")
        thread, winner, loser = await battle(1)

    await killed_applying(child, thread, loser)
    taken_in = "SELECT count(*) FROM steps WHERE kind = 'interlude'"
    assert query(child.database, taken_in) == [(0,)]

    async with in_process(child, discord_):
        final, *finalists = await battle(2)
        (other,) = {*finalists} - {winner}
        await other.click(await other.command(final, "battle concede"), "Concede")
        await channel.next_message(lambda m: f"{winner.mention} is the champion" in m.content)
    assert query(child.database, taken_in) == [(2,)]
    assert sum(f"beats {loser.mention}" in each.content for each in channel.messages) == 1
