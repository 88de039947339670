"""Build, name, launch and repair a faction's ships."""

import zlib
from functools import lru_cache

from rules.campaign.book import Book
from rules.campaign.campaign_service import Wear
from rules.campaign.season import Season, named
from rules.campaign.state import Faction, Squadron, Vessel, tally
from rules.campaign.verbs import LANGUAGE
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
    barred = _reserved((*book.theatre.places, *book.designs)) | set(map(key, faction.christened))
    fleet_rules = fleet_rules_of(book.ruleset, book.game_book())
    name = next(
        name
        for name in fleet_rules.period_names(book.designs[design].kind)
        if sides[zlib.crc32(key(name).encode()) % len(sides)] == faction.side
        and key(name) not in barred
    )
    faction.christened.append(name)
    return Vessel(name=name, design=design)


def build(season: Season, faction: Faction, port: str, design: str, wanted: int) -> None:
    """Start as many of the wanted ships as the faction has gold and room for."""
    book, price = season.book, season.book.designs[design].price
    room = book.figures.most_ships - len(faction.ships)
    count = max(0, min(wanted, faction.gold // price, room))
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
