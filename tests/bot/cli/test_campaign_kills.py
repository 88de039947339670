"""The bot as a process of its own, killed as a battle's result goes into its campaign."""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.bot.campaigning import ONE_BATTLE
from tests.bot.harness import Club, query

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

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
        alter(path, "BEGIN IMMEDIATE; ROLLBACK", patience=1.5)
    except sqlite3.OperationalError:
        return True
    return False


def results(child):
    rows = query(child.database, "SELECT state FROM steps WHERE kind = 'interlude'")
    return [json.loads(state)["board"]["laurels"] for (state,) in rows]


async def test_a_result_is_applied_once_though_killed_before_and_after_its_commit(child, discord_):
    await child.start()
    club = Club(discord_)
    channel = club.channel
    channel.permissions.create_public_threads = True
    await club.ask(club.ann, "campaign new", ruleset="ancient", chart="sundered-isles", factions=2)
    await club.ask(club.bob, "campaign join")
    await channel.next_message(lambda m: "war is declared" in m.content)
    for member, orders in zip((club.ann, club.bob), ONE_BATTLE, strict=False):
        assert (await club.ask(member, "campaign orders", text=orders, ready=True)).files
    thread = await discord_.until(lambda: next(iter(channel.threads), None), "a thread")
    await thread.next_message()

    await asyncio.to_thread(alter, child.database, STALL)
    await club.bob.click(await club.bob.command(thread, "battle concede"), "Concede")
    async with asyncio.timeout(60):
        while not await asyncio.to_thread(is_stalled, child.database):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    await child.kill()
    assert query(child.database, "SELECT status FROM games") == [("running",), ("ended",)]
    assert results(child) == []

    alter(child.database, "DROP TRIGGER stall; DROP VIEW endless")
    gate = discord_.hold("POST", f"/channels/{channel.id}/messages$", after_applying=True)
    await child.start()
    await gate.reached
    await child.kill()
    gate.drop()
    discord_.forget_nonces()

    await child.start()
    for member in (club.ann, club.bob):
        await club.ask(member, "campaign orders", text="all avoid", ready=True)
    await channel.next_message(lambda m: "Season 3 of 8 is open" in m.content)
    # Two laurels for the battle, and three for Crown Isle.
    assert results(child) == [{"A": 2 + 3, "B": 0}]
    assert sum("beats" in message.content for message in channel.messages) == 1
    assert len(channel.threads) == 1 and "Traceback" not in child.output
