"""From the last `/ready` to the map at the stand-in, and from `/orders` to its preview."""

import asyncio
import time
from io import BytesIO
from statistics import median

from PIL import Image

from bot.store.database import open_store
from rules.catalogue import rulesets
from tests.bench.fleets import close_action
from tests.bench.rig import rig, show, under_way

WARM_UPS, SAMPLES = 3, 21
# In default PNG saves of the same picture.
GOAL = 3


def default_save(file):
    picture = Image.open(BytesIO(file)).convert("RGB")
    began = time.perf_counter()
    picture.save(BytesIO(), "PNG")
    return time.perf_counter() - began


def sample(wait, file):
    """Pillow is timed straight away, since a shared machine's speed drifts within seconds."""
    return wait, wait / default_save(file), len(file)


async def one_turn(channel, players, action):
    """A sample of the turn, and one of its preview."""
    (ann, bob), orders = players, action.orders
    await ann.command(channel, "orders", text=orders["A"], ready=True)
    preview = await bob.command(channel, "orders", text=orders["B"])
    ready = await bob.command(channel, "ready")
    post = await channel.next_message(lambda message: message.files)
    # The last post's edit must not be timed as part of the next battle.
    await asyncio.sleep(0.1)
    asked = preview.interaction
    return (
        sample(post.received - ready.interaction.dispatched, *post.files.values()),
        sample(asked.shown - asked.dispatched, preview.files["preview.png"]),
    )


def figures(game, what, samples):
    waits, ratios, sizes = zip(*samples, strict=True)
    wait, ratio, size = median(waits), median(ratios), max(sizes)
    figure = f"{wait * 1000:.0f} ms, {ratio:.1f} times a PNG; {size / 1024:.0f} KiB at most"
    return f"{game}: {what}", figure, ratio <= GOAL and size < 400 * 1024


async def _measure():
    rows = []
    async with rig() as (server, child), open_store(child.database) as store:
        guild, tables = server.guild(), {game: [] for game in rulesets()}
        async with store.write() as transaction:
            for game, each in tables.items():
                for seed in range(WARM_UPS + SAMPLES):
                    channel, players = guild.channel(), (guild.member("Ann"), guild.member("Bob"))
                    action = close_action(game, 40, seed=seed)
                    await under_way(transaction, channel, players, action.position)
                    each.append((channel, players, action))
        await child.start(NAVARCH_WORKERS="")
        for game, each in tables.items():
            waits = [await one_turn(*table) for table in each]
            turns, previews = zip(*waits[WARM_UPS:], strict=True)
            rows += [
                figures(game, "`/ready` to the map", turns),
                figures(game, "preview", previews),
            ]
    return rows


def measure():
    return asyncio.run(_measure())


if __name__ == "__main__":
    show(measure())
