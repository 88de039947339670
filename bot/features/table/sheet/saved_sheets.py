"""Check who may read or change a channel's damage sheet, and save changes without losing any."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.database import Transaction
from bot.store.tables.sheets import SheetRow
from rules.errors import Refusal
from rules.sheets.sheet import Change, Sheet

MOST_PLAYERS = 12
# Open sheets that one user has begun.
MOST_OPEN = 25


class Moved(Refusal):
    """The sheet changed while a change to it was being worked out."""


async def to_read(transaction: Transaction, asker: Asker, sheet_id: int | None = None) -> SheetRow:
    sheets = transaction.sheets
    row = await (sheets.get(sheet_id) if sheet_id else sheets.in_channel(asker.channel_id))
    if row is None or row.channel_id != asker.channel_id:
        gone = "That sheet is gone." if sheet_id else "There is no damage sheet in this channel."
        raise Refusal(f"{gone} Start one with /sheet new.")
    return row


async def _live(transaction: Transaction, asker: Asker, sheet_id: int | None) -> SheetRow:
    row = await to_read(transaction, asker, sheet_id)
    if not row.live:
        raise Refusal("That sheet is closed. Start another with /sheet new.")
    return row


async def to_edit(transaction: Transaction, asker: Asker, sheet_id: int | None = None) -> SheetRow:
    row = await _live(transaction, asker, sheet_id)
    if asker.user_id not in row.players:
        how = "Use /sheet join" if row.free_seat else "Ask one of them to /sheet invite you"
        raise Refusal(f"Only its players can change this sheet. {how}.")
    return row


async def begin(
    transaction: Transaction,
    guild_id: int,
    channel_id: int,
    title: str,
    sheet: Sheet,
    players: Sequence[int],
    free_seat: bool = False,
) -> SheetRow:
    sheets = transaction.sheets
    await _require_room(transaction, channel_id, players[0])
    sheet_id = await sheets.add(guild_id, channel_id, players[0], title, sheet, free_seat)
    for player in players:
        await sheets.seat(sheet_id, player)
    return await to_read(transaction, Asker(guild_id, channel_id, players[0]), sheet_id)


async def _require_room(transaction: Transaction, channel_id: int, maker: int) -> None:
    if await transaction.sheets.in_channel(channel_id):
        raise Refusal("This channel has a sheet open. End it with /sheet close, or use a thread.")
    if len(await transaction.sheets.open_of(maker)) >= MOST_OPEN:
        raise Refusal(
            f"One player may have begun {MOST_OPEN} open sheets. "
            "Close one where it is, or use /sheet close oldest: True from anywhere."
        )


async def save(transaction: Transaction, asker: Asker, row: SheetRow, change: Change) -> SheetRow:
    now = await to_edit(transaction, asker, row.id)
    if now.revision != row.revision:
        raise Moved("The sheet changed just then. Try that again.")
    if change.sheet == now.sheet:
        return now
    return await transaction.sheets.write(now, change.sheet, change.title)


async def amend(
    referee: Referee, asker: Asker, sheet_id: int | None, job: Callable[[Sheet], Change]
) -> tuple[SheetRow, Change]:
    """The job runs outside any lock, and again if somebody else's change got there first."""
    while True:
        async with referee.store.read() as transaction:
            row = await to_edit(transaction, asker, sheet_id)
        sheet_id = row.id
        change = await referee.workers.run(partial(job, row.sheet), urgent=True)
        try:
            async with referee.store.write() as transaction:
                return await save(transaction, asker, row, change), change
        except Moved:
            continue


async def undo(
    referee: Referee, asker: Asker, sheet_id: int | None, revision: int | None
) -> tuple[SheetRow, str]:
    """A button names the change that it takes back, so that two presses undo only one."""
    async with referee.store.write() as transaction:
        row = await to_edit(transaction, asker, sheet_id)
        history = await transaction.sheets.history(row.id)
        if revision is not None and revision not in (each.revision for each in history):
            raise Refusal("That has been undone already, or is too old to undo.")
        if not history:
            raise Refusal("There is nothing to undo.")
        if revision not in (None, row.latest):
            raise Refusal(f"A later change must go first, with /sheet undo: {history[0].title}")
        title = await transaction.sheets.undo(row)
        return await to_read(transaction, asker, row.id), title


async def join(transaction: Transaction, asker: Asker, sheet_id: int | None) -> SheetRow:
    row = await _live(transaction, asker, sheet_id)
    if asker.user_id in row.players:
        raise Refusal("You are already a player of this sheet.")
    if not row.free_seat:
        raise Refusal("This sheet has its players. Ask one of them to /sheet invite you.")
    return await _seat(transaction, asker, row, asker.user_id)


async def invite(transaction: Transaction, asker: Asker, user_id: int) -> SheetRow:
    row = await to_edit(transaction, asker)
    if user_id in row.players:
        raise Refusal("They are already a player of this sheet.")
    return await _seat(transaction, asker, row, user_id)


async def _seat(transaction: Transaction, asker: Asker, row: SheetRow, user_id: int) -> SheetRow:
    if len(row.players) >= MOST_PLAYERS:
        raise Refusal(f"A sheet may have {MOST_PLAYERS} players.")
    await transaction.sheets.seat(row.id, user_id)
    await transaction.sheets.offer_seat(row.id, False)
    return await to_read(transaction, asker, row.id)


async def leave(transaction: Transaction, asker: Asker, user_id: int) -> SheetRow:
    """Its maker can also put off somebody who joined unasked."""
    row = await to_edit(transaction, asker)
    if user_id != asker.user_id and asker.user_id != row.user_id:
        raise Refusal("Only the player who began this sheet can remove another.")
    if user_id not in row.players:
        raise Refusal("They are not a player of this sheet.")
    if row.players == (user_id,):
        raise Refusal("You are its only player. End it with /sheet close.")
    await _require_unofficial(transaction, row)
    await transaction.sheets.unseat(row.id, user_id)
    return await to_read(transaction, asker, row.id)


async def close(transaction: Transaction, asker: Asker, oldest: bool = False) -> SheetRow:
    """A server's managers can close any sheet, so that a forgotten one cannot hold a channel."""
    if oldest:
        if not (row := await transaction.sheets.oldest_of(asker.user_id)):
            raise Refusal("No sheet that you began is open.")
    else:
        row = await (_live if asker.manager else to_edit)(transaction, asker, None)
    await _require_unofficial(transaction, row)
    await transaction.sheets.close(row.id)
    return await transaction.sheets.get(row.id) or row


async def _require_unofficial(transaction: Transaction, row: SheetRow) -> None:
    """Both sides must be able to mend a sheet that a parent will take a battle's result from."""
    if noun := await transaction.fixtures.awaits_sheet(row.id):
        raise Refusal(
            f"That sheet is of a {noun}'s battle, and stays open to all its players until "
            f"/{noun} result, or /{noun} table off: True."
        )


async def reopen(transaction: Transaction, asker: Asker, sheet_id: int) -> SheetRow:
    row = await to_read(transaction, asker, sheet_id)
    if asker.user_id not in row.players:
        raise Refusal("Only its players can reopen this sheet.")
    await _require_room(transaction, row.channel_id, row.user_id)
    await transaction.sheets.reopen(row.id)
    await transaction.ladder.drop_claim(row.id)
    return await to_read(transaction, asker, row.id)
