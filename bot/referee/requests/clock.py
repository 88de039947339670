"""Requests that change a game's clock, from its game master or by its players' agreement."""

import math
from dataclasses import replace

from bot.referee.asker import Worded, require_running
from bot.referee.clock.deadlines import afresh, due_at
from bot.referee.clock.schedule import DAY, LONGEST, read_length, read_schedule, tell_length
from bot.referee.requests.plan import Case, Plan
from bot.referee.steps.extra_steps import Commit
from bot.referee.wording import COVERS, when
from bot.store.database import Transaction
from bot.store.records import MOST_TRIES, Clock
from rules.errors import Refusal

# A game master who has gone must not leave a game paused for good.
_PAUSE_DAYS = 14


def _setting(case: Case, clock: Clock) -> Commit[None]:
    async def commit(transaction: Transaction) -> None:
        await transaction.clocks.set(case.snapshot.game.id, clock)

    return commit


async def _allowance(case: Case) -> float:
    """The seconds by which the asker may still hold up the game without anyone's consent."""
    snapshot = case.snapshot
    if case.side is None or case.agreed:
        return math.inf
    async with case.referee.store.read() as transaction:
        waited_for = await case.hooks.has_bystanders(transaction, snapshot, case.user_id)
    if not (waited_for or any(seat.user_id for seat in case.rivals)):
        return math.inf
    return case.hooks.delay_days * DAY - snapshot.clock.delayed


async def _delay(case: Case, length: float) -> float | None:
    """What the game will have been held up by in all. None if that needs consent."""
    left, delayed = await _allowance(case), case.snapshot.clock.delayed
    if length <= left:
        return delayed if math.isinf(left) else delayed + length
    if not any(seat.user_id for seat in case.rivals):
        noun = case.snapshot.parent_noun
        raise Refusal(
            f"The rest of the {noun} waits for this battle, so you can hold it up by only "
            f"{case.hooks.delay_days} days in all. Ask for /time pause in the {noun}'s channel."
        )
    return None


async def pause(case: Case) -> Plan:
    game, clock, now = case.snapshot.game, case.snapshot.clock, case.referee.clock()
    require_running(game)
    if clock.paused == "gm":
        raise Refusal(f"This {game.noun} is already paused. /gm resume starts it again.")
    paused = replace(clock, paused="gm", resume_at=None, called="")
    news = f"has paused the {game.noun}. Orders can still be given"
    left, wish = await _allowance(case), ""
    if clock.paused == "agreed":
        wish = "make the agreed pause a game master's, which they can end"
    elif await _delay(case, DAY) is None:
        wish = f"pause the {game.noun}"
    elif not math.isinf(left):
        # It takes all that is left, and `resume` gives back what was not used.
        paused = replace(paused, resume_at=now + left, delayed=clock.delayed + left)
        news += f", and play goes on {when(now + left)} at the latest"
    return Plan(news, _setting(case, paused), wish)


async def agreed_pause(case: Case) -> Plan:
    game, clock = case.snapshot.game, case.snapshot.clock
    length = read_length(case.request.text)
    if clock.paused == "gm":
        raise Refusal(f"The game master has already paused this {game.noun}.")
    if not clock.schedule:
        raise Refusal(f"This {game.noun} has no deadline, so it waits for you already.")
    delayed = await _delay(case, max(length, DAY)) or clock.delayed
    resume_at = case.referee.clock() + length
    paused = replace(clock, paused="agreed", resume_at=resume_at, called="", delayed=delayed)
    what = f"the clock for {tell_length(length)}"
    return Plan(f"has stopped {what}", _setting(case, paused), f"stop {what}")


async def _paused_at(case: Case) -> float | None:
    async with case.referee.store.read() as transaction:
        log = await transaction.players.acts(case.snapshot.game.id)
    return next((each.at for each in reversed(log) if each.act == "pause"), None)


def _try_again(case: Case) -> Plan:
    """One try, after which it is parked again."""
    game = case.snapshot.game

    async def commit(transaction: Transaction) -> None:
        await transaction.games.update(game.id, faults=MOST_TRIES - 1)

    return Plan(f"has asked me to try this {game.noun} again", commit)


