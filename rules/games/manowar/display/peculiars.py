"""Say what is out of the ordinary in a class."""

from rules.games.manowar.book import Book
from rules.games.manowar.play.weapons import arm
from rules.games.manowar.template import Template
from rules.words import number

# Every player knows these from the rules.
_FAMILIAR = ("cannon", "catapult", "bigchukka")


def odd_weapons(book: Book, template: Template) -> dict[str, str]:
    """The figures of each, under its name."""
    told = {}
    for name in dict.fromkeys(each.weapon for each in template.batteries.values()):
        if name not in _FAMILIAR:
            fired = arm(book, name)
            told[name.capitalize()] = f"{fired.told} ({fired.weapon.standing})"
    return told


def odd_ways(book: Book, template: Template) -> list[str]:
    """A sentence for each."""
    told = []
    if template.moves > 1:
        told.append("Two moves a turn, of which “sheer off” keeps one until she has fired.")
    if template.turn:
        told.append(f"Turns {number(template.turn)}° for {number(book.moving.turn_cost)} inches.")
    if template.ram and template.ram_run is not None:
        run = f"a run of over {number(template.ram_run)}" if template.ram_run else "no run-up"
        told.append(f"Her ram needs {run}.")
    if template.ram and template.rams_under_sail:
        told.append("She can ram under sail.")
    if template.awash:
        told.append(f"Lies awash: can be fired at only within {number(template.awash)} inches.")
    return told
