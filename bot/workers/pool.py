"""The pool: it queues jobs fairly, limits their time, and charges them to whoever asked."""

import asyncio
import pickle
from collections.abc import AsyncIterator, Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, Protocol, TypeVar

from bot.faults import Fault, log
from bot.workers.fair_queue import Account, FairQueue, current_account
from bot.workers.process import Worker, guarded
from rules.errors import Refusal

T = TypeVar("T")

# In seconds. A job is stopped at its limit, and logged if it is slow.
URGENT_LIMIT, LIMIT = 30.0, 120.0
SLOW = 5.0
# How long the jobs in hand may go on when the pool closes.
_GRACE = 1.0


class TooSlow(Refusal):
    """A job was stopped at its time limit."""


class Workers(Protocol):
    async def run(self, job: Callable[[], T], *, urgent: bool = False) -> T:
        """Run a picklable job. An urgent one is brief, and has a player waiting for it."""


class Threads:
    """For one user at a terminal, who would wait longer for processes to start than for a job."""

    async def run(self, job: Callable[[], T], *, urgent: bool = False) -> T:
        return await asyncio.to_thread(guarded, job)


class Pool:
    def __init__(self, size: int, preload: tuple[str, ...] = ()) -> None:
        self._workers = [Worker(preload) for _ in range(size)]
        # The worker that was busy last is used first: its caches hold the game in hand.
        self._idle = list(self._workers)
        self._queue = FairQueue(size)
        self._running: set[asyncio.Task[Any]] = set()

    async def run(self, job: Callable[[], T], *, urgent: bool = False) -> T:
        task = asyncio.create_task(self._run(job, current_account(), urgent))
        self._running.add(task)
        task.add_done_callback(self._finished)
        # A job that is no longer wanted runs on, since stopping it would cost a new process.
        return await asyncio.shield(task)

    async def _run(self, job: Callable[[], T], account: Account, urgent: bool) -> T:
        request, limit = pickle.dumps(job), URGENT_LIMIT if urgent else LIMIT
        async with self._queue.place(account, urgent):
            worker = self._idle.pop()
            try:
                seconds, answer = await _run_on(worker, request, limit)
            except TimeoutError:
                account.seconds += limit
                log.warning("Job %s was stopped after %.0f s (%s)", _kind(job), limit, account)
                raise TooSlow(f"That took over {limit:.0f} seconds, so I stopped it.") from None
            except BrokenProcessPool:
                log.error("Job %s killed its worker twice (%s)", _kind(job), account)
                raise
            finally:
                self._idle.append(worker)
        account.seconds += seconds
        if seconds >= SLOW:
            log.warning("Job %s took %.1f s (%s)", _kind(job), seconds, account)
        result: T | Refusal | Fault = pickle.loads(answer)
        if isinstance(result, Fault):
            log.error("Job %s failed (%s)", _kind(job), account)
        if isinstance(result, Refusal | Fault):
            raise result
        return result

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            # Or asyncio would log the error of a job that nobody waited for.
            task.exception()

    async def warm(self) -> None:
        await asyncio.gather(*(worker.start() for worker in self._workers))

    async def close(self) -> None:
        if self._running:
            await asyncio.wait(self._running, timeout=_GRACE)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        await asyncio.gather(*(worker.stop() for worker in self._workers))


async def _run_on(worker: Worker, request: bytes, limit: float) -> tuple[float, bytes]:
    try:
        return await worker.run(request, limit)
    except BrokenProcessPool:
        log.warning("A worker process died; starting a new one")
        return await worker.run(request, limit)


def _kind(job: Callable[..., object]) -> str:
    """The name of its function, without the arguments, which may be orders."""
    while isinstance(job, partial):
        job = job.func
    return f"{job.__module__}.{getattr(job, '__qualname__', type(job).__name__)}"


@asynccontextmanager
async def open_pool(size: int, preload: tuple[str, ...] = ()) -> AsyncIterator[Pool]:
    pool = Pool(size, preload)
    try:
        yield pool
    finally:
        await pool.close()
