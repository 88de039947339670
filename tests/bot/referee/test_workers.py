import asyncio
import os
import pkgutil
import signal
import sys
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from importlib import import_module

import pytest
from pydantic import BaseModel

import bot
import render
import rules
from bot.faults import Fault
from bot.posts.battle import Battle
from bot.referee.sharing import Shared
from bot.referee.worker import Worker, WorkerDied
from bot.referee.workers import open_pool
from rules.catalogue import rulesets
from rules.errors import Refusal
from rules.words import choose
from tests.bench.fleets import close_action


def starting():
    return lambda helper: {os.getpid(), helper}


def dying():
    return lambda helper: signal.raise_signal(signal.SIGKILL)


def dying_unless(leader):
    return leader if os.getpid() == leader else signal.raise_signal(signal.SIGKILL)


# It gives the workers that shared it, or none.
SHARED = Shared(set, starting, os.getpid)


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
        with pytest.raises(WorkerDied):
            await pool.run(partial(signal.raise_signal, signal.SIGKILL))
        assert await pool.run(os.getpid) not in (victim, os.getpid())


async def test_an_abandoned_jobs_answer_is_not_given_to_the_next(tmp_path):
    pipe, worker = tmp_path / "pipe", Worker(())
    os.mkfifo(pipe)
    abandoned = asyncio.create_task(worker.run(pipe.read_text))
    with await asyncio.to_thread(pipe.open, "w"):
        abandoned.cancel()
        await asyncio.wait([abandoned])
    assert await worker.run(partial(len, "next")) == 4
    await worker.stop()


async def test_a_large_job_crosses_whole_and_an_answer_that_cannot_cross_is_a_fault():
    async with open_pool(1) as pool:
        large = bytes(range(256)) * 2**15
        assert await pool.run(partial(bytes, large)) == large
        with pytest.raises(Fault, match=r"Pickl|AttributeError"):
            await pool.run(starting)
        assert await pool.run(partial(len, "next")) == 4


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


async def test_a_job_is_shared_only_if_there_is_nothing_else_to_do(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    async with open_pool(2) as pool:
        assert len(await pool.run(SHARED)) == 2
        queue = await asyncio.gather(*(pool.run(SHARED) for _ in range(3)))
        assert [len(each) for each in queue] == [2, 0, 2]
        preview = asyncio.create_task(pool.run(pipe.read_text, urgent=True))
        with await asyncio.to_thread(pipe.open, "w"):
            assert await pool.run(SHARED) == set()
        await preview


async def test_a_shared_job_is_done_alone_if_its_worker_dies():
    async with open_pool(2) as pool:
        assert await pool.run(replace(SHARED, start=dying)) == set()
        assert len(await pool.run(SHARED)) == 2


async def test_a_shared_job_does_without_a_helper_that_dies():
    async with open_pool(2) as pool:
        leader = await pool.run(os.getpid)
        assert await pool.run(replace(SHARED, aside=partial(dying_unless, leader))) == {leader}


@pytest.mark.parametrize("part", ["start", "aside"])
async def test_a_fault_in_either_part_of_a_shared_job_is_the_jobs(part):
    async with open_pool(2) as pool:
        leader = await pool.run(os.getpid)
        with pytest.raises(Fault, match="ValueError"):
            await pool.run(replace(SHARED, **{part: partial(int, "A1")}))
        assert await pool.run(os.getpid) == leader


def test_no_model_needs_the_hook_that_workers_do_without():
    for package in (bot, render, rules):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__"):
                import_module(module.name)
    models = [BaseModel]
    for model in models:
        models += model.__subclasses__()
    ours = [model for model in models if model.__module__.startswith(("bot.", "render.", "rules."))]
    assert len(ours) > 100
    assert not [
        m for m in ours if m.__private_attributes__ or m.model_config.get("extra") == "allow"
    ]


async def test_two_workers_resolve_and_draw_as_this_process_does():
    async with open_pool(2) as pool:
        for game in rulesets():
            action = close_action(game, 12)
            assert (await pool.run(action.resolve)).step == action.resolve().step
            battle = Battle("Mylae", None, action.resolve())
            assert await pool.run(battle.shared_map()) == battle.map()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX timers")
async def test_a_job_that_never_ends_is_stopped_and_its_worker_goes_on(monkeypatch):
    async with open_pool(1) as pool:
        worker = await pool.run(os.getpid)
        monkeypatch.setattr("bot.referee.worker.LONGEST_JOB", 1)
        with pytest.raises(Fault, match="TimeoutError"):
            await pool.run(partial(exec, "while True: pass", {}))
        assert await pool.run(os.getpid) == worker
