"""A channel that is gone, a request that hangs, and a disk that is full."""

import aiohttp
import pytest

from bot.posts import outbox
from tests.bot.harness import POSTS, Club, query, settled

STUCK = "SELECT 1 FROM outbox WHERE trouble != ''"


@pytest.mark.parametrize("code", [10003, 10004, 50001])
async def test_a_battle_whose_channel_is_gone_waits_and_can_be_moved(club, tmp_path, code):
    await club.begin()
    club.server.fail("POST", f"/channels/{club.channel.id}/", status=404, code=code, times=None)
    await club.ask(club.ann, "orders", text="A1 ahead 2", ready=True)
    await club.ask(club.bob, "ready")
    await club.server.until(lambda: query(tmp_path / "navarch.db", STUCK))
    club.channel.delete()
    other = Club(club.server)
    await other.begin()
    await other.play(1)
    club.channel = club.channel.guild.channel()
    await club.ask(club.ann, "gm move")
    assert (await club.post(1)).files
    await club.play(2)


async def test_a_post_too_old_to_edit_is_posted_anew(club):
    opening = await club.begin()
    club.server.fail("PATCH", f"/messages/{opening.id}", status=400, code=30046)
    await club.ask(club.ann, "ready")
    await club.server.until(lambda: len(club.posts(0)) == 2)
    assert f"Ready: {club.ann.mention}" in club.posts(0)[1].content


async def test_a_reply_whose_token_has_lapsed_is_dropped_and_the_orders_kept(club):
    await club.begin()
    failure = club.server.fail("PATCH", "@original", status=401, code=50027, times=2)
    club.ann.begin(club.channel, "orders", text="A1 ahead 3.21")
    await club.server.until(lambda: failure.hits == 2)
    assert "3.21" in (await club.ask(club.ann, "orders")).content
    assert not any("3.21" in message.text for message in club.channel.messages)


@pytest.fixture
def impatient(monkeypatch):
    """Name it before `club`. It shortens the HTTP client's own five minutes."""
    monkeypatch.setattr(aiohttp.client, "DEFAULT_TIMEOUT", aiohttp.ClientTimeout(total=2))


@pytest.mark.parametrize("after_applying", [False, True])
async def test_a_post_that_hangs_arrives_once(impatient, club, monkeypatch, after_applying):
    await club.begin()
    monkeypatch.setattr(outbox, "RETRY", (0.01, 0.05))
    gate = club.server.hold("POST", POSTS, after_applying=after_applying)
    await club.ask(club.ann, "ready")
    await club.ask(club.bob, "ready")
    await gate.reached
    club.server.forget_nonces()
    await club.post(1)
    await club.play(2)
    assert len(club.posts(1)) == 1


async def test_a_full_disk_is_named_and_loses_nothing(club, referee):
    async def most_pages(count):
        async with referee.store.write() as transaction:
            await transaction.meta._all(f"PRAGMA max_page_count = {count}")

    await club.begin(scenario="salamis")
    await club.ask(club.ann, "orders", text="A1 ahead 1", ready=True)
    await most_pages(1)
    refused = await club.ask(club.bob, "orders", text="B1 ahead 1\n" + "B2 fly away home\n" * 300)
    assert "disk is full" in refused.content and b"B1 ahead 1" in refused.files["orders.txt"]
    await club.ask(club.bob, "ready")
    await club.channel.next_message(lambda message: "orders are safe" in message.content)
    assert "being resolved" in (await club.ask(club.ann, "battle status")).content
    await settled(referee)
    await most_pages(1_000_000)
    await referee.resume()
    await club.post(1)
    assert "A1" in (await club.ask(club.ann, "battle report")).text


async def test_no_deadline_falls_on_a_turn_that_could_not_be_posted(postal):
    await postal.begin()
    failure = postal.club.server.fail("POST", POSTS, status=403, code=50013, times=None)
    await postal.play()
    await postal.says(postal.ann, "orders", text="A1 ahead 1", ready=True)
    await postal.wait(50)
    snapshot = await postal.look()
    assert (snapshot.step.turn, snapshot.seat_of(postal.bob.id).misses) == (2, 0)
    failure.clear()
    await postal.says(postal.ann, "battle status")
    assert f"Deadline {postal.in_hours(46)}" in (await postal.club.post(1)).content
