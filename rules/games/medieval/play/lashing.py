"""Lines of lashed ships: making them, breaking them, and sharing crew along them."""

from collections.abc import Collection

from rules.battle.turn import named
from rules.events import Weight
from rules.games.medieval.book import Book
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalTurn
from rules.games.medieval.verbs import LASH, LASHINGS, NEVER_SHARE, STANDING_SHARE, UNLASH
from rules.orders.close_action import NEVER_CUT, STANDING_CUT
from rules.orders.order import Order
from rules.sea.geometry import relative, turn_between, within
from rules.words import listed


def side_by_side(one: Vessel, other: Vessel, book: Book) -> bool:
    off_parallel = 90 - abs(abs(turn_between(one.pose.heading, other.pose.heading)) - 90)
    stagger = max(
        abs(relative(a.pose, b.pose.point)[0]) - a.hull.radius
        for a, b in ((one, other), (other, one))
    )
    return (
        within(off_parallel, book.grapple.lashing_angle)
        and within(stagger, 0)
        and within(one.range_to(other), book.grapple.reach)
    )


def lash_or_unlash(turn: MedievalTurn, under_way: Collection[str]) -> None:
    table = turn.table
    for ship in table.in_play():
        if (order := turn.orders.get(ship.code, LASHINGS)) and order.verb is LASH:
            _lash(turn, ship, order, under_way)
    for ship in table.in_play():
        if not ship.crew or not table.lashed_to(ship):
            continue
        if turn.orders.verb(ship.code, LASHINGS) is UNLASH:
            table.unlash(ship)
            turn.tell("unlash", "8.6", "{ship} casts off her lashings.", ship)
        elif not ship.doomed and turn.orders.verb(ship.code, STANDING_CUT) is not NEVER_CUT:
            for lost in (other for other in table.lashed_to(ship) if other.doomed):
                table.unlash(ship, lost)
                turn.tell("unlash", "8.6", "{ship} cuts {target} adrift.", ship, lost)


def _lash(turn: MedievalTurn, ship: Vessel, order: Order, under_way: Collection[str]) -> None:
    table = turn.table
    friends = [
        friend
        for friend in table.in_play(ship.side)
        if friend is not ship and order.target in (None, friend.code)
        if friend.code not in under_way and not friend.doomed and not friend.fleeing
        if side_by_side(ship, friend, turn.book)
    ]
    if ship.unfit or ship.code in under_way:
        turn.lapse(order, "8.6", f"she {ship.unfit or 'was under way'}")
    elif not friends:
        turn.lapse(order, "8.6", "no such friend lay still beside her")
    else:
        for friend in friends:
            if all(other is not friend for other in table.lashed_to(ship)):
                table.lash(ship, friend)
                turn.tell("lash", "8.6", "{ship} is lashed to {target}.", ship, friend)


def share_crews(turn: MedievalTurn) -> None:
    """Ships out of the fight make up the losses of those in it, a man at a time."""
    table = turn.table
    for line in table.lines():
        sound = [ship for ship in line if ship.in_play and not ship.doomed]
        pressed = [ship for ship in sound if any(e.fighting for e in table.enemies_touching(ship))]
        donors = [
            ship
            for ship in sound
            if all(ship is not each for each in pressed)
            if turn.orders.verb(ship.code, STANDING_SHARE) is not NEVER_SHARE
        ]
        before = {ship.code: ship.crew for ship in sound}
        while pressed and donors:
            needy = min(pressed, key=lambda ship: ship.crew - ship.complement)
            donor = max(donors, key=lambda ship: ship.crew * 2 - ship.complement)
            if needy.crew >= needy.complement or (donor.crew - 1) * 2 <= donor.complement:
                break
            needy.crew += donor.lose_crew(1)
        changes = [
            f"{named(ship)} {ship.crew - before[ship.code]:+}".replace("-", "−")
            for ship in sound
            if ship.crew != before[ship.code]
        ]
        if changes:
            text = f"Crew cross the lashed line: {listed(changes)}."
            turn.tell("share", "8.7", text, weight=Weight.MINOR)
