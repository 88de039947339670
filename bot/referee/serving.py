"""What runs inside a worker process."""

import gc
import multiprocessing
import os
import pickle
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TypeVar

from pydantic import BaseModel

from bot.faults import Fault, describe
from rules.errors import Refusal

T = TypeVar("T")
# Each message starts with its length, in this many bytes.
HEAD = 4
_SPARE_BYTES = 16 * 2**20


def packed(message: object) -> bytes:
    return framed(pickle.dumps(message))


def framed(body: bytes) -> bytes:
    return len(body).to_bytes(HEAD) + body


def serve(line: socket.socket, preload: tuple[str, ...]) -> None:
    # Ctrl-C reaches the whole process group, and it is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for module in preload:
        import_module(module)
    settle_memory()
    _quicken_models()
    with suppress(OSError), line.makefile("rb") as requests:

        def read() -> bytes:
            return requests.read(int.from_bytes(requests.read(HEAD)))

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
        return guarded(lambda: packed(_within(seconds, work)))
    except (Refusal, Fault) as error:
        return packed(error)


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
