"""One step of a game as one reader may see it, and drawing its picture."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

from bot.faults import log_fault
from bot.posts.markup import bold
from bot.posts.post import File, Post
from bot.referee.jobs import Position
from bot.referee.referee import Referee
from bot.store.records import Snapshot, Step
from rules.events import Event
from rules.game import Side

LONGEST_ALT = 1000
LONGEST_POST = 1900


@dataclass(frozen=True)
class SeenStep:
    """This is what crosses to a worker."""

    name: str
    side: Side | None
    _position: Position = field(repr=False)

    @classmethod
    def of(
        cls, referee: Referee, snapshot: Snapshot, side: Side | None, step: Step | None = None
    ) -> Self:
        return cls(snapshot.game.name, side, referee.position(snapshot, step))

    def events(self) -> list[Event]:
        return self._position.events(self.side)

    def heading(self, moment: str) -> str:
        return bold(f"{self.name} · {moment}")


async def pictured(
    referee: Referee, post: Post, draw: Callable[[], File], game_id: int, step: Step
) -> Post:
    """A picture that fails must not hold up the news."""
    try:
        picture = await referee.workers.run(draw)
        return replace(post, files=(picture,))
    except Exception as error:
        reference = log_fault(error, f"drawing step {step.number} of game {game_id}")
        note = f"-# The map could not be drawn (reference {reference})."
        return replace(post, text=f"{post.text}\n{note}")
