"""A seat changing hands, however that comes about."""

from dataclasses import replace

from bot.referee.campaign.succession import follow
from bot.referee.schedule import read_schedule
from bot.referee.timekeeping import afresh, keep_time, revive
from bot.store.database import Transaction
from bot.store.records import Clock, Draft, Seat, Snapshot
from rules.errors import Refusal
from rules.game import Billing, Side
from rules.words import choose


def read_side(billing: Billing, typed: str) -> Side:
    sides = {side: side for side in billing.sides}
    return choose("side", typed, sides | {name: side for side, name in billing.sides.items()})


def free_seat(snapshot: Snapshot, user_id: int, side: Side | None) -> Seat:
    empty = [seat for seat in snapshot.seats if seat.free and side in (None, seat.side)]
    free = [seat for seat in empty if seat.kept_for in (None, user_id)]
    if not free:
        where = f"on side {side}" if side else f"in this {snapshot.game.noun}"
        why = "is kept for an invited player" if empty else "is taken"
        raise Refusal(f"Every {'free ' * bool(empty)}seat {where} {why}.")

    def seated(seat: Seat) -> int:
        return sum(not each.empty for each in snapshot.seats if each.side == seat.side)

    return min(free, key=lambda seat: (not seat.empty, seat.kept_for is None, seated(seat)))


async def reseat(
    transaction: Transaction,
    snapshot: Snapshot,
    seat: Seat,
    now: float,
    *,
    user_id: int | None = None,
    manager: bool = False,
    computer: bool = False,
) -> Seat:
    """Give a seat to a user, to the computer or to nobody. Its draft stays, but not posted."""
    game = snapshot.game
    new = Seat(seat.number, seat.side, user_id, computer, units=seat.units)
    # The computer writes its own orders.
    draft = Draft() if computer else replace(snapshot.draft(seat), ready=False, excused=False)
    if seat.user_id and game.status == "running":
        await transaction.history.left(snapshot, seat.user_id, seat.side)
    if user_id and game.status == "running":
        sworn = await transaction.games.allegiance(game.id, user_id)
        mastered = await transaction.players.has_mastered(game.id, user_id)
        # A game master must not be able to read secret orders by taking a seat.
        blind = not sworn and (manager or mastered or user_id == game.master_id)
        await transaction.games.swear(game.id, user_id, seat.side, blind)
        if blind or user_id in snapshot.blind:
            draft = Draft()
        await transaction.history.came_back(game.id, user_id)
        if snapshot.units(seat) and not _extended(snapshot.clock, now):
            await transaction.clocks.set(game.id, afresh(snapshot.clock))
    await transaction.games.set_seat(game.id, new)
    await transaction.games.set_draft(game.id, new, draft)
    await transaction.letters.revise(game.id, game.step)
    await transaction.letters.revise_offers(game.id)
    await (revive if user_id else keep_time)(transaction, game.id, now)
    for battle, theirs in await follow(transaction, snapshot, seat, new):
        await reseat(
            transaction, battle, theirs, now, user_id=user_id, manager=manager, computer=computer
        )
    return new


def _extended(clock: Clock, now: float) -> bool:
    """Whether a fresh interval would be less than the turn has."""
    schedule = read_schedule(clock.schedule)
    left = clock.deadline - now if clock.deadline else clock.time_left or 0
    return schedule is not None and left > schedule.interval


async def close(transaction: Transaction, snapshot: Snapshot, user_id: int) -> None:
    """End a game with no result. A player who does so has left it unfinished."""
    game = snapshot.game
    side = await transaction.games.allegiance(game.id, user_id)
    if side and game.status == "running":
        await transaction.history.left(snapshot, user_id, side)
    if game.live:
        await transaction.games.set_status(game.id, "closed")
