"""Whole battles and crowded positions, played from a seed."""

import shapely

from rules.dice.sources import Seeded
from rules.sea.terrain import land


def admiral(battle, side):
    return battle.ruleset.suggest(battle.view(side), battle.units(side))


def random_orders(battle, side, random, plotted=False):
    """Legal orders, drawn from every verb in the game's language."""
    verbs = [
        verb
        for verb in battle.ruleset.language.verbs
        if (verb.leg and not verb.lasts) or not plotted
    ]
    legs = [verb for verb in verbs if verb.leg]
    lines = []
    for code in battle.units(side):
        for verb in random.choices(verbs, k=1 if plotted else 4):
            chain = [verb, *random.choices(legs, k=random.randrange(3) * verb.leg)]
            lines.append(f"{code} {', '.join(_clause(battle, code, v, random) for v in chain)}")
    checked = battle.check("\n".join(lines), side)
    mended = "\n".join(each.suggestion for each in checked.problems)
    final = battle.ruleset.check(battle.view(side), battle.units(side), checked.draft, mended)
    assert not final.problems, (checked.problems, final.problems)
    return final.draft


def _clause(battle, code, verb, random):
    ship, chart = battle[code], battle.table.chart

    def nearby(friend):
        others = [s for s in battle.table.in_play() if (s.side == ship.side) == friend]
        return random.choice(sorted(others, key=ship.range_to)[:3]).code

    arguments = {
        "distance": lambda: random.choice(["full", "half", "1", f"{random.uniform(0, 5):.2f}"]),
        "angle": lambda: random.choice(["30", "90", f"{random.uniform(0, 120):.1f}"]),
        "heading": lambda: str(random.randrange(360)),
        "range": lambda: f"{random.randint(1, 12)} from",
        "count": lambda: str(random.randint(1, 10)),
        "point": lambda: (
            f"{random.uniform(0, chart.width):.1f},{random.uniform(0, chart.height):.1f}"
        ),
        "enemy": lambda: nearby(friend=False),
        "friend": lambda: nearby(friend=True),
    }
    return " ".join([verb.name, *(arguments[each]() for each in verb.takes)])


def play_seeded(battle, seed, a, b):
    orders = {"A": battle.draft(a, "A"), "B": battle.draft(b, "B")}
    return battle.play(
        a, b, source=Seeded(f"{seed}.{battle.table.part}", battle.table.turn, orders)
    )


def play_out(battle, seed, player=admiral):
    """Each step's report, until the battle ends. The battle must not have been opened."""
    battle.open(source=Seeded(str(seed), 0, {}))
    while not battle.result:
        owing = battle.ruleset.owes(battle.state)
        yield play_seeded(battle, seed, *(player(battle, s) if s in owing else "" for s in "AB"))


def deepest_overlap(chart, shapes):
    """How far any hull reaches into another, into land, or over the table's edge."""
    beyond = shapely.box(-9, -9, 999, 999) - shapely.box(0, 0, chart.width, chart.height)
    bodies = [*shapes, land(chart), beyond]
    pairs = zip(*shapely.STRtree(bodies).query(shapes, "intersects"), strict=True)
    shared = [bodies[i] & bodies[j] for i, j in pairs if i < j]
    return max((2 * each.area / each.length for each in shared if each.area), default=0)
