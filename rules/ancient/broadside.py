"""What is used from alongside, once: the dolphin, and the bag of something nasty."""

from typing import Literal

from rules.ancient.book import Book, Weapon
from rules.ancient.galley import AncientTurn, AncientView, Galley, Sea
from rules.ancient.procedures import Damage
from rules.ancient.verbs import DOLPHIN_VERBS
from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.events import Weight
from rules.orders.errors import Unable
from rules.orders.order import Verb
from rules.sea.geometry import relative, turn_between, within
from rules.words import counted

_ABOUT_PARALLEL = 45


def weapon_name(weapon: Weapon) -> str:
    return "Greek fire" if weapon == "greek-fire" else weapon.replace("-", " ")


@procedure("ancient.dolphin", "12.2", "source")
def dolphin(_: Inputs, book: Book, dice: Dice) -> Damage:
    """Drop the lead weight on a ship alongside."""
    return Damage(ship=dice.table(book.dolphin, "dolphin"))


class Bag(Outcome):
    weapon: Weapon

    def tell(self) -> str:
        return f"She carries {weapon_name(self.weapon)}."


@procedure("ancient.biological", "13.1", "source")
def biological(_: Inputs, book: Book, dice: Dice) -> Bag:
    """Which weapon a ship starts the battle with."""
    return Bag(weapon=dice.table([(w.roll, name) for name, w in book.weapons.items()], "weapon"))


class Thrown(Inputs):
    weapon: Weapon


class Infestation(Outcome):
    casualties: int
    immobile: int | Literal["always"]
    alight: bool = False

    def tell(self) -> str:
        parts = [f"She loses {self.casualties} crew."] * bool(self.casualties)
        if self.immobile == "always":
            parts.append("She is immobile for good.")
        elif self.immobile:
            parts.append(f"She is immobile for {counted(self.immobile, 'turn')}.")
        return " ".join(parts + ["She is on fire."] * self.alight) or "She does not catch."


@procedure("ancient.infestation", "13.3", "source")
def infestation(thrown: Thrown, book: Book, dice: Dice) -> Infestation:
    """What a biological weapon does in its first turn aboard."""
    weapon, name = book.weapons[thrown.weapon], weapon_name(thrown.weapon)
    alight = bool(weapon.fire) and dice.check(
        book.fire.catches, "to catch fire", {name: weapon.fire}
    )
    casualties = dice.roll("casualties", {name: weapon.casualties}) if weapon.bites else 0
    return Infestation(casualties=max(0, casualties), immobile=weapon.immobile, alight=alight)


def side_by_side(table: Sea, ship: Galley, other: Galley) -> bool:
    """Grapnels haul two hulls together, so grappled ships count as touching."""
    angle = abs(turn_between(ship.pose.heading, other.pose.heading))
    # End to end, neither's centre is far from the other's keel line.
    offset = max(abs(relative(a.pose, b.pose.point)[1]) for a, b in ((ship, other), (other, ship)))
    abeam = within((ship.hull.beam + other.hull.beam) / 2, offset)
    touching = within(ship.range_to(other), 0) or other in table.grappled_to(ship)
    return touching and abeam and within(min(angle, 180 - angle), _ABOUT_PARALLEL)


def issue_weapons(turn: AncientTurn) -> None:
    for ship in turn.table.in_play():
        dice = turn.dice.about(f"{ship.code} arms")
        bag = biological(Inputs(), turn.book, dice)
        ship.weapon = bag.weapon
        text = f"{{ship}} takes aboard {weapon_name(bag.weapon)}: {{dice}}."
        turn.tell("weapon", "13.1", text, ship, weight=Weight.DETAIL, dice=dice, outcome=bag)
    text = "Every ship carries a biological weapon: see the roster."
    turn.tell("weapons", "13.1", text, weight=Weight.HEADLINE)


def plague(turn: AncientTurn) -> None:
    """Run after the timers: immobility starts with the coming turn, and old vermin bite again."""
    now = turn.table.turn
    for ship in turn.table.in_play():
        for vermin in ship.vermin:
            lasts = turn.book.weapons[vermin.weapon].immobile
            if vermin.thrown < now and ship.crew:
                _bite(turn, ship, vermin.weapon)
            elif vermin.thrown == now and lasts:
                ship.overrun |= lasts == "always"
                ship.disabled = max(ship.disabled, 0 if lasts == "always" else lasts)
                ship.way = 0
        ship.vermin = [
            vermin
            for vermin in ship.vermin
            if (bites := turn.book.weapons[vermin.weapon].bites) == "always"
            or now + 1 - vermin.thrown < bites
        ]


def _bite(turn: AncientTurn, ship: Galley, weapon: Weapon) -> None:
    dice = turn.dice.about(f"{ship.code} suffers")
    bites = infestation(Thrown(weapon=weapon), turn.book, dice)
    lost = ship.lose_crew(bites.casualties)
    text = f"The {weapon_name(weapon)} on {{ship}} kill {lost or 'no'} crew: {{dice}}."
    turn.tell("bite", "13.4", text, ship, weight=Weight.MINOR, dice=dice, outcome=bites)


def vet_broadside(view: AncientView, ship: Galley, verb: Verb) -> None:
    view.table.options.require("dolphins" if verb in DOLPHIN_VERBS else "biological")
    if verb in DOLPHIN_VERBS and "dolphin" not in ship.fittings:
        raise Unable(f"{ship.code} has no dolphin to drop.")
    if verb not in DOLPHIN_VERBS and not ship.weapon:
        raise Unable(f"{ship.code} has already thrown her weapon.")
