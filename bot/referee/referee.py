"""Watch the games and their clocks, and make a game's next step when it is due."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from weakref import WeakValueDictionary

from bot.faults import log, log_fault
from bot.referee import jobs
from bot.referee.asker import Asker, find
from bot.referee.clock import deadlines
from bot.referee.clock.time_zones import zones
from bot.referee.hooks import Hooks
from bot.referee.jobs import AnyGame, Position
from bot.referee.steps import commit_step, failed_steps, quiet_turns
from bot.store.database import Store
from bot.store.records import Snapshot, Step
from bot.workers.fair_queue import work_for
from bot.workers.pool import Workers
from rules.errors import Refusal

# In seconds: how often to look at the clocks.
TICK = 30
# How long a deadline waits for commands that are already in hand.
_GRACE = 10


class Referee:
    def __init__(
        self,
        store: Store,
        workers: Workers,
        games: Mapping[str, AnyGame],
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.store, self.workers, self.games, self.clock = store, workers, games, clock
        # Set after each commit that may have left an entry in the outbox.
        self.wrote = asyncio.Event()
        # The shards that have lost Discord. Players cannot give orders, so the clocks stand.
        self.cut_off: set[int] = set()
        # What each kind of game supplies, by `Snapshot.category`. The referee never calls the
        # presenters: it holds them for `bot.posts.presenter.presenter_of`.
        self.hooks: dict[str, Hooks] = {"battle": Hooks()}
        self.presenters: dict[str, object] = {}
        # Chores are done on every tick. Watchers are shown each game that changes, and say
        # whether it must be read again.
        self.chores: list[Callable[[], Awaitable[None]]] = []
        self.watchers: list[Callable[[Snapshot], Awaitable[bool]]] = []
        self._ticked = self._resumed = False
        # When to try again, for each game whose step has failed.
        self._retry_at: dict[int, float] = {}
        self._advancing: dict[int, asyncio.Task[None]] = {}
        self._nudged: set[int] = set()
        self._queues: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()

    async def look(self, asker: Asker) -> Snapshot:
        """The game that the asker means, as it stands. It refuses if there is none."""
        async with self.store.read() as transaction:
            return await find(transaction, asker)

    async def game_here(self, asker: Asker) -> str | None:
        """The name of the rules that the channel's latest game is played by."""
        try:
            return (await self.look(asker)).game.kind
        except Refusal:
            return None

    def hooks_of(self, snapshot: Snapshot) -> Hooks:
        return self.hooks[snapshot.category]

    def position(self, snapshot: Snapshot, step: Step | None = None) -> Position:
        return Position(self.games[snapshot.game.kind], snapshot.book, step or snapshot.step)

    def in_turn(self, asker: Asker) -> asyncio.Lock:
        """Keeps one player's commands in order, so /ready cannot overtake their /orders."""
        return self._queues.setdefault((asker.channel_id, asker.user_id), asyncio.Lock())

    def changed(self, game_id: int) -> None:
        """Call after a commit: the outbox may have work, and a step may now be due."""
        self.wrote.set()
        self._nudged.add(game_id)
        if game_id not in self._advancing:
            self._advancing[game_id] = asyncio.create_task(self._advance(game_id))

    async def resume(self) -> None:
        """Take up whatever fell due while the bot was down, or failed earlier."""
        self._retry_at.clear()
        async with self.store.read() as transaction:
            games = await transaction.games.maybe_due()
        for game_id in games:
            self.changed(game_id)
            await asyncio.sleep(0.01)

    async def retry(self) -> None:
        """Only a start calls for a look at every game that could be due."""
        if not self._resumed:
            await self.resume()
            self._resumed = True
        for game_id in [each for each in self._retry_at if not self._backing_off(each)]:
            del self._retry_at[game_id]
            self.changed(game_id)

    def _backing_off(self, game_id: int) -> bool:
        # A longer wait than any was set by a clock that has since gone back.
        return 0 < self._retry_at.get(game_id, 0) - self.clock() <= max(failed_steps.WAITS)

    async def tick(self) -> None:
        """Fire the reminders and deadlines that have come."""
        if self.cut_off:
            # Coming back is as a restart, so even a short gap is made up to a near deadline.
            self._ticked = False
            return
        async with self.store.write() as transaction:
            now = self.clock()
            await deadlines.beat(transaction, now, starting=not self._ticked)
            ringing = await transaction.clocks.ringing(now)
        self._ticked = True
        self.wrote.set()
        for game_id in ringing:
            try:
                async with self.store.write() as transaction:
                    await deadlines.ring(transaction, game_id, now)
                    # A thousand deadlines at 21:00 must not look like an outage.
                    await deadlines.beat(transaction, self.clock(), starting=False)
                self.changed(game_id)
            except Exception as error:
                log_fault(error, f"keeping the time of game {game_id}")

    async def make_rounds(self) -> None:
        """Check the clocks and do the chores, every `TICK` seconds until cancelled."""
        # This reads the disk, so it is done before a command needs it.
        await asyncio.to_thread(zones)
        while True:
            for chore in (self.tick, self.retry, *self.chores):
                try:
                    await chore()
                except Exception as error:
                    log_fault(error, "making the referee's rounds")
            await asyncio.sleep(TICK)

    @property
    def busy(self) -> bool:
        return bool(self._advancing)

    async def close(self) -> None:
        tasks = list(self._advancing.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _advance(self, game_id: int) -> None:
        try:
            while game_id in self._nudged:
                self._nudged.discard(game_id)
                async with self.store.read() as transaction:
                    snapshot = await transaction.games.snapshot(game_id)
                if snapshot is None or self._set_back(snapshot):
                    return
                work_for(snapshot.game.guild_id, snapshot.game.master_id, game_id)
                if any([await watcher(snapshot) for watcher in self.watchers]):
                    self._nudged.add(game_id)
                elif snapshot.due:
                    await self._make_step(snapshot)
                    self._nudged.add(game_id)
        except Exception as error:
            now = self.clock()
            if wait := await failed_steps.note(self.store, game_id, error, now):
                self._retry_at[game_id] = now + wait
        finally:
            del self._advancing[game_id]
            self.wrote.set()

    def _set_back(self, snapshot: Snapshot) -> bool:
        """Whether its step has failed, and must wait. A side may still give up."""
        game = snapshot.game
        if not (game.live and game.faults) or snapshot.conceded:
            return False
        return game.parked or self._backing_off(game.id)

    async def _make_step(self, snapshot: Snapshot) -> None:
        """Work it out with no lock held; commit only if nothing has changed meanwhile."""
        game, seats = snapshot.game, snapshot.seats
        step = await self.workers.run(self._job(snapshot))
        if game.status == "lobby":
            sides = list(game.summary.sides)
            units = await self.workers.run(partial(jobs.units, self.position(snapshot), sides))
            seats = commit_step.deal(seats, units)
        lull = await quiet_turns.look_out(self.workers, snapshot, self.position(snapshot), step)
        if snapshot.clock.called:
            await self._let_finish(snapshot)
        async with self.store.write() as transaction:
            if await transaction.games.snapshot(game.id) != snapshot:
                return
            now, then = self.clock(), self.hooks_of(snapshot).on_misses
            await commit_step.commit(transaction, snapshot, step, seats, lull, now, then)
        log.info("Game %d made step %d (%s)", game.id, step.number, step.kind)
        self.wrote.set()

    async def _let_finish(self, snapshot: Snapshot) -> None:
        """Orders that were sent in time are not lost for being slow to check."""
        keys = [(snapshot.game.channel_id, seat.user_id or 0) for seat in snapshot.owing]
        for _ in range(_GRACE * 20):
            if not any(lock.locked() for key in keys if (lock := self._queues.get(key))):
                return
            await asyncio.sleep(0.05)

    def _job(self, snapshot: Snapshot) -> Callable[[], Step]:
        position, secret = self.position(snapshot), snapshot.game.secret
        if snapshot.game.status == "lobby":
            return partial(jobs.start, position, secret)
        if side := snapshot.conceded:
            return partial(jobs.concede, position, side)
        return partial(jobs.resolve, position, secret, commit_step.seat_orders(snapshot))
