"""The referee's heart: when a game needs nothing more from anyone, make its next step."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from bot.faults import log, log_fault
from bot.referee import jobs
from bot.referee.asking import Asker, find
from bot.referee.jobs import AnyGame, Hand, Position
from bot.referee.workers import Workers
from bot.store.database import Store
from bot.store.records import Seat, Snapshot, Step

# How often to retry games whose step failed, in seconds.
_ROUNDS = 300


class Referee:
    def __init__(
        self,
        store: Store,
        workers: Workers,
        games: Mapping[str, AnyGame],
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.store, self.workers, self.games, self.clock = store, workers, games, clock
        # Set after each commit that may have left a letter in the outbox.
        self.wrote = asyncio.Event()
        self._advancing: dict[int, asyncio.Task[None]] = {}
        self._nudged: set[int] = set()
        self._queues: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()

    async def look(self, asker: Asker) -> Snapshot:
        async with self.store.read() as transaction:
            return await find(transaction, asker)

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
        async with self.store.read() as transaction:
            games = await transaction.games.maybe_due()
        for game_id in games:
            self.changed(game_id)
            await asyncio.sleep(0.01)

    async def make_rounds(self) -> None:
        while True:
            try:
                await self.resume()
            except Exception as error:
                log_fault(error, "looking for games that are due")
            await asyncio.sleep(_ROUNDS)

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
                if snapshot and snapshot.due:
                    await self._make_step(snapshot)
                    self._nudged.add(game_id)
        except Exception as error:
            await self._own_up(game_id, log_fault(error, f"making a step of game {game_id}"))
        finally:
            del self._advancing[game_id]
            self.wrote.set()

    async def _make_step(self, snapshot: Snapshot) -> None:
        """Work it out with no lock held; commit only if nothing has changed meanwhile."""
        game, seats = snapshot.game, snapshot.seats
        step = await self.workers.run(self._job(snapshot))
        if game.status == "lobby":
            sides = list(game.billing.sides)
            units = await self.workers.run(partial(jobs.units, self.position(snapshot), sides))
            seats = _deal(seats, units)
        async with self.store.write() as transaction:
            if await transaction.games.snapshot(game.id) != snapshot:
                return
            await transaction.games.add_step(game.id, replace(step, made_at=self.clock()))
            await transaction.games.set_status(game.id, "ended" if step.result else "running")
            # An offer to concede is made in one position, and does not outlive it.
            await transaction.games.set_seats(game.id, (replace(s, concedes=False) for s in seats))
            for seat in seats if game.status == "lobby" else ():
                if seat.user_id:
                    await transaction.games.swear(game.id, seat.user_id, seat.side)
            await transaction.letters.revise(game.id, game.step)
            await transaction.letters.add(game.id, "step", step.number)
        log.info("Game %d made step %d (%s)", game.id, step.number, step.kind)
        self.wrote.set()

    def _job(self, snapshot: Snapshot) -> Callable[[], Step]:
        position, secret = self.position(snapshot), snapshot.game.secret
        if snapshot.game.status == "lobby":
            return partial(jobs.start, position, secret)
        if side := snapshot.conceded:
            return partial(jobs.concede, position, side)
        hands = [
            Hand(s.side, snapshot.units(s), None if s.computer else snapshot.draft(s).text)
            for s in snapshot.owing
        ]
        return partial(jobs.resolve, position, secret, hands)

    async def _own_up(self, game_id: int, reference: str) -> None:
        """Tell the channel, once for each step, why nothing has happened."""
        try:
            async with self.store.write() as transaction:
                snapshot = await transaction.games.snapshot(game_id)
                step = snapshot.game.step if snapshot else 0
                if snapshot and not await transaction.letters.find(game_id, "fault", step):
                    await transaction.letters.add(game_id, "fault", step, reference)
        except Exception as error:
            log_fault(error, f"reporting a fault in game {game_id}")


def _deal(seats: Sequence[Seat], units: Mapping[str, list[str]]) -> tuple[Seat, ...]:
    """Share each side's units among its seats, neighbours together."""
    dealt = []
    for seat in seats:
        team, all_units = [each for each in seats if each.side == seat.side], units[seat.side]
        place = team.index(seat)
        first, last = (-(-len(all_units) * n // len(team)) for n in (place, place + 1))
        dealt.append(replace(seat, units=tuple(all_units[first:last])) if team[1:] else seat)
    return tuple(dealt)
