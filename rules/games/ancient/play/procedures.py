"""The basic dice rules: rams, swipes, missiles, fire, grappling and melee."""

import math
from typing import ClassVar, Literal

from pydantic import Field

from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.errors import Refusal
from rules.games.ancient.book import Book, Harm
from rules.sea.geometry import TOLERANCE, within
from rules.words import counted

MOST_CREW = 200


class Damage(Outcome):
    ship: Harm

    def tell(self) -> str:
        return {
            "unharmed": "The target is unharmed.",
            "immobile": "The target is immobile for one turn.",
            "sunk": "The target sinks.",
        }[self.ship]


class Ram(Inputs):
    rammer: str = "trireme"
    target: str = "trireme"
    immobile: bool = False
    bow_to_bow: bool = False


@procedure("ancient.ram", "4.2")
def ram(blow: Ram, book: Book, dice: Dice) -> Damage:
    """Drive a ram into a hull."""
    rule, rammer = book.ram, book.ship_class(blow.rammer)
    if not rammer.ram:
        raise Refusal(f"A {book.class_name(blow.rammer)} has no ram.")
    lead = rammer.size - book.ship_class(blow.target).size
    modifiers = {
        "larger": rule.larger * (lead > 0),
        "smaller": rule.smaller * (lead < 0),
        "target immobile": rule.immobile * blow.immobile,
        "bow to bow": rule.bow_to_bow * blow.bow_to_bow,
    }
    rows: list[tuple[int, Harm]] = [
        (rule.sinks, "sunk"),
        (rule.disables, "immobile"),
        (rule.disables - 1, "unharmed"),
    ]
    return Damage(ship=dice.table(rows, "ram", modifiers))


class Pass(Inputs):
    # The target has already lost oars to a swipe.
    halved: bool = False


class Swipe(Outcome):
    oars: Literal["whole", "halved", "gone"]
    hit: bool

    def tell(self) -> str:
        if not self.hit:
            return "The target pulls in her oars in time."
        return f"The target {'is stopped for good' if self.oars == 'gone' else 'is at half speed'}."


@procedure("ancient.swipe", "4.6")
def swipe(run: Pass, book: Book, dice: Dice) -> Swipe:
    """Shear off a ship's oars in passing."""
    if dice.check(book.swipe.needs, "oar swipe"):
        return Swipe(hit=True, oars="gone" if run.halved else "halved")
    return Swipe(hit=False, oars="halved" if run.halved else "whole")


class Volley(Inputs):
    crew: int = Field(ge=1, le=MOST_CREW)
    range: float = Field(0, ge=0)
    fire: bool = False


class Shot(Outcome):
    hit: bool
    casualties: int = 0
    alight: bool = False

    def tell(self) -> str:
        if not self.hit:
            return "A miss."
        if self.casualties:
            return f"A hit: the target loses {self.casualties} crew."
        return f"A hit, {'and she catches' if self.alight else 'but she does not catch'} fire."


def hits(distance: float, book: Book, dice: Dice) -> bool:
    """+1 when touching, and -1 for each inch or part of one after the first."""
    inches = math.ceil(max(0.0, distance - TOLERANCE))
    modifiers = {"touching": 1} if inches == 0 else {"range": 1 - inches}
    return dice.check(book.missiles.needs, "to hit", modifiers)


@procedure("ancient.missiles", "5.1")
def missiles(volley: Volley, book: Book, dice: Dice) -> Shot:
    """Shoot from the deck, with plain missiles or fire arrows."""
    if not within(volley.range, book.missiles.range):
        reach = counted(book.missiles.range, "inch", "inches")
        raise Refusal(f"Out of range: deck missiles reach {reach}.")
    if not hits(volley.range, book, dice):
        return Shot(hit=False)
    if volley.fire:
        return Shot(hit=True, alight=dice.check(book.fire.catches, "to catch fire"))
    return Shot(hit=True, casualties=math.ceil(volley.crew / book.missiles.crew_per_casualty))


class Burning(Inputs):
    # "fire 2" is more likely a shot at a range of 2.
    named_only: ClassVar = ("failures",)

    # Failures to put this fire out so far.
    failures: int = Field(0, ge=0, le=9)
    greek_fire: bool = False