async def resume(case: Case) -> Plan:
    snapshot, now = case.snapshot, case.referee.clock()
    game, clock = snapshot.game, snapshot.clock
    if game.parked:
        return _try_again(case)
    require_running(game)
    if not clock.paused:
        waits = " It is waiting for its empty seat to be filled." if snapshot.vacant else ""
        raise Refusal(f"This {game.noun} is not paused.{waits}")
    if snapshot.parent_id:
        async with case.referee.store.read() as transaction:
            parent = await transaction.games.standing(snapshot.parent_id)
        if parent.clock.paused:
            raise Worded(
                f"Its {parent.game.noun} is paused. Resume that, in <#{parent.game.channel_id}>."
            )
    running = replace(clock, paused="", resume_at=None, idle=0, set_at=now)
    if clock.paused == "gm" and clock.resume_at:
        # Even a moment's pause leaves the turn a day, so it counts as one.
        unused = clock.resume_at - max(now, (await _paused_at(case) or now) + DAY)
        running = replace(running, delayed=clock.delayed - max(unused, 0))

    async def commit(transaction: Transaction) -> None:
        await transaction.clocks.set(game.id, running)
        # One who is not to move has no other way to show that they are back.
        if clock.paused == "deserted" and (seat := snapshot.seat_of(case.user_id)):
            await transaction.games.set_seat(game.id, replace(seat, misses=0, away_until=None))
            await transaction.outbox.revise_offers(game.id)

    wish = "end the pause early" if clock.paused == "agreed" else ""
    return Plan(f"has resumed the {game.noun}", commit, wish, pings=snapshot.to_call(now))


async def agreed_resume(case: Case) -> Plan:
    clock = case.snapshot.clock
    if clock.paused == "gm" and not case.snapshot.game.parked:
        theirs = "The game master made this pause, and ends it with /gm resume."
        if clock.resume_at:
            raise Worded(f"{theirs} Or else it ends {when(clock.resume_at)}.")
        since = await _paused_at(case)
        if since is None or case.referee.clock() - since < _PAUSE_DAYS * DAY:
            raise Refusal(f"{theirs} After {_PAUSE_DAYS} days any player can." if since else theirs)
    return await resume(case)


async def extend(case: Case) -> Plan:
    game, clock, now = case.snapshot.game, case.snapshot.clock, case.referee.clock()
    require_running(game)
    length = read_length(case.request.text)
    delayed = await _delay(case, length)
    clock = replace(clock, delayed=delayed or clock.delayed)
    wish = _extension(case) if delayed is None else ""
    if instead := await case.hooks.extend(case, length, clock):
        return replace(instead, wish=wish)
    if clock.deadline is None:
        why = "its clock is stopped" if clock.schedule else "it has none"
        raise Refusal(f"This {game.noun}'s deadline cannot be extended: {why}.")
    deadline = max(clock.deadline, now) + length
    if deadline - now > 2 * LONGEST:
        raise Refusal(f"A deadline may be at most {tell_length(2 * LONGEST)} away.")
    commit = _setting(case, due_at(clock, deadline, now))
    return Plan(f"has extended {case.snapshot.open_turn} by {tell_length(length)}", commit, wish)


def _extension(case: Case) -> str:
    what = "the time for battles" if case.snapshot.game.held else case.snapshot.open_turn
    return f"extend {what} by {tell_length(read_length(case.request.text))}"


async def agreed_extension(case: Case) -> Plan:
    return replace(await extend(case), wish=_extension(case))


async def reschedule(case: Case) -> Plan:
    clock, request, changes = case.snapshot.clock, case.request, []
    shorter = False
    if request.text:
        schedule, old = read_schedule(request.text), read_schedule(clock.schedule)
        before, after = (each.interval if each else math.inf for each in (old, schedule))
        shorter = after < before
        # It starts the turn's time afresh, and so is an extension by another name too.
        if not any(seat.user_id for seat in case.rivals):
            clock = replace(clock, delayed=await _delay(case, after) or clock.delayed)
        clock = replace(afresh(clock), schedule=str(schedule or ""), set_at=case.referee.clock())
        changes.append(f"the deadline is {schedule.tell()}" if schedule else "there is no deadline")
    if request.silence:
        clock = replace(clock, silence=request.silence)
        changes.append(f"a silent player's ships {COVERS[request.silence]}")
    if not changes:
        raise Refusal("Give a new deadline, or say what a silent player's ships do.")
    terms = f"the terms so that {' and '.join(changes)}"
    # A short deadline would be an early resolution by another name.
    alters = shorter and any(seat.user_id not in (None, case.user_id) for seat in case.rivals)
    return Plan(f"has changed {terms}", _setting(case, clock), f"change {terms}", alters=alters)


async def resolve(case: Case) -> Plan:
    snapshot = case.snapshot
    game, turn = snapshot.game, snapshot.open_turn
    require_running(game)
    if game.parked:
        return _try_again(case)
    if instead := await case.hooks.resolve(case):
        return instead
    if game.held:
        raise Refusal(f"This {game.noun} is being fought on a table.")
    if snapshot.due:
        raise Refusal(f"{turn.capitalize()} is already being resolved.")
    if snapshot.vacant:
        raise Refusal("A seat is empty. Fill it first, with /gm seat or /gm computer.")
    commit = _setting(case, replace(snapshot.clock, called="gm"))
    wish = f"resolve {turn} now, with the drafts as they stand"
    return Plan(f"has called time on {turn}", commit, wish)
