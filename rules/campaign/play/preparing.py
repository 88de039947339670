"""Carry out the orders that come before sailing. No dice are needed, so previews use it too."""

from itertools import pairwise

from rules.campaign.orders import political_orders, renaming, verbs
from rules.campaign.orders.legality import how_many, read, waypoints
from rules.campaign.play import building
from rules.campaign.play.season import Season
from rules.campaign.state import Faction, Squadron, Vessel
from rules.campaign.view import View
from rules.events import Weight
from rules.orders.language import MOVE
from rules.orders.order import Order, Orders
from rules.words import listed


def prepare(season: Season, view: View, text: str) -> dict[str, str]:
    """Apply a faction's orders. Returns each squadron still to merge, and the one it joins."""
    faction = season.war.factions[view.mine.side]
    orders, lapsed = read(view, text)
    for line, why in (*lapsed, *political_orders.read(view, text)[1]):
        _lapse(season, faction, line, why)
    for code, squadron in faction.squadrons.items():
        if order := orders.get(code, verbs.STANCE):
            squadron.stance = "fight" if order.verb is verbs.FIGHT else "avoid"
        if order := orders.get(code, MOVE):
            _set_course(season, squadron, order)
        if order and order.verb is verbs.REPAIR:
            if squadron.at in season.board.havens(faction.side):
                building.repair(season, faction, squadron)
            else:
                _lapse(season, faction, str(order), f"{squadron.at} is no longer an ally's port.")
    for order in orders.all():
        if order.verb is verbs.BUILD:
            building.build(
                season, faction, order.ship, order.target or "", how_many(order.clauses[0])
            )
    _split(season, faction, orders)
    renaming.rename(season, view, text)
    merges = {o.ship: o.target or "" for o in orders.all() if o.verb is verbs.MERGE}
    for code, other in merges.items():
        guest, host = faction.squadrons.get(code), faction.squadrons.get(other)
        if guest and host and not orders.get(code, MOVE):
            guest.course = season.book.theatre.route(guest.at, end_of_season(season, host))
            guest.blockade = None
    # A squadron with a move of its own, such as a repair, makes it first.
    at_once = {code: other for code, other in merges.items() if not orders.get(code, MOVE)}
    merge(season, faction, at_once)
    return {code: other for code, other in merges.items() if code in faction.squadrons}


def end_of_season(season: Season, squadron: Squadron) -> str:
    """Where a squadron will be when the season ends, if nothing stops it."""
    return [squadron.at, *squadron.course[: season.book.figures.speed]][-1]


def merge(season: Season, faction: Faction, merges: dict[str, str]) -> None:
    """Merge the squadrons that were ordered to, if they are now at the same place."""
    joined: dict[str, str] = {}
    for code, other in merges.items():
        while other in joined:
            other = joined[other]
        squadron, host = faction.squadrons.get(code), faction.squadrons.get(other)
        if not squadron or not host or host is squadron:
            continue
        if (squadron.at, squadron.battle, squadron.beaten) == (host.at, host.battle, host.beaten):
            host.ships += faction.squadrons.pop(code).ships
            joined[code] = other
            season.tell("merge", "3.4", f"{code} joins {other} at {host.at}.", faction.side)


def _set_course(season: Season, squadron: Squadron, order: Order) -> None:
    stops = waypoints(squadron, order)
    legs = (season.book.theatre.route(start, end) for start, end in pairwise(stops))
    squadron.course = [place for leg in legs for place in leg]
    blockading = any(clause.verb is verbs.BLOCKADE for clause in order.clauses)
    squadron.blockade = stops[-1] if blockading else None


def _split(season: Season, faction: Faction, orders: Orders) -> None:
    """Ships that are named go first. Those of one squadron bound for one place go together."""
    splits = [order for order in orders.written() if order.verb is verbs.SPLIT]
    parties: dict[tuple[str, str], list[str]] = {}
    for order in splits:
        if parent := faction.squadron_of(order.ship):
            parties.setdefault((parent.code, order.target or ""), []).append(order.ship)
    counts = [order for order in splits if order.ship in faction.squadrons]
    codes = list(faction.squadrons)
    for (code, goal), names in parties.items():
        parent = faction.squadrons[code]
        _detach(season, parent, [s for s in parent.ships if s.name in names], goal, codes)
    for order in counts:
        if parent := faction.squadrons.get(order.ship):
            lightest = sorted(parent.ships, key=lambda ship: ship.strength(season.book))
            wanted = min(how_many(order.clauses[0]), len(lightest) - 1)
            _detach(season, parent, lightest[:wanted], order.target or "", codes)


def _detach(
    season: Season, parent: Squadron, ships: list[Vessel], goal: str, codes: list[str]
) -> None:
    faction, board = season.war.factions[parent.side], season.board
    what = f"{parent.code} split to {goal}"
    if not ships:
        return _lapse(season, faction, what, "It has no ship to spare.")
    if len(faction.squadrons) >= (most := season.book.figures.most_squadrons):
        return _lapse(season, faction, what, f"You have {most} squadrons, which is the most.")
    for ship in ships:
        faction.strike_off(ship)
    party = faction.form(parent.at, ships, codes)
    party.stance, party.course = parent.stance, season.book.theatre.route(parent.at, goal)
    if season.book.theatre.places[goal].port and board.owners.get(goal) != parent.side:
        party.blockade = goal
    text = f"{party.code} is formed from {parent.code}: {listed([ship.name for ship in ships])}."
    return season.tell("split", "3.3", text, faction.side)


def _lapse(season: Season, faction: Faction, order: str, why: str) -> None:
    season.tell("lapse", "2.3", f"“{order}” lapses. {why}", faction.side, weight=Weight.HARM)
