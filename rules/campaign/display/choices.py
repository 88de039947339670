"""The orders that a faction can pick from a menu. Each is the text that it would have typed."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rules.campaign.orders.political_orders import vet
from rules.campaign.play.building import over_quota
from rules.campaign.state import A_PACT, Deal, Squadron, so_many, tally
from rules.campaign.view import View
from rules.game import Side
from rules.orders.errors import Illegal
from rules.words import counted

_GIFTS = (5, 10, 20, 40)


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


def rivals(view: View) -> list[Choice]:
    """The factions that it can treat with."""
    if view.book.figures.betrayal is None or view.ordering_for > view.book.seasons:
        return []
    return [
        Choice(f"Treat with {view.book.names[side]} ({side})", side, _standing(view, side))
        for side in view.board.at_war
        if side != view.side
    ]


def _standing(view: View, side: Side) -> str:
    pact, offer = view.pact(side), view.offer_from(side)
    now = f"You have {A_PACT[pact.kind]}" if pact else "At war"
    return f"{now}. It offers {A_PACT[offer.kind]}" if offer else now


def dealings(view: View, to: Side) -> list[Choice]:
    """The political orders that it may give about one faction."""
    deal, offer = partial(Deal, by=view.mine.side, to=to), view.offer_from(to)
    cost = counted(view.book.figures.betrayal or 0, "laurel")
    terms = {
        "truce": "Fleets pass without fighting",
        "alliance": "Also shares sight, ports and battles",
    }
    found = [
        (
            f"{'Accept' if offer and offer.kind == kind else 'Offer'} {a_pact}",
            deal(kind=kind),
            terms[kind],
        )
        for kind, a_pact in A_PACT.items()
    ]
    found += [
        ("Give notice", deal(kind="notice"), "The pact holds this season, and then ends"),
        ("Break the pact now", deal(kind="betrayal"), f"Before the fleets sail. Costs {cost}"),
        *(
            (f"Give {gold} gold", deal(kind="gold", gold=gold), "Only they will know")
            for gold in sorted({*_GIFTS, view.purse} - {0})
        ),
        *(
            (f"Cede {port}", deal(kind="port", port=port), "As the season closes")
            for port in view.board.ports_of(view.mine.side)
        ),
    ]
    return [Choice(label, str(each), note) for label, each, note in found if _allowed(view, each)]


def _allowed(view: View, deal: Deal) -> bool:
    try:
        vet(view, deal)
    except Illegal:
        return False
    return True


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


def voyages(
    view: View, squadron: Squadron, detached: int = 0, deals: Sequence[Deal] = ()
) -> list[Choice]:
    """Where a squadron can sail, nearest first. An enemy's port is blockaded, to take it."""
    book, far, found = view.book, view.book.theatre.distances(squadron.at), []
    for place in sorted(far, key=lambda place: (far[place], not book.theatre.places[place].port)):
        owner = view.board.owners.get(place, squadron.side)
        hostile = owner != squadron.side and not view.at_peace(owner, deals)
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
    there = (each for each in view.sightings if each.at == place and not view.pact(each.side))
    if seen := sum(len(each.designs) for each in there):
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
    if bill and squadron.at in view.board.havens(faction.side):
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
