"""Worker processes, which keep resolving and drawing off the event loop."""

import asyncio
import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager
from functools import partial
from importlib import import_module
from typing import Any, Protocol, TypeVar, cast
from weakref import WeakSet

from bot.faults import Fault, describe, log
from bot.referee.sharing import Shared, finish
from bot.referee.turnstile import Turnstile
from rules.errors import Refusal

T = TypeVar("T")
# Seconds of processor time. A job that ran for ever would hold up every other game.
LONGEST_JOB = 120.0
_SPARE_BYTES = 16 * 2**20


class Workers(Protocol):
    async def run(self, job: Callable[[], T], *, urgent: bool = False) -> T:
        """Run a picklable job. An urgent one has a player waiting for it."""

    async def lull(self) -> None:
        """Wait until a worker is free, and at most one is busy."""


class Pool:
    def __init__(self, size: int, preload: tuple[str, ...] = ()) -> None:
        self._preload = preload
        self._workers = [self._spawn() for _ in range(size)]
        self._started: WeakSet[ProcessPoolExecutor] = WeakSet()
        # The worker that was busy last is used first: its caches hold the game in hand.
        self._idle: asyncio.LifoQueue[int] = asyncio.LifoQueue()
        for number in range(size):
            self._idle.put_nowait(number)
        self._lull = asyncio.Event()
        self._lull.set()
        # Turns never take the last worker, and queue here rather than ahead of a preview.
        self._for_turns, self._for_previews = Turnstile(max(1, size - 1)), Turnstile(size)

    def _spawn(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(1, context, _start_worker, (self._preload,))

    async def run(self, job: Callable[[], T], *, urgent: bool = False) -> T:
        async with (self._for_previews if urgent else self._for_turns).passing():
            # A job that is no longer wanted still keeps its worker busy.
            return await asyncio.shield(self._start(await self._idle.get(), job))

    def _start(self, number: int, job: Callable[[], T]) -> asyncio.Task[T]:
        self._take_stock()
        task = asyncio.create_task(self._run_on(number, job))
        task.add_done_callback(partial(self._release, number))
        return task

    async def lull(self) -> None:
        while not self._lull.is_set():
            await self._lull.wait()

    def _take_stock(self) -> None:
        if self._idle.qsize() >= max(1, len(self._workers) - 1):
            self._lull.set()
        else:
            self._lull.clear()

    def _release(self, number: int, task: asyncio.Task[Any]) -> None:
        self._idle.put_nowait(number)
        self._take_stock()
        if not task.cancelled():
            task.exception()

    async def _run_on(self, number: int, job: Callable[[], T]) -> T:
        try:
            if isinstance(job, Shared) and self._nothing_else_to_do():
                return cast(T, await self._share(number, job))
            return await self._submit(number, job)
        except BrokenProcessPool:
            # Jobs are pure, so one that died with its worker can safely run again.
            return await self._submit(number, job)

    def _nothing_else_to_do(self) -> bool:
        return 0 < self._idle.qsize() == len(self._workers) - 1 and not self._for_turns.queued

    async def _share(self, number: int, job: Shared[Any]) -> object:
        part = self._start(self._idle.get_nowait(), job.assist)
        await self._submit(number, job.begin)
        return await self._submit(number, partial(finish, await part))

    async def _submit(self, number: int, job: Callable[[], T]) -> T:
        worker = self._workers[number]
        try:
            if worker in self._started:
                future = worker.submit(_within, LONGEST_JOB, job)
            else:
                # The first job has to start the process.
                future = await asyncio.to_thread(_hand_over, worker, job)
                self._started.add(worker)
            return await asyncio.wrap_future(future)
        except BrokenProcessPool:
            log.warning("A worker process died; starting a new one")
            self._workers[number] = self._spawn()
            worker.shutdown(wait=False)
            raise

    async def warm(self) -> None:
        await asyncio.gather(*(self.run(os.getpid, urgent=True) for _ in self._workers))

    async def close(self) -> None:
        await asyncio.gather(
            *(asyncio.to_thread(each.shutdown, cancel_futures=True) for each in self._workers)
        )


@asynccontextmanager
async def open_pool(size: int, preload: tuple[str, ...] = ()) -> AsyncIterator[Pool]:
    pool = Pool(size, preload)
    try:
        yield pool
    finally:
        await pool.close()


def _hand_over(executor: ProcessPoolExecutor, job: Callable[[], T]) -> Future[T]:
    # A new worker inherits this thread's mask, so Ctrl-C cannot catch it while it starts.
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    return executor.submit(_within, LONGEST_JOB, job)


def _within(seconds: float, job: Callable[[], T]) -> T:
    if not hasattr(signal, "setitimer"):
        return guarded(job)
    signal.signal(signal.SIGVTALRM, _overrun)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        return guarded(job)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _overrun(*_: object) -> None:
    raise TimeoutError


def guarded(job: Callable[[], T]) -> T:
    try:
        return job()
    except Refusal as refusal:
        raise Refusal(str(refusal)) from None
    except Exception as error:
        raise Fault(describe(error)) from None


def _start_worker(preload: tuple[str, ...]) -> None:
    # Ctrl-C reaches the whole process group, and it is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for module in preload:
        import_module(module)
    settle_memory()


def settle_memory() -> None:
    # Or each full collection would walk through all that was imported.
    gc.freeze()
    # A turn makes many small objects and few cycles, so looking for those can wait.
    gc.set_threshold(30_000)
    # Once it has freed a block this large, glibc keeps a map's memory for the next map. Getting
    # that back from the system each time, a page at a time, is a tenth of the cost of drawing.
    bytes(_SPARE_BYTES)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
