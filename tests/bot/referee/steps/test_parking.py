"""A turn that keeps failing."""

import pytest

from bot.workers.pool import TooSlow
from rules.games.ancient import RULESET


@pytest.fixture
def tries(monkeypatch):
    """Any turn in which A1 moves fails. It lists the tries."""
    made, play = [], RULESET.play

    def failing(turn):
        if any(order.wording.startswith("ahead") for order in turn.orders.of("A1")):
            made.append(turn)
            raise ZeroDivisionError
        return play(turn)

    monkeypatch.setitem(vars(RULESET), "play", failing)
    return made


async def after(postal, minutes):
    await postal.wait(minutes / 60)
    await postal.referee.retry()
    await postal.quiet()


async def park(postal):
    await postal.play("A1 ahead 1")
    await after(postal, 1.1)
    await after(postal, 10.1)


async def test_a_failing_turn_backs_off_and_is_parked_after_three_tries(postal, tries):
    await postal.begin()
    await postal.play("A1 ahead 1")
    for minutes, count in ((0.5, 1), (0.6, 2), (9, 2), (1.1, 3), (10_000, 3)):
        await postal.says(postal.bob, "unready")
        await postal.says(postal.bob, "ready")
        await after(postal, minutes)
        assert len(tries) == count
    await postal.referee.resume()
    await postal.quiet()
    (notice,) = postal.told("is parked")
    assert len(tries) == 3 and len(postal.told("Sorry")) == 1
    assert notice.pings == {postal.ann.id}
    assert all(f"/gm {act}" in notice.content for act in ("resume", "correct", "rewind", "end"))
    assert "Parked" in await postal.says(postal.bob, "battle status")


@pytest.mark.parametrize("command", ["gm resume", "time resume"])
async def test_no_deadline_falls_while_parked_and_other_orders_get_it_going(postal, tries, command):
    await postal.begin()
    await park(postal)
    asker = postal.ann if command == "gm resume" else postal.bob
    await postal.says(asker, command)
    assert len(tries) == 4 and len(postal.told("is parked")) == 2
    await postal.says(postal.bob, "unready")
    await postal.wait(200)
    await postal.says(postal.bob, "ready")
    assert "Parked" in await postal.says(postal.ann, "orders", text="A1 hold", ready=True)
    await postal.says(asker, command)
    snapshot = await postal.look()
    assert (snapshot.step.played, snapshot.game.faults) == (1, 0) and snapshot.clock.deadline
    assert not any(seat.misses for seat in snapshot.seats)


async def test_a_parked_battle_can_be_rewound_or_conceded(postal, tries):
    await postal.umpired()
    await postal.play()
    await park(postal)
    await postal.says(postal.cat, "gm rewind")
    assert "Deadline" in postal.last.content
    await park(postal)
    await postal.press(postal.bob, await postal.club.ask(postal.bob, "battle concede"), "Concede")
    assert (await postal.look()).step.result.winner == "A"


async def test_a_turn_that_runs_out_of_time_is_parked_as_too_slow(postal, monkeypatch):
    await postal.begin()
    run = postal.referee.workers.run

    async def stopped(job, *, urgent=False):
        if getattr(job, "func", job).__name__ == "resolve":
            raise TooSlow
        return await run(job, urgent=urgent)

    monkeypatch.setattr(postal.referee.workers, "run", stopped)
    await park(postal)
    assert postal.told("turn 1 keeps taking too long")
