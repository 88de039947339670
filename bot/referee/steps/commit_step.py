"""Store a resolved step, and update the seats, the clock and the outbox to suit it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.referee.clock.deadlines import afresh, keep_time
from bot.referee.clock.schedule import MINUTE
from bot.referee.jobs import SeatOrders
from bot.referee.steps import quiet_turns
from bot.referee.wording import COVERS, altered, sitters
from bot.store.database import Transaction
from bot.store.records import MOST_MISSES, Cover, Seat, Snapshot, Step

# A turn resolved this soon after its deadline is timed from it, or 21:00 would skip a day.
_PUNCTUAL = 10 * MINUTE


def seat_orders(snapshot: Snapshot) -> list[SeatOrders]:
    def orders(seat: Seat) -> str | None:
        draft = snapshot.draft(seat)
        if draft.text or draft.ready or draft.excused:
            return draft.text
        return None if seat.computer or _cover(snapshot, seat) == "computer" else ""

    return [
        SeatOrders(seat.side, snapshot.units(seat), orders(seat), seat.level)
        for seat in snapshot.owing
    ]


def _cover(snapshot: Snapshot, seat: Seat) -> Cover:
    if seat.empty:
        return "computer"
    return (_excused(snapshot, seat) and seat.cover) or snapshot.clock.silence


def _excused(snapshot: Snapshot, seat: Seat) -> bool:
    """An absence covers every turn that opened during it."""
    return seat.away(snapshot.step.made_at)


def deal(seats: Sequence[Seat], units: Mapping[str, list[str]]) -> tuple[Seat, ...]:
    """Share each side's units among its seats, neighbours together, if there are enough."""
    dealt = []
    for seat in seats:
        team, all_units = [each for each in seats if each.side == seat.side], units[seat.side]
        place = team.index(seat)
        first, last = (-(-len(all_units) * n // len(team)) for n in (place, place + 1))
        shared = 1 < len(team) <= len(all_units) and seat.units is None
        dealt.append(replace(seat, units=tuple(all_units[first:last])) if shared else seat)
    return tuple(dealt)


async def commit(
    transaction: Transaction,
    snapshot: Snapshot,
    step: Step,
    seats: Sequence[Seat],
    lull: quiet_turns.Lull,
    now: float,
    on_misses: str = "",
) -> None:
    game, clock, outbox = snapshot.game, snapshot.clock, transaction.outbox
    silent = snapshot.silent if step.kind == "orders" else []
    late = clock.called == "deadline"
    missed = [seat for seat in silent if late and not _excused(snapshot, seat)]
    if step.kind == "orders":
        await transaction.punctuality.count(snapshot, missed)
    # An offer to concede is made in one position, and does not outlive it.
    after = [replace(seat, concedes=False, misses=seat.misses + (seat in missed)) for seat in seats]
    await transaction.games.add_step(game.id, replace(step, made_at=now))
    await transaction.games.set_status(game.id, "ended" if step.result else "running")
    await transaction.games.set_seats(game.id, after)
    await transaction.games.unblind(game.id)
    await transaction.players.drop_kept_drafts(game.id)
    if step.kind == "concession":
        await transaction.history.spare_ousted(game.id)
    if not game.altered and (meddler := await transaction.players.seated_meddler(game.id)):
        await transaction.games.update(game.id, altered=True)
        news = f"⚖️ <@{meddler}> now plays in what they changed as umpire. {altered(game.noun)}"
        await outbox.add(game.id, "notice", game.step, news)
    for seat in seats if game.status == "lobby" else ():
        if seat.user_id:
            await transaction.games.swear(game.id, seat.user_id, seat.side)
    attended = any(seat.user_id for seat in snapshot.owing) and not snapshot.unattended
    idle = 0 if attended else clock.idle + snapshot.unattended
    paused = "" if clock.paused == "deserted" else clock.paused
    await transaction.clocks.set(game.id, replace(afresh(clock), idle=idle, paused=paused))
    punctual = late and clock.deadline and now - clock.deadline < _PUNCTUAL
    await keep_time(transaction, game.id, now, clock.deadline if punctual else None)
    await outbox.revise(game.id, game.step)
    if silent:
        await outbox.add(game.id, "notice", game.step, _silence(snapshot, silent, on_misses))
    await quiet_turns.post(transaction, snapshot, step, lull, now)
    for before, seat in zip(seats, after, strict=True):
        if seat.offered and not (before.offered or step.result or snapshot.parent_id):
            await outbox.add(game.id, "offer", step.number, str(seat.number))


def _silence(snapshot: Snapshot, silent: Sequence[Seat], on_misses: str) -> str:
    lines = []
    for cover, fate in COVERS.items():
        if seats := [seat for seat in silent if _cover(snapshot, seat) == cover]:
            fate = "start as shown" if snapshot.deploying and cover == "standing" else fate
            lines.append(f"No orders came from {sitters(seats)}, whose ships {fate}.")
    if on_misses:
        lines.append(f"After {MOST_MISSES} misses in a row, {on_misses}.")
    return f"⏰ Time is up for {snapshot.open_turn}. {' '.join(lines)}"
