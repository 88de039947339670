"""What a request would do to a game, worked out before anything is changed."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.referee.hooks import Hooks
from bot.referee.referee import Referee
from bot.referee.steps.extra_steps import Commit
from bot.store.records import Seat, Snapshot
from bot.store.tables.players import Request


@dataclass(frozen=True)
class Plan:
    # Follows the name of whoever asked: "has paused the battle".
    news: str
    commit: Commit[None]
    # Follows "asks to". Without one, a game master who plays needs nobody's consent.
    wish: str = ""
    # The open turn is to be posted again.
    repost: bool = False
    pings: tuple[int, ...] = ()
    # The sides to ask, if not all the others.
    asks: tuple[str, ...] = ()
    # It could turn the result. Done unagreed by one who plays, it leaves the game with none.
    alters: bool = False


@dataclass(frozen=True)
class Case:
    referee: Referee
    snapshot: Snapshot
    user_id: int
    # The side that the asker plays on, has played on, or was made game master by.
    side: str | None
    request: Request
    # The seats whose players would have to consent.
    rivals: tuple[Seat, ...] = ()
    # Those who have.
    agreed: tuple[int, ...] = ()

    @property
    def hooks(self) -> Hooks:
        return self.referee.hooks_of(self.snapshot)

    @property
    def opposed(self) -> list[Seat]:
        """The rivals who have not gone."""
        return [seat for seat in self.rivals if self.snapshot.active(seat, self.referee.clock())]


# It raises a `Refusal` if the request cannot be met.
Planner = Callable[[Case], Awaitable[Plan]]
