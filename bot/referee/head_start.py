"""Jobs begun before they are asked for, such as the map of a turn that is being written down."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from bot.referee.workers import Workers

T = TypeVar("T")
MOST_GAMES = 16


class _Begun(NamedTuple):
    # All that its result depends on.
    key: object
    task: asyncio.Task[Any]


class HeadStart:
    """One job for each of the latest games. One runs at a time, since it may never be wanted."""

    def __init__(self) -> None:
        self._begun: dict[int, _Begun] = {}

    def begin(
        self, workers: Workers, game_id: int, key: object, job: Callable[[], T]
    ) -> asyncio.Task[T] | None:
        """Unless it has been begun already, or another is still running."""
        if self._has(game_id, key) or not all(task.done() for _, task in self._begun.values()):
            return None
        self._begun.pop(game_id, None)
        if len(self._begun) >= MOST_GAMES:
            del self._begun[next(iter(self._begun))]
        task = asyncio.create_task(workers.run(job))
        task.add_done_callback(lambda task: task.cancelled() or task.exception())
        self._begun[game_id] = _Begun(key, task)
        return task

    async def run(self, workers: Workers, game_id: int, key: object, job: Callable[[], T]) -> T:
        """The result of the job that was begun with this key, or else of this one."""
        if self._has(game_id, key):
            # If it failed, the job is run again, and any fault is reported as this run's.
            with suppress(Exception):
                result: T = await self._begun.pop(game_id).task
                return result
        return await workers.run(job)

    def _has(self, game_id: int, key: object) -> bool:
        return game_id in self._begun and self._begun[game_id].key == key

    async def close(self) -> None:
        tasks = [task for _, task in self._begun.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
