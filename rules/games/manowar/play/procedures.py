"""The dice rules for initiative, cards, criticals, fires, rams, boarding and the end phase."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.errors import Refusal
from rules.games.manowar.book import BlazeKind, Book, CriticalKind
from rules.games.manowar.play.hits import saves
from rules.words import counted

_MOST = 20
SideLetter = Literal["A", "B"]


class Initiative(Outcome):
    first: SideLetter
    wind: Literal["steady", "clockwise", "anticlockwise"]

    def tell(self) -> str:
        wind = "holds steady" if self.wind == "steady" else f"shifts one point {self.wind}"
        return f"Side {self.first} acts first. The wind {wind}."


@procedure("manowar.initiative", "2.2", "source")
def initiative(_: Inputs, book: Book, dice: Dice) -> Initiative:
    """Dice for who acts first. A tie shifts the wind."""

    def contest(dice: Dice) -> tuple[SideLetter | None, int]:
        a, b = dice.roll("A's initiative"), dice.roll("B's initiative")
        return None if a == b else "A" if a > b else "B", a

    first, double = contest(dice)
    if first:
        return Initiative(first=first, wind="steady")
    first = dice.until(lambda again: contest(again)[0])
    return Initiative(first=first, wind="anticlockwise" if double % 2 else "clockwise")


class HeldCards(Inputs):
    # The kinds of card that she already has.
    crew: bool = False
    guns: bool = False
    hull: bool = False
    special: bool = False


class Drawn(Outcome):
    card: str
    kind: str

    def tell(self) -> str:
        return f"She draws the {self.kind} card “{self.card}”."


@procedure("manowar.card", "1.8")
def draw_card(hand: HeldCards, book: Book, dice: Dice) -> Drawn:
    """Draw a Man O' War card of a kind that she lacks."""
    pack = [name for name, card in book.cards.items() if not getattr(hand, card.kind)]
    if not pack:
        raise Refusal("She already has a card of every kind.")
    name = dice.pick(pack, "card")
    return Drawn(card=name, kind=book.cards[name].kind)


class Critical(Outcome):
    effect: CriticalKind
    waterline: int = 0

    def tell(self) -> str:
        holed = f"She loses {counted(self.waterline, 'box', 'boxes')} below the waterline."
        return {
            "panic": "Her crew panic: she loses her next activation.",
            "no-move": "She cannot move in her next activation.",
            "no-fire": "She cannot fire in her next activation.",
            "crew": "She loses 1 crew.",
            "fire": "The location catches fire.",
            "magazine": "Her magazine explodes.",
        }.get(self.effect, holed)


@procedure("manowar.critical", "6.5")
def critical(_: Inputs, book: Book, dice: Dice) -> Critical:
    """Roll on the critical hit table."""
    effect = dice.table_2d6(book.tables.critical, "critical")
    if effect == "stove-in":
        return Critical(effect=effect, waterline=_holes(book.tables.stove_in, dice))
    return Critical(effect=effect, waterline=int(effect == "holed"))


