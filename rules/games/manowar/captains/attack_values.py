"""What the admiral expects one ship to gain from another in a turn, in honours."""

from functools import lru_cache
from typing import NamedTuple

from rules.games.manowar.book import Book
from rules.games.manowar.play.batteries import ARCS, batteries
from rules.games.manowar.play.boarders import cannon_facing, sealed
from rules.games.manowar.play.drives import drives
from rules.games.manowar.play.gunners import worths
from rules.games.manowar.ship import Warship

# The share of a ship's honours that her whole crew is worth, and that her empty hull is.
_CREW = 0.5
_EMPTY = 0.75
# The boxes of damage that it takes to cost her one below the waterline.
_BOXES_TO_A_HOLE = 3.0


class _Party(NamedTuple):
    crew: int
    # What she adds to her die besides, in attack and in defence.
    attack: int
    defence: int
    honours: float
    # The crew that she began the action with.
    began: int

    def lost(self, to: "_Party") -> float:
        if self.crew:
            return self.honours * _CREW * (1 - self.crew / self.began)
        return self.honours * (1 if to.crew > 1 else _EMPTY)

    def less(self, casualties: int) -> "_Party":
        return self._replace(crew=self.crew - casualties)


def by_boarding(book: Book, ship: Warship, foe: Warship, grapeshot: int | None = None) -> float:
    """It may be a loss. She comes bow on, and unless told at the side with least grapeshot."""
    if sealed(book, ship, foe):
        return 0
    if not foe.crew:
        return foe.template(book).honours * _EMPTY * (ship.crew > 1)
    if grapeshot is None:
        grapeshot = min(cannon_facing(book, foe, arc) for arc in ARCS)
    boarders = _party(book, ship, cannon_facing(book, ship, "fore"))
    return _action(boarders, _party(book, foe, grapeshot))


def _party(book: Book, ship: Warship, grapeshot: int) -> _Party:
    card, honours = ship.bonus(book, "boarding"), ship.template(book).honours
    return _Party(ship.crew, card + ship.admiral, card + grapeshot, honours, ship.crew)


def _edge(attacker: _Party, defender: _Party) -> int:
    return attacker.crew + attacker.attack - defender.crew - defender.defence


@lru_cache(maxsize=8192)
def _action(attacker: _Party, defender: _Party) -> float:
    """The attacker's gain, when both make the choices of rule 8.4 that they make untold."""
    leads = [one - other + _edge(attacker, defender) for one in range(6) for other in range(6)]
    total = 0.0
    for lead in (1, 0, -1):
        if not (ways := sum(max(-1, min(1, each)) == lead for each in leads)):
            continue
        ours, theirs = attacker.less(lead <= 0), defender.less(lead >= 0)
        gain = theirs.lost(ours) - ours.lost(theirs)
        if ours.crew and theirs.crew:
            if lead < 0 and _edge(theirs, ours) > 0:
                gain = -_action(theirs, ours)
            elif lead >= 0 and _edge(ours, theirs) * (1 if lead else -1) >= 0:
                gain = _action(ours, theirs)
        total += gain * ways / len(leads)
    return total


def _per_hole(book: Book, ship: Warship) -> float:
    return ship.template(book).honours / (ship.waterline(book) - ship.holes)


def _per_box(book: Book, ship: Warship) -> float:
    return _per_hole(book, ship) / _BOXES_TO_A_HOLE


def by_gunfire(book: Book, ship: Warship, foe: Warship) -> float:
    """From her best side, at the middle range."""
    harms = [(b.arcs, worths(book, b, foe.kind, foe.damage)[1]) for b in batteries(ship, book)]
    return _per_box(book, foe) * max(sum(n for arcs, n in harms if arc in arcs) for arc in ARCS)


def by_ramming(book: Book, ship: Warship, foe: Warship) -> float:
    chart = ship.template(book).ram
    if not chart or not ship.has_ram(book) or set(drives(ship, book)) <= {"sail"}:
        return 0
    save = foe.template(book).waterline.save - foe.bonus(book, "waterline_save")
    left, rows = foe.waterline(book) - foe.holes, book.ram.charts[chart]
    holes = [max((n for least, n in rows if least <= face), default=0) for face in range(1, 7)]
    return _per_hole(book, foe) * min(6, save - 1) / 6 * sum(min(left, n) for n in holes) / 6
