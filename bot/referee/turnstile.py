"""Sharing the workers fairly, so that one server's long queue is not everyone's."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

# The server, or in a DM the user, that the running task is working for.
on_behalf_of: ContextVar[int] = ContextVar("on_behalf_of", default=0)


class Turnstile:
    """Lets so many through at once, and takes those who wait one server at a time."""

    def __init__(self, places: int) -> None:
        self._free = places
        self._lines: dict[int, deque[asyncio.Future[None]]] = {}

    @property
    def queued(self) -> bool:
        return bool(self._lines)

    @asynccontextmanager
    async def passing(self) -> AsyncIterator[None]:
        call = asyncio.get_running_loop().create_future()
        self._lines.setdefault(on_behalf_of.get(), deque()).append(call)
        self._admit()
        try:
            await call
            yield
        finally:
            if call.done() and not call.cancelled():
                self._free += 1
                self._admit()

    def _admit(self) -> None:
        while self._free and self._lines:
            line = self._lines.pop(whose := next(iter(self._lines)))
            if not (call := line.popleft()).cancelled():
                call.set_result(None)
                self._free -= 1
            if line:
                self._lines[whose] = line
