"""Start and stop a game's clock. `ring` is where a reminder or a deadline fires."""

from dataclasses import replace

from bot.faults import log
from bot.referee.clock.schedule import DAY, MINUTE, Schedule, read_schedule
from bot.referee.wording import clock_line
from bot.store.database import Transaction
from bot.store.records import Clock, Snapshot
from bot.store.tables.outbox import OutboxEntry

# A longer silence than this between heartbeats is an outage.
_OUTAGE = 2 * MINUTE
# Even a quick restart gives its time back to a deadline this near.
_IMMINENT = 10 * MINUTE
# A gap longer than any pause or absence is taken for the host's clock going wrong.
_JUMP = 31 * DAY
# After this many steps in a row without a player's orders, a third is not made.
_MOST_IDLE = 2


def due_at(clock: Clock, deadline: float, now: float) -> Clock:
    """The clock, running toward this deadline."""
    schedule = read_schedule(clock.schedule)
    remind_at = deadline - (schedule.warning if schedule else 0)
    return replace(
        clock,
        deadline=deadline,
        remind_at=remind_at if remind_at > now else None,
        set_at=now,
        time_left=None,
        was_due=None,
        called="",
    )


def afresh(clock: Clock) -> Clock:
    """The clock, to be given a full interval when it next runs."""
    return replace(clock, deadline=None, remind_at=None, time_left=None, was_due=None, called="")


async def keep_time(
    transaction: Transaction, game_id: int, now: float, since: float | None = None
) -> Snapshot:
    """Start or stop the clock to suit the game as it now stands. Call it after any change."""
    snapshot = await transaction.games.standing(game_id)
    game, clock = snapshot.game, snapshot.clock
    schedule = read_schedule(clock.schedule)
    if not game.live:
        clock = replace(afresh(clock), paused="", resume_at=None)
    elif game.parked:
        # Time that has been called stays called, for when the step is tried again.
        clock = clock if clock.called else _stopped(clock, now)
    elif (
        game.status == "lobby"
        or game.held
        or clock.paused
        or snapshot.summoned
        or not schedule
        or clock.shut
    ):
        clock = replace(_stopped(clock, now), was_due=None)
    elif snapshot.vacant and not snapshot.parent_id:
        clock = replace(_stopped(clock, now), was_due=clock.deadline or clock.was_due)
    elif clock.was_due and clock.was_due > now:
        clock = due_at(clock, clock.was_due, now)
    elif clock.deadline is None and not clock.called:
        clock = due_at(clock, _deadline(schedule, clock.time_left, since or now), now)
    if clock != snapshot.clock:
        await transaction.clocks.set(game_id, clock)
        await transaction.outbox.revise(game_id, game.step)
    return replace(snapshot, clock=clock)


def _stopped(clock: Clock, now: float) -> Clock:
    if clock.deadline is None:
        return clock
    return replace(afresh(clock), time_left=max(0.0, clock.deadline - now))


def _deadline(schedule: Schedule, time_left: float | None, now: float) -> float:
    if time_left is None:
        return schedule.after(now)
    # Those who look in once a day must not come back from a pause to a missed turn.
    return schedule.not_before(now + max(time_left, min(schedule.interval, DAY)))


async def hold(transaction: Transaction, game_id: int, held: bool, now: float) -> None:
    """While a game is held, players draft and go ready, but nothing is due."""
    if (await transaction.games.standing(game_id)).game.held != held:
        await transaction.games.update(game_id, held=held)
        clock = afresh(await transaction.clocks.of(game_id))
        await transaction.clocks.set(game_id, replace(clock, set_at=now))
        snapshot = await keep_time(transaction, game_id, now)
        await transaction.outbox.revise(game_id, snapshot.game.step)


async def shut(transaction: Transaction, game_id: int, cause: str, now: float) -> None:
    """Stop the clock while players cannot use the game's channel. With no cause, they can again."""
    before = await transaction.clocks.of(game_id)
    if before.shut == cause:
        return
    # Silence is counted from `set_at`.
    await transaction.clocks.set(game_id, replace(before, shut=cause, set_at=now))
    after = await keep_time(transaction, game_id, now)
    await keep_seasons(transaction, now)
    if cause:
        return
    await transaction.outbox.hurry(game_id)
    if after.clock.deadline and before.shut == "unavailable" and before.time_left is not None:
        # As after any other outage, the deadline is put off by just as long.
        await transaction.clocks.set(game_id, due_at(after.clock, now + before.time_left, now))
    elif after.clock.deadline:
        pings = after.to_call(now)
        called = "".join(f" <@{user}>" for user in pings)
        news = f"▶️ Orders can be given again, and the clock runs. {clock_line(after)}{called}"
        await transaction.outbox.add(game_id, "notice", after.game.step, news, pings=pings)


async def moved(transaction: Transaction, game_id: int, now: float) -> None:
    """Whatever shut the game's old channel is left behind."""
    if (clock := await transaction.clocks.of(game_id)).shut:
        await transaction.clocks.set(game_id, replace(clock, shut="", set_at=now))
        await keep_time(transaction, game_id, now)


async def keep_seasons(transaction: Transaction, now: float) -> None:
    """A season's time limit stands still while one of its battles cannot be played."""
    for game_id in await transaction.fixtures.stand_still(now):
        await transaction.outbox.revise(
            game_id, (await transaction.games.standing(game_id)).game.step
        )


