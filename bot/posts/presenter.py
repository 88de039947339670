"""What a kind of game supplies, so that the commands and posts that all share can show it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple, cast

from bot.posts.post import Button, Post
from bot.referee.asker import Asker, Stamp
from bot.referee.drafts import Saved
from bot.referee.referee import Referee
from bot.store.records import Snapshot, Step
from bot.store.tables.outbox import OutboxEntry
from rules.errors import Refusal
from rules.fleets.fleet import FleetList
from rules.game import Side


class Preview(NamedTuple):
    post: Post
    # The draft places the fleets, rather than playing a turn.
    deploying: bool = False


class Presenter(ABC):
    """Words and draws one kind of game. A kind that lacks an abstract method fails at start-up."""

    # Who may take a seat that is on offer.
    offered_to = "anyone here"
    # What `/gm end` does to it, if not to end it with no winner.
    ending = ""
    # Whether `/roster player:` shows that player's part in it.
    lists_players = False
    # Why posted orders wait while the game is held.
    while_held: str

    @abstractmethod
    async def post(
        self, referee: Referee, snapshot: Snapshot, entry: OutboxEntry, step: Step
    ) -> Post | None:
        """The public post of its lobby, of a step or of its closing. None to pass it over."""

    async def own_post(
        self, referee: Referee, snapshot: Snapshot, entry: OutboxEntry
    ) -> Post | None:
        """The post for an entry that only this kind of game writes. None if it is outdated."""
        return None

    @abstractmethod
    def turn_buttons(self, stamp: Stamp) -> tuple[Button, ...]:
        """The buttons under any post that calls for orders."""

    @abstractmethod
    async def status(self, referee: Referee, asker: Asker, snapshot: Snapshot) -> Post:
        """Who is playing, and who owes orders by when."""

    @abstractmethod
    async def preview(self, referee: Referee, saved: Saved, page: str, draw: bool) -> Preview:
        """A draft, read back and drawn. Any menus under it are at `page`."""

    @abstractmethod
    def touch_buttons(self, saved: Saved, under_preview: bool) -> list[Button]:
        """The buttons of a private answer that lead to giving orders without typing."""

    @abstractmethod
    def form_help(self, referee: Referee, saved: Saved) -> tuple[str, list[str]]:
        """The hint on the orders form, and sample orders for its empty box."""

    @abstractmethod
    def without_orders(self, snapshot: Snapshot) -> str:
        """Follows "You gave no new orders, so"."""

    @abstractmethod
    async def guide(
        self, referee: Referee, asker: Asker, snapshot: Snapshot, seating: list[str]
    ) -> Post:
        """How to play it. The `seating` lines, on where the reader stands, go under its heading."""

    @abstractmethod
    async def roster(
        self, referee: Referee, asker: Asker, ship: str | None, player: int | None
    ) -> Post:
        """Its ships, or one ship in full."""

    @abstractmethod
    async def ships_like(self, referee: Referee, asker: Asker, typed: str) -> list[tuple[str, str]]:
        """For autocomplete: the (label, value) of each ship that `roster` could show."""

    async def units_like(self, referee: Referee, asker: Asker, typed: str) -> list[tuple[str, str]]:
        """For autocomplete: the (label, code) of each public unit that takes orders."""
        return []

    async def unit_finder(self, referee: Referee, snapshot: Snapshot) -> Callable[[str], str]:
        """What turns a unit's name into its code."""
        return str

    @abstractmethod
    async def ruleset_name(self, referee: Referee, snapshot: Snapshot) -> str:
        """The rule set that its fighting follows."""

    @abstractmethod
    async def concede(self, referee: Referee, asker: Asker, snapshot: Snapshot) -> str:
        """Give up for the asker. Returns what to tell them, or nothing if team-mates must agree."""

    async def join(self, referee: Referee, asker: Asker, fleet: FleetList | None) -> Post | None:
        """Seat the asker and answer them, if that is not done by choosing a side."""
        return None

    async def races_for(self, referee: Referee, snapshot: Snapshot, side: Side) -> list[str]:
        """Those that a newcomer to this side may choose from, the one that it has now first."""
        return []

    async def join_as(self, referee: Referee, asker: Asker, side: Side, race: str) -> Post:
        raise Refusal("That game has no races to choose from.")

    async def start(self, referee: Referee, asker: Asker) -> Post | None:
        """Start it and answer the asker, if the computer is not to take the free seats."""
        return None

    async def after_leaving(self, referee: Referee, snapshot: Snapshot, side: Side) -> None:
        """Take away what a player who has just left this side brought to it."""
        return


def presenter_of(referee: Referee, snapshot: Snapshot) -> Presenter:
    return cast(Presenter, referee.presenters[snapshot.category])
