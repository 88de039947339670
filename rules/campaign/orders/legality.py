"""Which orders a faction may give, judged from its own view."""

from itertools import pairwise

from rules.campaign.orders import political_orders, renaming, verbs
from rules.campaign.orders.political_orders import Dealings
from rules.campaign.orders.sorting import Sorting
from rules.campaign.play.building import over_quota, within_quota
from rules.campaign.state import Squadron
from rules.campaign.view import View
from rules.errors import Refusal
from rules.game import Checked
from rules.orders.draft import OrderChecker
from rules.orders.errors import Illegal, OrderError, Unable
from rules.orders.language import CLEAR
from rules.orders.order import Clause, Order, Orders
from rules.orders.parse import parse_orders
from rules.words import counted, listed


def check(view: View, draft: str, text: str) -> Checked:
    """Add typed orders to a faction's draft, explaining each one that is refused."""
    if view.ordering_for > view.book.seasons:
        raise Refusal("This is the last season: the war ends with its battles.")
    names = verbs.names_in(view)
    dealings = Dealings(
        view, {political_orders.slot(deal): deal for deal in political_orders.read(view, draft)[0]}
    )
    lines, notes = Sorting(view, names, dealings).sort(text)
    checker = OrderChecker(verbs.LANGUAGE, names, lambda order: _vet_typed(view, order), Orders())
    ships = checker.amend(str(read(view, draft)[0]), renaming.parted(lines)[1])
    checked = Checked(
        draft="\n".join(filter(None, [ships.draft, *dealings.lines])),
        problems=(*ships.problems, *dealings.problems),
        notes=tuple(dict.fromkeys([*notes, *ships.notes, *dealings.notes])),
    )
    return renaming.amend(view, checked, draft, lines)


def _vet_typed(view: View, order: Order) -> None:
    """A voyage passes every "via" just before its last stop, wherever the word was written."""
    vet(view, order)
    legs = order.clauses
    for at, (before, leg) in enumerate(pairwise(legs)):
        onward = any(each.target and each.verb is not verbs.VIA for each in legs[at + 2 :])
        if leg.verb is verbs.VIA and before.verb is verbs.SAIL and onward:
            meant = (*legs[:at], Clause(verbs.SAIL, target=leg.target), before, *legs[at + 2 :])
            raise Illegal(
                f"It is not clear whether {leg.target} comes before or after {before.target}. "
                "Name the places in the order that they are reached.",
                str(Order(order.ship, meant)),
            )


def read(view: View, text: str) -> tuple[Orders, list[tuple[str, str]]]:
    """Stored orders, less any that events have overtaken. Each of those comes with the reason."""
    names, orders, lapsed = verbs.names_in(view), Orders(), []
    lines = renaming.parted(text)[1].splitlines()
    for line in (each for each in lines if not political_orders.stored(view, each)):
        try:
            given = parse_orders(line, verbs.LANGUAGE, names).written()
        except OrderError as error:
            lapsed.append((line, error.reason))
            continue
        for order in given:
            try:
                vet(view, order)
                orders.give(order)
            except Illegal as error:
                lapsed.append((str(order), error.reason))
    return orders, lapsed


def vet(view: View, order: Order) -> None:
    """Raise `Illegal` if the faction may not give this order."""
    faction, subject = view.mine, order.ship
    if order.verb is CLEAR:
        return
    if order.verb is verbs.BUILD:
        _vet_building(view, order)
    elif squadron := faction.squadrons.get(subject):
        _vet_squadron(view, squadron, order)
    elif parent := faction.squadron_of(subject):
        if order.verb is not verbs.SPLIT or order.clauses[0].amount not in (None, 1):
            goal = order.target if order.target in view.book.theatre.places else None
            raise Illegal(
                f"{subject} sails with {parent.code}. Order the squadron, or split her off.",
                f"{subject} split to {goal}" if goal else f"{parent.code} {order.wording}",
            )
        _require_room(view)
    else:
        raise Illegal(f"{subject} is not a squadron of yours. You have {_codes(view)}.")


def how_many(clause: Clause) -> int:
    return int(clause.amount or 1)


def _codes(view: View) -> str:
    return listed(list(view.mine.squadrons)) or "none"


