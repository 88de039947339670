"""The dice of a volley: where each shot lands, its save, and how far a stone falls."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

from rules.dice.dice import Dice, Modifiers
from rules.games.manowar.book import Book, Weapon
from rules.games.manowar.template import Aim, Template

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


def locate(target: Template, aim: Aim, dice: Dice, why: str = "location") -> int | None:
    """Roll for the location that a shot hits. None is a miss."""
    return dice.face_of(why, lambda roll: target.struck(roll, aim))


def saves(book: Book, needs: int, what: str, modifiers: Modifiers, dice: Dice) -> bool:
    return dice.check(needs, f"{what} save", modifiers, book.firing.always_fails)


@dataclass(frozen=True)
class Volley:
    book: Book
    target: Template
    shots: int
    weapon: Weapon
    aim: Aim
    modifiers: Modifiers
    # What the target's cards add to a save below the waterline.
    keel: Modifiers = field(default_factory=dict)

    def fire(self, toll: Toll, dice: Dice, log: list[Hit] | None = None) -> Toll:
        """Shot by shot, as a battle reports it.

        `log` is given each hit in turn. It is kept out of the toll, so that odds can merge.
        """
        hits = [] if log is None else log
        return dice.repeat(self.shots, toll, lambda so_far, d: self._shots(1, so_far, d, hits))

    def throw(self, toll: Toll, dice: Dice, log: list[Hit] | None = None) -> Toll:
        """As at a table: every location, then any rerolls, then every save."""
        return dice.together(self.shots, toll, partial(self._shots, log=[] if log is None else log))

    def _shots(self, count: int, toll: Toll, dice: Dice, log: list[Hit]) -> Toll:
        found = [locate(self.target, self.aim, dice) for _ in range(count)]
        for shot, place in enumerate(found):
            if place is None and toll.rerolls:
                toll = toll._replace(rerolls=toll.rerolls - 1)
                found[shot] = locate(self.target, self.aim, dice, "miss rerolled")
        log += [Hit("miss")] * found.count(None)
        # Where each shot is, and how many levels have slowed it.
        shots: list[tuple[int | None, int]] = [(place, 0) for place in found if place is not None]
        fallen = 0
        while shots:
            through = []
            for place, slowed in shots:
                toll = self._strike(place, fallen, slowed, toll, dice, log)
                if self.weapon.falls and place is not None and log[-1].result != "saved":
                    slows = log[-1].result == "damaged" or self.book.firing.wrecks_slow
                    through.append((self.target.beneath(place), slowed + slows))
            shots = [
                (dice.pick(below, "stone falls") if below else None, n) for below, n in through
            ]
            fallen += 1
        return toll

    def _strike(
        self, place: int | None, fallen: int, slowed: int, toll: Toll, dice: Dice, log: list[Hit]
    ) -> Toll:
        if place is None:
            modifiers = {**self._after(slowed), **self.keel}
            held = saves(self.book, self.target.waterline.save, "waterline", modifiers, dice)
            log.append(Hit("saved" if held else "holed", None, fallen))
            return toll._replace(holes=toll.holes + (not held))
        location = self.target.locations[place]
        result: Result = "spent"
        if saves(self.book, location.save, location.name, self._after(slowed), dice):
            result = "saved"
        elif toll.damage[place] < location.boxes:
            damage = tuple(n + (i == place) for i, n in enumerate(toll.damage))
            result, toll = "damaged", toll._replace(damage=damage)
            toll = toll._replace(criticals=toll.criticals + location.critical)
        elif not location.mast:
            result, toll = "critical", toll._replace(criticals=toll.criticals + 1)
        log.append(Hit(result, place, fallen))
        return toll

    def _after(self, slowed: int) -> Modifiers:
        return {**self.modifiers, "fallen": slowed * self.book.firing.per_level}

    def kindled(self, hits: Sequence[Hit]) -> list[int]:
        """The locations that these hits of the volley set alight."""
        told = (hit.place for hit in hits if hit.result in ("damaged", "critical"))
        return sorted({place for place in told if place is not None and self.weapon.ignites})
