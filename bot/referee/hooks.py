"""Where one kind of game needs the referee to act otherwise than for a battle on its own."""

from typing import TYPE_CHECKING

from bot.store.database import Transaction
from bot.store.records import Clock, Seat, Snapshot
from rules.game import Side

if TYPE_CHECKING:
    from bot.referee.requests.plan import Case, Plan


class Hooks:
    """These suit a battle on its own. Another kind of game overrides what differs.

    A game that opens battles in threads is their parent. It supplies two sets of hooks: one for
    itself and one for those battles.
    """

    # Whether its channel must allow the bot to start threads.
    opens_threads = False
    # A game master who plays needs consent for pauses and extensions past this many days in all.
    delay_days = 14
    # For a player whose side owes no orders.
    nothing_owed = "It is not your side's move. You will be pinged when it is."
    # And for one who owes none while the game is held.
    while_fighting = "Your fleet is in battle. You can write orders when that is over."
    # If set, an umpire who enters faulty orders for a player is told this, and not the faults.
    secret_faults = ""
    # If set, why it cannot be drawn by agreement.
    no_draw = ""
    # What follows from too many misses in a row, if not that the seat is offered.
    on_misses = ""
    # What follows when a player leaves, if not that the seat is free to join.
    on_leaving = ""
    # The game master's acts that mean nothing in it.
    barred_acts: tuple[str, ...] = ()

    async def side_taken(
        self, transaction: Transaction, snapshot: Snapshot, user_id: int
    ) -> Side | None:
        """The side that a user plays on, has played on, or was made game master by.

        So giving up a seat makes no umpire of a player, and nor does handing the role to a friend.
        """
        game_id = snapshot.game.id
        return snapshot.eyes_of(user_id) or await transaction.players.party(game_id, user_id)

    async def rivals(
        self, transaction: Transaction, snapshot: Snapshot, side: Side | None
    ) -> list[Seat]:
        """The seats whose players must consent to what a side asks."""
        return [seat for seat in snapshot.seats if seat.side != side and not seat.computer]

    async def has_bystanders(
        self, transaction: Transaction, snapshot: Snapshot, user_id: int
    ) -> bool:
        """Whether its result matters to opponents of this user who have no say in it."""
        return False

    async def require_may_sit(
        self, transaction: Transaction, snapshot: Snapshot, user_id: int, side: Side | None
    ) -> None:
        """Refuse a user who may not take a seat on this side, or with None on any."""

    async def seat_changed(
        self, transaction: Transaction, snapshot: Snapshot, old: Seat, new: Seat
    ) -> list[tuple[Snapshot, Seat]]:
        """Returns the seats in other games that must change hands with this one."""
        return []

    async def master_changed(self, transaction: Transaction, snapshot: Snapshot, heir: int) -> None:
        """The game, as `snapshot` has it from before, has been handed to a new game master."""

    async def before_act(
        self, transaction: Transaction, snapshot: Snapshot, act: str, now: float
    ) -> None:
        """Refuse a game master's act, or add to it in the same transaction."""

    async def extend(self, case: "Case", length: float, clock: Clock) -> "Plan | None":
        """What to do instead of putting off the turn's deadline. It must store `clock`."""
        return None

    async def resolve(self, case: "Case") -> "Plan | None":
        """What to do instead of resolving the turn now."""
        return None

    async def end(self, case: "Case") -> "Plan | None":
        """What to do instead of ending the game with no result."""
        return None
