"""Deadlines, consent and steps out of turn, for a game of three sides that is no battle."""

from dataclasses import replace
from functools import partial

import pytest

from bot.features.battles.presenter import with_battles
from bot.referee import drafts, jobs
from bot.referee.asker import Asker
from bot.referee.clock import deadlines
from bot.referee.hooks import Hooks
from bot.referee.referee import Referee
from bot.referee.requests import consent
from bot.referee.seating import lobby
from bot.referee.seating.new_game import NewGame, create_game
from bot.referee.steps import extra_steps
from bot.store.records import Seat
from bot.store.tables.clocks import RINGING
from bot.store.tables.players import Request
from rules.errors import Refusal
from tests.bot.harness import Threads, query, settled
from tests.bot.relay import Relay
from tests.bot.timing import HOUR, Hourglass

ANN, BOB, CAT = PLAYERS = [Asker(1, 10, user) for user in (101, 102, 103)]


@pytest.fixture
async def hourglass(referee):
    """With a race under way."""
    referee.clock = Hourglass()
    referee.hooks["race"] = Hooks()
    new = NewGame(1, 10, ANN.user_id, "relay", noun="race", deadline="1h", silence="computer")
    # With other dice, two sixes could end the race in two rounds.
    new = replace(new, secret="0" * 64)
    seats = [Seat(n, side, PLAYERS[n].user_id) for n, side in enumerate("ABC")]
    async with referee.store.write() as transaction:
        set_up = jobs.set_up(Relay(), None, "")
        game_id = await create_game(transaction, referee.clock(), new, set_up, seats)
    referee.changed(game_id)
    await settled(referee)
    return referee.clock


async def test_one_silent_side_does_not_stop_the_others(referee, hourglass):
    for _ in range(2):
        await hourglass.run(referee, 1)
        for player in (BOB, CAT):
            await drafts.set_ready(referee, player, True)
            await settled(referee)
    after = await referee.look(ANN)
    assert after.step.number == 7 and [seat.offered for seat in after.seats] == [True, False, False]


async def test_three_silent_sides_pause_within_the_round(referee, hourglass):
    await hourglass.run(referee, 100)
    after = await referee.look(ANN)
    assert (after.step.number, after.clock.paused) == (3, "deserted")


async def test_a_player_who_is_not_to_move_can_revive_a_deserted_game(referee, hourglass):
    await hourglass.run(referee, 100)
    await consent.ask(referee, BOB, Request("agreed resume"))
    await hourglass.run(referee, 1)
    assert (await referee.look(ANN)).step.number == 4


async def test_every_other_side_must_consent(referee, hourglass):
    await drafts.write(referee, ANN, "1", ready=True)
    await settled(referee)
    assert (await consent.ask(referee, ANN, Request("rewind"))).awaited == ("B", "C")
    assert (await consent.consent(referee, CAT, 1, True)).awaited == ("B",)
    with pytest.raises(Refusal, match="side B to answer"):
        await consent.consent(referee, CAT, 1, True)
    assert "rewound the race" in (await consent.consent(referee, BOB, 1, True)).news
    assert (await drafts.show(referee, ANN)).draft.text == "1"
    with pytest.raises(Refusal, match="already been carried"):
        await consent.consent(referee, BOB, 1, True)
    with pytest.raises(Refusal, match="nothing that can be corrected"):
        await consent.ask(referee, ANN, Request("correct", text="A1 place=3"))


async def test_requests_and_extensions_have_limits(referee, hourglass):
    for _ in range(consent.MOST_MOTIONS):
        await consent.ask(referee, BOB, Request("agreed extension", text="1h"))
    with pytest.raises(Refusal, match="10 times"):
        await consent.ask(referee, BOB, Request("agreed extension", text="1h"))
    umpire = Asker(ANN.guild_id, ANN.channel_id, 999, manager=True)
    await consent.ask(referee, umpire, Request("extend", text="30d"))
    with pytest.raises(Refusal, match="at most 60 days"):
        await consent.ask(referee, umpire, Request("extend", text="30d"))


async def test_a_hook_can_forbid_an_act(referee, hourglass):
    class Forbidding(Hooks):
        async def before_act(self, transaction, snapshot, act, now):
            raise Refusal(f"No {act}.")

    referee.hooks["race"] = Forbidding()
    with pytest.raises(Refusal, match="No end"):
        await consent.ask(referee, ANN, Request("end"))
    assert (await referee.look(ANN)).game.live


async def hold(referee, held):
    async with referee.store.write() as transaction:
        await deadlines.hold(transaction, 1, held, referee.clock())
    referee.changed(1)
    await settled(referee)


async def test_a_held_game_keeps_its_drafts_through_a_step_out_of_turn(referee, hourglass):
    async def prepare(snapshot):
        state = referee.position(snapshot).state()
        job = partial(jobs.step_of, Relay(), 2, "interlude", state, {}, [])
        return await extra_steps.interpose(referee, snapshot, job)

    await hold(referee, True)
    await drafts.write(referee, ANN, "1", ready=True)
    await hourglass.run(referee, 100)
    await extra_steps.attempt(referee, 1, prepare)
    await settled(referee)
    assert (await referee.look(ANN)).step.kind == "interlude"
    await hold(referee, False)
    after = await referee.look(ANN)
    assert (after.step.orders, after.clock.deadline) == ({"A": "1"}, hourglass.now + HOUR)


async def test_a_deadline_called_just_before_a_kill_is_resolved_once(referee, hourglass):
    hourglass.now += HOUR
    async with referee.store.write() as transaction:
        await deadlines.ring(transaction, 1, hourglass.now)
    hourglass.now += 500 * HOUR
    again = with_battles(Referee(referee.store, Threads(), referee.games, hourglass))
    again.hooks = referee.hooks
    await again.tick()
    await again.resume()
    await hourglass.run(again, 0.9)
    assert (await again.look(ANN)).step.number == 2


async def test_a_quick_restart_across_a_deadline_gives_its_minute_back(referee, hourglass):
    await hourglass.run(referee, 59.5 / 60)
    hourglass.now += 60
    await with_battles(Referee(referee.store, Threads(), referee.games, hourglass)).tick()
    assert (await referee.look(ANN)).clock.deadline == pytest.approx(hourglass.now + 30, abs=0.01)


async def test_a_player_who_leaves_a_three_sided_game_stops_only_their_own_move(referee, hourglass):
    await lobby.leave(referee, BOB)
    assert (await referee.look(ANN)).clock.deadline
    await drafts.set_ready(referee, ANN, True)
    await hourglass.run(referee, 100)
    assert (await referee.look(ANN)).step.owes == {"B": ["B1"]}
    await lobby.start(referee, CAT)
    await settled(referee)
    assert (await referee.look(ANN)).clock.deadline == hourglass.now + HOUR


def test_what_is_due_is_found_by_an_index(store, tmp_path):
    plan = query(tmp_path / "navarch.db", f"EXPLAIN QUERY PLAN {RINGING.replace('?', '0')}")
    assert ["SEARCH" in row[3] and "clocks_by_waking" in row[3] for row in plan] == [True]
