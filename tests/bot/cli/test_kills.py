"""The bot as a process of its own, killed at the worst moments."""

import asyncio
import json
import sys
from pathlib import Path

import pytest

from tests.bot.harness import POSTS, Club, processes, query

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def orders_used(child):
    rows = query(child.database, "SELECT orders FROM steps WHERE kind = 'orders' ORDER BY number")
    return [json.loads(orders) for (orders,) in rows]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


async def test_killed_between_two_players_orders(whole, discord_):
    await whole.start(NAVARCH_LOG="debug")
    club = Club(discord_)
    opening = await club.begin()
    form = (await club.bob.click(opening, "Orders")).form
    assert "posted" in (await club.ask(club.ann, "orders", text="A1 f3.217", ready=True)).content
    workers = processes(whole.process.pid)
    await whole.kill()
    await whole.start(NAVARCH_LOG="debug")
    await club.bob.click(await club.bob.submit(form, "B1 ahead 2"), "Post orders")
    await club.post(1)

    # Then both give their last orders in the same instant.
    await asyncio.gather(
        club.ask(club.ann, "orders", text="A2 ahead 1", ready=True),
        club.ask(club.bob, "orders", text="B2 ahead 1", ready=True),
    )
    await club.post(2)
    whole.process.terminate()
    assert await whole.process.wait() == 0
    assert orders_used(whole) == [
        {"A": "A1 ahead 3.217", "B": "B1 ahead 2"},
        {"A": "A2 ahead 1", "B": "B2 ahead 1"},
    ]
    assert [len(club.posts(turn)) for turn in range(4)] == [1, 1, 1, 0]
    assert not any(map(is_running, workers))
    assert query(whole.database, "PRAGMA integrity_check") == [("ok",)]
    assert "Stopped" in whole.output and "Traceback" not in whole.output
    assert "3.217" not in whole.output and discord_.token not in whole.output


@pytest.mark.parametrize("delivered", [False, True])
async def test_killed_between_commit_and_post(child, discord_, delivered):
    await child.start()
    club = Club(discord_)
    await club.begin()
    gate = discord_.hold("POST", POSTS, after_applying=delivered)
    await club.ask(club.ann, "orders", text="A1 ahead 1", ready=True)
    await club.ask(club.bob, "orders", text="B1 ahead 2", ready=True)
    await gate.reached
    await child.kill()
    gate.drop()
    assert (len(orders_used(child)), len(club.posts(1))) == (1, delivered)
    discord_.forget_nonces()
    await child.start()
    await club.post(1)
    await club.play(2)
    assert [len(club.posts(turn)) for turn in range(3)] == [1, 1, 1]
    assert orders_used(child)[0] == {"A": "A1 ahead 1", "B": "B1 ahead 2"}
    assert len(orders_used(child)) == 2
