import asyncio

from bot.gateway.throttle import MOST_IN_HAND, Pace, Throttle
from bot.referee.asker import Asker
from bot.workers.fair_queue import current_account


async def test_a_flooding_user_is_slowed_and_nobody_else_is(club, bot):
    await club.begin()
    now = [0.0]
    bot.throttle = Throttle(Pace(3, 0.5), Pace(5, 1), lambda: now[0])
    replies = [await club.ask(club.ann, "orders", text=f"A1 ahead {n}") for n in range(1, 7)]
    assert ["too fast" in reply.content for reply in replies] == [False] * 3 + [True] * 3
    assert "Try again in 2 seconds" in replies[-1].content and "A1 ahead 6" in replies[-1].content
    assert "posted" in (await club.ask(club.bob, "ready")).content
    now[0] += 2
    assert "ahead 3" in (await club.ask(club.ann, "orders")).text


async def test_a_flooding_server_is_slowed_and_no_other_is(club, bot):
    bot.throttle = Throttle(Pace(3, 1), Pace(4, 1), lambda: 0)
    replies = [await club.ask(member, "help") for member in (club.ann, club.bob) * 2 + (club.cat,)]
    assert ["This server is" in reply.content for reply in replies] == [False] * 4 + [True]
    other = club.server.new_guild()
    assert "too fast" not in (await other.member("Dan").command(other.channel(), "help")).content


def test_a_throttle_forgets_those_who_have_gone_quiet():
    now = [0.0]
    throttle = Throttle(clock=lambda: now[0])
    for user in range(1, 2000):
        now[0] += 0.1
        throttle.admit(Asker(user, 1, user))
    assert len(throttle._users._whole_at) <= 11


async def test_a_user_pays_for_the_workers_time_and_their_server_does_not(club, bot, monkeypatch):
    now, run = [0.0], bot.referee.workers.run
    bot.throttle = Throttle(clock=lambda: now[0])

    async def dear(job, *, urgent=False):
        current_account().seconds += 15
        return await run(job, urgent=urgent)

    with monkeypatch.context() as patch:
        patch.setattr(bot.referee.workers, "run", dear)
        await club.ann.command(club.channel, "odds", what="10d6 4+")
    assert "Try again in 22 seconds" in (await club.ask(club.ann, "help")).content
    assert "too fast" not in (await club.ask(club.bob, "help")).content
    now[0] += 22
    assert "too fast" not in (await club.ask(club.ann, "help")).content


async def test_dear_commands_cannot_be_piled_up_before_they_are_paid_for(club, bot, monkeypatch):
    await club.begin()
    free, run = asyncio.Event(), bot.referee.workers.run

    async def held(job, *, urgent=False):
        await free.wait()
        return await run(job, urgent=urgent)

    monkeypatch.setattr(bot.referee.workers, "run", held)
    replies = [club.ann.begin(club.channel, "battle report") for _ in range(MOST_IN_HAND + 1)]
    await club.server.until(lambda: replies[-1].interaction.answered)
    free.set()
    answers = [(await each.answered()).content for each in replies]
    assert sum("too fast" in each for each in answers) == 1
