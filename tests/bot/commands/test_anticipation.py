"""A turn that is worked out while the last player reads their preview."""

import asyncio

import pytest

from bot.posts import battle
from bot.referee import anticipation, jobs
from tests.bot.harness import Club, query


@pytest.fixture
async def working(club, referee, monkeypatch):
    """Gives side B's orders for each turn resolved, and "map" for each drawn."""
    await club.begin()
    done, resolve, draw = asyncio.Queue(), jobs.resolve, battle.draw_map
    loop = asyncio.get_running_loop()

    def resolving(position, secret, hands):
        loop.call_soon_threadsafe(done.put_nowait, hands[1].orders)
        return resolve(position, secret, hands)

    def drawing(scene):
        if not scene.preview:
            loop.call_soon_threadsafe(done.put_nowait, "map")
        return draw(scene)

    monkeypatch.setattr(jobs, "resolve", resolving)
    monkeypatch.setattr(battle, "draw_map", drawing)
    monkeypatch.setattr(anticipation, "PAUSE", 0.05)
    monkeypatch.setattr(anticipation, "PATIENCE", 600)
    anticipation.anticipating(referee)
    return done


@pytest.fixture
async def worked(club, working):
    """Ann has posted, and the turn is worked out with Bob's draft."""
    await club.ask(club.ann, "orders", text="A1 ahead 1", ready=True)
    await club.ask(club.bob, "orders", text="B1 ahead 2")
    async with asyncio.timeout(30):
        assert [await working.get(), await working.get()] == ["B1 ahead 2", "map"]
    return working


def played(tmp_path):
    return query(tmp_path / "navarch.db", "SELECT orders FROM steps WHERE kind = 'orders'")


async def test_it_is_neither_stored_nor_shown_until_posted_nor_done_twice(club, worked, tmp_path):
    assert not played(tmp_path) and not club.posts(1)
    await club.ask(club.bob, "ready")
    assert (await club.post(1)).files
    assert worked.empty()


async def test_it_is_kept_while_another_game_is_worked_out(club, worked, discord_):
    other = Club(discord_)
    await other.begin()
    await other.ask(other.ann, "orders", text="A1 ahead 1", ready=True)
    await other.ask(other.bob, "orders", text="B1 ahead 3")
    async with asyncio.timeout(30):
        while await worked.get() != "B1 ahead 3":
            pass
        assert await worked.get() == "map"
    for table in (club, other):
        await table.ask(table.bob, "ready")
        assert (await table.post(1)).files
    assert worked.empty()


async def test_it_is_thrown_away_if_the_other_side_changes_its_orders(club, worked, tmp_path):
    await club.ask(club.ann, "orders", text="A1 ahead 3")
    await club.ask(club.bob, "ready")
    await club.ask(club.ann, "ready")
    (posted,) = (await club.post(1)).files.values()
    ((orders,),) = played(tmp_path)
    assert "A1 ahead 3" in orders and "B1 ahead 2" in orders
    assert [posted] == [*(await club.ask(club.ann, "battle map")).files.values()]


async def test_it_is_done_for_a_player_who_may_give_no_new_orders(club, working, monkeypatch):
    monkeypatch.setattr(anticipation, "PATIENCE", 0.05)
    await club.ask(club.ann, "orders", text="A1 ahead 1", ready=True)
    async with asyncio.timeout(30):
        assert [await working.get(), await working.get()] == ["", "map"]
    assert not club.posts(1)
    await club.ask(club.bob, "ready")
    assert (await club.post(1)).files
    assert working.empty()
