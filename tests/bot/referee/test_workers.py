import asyncio
import os
import signal
import sys
from contextlib import ExitStack
from functools import partial

import pytest

from bot.faults import Fault
from bot.referee.workers import open_pool
from rules.errors import Refusal
from rules.words import choose


async def test_errors_cross_back_without_their_messages_but_refusals_keep_theirs():
    async with open_pool(2) as pool:
        with pytest.raises(Fault, match="ValueError") as caught:
            await pool.run(partial(int, "A1 ram B2"))
        assert "A1 ram" not in str(caught.value) + str(caught.value.__cause__)
        with pytest.raises(Refusal, match="Did you mean trireme"):
            await pool.run(partial(choose, "class", "trirem", {"trireme": 1}))


async def test_a_dead_worker_is_replaced():
    async with open_pool(2) as pool:
        victim = await pool.run(os.getpid)
        with pytest.raises(Exception, match="terminated abruptly"):
            await pool.run(partial(signal.raise_signal, signal.SIGKILL))
        assert await pool.run(os.getpid) not in (victim, os.getpid())


async def test_a_preview_goes_before_queued_turns(tmp_path):
    # Reading a pipe holds a worker until the test writes to it.
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    async with open_pool(2) as pool:
        held = asyncio.create_task(pool.run(pipe.read_text))
        queued = [asyncio.create_task(pool.run(os.getpid)) for _ in range(3)]
        assert await pool.run(partial(len, "preview"), urgent=True) == 7
        assert not any(task.done() for task in (held, *queued))
        await asyncio.to_thread(pipe.write_text, "turn")
        assert await held == "turn"
        await asyncio.gather(*queued)


async def test_the_worker_that_was_busy_last_is_used_unless_it_still_is(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    async with open_pool(2) as pool:
        (first,) = {await pool.run(os.getpid) for _ in range(4)}
        unwanted = asyncio.create_task(pool.run(pipe.read_text))
        with await asyncio.to_thread(pipe.open, "w"):
            unwanted.cancel()
            assert await pool.run(os.getpid) != first


@pytest.mark.parametrize(("size", "too_many"), [(1, 1), (2, 2), (3, 2)])
async def test_there_is_a_lull_when_a_worker_is_free_and_at_most_one_is_busy(
    tmp_path, size, too_many
):
    pipes = [tmp_path / f"pipe{number}" for number in range(too_many)]
    async with open_pool(size) as pool, asyncio.timeout(60), asyncio.TaskGroup() as jobs:
        with ExitStack() as held:
            for pipe in pipes:
                await pool.lull()
                os.mkfifo(pipe)
                jobs.create_task(pool.run(pipe.read_text, urgent=True))
                last = held.enter_context(await asyncio.to_thread(pipe.open, "w"))
            lull = asyncio.create_task(pool.lull())
            await asyncio.sleep(0)
            assert not lull.done()
            last.close()
            await lull


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX timers")
async def test_a_job_that_never_ends_is_stopped_and_its_worker_goes_on(monkeypatch):
    async with open_pool(1) as pool:
        worker = await pool.run(os.getpid)
        monkeypatch.setattr("bot.referee.workers.LONGEST_JOB", 1)
        with pytest.raises(Fault, match="TimeoutError"):
            await pool.run(partial(exec, "while True: pass", {}))
        assert await pool.run(os.getpid) == worker
