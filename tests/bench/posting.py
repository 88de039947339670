"""From the last `/ready` to the map at the stand-in, and from `/orders` to its preview."""

import asyncio
import time
from io import BytesIO
from statistics import median

from PIL import Image

from bot.store.database import open_store
from bot.store.records import Draft
from rules.catalogue import rulesets
from tests.bench.fleets import close_action
from tests.bench.rig import rig, show, under_way

WARM_UPS, SAMPLES = 3, 21
# The seconds that the last player looks at the preview before `/ready`.
READING = 2


def default_save(file):
    picture = Image.open(BytesIO(file)).convert("RGB")
    began = time.perf_counter()
    picture.save(BytesIO(), "PNG")
    return time.perf_counter() - began


def sample(wait, file):
    """Pillow is timed straight away, since a shared machine's speed drifts within seconds."""
    return wait, wait / default_save(file), len(file)


async def one_turn(channel, players, action, reading):
    """A sample of the turn, and one of its preview."""
    (ann, bob), orders = players, action.orders
    await ann.command(channel, "orders", text=orders["A"], ready=True)
    preview = await bob.command(channel, "orders", text=orders["B"])
    asked = preview.interaction
    await asyncio.sleep(reading)
    turn = await last_ready(channel, bob)
    return turn, sample(asked.shown - asked.dispatched, preview.files["preview.png"])


async def last_ready(channel, player):
    ready = await player.command(channel, "ready")
    post = await channel.next_message(lambda message: message.files)
    # The last post's edit must not be timed as part of the next battle.
    await asyncio.sleep(0.1)
    return sample(post.received - ready.interaction.dispatched, *post.files.values())


async def unforeseen(store, game_id, channel, players, action):
    """The drafts are put in the database behind the bot's back, so that it cannot work ahead."""
    async with store.write() as transaction:
        await write_drafts(transaction, game_id, action)
    return await last_ready(channel, players[1])


async def write_drafts(transaction, game_id, action):
    for seat in (await transaction.games.standing(game_id)).seats:
        draft = Draft(text=action.orders[seat.side], ready=seat.side == "A")
        await transaction.games.set_draft(game_id, seat, draft)


def figures(game, what, samples):
    waits, ratios, sizes = zip(*samples, strict=True)
    wait, ratio, size = median(waits), median(ratios), max(sizes)
    figure = f"{wait * 1000:.0f} ms, {ratio:.1f} times a PNG; {size / 1024:.0f} KiB at most"
    return f"{game}: {what}", figure, ratio <= 2 and size < 400 * 1024


async def _measure():
    rows = []
    async with rig() as (server, child), open_store(child.database) as store:
        guild, tables = server.guild(), {game: [] for game in rulesets()}
        async with store.write() as transaction:
            for game, each in tables.items():
                for seed in range(WARM_UPS + 3 * SAMPLES):
                    channel, players = guild.channel(), (guild.member("Ann"), guild.member("Bob"))
                    action = close_action(game, 40, seed=seed)
                    game_id = await under_way(transaction, channel, players, action.position)
                    each.append((game_id, channel, players, action))
        await child.start()
        for game, each in tables.items():
            pauses = [0] * (WARM_UPS + SAMPLES) + [READING] * SAMPLES
            waits = [await one_turn(*table[1:], s) for table, s in zip(each, pauses, strict=False)]
            unseen = [await unforeseen(store, *table) for table in each[-SAMPLES:]]
            turns, previews = zip(*waits[WARM_UPS:], strict=True)
            rows += [
                figures(
                    game, f"`/ready` to the map, {READING} s after the preview", turns[SAMPLES:]
                ),
                figures(game, "`/ready` to the map, at once", turns[:SAMPLES]),
                figures(game, "`/ready` to the map, with orders that are new to it", unseen),
                figures(game, "preview", previews),
            ]
    return rows


def measure():
    return asyncio.run(_measure())


if __name__ == "__main__":
    show(measure())
