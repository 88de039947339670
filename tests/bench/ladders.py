"""A club with 10,000 finished battles and the most live ones, timed through the stand-in."""

import asyncio
import json
import time
from dataclasses import replace
from random import Random
from statistics import median

from bot.referee import jobs, ratings
from bot.referee.jobs import Position
from bot.referee.seating.new_game import MOST_IN_A_SERVER, NewGame, create_game
from bot.store.database import open_store
from bot.store.records import Seat
from rules.catalogue import rulesets
from rules.game import Result
from tests.bench.rig import rig, under_way

RESULTS, PLAYERS, ROUNDS = 10_000, 200, 9
GOAL_MS, COMMAND_MS = 200, 300


async def _fill(store, channels, members):
    chance, game = Random(1), rulesets()["ancient"]
    set_up = jobs.set_up(game, None, "")
    # The ladder reads no state, and 10,000 of them would only fill the disk.
    bare = replace(set_up, step=replace(set_up.step, state=json.dumps({})))
    start = jobs.start(Position(game, set_up.book, set_up.step), "secret")
    async with store.write() as transaction:
        for _ in range(RESULTS):
            pair = chance.sample(members, 2)
            new = NewGame(channels[0].guild.id, 1, pair[0].id, chance.choice([*rulesets()]))
            seats = [Seat(n, side, pair[n].id) for n, side in enumerate("AB")]
            game_id = await create_game(transaction, 0, new, bare, seats)
            result = Result(winner=chance.choice(["A", "B", "A", "B", None]))
            last = replace(bare.step, number=1, played=8, result=result)
            await transaction.games.add_step(game_id, last)
            await transaction.games.set_status(game_id, "ended")
        for channel in channels:
            position = Position(game, set_up.book, start)
            await under_way(transaction, channel, chance.sample(members, 2), position)


async def _milliseconds(member, channel, command, **options):
    began = time.perf_counter()
    reply = await member.command(channel, command, **options)
    return 1000 * (time.perf_counter() - began), reply.text


async def _measure():
    async with rig() as (server, child):
        guild = server.guild()
        server.timeout = 60
        channels = [guild.channel() for _ in range(MOST_IN_A_SERVER)]
        members = [guild.member(f"Player {n}") for n in range(PLAYERS)]
        bosses = [guild.member(f"Manager {n}", manager=True) for n in range(ROUNDS)]
        async with open_store(child.database) as store:
            await _fill(store, channels, members)
            began = time.perf_counter()
            await ratings.catch_up(store, guild.id)
            spent = time.perf_counter() - began
        rows = [(f"Rating {RESULTS} stored battles, once: 30 s", f"{spent:.1f} s", spent < 30)]
        await child.start()
        here = guild.channel()
        for command, options, says, goal in (
            ("club ladder", {}, "**15.**", GOAL_MS),
            ("club ladder", {"game": "ancient"}, "**15.**", GOAL_MS),
            ("club results", {"player": members[0]}, "No. ", GOAL_MS),
            ("club games", {}, f"({MOST_IN_A_SERVER})", COMMAND_MS),
            ("battle new", {}, "ancient", 1000),
        ):
            taken = [await _milliseconds(boss, here, command, **options) for boss in bosses]
            assert all(says in text for _, text in taken), taken[0]
            ms = median(each for each, _ in taken)
            rows.append((f"/{command} {' '.join(options)}: {goal} ms", f"{ms:.0f} ms", ms < goal))
        for boss, number in zip(bosses, (RESULTS - 100, 1), strict=False):
            ms, text = await _milliseconds(boss, here, "club void", result=number)
            after, _ = await _milliseconds(boss, here, "club ladder")
            assert "off the ladder" in text
            figure = f"{ms:.0f} ms, and {after:.0f} ms for the next ladder"
            rows.append((f"/club void of result {number}", figure, ms + after < COMMAND_MS))
        return rows


def measure() -> list[tuple[str, str, bool]]:
    return asyncio.run(_measure())
