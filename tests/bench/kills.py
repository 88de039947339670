"""SIGKILL at random moments of battles, campaigns, leagues and sheets.

`python -m tests.bench.kills [KILLS]`
"""

import asyncio
import json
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
from bot.store.tables.ladder import FEWEST_TURNS
from rules.campaign.game import CAMPAIGN
from rules.catalogue import rulesets
from rules.game import REPORT
from rules.sheets.opening import ships_of
from tests.bench.rig import rig, show
from tests.bot.harness import query

KILLS = 500
GAMES = {**rulesets(), CAMPAIGN.name: CAMPAIGN}
LIVE = "SELECT id FROM games WHERE status = 'running' AND noun != 'league'"
# A sheet is marked so often, each time with one man fewer than this, and then closed.
MARKS, CREW = 6, 20


class Players:
    """They play whatever is waiting for them, with the computer admiral's orders."""

    def __init__(self, server, store, path):
        self.server, self.store, self.path = server, store, path
        self.guild, self.rulesets = server.guild(), cycle(rulesets())
        # (game, step, seat): the orders that the bot said it had saved.
        self.confirmed, self.unchecked, self.lost = {}, set(), set()
        self.formats = cycle(("round robin", "knockout"))
        # By battle: the side whose win on a table the bot said it had confirmed.
        self.on_tables = {}

    async def snapshot(self, game_id):
        async with self.store.read() as transaction:
            return await transaction.games.snapshot(game_id)

    async def open_games(self):
        """Two battles, a campaign and a league are kept going."""
        sql = """SELECT noun FROM games WHERE status IN ('lobby', 'running')
            AND NOT EXISTS (SELECT 1 FROM fixtures WHERE game_id = games.id)"""
        live = Counter(noun for (noun,) in query(self.path, sql))
        for noun in ["battle"] * (2 - live["battle"]) + ["campaign"] * (not live["campaign"]):
            channel, ruleset = self.guild.channel(), next(self.rulesets)
            channel.permissions.create_public_threads = True
            await self.guild.member("Ann").command(channel, f"{noun} new", ruleset=ruleset)
            await self.guild.member("Bob").command(channel, f"{noun} join")
            if noun == "campaign":
                maker = query(self.path, "SELECT master_id FROM games ORDER BY id DESC")[0][0]
                await self.server.members[maker].command(channel, "campaign start")
        if not live["league"]:
            channel = self.guild.channel()
            channel.permissions.create_public_threads = True
            terms = {"format": next(self.formats), "players": 4, "options": "limit=3"}
            maker, *others = map(self.guild.member, ("Ann", "Bob", "Cat", "Dan"))
            await maker.command(channel, "league new", ruleset=next(self.rulesets), **terms)
            for member in others:
                await member.command(channel, "league join")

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
        async with self.store.read() as transaction:
            fixture = await transaction.fixtures.fought_as(game_id)
        if snapshot.parent_noun == "league" and fixture.number % 3 == 1:
            await self.use_table(snapshot, fixture)
            return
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

    async def use_table(self, battle, fixture):
        """The next move toward a win for side B that is agreed on a table."""
        thread = self.server.channels[battle.game.channel_id]
        a, b = (self.server.members[seat.user_id] for seat in battle.seats)
        if not fixture.sheet_id:
            await (b if fixture.table_asked else a).command(thread, "league table")
        elif not fixture.claim:
            await b.command(thread, "league result", winner="me")
        elif not fixture.confirmed:
            claim = await thread.next_message(lambda m: "Confirm" in m.buttons)
            if (await a.click(claim, "Confirm")).content == "Confirmed.":
                self.on_tables[battle.game.id] = "B"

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
            if used and sum(each.side == side for each in snapshot.seats) > 1:
                # A side's orders are those of all its allies, one after another.
                kept = text if not text or f"\n{text}\n" in f"\n{kept}\n" else kept
            if kept != text and key not in self.lost:
                self.lost.add(key)
                game, kinds = snapshot.game, [step.kind for step in steps[:4]]
                about = f"{game.noun} {key}, now {game.status}, then {kinds}"
                print(f"Lost in {about}: {text!r} became {kept!r}", file=sys.stderr, flush=True)
        self.unchecked.clear()


