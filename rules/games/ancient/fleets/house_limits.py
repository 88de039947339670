"""The limits within which house rules may change the ancient game's figures."""

from collections.abc import Iterator
from itertools import pairwise

from rules.games.ancient.book import Book
from rules.games.ancient.fleets.class_form import AncientClassForm
from rules.house.forms.dice_table import DiceTable
from rules.house.limits import (
    Fault,
    HouseLimits,
    misshapen,
    only,
    uncovered,
    unknown,
)
from rules.words import key

# The options that bring a fitting aboard.
_OPTIONS = ("artillery", "dolphins", "biological", "sailing", "soldiers", "towing", "command")


def _faults(book: Book) -> Iterator[Fault]:
    classes = list(book.classes)
    spellings = {key(name): name for name in classes}
    for name, kind in book.classes.items():
        at = ("classes", name)
        yield from misshapen(at, kind)
        if len(kind.tows) > 3:
            yield Fault((*at, "tows"), "has a row for one, two or three ships in tow, not more.")
        if kind.crew and kind.hides:
            yield Fault((*at, "hides"), "only a ship with no crew of her own can hide soldiers.")
        for also in kind.also:
            if (other := spellings.setdefault(key(also), name)) != name:
                yield Fault((*at, "also"), f"“{also}” already means the {other}.")
        slowed = sum(fitting.slows.get(name, 0) for fitting in book.fittings.values())
        if slowed > kind.ahead:
            yield Fault((*at, "ahead"), f"must be at least the {slowed:g} that her fittings cost.")
    for name, fitting in book.fittings.items():
        for kind_name in fitting.classes:
            yield from unknown(("fittings", name, "classes"), kind_name, classes, "class")
        for kind_name in fitting.slows:
            yield from unknown(("fittings", name, "slows"), kind_name, classes, "class")
        if not fitting.classes:
            yield Fault(("fittings", name, "classes"), "needs a class that may carry it.")
        if fitting.option:
            yield from unknown(("fittings", name, "option"), fitting.option, _OPTIONS, "option")
    yield from only(("artillery",), book.artillery, ("bolt", "stone"))
    yield from only(("command", "radius"), book.command.radius, ("flagship", "command"))
    yield from uncovered(("dolphin",), book.dolphin)
    yield from uncovered(("command", "conduct"), book.command.conduct)
    yield from uncovered(("wind", "direction"), book.wind.direction)
    yield from uncovered(("wind", "change"), book.wind.change)
    yield from uncovered(("weapons",), [(each.roll, name) for name, each in book.weapons.items()])
    for name, engine in book.artillery.items():
        if engine.damage:
            yield from uncovered(("artillery", name, "damage"), engine.damage)
    if book.ram.disables > book.ram.sinks:
        yield Fault(("ram", "disables"), "must not be more than ram.sinks.")
    angles = [point.up_to for point in book.sail.points]
    if not 1 <= len(angles) <= 8 or any(a >= b for a, b in pairwise(angles)):
        yield Fault(
            ("sail", "points"), "needs 1 to 8 rows, each with a larger up_to than the last."
        )


HOUSE_LIMITS = HouseLimits(
    notes={
        "veer": "The degrees that a ship may veer as she goes ahead (section 3).",
        "dolphin": 'What a dolphin does (section 12): "sunk", "immobile" or "unharmed".',
        "classes": "Classes (1.3). ahead and astern are inches, and pivot degrees, for a whole "
        "move. The larger size has the better of a ram. hull is [length, beam]. Optional: ram = "
        'false; mast = "fixed" or "lowers"; hides (soldiers); also (other spellings); tows, with '
        "[share of speed kept, inches lost] for one, two and three in tow.\n"
        'silhouette is her picture: build ("galley", "round", "longship", "cog", "galleon", '
        '"steamer" or "hulk"), oars, banks, masts, lateen and towers.',
        "fittings": "Fittings, and the classes that may carry each. A ship has room for one heavy "
        "one. One that you add costs its points and slows her, and does nothing else.",
        "ram": "Ramming (section 4): the run-up in inches, the degrees off square, the scores "
        "that sink and disable, and what is added to the die.",
        "swipe": "From here on, a die must show the number or more, and 7 is never.",
        "melee": "Boarding (section 6).",
        "scoring": "What a ship's points count for, to the enemy and toward breaking (section 7).",
        "command": "Command and control (section 9).",
        "artillery": "Artillery (section 11). casualties and fire are added to their dice.",
        "weapons": "Biological weapons (section 13): the roll that draws each, and the turns for "
        'which it stops a ship or bites, or "always".',
        "wind": "The wind and sails (section 14).",
    },
    faults=_faults,
    class_form=AncientClassForm,
    tables={
        "out of command": DiceTable(("command", "conduct"), "9.3"),
        "stone-thrower": DiceTable(("artillery", "stone", "damage"), "11.3"),
        "dolphin": DiceTable(("dolphin",), "12.2"),
        "wind": DiceTable(("wind", "direction"), "14.1"),
        "wind change": DiceTable(("wind", "change"), "14.3"),
    },
    rules={
        "classes": "1.2 1.3 3.1 3.3 14.7 15.2",
        "fittings": "6.4 11.1 12.1",
        "veer": "3.2",
        "ram": "4.1 4.2 4.3 4.4",
        "swipe": "4.6",
        "missiles": "5.1",
        "fire": "5.3 5.4",
        "grapple": "6.1 6.3 6.4",
        "melee": "6.4 6.5",
        "scoring": "7",
        "command": "9",
        "formation": "10",
        "artillery": "11",
        "weapons": "13",
        "sail": "14.4 14.5 14.6 14.11",
    },
    traits={"soldiers": (0, 100), "mast": ("up", "down"), "formation": None},
)
