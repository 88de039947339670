import asyncio

from bot.commands.throttle import Pace, Throttle
from bot.referee.asking import Asker
from bot.referee.turnstile import Turnstile, on_behalf_of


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


async def test_one_servers_queue_of_jobs_does_not_stand_before_anothers():
    turnstile, served = Turnstile(1), []

    async def job(server):
        on_behalf_of.set(server)
        async with turnstile.passing():
            await asyncio.sleep(0)
            served.append(server)

    jobs = [asyncio.create_task(job(server)) for server in [1] * 6 + [2, 3, 2]]
    await asyncio.sleep(0)
    for given_up in jobs[:2]:
        given_up.cancel()
    await asyncio.wait(jobs)
    assert served == [2, 3, 1, 2, 1, 1, 1]
