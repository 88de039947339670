import asyncio

import pytest

from bot.workers.fair_queue import Account, FairQueue


class Shop:
    """Jobs that hold their places until the test ends them, by a clock that it moves."""

    def __init__(self, places):
        self.now, self.running, self.tasks = 0.0, {}, {}
        self.queue = FairQueue(places, lambda: self.now)

    async def ask(self, name, server, user, urgent=True):
        async def job():
            async with self.queue.place(Account(server, user), urgent):
                self.running[name] = asyncio.Event()
                await self.running[name].wait()

        self.tasks[name] = asyncio.create_task(job())
        await self.settle()

    async def end(self, name, seconds=0):
        self.now += seconds
        self.running.pop(name).set()
        await self.settle()

    async def settle(self):
        for _ in range(3):
            await asyncio.sleep(0)


async def test_a_user_holds_one_worker_in_however_many_servers():
    shop = Shop(3)
    for server in (1, 2, 0):
        await shop.ask(f"in {server}", server, user=7)
    await shop.ask("neighbour", 1, user=8)
    assert list(shop.running) == ["in 1", "neighbour"]


@pytest.mark.parametrize("places", [2, 3, 4])
async def test_a_server_leaves_a_worker_for_the_others(places):
    shop = Shop(places)
    for user in range(1, 7):
        await shop.ask(user, 1, user)
    await shop.ask("stranger", 2, 9)
    assert list(shop.running) == [*range(1, places), "stranger"]


async def test_turns_leave_a_worker_for_a_preview():
    shop = Shop(3)
    for game in range(1, 5):
        await shop.ask(game, game, game, urgent=False)
    await shop.ask("preview", 9, 9)
    assert list(shop.running) == [1, 2, "preview"]


async def test_time_is_shared_and_not_turns():
    shop = Shop(1)
    await shop.ask("dear", 1, 1)
    await shop.ask("dear again", 1, 1)
    await shop.ask("its neighbour", 1, 2)
    for cheap in range(3):
        await shop.ask(cheap, 2, 3)
    await shop.end("dear", seconds=5)
    served = []
    while shop.running:
        served += shop.running
        await shop.end(served[-1], seconds=0.1)
    assert served == [0, 1, 2, "its neighbour", "dear again"]


async def test_a_job_that_is_given_up_frees_its_place():
    shop = Shop(1)
    for name in range(4):
        await shop.ask(name, name + 1, name + 1)
    shop.tasks[1].cancel()
    shop.tasks[0].cancel()
    await shop.settle()
    await shop.end(2)
    assert list(shop.running) == [0, 3]
