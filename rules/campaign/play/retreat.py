"""What happens to a beaten force: pursuit, capture, and retreat to port."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from rules.campaign.book import Book
from rules.campaign.naming import names_of, tell_apart
from rules.campaign.play.season import Season, named
from rules.campaign.state import Squadron, Vessel, ships_in, strength
from rules.dice.dice import Dice
from rules.events import Weight
from rules.game import Side


def hopeless(ours: Iterable[Squadron], theirs: Iterable[Squadron], book: Book) -> bool:
    """Whether the enemy is so much stronger that the fight is hopeless."""
    odds = book.figures.meeting.hopeless
    return strength(ships_in(theirs), book) >= odds * strength(ships_in(ours), book)


def pursue(
    season: Season,
    dice: Dice,
    ships: Iterable[Vessel],
    pursuers: Iterator[Squadron],
    audience: Sequence[Side] = (),
) -> None:
    """Roll for each fleeing ship to escape. The pursuers take in turn those that fail."""
    rule = season.book.figures.meeting
    for ship in ships:
        die = dice.about(f"{ship.name} flees")
        if die.check(rule.outruns_damaged if ship.wear.percent else rule.outruns, "flight"):
            text = f"{ship.name} outruns the pursuit: {{dice}}."
            season.tell("escape", "6.4", text, *audience, weight=Weight.DETAIL, dice=die)
        else:
            pursuer = next(pursuers)
            text = f"{named(pursuer.side)} runs down {ship.name}, and takes her: {{dice}}."
            season.tell("prize", "6.4", text, *audience, weight=Weight.HARM, dice=die)
            take(season, ship, pursuer)


def take(season: Season, prize: Vessel, captor: Squadron) -> None:
    """Give a prize to her captor. She keeps her name and damage, and gets a green crew."""
    for faction in season.war.factions.values():
        if any(ship is prize for ship in faction.ships):
            faction.strike_off(prize)
    prize.battles, owner = 0, season.war.factions[captor.side]
    tell_apart(season, owner, prize, names_of(owner))
    # If its last ship has gone, the prize crews carry on its name.
    owner.squadrons[captor.code] = captor
    captor.ships.append(prize)
    season.record(prize, f"taken by {named(captor.side)}.")


def fall_back(season: Season, squadrons: Iterable[Squadron], site: Collection[str]) -> None:
    """Move beaten squadrons to their nearest open port away from the fight, or else home."""
    for squadron in squadrons:
        far = season.book.theatre.distances(squadron.at)
        ports = [p for p in season.board.havens(squadron.side) if p not in site]
        home = season.book.homes[squadron.side]
        refuge = home if squadron.at == home else min(ports or [home], key=lambda p: (far[p], p))
        squadron.at, squadron.course, squadron.blockade, squadron.beaten = refuge, [], None, True
        text = f"{squadron.code} falls back to {refuge}."
        season.tell("retreat", "6.5", text, squadron.side, weight=Weight.HARM)
