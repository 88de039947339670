"""10,000 live battles, 50 commands a second, and 200 deadlines at one moment."""

import asyncio
import gc
import random
import time
from dataclasses import replace
from statistics import median, quantiles

from bot.referee import jobs
from bot.referee.referee import TICK
from bot.store.database import open_store
from bot.store.records import Draft
from rules.catalogue import rulesets
from tests.bench.fleets import SECRET, ordered
from tests.bench.rig import megabytes, rig, show, under_way

BATTLES, SERVERS, DUE, A_SECOND = 10_000, 1000, 200, 50
# Long enough to take in the clock's second tick, and the turns that it finds due.
SECONDS = TICK + 30
# Out of every 20 commands. Each `/orders` draws a preview.
MIX = {"orders": 2, "unready": 4, "battle status": 5, "roster": 3, "roll": 4, "battle list": 2}
# One more player sends this many a second, all of them `/battle map`.
FLOOD = 20


def second_turn(ruleset):
    set_up = jobs.set_up(ruleset, None, "")
    start = jobs.start(jobs.Position(ruleset, set_up.book, set_up.step), SECRET)
    return ordered(ordered(jobs.Position(ruleset, set_up.book, start)).resolve())


async def fill(server, path):
    actions = [second_turn(ruleset) for ruleset in rulesets().values()]
    guilds, tables = [server.new_guild() for _ in range(SERVERS)], []
    async with open_store(path) as store, store.write() as transaction:
        for number in range(BATTLES):
            guild, action = guilds[number % SERVERS], actions[number % len(actions)]
            channel, players = guild.channel(), (guild.member("Ann"), guild.member("Bob"))
            game_id = await under_way(transaction, channel, players, action.position)
            tables.append((game_id, channel, players, action))
    return tables


async def fall_due(path, tables):
    async with open_store(path) as store, store.write() as transaction:
        for game_id, _, _, action in tables:
            snapshot = await transaction.games.standing(game_id)
            for seat in snapshot.seats:
                await transaction.games.set_draft(game_id, seat, Draft(action.orders[seat.side]))
            clock = replace(snapshot.clock, deadline=time.time(), remind_at=None)
            await transaction.clocks.set(game_id, clock)


def command(chance, table):
    _, channel, players, action = table
    (name,), side = chance.choices(list(MIX), MIX.values()), chance.randrange(2)
    options = {"orders": {"text": action.orders["AB"[side]]}, "roll": {"dice": "10d6 4+"}}
    return players[side].begin(channel, name, **options.get(name, {}))


async def steadily(a_second, send):
    began, replies = time.monotonic(), []
    for number in range(a_second * SECONDS):
        await asyncio.sleep(began + number / a_second - time.monotonic())
        replies.append(send())
    return replies


async def watch_memory(pid, peaks):
    while True:
        for field in peaks:
            peaks[field] = max(peaks[field], await asyncio.to_thread(megabytes, pid, field))
        await asyncio.sleep(1)


async def _measure():
    chance, peaks = random.Random(1), {"Pss": 0, "Rss": 0}
    async with rig() as (server, child):
        server.timeout = 300
        *tables, (_, flooded, (flooder, _), _) = await fill(server, child.database)
        due, others = tables[:DUE], tables[DUE:]
        await child.start(NAVARCH_WORKERS="")
        # A server that is late to arrive has its clocks stopped, and then set again.
        await asyncio.sleep(3)
        # The stand-in's own collections must not be timed as the bot's.
        gc.freeze()
        watching = asyncio.create_task(watch_memory(child.process.pid, peaks))
        await fall_due(child.database, due)
        fell_due = time.monotonic()
        replies, flood = await asyncio.gather(
            steadily(A_SECOND, lambda: command(chance, chance.choice(others))),
            steadily(FLOOD, lambda: flooder.begin(flooded, "battle map")),
        )
        posts = [await channel.next_message(lambda m: m.files) for _, channel, _, _ in due]
        asked = [(await reply.answered()).interaction for reply in (*replies, *flood)][
            : len(replies)
        ]
        watching.cancel()
        assert "Fault" not in child.output, child.output
    acks = [(each.acknowledged - each.dispatched) * 1000 for each in asked]
    waits = [(each.shown - each.dispatched) * 1000 for each in asked]
    ack, wait = (quantiles(each, n=100)[-1] for each in (acks, waits))
    posting = max(post.received for post in posts) - fell_due
    slowed = [sum("too fast" in reply.content for reply in each) for each in (flood, replies)]
    return [
        (f"99% of {len(acks):,} commands acknowledged within", f"{ack:.0f} ms", ack <= 50),
        ("The slowest acknowledgement", f"{max(acks):.0f} ms", max(acks) <= 3000),
        (
            "The whole answer: median, and 99% within",
            f"{median(waits):.0f} ms, {wait:.0f} ms",
            True,
        ),
        (f"From the deadline to the last of {DUE} turns", f"{posting:.0f} s", posting <= 120),
        (
            "Peak memory of all processes",
            f"{peaks['Pss']:.0f} MB ({peaks['Rss']:.0f} counting shared pages in each)",
            peaks["Pss"] < 500,
        ),
        (
            "Commands refused as too fast",
            f"{slowed[0]:,} of the flooder's {len(flood):,}; {slowed[1]} of the others'",
            bool(slowed[0]) and not slowed[1],
        ),
    ]


def measure():
    return asyncio.run(_measure())


if __name__ == "__main__":
    show(measure())
