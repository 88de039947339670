"""The orders that a faction can pick from a menu. Each is the text that it would have typed."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.campaign.building import over_quota
from rules.campaign.state import Squadron, so_many, tally
from rules.campaign.view import View
from rules.words import counted


class Choice(NamedTuple):
    label: str
    text: str
    note: str = ""


def subjects(view: View) -> list[Choice]:
    """What a faction can give orders to: its squadrons, and the ports that can afford to build."""
    if view.ordering_for > view.book.seasons:
        return []
    squadrons = [
        Choice(f"{each.label} at {each.at}", code, tally(ship.design for ship in each.ships))
        for code, each in view.mine.squadrons.items()
    ]
    return squadrons + [
        Choice(f"Build at {port}", port, f"Up to {counted(view.book.slips(port), 'ship')}")
        for port in view.board.open_ports(view.mine.side)
        if builds(view, port)
    ]


def builds(view: View, port: str) -> list[Choice]:
    """What a port can build. One of each design comes first, so a cut list loses only numbers."""
    book, room = view.book, view.book.figures.most_ships - len(view.mine.ships)
    return [
        Choice(so_many(count, name), f"{port} build {count} {name}", f"{cost} gold")
        for count in range(1, min(book.slips(port), room) + 1)
        for name in book.navies[view.mine.side]
        if (cost := count * book.designs[name].price) <= view.purse
        and not over_quota(book, view.mine.ships, name, count)
    ]


def voyages(view: View, squadron: Squadron, detached: int = 0) -> list[Choice]:
    """Where a squadron can sail, nearest first. An enemy's port is blockaded, to take it."""
    book, far, found = view.book, view.book.theatre.distances(squadron.at), []
    for place in sorted(far, key=lambda place: (far[place], not book.theatre.places[place].port)):
        hostile = view.board.owners.get(place) not in (None, squadron.side)
        verb = f"split {detached} to" if detached else "blockade" if hostile else "sail"
        if far[place] or hostile or detached:
            seasons = max(1, -(-far[place] // book.figures.speed))
            note = " · ".join([counted(seasons, "season"), *_about(view, place)])
            label = f"{'Blockade' if hostile else 'To'} {place}"
            found.append(Choice(label, f"{squadron.code} {verb} {place}", note))
    return found


def _about(view: View, place: str) -> Iterator[str]:
    book, owner = view.book, view.board.owners.get(place)
    if book.theatre.places[place].port:
        whose = "yours" if owner == view.side else book.names[owner] if owner else "free"
        worth = book.contested.get(place)
        yield f"{whose}, " + (f"worth {worth}" if worth else "a home port")
        if owner != view.side:
            yield f"takes {book.needs(place)} ships"
    if seen := sum(len(each.designs) for each in view.sightings if each.at == place):
        yield f"{counted(seen, 'enemy ship')} there"


def duties(view: View, squadron: Squadron) -> list[Choice]:
    """The orders that a squadron can be given, other than to sail or split."""
    code, faction = squadron.code, view.mine
    found = [
        Choice("Stay here", f"{code} hold", "Ends its voyage or blockade"),
        Choice("Fight", f"{code} fight", "Stops any enemy that it meets, and can take ports"),
        Choice("Avoid battle", f"{code} avoid", "Tries to slip past enemies, but takes no port"),
    ]
    bill = sum(ship.repair_bill(view.book) for ship in squadron.ships)
    if bill and squadron.at in view.board.open_ports(faction.side):
        found.insert(0, Choice("Repair", f"{code} repair", f"A season in port, and {bill} gold"))
    return found + [
        Choice(f"Join {other}", f"{code} merge {other}", f"It is at {each.at}")
        for other, each in faction.squadrons.items()
        if other != code
    ]


def spare(view: View, squadron: Squadron) -> range:
    """The numbers of ships that a squadron is offered to split off."""
    if len(view.mine.squadrons) >= view.book.figures.most_squadrons:
        return range(0)
    return range(1, min(len(squadron.ships) - 1, 10) + 1)
