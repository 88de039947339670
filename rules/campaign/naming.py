"""The names that players give to factions, places, squadrons and ships."""

import re
from collections.abc import Iterable
from itertools import count

from rules.campaign.book import Book
from rules.campaign.orders import verbs
from rules.campaign.play.season import Log
from rules.campaign.state import Faction, Vessel
from rules.fleets.fleet import tidy
from rules.fleets.spelling import roman
from rules.orders.errors import Illegal, OrderError
from rules.orders.names import Named, Names
from rules.orders.parse import parse_line
from rules.words import clipped, key, plural

LONGEST = 30
_FOREIGN = re.compile(r"[^\w '’.&-]|_")
_BEGINS = re.compile(r"[^\W\d]|\d+(?:st|nd|rd|th) ")
# A faction's letter, a squadron's code, or a word that a command or an order gives a meaning to.
_KEPT = re.compile(r"[a-f]\d*|all|home|none|draw|umpire|gold")


def plain(typed: str) -> str:
    """The text without the characters that a name may not have."""
    return " ".join(_FOREIGN.sub(" ", tidy(typed)).split())


def a_name(typed: str) -> str:
    """It can stand in any message, and on the chart, as it is."""
    name = tidy(typed).strip('"“” ')
    if len(name) > LONGEST:
        raise Illegal(f"“{clipped(name)}” is too long: a name may have {LONGEST} characters.")
    if name != plain(name) or not _BEGINS.match(name):
        raise Illegal(
            f"“{name}” cannot be a name. Begin with a letter, and use only letters, digits, "
            "spaces and - ' . &"
        )
    if _KEPT.fullmatch(key(name)):
        raise Illegal(f"“{name}” means something else in orders. Choose another name.")
    return name


def for_orders(typed: str, taken: Iterable[str] = ()) -> str:
    """A name that orders can use, which is tried by reading some."""
    name = a_name(typed)
    if clash := next((each for each in taken if key(each) == key(name)), None):
        raise Illegal(f"The name “{clash}” is taken.")
    for sort, other in (("ship", "Q"), ("place", "A1")):
        named = [Named(name, name, "A", sort), Named("Q", "Q", "", "place"), Named("A1", "", "A")]
        line = f"{name} split to Q" if sort == "ship" else f"A1 sail {name}\n{name} split to Q"
        try:
            read = [
                str(given.order.ship) + str(given.order.target)
                for each in verbs.subject_first(line, "Q").splitlines()
                for given in parse_line(each, verbs.LANGUAGE, Names(named, "A", [other]))
            ]
        except OrderError:
            read = []
        if read != [f"A1{name}", f"{name}Q"][sort == "ship" :] or _has_verb(name):
            raise Illegal(f"“{name}” would be misread in an order. Choose another name.")
    return name


def _has_verb(name: str) -> bool:
    return key(name) in map(key, map("".join, verbs.LANGUAGE.phrases)) or "rename" in key(name)


def fixed_names(book: Book) -> list[str]:
    return [*book.theatre.places, *book.designs, *map(plural, book.designs)]


def names_of(faction: Faction) -> list[str]:
    """Those that none of its ships or squadrons may now take."""
    squadrons = (each.name for each in faction.squadrons.values() if each.name)
    return [*(ship.name for ship in (*faction.ships, *faction.lost)), *squadrons]


def numbered(name: str, taken: Iterable[str]) -> str:
    """The name, or if it is taken the first of "Argo II", "Argo III" and so on that is not."""
    used = set(map(key, taken))
    names = (f"{name} {roman(n)}" if n > 1 else name for n in count(1))
    return next(each for each in names if key(each) not in used)


def tell_apart(log: Log, owner: Faction, ship: Vessel, others: Iterable[str]) -> None:
    """Number a ship that has met a namesake. Any sooner, and it would tell of an unseen ship."""
    others = list(others)
    if key(ship.name) in map(key, others):
        was, ship.name = ship.name, numbered(ship.name, [*others, *names_of(owner)])
        log.record(ship, f"renamed from {was}.")
        text = f"{was} is now {ship.name}, to tell her from another of that name."
        log.tell("rename", "3.5", text, owner.side)
