"""A battle of any game and any size, at the height of the action."""

import math
import random
from dataclasses import dataclass
from functools import cache
from itertools import cycle

from bot.referee import jobs
from rules.battle.scenario import Scenario
from rules.catalogue import find_ruleset
from rules.dice.inputs import read_inputs
from rules.sea.geometry import Pose
from rules.sea.terrain import Chart, Feature

SECRET = "bench"
# Ten ships a side fight in each patch of sea, so a bigger battle is no more crowded.
PATCH = 10
# The scenario that lends its ships, the room that each takes in the line, and the lines' distance.
MODELS = {
    "ancient": ("mylae", 2.2, 8),
    "manowar": ("crown-roads", 3.2, 14),
    "medieval": ("greek-fire", 2.5, 8),
    "trierarch": ("chios", 4, 13),
}


@dataclass(frozen=True)
class Action:
    # A turn that is open for orders, and the admirals' orders for it.
    position: jobs.Position
    orders: dict

    def seat_orders(self):
        owes = self.position.step.owes
        return [jobs.SeatOrders(side, owes[side], text) for side, text in self.orders.items()]

    def resolve(self):
        """The position after this turn."""
        step = jobs.resolve(self.position, SECRET, self.seat_orders())
        return jobs.Position(self.position.game, self.position.book_json, step)


def lined_up(game, ships, seed=0):
    """Two lines facing each other, before the first turn is opened."""
    ruleset, (model, room, apart) = find_ruleset(game), MODELS[game]
    patches = math.ceil(ships / 2 / PATCH)
    across = math.isqrt(patches * 2)
    width, height = apart + 6 * room, (PATCH + 3) * room
    corners = [(n % across * width, n // across * height) for n in range(patches)]
    islands = tuple(
        Feature(outline=((x + 1, y + 1), (x + 4, y + 0.5), (x + 3.5, y + 3), (x + 1, y + 2.5)))
        for x, y in corners
    )
    chart = Chart(
        width=across * width,
        height=math.ceil(patches / across) * height,
        features=tuple(each.smoothed() for each in islands),
    )
    book = ruleset.standard_book()
    options = read_inputs(ruleset.options_type, "")
    state = ruleset.muster(_in_harbour(ruleset.scenarios[model], ships // 2), options, book)
    state.table.chart, chance = chart, random.Random(seed)
    shift = chance.uniform(0.1, 0.5)
    for ship in state.table.ships.values():
        patch, place = divmod(int(ship.code[1:]) - 1, PATCH)
        (x, y), east = corners[patch], ship.side == "B"
        pose = Pose(x + 3 * room + east * apart, y + (place + 2) * room, 90 + 180 * east)
        # Lines that met exactly bow to bow would leave the captains nothing to do.
        loose = chance.uniform if room > ship.hull.length else lambda *_: 0
        pose = pose._replace(y=pose.y + east * shift * room).ahead(-loose(0, 2 * room))
        ship.pose = pose.turned(loose(-25, 25)).stored()
    step = jobs.step_of(ruleset, 0, "set-up", state, {}, [])
    return jobs.Position(ruleset, book.model_dump_json(), step)


def _in_harbour(model, count):
    """Both fleets along their own edges, where every game allows them to be mustered."""
    fleets = {}
    for (side, fleet), x, edge in zip(model.fleets.items(), (4, 56), ("west", "east"), strict=True):
        entries = [
            {
                "name": f"{entry.name} {number}",
                "class": entry.kind,
                "at": (x, 10 + 5 * number),
                "heading": 90,
                "fittings": [each for each in entry.fittings if each != "siphon"],
                "rank": "flagship" if number == 5 else None,
            }
            for number, entry in zip(range(1, count + 1), cycle(fleet.ships))
        ]
        fleets[side] = {"name": fleet.name, "edge": edge, "ships": entries}
    chart = {"width": 60, "height": 25 + 5 * count}
    return Scenario.model_validate(
        {"title": "Bench", "story": "", "chart": chart, "fleets": fleets}
    )


def ordered(position):
    game = position.game
    orders = {
        side: jobs.check(position, side, units, "", game.suggest(position.view(side), units)).draft
        for side, units in position.step.owes.items()
    }
    return Action(position, orders)


@cache
def close_action(game, ships, turn=2, seed=0):
    """The lines meet in turn 1, so turn 2 has ships ramming, shooting, boarding and steering."""
    set_up = lined_up(game, ships, seed)
    action = ordered(jobs.Position(set_up.game, set_up.book_json, jobs.start(set_up, SECRET)))
    for _ in range(1, turn):
        action = ordered(action.resolve())
    return action
