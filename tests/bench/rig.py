"""`navarch run` as a process of its own, with real workers, against the stand-in."""

import hashlib
import tempfile
import time
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from bot.referee import jobs
from bot.referee.seating.new_game import NewGame, create_game
from bot.referee.steps import commit_step
from bot.referee.steps.quiet_turns import Lull
from bot.store.records import Seat
from rules.game import LobbySummary
from tests.bench.fleets import SECRET
from tests.bot.harness import Child, processes
from tests.standin import StandIn, guard_sockets


@asynccontextmanager
async def rig(module="tests.standin.child"):
    guard_sockets()
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as server:
            child = Child(server, Path(folder), module)
            try:
                yield server, child
            finally:
                await child.kill()


async def under_way(transaction, channel, players, position):
    """Write a battle that is open for orders at this position, with nothing left to post."""
    book, now = position.book_json, time.time()
    summary = LobbySummary(title="Bench", sides={"A": "West", "B": "East"})
    first = replace(position.step, number=0)
    set_up = jobs.SetUp(summary, book, hashlib.sha256(book.encode()).hexdigest(), first, {})
    new = NewGame(channel.guild.id, channel.id, players[0].id, position.game.name, secret=SECRET)
    seats = [Seat(n, side, players[n].id) for n, side in enumerate("AB")]
    game_id = await create_game(transaction, now, new, set_up, seats)
    lobby = await transaction.games.standing(game_id)
    if (before := position.step.number - 1) > 0:
        # A preview looks back one step, to tell what became of the last orders.
        await transaction.games.add_step(game_id, replace(position.step, number=before))
    await commit_step.commit(transaction, lobby, position.step, seats, Lull(), now - 60)
    while entry := await transaction.outbox.next(game_id):
        await transaction.outbox.drop(entry)
    return game_id


def megabytes(pid, field):
    """Of the bot and its workers together. Pss counts a shared page once, and Rss each time."""
    lines = (
        line.split()
        for each in processes(pid)
        for line in Path(f"/proc/{each}/smaps_rollup").read_text().splitlines()
    )
    return sum(int(line[1]) for line in lines if line[0] == f"{field}:") * 1024 / 1e6


def show(rows):
    for what, figure, met in rows:
        print(f"| {what} | {figure} | {'met' if met else '**missed**'} |", flush=True)
