"""Autocomplete for a player with the most saved fleets, and the slowest imports and exports."""

import asyncio
import math
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import discord

from bot.features.fleets import autocomplete
from bot.store.database import open_store
from bot.store.tables.fleets import MOST_FLEETS
from render.cards.printed_sheets import draw_sheets
from rules.errors import Refusal
from rules.fleets.exports import as_csv
from rules.fleets.fleet_rules import fleet_rules_of
from rules.fleets.lists.files.any_file import LARGEST_FILE
from rules.fleets.roster import sheets_of
from tests.rules.fleets.kit import read, read_list, workbook

GOAL_MS, ROUNDS, SHIPS = 20, 100, 20
TYPED = {
    "fleet names": (autocomplete.own_fleets, ["", "f", "fleet 1", "199"]),
    "a fleet's ships": (autocomplete.fleet_ships, ["", "n", "trir", "19"]),
    "classes of all games": (autocomplete.any_classes, ["", "q", "quinqreme", "great sh"]),
    "ships of all the fleets": (autocomplete.roster_ships, ["", "a", "nike", "zz"]),
}


def interaction(store):
    """All that the callbacks read of one. Discord's own round trip is not timed."""
    return SimpleNamespace(
        client=SimpleNamespace(referee=SimpleNamespace(store=store)),
        user=SimpleNamespace(id=1),
        guild_id=2,
        channel_id=3,
        created_at=discord.utils.utcnow(),
        permissions=discord.Permissions.none(),
        namespace=SimpleNamespace(ruleset=None, player=None, fleet="Fleet 100"),
    )


async def completions():
    fleet = read_list(fleet_rules_of("ancient"), f"{SHIPS} triremes")
    with tempfile.TemporaryDirectory() as folder:
        async with open_store(Path(folder) / "bench.db") as store:
            async with store.write() as transaction:
                for number in range(MOST_FLEETS):
                    named = fleet.model_copy(update={"name": f"Fleet {number}"})
                    await transaction.fleets.share((await transaction.fleets.add(1, named)).id, 2)
            return [await timed(what, interaction(store)) for what in TYPED]


async def timed(what, asking):
    complete, typed = TYPED[what]
    assert await complete(asking, "")
    times = []
    for number in range(ROUNDS):
        began = time.perf_counter()
        await complete(asking, typed[number % len(typed)])
        times.append(1000 * (time.perf_counter() - began))
    slow = sorted(times)[math.ceil(0.95 * ROUNDS) - 1]
    return (
        f"Autocomplete of {what}, {MOST_FLEETS} fleets of {SHIPS}: under {GOAL_MS} ms",
        f"median {statistics.median(times):.1f} ms, 95th percentile {slow:.1f} ms",
        slow < GOAL_MS,
    )


def cost(what, work, goal):
    began = time.process_time()
    with suppress(Refusal):
        work()
    spent = time.process_time() - began
    return f"{what}: under {goal} s", f"{spent:.2f} s of CPU", spent < goal


def files():
    fleet_rules = fleet_rules_of("manowar")
    fleet = read_list(fleet_rules, "200 dreadnoughts", "Largest")
    table, book = as_csv(fleet_rules, fleet), workbook([["Class"], *[["monitor"]] * 200])
    floods = [
        b"trireme\n",
        b"Class,Name\n",
        b",",
        b"\xe9",
        b"x" * 500 + b"\n",
        b"a " * 2900 + b"\n",
    ]
    return [
        cost("Importing 200 ships from CSV", lambda: read(table), 1),
        cost("Importing 200 ships from xlsx", lambda: read(book), 1),
        max(
            (cost("Refusing 1 MiB of rubbish, at worst", flood(each), 1) for each in floods),
            key=lambda row: float(row[1].split()[0]),
        ),
        cost(
            "Damage sheets for 200 ships",
            lambda: draw_sheets("", "", sheets_of(fleet_rules, fleet)),
            5,
        ),
    ]


def flood(piece):
    return lambda: read(piece * (LARGEST_FILE // len(piece)))


def measure() -> list[tuple[str, str, bool]]:
    return asyncio.run(completions()) + files()


if __name__ == "__main__":
    for row in measure():
        print(*row, sep=" | ")