async def posted(
    transaction: Transaction, entry: OutboxEntry, first_tried: float, now: float
) -> None:
    """A turn whose post was held up is given time, as after a pause."""
    if now - first_tried <= _IMMINENT or entry.copy > 1:
        return
    snapshot = await transaction.games.snapshot(entry.game_id)
    if snapshot and snapshot.game.step == entry.step and not snapshot.clock.called:
        await transaction.clocks.set(entry.game_id, _stopped(snapshot.clock, now))
        await keep_time(transaction, entry.game_id, now)


async def revive(transaction: Transaction, game_id: int, now: float) -> Snapshot:
    """A player has shown up, so the game is not deserted."""
    clock = await transaction.clocks.of(game_id)
    if clock.paused == "deserted":
        await transaction.clocks.set(game_id, replace(afresh(clock), paused="", idle=0))
    return await keep_time(transaction, game_id, now)


async def beat(transaction: Transaction, now: float, starting: bool) -> None:
    """Note that the bot is up, and give every deadline back the time that it was not."""
    last = float(await transaction.meta.get("heartbeat") or now)
    await transaction.meta.set("heartbeat", repr(now))
    if abs(now - last) > _JUMP:
        log.warning("The clock has jumped by %+.0f days", (now - last) / DAY)
        await transaction.clocks.shift_waits(last, now)
    if last - now > _OUTAGE:
        log.warning("The clock has gone back by %.0f s", last - now)
        # After a small step back, the deadlines that players were shown are kept as shown.
        if last - now > DAY:
            await transaction.clocks.bring_back(last, now, earliest=now + DAY)
            await transaction.fixtures.make_up(now - last)
        await transaction.clocks.forget_future(now)
    outage = now - last > _OUTAGE
    if outage:
        await transaction.fixtures.make_up(now - last)
    if outage or (starting and now > last):
        before = float("inf") if outage else now + _IMMINENT
        if moved := await transaction.clocks.make_up(last, now, before):
            log.info("Extended %d deadlines by an outage of %.0f s", moved, now - last)


async def ring(transaction: Transaction, game_id: int, now: float) -> None:
    """Act on whichever has come: the end of a pause, the deadline or the reminder."""
    snapshot = await transaction.games.snapshot(game_id)
    if snapshot is None:
        return
    game, clock = snapshot.game, snapshot.clock
    if not game.live:
        await keep_time(transaction, game_id, now)
    elif clock.resume_at and clock.resume_at <= now:
        await transaction.clocks.set(game_id, replace(clock, paused="", resume_at=None, set_at=now))
        await keep_time(transaction, game_id, now)
        await transaction.outbox.revise(game_id, game.step)
        await _remind(transaction, snapshot, now)
    elif clock.deadline and clock.deadline <= now:
        await _call_time(transaction, snapshot, now)
    elif clock.remind_at and clock.remind_at <= now:
        await transaction.clocks.set(game_id, replace(clock, remind_at=None))
        await _remind(transaction, snapshot, now)


async def _remind(transaction: Transaction, snapshot: Snapshot, now: float) -> None:
    game, pings = snapshot.game, []
    for user_id in snapshot.to_call(now):
        choice = await transaction.players.reminders(user_id)
        if choice == "dm":
            await transaction.outbox.add(
                game.id, "reminder", game.step, pings=(user_id,), reader_id=user_id
            )
        elif choice == "ping":
            pings.append(user_id)
    if pings:
        await transaction.outbox.add(game.id, "reminder", game.step, pings=pings)


async def _call_time(transaction: Transaction, snapshot: Snapshot, now: float) -> None:
    """The deadline has passed: make the turn due, or pause a game that nobody is playing."""
    game, clock = snapshot.game, snapshot.clock
    post = await transaction.outbox.find(game.id, "step", game.step)
    if post and not post.message_id and await _is_held_up(transaction, post):
        # Nobody misses a turn that they were never told of.
        await transaction.clocks.set(game.id, afresh(clock))
        await keep_time(transaction, game.id, now)
        return
    if not _deserted(snapshot):
        await transaction.clocks.set(game.id, replace(clock, remind_at=None, called="deadline"))
        return
    await transaction.clocks.set(game.id, replace(afresh(clock), paused="deserted"))
    missed = [seat for seat in snapshot.silent if not seat.away(snapshot.step.made_at)]
    await transaction.punctuality.count(snapshot, missed)
    await transaction.outbox.revise(game.id, game.step)
    news = (
        f"⏸️ No orders came for {snapshot.open_turn}, so the {game.noun} is paused. "
        "It goes on as soon as a player gives some, or uses /time resume."
    )
    await transaction.outbox.add(game.id, "notice", game.step, news)


async def _is_held_up(transaction: Transaction, post: OutboxEntry) -> bool:
    """By a failure of its own, or of a post that must go before it."""
    first = await transaction.outbox.next(post.game_id)
    return bool(post.failures or post.flaw or (first and first.failures and not first.message_id))


def _deserted(snapshot: Snapshot) -> bool:
    """Where sides move in turn, those who are not to move are judged by their last chance."""
    # A campaign waits for its battles, so they wait for nobody.
    if snapshot.parent_id or not snapshot.unattended:
        return False
    others = [s for s in snapshot.seats if s.user_id and s.side not in snapshot.step.owes]
    gone = all(seat.misses or seat.away(snapshot.clock.deadline or 0) for seat in others)
    return gone or snapshot.clock.idle >= _MOST_IDLE
