"""Failures and stalls that a test injects."""

import asyncio
import re
import socket
import struct
from contextlib import suppress

from aiohttp import web

from .wire import error_response, rate_limited


class Trap:
    """Catches requests whose path, without the API prefix, contains the pattern."""

    def __init__(self, method, pattern, times, after_applying):
        self.method = method
        self.pattern = pattern
        self.times = times
        self.after_applying = after_applying
        self.hits = 0

    def catches(self, method, path):
        spent = self.times is not None and self.hits >= self.times
        return not spent and method == self.method and re.search(self.pattern, path)

    def clear(self):
        self.times = 0


class Fault(Trap):
    def __init__(
        self,
        method,
        pattern,
        times,
        after_applying,
        *,
        status,
        code,
        reset,
        retry_after,
        everywhere,
    ):
        super().__init__(method, pattern, times, after_applying)
        self.status = status
        self.code = code
        self.reset = reset
        self.retry_after = retry_after
        self.everywhere = everywhere

    async def spring(self, request, apply):
        if self.after_applying:
            apply()
        if self.reset:
            return _reset(request)
        if self.status == 429:
            return rate_limited(self.retry_after, everywhere=self.everywhere)
        return error_response(self.status, self.code, "Injected fault")


class Gate(Trap):
    """Holds one request until it is released or dropped."""

    def __init__(self, server, method, pattern, after_applying):
        super().__init__(method, pattern, 1, after_applying)
        self._server = server
        self._opened = asyncio.Event()
        self._dropped = False

    @property
    def reached(self):
        return self._server.until(lambda: self.hits, f"{self.method} {self.pattern}")

    def release(self):
        """Let the request go on, even if its sender has since died."""
        self._opened.set()

    def drop(self):
        """Cut the connection. A request held before it took effect never does."""
        if not self._opened.is_set():
            self._dropped = True
            self._opened.set()

    async def spring(self, request, apply):
        response = apply() if self.after_applying else None
        await self._opened.wait()
        if self._dropped:
            return _reset(request)
        return response if self.after_applying else apply()


def _reset(request):
    if transport := request.transport:
        # Lingering for no time turns the close into a TCP reset.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(
                socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)
            )
        transport.abort()
    return web.Response(status=503)
