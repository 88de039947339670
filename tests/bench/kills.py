"""SIGKILL at random moments of battles and a campaign: `python -m tests.bench.kills [KILLS]`."""

import asyncio
import random
import re
import sys
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle

from bot.features.campaigns.war.jobs import calls
from bot.referee import jobs
from bot.store.database import open_store
from rules.campaign.game import CAMPAIGN
from rules.catalogue import rulesets
from tests.bench.rig import rig, show
from tests.bot.harness import query

KILLS = 200
GAMES = {**rulesets(), CAMPAIGN.name: CAMPAIGN}
LIVE = "SELECT id FROM games WHERE status = 'running'"


class Players:
    """They play whatever is waiting for them, with the computer admiral's orders."""

    def __init__(self, server, store, path):
        self.server, self.store, self.path = server, store, path
        self.guild, self.rulesets = server.guild(), cycle(rulesets())
        # (game, step, seat): the orders that the bot said it had saved.
        self.confirmed, self.unchecked, self.lost = {}, set(), set()

    async def snapshot(self, game_id):
        async with self.store.read() as transaction:
            return await transaction.games.snapshot(game_id)

    async def open_games(self):
        """Three battles and a campaign are kept going."""
        sql = "SELECT noun FROM games WHERE status IN ('lobby', 'running') AND NOT umpired"
        live = Counter(noun for (noun,) in query(self.path, sql))
        for noun in ["battle"] * (3 - live["battle"]) + ["campaign"] * (not live["campaign"]):
            channel, ruleset = self.guild.channel(), next(self.rulesets)
            channel.permissions.create_public_threads = True
            await self.guild.member("Ann").command(channel, f"{noun} new", ruleset=ruleset)
            await self.guild.member("Bob").command(channel, f"{noun} join")
            if noun == "campaign":
                maker = query(self.path, "SELECT master_id FROM games ORDER BY id DESC")[0][0]
                await self.server.members[maker].command(channel, "campaign start")

    async def play(self):
        playing = {}
        async with asyncio.TaskGroup() as games:
            while True:
                for (game_id,) in query(self.path, LIVE):
                    if game_id not in playing or playing[game_id].done():
                        playing[game_id] = games.create_task(self.give_orders(game_id))
                await asyncio.sleep(0.05)

    async def give_orders(self, game_id):
        snapshot = await self.snapshot(game_id)
        for seat in snapshot.waiting if not at_battle(snapshot) else ():
            text = await asyncio.to_thread(orders_for, snapshot, seat)
            player, channel = self.server.members[seat.user_id], snapshot.game.channel_id
            await asyncio.sleep(0.002)
            reply = await player.command(
                self.server.channels[channel], "orders", text=text or None, ready=True
            )
            if "✅" in reply.content:
                self.confirmed[game_id, snapshot.game.step, seat.number] = seat.side, text
                self.unchecked.add((game_id, snapshot.game.step, seat.number))

    async def audit(self):
        """Each confirmed order is in its seat's draft, or in the step that used it."""
        for key in self.unchecked:
            (game_id, number, seat), (side, text) = key, self.confirmed[key]
            snapshot = await self.snapshot(game_id)
            async with self.store.read() as transaction:
                later = range(number + 1, snapshot.game.step + 1)
                steps = [await transaction.games.step(game_id, n) for n in later]
            used = next((step for step in steps if step.kind == "orders"), None)
            draft = snapshot.drafts.get(seat)
            kept = used.orders.get(side) if used else draft and draft.ready and draft.text
            if kept != text and key not in self.lost:
                self.lost.add(key)
                game, kinds = snapshot.game, [step.kind for step in steps[:4]]
                about = f"{game.noun} {key}, now {game.status}, then {kinds}"
                print(f"Lost in {about}: {text!r} became {kept!r}", file=sys.stderr, flush=True)
        self.unchecked.clear()


def position_of(snapshot):
    return jobs.Position(GAMES[snapshot.game.kind], snapshot.book, snapshot.step)


def at_battle(snapshot):
    """A campaign's results can set drafted lines aside, which the audit would take for a loss."""
    game = snapshot.game
    return game.held or (game.noun == "campaign" and bool(calls(position_of(snapshot))))


