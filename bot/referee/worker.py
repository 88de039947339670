"""One worker process, which does one job at a time.

It is spoken to over a socket. An executor's two threads would add a millisecond each way.
"""

import asyncio
import gc
import multiprocessing
import os
import pickle
import signal
import socket
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess
from typing import TypeVar

from pydantic import BaseModel

from bot.faults import Fault, describe, log
from rules.errors import Refusal

T = TypeVar("T")
# Seconds of processor time. A job that ran for ever would hold up every other game.
LONGEST_JOB = 120.0
_SPARE_BYTES = 16 * 2**20
# Each message starts with its length, in this many bytes.
_HEAD = 4


class WorkerDied(Exception):
    """Its job was not finished. The next one starts a new process."""


class Worker:
    def __init__(self, preload: tuple[str, ...]) -> None:
        self._preload = preload
        self._process: BaseProcess | None = None

    async def run(self, job: Callable[[], T], part: Awaitable[bytes] | None = None) -> T:
        """With another worker's `part` to come, the job must be a `Shared` one."""
        request = _packed((LONGEST_JOB, job, part is not None))
        if self._process is None:
            process, line = await asyncio.to_thread(_spawn, self._preload)
            self._reader, self._writer = await asyncio.open_connection(sock=line, limit=2**20)
            self._process = process
        try:
            self._writer.write(request)
            if part:
                self._writer.write(_framed(await _or_nothing(part)))
            size = int.from_bytes(await self._reader.readexactly(_HEAD))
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


def _packed(message: object) -> bytes:
    return _framed(pickle.dumps(message))


def _framed(body: bytes) -> bytes:
    return len(body).to_bytes(_HEAD) + body


def _spawn(preload: tuple[str, ...]) -> tuple[BaseProcess, socket.socket]:
    ours, theirs = socket.socketpair()
    context = multiprocessing.get_context("spawn")
    process = context.Process(target=_serve, args=(theirs, preload), daemon=True)
    # A new worker inherits this thread's mask, so Ctrl-C cannot catch it while it starts.
    if hasattr(signal, "pthread_sigmask"):
        # The tracker would otherwise be started with the first worker, and lift the mask.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    with theirs:
        process.start()
    return process, ours


def _serve(line: socket.socket, preload: tuple[str, ...]) -> None:
    # Ctrl-C reaches the whole process group, and it is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for module in preload:
        import_module(module)
    settle_memory()
    _quicken_models()
    with suppress(OSError), line.makefile("rb") as requests:

        def read() -> bytes:
            return requests.read(int.from_bytes(requests.read(_HEAD)))

        while request := read():
            line.sendall(_answer(request, read))


def _answer(request: bytes, read: Callable[[], bytes]) -> bytes:
    try:
        seconds, job, assisted = pickle.loads(request)
    except Exception:
        # What follows it is unknown, so this worker must end. A traceback might quote orders.
        os._exit(1)
    work = partial(job.lead, read) if assisted else job
    try:
        return guarded(lambda: _packed(_within(seconds, work)))
    except (Refusal, Fault) as error:
        return _packed(error)


def _within(seconds: float, job: Callable[[], T]) -> T:
    if not hasattr(signal, "setitimer"):
        return job()
    signal.signal(signal.SIGVTALRM, _overrun)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        return job()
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


def settle_memory() -> None:
    # Or each full collection would walk through all that was imported.
    gc.freeze()
    # A turn makes many small objects and few cycles, so looking for those can wait.
    gc.set_threshold(30_000)
    # Once it has freed a block this large, glibc keeps a map's memory for the next map. Getting
    # that back from the system each time, a page at a time, is a tenth of the cost of drawing.
    bytes(_SPARE_BYTES)


def _quicken_models() -> None:
    # Pydantic has this hook for private attributes and extra fields, which no model here has.
    # While it exists, Python reads every field the slow way: a fifteenth of a turn's cost.
    with suppress(AttributeError):
        delattr(BaseModel, "__getattr__")


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