class Firefight(Outcome):
    fire: Literal["out", "burns", "sinks"]
    casualties: int = 0

    def tell(self) -> str:
        if self.fire == "out":
            return "The fire is put out."
        end = "she burns and sinks" if self.fire == "sinks" else "the fire burns on"
        return f"She loses {self.casualties} crew, and {end}."


@procedure("ancient.fight-fire", "5.4")
def fight_fire(ship: Burning, book: Book, dice: Dice) -> Firefight:
    """Try to put out a fire."""
    if dice.check(
        book.fire.put_out, "to put it out", {"Greek fire": book.fire.greek * ship.greek_fire}
    ):
        return Firefight(fire="out")
    sinks = ship.failures + 1 >= book.fire.failures_to_sink
    return Firefight(fire="sinks" if sinks else "burns", casualties=dice.roll("casualties"))


class Throw(Inputs):
    corvus: bool = False
    immobile: bool = False


class Grapple(Outcome):
    grappled: bool

    def tell(self) -> str:
        return "The ships are grappled." if self.grappled else "The grapnels miss."


@procedure("ancient.grapple", "6.1")
def grapple(throw: Throw, book: Book, dice: Dice) -> Grapple:
    """Throw grapnels, or drop the corvus."""
    if throw.immobile:
        return Grapple(grappled=True)
    rule = book.grapple
    return Grapple(grappled=dice.check(rule.with_corvus if throw.corvus else rule.needs, "grapple"))


class Cut(Outcome):
    free: bool

    def tell(self) -> str:
        return "The grapnels are cut." if self.free else "The grapnels hold."


@procedure("ancient.cut", "6.3")
def cut(_: Inputs, book: Book, dice: Dice) -> Cut:
    """Cut one enemy's grapnels."""
    return Cut(free=dice.check(book.grapple.cut, "cut"))


class Boarders(Inputs):
    crew: int = Field(ge=0, le=MOST_CREW)
    # Her corvus has just dropped.
    corvus: bool = False


class Strike(Outcome):
    casualties: int

    def tell(self) -> str:
        return f"The enemy loses {self.casualties} crew."


@procedure("ancient.strike", "6.5")
def strike(boarders: Boarders, book: Book, dice: Dice) -> Strike:
    """One ship's blow in a round of melee."""
    return Strike(casualties=_blow(boarders, "melee", book, dice))


def _blow(boarders: Boarders, why: str, book: Book, dice: Dice) -> int:
    if not boarders.crew:
        return 0
    modifiers = {
        "crew": boarders.crew // book.melee.crew_per_bonus,
        "corvus": book.melee.corvus * boarders.corvus,
    }
    return dice.roll(why, modifiers)


class Decks(Inputs):
    attacker_crew: int = Field(ge=0, le=MOST_CREW)
    defender_crew: int = Field(ge=0, le=MOST_CREW)
    # The attacker's corvus has just dropped, or the defender's.
    corvus: bool = False
    defender_corvus: bool = False


class Round(Outcome):
    attacker_lost: int
    defender_lost: int
    taken: Literal["attacker", "defender", "nobody"]

    def tell(self) -> str:
        taken = "" if self.taken == "nobody" else f" The {self.taken} is taken."
        return (
            f"The attacker loses {self.attacker_lost} crew "
            f"and the defender {self.defender_lost}.{taken}"
        )


@procedure("ancient.melee", "6.5")
def melee(decks: Decks, book: Book, dice: Dice) -> Round:
    """One round of melee between two ships. The attacker's die comes first."""
    attacker, defender = decks.attacker_crew, decks.defender_crew
    dealt = _blow(Boarders(crew=attacker, corvus=decks.corvus), "attacker", book, dice)
    suffered = _blow(Boarders(crew=defender, corvus=decks.defender_corvus), "defender", book, dice)
    taken: Literal["attacker", "defender", "nobody"] = "nobody"
    if (suffered >= attacker) != (dealt >= defender):
        taken = "attacker" if suffered >= attacker else "defender"
    return Round(
        attacker_lost=min(attacker, suffered), defender_lost=min(defender, dealt), taken=taken
    )
