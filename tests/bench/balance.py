"""How the scenarios play out: `python -m tests.bench.balance --help`.

Each battle is added to a results file as it ends, so a run can be stopped, read and taken up again.
"""

import argparse
import json
import os
import random
import re
import time
import traceback
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from rules.catalogue import rulesets
from rules.rulebook import rules_of
from tests.rules import selfplay, table

RESULTS = Path("dist/balance.jsonl")
SCENARIOS = [f"{game}.{name}" for game, each in rulesets().items() for name in each.scenarios]
# History gave one side the better fleet or the better position.
MISMATCHES = {"medieval.svolder", "medieval.sluys"}
# The share of battles that the admiral must win against each lesser player.
BEATS = {"random": 0.9, "attack": 0.6}
# More steps than any legal battle can take.
ENDLESS = 60


def admiral(battle, side, chance):
    return battle.check(selfplay.admiral(battle, side), side).draft


def all_attack(battle, side, chance):
    """Every ship attacks the enemy nearest to her, and is told so afresh each turn."""
    enemies = battle.table.enemies
    lines = (
        f"{ship.code} attack {min(enemies(ship), key=ship.range_to).code}"
        for ship in map(battle.__getitem__, battle.units(side))
        if enemies(ship)
    )
    return battle.check("\n".join(lines), side).draft


PLAYERS = {"admiral": admiral, "attack": all_attack, "random": selfplay.random_orders}


def play(job):
    """One battle. Against a lesser player, the admiral takes each side by turns."""
    name, against, seed = job
    began, chance = time.process_time(), random.Random(f"{name} {seed}")
    battle = table.scenario(*name.split("."))
    row = {"scenario": name, "against": against, "seed": seed, "admiral": "AB"[seed % 2]}
    players = dict.fromkeys("AB", PLAYERS[against]) | {row["admiral"]: admiral}
    secret, fired = f"{name} {against} {seed}", set()
    try:
        fired |= {each.rule for each in battle.open(source=selfplay.Seeded(secret, 0, {}))}
        for step in range(1, ENDLESS):
            orders = {s: players[s](battle, s, chance) for s in battle.ruleset.owes(battle.state)}
            fired |= {each.rule for each in play_step(battle, secret, step, orders)}
            if battle.result:
                row |= {"winner": battle.result.winner, "turns": battle.table.last_turn}
                break
        else:
            row["fault"] = "endless"
    except Exception:
        row["fault"] = traceback.format_exc()
    return row | {
        "limit": battle.table.limit,
        "version": battle.ruleset.version,
        "rules": sorted(fired - {""}),
        "seconds": round(time.process_time() - began, 2),
    }


def play_step(battle, secret, number, orders):
    dice = table.Dice(selfplay.Seeded(secret, number, orders))
    battle.state, events = battle.ruleset.resolve(battle.state, orders, battle.book, dice)
    if not battle.result:
        battle.state, opening = battle.ruleset.open(battle.state, battle.book, dice)
        events += opening
    return events


def read(path):
    """Results by scenario and opponent, less those played under other versions of the rules."""
    found = defaultdict(list)
    for line in path.read_text().splitlines() if path.exists() else ():
        row = json.loads(line)
        if row["version"] == rulesets()[row["scenario"].split(".")[0]].version:
            found[row["scenario"], row["against"]].append(row)
    return found


def survey(path, names, counts, workers):
    """Play what the file lacks, all scenarios abreast so that a short run is an even one."""
    done = {(*key, row["seed"]) for key, rows in read(path).items() for row in rows}
    jobs = [(n, against, s) for against in counts for n in names for s in range(counts[against])]
    jobs = sorted((j for j in jobs if j not in done), key=lambda j: j[2] / counts[j[1]])
    path.parent.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(workers) as pool, path.open("a") as file:
        for row in (pool.map if workers > 1 else map)(play, jobs):
            print(json.dumps(row), file=file, flush=True)


def verdicts(name, found):
    """(what, figure, whether the goal is met) for one scenario."""
    rows = [row for against in PLAYERS for row in found[name, against]]
    faults = sum("fault" in row for row in rows)
    yield "crashed or endless", f"{faults} of {len(rows)}", not faults
    if even := _ended(found[name, "admiral"]):
        wins, turns = Counter(row["winner"] for row in even), median(r["turns"] for r in even)
        least = 0.3 if name in MISMATCHES else 0.4
        fair = all(least <= wins[side] / len(even) <= 1 - least for side in "AB")
        late = sum(row["turns"] == row["limit"] for row in even)
        yield "A / B / drawn", f"{wins['A']} / {wins['B']} / {wins[None]}", fair
        yield "median turns", f"{turns:g} ({late / len(even):.0%} to the limit)", 6 <= turns <= 15
    for against, goal in BEATS.items():
        if rows := _ended(found[name, against]):
            won = sum(row["winner"] == row["admiral"] for row in rows)
            yield f"beats {against}", f"{won} of {len(rows)}", won >= goal * len(rows)


def _ended(rows):
    return [row for row in rows if "fault" not in row]


def never_fired(game, found):
    """The rules that this game's code can cite in a report, but did not in any battle."""
    rows = (row for (name, _), rows in found.items() if name.startswith(game) for row in rows)
    fired = {rule for row in rows for rule in row["rules"]}
    source = "".join(file.read_text() for file in Path("rules", "games", game).rglob("*.py"))
    # A procedure's number is for `/resolve`. Its dice are told under the rule that called for them.
    source = re.sub(r"@procedure\(.*", "", source)
    return [r for r in rules_of(game) if r.number not in fired and f'"{r.number}"' in source]


def measure():
    """Only a check for crashes, unless a full survey is on file: a few battles prove no balance."""
    survey(RESULTS, SCENARIOS, {"admiral": 4}, os.cpu_count())
    found = read(RESULTS)
    rows = [
        (f"{name}: {what}", *rest) for name in SCENARIOS for what, *rest in verdicts(name, found)
    ]
    enough = all(len(found[name, "admiral"]) >= 60 for name in SCENARIOS)
    return rows if enough else [row for row in rows if row[0].endswith("endless")]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="games or game.scenario; all by default")
    for against in PLAYERS:
        parser.add_argument(f"--{against}", type=int, default=0, help="battles against this player")
    parser.add_argument("--results", type=Path, default=RESULTS)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--rules", action="store_true", help="list the rules that never fired")
    asked = parser.parse_args()
    names = [name for name in SCENARIOS if name.startswith(tuple(asked.names) or "")]
    counts = {against: getattr(asked, against) for against in PLAYERS}
    survey(asked.results, names, counts, asked.workers)
    found = read(asked.results)
    for name in names:
        cells = (
            f"{what} {figure}{' MISS' * (not met)}" for what, figure, met in verdicts(name, found)
        )
        print(name, *cells, sep=" | ")
    for game in dict.fromkeys(name.split(".")[0] for name in names if asked.rules):
        print(
            game,
            "never fired:",
            "; ".join(f"{r.number} {r.title}" for r in never_fired(game, found)),
        )


if __name__ == "__main__":
    main()
