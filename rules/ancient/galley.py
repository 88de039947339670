"""An ancient ship. She has no hull points: she loses crew, oars or time, burns, or is lost."""

from rules.ancient.book import Book
from rules.battle.scenario import Entry
from rules.battle.state import Crewed, Table, View
from rules.battle.turn import Turn
from rules.errors import Refusal
from rules.game import Side
from rules.model import Model
from rules.sea.helm import Helm
from rules.words import choose, listed


class Blaze(Model):
    caught: int
    failures: int = 0


class Galley(Crewed):
    # The turns for which she is immobile, counting this one.
    disabled: int = 0
    swiped: int = 0
    fire: Blaze | None = None

    @property
    def oarless(self) -> bool:
        return self.swiped >= 2

    @property
    def immobile(self) -> bool:
        return self.disabled > 0 or self.oarless

    def disable(self, turns: int) -> None:
        """Immobile from now until this many more turns have passed."""
        self.disabled = max(self.disabled, turns + 1)
        self.way = 0

    def helm(self, book: Book) -> Helm:
        kind, oars = book.classes[self.kind], 0.5 if self.swiped else 1
        return Helm(kind.ahead * oars, kind.astern * oars, kind.pivot, book.veer)


class Sea(Table[Galley]):
    def held(self, ship: Galley) -> str:
        """Why a ship cannot move, or nothing if she can."""
        if ship.oarless:
            return "has lost her oars"
        if ship.disabled:
            return "is immobile"
        if others := self.grappled_to(ship):
            return f"is grappled to {listed([other.code for other in others])}"
        return ""


AncientView = View[Sea, Book]
AncientTurn = Turn[Sea, Book]


def launch(code: str, side: Side, entry: Entry, book: Book) -> Galley:
    kind = book.class_name(entry.kind)
    fittings = tuple(choose("fitting", f, {n: n for n in book.fittings}) for f in entry.fittings)
    for fitting in fittings:
        if kind not in (allowed := book.fittings[fitting].classes):
            raise Refusal(
                f"{entry.name} is a {kind}: only a {listed(allowed, 'or')} may carry a {fitting}."
            )
    return Galley(
        code=code,
        name=entry.name,
        side=side,
        kind=kind,
        hull=book.classes[kind].hull,
        points=book.classes[kind].points + sum(book.fittings[f].points for f in fittings),
        fittings=fittings,
        pose=entry.pose,
        crew=book.classes[kind].crew,
    )
