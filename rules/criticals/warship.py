"""Damage to a gun-armed warship, drawn from a deck of playing cards."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, get_args

from rules.criticals.tables import CardHit, Rank, Tables
from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, Procedure, procedure
from rules.sheets import editables
from rules.sheets.attack_rules import MainRule, one_of
from rules.sheets.editables import Editable, number_of
from rules.sheets.sheet_rules import Aim, Facts, Play
from rules.sheets.system import Board, Record, System
from rules.words import counted, listed

_COURT = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}


class Draw(Inputs):
    synonyms: ClassVar = {name.lower(): rank.lower() for rank, name in _COURT.items()}

    card: Rank | None = None


class Damage(Outcome):
    card: Rank
    hit: CardHit
    shooting: int = 0
    speed: int = 0
    hull: int = 0
    captain: int = 0
    sunk: bool = False

    def tell(self) -> str:
        harms = [
            "she blows up and sinks" if self.sunk else "",
            f"+{self.shooting} to her shooting number" if self.shooting else "",
            f"+{self.speed} to her speed number" if self.speed else "",
            f"{self.hull} hull damage" if self.hull else "",
            f"she loses {counted(self.captain, 'Captain Point')} for good" if self.captain else "",
        ]
        harm = listed(list(filter(None, harms))) or "no damage"
        return f"{_COURT.get(self.card, self.card)}, a {self.hit} hit: {harm}."


def deck(tables: Tables, drawn: Sequence[str] = ()) -> list[Rank]:
    gone, suits = Counter(drawn), tables.warship.suits
    return [rank for rank in get_args(Rank) for _ in range(suits - gone[rank])]


@procedure(
    "criticals.warship", "6.1", "source", names=("warship card", "damage card", "magazine hit: 2")
)
def damage(draw: Draw, tables: Tables, dice: Dice) -> Damage:
    """Draw a warship's damage from a deck of cards, or name the card that you drew."""
    rule = tables.warship
    rank = draw.card or dice.pick(deck(tables), "card")
    card = rule.cards[rank]
    rows = [(1, False), (rule.magazine, True)]
    if card.hit == "magazine" and dice.table_2d6(rows, f"magazine, {rule.magazine}+ on both dice"):
        return Damage(card=rank, hit=card.hit, sunk=True)
    return Damage(card=rank, **card.model_dump())


damage.dealt = "card"


class Warship(Record):
    # What is left of these two.
    hull: int
    captain: int
    # What she must roll: higher is worse.
    shooting: int
    speed: int

    def keep_hull(self, left: int) -> None:
        self.hull = max(0, left)
        self.fate = self.fate if self.hull else "sunk"


Marking = Play[Board[Warship], Tables]


class Warships(System[Warship]):
    name, title = "warship", "Warships (cards)"
    example = "Hood hull=45 captain=4 shooting=6 speed=5; 2x Destroyer hull=12"
    attacks = MainRule(
        damage.name,
        "hit",
        "hit",
        one_of("card", "Which card was drawn?", get_args(Rank), optional=True),
    )
    fates = ("sunk", "withdrawn")
    gauged = ("hull", "captain", "speed")

    def start(self, tables: Tables) -> Facts:
        return tables.warship.start.model_dump()

    def foreseen(
        self,
        play: Marking,
        procedure: Procedure[Any, Tables, Any],
        aim: Aim[Warship],
        inputs: Draw,
    ) -> Callable[[Dice], Outcome]:
        return lambda dice: damage(_dealt(play, inputs, dice), play.book, dice)

    def mark(
        self, play: Marking, procedure: str, aim: Aim[Warship], inputs: Any, got: Damage
    ) -> None:
        ship, drawn = aim.target, play.table.drawn
        ship.shooting += got.shooting
        ship.speed += got.speed
        ship.captain = max(0, ship.captain - got.captain)
        ship.fate = "sunk" if got.sunk else None
        ship.keep_hull(ship.hull - got.hull)
        if got.card in deck(play.book, drawn):
            drawn.append(got.card)
        if not deck(play.book, drawn):
            drawn.clear()
            play.tell("That was the last card. The deck is shuffled.")

    def end_turn(self, play: Marking) -> None:
        """Nothing in this system wears off."""

    def state(self, play: Marking, record: Warship) -> list[str]:
        return [
            f"hull {record.hull}, shooting {record.shooting}, speed {record.speed}",
            counted(record.captain, "Captain Point"),
        ]

    def footnote(self, play: Marking) -> str:
        return f"The deck has {counted(len(deck(play.book, play.table.drawn)), 'card')} left."

    def entries(self, play: Marking, record: Warship) -> list[Editable]:
        hull = editables.count("hull", record.hull, record.keep_hull, editables.MOST)
        return [hull, *(number_of(record, each) for each in ("shooting", "speed", "captain"))]


def _dealt(play: Marking, draw: Draw, dice: Dice) -> Draw:
    return draw if draw.card else Draw(card=dice.pick(deck(play.book, play.table.drawn), "card"))


SHEET_RULES = Warships(Warship)