def orders_for(snapshot, seat):
    position = position_of(snapshot)
    game, view, units = position.game, position.view(seat.side), snapshot.units(seat)
    return game.check(view, units, "", game.suggest(view, units)).draft


def keep_delivered(path):
    """A notice's row goes once it is posted, and the count needs it."""
    query(path, "CREATE TABLE delivered AS SELECT * FROM outbox")
    sql = """CREATE TRIGGER keep BEFORE DELETE ON outbox WHEN old.message_id BEGIN
        INSERT INTO delivered SELECT * FROM outbox WHERE id = old.id; END"""
    query(path, sql)


def count_posts(server, path):
    """Each letter must be exactly one message, and each step that has a post one letter."""
    sql = """SELECT coalesce(outbox.channel_id, games.channel_id), message_id
        FROM (SELECT * FROM outbox UNION ALL SELECT * FROM delivered) AS outbox
        JOIN games ON games.id = game_id WHERE reader_id IS NULL"""
    outbox = set(query(path, sql))
    shown = {
        (c.id, m.id) for c in server.channels.values() for m in c.messages if not m.interaction
    }
    sql = """SELECT count(*) FROM steps WHERE kind IN ('start', 'orders') AND 1 != (SELECT count(*)
        FROM outbox WHERE outbox.game_id = steps.game_id AND step = number
        AND outbox.kind = 'step')"""
    return len(outbox), len(outbox - shown) + query(path, sql)[0][0], len(shown - outbox)


async def _measure(kills):
    chance, unsound = random.Random(1), 0
    async with rig() as (server, child), open_store(child.database) as store:
        server.ack_limit = 20
        keep_delivered(child.database)
        players = Players(server, store, child.database)
        for _ in range(kills):
            await child.start()
            await players.open_games()
            playing = asyncio.create_task(players.play())
            # Most kills wait for play to be in full swing. The rest fall as the bot catches up.
            if chance.random() < 0.8:
                await server.until(lambda: players.unchecked, "an order to be saved")
            await asyncio.sleep(chance.uniform(0, 1))
            await child.kill()
            playing.cancel()
            with suppress(asyncio.CancelledError):
                await playing
            # As after a long outage, when only the channel's history can prevent a double post.
            server.forget_nonces()
            await players.audit()
            unsound += query(child.database, "PRAGMA integrity_check") != [("ok",)]
        await child.start()
        await all_delivered(child.database)
        await child.kill()
        players.unchecked = set(players.confirmed)
        await players.audit()
        posts, lost, doubled = count_posts(server, child.database)
        made = Counter(re.findall(r"Game \d+ made step \d+", child.output))
        twice = sum(count > 1 for count in made.values())
        sql = """SELECT noun, count(*) FROM steps JOIN games ON id = game_id
            WHERE steps.kind = 'orders' GROUP BY noun"""
        turns, faults = dict(query(child.database, sql)), child.output.count("Fault ")
        if faults:
            print(child.output[child.output.index("Fault ") :][:3000], file=sys.stderr)
    played = f"{turns.get('battle', 0):,} turns and {turns.get('campaign', 0)} seasons"
    orders = f"{len(players.lost)} of {len(players.confirmed):,}"
    return [
        (
            f"Confirmed orders lost in {kills} kills",
            orders,
            bool(players.confirmed) and not players.lost,
        ),
        ("Steps made twice", f"{twice}, in {played}", not twice),
        ("Posts lost, and doubled", f"{lost} and {doubled} of {posts:,}", not lost and not doubled),
        (
            "Failed integrity checks, and faults logged",
            f"{unsound} and {faults}",
            not unsound + faults,
        ),
    ]


async def all_delivered(path):
    sql = "SELECT count(*), sum(shown < revision) FROM outbox"
    last, since, began = None, time.monotonic(), time.monotonic()
    while (time.monotonic() - since < 5 or last[1]) and time.monotonic() - began < 120:
        if (now := query(path, sql)[0]) != last:
            last, since = now, time.monotonic()
        await asyncio.sleep(0.2)


def measure(kills=KILLS):
    return asyncio.run(_measure(kills))


if __name__ == "__main__":
    show(measure(*map(int, sys.argv[1:])))
