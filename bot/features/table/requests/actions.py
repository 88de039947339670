"""Carry out a request to roll, and save it for the controls under the result."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.features.table.attack import actions as attack_actions
from bot.features.table.requests import progress
from bot.features.table.requests.progress import Move, Progress
from bot.features.table.requests.routes import RollMessage
from bot.features.table.resolve import replies as resolve_replies
from bot.features.table.sheet import saved_sheets
from bot.features.table.sheet.replies import arising, buttons_after
from bot.posts.post import Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.database import Transaction
from bot.store.tables.saved_rolls import SavedRoll, new_token
from bot.store.tables.sheets import SheetRow
from rules.errors import Refusal
from rules.tabletop import hints
from rules.tabletop.request import Offer, Request

Keep = Callable[[Transaction, SavedRoll], Awaitable[None]]
NO_MOVE = Move()


async def games_here(referee: Referee, asker: Asker) -> tuple[str, ...]:
    """The beginnings of the names of the procedures that this channel most likely means."""
    async with referee.store.read() as transaction:
        row = await transaction.sheets.in_channel(asker.channel_id)
    if row:
        return row.sheet.prefixes
    game = await referee.game_here(asker)
    return (f"{game}.",) if game else ()


async def typed(referee: Referee, asker: Asker, request: Request, private: bool) -> Post:
    """A new message for a rule's name and inputs, or for a sentence about the sheet's ships."""
    async with referee.store.read() as transaction:
        row = await transaction.sheets.in_channel(asker.channel_id)
        if not row and hints.is_sentence(request.typed):
            await saved_sheets.to_read(transaction, asker)
    if row:
        job = partial(progress.of_sentence, request, row, asker.user_id)
        request = await referee.workers.run(job, urgent=True)
    if request.actor and not request.target and not request.attack:
        raise Refusal("An actor needs a target. For a roll about one ship, make her the target.")
    return await begin(referee, asker, request, private)


async def begin(
    referee: Referee,
    asker: Asker,
    request: Request,
    private: bool,
    move: Move = NO_MOVE,
    spent: SavedRoll | None = None,
) -> Post:
    """A new message. `spent` is the saved roll that led to it, as it will be if this succeeds."""

    async def keep(transaction: Transaction, saved_roll: SavedRoll) -> None:
        if spent:
            await transaction.saved_rolls.update(spent)
        await transaction.saved_rolls.add(saved_roll, asker.guild_id, asker.channel_id)

    if request.kind == "roll" and private and (request.target or request.attack):
        raise Refusal("A roll that marks the sheet cannot be private: both players rely on it.")
    if request.kind == "roll" and request.attack and request.sheet:
        return await attack_actions.said(referee, asker, request.sheet, request.attack)
    message = RollMessage(new_token(), asker.user_id, private)
    return await _carry_out(referee, asker, request, message, move, keep)


async def carry_on(
    referee: Referee, asker: Asker, request: Request, message: RollMessage, move: Move
) -> Post:
    """The next state of a message that is already there."""

    async def keep(transaction: Transaction, saved_roll: SavedRoll) -> None:
        await transaction.saved_rolls.update(saved_roll)

    return await _carry_out(referee, asker, request, message, move, keep)


async def end(referee: Referee, asker: Asker, spent: SavedRoll, offer: Offer) -> Post:
    """Take up a follow-on that rolls nothing."""
    async with referee.store.write() as transaction:
        if spent.request.sheet:
            await saved_sheets.to_edit(transaction, asker, spent.request.sheet)
        await transaction.saved_rolls.update(spent)
    return resolve_replies.ended(spent.request.but(cause=offer.label), offer.words, asker.user_id)


async def _carry_out(
    referee: Referee, asker: Asker, request: Request, message: RollMessage, move: Move, keep: Keep
) -> Post:
    """The saved roll and the sheet change in one transaction, so a press is applied only once."""
    marks = request.kind == "roll"
    while True:
        row = None
        if request.target or request.attack:
            async with referee.store.read() as transaction:
                reach = saved_sheets.to_edit if marks else saved_sheets.to_read
                row = await reach(transaction, asker, request.sheet)
            request = request.but(sheet=row.id)
        after, post, change = await _progress(referee, asker, request, row, message, move)
        if row and change:
            arisen = await referee.workers.run(partial(arising, row, change.sheet), urgent=True)
            post = replace(post, rows=(*post.rows, arisen))
        # If another change got to the sheet first, nobody has seen these dice: roll afresh.
        with suppress(saved_sheets.Moved):
            async with referee.store.write() as transaction:
                await keep(transaction, SavedRoll(message.token, message.user_id, after))
                if row and change and change.sheet != row.sheet:
                    row = await saved_sheets.save(transaction, asker, row, change)
                    post = replace(post, rows=(*post.rows, buttons_after(row)))
            return post


async def _progress(
    referee: Referee,
    asker: Asker,
    request: Request,
    row: SheetRow | None,
    message: RollMessage,
    move: Move,
) -> Progress:
    run = partial(referee.workers.run, urgent=True)
    if request.notation:
        return await run(partial(progress.of_notation, request, message))
    if request.attack and row:
        return await run(partial(progress.of_attack, request, request.attack, row.sheet, message))
    if not request.what:
        here = await games_here(referee, asker)
        found = await run(partial(progress.identify, request, here, message, move.which))
        if not (request := found.request).what:
            return found
    async with referee.store.read() as transaction:
        edition = await transaction.houses.edition(asker.guild_id, request.game)
    sheet = row.sheet if row else None
    return await run(partial(progress.advance, request, edition, sheet, message, move))
