"""From the last `/ready` of a 40-ship turn to its map at the stand-in."""

import asyncio
import time
from io import BytesIO
from itertools import product
from statistics import median

from PIL import Image

from bot.referee import jobs
from bot.store.database import open_store
from bot.store.records import Draft
from rules.catalogue import rulesets
from rules.orders.language import HOLD, MOVE
from tests.bench.fleets import close_action
from tests.bench.rig import rig, show, under_way

WARM_UPS, SAMPLES = 2, 11
# A ship is given the first of these that is legal. One that is held fast or adrift can only hold.
PLOTS = ("ahead 1", "ahead half", "ahead full", "back 1", "hold")


def plotted(position, side):
    """A draft that leaves no ship with an intent, either new or carried over."""
    game, view, units = position.game, position.view(side), position.step.owes[side]

    def steered(draft):
        orders = game.orders(view, draft)
        return {u for u in units if (o := orders.get(u, MOVE)) and (o.verb.leg or o.verb is HOLD)}

    draft = ""
    for plot in PLOTS:
        given = game.orders(view, draft)
        left = [u for u in units if u not in steered(draft) or given.get(u, MOVE).carried]
        draft = game.check(view, units, draft, "\n".join(f"{u} {plot}" for u in left)).draft
    assert steered(draft) == set(units), draft
    return draft


def attacking(position, side):
    return jobs.check(position, side, position.step.owes[side], "", "all attack").draft


# A side's draft, and the goal in default PNG saves of the same picture.
KINDS = {"plotted": (plotted, 3), "all on `attack`": (attacking, 8)}


def default_save(file):
    picture = Image.open(BytesIO(file)).convert("RGB")
    began = time.perf_counter()
    picture.save(BytesIO(), "PNG")
    return time.perf_counter() - began


async def drafted(transaction, guild, position, write):
    """The drafts are written behind the bot's back, so that no preview has warmed its caches."""
    channel, players = guild.channel(), (guild.member("Ann"), guild.member("Bob"))
    game_id = await under_way(transaction, channel, players, position)
    for seat in (await transaction.games.standing(game_id)).seats:
        await transaction.games.set_draft(game_id, seat, Draft(write(position, seat.side)))
    return channel, players


async def one_turn(channel, players):
    for player in players:
        await asyncio.sleep(0.1)
        ready = await player.command(channel, "ready")
    post = await channel.next_message(lambda message: message.files)
    wait, (file,) = post.received - ready.interaction.dispatched, post.files.values()
    # Pillow is timed straight away, since a shared machine's speed drifts within seconds.
    return wait, wait / default_save(file), len(file)


async def _measure():
    rows, tables = [], {each: [] for each in product(rulesets(), KINDS)}
    async with rig() as (server, child):
        async with open_store(child.database) as store, store.write() as transaction:
            for (game, kind), seed in product(tables, range(WARM_UPS + SAMPLES)):
                position, write = close_action(game, 40, seed=seed).position, KINDS[kind][0]
                tables[game, kind] += [await drafted(transaction, server.guild(), position, write)]
        await child.start(NAVARCH_WORKERS="")
        for (game, kind), each in tables.items():
            samples = [await one_turn(*table) for table in each]
            waits, ratios, sizes = zip(*samples[WARM_UPS:], strict=True)
            wait, ratio, size = median(waits) * 1000, median(ratios), max(sizes) / 1024
            figure = f"{wait:.0f} ms, {ratio:.1f} times a PNG; {size:.0f} KiB at most"
            rows.append((f"{game}, {kind}", figure, ratio <= KINDS[kind][1] and size < 400))
    return rows


def measure():
    return asyncio.run(_measure())


if __name__ == "__main__":
    show(measure())
