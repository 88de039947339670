"""The clock chore with 1,000 live battles: `python -m tests.bench.clocks`."""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from bot.referee import jobs
from bot.referee.referee import TICK, Referee
from bot.referee.seating.new_game import NewGame, create_game
from bot.referee.steps import commit_step
from bot.referee.steps.quiet_turns import Lull
from bot.store.database import open_store
from bot.store.records import Seat
from rules.catalogue import rulesets
from tests.bot.harness import Threads, settled
from tests.bot.timing import HOUR, Hourglass

BATTLES = 1000


async def _fill(referee):
    game = rulesets()["ancient"]
    set_up, seats = jobs.set_up(game, None, ""), [Seat(0, "A", 1), Seat(1, "B", 2)]
    start = jobs.start(jobs.Position(game, set_up.book, set_up.step), "secret")
    async with referee.store.write() as transaction:
        for channel in range(BATTLES):
            new, now = NewGame(1, channel, 1, "ancient"), referee.clock()
            game_id = await create_game(transaction, now, new, set_up, seats)
            lobby = await transaction.games.standing(game_id)
            await commit_step.commit(transaction, lobby, start, seats, Lull(), now)


async def _tick(referee, seconds, up=True):
    referee.clock.now += seconds
    if up:
        async with referee.store.write() as transaction:
            await transaction.meta.set("heartbeat", repr(referee.clock()))
    began = time.perf_counter()
    await referee.tick()
    await settled(referee)
    return time.perf_counter() - began


async def _measure(folder):
    async with open_store(folder / "bench.db") as store:
        referee = Referee(store, Threads(), rulesets(), Hourglass())
        await _fill(referee)
        idle = statistics.median([await _tick(referee, TICK) for _ in range(21)])
        outage = await _tick(referee, 100 * HOUR, up=False)
        reminders = await _tick(referee, 36 * HOUR)
    return [
        ("Clock tick, 1,000 battles, none due", f"{idle * 1000:.1f} ms", idle < 0.05),
        ("Extending 1,000 deadlines after an outage", f"{outage * 1000:.0f} ms", outage < 1),
        ("Queueing 1,000 reminders due at once", f"{reminders:.1f} s", reminders < TICK),
    ]


def measure() -> list[tuple[str, str, bool]]:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder)))


if __name__ == "__main__":
    for what, figure, met in measure():
        print(f"{what}: {figure}{'' if met else ' (misses its goal)'}")
