"""A player's own arrangements: being away, and being reminded."""

from dataclasses import replace

from bot.referee.asker import Asker, find_player
from bot.referee.clock.deadlines import keep_time
from bot.referee.clock.schedule import read_length
from bot.referee.referee import Referee
from bot.referee.wording import COVERS, clock_line, when
from bot.store.database import Transaction
from bot.store.records import Cover, Seat, Snapshot
from bot.store.tables.players import Reminders
from rules.errors import Refusal


async def go_away(referee: Referee, asker: Asker, length: str, cover: Cover | None) -> str:
    """Turns still wait for their deadline, so that nobody is beaten in an afternoon."""
    until = referee.clock() + read_length(length)
    async with referee.store.write() as transaction:
        snapshot, seat = await find_player(transaction, asker)
        then = f"At each deadline their ships {COVERS[cover or snapshot.clock.silence]}."
        if not snapshot.clock.schedule:
            then = f"There is no deadline, so the {snapshot.game.noun} waits for them."
        news = f"🧳 <@{asker.user_id}> is away, and back {when(until)}. {then}"
        await _tell(transaction, snapshot, replace(seat, away_until=until, cover=cover), news)
    referee.changed(snapshot.game.id)
    return news


async def come_back(referee: Referee, asker: Asker) -> None:
    async with referee.store.write() as transaction:
        snapshot, seat = await find_player(transaction, asker)
        if not seat.away(referee.clock()):
            raise Refusal("You are not marked as away.")
        back = replace(seat, away_until=None, cover=None)
        await _tell(transaction, snapshot, back, f"🧳 <@{asker.user_id}> is back.")
    referee.changed(snapshot.game.id)


async def arrive(referee: Referee, asker: Asker) -> None:
    """Any command or button in a channel shows that its user can open it."""
    async with referee.store.read() as transaction:
        game_id = await transaction.players.summons(asker.user_id, asker.channel_id)
    if game_id is None:
        return
    async with referee.store.write() as transaction:
        before = await transaction.games.standing(game_id)
        if seat := before.seat_of(asker.user_id):
            await transaction.games.set_seat(game_id, replace(seat, summoned_at=None))
        if not before.clock.schedule:
            await transaction.clocks.set(game_id, replace(before.clock, set_at=referee.clock()))
        after = await keep_time(transaction, game_id, referee.clock())
        await transaction.outbox.revise(game_id, after.game.step)
        if after.clock.deadline and not before.clock.deadline:
            news = f"<@{asker.user_id}> is here, and the clock runs again. {clock_line(after)}"
            await transaction.outbox.add(game_id, "notice", after.game.step, news)
    referee.changed(game_id)


async def _tell(transaction: Transaction, snapshot: Snapshot, seat: Seat, news: str) -> None:
    game = snapshot.game
    await transaction.games.set_seat(game.id, seat)
    await transaction.outbox.revise(game.id, game.step)
    await transaction.outbox.add(game.id, "notice", game.step, news)


async def choose_reminders(referee: Referee, asker: Asker, choice: Reminders | None) -> Reminders:
    async with referee.store.write() as transaction:
        if choice:
            await transaction.players.set_reminders(asker.user_id, choice)
        return await transaction.players.reminders(asker.user_id)
