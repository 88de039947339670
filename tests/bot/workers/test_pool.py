import asyncio
import os
import signal
from concurrent.futures.process import BrokenProcessPool
from functools import partial

import pytest

from bot.faults import Fault
from bot.features.battles.seen_battle import SeenBattle
from bot.workers.fair_queue import work_for
from bot.workers.pool import TooSlow, open_pool
from rules.catalogue import rulesets
from rules.errors import Refusal
from rules.words import choose
from tests.bench.fleets import close_action

pytestmark = pytest.mark.usefixtures("quick_workers")

FOR_EVER = partial(exec, "while True: pass", {})


def unpicklable():
    return lambda: None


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
        with pytest.raises(BrokenProcessPool):
            await pool.run(partial(signal.raise_signal, signal.SIGKILL))
        assert await pool.run(os.getpid) not in (victim, os.getpid())


async def test_a_worker_that_died_while_idle_costs_no_job():
    async with open_pool(1) as pool:
        os.kill(victim := await pool.run(os.getpid), signal.SIGKILL)
        assert await pool.run(os.getpid) != victim


async def test_a_large_job_crosses_whole_and_an_answer_that_cannot_cross_is_a_fault():
    async with open_pool(1) as pool:
        large = bytes(range(256)) * 2**15
        assert await pool.run(partial(bytes, large)) == large
        with pytest.raises(Fault, match=r"Pickl|AttributeError"):
            await pool.run(unpicklable)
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
            assert await pool.run(os.getpid, urgent=True) != first


async def test_two_workers_resolve_and_draw_as_this_process_does():
    async with open_pool(2) as pool:
        for game in rulesets():
            action = close_action(game, 12)
            assert (await pool.run(action.resolve)).step == action.resolve().step
            battle = SeenBattle("Mylae", None, action.resolve())
            assert await pool.run(battle.map) == battle.map()


async def test_a_job_that_never_ends_is_stopped_and_spoils_no_other(monkeypatch, tmp_path, caplog):
    os.mkfifo(pipe := tmp_path / "pipe")
    async with open_pool(2) as pool:
        other = asyncio.create_task(pool.run(pipe.read_text))
        with await asyncio.to_thread(pipe.open, "w") as writer, monkeypatch.context() as patch:
            account = work_for(server=11, user=22, game=33)
            patch.setattr("bot.workers.pool.URGENT_LIMIT", 1)
            with pytest.raises(TooSlow, match="took over 1 seconds"):
                await pool.run(FOR_EVER, urgent=True)
            writer.write("unharmed")
        assert await other == "unharmed" and account.seconds == 1
        assert await pool.run(partial(len, "next"), urgent=True) == 4
    assert "builtins.exec was stopped after 1 s (game 33, server 11, user 22)" in caplog.text


async def test_closing_the_pool_stops_a_job_that_never_ends():
    async with open_pool(1) as pool:
        worker = await pool.run(os.getpid)
        job = asyncio.create_task(pool.run(FOR_EVER))
        await asyncio.sleep(0)
    await asyncio.wait([job])
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


async def test_a_slow_or_failed_job_is_logged_by_name_without_its_orders(monkeypatch, caplog):
    monkeypatch.setattr("bot.workers.pool.SLOW", 0)
    work_for(server=11, user=22, game=33)
    async with open_pool(1) as pool:
        with pytest.raises(Fault):
            await pool.run(partial(int, "A1 ram B2"))
    slow, failed = caplog.messages
    assert slow.startswith("Job builtins.int took") and slow.endswith("server 11, user 22)")
    assert failed == "Job builtins.int failed (game 33, server 11, user 22)"
    assert "A1 ram" not in caplog.text
