"""Carrying out a request at the table, and keeping the slip that its controls will need."""

from functools import partial

from bot.posts import resolutions, table
from bot.posts.post import Post
from bot.posts.rulebook import game_here
from bot.posts.slips import Slot
from bot.posts.table import Move, Progress
from bot.referee.asking import Asker
from bot.referee.referee import Referee
from bot.store.slips import Slip, new_token
from rules.tabletop.request import Offer, Request

_NO_MOVE = Move()


async def games_here(referee: Referee, asker: Asker) -> tuple[str, ...]:
    """The beginnings of the names of the procedures that this channel most likely means."""
    game = await game_here(referee, asker)
    return (f"{game}.",) if game else ()


async def begin(
    referee: Referee,
    asker: Asker,
    request: Request,
    private: bool,
    move: Move = _NO_MOVE,
    spent: Slip | None = None,
) -> Post:
    """A new message. `spent` is the slip that led to it, as it will be if this succeeds."""
    slot = Slot(new_token(), asker.user_id, private)
    return await _carry_out(referee, asker, request, slot, move, "", spent, is_new=True)


async def carry_on(
    referee: Referee,
    asker: Asker,
    request: Request,
    slot: Slot,
    move: Move = _NO_MOVE,
    pick: str = "",
) -> Post:
    """The next state of a message that is already there."""
    return await _carry_out(referee, asker, request, slot, move, pick, None, is_new=False)


async def end(referee: Referee, asker: Asker, spent: Slip, offer: Offer) -> Post:
    """Take up a follow-on that rolls nothing."""
    async with referee.store.write() as transaction:
        await transaction.slips.update(spent)
    return resolutions.ended(spent.request.but(cause=offer.label), offer.words, asker.user_id)


async def _carry_out(
    referee: Referee,
    asker: Asker,
    request: Request,
    slot: Slot,
    move: Move,
    pick: str,
    spent: Slip | None,
    is_new: bool,
) -> Post:
    progress = await _progress(referee, asker, request, slot, move, pick)
    slip = Slip(slot.token, slot.user_id, progress.request)
    async with referee.store.write() as transaction:
        if spent:
            await transaction.slips.update(spent)
        if is_new:
            await transaction.slips.add(slip, asker.guild_id, asker.channel_id)
        else:
            await transaction.slips.update(slip)
    return progress.post


async def _progress(
    referee: Referee, asker: Asker, request: Request, slot: Slot, move: Move, pick: str
) -> Progress:
    run = partial(referee.workers.run, urgent=True)
    if request.notation:
        return await run(partial(table.of_notation, request, slot))
    if not request.what:
        here = await games_here(referee, asker)
        request, post = await run(partial(table.identify, request, here, slot, pick))
        if not request.what:
            return Progress(request, post)
    async with referee.store.read() as transaction:
        edition = await transaction.houses.edition(asker.guild_id, request.game)
    return await run(partial(table.advance, request, edition, slot, move))
