"""The dice rules for initiative, PIPs and combat, and the cost of a unit."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.dice.dice import Dice
from rules.dice.odds import Odds, odds
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.games.trierarch.book import RAMMERS, Book, Kind
from rules.games.trierarch.ship import MOST_GRADES
from rules.memory import by_book
from rules.words import counted

# House rules may add types to these, which only the book knows.
Typed = Literal["rammers", "boarders", "boats", "leviathans"] | str
Support = Literal["none"] | Typed
Fate = Literal["holds", "recoils", "destroyed"]
Grade = Annotated[int, Field(ge=-MOST_GRADES, le=MOST_GRADES)]
Overlaps = Annotated[int, Field(ge=0, le=2)]
# Two flanks and the rear.
_OPEN_EDGES = 3
Contacts = Annotated[int, Field(ge=0, le=_OPEN_EDGES)]


class Purchase(Inputs):
    type: Typed
    quality: Grade = 0


class Cost(Outcome):
    points: float

    def tell(self) -> str:
        return f"The unit costs {counted(self.points, 'point')}."


@procedure("trierarch.cost", "1.4", "source")
def cost(unit: Purchase, book: Book, dice: Dice) -> Cost:
    """Price a unit of some quality."""
    return Cost(points=float(book.cost(book.type_name(unit.type), unit.quality)))


class Nothing(Inputs):
    pass


class Initiative(Outcome):
    first: Literal["A", "B"]

    def tell(self) -> str:
        return f"Side {self.first} moves first."


@procedure("trierarch.initiative", "2.2")
def initiative(_: Nothing, book: Book, dice: Dice) -> Initiative:
    """See which side takes the first bound, once for the whole battle."""
    rows: list[tuple[int, Literal["A", "B"]]] = [(1, "A"), (book.command.initiative, "B")]
    return Initiative(first=dice.table(rows, "initiative"))


class Pips(Outcome):
    pips: int

    def tell(self) -> str:
        return f"The side has {counted(self.pips, 'PIP')} for this bound."


@procedure("trierarch.pips", "2.4", "found")
def pips(_: Nothing, book: Book, dice: Dice) -> Pips:
    """Roll a side's PIPs for one bound."""
    return Pips(pips=dice.roll("PIPs"))


class Fighter(NamedTuple):
    kind: Kind
    quality: int
    support: Support
    overlaps: int
    flanked: int
    flagship: bool
    blocked: bool


class Clash(Inputs):
    attacker: Typed
    defender: Typed
    # The attacker has just moved into contact.
    charged: bool = False
    attacker_quality: Grade = 0
    defender_quality: Grade = 0
    attacker_support: Support = "none"
    defender_support: Support = "none"
    attacker_overlaps: Overlaps = 0
    defender_overlaps: Overlaps = 0
    attacker_flanked: Contacts = 0
    defender_flanked: Contacts = 0
    attacker_flagship: bool = False
    defender_flagship: bool = False
    # It has no room to recoil.
    attacker_blocked: bool = False
    defender_blocked: bool = False
    # Other rammers have just moved into contact, on a flank or the rear.
    flank_ram: bool = False

    @classmethod
    def between(
        cls, attacker: Fighter, defender: Fighter, charged: bool, flank_ram: bool = False
    ) -> "Clash":
        facts = {
            role if name == "kind" else f"{role}_{name}": value
            for role, fighter in (("attacker", attacker), ("defender", defender))
            for name, value in fighter._asdict().items()
        }
        return cls.model_validate({**facts, "charged": charged, "flank_ram": flank_ram})

    def as_in(self, book: Book) -> "Clash":
        """With its types spelt as the book has them."""
        typed = self.model_dump(include={*_ROLES, *(f"{role}_support" for role in _ROLES)})
        named = {f: book.type_name(v) for f, v in typed.items() if v != "none" or f in _ROLES}
        return self.model_copy(update=named)

    @property
    def fighters(self) -> tuple[Fighter, Fighter]:
        attacker, defender = (
            Fighter(*(getattr(self, role + name) for name in ("", *_DETAILS))) for role in _ROLES
        )
        return attacker, defender

    @property
    def ram(self) -> bool:
        return self.charged and self.attacker == RAMMERS

    @property
    def ignores_overlaps(self) -> bool:
        return self.ram or self.flank_ram


_ROLES = ("attacker", "defender")
_DETAILS = tuple(f"_{name}" for name in Fighter._fields[1:])


class Verdict(Outcome):
    attacker: Fate
    defender: Fate
    # In SL, by the winner.
    pursuit: int = 0

    def tell(self) -> str:
        if self.attacker == self.defender:
            return "A tie: they fight again next bound (7.4, house)."
        loser = "attacker" if self.defender == "holds" else "defender"
        fate = "recoils" if "recoils" in (self.attacker, self.defender) else "is destroyed"
        text = f"The {loser} {fate}."
        return f"{text} The rammers pursue {self.pursuit} SL." if self.pursuit else text


@dataclass(frozen=True)
class Score:
    face: int
    factors: dict[str, int]

    @property
    def total(self) -> int:
        return self.face + sum(self.factors.values())


