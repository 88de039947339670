"""Weapons used once, from alongside: the dolphin (a lead weight) and biological weapons."""

from typing import Literal

import shapely

from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.events import Weight
from rules.games.ancient.book import Book, Weapon
from rules.games.ancient.play.procedures import Damage
from rules.games.ancient.play.soldiers import hiding, kill
from rules.games.ancient.ship import AncientTurn, AncientView, Galley
from rules.games.ancient.verbs import DOLPHIN_VERBS
from rules.orders.errors import Unable
from rules.orders.order import Verb
from rules.sea.geometry import END, Shape, set_down, turn_between, within
from rules.words import counted

# In degrees: well short of the shallowest ram.
_ABOUT_PARALLEL = 30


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
        parts = [f"She loses {self.casualties} crew."] if self.casualties else []
        if self.immobile == "always":
            parts.append("She is immobile for good.")
        elif self.immobile:
            parts.append(f"She is immobile for {counted(self.immobile, 'turn')}.")
        if self.alight:
            parts.append("She is on fire.")
        return " ".join(parts) or "She does not catch."


@procedure("ancient.infestation", "13.3", "source")
def infestation(thrown: Thrown, book: Book, dice: Dice) -> Infestation:
    """What a biological weapon does in its first turn aboard."""
    weapon, name = book.weapons[thrown.weapon], weapon_name(thrown.weapon)
    alight = bool(weapon.fire) and dice.check(
        book.fire.catches, "to catch fire", {name: weapon.fire}
    )
    casualties = dice.roll("casualties", {name: weapon.casualties}) if weapon.bites else 0
    return Infestation(casualties=max(0, casualties), immobile=weapon.immobile, alight=alight)


def side_by_side(ship: Galley, other: Galley) -> bool:
    angle = abs(turn_between(ship.pose.heading, other.pose.heading))
    touching = within(_waist(ship).distance(_waist(other)), 0)
    return touching and within(min(angle, 180 - angle), _ABOUT_PARALLEL)


def _waist(ship: Galley) -> Shape:
    """Her hull without its bow and stern."""
    forward, abeam = ship.hull.length * (0.5 - END), ship.hull.beam / 2
    corners = [(forward, abeam), (-forward, abeam), (-forward, -abeam), (forward, -abeam)]
    return shapely.Polygon(set_down(corners, ship.pose))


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
            if vermin.thrown < now and (ship.crew or hiding(turn, ship)):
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
    lost = min(ship.crew, bites.casualties)
    does = f"kill {lost or 'no'} crew" if ship.crew else "get into her hold"
    text = f"The {weapon_name(weapon)} on {{ship}} {does}: {{dice}}."
    # With nobody on deck, the roll itself would give her soldiers away.
    audience = None if ship.crew else ship.side
    turn.tell("bite", "13.4", text, ship, dice=dice, outcome=bites, audience=audience)
    kill(turn, ship, bites.casualties)


def vet_broadside(view: AncientView, ship: Galley, verb: Verb) -> None:
    """Refuse an order for a dolphin or a biological weapon that she does not have."""
    view.table.options.require("dolphins" if verb in DOLPHIN_VERBS else "biological")
    if verb in DOLPHIN_VERBS and "dolphin" not in ship.fittings:
        raise Unable(f"{ship.code} has no dolphin to drop.")
    if verb not in DOLPHIN_VERBS and not ship.weapon:
        raise Unable(f"{ship.code} has already thrown her weapon.")
