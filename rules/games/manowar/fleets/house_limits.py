"""The limits on what house rules may change in the Man O' War book."""

from collections.abc import Iterator
from itertools import combinations

from rules.games.manowar.book import Book
from rules.games.manowar.fleets.class_form import TemplateForm
from rules.games.manowar.play.salvos import MOST_STONES
from rules.games.manowar.play.weapons import arm
from rules.games.manowar.template import Location, Template
from rules.house.forms.dice_table import DiceTable
from rules.house.limits import (
    Fault,
    HouseLimits,
    Path,
    misshapen,
    uncovered,
    unknown,
)
from rules.words import key

_MOST_LOCATIONS, _MOST_BATTERIES, _MOST_DICE = 14, 5, 12
_MOST_BONUS = 5


def _faults(book: Book) -> Iterator[Fault]:
    yield from uncovered(("tables", "critical"), book.tables.critical, 2, 12)
    yield from uncovered(("tables", "blaze"), book.tables.blaze, 1, 7)
    for chart, rows in book.ram.charts.items():
        yield from uncovered(("ram", "charts", chart), rows, 1, 8)
    reaches = [band.reach for band in book.firing.bands]
    if not 2 <= len(reaches) <= 5 or reaches != sorted(set(reaches)):
        yield Fault(("firing", "bands"), "needs 2 to 5 bands, each reaching further than the last.")
    for perk in ("boarding", "waterline", "waterline_save", "blaze"):
        best: dict[str, int] = {}
        for card in book.cards.values():
            best[card.kind] = max(best.get(card.kind, 0), getattr(card, perk))
        if sum(best.values()) > _MOST_BONUS:
            yield Fault(("cards",), f"one ship's cards may add {_MOST_BONUS} to {perk} at most.")
    for name, template in book.classes.items():
        yield from _in_class(("classes", name), template)
        yield from _in_batteries(("classes", name, "batteries"), template, book)
    for name in book.weapons if book.firing.bands else ():
        if (fired := arm(book, name)).least >= fired.reach:
            yield Fault(("weapons", name, "least"), "must be less than its range.")
    yield from _misspelt_races(book)


def _races(book: Book) -> dict[str, list[Path]]:
    races: dict[str, list[Path]] = {}
    for name, template in book.classes.items():
        weapons = (("weapons", each.weapon) for each in template.batteries.values())
        paths = [*races.get(template.race, []), *weapons, ("classes", name)]
        races[template.race] = list(dict.fromkeys(paths))
    return races


def _misspelt_races(book: Book) -> Iterator[Fault]:
    """A race is known by its exact name, for its own rules and for who may sail together."""
    races = {"dwarf": "Dwarf", "dwarve": "Dwarf", "orc": "Orc"}
    for name, template in book.classes.items():
        race = races.setdefault(key(template.race).removesuffix("s"), template.race)
        if race != template.race:
            yield Fault(("classes", name, "race"), f"would be another race than “{race}”.")


def _in_class(at: Path, template: Template) -> Iterator[Fault]:
    yield from misshapen(at, template)
    if not template.drives:
        yield Fault((*at, "drives"), "needs sail, oars, paddles, steam, magic or harness.")
    for power, drive in template.drives.items():
        if drive.fast < drive.speed:
            yield Fault((*at, "drives", power, "fast"), "must not be less than her speed.")
    if not 1 <= len(template.locations) <= _MOST_LOCATIONS:
        yield Fault((*at, "locations"), f"needs 1 to {_MOST_LOCATIONS}.")
        return
    if all(each.row == "high" for each in template.locations):
        yield Fault((*at, "locations"), 'needs one in the "low" or "middle" row.')
    for place, location in enumerate(template.locations):
        yield from _in_location((*at, "locations", place), location, template)
    for (_, one), (place, other) in combinations(enumerate(template.locations), 2):
        path = (*at, "locations", place)
        one_aim = not template.aims or {one.row, other.row} != {"high", "low"}
        if one_aim and (both := set(one.rolls) & set(other.rolls)):
            yield Fault((*path, "rolls"), f"a {min(both)} already hits the {one.name}.")
        if one.row == other.row and one.overlaps(other):
            yield Fault((*path, "along"), f"overlaps the {one.name}, in the same row.")
        if one.name == other.name:
            yield Fault((*path, "name"), "another of her locations has that name.")


def _in_batteries(at: Path, template: Template, book: Book) -> Iterator[Fault]:
    dice = 0
    for name, mounting in template.batteries.items():
        yield from unknown((*at, name, "weapon"), mounting.weapon, list(book.weapons), "weapon")
        if weapon := book.weapons.get(mounting.weapon):
            dice += (shots := mounting.guns * mounting.dice * weapon.dice)
            if weapon.falls and shots > MOST_STONES:
                yield Fault((*at, name), f"may throw {MOST_STONES} stones at most.")
    if len(template.batteries) > _MOST_BATTERIES or dice > _MOST_DICE:
        most = f"{_MOST_BATTERIES} batteries, with {_MOST_DICE} dice between them"
        yield Fault(at, f"may have {most}.")


