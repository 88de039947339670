"""What a request would do to a game, worked out before anything is changed."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.referee.referee import Referee
from bot.referee.steps import Commit
from bot.store.players import Request
from bot.store.records import Snapshot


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


@dataclass(frozen=True)
class Case:
    referee: Referee
    snapshot: Snapshot
    user_id: int
    # The side that the asker plays on, has played on, or was made game master by.
    side: str | None
    request: Request


# It raises a `Refusal` if the request cannot be met.
Planner = Callable[[Case], Awaitable[Plan]]
