"""Requests that change a game's clock, from its game master or by its players' agreement."""

from dataclasses import replace

from bot.referee.asking import require_running
from bot.referee.campaign import acts
from bot.referee.campaign.finding import NOUN
from bot.referee.plans import Case, Plan
from bot.referee.schedule import DAY, LONGEST, read_length, read_schedule, tell_length
from bot.referee.steps import Commit
from bot.referee.timekeeping import afresh, due_at
from bot.referee.wording import COVERS
from bot.store.database import Transaction
from bot.store.records import Clock
from rules.errors import Refusal

# A game master who has gone must not leave a game paused for good.
_PAUSE_DAYS = 14


def _setting(case: Case, clock: Clock) -> Commit[None]:
    async def commit(transaction: Transaction) -> None:
        await transaction.clocks.set(case.snapshot.game.id, clock)

    return commit


async def pause(case: Case) -> Plan:
    game, clock = case.snapshot.game, case.snapshot.clock
    require_running(game)
    if clock.paused == "gm":
        raise Refusal(f"This {game.noun} is already paused. /gm resume starts it again.")
    paused = replace(clock, paused="gm", resume_at=None, called="")
    news = f"has paused the {game.noun}. Orders can still be given"
    wish = "make the agreed pause a game master's, which they can end" * (clock.paused == "agreed")
    return Plan(news, _setting(case, paused), wish)


async def agreed_pause(case: Case) -> Plan:
    game, clock = case.snapshot.game, case.snapshot.clock
    length = read_length(case.request.text)
    if clock.paused == "gm":
        raise Refusal(f"The game master has already paused this {game.noun}.")
    if not clock.schedule:
        raise Refusal(f"This {game.noun} has no deadline, so it waits for you already.")
    paused = replace(clock, paused="agreed", resume_at=case.referee.clock() + length, called="")
    what = f"the clock for {tell_length(length)}"
    return Plan(f"has stopped {what}", _setting(case, paused), f"stop {what}")


async def resume(case: Case) -> Plan:
    snapshot = case.snapshot
    game, clock = snapshot.game, snapshot.clock
    require_running(game)
    if not clock.paused:
        waits = " It is waiting for its empty seat to be filled." * snapshot.vacant
        raise Refusal(f"This {game.noun} is not paused.{waits}")
    running = replace(clock, paused="", resume_at=None, idle=0)

    async def commit(transaction: Transaction) -> None:
        await transaction.clocks.set(game.id, running)
        # One who is not to move has no other way to show that they are back.
        if clock.paused == "deserted" and (seat := snapshot.seat_of(case.user_id)):
            await transaction.games.set_seat(game.id, replace(seat, misses=0, away_until=None))
            await transaction.letters.revise_offers(game.id)

    pings = snapshot.to_call(case.referee.clock())
    wish = "end the pause early" * (clock.paused == "agreed")
    return Plan(f"has resumed the {game.noun}", commit, wish, pings=pings)


async def agreed_resume(case: Case) -> Plan:
    if case.snapshot.clock.paused == "gm":
        async with case.referee.store.read() as transaction:
            log = await transaction.players.acts(case.snapshot.game.id)
        since = [each.at for each in log if each.act == "pause"]
        if not since or case.referee.clock() - since[-1] < _PAUSE_DAYS * DAY:
            lapses = f" After {_PAUSE_DAYS} days any player can." * bool(since)
            raise Refusal(f"The game master made this pause, and ends it with /gm resume.{lapses}")
    return await resume(case)


async def extend(case: Case) -> Plan:
    game, clock, now = case.snapshot.game, case.snapshot.clock, case.referee.clock()
    require_running(game)
    length = read_length(case.request.text)
    if game.held and game.noun == NOUN:
        return await acts.extend(case, length)
    if clock.deadline is None:
        why = "its clock is stopped" if clock.schedule else "it has none"
        raise Refusal(f"This {game.noun}'s deadline cannot be extended: {why}.")
    deadline = max(clock.deadline, now) + length
    if deadline - now > 2 * LONGEST:
        raise Refusal(f"A deadline may be at most {tell_length(2 * LONGEST)} away.")
    commit = _setting(case, due_at(clock, deadline, now))
    return Plan(f"has extended {case.snapshot.open_turn} by {tell_length(length)}", commit)


async def agreed_extension(case: Case) -> Plan:
    plan, length = await extend(case), tell_length(read_length(case.request.text))
    what = "the time for battles" if case.snapshot.game.held else case.snapshot.open_turn
    return replace(plan, wish=f"extend {what} by {length}")


async def reschedule(case: Case) -> Plan:
    clock, request, changes = case.snapshot.clock, case.request, []
    if request.text:
        schedule = read_schedule(request.text)
        clock = replace(afresh(clock), schedule=str(schedule or ""))
        changes.append(f"the deadline is {schedule.tell()}" if schedule else "there is no deadline")
    if request.silence:
        clock = replace(clock, silence=request.silence)
        changes.append(f"a silent player's ships {COVERS[request.silence]}")
    if not changes:
        raise Refusal("Give a new deadline, or say what a silent player's ships do.")
    terms = f"the terms so that {' and '.join(changes)}"
    # A short deadline would be an early resolution by another name.
    return Plan(f"has changed {terms}", _setting(case, clock), f"change {terms}")


async def resolve(case: Case) -> Plan:
    snapshot = case.snapshot
    game, turn = snapshot.game, snapshot.open_turn
    require_running(game)
    if game.held and game.noun == NOUN:
        return acts.resolve(case)
    if game.held:
        raise Refusal(f"This {game.noun} is being fought on a table.")
    if snapshot.due:
        raise Refusal(f"{turn.capitalize()} is already being resolved.")
    if snapshot.vacant:
        raise Refusal("A seat is empty. Fill it first, with /gm seat or /gm computer.")
    commit = _setting(case, replace(snapshot.clock, called="gm"))
    wish = f"resolve {turn} now, with the drafts as they stand"
    return Plan(f"has called time on {turn}", commit, wish)
