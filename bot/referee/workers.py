"""The pool of worker processes, which keep resolving and drawing off the event loop."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, Protocol, TypeVar

from bot.referee.sharing import Shared
from bot.referee.turnstile import Turnstile
from bot.referee.worker import Worker, WorkerDied

T = TypeVar("T")


class Workers(Protocol):
    async def run(self, job: Callable[[], T], *, urgent: bool = False) -> T:
        """Run a picklable job. An urgent one has a player waiting for it."""

    async def lull(self) -> None:
        """Wait until a worker is free, and at most one is busy."""


class Pool:
    def __init__(self, size: int, preload: tuple[str, ...] = ()) -> None:
        self._workers = [Worker(preload) for _ in range(size)]
        self._running: set[asyncio.Task[Any]] = set()
        # The worker that was busy last is used first: its caches hold the game in hand.
        self._idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()
        for worker in self._workers:
            self._idle.put_nowait(worker)
        self._lull = asyncio.Event()
        self._lull.set()
        # Turns queue here rather than ahead of a preview, and leave it a worker.
        self._for_turns, self._for_previews = Turnstile(max(1, size - 1)), Turnstile(size)

    async def run(self, job: Callable[[], T], *, urgent: bool = False) -> T:
        async with (self._for_previews if urgent else self._for_turns).passing():
            worker, part = await self._idle.get(), None
            if isinstance(job, Shared) and self._nothing_else_to_do():
                part = self._start(self._idle.get_nowait(), job.assist)
            # A job that is no longer wanted still keeps its worker busy.
            return await asyncio.shield(self._start(worker, job, part))

    def _nothing_else_to_do(self) -> bool:
        return 0 < self._idle.qsize() == len(self._workers) - 1 and not self._for_turns.queued

    def _start(
        self, worker: Worker, job: Callable[[], T], part: Awaitable[bytes] | None = None
    ) -> asyncio.Task[T]:
        self._take_stock()
        task = asyncio.create_task(_run_on(worker, job, part))
        self._running.add(task)
        task.add_done_callback(partial(self._release, worker))
        return task

    async def lull(self) -> None:
        while not self._lull.is_set():
            await self._lull.wait()

    def _take_stock(self) -> None:
        if self._idle.qsize() >= max(1, len(self._workers) - 1):
            self._lull.set()
        else:
            self._lull.clear()

    def _release(self, worker: Worker, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        self._idle.put_nowait(worker)
        self._take_stock()
        if not task.cancelled():
            task.exception()

    async def warm(self) -> None:
        await asyncio.gather(*(self.run(os.getpid, urgent=True) for _ in self._workers))

    async def close(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        await asyncio.gather(*(worker.stop() for worker in self._workers))


async def _run_on(worker: Worker, job: Callable[[], T], part: Awaitable[bytes] | None) -> T:
    try:
        return await worker.run(job, part)
    except WorkerDied:
        # Jobs are pure, so one that died with its worker can safely run again.
        return await worker.run(job)


@asynccontextmanager
async def open_pool(size: int, preload: tuple[str, ...] = ()) -> AsyncIterator[Pool]:
    pool = Pool(size, preload)
    try:
        yield pool
    finally:
        await pool.close()