def _in_location(at: Path, location: Location, template: Template) -> Iterator[Fault]:
    if not location.name:
        yield Fault((*at, "name"), "must not be empty.")
    if location.along[0] >= location.along[1]:
        yield Fault((*at, "along"), "runs from a station to a later one, as in [0, 2].")
    if not location.rolls or len(set(location.rolls)) < len(location.rolls):
        yield Fault((*at, "rolls"), "needs the rolls that hit it, each once.")
    if location.battery:
        yield from unknown((*at, "battery"), location.battery, list(template.batteries), "battery")
    if location.takes and (not location.battery or len(location.takes) != location.boxes):
        yield Fault((*at, "takes"), "needs a battery, and then the guns lost with each box.")
    if location.drive:
        yield from unknown((*at, "drive"), location.drive, list(template.drives), "drive")
    if location.disables:
        parts = [*template.drives, "ram"] if template.ram else [*template.drives]
        yield from unknown((*at, "disables"), location.disables, parts, "drive or ram")
    if len(location.slows) != (location.boxes if location.drive else 0):
        yield Fault((*at, "slows"), "needs a drive, and then [usual, fast] for each box.")


HOUSE_LIMITS = HouseLimits(
    notes={
        "formation": "Inches from a squadron's flagship, ships to a squadron, the deployment "
        "strip (1.6), the cost of a card, and the shares of honours that count and that win.",
        "moving": "Moving (section 4): a turn of so many degrees costs so many inches. Within "
        "warp_reach of terrain or the edge, any ship may go back_off inches astern (4.11).",
        "firing": "Firing (section 5): each range band adds to the target's save.",
        "weapons": "Weapons (5.11). Add your own, with any of: range, least (inches, or "
        '"close"), dice, save, bands, aim ("high", "low" or "either"), grapeshot, falls and '
        "ignites.",
        "tables": "The critical hit table (6.5, two dice) and the blaze table (6.7). Criticals are "
        '"panic", "no-move", "no-fire", "crew", "holed", "fire", "stove-in" and "magazine". '
        "stove_in is the most boxes that one costs.",
        "end": "The end phase. A die must show the number or more, and 7 is never. With "
        "debris = 0, wreckage is cleared in every end phase.",
        "fittings": "Wizards, and their points. Magic is not played (1.12).",
        "cards": 'Man O\' War cards (1.7, 1.8). Kinds are "crew", "guns", "hull" and "special". '
        "Each may give boarding, crew, rerolls, heavy_shot, waterline, waterline_save, move "
        "and blaze.",
        "classes": "Drives are sail, oars, paddles, steam, magic and harness. A battery's "
        "mount is "
        '"fore", "aft" or "broadside", and its weapon one of those above. Rows '
        'are "high", "low" and "middle" (either aim). ram is "light" or "heavy". The race '
        '"Dwarf" has the Dwarf rules. hull is [length, beam]. silhouette is her picture: build '
        '("galley", "round", "longship", "cog", "galleon", "steamer", "hulk", "carrack", '
        '"gunboat", "bomb", "submarine", "swan", "ark" or "serpent"), oars, banks, '
        "masts, lateen and towers. A class may also have independent, one_per, moves, turn, "
        "ram_run, rams_under_sail and awash, a location takes, crew and critical, and a "
        "waterline slows (1.13, 4.15, 4.16, 5.13, 6.11 and 7.4).",
    },
    faults=_faults,
    class_form=TemplateForm,
    tables={
        "critical": DiceTable(("tables", "critical"), "6.5", 2, 12),
        "blaze": DiceTable(("tables", "blaze"), "6.7", modified=7),
        "light ram": DiceTable(("ram", "charts", "light"), "7.3", modified=8),
        "heavy ram": DiceTable(("ram", "charts", "heavy"), "7.3", modified=8),
    },
    races=_races,
    rules={
        "classes": "1.2 1.3 1.4",
        "extra_card": "1.4 1.7",
        "squadron": "1.5",
        "deployment": "1.6",
        "cards": "1.8",
        "fittings": "1.12",
        "formation": "3.1",
        "moving": "4",
        "firing": "5.2 5.9 6.1 6.2",
        "weapons": "5.1 5.7 5.10 5.11 5.12",
        "tables": "6.5",
        "ram": "7.2",
        "end": "9",
        "withdrawn_honours": "10.2",
        "winning_honours": "10.4",
    },
    traits={"cards": (0, 3), "squadron": None},
)
