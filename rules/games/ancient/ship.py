"""The state of an ancient battle: its galleys, formations and tows.

A galley has no hull points: she loses crew, oars or time, burns, or is lost.
"""

from typing import Literal

from rules.battle.state import Crewed, Table, View
from rules.battle.turn import Turn
from rules.games.ancient.book import Book, Conduct, Weapon
from rules.games.ancient.options import AncientOptions
from rules.model import Model
from rules.sea.move_limits import MoveLimits
from rules.words import listed

Array = Literal["line", "column", "kyklos"]


class Blaze(Model):
    caught: int
    failures: int = 0
    greek: bool = False


class Vermin(Model):
    weapon: Weapon
    thrown: int


class Galley(Crewed):
    # The turns for which she is immobile, counting this one.
    disabled: int = 0
    swiped: int = 0
    fire: Blaze | None = None
    # What this turn's command roll allows her.
    conduct: Conduct = "free"
    # Her own biological weapon, what has been thrown at her, and whether that is for good.
    weapon: Weapon | None = None
    vermin: list[Vermin] = []
    overrun: bool = False
    # She has not moved since taking her place in a kyklos.
    in_ring: bool = False
    mast_up: bool = False
    # Enemy captains do not count on her keeping her course and speed.
    lively: bool = False
    # Turns spent so far in throwing cargo overboard.
    jettisoning: int = 0

    @property
    def oarless(self) -> bool:
        return self.swiped >= 2

    @property
    def crippled(self) -> bool:
        return self.oarless or self.overrun

    @property
    def swarming(self) -> bool:
        """Killer bees are aboard, though they may only just have been thrown."""
        return self.overrun or any(each.weapon == "killer-bees" for each in self.vermin)

    @property
    def immobile(self) -> bool:
        return self.disabled > 0 or self.crippled or self.conduct == "immobile"

    @property
    def may_attack(self) -> bool:
        return self.conduct in ("free", "attack-nearest")

    @property
    def engine(self) -> Literal["bolt", "stone"] | None:
        if "stone-thrower" in self.fittings:
            return "stone"
        return "bolt" if "bolt-thrower" in self.fittings else None

    @property
    def delivered(self) -> bool:
        return self.fate == "withdrawn" and "cargo" in self.fittings

    def disable(self, turns: int) -> None:
        """Immobile from now until this many more turns have passed."""
        self.disabled = max(self.disabled, turns + 1)
        self.way = 0

    def unship(self, fitting: str) -> None:
        self.fittings = tuple(each for each in self.fittings if each != fitting)

    def burdens(self, book: Book) -> dict[str, float]:
        """The inches that each of her fittings costs her under oars."""
        slows = {each: book.fittings[each].slows.get(self.kind, 0) for each in self.fittings}
        return {fitting: inches for fitting, inches in slows.items() if inches}

    def helm(self, book: Book) -> MoveLimits:
        """Under oars, and on her own."""
        kind, oars = book.classes[self.kind], 0.5 if self.swiped else 1
        burden = sum(self.burdens(book).values())
        ahead, astern = (max(0.0, speed - burden) * oars for speed in (kind.ahead, kind.astern))
        return MoveLimits(ahead, min(ahead, astern), kind.pivot, book.veer)


class Formation(Model):
    array: Array
    # A line from port to starboard, a column from its leader back.
    ships: list[str]


class Tow(Model):
    # The tower first.
    ships: list[str]
    # While it is turning: the angle, and how many of its ships have come round.
    swing: float = 0
    swung: int = 0


class Sea(Table[Galley]):
    options: AncientOptions = AncientOptions()
    # The heading that it blows to. None is a calm.
    wind: float | None = None
    formations: list[Formation] = []
    tows: list[Tow] = []

    def formation_of(self, ship: Galley) -> Formation | None:
        return next((each for each in self.formations if ship.code in each.ships), None)

    def tow_of(self, ship: Galley) -> Tow | None:
        return next((each for each in self.tows if ship.code in each.ships), None)

    def stuck(self, ship: Galley) -> str:
        """Why a ship cannot move by herself, tows aside, or nothing if she can."""
        if ship.crippled:
            return "has lost her oars" if ship.oarless else "is overrun by killer bees"
        if ship.immobile:
            return "is immobile"
        return self._grappled(ship)

    def held(self, ship: Galley) -> str:
        """Why a ship can take no move of her own, or nothing if she can."""
        tow = self.tow_of(ship)
        if tow and tow.ships[0] != ship.code:
            return f"is in tow of {tow.ships[0]}"
        if not tow:
            return self.stuck(ship)
        return self.tow_stuck(tow) or ("is still turning her tow" if tow.swing else "")

    def tow_stuck(self, tow: Tow) -> str:
        """Why its tower can neither pull it nor go on turning it."""
        tower, *towed = (self.ships[code] for code in tow.ships)
        held = (f"is towing {s.code}, which {why}" for s in towed if (why := self._grappled(s)))
        return self.stuck(tower) or next(held, "")

    def _grappled(self, ship: Galley) -> str:
        others = self.grappled_to(ship)
        return f"is grappled to {listed([other.code for other in others])}" if others else ""


AncientView = View[Sea, Book]
AncientTurn = Turn[Sea, Book]
