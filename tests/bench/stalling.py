"""Another player's roll, preview and turn, while one user sends the dearest requests there are.

The throttle soon turns that user away, which would leave the bot idle. So each time it does, a
fresh user takes over, and the workers are never without a dear job.
"""

import asyncio
import time
from dataclasses import dataclass, replace
from statistics import median

from bot.gateway.throttle import MOST_IN_HAND
from bot.referee import jobs
from bot.store.database import open_store
from tests.bench.coasts import house_file
from tests.bench.fleets import SECRET, close_action, lined_up, ordered
from tests.bench.rig import rig, show, under_way
from tests.bench.submissions import dearest

SAMPLES, WARM_UPS, PESTS, GOAL = 7, 3, 60, 3
SHIPS, GAME = 400, "ancient"
UNITS = [f"A{n + 1}" for n in range(SHIPS // 2)]
WAITS = ("roll", "preview", "turn")


@dataclass
class Pest:
    member: object
    channel: object
    panel: object = None

    def send(self, name, /, **options):
        return self.member.command(self.channel, name, **options)


async def orders(pest):
    text = dearest(UNITS, "B")["eight legs, ship by ship"]
    # An option of a slash command holds 6,000 characters.
    return await pest.send("orders", text=text[:6000].rpartition(";")[0])


async def preview(pest):
    return await pest.send("orders", text="all attack B1")


async def touch(pest):
    answer = pest.panel or await pest.send("orders")
    if "Order by touch" not in answer.buttons:
        # If a refusal were kept, the flood would loop on it and never wait.
        pest.panel = None
        return answer
    pest.panel = answer
    panel = await pest.member.click(answer, "Order by touch")
    if "Suggest orders" not in panel.buttons:
        return panel
    return await pest.member.click(panel, "Suggest orders")


async def replay(pest):
    return await pest.send("battle replay")


async def export(pest):
    return await pest.send("battle export")


async def odds(pest):
    return await pest.send("odds", what="100d100kh50")


async def pdf(pest):
    await pest.send("fleet new", ruleset="manowar", name="All", ships="200 dreadnoughts")
    return await pest.send("fleet export", fleet="All", format="pdf")


async def house(pest):
    return await pest.send("house upload", file=("house.toml", house_file("lagoons", 19).encode()))


KINDS = (orders, preview, touch, replay, export, odds, pdf, house)


async def pester(pests, kinds):
    """As many at once as one user may have in hand."""

    async def until_turned_away(pest, kind):
        while "too fast" not in (await kind(pest)).content:
            pass

    for pest in pests:
        lanes = (kinds[n % len(kinds)] for n in range(MOST_IN_HAND - 1))
        await asyncio.gather(*(until_turned_away(pest, kind) for kind in lanes))
    raise AssertionError("Every pest has been turned away")


async def victim(channel, players, action):
    """The seconds until each of their three answers."""
    (ann, bob), given = players, action.orders
    await ann.command(channel, "orders", text=given["A"], ready=True)
    roll = (await bob.command(channel, "roll", dice="10d6 4+")).interaction
    shown = (await bob.command(channel, "orders", text=given["B"])).interaction
    ready = (await bob.command(channel, "ready")).interaction
    post = await channel.next_message(lambda message: message.files)
    await asyncio.sleep(0.1)
    waits = (each.shown - each.dispatched for each in (roll, shown))
    return *waits, post.received - ready.dispatched


async def medians(tables, count=SAMPLES):
    samples = [await victim(*tables.pop()) for _ in range(count)]
    return [median(each) for each in zip(*samples, strict=True)]


def largest_battle():
    """Its opening, and the steps of its first two turns."""
    set_up = lined_up(GAME, SHIPS)
    positions = [replace(set_up, step=jobs.start(set_up, SECRET))]
    for _ in range(2):
        positions.append(ordered(positions[-1]).resolve())
    return positions


async def fill(server, path, phases):
    home, away, positions = server.guild(), server.new_guild(), largest_battle()
    pests, tables = [], {"the same server": [], "another": []}
    async with open_store(path) as store, store.write() as transaction:
        for _ in range(PESTS):
            pest = Pest(home.member("Pest", manager=True), home.channel())
            players = pest.member, home.member("Foe")
            game_id = await under_way(transaction, pest.channel, players, positions[0])
            for each in positions[1:]:
                await transaction.games.add_step(game_id, replace(each.step, made_at=time.time()))
            pests.append(pest)
        for guild, each in zip((home, away), tables.values(), strict=True):
            for seed in range(WARM_UPS + SAMPLES * phases):
                channel, players = guild.channel(), (guild.member("Ann"), guild.member("Bob"))
                action = close_action(GAME, 20, seed=seed + 1000 * (guild is away))
                await under_way(transaction, channel, players, action.position)
                each.append((channel, players, action))
    return iter(pests), tables


async def _measure():
    phases = [(kind.__name__, [kind]) for kind in KINDS] + [("all of them", KINDS)]
    async with rig() as (server, child):
        server.timeout = 300
        pests, tables = await fill(server, child.database, len(phases) + 1)
        await child.start(NAVARCH_WORKERS="")
        for each in tables.values():
            await medians(each, WARM_UPS)
        quiet = [await medians(each) for each in tables.values()]
        idle = [sum(pair) / 2 for pair in zip(*quiet, strict=True)]
        told = (f"{what} {wait * 1000:.0f} ms" for what, wait in zip(WAITS, idle, strict=True))
        rows = [("Idle", ", ".join(told), True)]
        for name, kinds in phases:
            pestering = asyncio.create_task(pester(pests, kinds))
            await asyncio.sleep(1)
            for where, each in tables.items():
                ratios = [busy / calm for busy, calm in zip(await medians(each), idle, strict=True)]
                told = (f"{what} {ratio:.1f}" for what, ratio in zip(WAITS, ratios, strict=True))
                rows.append((f"During {name}, in {where}", ", ".join(told), max(ratios) <= GOAL))
            assert not pestering.done(), pestering.exception()
            pestering.cancel()
            # The next user must not overlap this one.
            await server.until(lambda: all(each.answered for each in server.interactions.values()))
        assert "Fault" not in child.output, child.output
    return rows


def measure():
    return asyncio.run(_measure())


if __name__ == "__main__":
    show(measure())
