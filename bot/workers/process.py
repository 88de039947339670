"""One worker process, and what runs inside it."""

import asyncio
import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from importlib import import_module
from typing import TypeVar

from bot.faults import Fault, describe
from rules.errors import Refusal

T = TypeVar("T")

# Workers forked from one that has done the importing share its memory, and start at once.
# Windows cannot fork, and on macOS it is not safe.
_START = "forkserver" if hasattr(os, "fork") and sys.platform != "darwin" else "spawn"


class Worker:
    """One process with its own executor, so that killing a runaway job spoils nobody else's."""

    def __init__(self, preload: tuple[str, ...]) -> None:
        self._preload = preload
        self._executor: ProcessPoolExecutor | None = None
        self._pid = 0

    async def start(self) -> ProcessPoolExecutor:
        if self._executor is None:
            context = multiprocessing.get_context(_START)
            context.set_forkserver_preload([*self._preload])
            self._executor = ProcessPoolExecutor(1, context, _prepare, (self._preload,))
            self._pid = await asyncio.to_thread(_spawn, self._executor)
        return self._executor

    async def run(self, job: bytes, limit: float) -> tuple[float, bytes]:
        """Returns the processor time that a pickled job took, and its answer, pickled too."""
        try:
            executor = await self.start()
            async with asyncio.timeout(limit):
                return await asyncio.wrap_future(executor.submit(_answer, job))
        except BrokenProcessPool:
            await self.stop()
            raise
        except (TimeoutError, asyncio.CancelledError):
            # Jobs are pure, so one that is cut short leaves nothing half done.
            with suppress(OSError):
                if self._pid:
                    os.kill(self._pid, signal.SIGTERM)
            await self.stop()
            raise

    async def stop(self) -> None:
        executor, self._executor, self._pid = self._executor, None, 0
        if executor:
            await asyncio.to_thread(executor.shutdown, cancel_futures=True)


def _spawn(executor: ProcessPoolExecutor) -> int:
    # A new worker inherits this thread's mask, so Ctrl-C cannot catch it while it starts.
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    return executor.submit(os.getpid).result()


def _prepare(preload: tuple[str, ...]) -> None:
    # Ctrl-C reaches the whole process group, and it is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        # With every core busy, acknowledging a command still comes first.
        os.nice(5)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for module in preload:
        import_module(module)
    # Or each full collection would walk through all that was imported.
    gc.freeze()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _answer(job: bytes) -> tuple[float, bytes]:
    """It does its own unpickling and pickling, since the executor's errors would quote orders."""
    began = time.process_time()
    try:
        answer = guarded(lambda: pickle.dumps(pickle.loads(job)()))
    except (Refusal, Fault) as error:
        answer = pickle.dumps(error)
    return time.process_time() - began, answer


def guarded(job: Callable[[], T]) -> T:
    """Run a job, stripping the message from any error but a refusal."""
    try:
        return job()
    except Refusal as refusal:
        raise Refusal(str(refusal)) from None
    except Exception as error:
        raise Fault(describe(error)) from None