def _vet_squadron(view: View, squadron: Squadron, order: Order) -> None:
    code, first = squadron.code, order.clauses[0]
    if order.verb.leg:
        _vet_voyage(view, squadron, order)
    elif order.verb is verbs.SPLIT:
        spare = len(squadron.ships) - 1
        if not spare:
            raise Unable(f"{code} has only one ship.", f"{code} sail {first.target}")
        if how_many(first) > spare:
            raise Illegal(
                f"{code} can spare {counted(spare, 'ship')} at most.",
                f"{code} split {spare} to {first.target}",
            )
        _require_room(view)
    elif order.verb is verbs.MERGE:
        if first.target not in view.mine.squadrons:
            raise Illegal(f"{first.target} is not a squadron of yours. You have {_codes(view)}.")
        if first.target == code:
            raise Unable(f"{code} cannot join itself.")
    elif order.verb is verbs.REPAIR:
        if not any(ship.wear.percent for ship in squadron.ships):
            raise Unable(f"{code} has no damage to repair.")
        if squadron.at not in (ports := view.board.havens(squadron.side)):
            far = view.book.theatre.distances(squadron.at)
            raise Unable(
                f"{code} can repair only in a port of yours, or an ally's, that is not blockaded.",
                f"{code} sail {min(ports, key=far.__getitem__)}" if ports else "",
            )


def _vet_voyage(view: View, squadron: Squadron, order: Order) -> None:
    stops = [clause for clause in order.clauses if clause.verb is not verbs.VIA]
    if not stops:
        raise Illegal("Say where the voyage ends.", f"{squadron.code} sail {order.target}")
    if any(clause.verb is verbs.BLOCKADE for clause in stops[:-1]):
        raise Illegal("A blockade ends a voyage, so it comes last.")
    if stops[-1].verb is verbs.BLOCKADE:
        port = waypoints(squadron, order)[-1]
        if not view.book.theatre.places[port].port:
            raise Unable(f"{port} is open sea: there is no port.", f"{squadron.code} sail {port}")
        if view.board.owners.get(port) == squadron.side:
            raise Unable(f"{port} is your own port.", f"{squadron.code} sail {port}")


def waypoints(squadron: Squadron, order: Order) -> list[str]:
    """Where a voyage starts, and each place that it must pass, in turn."""
    stops = [c.target for c in order.clauses if c.target and c.verb is not verbs.VIA]
    vias = [c.target for c in order.clauses if c.target and c.verb is verbs.VIA]
    return [squadron.at, *stops[:-1], *vias, *(stops[-1:] or [squadron.at])]


def _require_room(view: View) -> None:
    if len(view.mine.squadrons) >= (most := view.book.figures.most_squadrons):
        raise Unable(f"You have {most} squadrons, which is the most. Merge two first.")


def _vet_building(view: View, order: Order) -> None:
    book, side, port, clause = view.book, view.mine.side, order.ship, order.clauses[0]
    design, wanted = clause.target or "", how_many(clause)
    if port not in view.board.ports_of(side):
        lies = view.mine.squadrons[port].at if port in view.mine.squadrons else None
        yard = lies if lies in view.board.ports_of(side) else book.homes[side]
        raise Illegal(f"{port} is not a port of yours.", f"{yard} {order.wording}")
    if port in view.board.blockades:
        raise Illegal(f"{port} is blockaded, and can build nothing.")
    if design not in book.navies[side]:
        raise Illegal(f"Your yards build only these: {listed(book.navies[side])}.")
    price, ships = book.designs[design].price, book.figures.most_ships
    limits = (
        (book.slips(port), f"{port} can build {counted(book.slips(port), 'ship')} a season."),
        (view.purse // price, f"That costs {wanted * price} gold, and you have {view.purse}."),
        (ships - len(view.mine.ships), f"A faction may build up to a fleet of {ships} ships."),
    )
    most, why = min(limits, key=lambda limit: limit[0])
    if wanted <= most and (fault := over_quota(book, view.mine.ships, design, wanted)):
        most = within_quota(book, view.mine.ships, design, wanted)
        why = f"That would put the fleet past its game's limit. {fault}"
    if wanted > most:
        raise Illegal(why, f"{port} build {most} {design}" if most > 0 else "")
