"""The dice rules for grapnels, melee and morale."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.games.medieval.book import Book


class Throw(Inputs):
    ram_stuck: bool = False
    both_wish: bool = False


class Hooked(Outcome):
    grappled: bool

    def tell(self) -> str:
        return "The grapnels hold." if self.grappled else "The grapnels fail to hold."


@procedure("medieval.grapple", "8.1", "found")
def grapple(throw: Throw, book: Book, dice: Dice) -> Hooked:
    """Hook an enemy in contact."""
    needs = book.grapple.ram_stuck if throw.ram_stuck else book.grapple.needs
    return Hooked(grappled=throw.both_wish or dice.check(needs, "grapple"))


class Lines(Inputs):
    # They are the lashings that hold a prize in her old line.
    prize_lashings: bool = False


class Parted(Outcome):
    free: bool

    def tell(self) -> str:
        return "The lines are cut." if self.free else "The lines hold."


@procedure("medieval.cut", "8.3", "found")
def cut(lines: Lines, book: Book, dice: Dice) -> Parted:
    """Cut an enemy's grapnels, or cut a prize out of her line."""
    needs = book.grapple.cut_prize if lines.prize_lashings else book.grapple.cut
    return Parted(free=dice.check(needs, "cut"))


class Assault(Inputs):
    # "melee 3" is more likely a crew or a die.
    named_only: ClassVar = ("flankers", "extra-attackers")

    # The defender is the flagship.
    flagship: bool = False
    defender_halved: bool = False
    attacker_halved: bool = False
    # The defender is the higher ship.
    higher: bool = False
    attacker_siphon: bool = False
    defender_siphon: bool = False
    flankers: int = Field(0, ge=0, le=9)
    extra_attackers: int = Field(0, ge=0, le=9)

    def modifiers(self, book: Book) -> dict[str, int]:
        rule = book.melee
        return {
            "flagship": rule.flagship * self.flagship,
            "defender halved": rule.defender_halved * self.defender_halved,
            "attacker halved": rule.attacker_halved * self.attacker_halved,
            "flanking friends": rule.flanker * self.flankers,
            "siphon": rule.siphon * (self.attacker_siphon - self.defender_siphon),
            "more attackers": rule.extra_attacker * self.extra_attackers,
            "higher ship": rule.higher * self.higher,
        }


class Fallen(Outcome):
    casualties: int

    def tell(self) -> str:
        return f"The defender loses {self.casualties} crew."


@procedure("medieval.melee", "9.1", "found")
def melee(assault: Assault, book: Book, dice: Dice) -> Fallen:
    """One ship's attack in a melee."""
    return Fallen(casualties=_casualties(assault, "melee", book, dice))


def _casualties(assault: Assault, why: str, book: Book, dice: Dice) -> int:
    return max(0, dice.roll(why, assault.modifiers(book)))


class Fight(Inputs):
    # "3 v 2" is more likely ships, crews or dice.
    named_only: ClassVar = ("attacker-flankers", "defender-flankers", "extra-attackers")

    higher: Literal["neither", "attacker", "defender"] = "neither"
    attacker_flagship: bool = False
    defender_flagship: bool = False
    attacker_halved: bool = False
    defender_halved: bool = False
    attacker_siphon: bool = False
    defender_siphon: bool = False
    attacker_flankers: int = Field(0, ge=0, le=9)
    defender_flankers: int = Field(0, ge=0, le=9)
    extra_attackers: int = Field(0, ge=0, le=9)

    def assault(self, by: str, on: str) -> Assault:
        return Assault(
            flagship=getattr(self, f"{on}_flagship"),
            defender_halved=getattr(self, f"{on}_halved"),
            attacker_halved=getattr(self, f"{by}_halved"),
            higher=self.higher == on,
            attacker_siphon=getattr(self, f"{by}_siphon"),
            defender_siphon=getattr(self, f"{on}_siphon"),
            flankers=getattr(self, f"{on}_flankers"),
            extra_attackers=self.extra_attackers if by == "attacker" else 0,
        )


class Fought(Outcome):
    attacker_lost: int
    defender_lost: int

    def tell(self) -> str:
        return f"The defender loses {self.defender_lost} crew, the attacker {self.attacker_lost}."


@procedure("medieval.fight", "9.2", "reading")
def fight(ships: Fight, book: Book, dice: Dice) -> Fought:
    """Both ships' melee rolls at once. The attacker's die comes first."""
    attack, reply = ships.assault("attacker", "defender"), ships.assault("defender", "attacker")
    return exchange(attack, reply, book, dice)


def exchange(attack: Assault, reply: Assault, book: Book, dice: Dice) -> Fought:
    return Fought(
        defender_lost=_casualties(attack, "attacker", book, dice),
        attacker_lost=_casualties(reply, "defender", book, dice),
    )


class Peril(Outcome):
    struck: bool

    def tell(self) -> str:
        return "The admiral is struck down." if self.struck else "The admiral is unhurt."


@procedure("medieval.admiral", "9.4", "found")
def admiral(_: Inputs, book: Book, dice: Dice) -> Peril:
    """The risk to an admiral whose flagship is attacked."""
    return Peril(struck=dice.check(book.melee.admiral, "admiral"))


class Plight(Inputs):
    grappled: bool = False
    admiral_dead: bool = False


class Nerve(Outcome):
    result: Literal["fights on", "flees", "yields"]

    def tell(self) -> str:
        return f"She {self.result}."


@procedure("medieval.morale", "9.9")
def morale(plight: Plight, book: Book, dice: Dice) -> Nerve:
    """Test a ship at half crew that has lost more."""
    modifiers = {"admiral lost": book.morale.admiral_dead * plight.admiral_dead}
    if dice.check(book.morale.holds, "morale", modifiers):
        return Nerve(result="fights on")
    return Nerve(result="yields" if plight.grappled else "flees")
