"""Two workers set the two sides' courses, and the turn comes out as it does on one."""

from dataclasses import replace

from bot.referee.sharing import Shared
from bot.referee.steering import resolving
from bot.referee.workers import open_pool
from rules.battle import logbook
from tests.bench.fleets import SECRET, close_action


async def test_the_turn_is_the_same_as_on_one_worker():
    async with open_pool(2) as pool:
        for seed in range(3):
            action = close_action("medieval", 12, seed=seed)
            job = resolving(action.position, SECRET, action.hands())
            assert isinstance(job, Shared)
            assert await pool.run(job) == action.resolve().step


def test_neither_sides_courses_are_set_twice():
    action = close_action("medieval", 12)
    job = resolving(action.position, SECRET, action.hands())
    part = job.assist()
    logbook.entries.clear()
    job.lead(lambda: part)
    assert sorted(side for side, *_ in logbook.entries) == ["A", "B"]


def test_a_fault_in_guessing_the_courses_does_not_stop_the_turn(monkeypatch):
    action = close_action("medieval", 12)
    monkeypatch.setattr(type(action.position.game), "steer", lambda *_: 1 / 0)
    job = resolving(action.position, SECRET, action.hands())
    assert job.lead(job.assist) == action.resolve().step


def test_orders_that_the_computer_has_yet_to_write_are_not_shared():
    action = close_action("medieval", 12)
    ours, theirs = action.hands()
    job = resolving(action.position, SECRET, [ours, replace(theirs, orders=None)])
    assert not isinstance(job, Shared)
    assert job() == action.resolve().step
