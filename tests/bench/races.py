"""The Elves of Man O' War against the older races: `python -m tests.bench.races BATTLES`."""

import sys
from collections import Counter
from random import Random

from rules.battle.pitched.computer_fleet import buy_fleet
from rules.battle.pitched.setup import pitch
from rules.catalogue import find_ruleset
from tests.bench import balance, rig
from tests.rules import selfplay, table

NEW = ("High Elf", "Dark Elf")
OLD = ("Empire", "Bretonnia", "Dwarf", "Orc")
POINTS = 1000


def fight(race, number):
    """The race meets each older one in turn, and from each side. Returns how it ends for them."""
    ruleset, seed = find_ruleset("manowar"), f"{race} {number}"
    book, sides = ruleset.standard_book(), "AB" if number // len(OLD) % 2 else "BA"
    navies = dict(zip(sides, (race, OLD[number % len(OLD)]), strict=True))
    fleets = {side: buy_fleet(ruleset, book, POINTS, seed, navy=navies[side]) for side in "AB"}
    battle = table.Battle(ruleset, pitch(ruleset, book, fleets, seed=number + 1).state, book)
    battle.open(source=selfplay.Seeded(seed, 0, {}))
    for step in range(1, balance.ENDLESS):
        owing = ruleset.owes(battle.state)
        orders = {side: balance.admiral(battle, side, Random(seed)) for side in owing}
        balance.play_step(battle, seed, step, orders)
        if battle.result:
            return {sides[0]: "won", None: "drawn"}.get(battle.result.winner, "lost")
    return "endless"


def measure(battles=40):
    rows = []
    for race in NEW:
        results = [fight(race, number) for number in range(battles)]
        ends = Counter(results)
        rows.append((f"{race}: endless", f"{ends['endless']} of {battles}", not ends["endless"]))
        each = (f"{results[n :: len(OLD)].count('won')} over {old}" for n, old in enumerate(OLD))
        won = f"{ends['won']} of {battles} ({', '.join(each)})"
        rows.append((f"{race}: wins 3 to 7 in 10", won, 0.3 <= ends["won"] / battles <= 0.7))
    return rows


if __name__ == "__main__":
    rig.show(measure(*map(int, sys.argv[1:])))
