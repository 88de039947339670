"""One worker process, which does one job at a time.

It is spoken to over a socket. An executor's two threads would add a millisecond each way.
"""

import asyncio
import multiprocessing
import pickle
import signal
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess
from typing import TypeVar

from bot.faults import Fault, log
from bot.referee.serving import HEAD, framed, packed, serve
from rules.errors import Refusal

T = TypeVar("T")
# Seconds of processor time. A job that ran for ever would hold up every other game.
LONGEST_JOB = 120.0


class WorkerDied(Exception):
    """Its job was not finished. The next one starts a new process."""


class Worker:
    def __init__(self, preload: tuple[str, ...]) -> None:
        self._preload = preload
        self._process: BaseProcess | None = None

    async def run(self, job: Callable[[], T], part: Awaitable[bytes] | None = None) -> T:
        """With another worker's `part` to come, the job must be a `Shared` one."""
        request = packed((LONGEST_JOB, job, part is not None))
        if self._process is None:
            process, line = await asyncio.to_thread(_spawn, self._preload)
            self._reader, self._writer = await asyncio.open_connection(sock=line, limit=2**20)
            self._process = process
        try:
            self._writer.write(request)
            if part:
                self._writer.write(framed(await _or_nothing(part)))
            size = int.from_bytes(await self._reader.readexactly(HEAD))
            answer: T | Refusal | Fault = pickle.loads(await self._reader.readexactly(size))
        except (EOFError, OSError):
            log.warning("A worker process died; starting a new one")
            await self.stop()
            raise WorkerDied from None
        except asyncio.CancelledError:
            # Or its answer would be taken for the next job's.
            await self.stop()
            raise
        if isinstance(answer, Refusal | Fault):
            raise answer
        return answer

    async def stop(self) -> None:
        """Jobs are pure, so one that is cut short leaves nothing half done."""
        if process := self._process:
            self._process = None
            process.kill()
            self._writer.close()
            await asyncio.to_thread(process.join)


async def _or_nothing(part: Awaitable[bytes]) -> bytes:
    with suppress(Exception):
        return await part
    return b""


def _spawn(preload: tuple[str, ...]) -> tuple[BaseProcess, socket.socket]:
    ours, theirs = socket.socketpair()
    context = multiprocessing.get_context("spawn")
    process = context.Process(target=serve, args=(theirs, preload), daemon=True)
    # A new worker inherits this thread's mask, so Ctrl-C cannot catch it while it starts.
    if hasattr(signal, "pthread_sigmask"):
        # The tracker would otherwise be started with the first worker, and lift the mask.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    with theirs:
        process.start()
    return process, ours
