"""What happens while a turn is being worked out."""

import asyncio

import pytest

from bot.referee import drafts, jobs
from bot.referee.asker import Asker, Stale
from bot.referee.seating import lobby
from tests.bot.harness import query, settled

ANN, BOB = (Asker(1, 10, user) for user in (101, 102))


@pytest.fixture
def store(threaded_store):
    return threaded_store


class Stall:
    """Holds the first job of one kind in its worker."""

    def __init__(self, referee, function):
        self.reached, self.go = asyncio.Event(), asyncio.Event()
        self.workers, self.function = referee.workers, function
        referee.workers = self

    async def run(self, job, *, urgent=False):
        if job.func is self.function and not self.reached.is_set():
            self.reached.set()
            await self.go.wait()
        return await self.workers.run(job)

    async def lull(self):
        await self.workers.lull()


@pytest.fixture(autouse=True)
async def battle(referee):
    await lobby.open_game(referee, ANN, lobby.Proposal("ancient"))
    await lobby.join(referee, BOB)
    await settled(referee)
    await drafts.write(referee, ANN, "A1 ahead 1", ready=True)


async def test_two_last_orders_at_once_are_both_kept_and_resolved_once(referee, tmp_path):
    await drafts.set_ready(referee, ANN, False)
    await asyncio.gather(
        drafts.write(referee, ANN, "A2 ahead 2", ready=True),
        drafts.write(referee, BOB, "B3 ahead 3", ready=True),
    )
    await settled(referee)
    step = (await referee.look(ANN)).step
    assert (step.played, step.orders) == (1, {"A": "A1 ahead 1\nA2 ahead 2", "B": "B3 ahead 3"})
    outbox = query(tmp_path / "navarch.db", "SELECT step FROM outbox WHERE kind = 'step'")
    assert outbox == [(1,), (2,)]


async def test_orders_withdrawn_during_resolution_stop_it(referee):
    stall = Stall(referee, jobs.resolve)
    await drafts.set_ready(referee, BOB, True)
    await stall.reached.wait()
    await drafts.set_ready(referee, ANN, False)
    stall.go.set()
    await settled(referee)
    assert (await referee.look(ANN)).step.played == 0


async def test_orders_changed_during_resolution_are_the_ones_used(referee):
    stall = Stall(referee, jobs.resolve)
    await drafts.set_ready(referee, BOB, True)
    await stall.reached.wait()
    await drafts.write(referee, ANN, "A1 ahead 5", ready=True)
    stall.go.set()
    await settled(referee)
    step = (await referee.look(ANN)).step
    assert (step.played, step.orders["A"]) == (1, "A1 ahead 5")


async def test_orders_overtaken_by_the_turn_do_not_leak_into_the_next(referee):
    stall = Stall(referee, jobs.check)
    late = asyncio.create_task(drafts.write(referee, ANN, "A1 ahead 5"))
    await stall.reached.wait()
    await drafts.set_ready(referee, BOB, True)
    await settled(referee)
    stall.go.set()
    with pytest.raises(Stale):
        await late
    assert (await referee.look(ANN)).drafts == {}


async def test_ready_waits_for_the_same_players_orders(referee):
    await drafts.set_ready(referee, ANN, False)
    await drafts.set_ready(referee, BOB, True)
    stall = Stall(referee, jobs.check)
    writing = asyncio.create_task(drafts.write(referee, ANN, "A1 ahead 5"))
    await stall.reached.wait()
    posting = asyncio.create_task(drafts.set_ready(referee, ANN, True))
    await asyncio.sleep(0.05)
    stall.go.set()
    await asyncio.gather(writing, posting)
    await settled(referee)
    assert (await referee.look(ANN)).step.orders["A"] == "A1 ahead 5"


async def test_a_double_tap_does_not_post_a_turn_that_nobody_has_seen(referee):
    await drafts.set_ready(referee, BOB, True)
    await settled(referee)
    with pytest.raises(Stale, match="before turn 2 was posted"):
        await drafts.set_ready(referee, Asker(1, 10, BOB.user_id, referee.clock()), True)
