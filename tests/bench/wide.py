"""Every slash command, control and terminal command, through the real process, worst first.

`python -m tests.bench.wide [small|large] [TOUR...] [GAME...]` runs some. Positions are drawn afresh
for each run, so nothing can be tuned to them. Add `work` for processor time in place of the wait,
and `refusals` to see what was refused, and so not timed.
"""

import asyncio
import random
import sys
import traceback
from itertools import groupby, product

from bot.client import FEATURES
from bot.store.database import open_store
from rules.catalogue import rulesets
from tests.bench.rig import rig, show
from tests.bench.tours.features import TOURS, stage_battle
from tests.bench.tours.terminal import time_terminal
from tests.bench.tours.tourist import Tourist

QUICK, SLOW, TENFOLD = 0.3, 1.0, 12
# What plans for a whole fleet or animates.
PLANNING = (
    *("all attack", "a plan", "whatif", "trial", "tried", "replay", "watch", "Suggest"),
    *("navarch demo", "navarch play"),
)


def _chosen(words, among):
    return [each for each in among if each in words] or list(among)


def _untimed(server, timings):
    """The commands and routes that no tour reached."""

    def names(command, before="/"):
        parts = [each for each in command.get("options", []) if each["type"] in (1, 2)]
        name = before + command["name"]
        return [n for each in parts for n in names(each, f"{name} ")] or [name]

    wanted = [name for command in server.commands for name in names(command)]
    wanted += [f"{route}:" for feature in FEATURES for route in feature.routes]
    return [w for w in wanted if not any(f"{t.what} ".startswith(f"{w} ") for t in timings)]


def _rows(timings, clock):
    rows = []
    for what, each in groupby(sorted(timings), lambda timing: timing.what):
        each = sorted(each, key=clock)
        worst = {timing.large: timing for timing in each}
        goal = SLOW if any(word in what for word in PLANNING) else QUICK
        small = {t.case: clock(t) for t in each if not t.large}
        # A large case that is as quick as a small one need be has met its goal.
        allowed = {case: max(goal, TENFOLD * seconds) for case, seconds in small.items()}
        shares = (
            clock(t) / (allowed.get(t.case, TENFOLD * goal) if t.large else goal) for t in each
        )
        share = max(shares)
        told = (f"{clock(t):.2f} s ({t.case})" for _, t in sorted(worst.items()))
        rows.append((share, what, "; large: ".join(told)))
    return [(what, figure, share <= 1) for share, what, figure in sorted(rows, reverse=True)]


def _memory(timings):
    peaks = {t.large: t for t in sorted(timings, key=lambda t: t.megabytes)}
    told = (f"{t.megabytes:.0f} MB ({t.what}, {t.case})" for _, t in sorted(peaks.items()))
    sizes = [t.megabytes for t in peaks.values()]
    return "The largest process", "; large: ".join(told), max(sizes) <= TENFOLD * min(sizes)


async def _measure(words):
    timings, broken, seed = [], [], random.randrange(10**6)
    sizes = [size == "large" for size in _chosen(words, ("small", "large"))]
    names = _chosen(words, [*TOURS, "terminal"])
    async with rig("tests.bench.tours.child") as (server, child):
        server.timeout, server.ack_limit, visits = 300, 60, []
        async with open_store(child.database) as store, store.write() as transaction:
            for large, name, game in product(sizes, names, _chosen(words, rulesets())):
                if name in TOURS:
                    visits.append((Tourist(server, game, large, timings), TOURS[name], game))
                if name == "battle":
                    await stage_battle(transaction, visits[-1][0], game, seed)
        await child.start(NAVARCH_WORKERS="")
        for tourist, tour, game in visits:
            tourist.pid = child.process.pid
            try:
                await tour(tourist, game)
            except (AssertionError, LookupError, RuntimeError, ValueError) as error:
                line = traceback.extract_tb(error.__traceback__)[1].line
                broken.append((f"{tour.__name__}, {game}: {line}", f"{error!r:.200}", False))
            if "refusals" in words and tourist.refusals:
                print(*tourist.refusals, sep="\n", flush=True)
        faults = [line for line in child.output.splitlines() if "Fault" in line]
        broken += [("A fault", line, False) for line in faults]
        if "terminal" in names:
            await time_terminal(child, timings)
        untimed = _untimed(server, timings)
    rows = _rows(timings, (lambda t: t.work) if "work" in words else (lambda t: t.wait))
    return [
        *broken,
        *rows,
        _memory(timings),
        (f"Not reached, with seed {seed}", ", ".join(untimed) or "none", not untimed),
    ]


def measure(words=()):
    return asyncio.run(_measure(words))


if __name__ == "__main__":
    show(measure(sys.argv[1:]))