def _holes(most: int, dice: Dice) -> int:
    """Such as a d3, which a table rolls on an ordinary die."""
    return dice.face_of(f"holes (1 to {most})", lambda face: -(-face * most // 6))


class Burning(Inputs):
    # "fire 2" is more likely a broadside.
    named_only: ClassVar = ("bonus",)

    # From a card.
    bonus: int = Field(0, ge=0, le=5)


class Blaze(Outcome):
    fire: BlazeKind

    def tell(self) -> str:
        return {
            "spreads": "The fire spreads to a neighbouring location, which loses a box.",
            "burns": "The fire burns on.",
            "out": "The fire goes out.",
        }[self.fire]


@procedure("manowar.blaze", "6.7")
def blaze(fire: Burning, book: Book, dice: Dice) -> Blaze:
    """Roll for a location that is alight."""
    return Blaze(fire=dice.table(book.tables.blaze, "blaze", {"card": fire.bonus}))


class Keel(Inputs):
    named_only: ClassVar = ("extra-boxes", "bonus")

    target: str = "greatship"
    # Boxes already lost below the waterline, and what cards add to her boxes and her save.
    holes: int = Field(0, ge=0, le=_MOST)
    extra_boxes: int = Field(0, ge=0, le=5)
    bonus: int = Field(0, ge=0, le=5)

    def saved(self, book: Book, dice: Dice) -> bool:
        needs = book.template(self.target).waterline.save
        return saves(book, needs, "waterline", {"card": self.bonus}, dice)

    def holed(self, book: Book, boxes: int) -> "Holed":
        whole = book.template(self.target).waterline.boxes + self.extra_boxes
        return Holed(waterline=boxes, sunk=self.holes + boxes >= whole)


class Holed(Outcome):
    waterline: int
    sunk: bool

    def tell(self) -> str:
        if not self.waterline:
            return "Her hull holds."
        lost = f"She loses {counted(self.waterline, 'box', 'boxes')} below the waterline"
        return lost + (", and sinks." if self.sunk else ".")


class Ram(Keel):
    chart: Literal["light", "heavy"] = "light"


@procedure("manowar.ram", "7.3")
def ram(blow: Ram, book: Book, dice: Dice) -> Holed:
    """Ram a ship: her save, and then the ram chart."""
    chart = book.ram.charts[blow.chart]
    return blow.holed(book, 0 if blow.saved(book, dice) else dice.table(chart, "ram chart"))


@procedure("manowar.aground", "4.12", "found", "cards, our own classes, and that a 1 always fails")
def aground(ship: Keel, book: Book, dice: Dice) -> Holed:
    """Run a ship aground."""
    most = book.moving.aground_damage
    return ship.holed(book, 0 if ship.saved(book, dice) else _holes(most, dice))


class Boarding(Inputs):
    attacker_crew: int = Field(0, ge=0, le=_MOST)
    defender_crew: int = Field(0, ge=0, le=_MOST)
    attacker_admiral: bool = False
    grapeshot: int = Field(0, ge=0, le=_MOST)
    # Only under the option admiral=both.
    defender_admiral: bool = False
    # From cards.
    attacker_bonus: int = Field(0, ge=0, le=5)
    defender_bonus: int = Field(0, ge=0, le=5)

    @property
    def attack(self) -> dict[str, int]:
        admiral = int(self.attacker_admiral)
        return {"crew": self.attacker_crew, "admiral": admiral, "card": self.attacker_bonus}

    @property
    def defence(self) -> dict[str, int]:
        others = {"admiral": int(self.defender_admiral), "card": self.defender_bonus}
        return {"crew": self.defender_crew, "grapeshot": self.grapeshot, **others}

    @property
    def edge(self) -> int:
        """How much more the attacker adds to her die than the defender."""
        return sum(self.attack.values()) - sum(self.defence.values())


class Round(Outcome):
    winner: Literal["attacker", "defender", "draw"]
    attacker_lost: int
    defender_lost: int

    def tell(self) -> str:
        return {
            "attacker": "The defender loses 1 crew. The attacker may fight on or break off.",
            "defender": "The attacker loses 1 crew. The defender may counter-board or break off.",
            "draw": "Each loses 1 crew. The defender may fight on or break off.",
        }[self.winner]


@procedure("manowar.boarding", "8.1", "source", "cards, and an admiral in defence")
def boarding(fight: Boarding, book: Book, dice: Dice) -> Round:
    """Fight one round of a boarding action."""
    lead = dice.roll("attacker", fight.attack) - dice.roll("defender", fight.defence)
    return Round(
        winner="draw" if not lead else "attacker" if lead > 0 else "defender",
        attacker_lost=int(lead <= 0),
        defender_lost=int(lead >= 0),
    )


class Repair(Outcome):
    repaired: bool

    def tell(self) -> str:
        return "One box is repaired." if self.repaired else "Nothing is repaired."


@procedure("manowar.repair", "9.5")
def repair(_: Inputs, book: Book, dice: Dice) -> Repair:
    """Let a Dwarf crew try to mend a box."""
    return Repair(repaired=dice.check(book.end.repair, "repair"))


class Debris(Outcome):
    cleared: bool

    def tell(self) -> str:
        return "The wreckage goes down." if self.cleared else "The wreckage floats on."


@procedure("manowar.debris", "9.3", "found")
def debris(_: Inputs, book: Book, dice: Dice) -> Debris:
    """See whether wreckage clears."""
    return Debris(cleared=not book.end.debris or dice.check(book.end.debris, "debris"))
