"""`/ready until:contact`: quiet turns pass by themselves, and are told in one post."""

import asyncio

import pytest

from bot.referee.referee import Referee
from bot.referee.steps import quiet_turns
from tests.bot.harness import settled

# Each takes three turns or more, and keeps far from the enemy.
WANDER = {"A": "A1 to 1.5,2", "B": "B1 to 34.5,22"}


async def stay_ready(postal, member, text=""):
    if text:
        await postal.says(member, "orders", text=text)
    return await postal.says(member, "ready", until="contact")


async def state(postal):
    """The open turn, and the sides that it waits for."""
    snapshot = await postal.look()
    return snapshot.step.turn, "".join(seat.side for seat in snapshot.waiting)


def headings(postal):
    firsts = (message.content.split("\n")[0] for message in postal.club.channel.messages)
    return [line.split("· ")[1].strip("*") for line in firsts if "· turn" in line]


async def test_quiet_turns_are_played_at_once_and_told_in_one_post(postal):
    await postal.begin()
    assert "stay ready until contact" in await stay_ready(postal, postal.ann, WANDER["A"])
    await stay_ready(postal, postal.bob, WANDER["B"])
    turn, waiting = await state(postal)
    assert turn > 3 and "A" in waiting
    assert headings(postal) == [f"turns 1 to {turn - 1}"]
    assert "All was quiet in turns 1 " in postal.last.content
    why = "the orders of A1 have run out"
    assert why in await postal.says(postal.ann, "orders")
    assert why in postal.ann.dm.messages[0].content and not postal.told("run out")
    assert "**Moves**" in await postal.says(postal.cat, "battle report", turn=1)


async def test_the_enemy_sees_only_that_the_player_is_ready(postal):
    await postal.begin()
    await postal.says(postal.ann, "ready")
    plain = postal.last.content, await postal.says(postal.bob, "battle status")
    await postal.press(
        postal.ann, await postal.club.ask(postal.ann, "orders"), "Ready until contact"
    )
    assert (postal.last.content, await postal.says(postal.bob, "battle status")) == plain
    assert "ready until contact" in await postal.says(postal.ann, "battle status")
    await postal.says(postal.bob, "orders", text="all hold", ready=True)
    assert await state(postal) == (2, "B") and headings(postal) == ["turn 1"]
    assert not postal.told("contact")


async def test_a_player_is_called_when_the_computer_comes_within_reach(postal):
    await postal.begin(opponent="computer")
    await postal.says(postal.ann, "time reminders", by="nothing")
    await stay_ready(postal, postal.ann)
    assert "could reach" in await postal.says(postal.ann, "orders")
    assert len(headings(postal)) == 1 and "All was quiet in turns 1 and 2." in postal.last.content
    assert not postal.ann.dm.messages


async def test_two_who_wait_for_each_other_are_called(postal):
    await postal.begin()
    await stay_ready(postal, postal.ann)
    await stay_ready(postal, postal.bob)
    assert await state(postal) == (2, "AB")
    assert "neither fleet is moving" in await postal.says(postal.bob, "orders")


async def test_two_who_never_meet_stop_at_the_turn_limit(postal):
    await postal.begin(options="limit=3")
    await stay_ready(postal, postal.ann, WANDER["A"])
    await stay_ready(postal, postal.bob, WANDER["B"])
    assert await state(postal) == (3, "AB")
    assert "last turn" in await postal.says(postal.ann, "orders")
    await stay_ready(postal, postal.ann)
    await stay_ready(postal, postal.bob)
    assert (await postal.look()).game.status == "ended"
    assert headings(postal) == ["turns 1 and 2", "turn 3"]


