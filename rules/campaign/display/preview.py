"""Preview a faction's draft: play it as far as needs no dice or secrets, and describe it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.campaign.orders import political_orders
from rules.campaign.play import politics
from rules.campaign.play.preparing import end_of_season, prepare
from rules.campaign.play.season import Season, named
from rules.campaign.state import A_PACT, Deal, Squadron, War, tally
from rules.campaign.view import View
from rules.words import counted, listed


@dataclass(frozen=True)
class Preview:
    # With the squadrons as they will set out.
    view: View
    # {A} stands for a faction.
    lines: list[str]
    warnings: list[str]


def preview(view: View, draft: str) -> Preview:
    faction = view.mine.model_copy(deep=True, update={"gold": view.purse})
    for each in faction.squadrons.values():
        each.battle, each.beaten = None, False
    pacts = [pact.model_copy() for pact in view.board.pacts if not pact.notice]
    board = view.board.model_copy(update={"pacts": pacts, "laurels": dict(view.board.laurels)})
    war = War(board=board, factions={faction.side: faction}, deals=list(view.deals))
    season, deals = Season(war, view.book), political_orders.read(view, draft)[0]
    politics.negotiate(Season(war, view.book), deals)
    politics.send_gifts(season, deals)
    merges = prepare(season, view, draft)
    lines = [event.text for event in season.events if event.kind not in ("lapse", "gift")]
    warnings = [event.text for event in season.events if event.kind == "lapse"]
    lines += (_deal(view, deal) for deal in deals if deal.kind != "betrayal")
    warnings += (_deal(view, deal) for deal in deals if deal.kind == "betrayal")
    warnings += _unanswered(view, deals)
    if fighting := [code for code, each in view.mine.squadrons.items() if each.battle]:
        warnings.append(
            f"{listed(fighting)} {'are' if fighting[1:] else 'is'} in battle, and this supposes no "
            "loss or retreat. Unless you win, you must post these orders again."
        )
    for code, squadron in faction.squadrons.items():
        lines.append(intention(view, squadron))
        warnings += _dangers(replace(view, board=war.board), squadron)
        if host := faction.squadrons.get(merges.get(code, "")):
            if end_of_season(season, squadron) == end_of_season(season, host):
                lines.append(f"{code} then joins {host.code}.")
            else:
                warnings.append(
                    f"{code} ends the season apart from {host.code}, so cannot join it."
                )
    if not faction.squadrons:
        lines.append("You have no ships at sea. " + _way_back(view))
    later = ", counting this season's pay" if view.board.open_battles else ""
    lines.append(f"That leaves {faction.gold} of {view.purse} gold{later}.")
    return Preview(replace(view, faction=faction), lines, warnings)


def _deal(view: View, deal: Deal) -> str:
    them, pact = named(deal.to), view.pact(deal.to)
    if deal.kind == "gold":
        return f"You give {them} {deal.gold} gold, which it can spend next season."
    if deal.kind == "port":
        return f"You cede {deal.port} to {them} as the season closes."
    if deal.pact:
        return _offer(view, deal)
    assert pact
    if deal.kind == "notice":
        return f"You give {them} notice: your {pact.kind} holds this season, and then ends."
    cost = counted(view.book.figures.betrayal or 0, "laurel")
    return f"You break your {pact.kind} with {them} before the fleets sail. That costs {cost}."


def _offer(view: View, deal: Deal) -> str:
    them, theirs = named(deal.to), view.offer_from(deal.to)
    if not theirs:
        text = f"You offer {them} {A_PACT[deal.kind]}. It is made if it is returned this season "
        text += "or next."
    elif theirs.kind == deal.kind:
        text = f"You accept {A_PACT[deal.kind]} with {them}. It begins before the fleets sail."
    else:
        text = f"You and {them} have a truce, which both have offered, before the fleets sail."
    if deal.kind == "alliance" and any(map(view.board.ally, deal.sides)):
        text += " A faction has one ally, so until that alliance ends this can be only a truce."
    return text


def _unanswered(view: View, deals: list[Deal]) -> Iterator[str]:
    answered = {deal.to for deal in deals if deal.kind not in ("gold", "port")}
    for side in view.board.at_war:
        if side != view.side and side not in answered and (offer := view.offer_from(side)):
            yield (
                f"{named(side)} offers you {A_PACT[offer.kind]}, for this season only. "
                f"To accept, order “offer {offer.kind} to {side}”."
            )


def _way_back(view: View) -> str:
    if view.board.open_ports(view.mine.side):
        return "Build some, and they can sail next season."
    return "You can build again once a blockade is lifted."


def intention(view: View, squadron: Squadron) -> str:
    """What a squadron will do this season, in words."""
    course, speed = squadron.course, view.book.figures.speed
    doing = f"stays at {squadron.at}"
    if course:
        by = f" by way of {listed(course[:-1])}" if len(course) > 1 else ""
        doing = f"sails from {squadron.at} to {course[-1]}{by}"
        if len(course) > speed:
            seasons = counted(-(-len(course) // speed), "season")
            doing += f" ({seasons}: {course[speed - 1]} in the first)"
    port = view.book.theatre.places[squadron.goal].port
    free = port and squadron.goal not in view.board.owners
    if squadron.stance == "fight" and (free or squadron.blockade):
        doing += " to take it" if free else " to blockade it"
    stance = "fights if it meets an enemy" if squadron.stance == "fight" else "avoids battle"
    return f"{squadron.label} ({counted(len(squadron.ships), 'ship')}) {doing}, and {stance}."


def _dangers(view: View, squadron: Squadron) -> Iterator[str]:
    code, goal = squadron.code, squadron.goal
    for sighting in view.sightings:
        met = sighting.at in (squadron.course[: view.book.figures.speed] or [squadron.at])
        if met and view.board.hostile(sighting.side, squadron.side):
            ships = tally(sighting.designs)
            yield f"{code} may meet {named(sighting.side)} at {sighting.at}: {ships}."
    owner = view.board.owners.get(goal)
    if owner and (pact := view.board.pact(owner, squadron.side)):
        if squadron.blockade:
            yield f"{code} cannot blockade {goal} while your {pact.kind} with {named(owner)} holds."
    elif view.book.theatre.places[goal].port and owner != squadron.side:
        if squadron.stance == "avoid":
            yield f"{code} can neither take nor blockade {goal} while it avoids battle."
        elif owner and not squadron.blockade:
            yield f"{code} will only lie off {goal}. To take it, order “{code} blockade {goal}”."
        elif len(squadron.ships) < (needs := view.book.needs(goal)):
            yield f"It takes {needs} ships to win or blockade {goal}: {code} is too few alone."
        elif owner and goal in view.book.homes.values():
            yield f"{goal} is a home port: a blockade shuts it, but it never falls."
