"""A job begun before it is asked for, such as the map of a turn that is being written down."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from bot.referee.workers import Workers

T = TypeVar("T")


class HeadStart:
    """It holds one job at a time, so work that is never asked for costs little."""

    def __init__(self) -> None:
        self._key: object = None
        self._task: asyncio.Task[Any] | None = None

    def begin(self, workers: Workers, key: object, job: Callable[[], T]) -> asyncio.Task[T] | None:
        """Unless it has been begun already, or another is still running."""
        if self._task and (self._key == key or not self._task.done()):
            return None
        self._key, self._task = key, asyncio.create_task(workers.run(job))
        self._task.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._task

    async def run(self, workers: Workers, key: object, job: Callable[[], T]) -> T:
        """The result of the job that was begun with this key, or else of this one."""
        if self._task and self._key == key:
            task, self._task = self._task, None
            # If it failed, the job is run again, and any fault is reported as this run's.
            with suppress(Exception):
                result: T = await task
                return result
        return await workers.run(job)

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
