"""Move crew off a ship: to a rescuer, to a friend, or to and from the shore."""

import math

from rules.battle.play import grapples
from rules.events import Weight
from rules.games.medieval.book import Book
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalTurn, Party, Sea
from rules.games.medieval.verbs import EMBARK, LAND, RESCUE
from rules.orders.language import MOVE
from rules.orders.order import Order
from rules.sea.geometry import Point, nearest_points, stored, within
from rules.sea.terrain import land
from rules.words import listed

_PORTABLE = ("artillery", "siphon", "combustibles")


def can_cross(table: Sea, ship: Vessel, friend: Vessel) -> bool:
    in_line = any(each.code == friend.code for each in table.line_of(ship))
    return in_line or table.touches(ship, friend)


def transfer(turn: MedievalTurn) -> None:
    grapples.transfer_crews(
        turn,
        lambda _, friend: friend.berths(turn.book),
        "9.8",
        lambda ship, friend: can_cross(turn.table, ship, friend),
    )


def can_rescue(table: Sea, book: Book, ship: Vessel, friend: Vessel) -> bool:
    """A hulk drifts, so it is enough to be within a grapnel's throw of her."""
    near = within(ship.range_to(friend), book.grapple.reach) or table.touches(ship, friend)
    return near and friend.in_play and ship.crew > 0 and not ship.doomed


def rescue(turn: MedievalTurn) -> None:
    table = turn.table
    for ship in table.in_play():
        order = turn.orders.get(ship.code, MOVE)
        if order and order.verb is RESCUE:
            friend = table.ships[order.target or ""]
            if can_rescue(table, turn.book, ship, friend):
                turn.finished.add(order)
                _take_off(turn, ship, friend, ordered=True)
    for ship in table.in_play():
        for friend in table.lashed_to(ship):
            if friend.doomed and friend.crew and can_rescue(table, turn.book, ship, friend):
                _take_off(turn, ship, friend, ordered=False)


def _take_off(turn: MedievalTurn, ship: Vessel, friend: Vessel, ordered: bool) -> None:
    crew = friend.lose_crew(max(0, ship.berths(turn.book) - ship.crew))
    ship.crew += crew
    gear = [
        fitting
        for fitting in _PORTABLE
        if fitting in friend.fittings and fitting not in ship.fittings
        if fitting != "artillery" or friend.has_artillery
        if fitting != "combustibles" or ordered
    ]
    friend.give_up(*gear)
    ship.fittings += tuple(gear)
    saved = [f"{crew} crew", *(f"the {fitting}" for fitting in gear)]
    if friend.rank == "flagship" and friend.side not in turn.table.leaderless:
        ship.rank, friend.rank = "flagship", None
        saved.append("the admiral")
    if not crew and len(saved) == 1 and not ordered:
        return
    text = f"{{ship}} takes {listed(saved)} off {{target}}."
    turn.tell("rescue", "9.7", text, ship, friend, weight=Weight.HARM)


def beach(table: Sea, book: Book, ship: Vessel) -> Point | None:
    """The shore that she lies against, if any."""
    shore = land(table.coast)
    if shore.is_empty or not within(shore.distance(ship.shape), book.grapple.reach):
        return None
    return stored(nearest_points(shore, ship.shape)[0])


def parties_near(table: Sea, book: Book, side: str, point: Point) -> list[Party]:
    ours = (party for party in table.ashore if party.side == side)
    return [party for party in ours if within(math.dist(party.at, point), book.shoals.beach)]


def land_or_embark(turn: MedievalTurn) -> None:
    for ship in turn.table.in_play():
        order = turn.orders.get(ship.code, MOVE)
        if not order or order.verb not in (LAND, EMBARK):
            continue
        if not (point := beach(turn.table, turn.book, ship)):
            turn.lapse(order, "3.14", "she is no longer at the shore")
        else:
            (_land if order.verb is LAND else _embark)(turn, ship, order, point)


def _land(turn: MedievalTurn, ship: Vessel, order: Order, point: Point) -> None:
    if crew := ship.lose_crew(int(order.clauses[0].amount or 0)):
        turn.table.ashore.append(Party(side=ship.side, at=point, crew=crew))
        turn.tell("land", "3.14", f"{{ship}} lands {crew} crew.", ship)
    else:
        turn.lapse(order, "3.14", "she has no crew left")


def _embark(turn: MedievalTurn, ship: Vessel, order: Order, point: Point) -> None:
    table, before = turn.table, ship.crew
    for party in parties_near(table, turn.book, ship.side, point):
        crew = max(0, min(party.crew, ship.berths(turn.book) - ship.crew))
        ship.crew += crew
        table.ashore.remove(party)
        if crew < party.crew:
            table.ashore.append(party.model_copy(update={"crew": party.crew - crew}))
    if ship.crew > before:
        turn.tell("embark", "3.14", f"{{ship}} embarks {ship.crew - before} crew.", ship)
    else:
        turn.lapse(order, "3.14", "nobody is waiting, or she has no room")
