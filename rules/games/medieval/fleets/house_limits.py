"""The limits within which house rules may change the medieval game's figures."""

from collections.abc import Iterator
from typing import get_args

from rules.games.medieval.book import Book, Gait
from rules.games.medieval.fleets.class_form import MedievalClassForm
from rules.house.forms.dice_table import DiceTable
from rules.house.limits import (
    Fault,
    HouseLimits,
    lacking,
    misshapen,
    unknown,
)


def _faults(book: Book) -> Iterator[Fault]:
    for name, kind in book.classes.items():
        yield from misshapen(("classes", name), kind)
        yield from unknown(("classes", name, "build"), kind.build, list(book.builds), "build")
    for name, build in book.builds.items():
        at, speeds = ("builds", name, "speeds"), build.speeds
        if name not in ("long", "round", *(kind.build for kind in book.classes.values())):
            yield Fault(("builds", name), "no class has this build, so it would change nothing.")
        if faults := list(lacking(at, speeds, get_args(Gait))):
            yield from faults
        elif not book.helm.leg <= speeds["turning"] <= speeds["straight"]:
            yield Fault((*at, "turning"), "must be from helm.leg up to her straight speed.")
        elif speeds["attack"] and speeds["attack"] < speeds["straight"]:
            yield Fault((*at, "attack"), "must be 0, or at least her straight speed.")
    if len(book.shoals.sectors) != 6:
        yield Fault(("shoals", "sectors"), "needs six sectors, one for each face of the die.")
    if len(book.damage.table) < 2:
        yield Fault(("damage", "table"), "needs the points lost for a score of 0, of 1, and so on.")
    for name, weapon in (("bows", book.bows), ("artillery", book.artillery)):
        if weapon.close > weapon.range:
            yield Fault((name, "close"), f"must not be more than {name}.range.")
    if book.damage.crippled > book.damage.sector:
        yield Fault(("damage", "crippled"), "must not be more than damage.sector.")


HOUSE_LIMITS = HouseLimits(
    notes={
        "builds": "Builds (1.2, 1.3, 3.1): the figures that classes share. Speeds are in inches. "
        "For a class with figures of its own, add a build for it.",
        "classes": "Classes. hull is [length, beam]. silhouette is her picture: build "
        '("galley", "round", "longship", "cog", "galleon", "steamer" or "hulk"), oars, banks, '
        "masts, lateen and towers.",
        "wind": "The wind and the helm (2.5 and section 3). Angles are degrees. Where a number "
        "is for a die, the die must show it or more, and 7 is never.",
        "shoals": "Sandbars, rocks and rams (section 4).",
        "bows": "Missiles (section 5).",
        "fire": "Fire (section 6).",
        "damage": "Damage (section 7).",
        "grapple": "Grappling (section 8).",
        "melee": "Melee and morale (section 9). Most are added to a die.",
        "scoring": "What a ship's points count for, to the enemy and toward breaking (section 10).",
    },
    faults=_faults,
    class_form=MedievalClassForm,
    tables={
        "sector struck": DiceTable(("shoals", "sectors"), "4.1", by_face=True),
        "damage": DiceTable(("damage", "table"), "7.3", 0, None, modified=1, by_face=True),
    },
    rules={
        "classes": "1.2 1.3",
        "builds": "1.2 1.3 1.5 3.1",
        "flagship_crew": "1.3",
        "spare_berths": "9.8",
        "fittings": "1.3 1.4",
        "ships_per_siphon": "1.4",
        "castle_height": "1.5",
        "wind": "2.5 3.2 3.3 3.4",
        "helm": "3.5 3.6 3.7 7.7 7.9 8.9",
        "shoals": "3.14 4.1 4.2 4.3",
        "ram": "4.4 4.5 4.6",
        "bows": "5.1",
        "artillery": "5.2",
        "fire": "6",
        "damage": "7",
        "grapple": "8",
        "melee": "9",
        "morale": "9.9",
        "scoring": "10",
    },
    traits={"lashed": (0, 1)},
)