@pytest.mark.parametrize(
    ("who", "command", "options"),
    [
        ("ann", "unready", {}),
        ("ann", "ready", {}),
        ("ann", "orders", {"text": "A2 hold"}),
        ("cat", "gm correct", {"text": "B1 crew=12"}),
        ("cat", "gm rewind", {}),
    ],
)
async def test_what_ends_it(postal, who, command, options):
    await postal.umpired()
    await stay_ready(postal, postal.ann)
    await postal.says(postal.bob, "ready")
    assert await state(postal) == (2, "B")
    await postal.says(getattr(postal, who), command, **options)
    if command == "ready":
        await postal.says(postal.bob, "ready")
    assert (await state(postal))[1] == "AB"
    await postal.play("A3 hold")
    assert (await state(postal))[1] == "AB"


async def test_it_does_not_pass_to_whoever_takes_the_seat(postal):
    await postal.umpired()
    await stay_ready(postal, postal.ann)
    dan = postal.guild.member("Dan")
    await postal.says(postal.cat, "gm replace", player=postal.ann, **{"with": dan})
    snapshot = await postal.look()
    assert not snapshot.draft(snapshot.seat_of(dan.id)).until_contact
    assert await state(postal) == (1, "AB")


@pytest.fixture
def second_step_hangs(monkeypatch):
    """The event is set when a run has made one step, and gets no further until the patch goes."""
    reached, real = asyncio.Event(), quiet_turns.look_out

    async def look_out(workers, snapshot, before, step):
        if step.played == 2:
            reached.set()
            await asyncio.Event().wait()
        return await real(workers, snapshot, before, step)

    monkeypatch.setattr(quiet_turns, "look_out", look_out)
    return reached, lambda: monkeypatch.setattr(quiet_turns, "look_out", real)


async def stopped_in_a_run(postal, reached):
    await postal.begin()
    await stay_ready(postal, postal.ann, WANDER["A"])
    await postal.says(postal.bob, "orders", text=WANDER["B"])
    await postal.club.ask(postal.bob, "ready", until="contact")
    await reached.wait()
    await postal.referee.close()
    assert await state(postal) == (2, "") and not headings(postal)


async def test_a_run_that_is_killed_goes_on_from_the_database(postal, second_step_hangs):
    reached, mend = second_step_hangs
    await stopped_in_a_run(postal, reached)
    mend()
    old = postal.referee
    restarted = Referee(old.store, old.workers, old.games, old.clock)
    await restarted.resume()
    await settled(restarted)
    old.wrote.set()
    await postal.quiet()
    turn, _ = await state(postal)
    assert turn > 3 and headings(postal) == [f"turns 1 to {turn - 1}"]


async def test_a_run_that_is_broken_off_is_still_told(postal, second_step_hangs):
    await stopped_in_a_run(postal, second_step_hangs[0])
    await postal.says(postal.ann, "unready")
    await postal.wait(quiet_turns.HELD / 3600 + 0.001)
    assert headings(postal) == ["turn 1"] and await state(postal) == (2, "A")


async def test_a_fault_in_looking_ahead_calls_the_player(postal, monkeypatch):
    await postal.begin(opponent="computer")
    monkeypatch.setattr(quiet_turns, "why_called", None)
    await stay_ready(postal, postal.ann)
    assert await state(postal) == (2, "A")
    assert "could not look ahead" in await postal.says(postal.ann, "orders")


async def test_it_lasts_through_the_enemys_move_and_can_be_ended_in_it(postal):
    await postal.says(postal.ann, "battle new", ruleset="trierarch", options="turns=alternating")
    await postal.says(postal.bob, "battle join")
    players = {"A": postal.ann, "B": postal.bob}
    first = players.pop((await state(postal))[1])
    ((side, second),) = players.items()
    await stay_ready(postal, first)
    await postal.says(second, "ready")
    assert await state(postal) == (2, side)
    await postal.says(first, "unready")
    assert not any(draft.stays_ready for draft in (await postal.look()).drafts.values())


async def test_a_deployment_cannot_be_slept_through(postal):
    await postal.begin(options="deploy=players")
    assert "must deploy first" in await stay_ready(postal, postal.ann)
    assert (await state(postal))[1] == "AB"
