"""A job begun before it is asked for, such as the map of a turn that is being written down."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from bot.referee.workers import Workers

T = TypeVar("T")


class HeadStart:
    """It holds one job at a time, so work that is never asked for costs little."""

    def __init__(self) -> None:
        self._key: object = None
        self._task: asyncio.Task[Any] | None = None

    def begin(self, workers: Workers, key: object, job: Callable[[], object]) -> None:
        if self._task is None or self._task.done():
            self._key, self._task = key, asyncio.create_task(workers.run(job))
            # A failure is for whoever asks to report. If nobody does, it did not matter.
            self._task.add_done_callback(lambda task: task.cancelled() or task.exception())

    async def run(self, workers: Workers, key: object, job: Callable[[], T]) -> T:
        """The result of the job that was begun with this key, or else of this one."""
        if self._task is None or self._key != key:
            return await workers.run(job)
        task, self._key, self._task = self._task, None, None
        result: T = await task
        return result

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
