"""Working a turn out before the last player is ready, so that its map follows at once."""

import asyncio
from dataclasses import replace

from bot.referee.head_start import MOST_GAMES
from bot.referee.referee import Referee
from bot.store.records import Snapshot

# In seconds: long enough for the draft's preview to have reached a worker first.
PAUSE = 0.02
# With no draft, the player may be content with the orders carried over, or about to give some.
PATIENCE = 5.0


def anticipating(referee: Referee) -> Referee:
    referee.watchers.append(Anticipation(referee).watch)
    return referee


class Anticipation:
    """Nothing is stored or shown: the work is used only if those very orders are posted."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._pending: dict[int, asyncio.Task[None]] = {}
        self._one_at_a_time = asyncio.Lock()

    async def watch(self, snapshot: Snapshot) -> bool:
        if outdated := self._pending.pop(snapshot.game.id, None):
            outdated.cancel()
        if then := _once_posted(snapshot):
            # The work for more games than this would not be kept.
            if len(self._pending) >= MOST_GAMES:
                self._pending.pop(next(iter(self._pending))).cancel()
            pause = PAUSE if snapshot.draft(snapshot.waiting[0]).text else PATIENCE
            self._pending[then.game.id] = asyncio.create_task(self._work_out(then, pause))
        return False

    async def _work_out(self, then: Snapshot, pause: float) -> None:
        await asyncio.sleep(pause)
        async with self._one_at_a_time:
            await self._referee.workers.lull()
            if not self._referee.busy:
                await self._referee.work_ahead(then)


def _once_posted(snapshot: Snapshot) -> Snapshot | None:
    """The game as it would be, if it waits only for one player to say that they are ready."""
    if snapshot.due or len(waiting := snapshot.waiting) != 1:
        return None
    draft = replace(snapshot.draft(waiting[0]), ready=True)
    then = replace(snapshot, drafts=snapshot.drafts | {waiting[0].number: draft})
    return then if then.due else None
