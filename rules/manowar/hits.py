"""The dice of a volley: where each shot lands, its save, and how far a stone falls."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.dice.dice import Dice, Modifiers
from rules.manowar.book import Band, Book
from rules.manowar.template import Aim, Template, Weapon

# A "spent" shot has gone through a mast that was already down.
Result = Literal["miss", "saved", "damaged", "critical", "spent", "holed"]


class Hit(NamedTuple):
    result: Result
    # None for a miss, and below the waterline.
    place: int | None = None
    fallen: int = 0


class Toll(NamedTuple):
    """The target's boxes so far, and what else the volley has done and has left."""

    damage: tuple[int, ...]
    rerolls: int = 0
    holes: int = 0
    criticals: int = 0


def saves(book: Book, needs: int, what: str, modifiers: Modifiers, dice: Dice) -> bool:
    return dice.check(needs, f"{what} save", modifiers, book.firing.always_fails)


def save_modifiers(book: Book, weapon: Weapon, band: Band) -> dict[str, int]:
    if weapon == "cannon":
        return {f"{band.name} range": band.save}
    return {"bigchukka": book.firing.bigchukka * (weapon == "bigchukka")}


@dataclass(frozen=True)
class Volley:
    book: Book
    target: Template
    shots: int
    stone: bool
    aim: Aim
    modifiers: Modifiers
    # What the target's cards add to a save below the waterline.
    keel: Modifiers = field(default_factory=dict)

    def fire(self, toll: Toll, dice: Dice, log: list[Hit] | None = None) -> Toll:
        """`log` is given each hit in turn. It is kept out of the toll, so that odds can merge."""
        hits = [] if log is None else log
        return dice.repeat(self.shots, toll, lambda so_far, d: self._shot(so_far, d, hits))

    def _shot(self, toll: Toll, dice: Dice, log: list[Hit]) -> Toll:
        place = dice.face_of("location", self._struck)
        if place is None and toll.rerolls:
            toll = toll._replace(rerolls=toll.rerolls - 1)
            place = dice.face_of("miss rerolled", self._struck)
        if place is None:
            log.append(Hit("miss"))
            return toll
        return self._strike(place, 0, toll, dice, log)

    def _struck(self, roll: int) -> int | None:
        return self.target.struck(roll, self.aim)

    def _strike(self, place: int, fallen: int, toll: Toll, dice: Dice, log: list[Hit]) -> Toll:
        location = self.target.locations[place]
        if saves(self.book, location.save, location.name, self._after(fallen), dice):
            log.append(Hit("saved", place, fallen))
            return toll
        result: Result = "spent"
        if toll.damage[place] < location.boxes:
            damage = tuple(n + (i == place) for i, n in enumerate(toll.damage))
            result, toll = "damaged", toll._replace(damage=damage)
        elif not location.mast:
            result, toll = "critical", toll._replace(criticals=toll.criticals + 1)
        log.append(Hit(result, place, fallen))
        if not self.stone:
            return toll
        if below := self.target.beneath(place):
            return self._strike(dice.pick(below, "stone falls"), fallen + 1, toll, dice, log)
        modifiers = {**self._after(fallen + 1), **self.keel}
        held = saves(self.book, self.target.waterline.save, "waterline", modifiers, dice)
        log.append(Hit("saved" if held else "holed", None, fallen + 1))
        return toll._replace(holes=toll.holes + (not held))

    def _after(self, fallen: int) -> Modifiers:
        return {**self.modifiers, "fallen": fallen * self.book.firing.per_level}