class Sheets:
    """Two players mark a sheet, agree who won, and begin another."""

    def __init__(self, server, store, path):
        self.server, self.store, self.path, self.guild = server, store, path, server.guild()
        # By sheet: the marks that were sent, and those that the bot said it had made.
        self.sent, self.made = Counter(), Counter()
        self.won, self.wrong, self.channel = set(), set(), None

    async def open_one(self):
        async with self.store.read() as transaction:
            return await transaction.sheets.in_channel(self.channel.id) if self.channel else None

    async def play(self):
        while True:
            if (row := await self.open_one()) is None:
                self.channel = self.guild.channel()
                self.ann, self.bob = self.guild.member("Ann"), self.guild.member("Bob")
                terms = {"game": "medieval", "ships": "cog", "enemy": "cog", "invite": self.bob}
                await self.ann.command(self.channel, "sheet new", **terms)
            elif row.revision < MARKS:
                self.sent[row.id] = row.revision + 1
                change = {"ship": "B1", "changes": f"crew={CREW - row.revision - 1}"}
                if not (await self.ann.command(self.channel, "sheet correct", **change)).ephemeral:
                    self.made[row.id] = row.revision + 1
            else:
                await self.audit()
                claim = await self.ann.command(self.channel, "sheet close", winner="me")
                if "Confirmed" in (await self.bob.click(claim, "Confirm")).content:
                    self.won.add(row.id)
            await asyncio.sleep(0.2)

    async def audit(self):
        """A mark that was lost or made twice would part the crew from the count of changes."""
        if row := await self.open_one():
            crew = next(ship.crew for ship in ships_of(row.sheet) if ship.code == "B1")
            counted = self.made[row.id] <= row.revision <= self.sent[row.id]
            if not counted or (row.revision and crew != CREW - row.revision):
                self.wrong.add(row.id)

    def figures(self):
        sql = "SELECT sheet_id FROM ladder_results WHERE game_id IS NULL"
        rated = Counter(sheet_id for (sheet_id,) in query(self.path, sql))
        wrong = sum(rated[each] != 1 for each in self.won | rated.keys())
        marks = f"{len(self.wrong)} of {len(self.sent)}, with {self.made.total():,} marks"
        return [
            ("Sheets with a mark lost or doubled", marks, bool(self.made) and not self.wrong),
            ("Sheets' results lost or doubled", f"{wrong} of {len(self.won)}", not wrong),
        ]


def count_results(server, path, on_tables):
    """A battle that is over has one step in its parent, with its winner, and one thread at most."""
    sql = f"SELECT game_id, orders FROM steps WHERE json_extract(orders, '$.{REPORT}') NOT NULL"
    taken_in = {}
    for parent, orders in query(path, sql):
        report = json.loads(json.loads(orders)[REPORT])
        number = report.get("number", report.get("battle"))
        taken_in.setdefault((parent, number), []).append(report["winner"])
    sql = """SELECT parent.noun, parent.id, fixtures.number, factions, applied, battle.id,
        battle.status, result FROM fixtures JOIN games AS parent ON parent.id = campaign_id
        LEFT JOIN games AS battle ON battle.id = fixtures.game_id
        LEFT JOIN steps ON steps.game_id = battle.id AND steps.number = battle.step"""
    due, wrong = Counter(), Counter()
    for noun, parent, number, factions, applied, battle, status, result in query(path, sql):
        winners = taken_in.get((parent, number), [])
        over = bool(applied) or status in ("ended", "closed") or battle in on_tables
        right = len(winners) == applied == over
        if result or battle in on_tables:
            side = json.loads(result)["winner"] if result else on_tables[battle]
            right &= winners == [side and list(json.loads(factions))["AB".index(side)]]
        due[noun] += over
        wrong[noun] += not right
    housed = {each for (each,) in query(path, "SELECT thread_id FROM fixtures WHERE thread_id")}
    threads = {
        t.id for channel in server.channels.values() for t in getattr(channel, "threads", ())
    }
    sql = f"""SELECT (SELECT count(*) FROM ladder_results WHERE game_id = games.id) FROM games
        JOIN steps ON game_id = id AND number = step WHERE noun = 'battle' AND (
            id IN ({", ".join(map(str, on_tables))})
            OR result NOT NULL AND played >= {FEWEST_TURNS}
            AND NOT EXISTS (SELECT 1 FROM seats WHERE game_id = id AND computer))"""
    rated = [count for (count,) in query(path, sql)]
    unrated = len(rated) - rated.count(1)
    return [
        *(
            (
                f"Results lost, doubled or changed in {n}s",
                f"{wrong[n]} of {due[n]}",
                bool(due[n]) and not wrong[n],
            )
            for n in ("campaign", "league")
        ),
        (
            "Battles' results lost or doubled on the ladder",
            f"{unrated} of {len(rated)}",
            not unrated,
        ),
        ("Threads lost or doubled", f"{len(housed ^ threads)} of {len(housed)}", housed == threads),
    ]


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
        sheets = Sheets(server, store, child.database)
        for _ in range(kills):
            await child.start()
            await players.open_games()
            playing = asyncio.gather(players.play(), sheets.play())
            # Most kills wait for play to be in full swing. The rest fall as the bot catches up.
            if chance.random() < 0.8:
                await server.until(lambda: players.unchecked, "an order to be saved")
            await asyncio.sleep(chance.uniform(0, 2))
            await child.kill()
            playing.cancel()
            with suppress(asyncio.CancelledError):
                await playing
            # As after a long outage, when only the channel's history can prevent a double post.
            server.forget_nonces()
            await players.audit()
            await sheets.audit()
            unsound += query(child.database, "PRAGMA integrity_check") != [("ok",)]
        await child.start()
        await all_delivered(child.database)
        await child.kill()
        players.unchecked = set(players.confirmed)
        await players.audit()
        posts, lost, doubled = count_posts(server, child.database)
        made = Counter(
            re.findall(r"Game \d+ (?:made step|took in the result of its battle) \d+", child.output)
        )
        twice = sum(count > 1 for count in made.values())
        sql = """SELECT noun, count(*) FROM steps JOIN games ON id = game_id
            WHERE steps.kind = 'orders' GROUP BY noun"""
        turns, faults = dict(query(child.database, sql)), child.output.count("Fault ")
        results = count_results(server, child.database, players.on_tables) + sheets.figures()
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
        *results,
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
