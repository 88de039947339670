"""The host's clock goes wrong, and is put right."""

import time

import pytest

from bot.features.privacy.forgetting import forget_servers
from bot.posts import outbox
from tests.bot.harness import POSTS, query
from tests.bot.timing import HOUR

YEAR = 365 * 24 * HOUR


async def jump(postal, seconds):
    postal.hourglass.now += seconds
    await postal.referee.tick()
    await postal.quiet()


async def test_a_turn_played_a_year_ahead_is_recovered_from(postal, caplog):
    postal.hourglass.now = time.time() - 60
    await postal.referee.tick()
    await postal.begin()
    await postal.says(postal.bob, "time away", length="3 days")
    await jump(postal, YEAR)
    post = await postal.play()
    assert "turn 2 saved" in await postal.says(postal.ann, "orders", text="A1 ahead 1")
    await postal.wait(1)
    await jump(postal, -YEAR - HOUR)
    assert f"Deadline {postal.in_hours(47)}" in post.content
    assert "jumped by +365 days" in caplog.text and "jumped by -365 days" in caplog.text
    assert (await postal.look()).step.made_at <= postal.hourglass.now
    await postal.wait(48)
    assert len(postal.club.posts(2)) == 1


async def test_an_absence_and_a_departed_server_outlast_a_jump(postal, tmp_path):
    await postal.referee.tick()
    await postal.begin()
    await postal.says(postal.bob, "time away", length="3 days")
    async with postal.referee.store.write() as transaction:
        await transaction.erasure.left(postal.guild.id, postal.hourglass.now)
    postal.hourglass.now += YEAR
    await forget_servers(postal.referee)
    await jump(postal, -YEAR)
    seat = (await postal.look()).seat_of(postal.bob.id)
    assert seat.away_until == postal.hourglass.now + 72 * HOUR
    assert query(tmp_path / "navarch.db", "SELECT at FROM departures") == [(postal.hourglass.now,)]


async def test_a_small_step_back_keeps_the_deadline_that_was_shown(postal):
    await postal.referee.tick()
    await postal.begin()
    shown = (await postal.look()).clock.deadline
    await jump(postal, -HOUR)
    assert (await postal.look()).clock.deadline == shown


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_direct_reminder_whose_answer_is_lost_arrives_once(postal, monkeypatch, arrives):
    monkeypatch.setattr(outbox, "RETRY", (1, 1))
    await postal.begin()
    await postal.says(postal.bob, "time reminders", by="dm")
    await postal.says(postal.ann, "ready")
    times = None if arrives else 1
    postal.club.server.fail("POST", POSTS, status=503, after_applying=arrives, times=times)
    await postal.wait(36)
    for _ in range(5):
        postal.club.server.forget_nonces()
        await postal.wait(0.01)
    assert len(postal.bob.dm.messages) == 1 and not postal.told("⏳")
