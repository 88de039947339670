"""Carry out offers, gifts, cessions and breaches. No dice are needed, so previews use it too."""

from collections.abc import Sequence
from typing import Any

from rules.campaign.play.season import Season, all_named, named
from rules.campaign.state import A_PACT, Deal, Pact, PactKind
from rules.events import Weight
from rules.words import counted


def negotiate(season: Season, deals: Sequence[Deal]) -> None:
    """Break pacts and then make them, before any fleet sails."""
    war = season.war
    breaches = [deal for deal in deals if deal.kind in ("notice", "betrayal")]
    _break(season, breaches)
    parted = [deal.sides for deal in breaches]
    old, new = (
        [deal for deal in each if deal.pact and deal.sides not in parted]
        for each in (war.deals, deals)
    )
    # Older offers go first, so that an offer which has been heard can be relied on.
    for offer in (*old, *new):
        if answers := [d for d in (*old, *new) if (d.by, d.to) == (offer.to, offer.by)]:
            allies = offer.kind == "alliance" and any(d.kind == "alliance" for d in answers)
            _make(season, offer, "alliance" if allies else "truce")
    for offer in old:
        if not (season.board.pact(*offer.sides) or any(d.sides == offer.sides for d in new)):
            text = f"{named(offer.to)} has not taken up your offer of {A_PACT[offer.kind]}."
            season.tell("snub", "8.1", text, offer.by, **_facts(offer))
    war.deals = [deal for deal in deals if deal.kind == "port"]
    for offer in new:
        pact = season.board.pact(*offer.sides)
        if not pact or (pact.kind, offer.kind) == ("truce", "alliance"):
            war.deals.append(offer)
            text = f"{named(offer.by)} offers {named(offer.to)} {A_PACT[offer.kind]}."
            season.tell("offer", "8.1", text, *offer.sides, weight=Weight.HARM, **_facts(offer))


def _facts(deal: Deal) -> dict[str, Any]:
    return {"by": deal.by, "to": deal.to, "pact": deal.pact}


def _make(season: Season, offer: Deal, kind: PactKind) -> None:
    board = season.board
    if any(board.ally(side) not in (None, *offer.sides) for side in offer.sides):
        kind = "truce"
    if before := board.pact(*offer.sides):
        if kind in (before.kind, "truce"):
            return
        board.pacts.remove(before)
    board.pacts.append(Pact(kind=kind, sides=offer.sides, since=board.season))
    text = f"{all_named(offer.sides)} make {A_PACT[kind]}."
    rule = "8.2" if kind == "truce" else "8.3"
    season.tell("pact", rule, text, weight=Weight.LOSS, sides=[*offer.sides], pact=kind)


def _break(season: Season, breaches: Sequence[Deal]) -> None:
    """If both break a pact at once, each answers for its own order."""
    board = season.board
    for deal, pact in [(deal, board.pact(*deal.sides)) for deal in breaches]:
        assert pact
        what, cost = f"its {pact.kind} with {named(deal.to)}", 0
        if deal.kind == "notice":
            pact.notice = deal.by
            text = f"{named(deal.by)} gives notice: {what} ends with this season."
        else:
            cost = min(season.book.figures.betrayal or 0, board.laurels[deal.by])
            board.laurels[deal.by] -= cost
            board.pacts = [each for each in board.pacts if each is not pact]
            text = f"{named(deal.by)} breaks {what} without warning, "
            text += f"and forfeits {counted(cost, 'laurel')}."
        facts: dict[str, Any] = _facts(deal) | {"pact": pact.kind, "laurels": cost}
        season.tell(deal.kind, "8.7", text, weight=Weight.LOSS, **facts)


def send_gifts(season: Season, deals: Sequence[Deal]) -> None:
    """Take the gold from the givers, before their repairs and building."""
    for deal in (each for each in deals if each.kind == "gold"):
        giver = season.war.factions[deal.by]
        if gold := min(deal.gold, giver.gold):
            giver.gold -= gold
            season.war.deals.append(deal.model_copy(update={"gold": gold}))
            text = f"{named(deal.by)} gives {named(deal.to)} {gold} gold."
            facts: dict[str, Any] = _facts(deal) | {"gift": gold}
            season.tell("gift", "8.5", text, *deal.sides, weight=Weight.HARM, **facts)
        if gold < deal.gold:
            text = f"{deal.gold - gold} gold is not given to {named(deal.to)}: it has run out."
            season.tell("lapse", "2.3", text, deal.by, weight=Weight.HARM)


def deliver_gifts(season: Season) -> None:
    """After the yards are paid, or a gift would change what a preview has promised."""
    for deal in season.war.deals:
        season.war.factions[deal.to].gold += deal.gold


def cede_ports(season: Season) -> None:
    board, war = season.board, season.war
    for deal in (each for each in war.deals if each.kind == "port"):
        if deal.port in board.open_ports(deal.by) and deal.to in board.at_war:
            text = f"{named(deal.by)} cedes {deal.port} to {named(deal.to)}."
            season.hand_over(deal.port, deal.to, "ceded", "8.6", text)
        else:
            why = "the port is lost or blockaded" if deal.to in board.at_war else "it has left"
            text = f"{deal.port} is not ceded to {named(deal.to)}: {why}."
            season.tell("lapse", "2.3", text, deal.by, weight=Weight.HARM)
    war.deals = [each for each in war.deals if each.kind != "port"]


def end_noticed_pacts(season: Season) -> None:
    board = season.board
    for pact in [each for each in board.pacts if each.notice]:
        board.pacts.remove(pact)
        text = f"The {pact.kind} between {all_named(pact.sides)} is over."
        facts: dict[str, Any] = {"by": pact.notice, "sides": [*pact.sides], "pact": pact.kind}
        season.tell("pact ends", "8.7", text, weight=Weight.HARM, **facts)
