"""What one faction, or the public, may know of a war."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.campaign.book import Book
from rules.campaign.state import Board, Deal, Faction, Pact, War
from rules.game import Side


@dataclass(frozen=True)
class Sighting:
    """What can be seen of one faction's ships at one place."""

    side: Side
    at: str
    designs: tuple[str, ...]


@dataclass(frozen=True)
class View:
    """All that charts, previews, checks and the computer admiral are given."""

    board: Board
    book: Book
    # None for the public.
    faction: Faction | None = None
    watched: frozenset[str] = frozenset()
    sightings: tuple[Sighting, ...] = ()
    # The latest season's offers and gifts, from it or to it, and the ports that it is ceding.
    deals: tuple[Deal, ...] = ()

    @property
    def side(self) -> Side | None:
        return self.faction.side if self.faction else None

    @property
    def mine(self) -> Faction:
        if self.faction is None:
            raise ValueError("the public has no faction")
        return self.faction

    @property
    def ordering_for(self) -> int:
        """The season that orders written now are for."""
        return self.board.season + bool(self.board.open_battles)

    @property
    def purse(self) -> int:
        """The gold that those orders can count on, if no port changes hands first."""
        due = self.board.income(self.mine.side, self.book) if self.board.open_battles else 0
        return self.mine.gold + due

    def pact(self, other: Side) -> Pact | None:
        """The one that will stand when those orders are carried out."""
        pact = self.board.pact(self.mine.side, other)
        return None if pact and pact.notice else pact

    def at_peace(self, other: Side, orders: Iterable[Deal] = ()) -> bool:
        """Whether fleets will pass after these orders of its own, unless the other breaks faith."""
        given = {deal.kind for deal in orders if deal.to == other}
        answered = self.offer_from(other) and given & {"truce", "alliance"}
        return bool(answered or (self.pact(other) and "betrayal" not in given))

    def offer_from(self, other: Side) -> Deal | None:
        return next((deal for deal in self.deals if deal.pact and deal.by == other), None)


def view_of(war: War, book: Book, side: Side | None) -> View:
    """The war as one faction sees it, or with no side as the public does."""
    board, faction = war.board, war.factions[side] if side else None
    friends = board.friends(side) if side else []
    posts = [port for port, owner in board.owners.items() if owner in friends]
    posts += [squadron.at for squadron in war.squadrons() if squadron.side in friends]
    watched = book.theatre.within(book.figures.sight, posts)
    if board.result:
        watched = set(book.theatre.places)
    seen: dict[tuple[Side, str], list[str]] = {}
    for squadron in war.squadrons():
        if squadron.side != side and squadron.at in watched:
            designs = seen.setdefault((squadron.side, squadron.at), [])
            designs += (ship.design for ship in squadron.ships)
    # Sorted, so that nothing tells how the ships are divided into squadrons.
    sightings = (Sighting(*where, tuple(sorted(seen[where]))) for where in sorted(seen))
    deals = (d for d in war.deals if side == d.by or (side == d.to and d.kind != "port"))
    return View(board, book, faction, frozenset(watched), tuple(sightings), tuple(deals))
