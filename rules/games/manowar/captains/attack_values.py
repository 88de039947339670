"""Estimate the honours that one ship would gain by boarding, shooting or ramming another.

The chances come from the dice rules themselves, so house rules reach the admiral too.
"""

from typing import NamedTuple

from rules.games.manowar.book import Book
from rules.games.manowar.play import procedures
from rules.games.manowar.play.batteries import ARCS, batteries
from rules.games.manowar.play.boarders import cannon_facing, sealed
from rules.games.manowar.play.drives import can_drive_ram
from rules.games.manowar.play.gunners import worth
from rules.games.manowar.play.ramming import blow
from rules.games.manowar.ship import Warship, WarView
from rules.memory import by_book

# The share of a ship's honours that her whole crew is worth, and that her empty hull is.
_CREW = 0.5
_EMPTY = 0.75
# The boxes of damage that it takes to cost her one below the waterline.
_BOXES_TO_A_HOLE = 3.0


class _Party(NamedTuple):
    crew: int
    # Whether an admiral adds to her die when she attacks, and when she defends.
    admiral: bool
    admiral_defends: bool
    # What her cards add to her die, and what her cannon add in defence.
    cards: int
    grapeshot: int
    honours: float
    # The crew that she began the action with.
    began: int

    def lost(self, to: "_Party") -> float:
        if self.crew:
            return self.honours * _CREW * (1 - self.crew / self.began)
        return self.honours * (1 if to.crew > 1 else _EMPTY)

    def less(self, casualties: int) -> "_Party":
        return self._replace(crew=self.crew - casualties)


def by_boarding(view: WarView, ship: Warship, foe: Warship, grapeshot: int | None = None) -> float:
    """The expected gain, which may be a loss.

    She comes bow on, and unless `grapeshot` is given, at the side that has least of it.
    """
    book = view.book
    if sealed(book, ship, foe):
        return 0
    if not foe.crew:
        return foe.template(book).honours * _EMPTY if ship.crew > 1 else 0
    if grapeshot is None:
        grapeshot = min(cannon_facing(book, foe, arc) for arc in ARCS)
    boarders = _party(view, ship, cannon_facing(book, ship, "fore"))
    return _action(book, boarders, _party(view, foe, grapeshot))


def _party(view: WarView, ship: Warship, grapeshot: int) -> _Party:
    book, defends = view.book, ship.admiral and view.table.variants.admiral == "both"
    cards, honours = ship.bonus(book, "boarding"), ship.template(book).honours
    return _Party(ship.crew, ship.admiral, defends, cards, grapeshot, honours, ship.crew)


def _edge(attacker: _Party, defender: _Party) -> int:
    return procedures.Boarding(
        attacker_crew=attacker.crew,
        defender_crew=defender.crew,
        attacker_admiral=attacker.admiral,
        defender_admiral=defender.admiral_defends,
        grapeshot=defender.grapeshot,
        attacker_bonus=attacker.cards,
        defender_bonus=defender.cards,
    ).edge


@by_book(64)
def _rounds(book: Book, edge: int) -> list[tuple[procedures.Round, float]]:
    """The chance of each result of a round. Fights with the same edge have the same odds."""
    # An edge may be more than any crew that a player could enter.
    fight = procedures.Boarding.model_construct(attacker_crew=edge)
    chances = procedures.boarding.odds(fight, book).chances
    return sorted(((r, float(p)) for r, p in chances.items()), key=lambda each: each[0].winner)


@by_book(2048)
def _action(book: Book, attacker: _Party, defender: _Party) -> float:
    """The attacker's gain, when both make the choices of rule 8.4 that they make untold."""
    total = 0.0
    for result, chance in _rounds(book, _edge(attacker, defender)):
        ours, theirs = attacker.less(result.attacker_lost), defender.less(result.defender_lost)
        gain = theirs.lost(ours) - ours.lost(theirs)
        if ours.crew and theirs.crew:
            if result.winner == "defender":
                if _edge(theirs, ours) > 0:
                    gain = -_action(book, theirs, ours)
            # The attacker chooses whether to fight on after a win, and the defender after a draw.
            elif _edge(ours, theirs) * (1 if result.winner == "attacker" else -1) >= 0:
                gain = _action(book, ours, theirs)
        total += gain * chance
    return total


def _per_hole(book: Book, ship: Warship) -> float:
    return ship.template(book).honours / (ship.waterline(book) - ship.holes)


def _per_box(book: Book, ship: Warship) -> float:
    return _per_hole(book, ship) / _BOXES_TO_A_HOLE


def by_gunfire(book: Book, ship: Warship, foe: Warship) -> float:
    """From her best side, at the middle range."""
    harms = [
        (b.arcs, worth(book, b, foe.kind, foe.damage, b.arm.bands[len(b.arm.bands) // 2]))
        for b in batteries(ship, book)
    ]
    return _per_box(book, foe) * max(sum(n for arcs, n in harms if arc in arcs) for arc in ARCS)


def by_ramming(book: Book, ship: Warship, foe: Warship) -> float:
    """From one ram. Holes beyond those that sink her count for nothing."""
    if not ship.has_ram(book) or not can_drive_ram(ship, book):
        return 0
    left = foe.waterline(book) - foe.holes
    return _per_hole(book, foe) * _holes_by_ram(book, blow(book, ship, foe), left)


@by_book(256)
def _holes_by_ram(book: Book, ram: procedures.Ram, most: int) -> float:
    return float(procedures.ram.odds(ram, book).mean(lambda hit: min(most, hit.waterline)))
