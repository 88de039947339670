"""Record whether the running bot is connected and posting, for `navarch health` to read."""

import asyncio
import time
from collections.abc import Callable

from bot.client import Navarch
from bot.faults import log_fault
from bot.store.vitals import CONNECTED, LONGEST_WAIT, STUCK

# In seconds.
_EVERY, _AFTER_A_FAULT = 1, 30


class Monitor:
    """It stands outside the outbox, so that it also sees one that has hung or died."""

    def __init__(self, client: Navarch, clock: Callable[[], float] = time.monotonic) -> None:
        self._client, self._clock = client, clock
        # When each waiting post was first seen, by its game, id and last revision shown.
        self._since: dict[tuple[int, int, int], float] = {}
        self._noted: dict[str, int] = {}

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_EVERY)
            try:
                await self.look()
            except Exception as error:
                log_fault(error, "noting the bot's health")
                await asyncio.sleep(_AFTER_A_FAULT)

    async def look(self) -> None:
        referee, now = self._client.referee, self._clock()
        connected = self._client.is_ready() and not referee.cut_off
        async with referee.store.read() as transaction:
            waiting = await transaction.outbox.unbarred() if connected else []
        self._since = {post: self._since.get(post, now) for post in waiting}
        stuck = {post[0] for post, since in self._since.items() if now - since > LONGEST_WAIT}
        if (vitals := {CONNECTED: int(connected), STUCK: len(stuck)}) != self._noted:
            async with referee.store.write() as transaction:
                for key, value in vitals.items():
                    await transaction.meta.set(key, str(value))
            self._noted = vitals