Why = Literal["tie", "beaten", "doubled", "rammed", "outfought", "held", "blocked"]


class Fought(NamedTuple):
    scores: tuple[Score, Score]
    why: Why
    verdict: Verdict


def supports(book: Book, kind: Kind, support: Support, enemy: Kind) -> bool:
    return support in book.types[kind].supported_by and (kind == RAMMERS or enemy != RAMMERS)


def factors(book: Book, fighter: Fighter, enemy: Kind, ram: bool) -> dict[str, int]:
    rule = book.combat
    overlaps = 0 if ram else min(fighter.overlaps, _OPEN_EDGES - fighter.flanked)
    named = {
        fighter.kind: book.types[fighter.kind].factor,
        "flagship": rule.flagship * fighter.flagship,
        "rear support": rule.support * supports(book, fighter.kind, fighter.support, enemy),
        "overlapped": rule.flank * overlaps,
        "flank or rear contact": rule.flank * fighter.flanked,
    }
    return {name: amount for name, amount in named.items() if amount}


def both_factors(book: Book, clash: Clash) -> tuple[dict[str, int], dict[str, int]]:
    (one, other), ram = clash.fighters, clash.ignores_overlaps
    return factors(book, one, other.kind, ram), factors(book, other, one.kind, ram)


def _score(role: str, quality: int, named: dict[str, int], book: Book, dice: Dice) -> Score:
    face = dice.roll(role, named) - sum(named.values())
    if quality and dice.table([(1, True), (abs(quality) + 1, False)], f"{role} quality"):
        named = named | {"quality": book.quality.bonus * (1 if quality > 0 else -1)}
        # The first die was noted before the second changed it, and would show the wrong total.
        dice.rolls[-2] = dice.rolls[-2].model_copy(update={"modifiers": named})
    return Score(face, named)


def _why(book: Book, loser: Fighter, winner: Kind, doubled: bool, rammed: bool) -> Why:
    kind = book.types[loser.kind]
    causes: dict[Why, bool] = {
        "doubled": doubled,
        "rammed": rammed and kind.fears_rams,
        "outfought": winner in kind.destroyed_by,
        "held": loser.flanked > 0,
        "blocked": loser.blocked,
    }
    return next((why for why, applies in causes.items() if applies), "beaten")


def fight_out(clash: Clash, book: Book, dice: Dice) -> Fought:
    """A combat with its working, which a battle's report shows."""
    (one, other), (ours, theirs) = clash.fighters, both_factors(book, clash)
    scores = (
        _score("attacker", one.quality, ours, book, dice),
        _score("defender", other.quality, theirs, book, dice),
    )
    return Fought(scores, *_result(clash, book, _margin(book, *(each.total for each in scores))))


def _margin(book: Book, ours: int, theirs: int) -> int:
    """0 for a tie, 1 for a win and 2 for doubling the loser. Negative if the defender wins."""
    low, high = sorted((ours, theirs))
    return ((ours > theirs) - (ours < theirs)) * (1 + (low * book.combat.doubled <= high))


def _result(clash: Clash, book: Book, margin: int) -> tuple[Why, Verdict]:
    if not margin:
        return "tie", Verdict(attacker="holds", defender="holds")
    won = margin > 0
    winner, loser = clash.fighters if won else clash.fighters[::-1]
    why = _why(book, loser, winner.kind, abs(margin) > 1, won and clash.ram)
    fate: Fate = "recoils" if why == "beaten" else "destroyed"
    return why, Verdict(
        attacker="holds" if won else fate,
        defender=fate if won else "holds",
        pursuit=book.combat.pursuit if fate == "destroyed" and winner.kind == RAMMERS else 0,
    )


def combat_odds(clash: Clash, book: Book) -> Odds[Verdict]:
    """As `combat.odds`, many times as fast: each side's dice are followed by themselves."""
    ours, theirs = (sum(each.values()) for each in both_factors(book, clash))
    margins = _margins(book, ours, clash.attacker_quality, theirs, clash.defender_quality)
    verdicts: dict[Verdict, Fraction] = defaultdict(Fraction)
    for margin, chance in margins.items():
        verdicts[_result(clash, book, margin)[1]] += chance
    return Odds(dict(verdicts))


@by_book(512)
def _margins(book: Book, ours: int, grade: int, theirs: int, other: int) -> dict[int, Fraction]:
    margins: dict[int, Fraction] = defaultdict(Fraction)
    for (one, p), (two, q) in product(_throws(book, grade), _throws(book, other)):
        margins[_margin(book, one + ours, two + theirs)] += p * q
    return margins


@by_book(2 * MOST_GRADES + 1)
def _throws(book: Book, quality: int) -> list[tuple[int, Fraction]]:
    return list(odds(lambda dice: _score("", quality, {}, book, dice).total).chances.items())


@procedure("trierarch.combat", "6.1", "found")
def combat(clash: Clash, book: Book, dice: Dice) -> Verdict:
    """Fight one combat. Each side rolls its die and then any quality die, the attacker first."""
    return fight_out(clash.as_in(book), book, dice).verdict
