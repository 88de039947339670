"""Build, name, launch and repair a faction's ships."""

import zlib
from collections.abc import Sequence
from functools import lru_cache

from rules.campaign import naming
from rules.campaign.book import Book
from rules.campaign.campaign_service import Wear
from rules.campaign.orders.verbs import LANGUAGE
from rules.campaign.play.season import Season, named
from rules.campaign.state import Faction, Squadron, Vessel, tally
from rules.events import Weight
from rules.fleets.fleet_rules import fleet_rules_of
from rules.words import key, listed


@lru_cache(maxsize=16)
def _reserved(names: tuple[str, ...]) -> frozenset[str]:
    """A ship called by one of these could not be given orders."""
    return frozenset(map(key, (*names, *map(" ".join, LANGUAGE.phrases), "all")))


def christen(faction: Faction, design: str, book: Book) -> Vessel:
    """Make a new ship. Factions draw on separate names, so a name reveals no other's building."""
    sides = list(book.homes)
    used = [*faction.christened, *naming.names_of(faction)]
    barred = _reserved((*book.theatre.places, *book.designs)) | set(map(key, used))
    fleet_rules = fleet_rules_of(book.ruleset, book.game_book())
    name = next(
        name
        for name in fleet_rules.period_names(book.designs[design].kind)
        if sides[zlib.crc32(key(name).encode()) % len(sides)] == faction.side
        and key(name) not in barred
    )
    faction.christened.append(name)
    return Vessel(name=name, design=design)


def over_quota(book: Book, ships: Sequence[Vessel], design: str, count: int = 1) -> str:
    """How the fleet would break its game's limits with so many more of a design, if it would."""
    fleet = [
        each.on_paper(book)
        for each in (*ships, *[Vessel(name="a new ship", design=design)] * count)
    ]
    fleet_rules = fleet_rules_of(book.ruleset, book.game_book())
    return fleet_rules.quota(fleet[-1], fleet) if book.quotas else ""


def within_quota(book: Book, ships: Sequence[Vessel], design: str, wanted: int) -> int:
    """The most of a design, up to those wanted, that those limits allow."""
    counts = range(min(wanted, book.figures.most_ships), 0, -1)
    return next((n for n in counts if not over_quota(book, ships, design, n)), 0)


def build(season: Season, faction: Faction, port: str, design: str, wanted: int) -> None:
    """Start as many of the wanted ships as the faction has gold and room for."""
    book, price = season.book, season.book.designs[design].price
    room = book.figures.most_ships - len(faction.ships)
    room = within_quota(book, faction.ships, design, min(room, wanted))
    count = within_quota(book, faction.ships, design, min(faction.gold // price, room))
    if count:
        ships = [christen(faction, design, book) for _ in range(count)]
        faction.building.setdefault(port, []).extend(ships)
        faction.gold -= count * price
        text = f"{port} lays down {tally([design] * count)} for {count * price} gold."
        season.tell("build", "5.2", text, faction.side, gold=-count * price, ships=count)
    if count < wanted:
        why = "the fleet is at its limit" if count >= room else "the gold has run out"
        text = f"{port} does not build {tally([design] * (wanted - count))}: {why}."
        season.tell("lapse", "2.3", text, faction.side, weight=Weight.HARM)


def repair(season: Season, faction: Faction, squadron: Squadron) -> None:
    """Repair a squadron's ships, the worst first, skipping any that the gold will not cover."""
    mended, left, paid = [], [], 0
    for ship in sorted(squadron.ships, key=lambda ship: -ship.wear.percent):
        bill = ship.repair_bill(season.book)
        if bill > faction.gold - paid:
            left.append(ship.name)
        elif bill:
            paid += bill
            ship.wear = Wear()
            season.record(ship, f"repaired at {squadron.at}.")
            mended.append(ship.name)
    faction.gold -= paid
    if mended:
        text = f"{squadron.code} repairs {listed(mended)} for {paid} gold."
        season.tell("repair", "5.3", text, faction.side, gold=-paid)
    if left:
        text = f"{squadron.code} does not repair {listed(left)}: the gold has run out."
        season.tell("lapse", "2.3", text, faction.side, weight=Weight.HARM)


def launch(season: Season) -> None:
    """Finish the ships being built. They go to whoever now holds the port."""
    for builder in season.war.factions.values():
        for port, ships in builder.building.items():
            owner = season.war.factions[season.board.owners.get(port, builder.side)]
            for ship in ships if owner is not builder else ():
                naming.tell_apart(season, owner, ship, naming.names_of(owner))
            lying = (s for s in owner.squadrons.values() if s.at == port and not s.course)
            if squadron := next(lying, None):
                squadron.ships += ships
            else:
                squadron = owner.form(port, ships)
            for ship in ships:
                season.record(ship, f"launched at {port} for {named(owner.side)}.")
            names = listed([ship.name for ship in ships])
            season.tell(
                "launch", "5.2", f"{port} launches {names} into {squadron.code}.", owner.side
            )
            if owner is not builder:
                text = f"{named(owner.side)} seizes {names} on the slips at {port}."
                season.tell("seize", "5.2", text, builder.side, weight=Weight.LOSS)
        builder.building = {}
