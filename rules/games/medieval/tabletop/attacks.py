"""What a ship on a medieval damage sheet can attack with, and what the table must tell."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rules.games.medieval.book import SECTORS, Book
from rules.games.medieval.play.procedures import boarding, fire, hull, missiles
from rules.games.medieval.play.targets import Gunner
from rules.games.medieval.ship import SECTOR_NAMES, Vessel
from rules.games.medieval.table import Sea
from rules.orders.order import Orders
from rules.sheets.attack_rules import (
    PART,
    Answer,
    AttackRules,
    Blow,
    Question,
    Weapon,
    fewer,
    losing,
    one_of,
    ranges,
    spent,
    switch,
)
from rules.sheets.sheet_rules import Aim, Play
from rules.words import counted, number

Marking = Play[Sea, Book]
# Only the dice can bring a hit to the mast.
HULL = tuple(each for each in SECTORS if each != "mast")
# Left alone, the sheet decides as a battle does (6.4).
_FIRE = Question(
    "fire",
    "Does she shoot fire?",
    (
        Answer("unasked", ""),
        Answer("yes", "With fire", {"fire": True}),
        Answer("no", "No fire", {"fire": False}),
    ),
    "unasked",
)
# Beside the four sectors there is room for one button.
_ONE_BUTTON = replace(
    _FIRE, answers=tuple(replace(e, label="") if e.value == "yes" else e for e in _FIRE.answers)
)


class VesselAttacks(AttackRules[Sea, Book, Vessel]):
    def weapons(self, play: Marking, ship: Vessel, target: Vessel) -> Sequence[Weapon]:
        where, found = one_of(PART, f"Where is {target.code} struck?", HULL), []
        if ship.fighting:
            found += [*_missiles(play.book, ship, where), *_hull_to_hull(play, ship, target, where)]
        if ship.drops_rocks and Gunner(play.table, play.book, ship, Orders()).overlooks(target):
            name = hull.rocks.name
            found.append(
                Weapon(
                    "rocks", "Rocks", "drop rocks on", name, ("drop",), {}, (where,), touches=True
                )
            )
        if ship.crew and target in play.table.grappled_to(ship):
            name = boarding.cut.name
            found.append(Weapon("cut", "Cut loose", "cut at the grapnels of", name, times=0))
        return found

    def engaged(self, play: Marking, ship: Vessel) -> Sequence[Vessel]:
        return play.table.grappled_to(ship)

    def blows(self, play: Marking, singly: list[Blow]) -> list[Blow]:
        """Several boarders make one roll between them (9.3)."""
        if singly[0].procedure != boarding.fight.name:
            return singly
        return [singly[0]._replace(ships=tuple(each.ships[0] for each in singly))]

    def finish(self, play: Marking, blows: Sequence[Blow], target: Vessel) -> None:
        if blows[0].procedure == boarding.fight.name:
            # It was the defender's melee too (9.2).
            play.noted += [spent(target, f"melee {each.code}") for each in blows[0].ships]

    def effects(self, outcome: Any) -> Sequence[str]:
        match outcome:
            case missiles.Shot():
                return ["hits" if outcome.hit else "", "sets her alight" if outcome.alight else ""]
            case hull.Hit():
                return [f"{least}+ damage" for least in (1, 3, 5, 7) if outcome.damage >= least]
            case boarding.Fought():
                lead = outcome.defender_lost - outcome.attacker_lost
                return ["kills more" if lead > 0 else "loses more" if lead else ""]
            case boarding.Hooked():
                return ["holds her" if outcome.grappled else ""]
            case boarding.Parted():
                return ["cuts free" if outcome.free else ""]
        return ["sets her alight" if outcome.alight else ""]

    def harm(self, play: Marking, before: Vessel, after: Vessel) -> Sequence[str]:
        points = (
            f"{counted(lost, 'point')} from her {SECTOR_NAMES[sector]}"
            for sector in SECTORS
            if (lost := after.damage(sector) - before.damage(sector))
        )
        told = losing(
            fewer(before.crew, after.crew, "crew"),
            *points,
            "her rudder" if before.rudder and not after.rudder else "",
            "her artillery" if before.has_artillery and not after.has_artillery else "",
        )
        if after.burning and not before.burning:
            told.append("catches fire")
        if after.founders != before.founders:
            told.append("is sinking")
        return told

    def unharmed(self, play: Marking, aim: Aim[Vessel], outcome: Any) -> str:
        target = f"{{{aim.target.code}}}"
        match outcome:
            case boarding.Hooked():
                grappled = aim.target in play.table.grappled_to(aim.actor or aim.target)
                return f"{target} is grappled." if grappled else f"The grapnels miss {target}."
            case boarding.Parted():
                return outcome.tell()
            case boarding.Fought():
                return "Neither side loses any crew."
            case missiles.Shot(hit=False):
                return f"A miss: {target} is unharmed."
        return f"{target} is no worse."


def _missiles(book: Book, ship: Vessel, where: Question) -> Iterator[Weapon]:
    name, fiery = missiles.shoot.name, (_FIRE,) if "combustibles" in ship.fittings else ()
    words, asked = ("fire", "shoot", "arrows", "archers"), (_bands(book, "bows"), *fiery)
    yield Weapon("bows", "Bows", "shoot arrows at", name, words, {"weapon": "bows"}, asked)
    if ship.has_artillery:
        yield Weapon(
            "artillery",
            "Artillery",
            "shoot artillery at",
            name,
            ("fire", "shoot", "catapult", "ballista"),
            {"weapon": "artillery"},
            (_bands(book, "artillery"), where, *(_ONE_BUTTON for _ in fiery)),
        )


def _hull_to_hull(play: Marking, ship: Vessel, target: Vessel, where: Question) -> Iterator[Weapon]:
    held = play.table.grappled_to(ship)
    if ship.oared and ship.aground is None and not (held or play.table.stuck_to(ship)):
        asked = (where, switch("attack-speed", "Attack speed"), switch("glancing", "Glancing"))
        yield Weapon("ram", "Ram", "ram", hull.ram.name, questions=asked)
    if target not in held:
        asked_too = (switch("both-wish", "Both wish it"),)
        name = boarding.grapple.name
        yield Weapon(
            "grapple",
            "Grapple",
            "grapple",
            name,
            ("grapnels",),
            {},
            asked_too,
            then="board",
            touches=True,
        )
    if target.crew:
        yield Weapon(
            "board",
            "Board",
            "board",
            boarding.fight.name,
            ("melee", "fight"),
            spends=(f"melee {target.code}",),
            then="board",
            touches=True,
        )
    if "siphon" in ship.fittings and not target.burning:
        words = ("greek fire", "ignite", "burn")
        yield Weapon(
            "siphon", "Greek fire", "spray Greek fire on", fire.ignite.name, words, touches=True
        )


def _bands(book: Book, arm: missiles.Arm) -> Question:
    figures = missiles.figures(book, arm)
    reaches = {"close": figures.close, "long": figures.range}
    bands = [(name, f"{name.capitalize()} {number(far)}″", far) for name, far in reaches.items()]
    return ranges([("touching", "Touching", 0), *bands])
