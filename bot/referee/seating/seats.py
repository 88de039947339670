"""Give a seat to a player, to the computer or to nobody, however that comes about."""

from dataclasses import replace
from functools import partial

from bot.referee.clock.deadlines import afresh, keep_time, revive
from bot.referee.clock.schedule import read_schedule
from bot.referee.referee import Referee
from bot.store.database import Transaction
from bot.store.records import Clock, Draft, Seat, Snapshot
from bot.store.tables.history import Parting
from rules.errors import Refusal
from rules.game import LobbySummary, Side
from rules.words import choose


def read_side(summary: LobbySummary, typed: str) -> Side:
    sides = {side: side for side in summary.sides}
    return choose("side", typed, sides | {name: side for side, name in summary.sides.items()})


def free_seat(snapshot: Snapshot, user_id: int, side: Side | None) -> Seat:
    seats = [seat for seat in snapshot.seats if side in (None, seat.side)]
    for seat in sorted(seats, key=lambda seat: seat.kept_for != user_id):
        # In a campaign's battle it is as much the faction's as the player's.
        if seat.computer and seat.kept_for and (seat.kept_for == user_id or snapshot.parent_id):
            return seat
    empty = [seat for seat in seats if seat.free]
    free = [seat for seat in empty if seat.kept_for in (None, user_id)]
    if not free:
        where = f"on side {side}" if side else f"in this {snapshot.game.noun}"
        if empty:
            raise Refusal(f"Every free seat {where} is kept for an invited player.")
        raise Refusal(f"Every seat {where} is taken.")

    def seated(seat: Seat) -> int:
        return sum(not each.empty for each in snapshot.seats if each.side == seat.side)

    return min(free, key=lambda seat: (not seat.empty, seat.kept_for is None, seated(seat)))


async def reseat(
    referee: Referee,
    transaction: Transaction,
    snapshot: Snapshot,
    seat: Seat,
    *,
    user_id: int | None = None,
    manager: bool = False,
    computer: bool = False,
    how: Parting = "left",
    placed: bool = False,
) -> Seat:
    """Give a seat to a user, to the computer or to nobody. Its draft stays, but not posted.

    `how` is how its present player comes to lose it. A user who is `placed` did not ask for it.
    """
    game, running, now = snapshot.game, snapshot.game.status == "running", referee.clock()
    new = Seat(seat.number, seat.side, user_id, computer, units=seat.units, untried=placed)
    if computer and not running and not snapshot.parent_id:
        new = replace(new, level=game.level)
    # The computer writes its own orders, and a silent player has not chosen who reads theirs.
    draft = replace(snapshot.draft(seat).withdrawn(), excused=False, woken="")
    draft = Draft() if computer or how == "ousted" else draft
    if seat.user_id and running:
        parting: Parting = "removed" if how == "ousted" and seat.summoned_at else how
        await transaction.history.left(snapshot, seat, parting)
        await transaction.players.keep_draft(snapshot, seat)
        if computer and how == "ousted":
            new = replace(new, kept_for=seat.user_id)
    if user_id and running:
        returns = await transaction.history.times_left(game.id, user_id) is not None
        draft = await _admit(transaction, snapshot, new, user_id, manager, draft)
        if returns and (draft.ready or not placed):
            await transaction.history.came_back(game.id, user_id)
            new = replace(new, untried=False)
        else:
            new = replace(new, untried=True)
        # Or a seat passed from friend to friend would put the deadline off for ever.
        fresh = not returns and await transaction.players.count_holders(game.id, seat) <= 1
        await transaction.clocks.set(game.id, _clock_for(snapshot, seat, fresh, now))
    await transaction.games.set_seat(game.id, new)
    await transaction.games.set_draft(game.id, new, draft)
    await transaction.outbox.revise(game.id, game.step)
    await transaction.outbox.revise_offers(game.id)
    await (revive if user_id else keep_time)(transaction, game.id, now)
    following = await referee.hooks_of(snapshot).seat_changed(transaction, snapshot, seat, new)
    for battle, theirs in following:
        to = partial(reseat, referee, transaction, battle, theirs, how=how, placed=placed)
        await to(user_id=user_id, manager=manager, computer=computer)
    return new


async def _admit(
    transaction: Transaction,
    snapshot: Snapshot,
    seat: Seat,
    user_id: int,
    manager: bool,
    draft: Draft,
) -> Draft:
    """Bind a user to the seat's side. Returns the draft that they start with."""
    game = snapshot.game
    sworn = await transaction.games.allegiance(game.id, user_id)
    mastered = await transaction.players.has_mastered(game.id, user_id)
    # A game master must not be able to read secret orders by taking a seat.
    blind = not sworn and (manager or mastered or user_id == game.master_id)
    await transaction.games.swear(game.id, user_id, seat.side, blind)
    draft = Draft() if blind or user_id in snapshot.blind else draft
    own = await transaction.players.kept_draft(snapshot, seat, user_id)
    if own.text or own.ready:
        return own
    return replace(own, text=draft.text) if own.given else draft


def _clock_for(snapshot: Snapshot, seat: Seat, fresh: bool, now: float) -> Clock:
    """A newcomer has a full interval. For a player who comes back, the deadline stands."""
    clock = snapshot.clock
    if fresh and snapshot.units(seat):
        clock = clock if clock.schedule else replace(clock, set_at=now)
        return replace(clock, was_due=None) if _extended(clock, now) else afresh(clock)
    if clock.was_due and clock.was_due <= now and snapshot.waiting == [seat]:
        # It passed while the seat was empty. Only the others would deserve a day's notice.
        return replace(clock, was_due=now + (clock.time_left or 0))
    return clock


def _extended(clock: Clock, now: float) -> bool:
    """Whether a fresh interval would be less than the turn has."""
    schedule = read_schedule(clock.schedule)
    left = clock.deadline - now if clock.deadline else clock.time_left or 0
    return schedule is not None and left > schedule.interval


async def show_up(transaction: Transaction, snapshot: Snapshot, seat: Seat) -> Seat:
    """A player has given orders, or given up: the seat is theirs, and so is the result."""
    if snapshot.parent_id:
        # A faction in battle can give no orders in the campaign, so this must keep its seat there.
        parent = await transaction.games.standing(snapshot.parent_id)
        if theirs := parent.seat_of(seat.user_id or 0):
            await show_up(transaction, parent, theirs)
    if not (seat.misses or seat.untried):
        return seat
    seat, game = replace(seat, misses=0, untried=False), snapshot.game
    await transaction.games.set_seat(game.id, seat)
    await transaction.history.came_back(game.id, seat.user_id or 0)
    await transaction.outbox.revise_offers(game.id)
    return seat


async def close(transaction: Transaction, snapshot: Snapshot, user_id: int | None) -> None:
    """End a game with no result. A player who does so unagreed has left it unfinished."""
    game = snapshot.game
    side = await transaction.games.allegiance(game.id, user_id) if user_id else None
    if side and game.status == "running":
        await transaction.history.left(snapshot, Seat(0, side, user_id))
    if game.live:
        await transaction.games.set_status(game.id, "closed")
