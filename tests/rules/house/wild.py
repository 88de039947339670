"""House rules at the edges of what is allowed, and a battle fought by them."""

import json
from decimal import Decimal
from functools import reduce
from itertools import islice
from operator import getitem

from render.cards.ship_card import draw_card
from render.map.draw import draw_map
from rules.battle.display.mapping import scene_of
from rules.battle.pitched.setup import pitch
from rules.catalogue import find_ruleset
from rules.edition import Edition
from rules.fleets.fleet import FleetList, Listed
from rules.fleets.fleet_rules import fleet_rules_of
from rules.house.figures import dumped, leaves, out_of_bounds, shaped, span_at
from rules.house.standard import book_type, house_limits_of
from tests.rules.selfplay import admiral, play_out, random_orders
from tests.rules.table import Battle

EVERY_OPTION = {
    "ancient": ["", "command biological dolphins sailing wind-changes soldiers"],
    "manowar": ["criticals=ironclad victory=honours", "activation=squadrons"],
}


def toml(data):
    """Each value on a line of its own, under its whole dotted key."""

    def written(value):
        if isinstance(value, dict):
            pairs = (f"{json.dumps(k)} = {written(v)}" for k, v in value.items() if v is not None)
            return f"{{{', '.join(pairs)}}}"
        if isinstance(value, list | tuple):
            return "[\n" + ",\n".join(map(written, value)) + "]"
        return str(value) if type(value) is float else json.dumps(value, default=str)

    def lines(path, value):
        if isinstance(value, dict) and value:
            for name, each in value.items():
                yield from lines([*path, json.dumps(name)], each)
        elif value is not None:
            yield f"{'.'.join(path)} = {written(value)}"

    return "\n".join(lines([], data))


def put(data, path, value):
    reduce(getitem, path[:-1], data)[path[-1]] = value


def wild_book(game, chance, changes=60):
    """Each change is to an end of a number's span, and is kept if the book still passes."""
    standard, house_limits = Edition(game).book(), house_limits_of(game)
    data, book = json.loads(standard.model_dump_json(by_alias=True)), standard
    numbers = [
        (path, value)
        for path, value in leaves(dumped(standard))
        if type(value) in (int, float, Decimal, bool) and path[0] != "criticals"
    ]
    shared = [each for each in numbers if each[0][0] != "classes"]
    for _ in range(changes):
        path, old = chance.choice(chance.choice([numbers, shared]))
        was = reduce(getitem, path, data)
        put(
            data,
            path,
            not old if type(old) is bool else chance.choice(span_at(type(standard), path)),
        )
        tried, _ = shaped(book_type(game), data)
        if not tried or any(out_of_bounds(tried, standard)) or any(house_limits.faults(tried)):
            put(data, path, was)
        else:
            book = tried
    return book


def fight(game, book, chance, steps, kinds=None, drawn=False):
    """The computer against random orders, from close quarters, with all that a player sees."""
    ruleset, fleet_rules = find_ruleset(game), fleet_rules_of(game, book)

    def fleet():
        ships = []
        for kind in kinds or chance.choices(list(fleet_rules.classes), k=4):
            plain = Listed(name="", kind=kind)
            gear = tuple(
                chance.sample(list(fleet_rules.fittings), min(2, len(fleet_rules.fittings)))
            )
            tried = [plain.but(fittings=gear), plain.but(traits={"cards": 3}), plain]
            ships.append(next(ship for ship in tried if not fleet_rules.fault(ship)))
        return FleetList(game=game, name="", ships=tuple(ships))

    options = chance.choice(EVERY_OPTION.get(game, [""]))
    fleets = {"A": fleet(), "B": fleet()}
    opening = pitch(ruleset, book, fleets, options, "open")
    battle = Battle(ruleset, opening.state, book)
    closing = min(battle.gap(a, b) for a in battle.units("A") for b in battle.units("B")) - 5
    for ship in battle.table.in_play("B"):
        ship.pose = ship.pose._replace(x=ship.pose.x - max(0, int(closing)))

    def player(battle, side):
        wild = side == "A" and chance.random() < 0.4
        orders = random_orders(battle, side, chance) if wild else admiral(battle, side)
        orders = battle.check(orders, side).draft
        battle.preview(orders, side)
        return orders

    reports = list(islice(play_out(battle, chance.random(), player), steps))
    view = battle.view("A")
    for code in battle.table.ships:
        assert ruleset.condition(view, code) is not None and ruleset.sheet(view, code)
    if drawn:
        assert draw_map(scene_of(ruleset, view, reports[-1]))
        assert draw_card(ruleset.card(view, "A1") or fleet_rules.card(fleets["A"].ships[0]))
    return reports
