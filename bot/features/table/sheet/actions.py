"""What the `/sheet` commands and their buttons do."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from bot.features.table.sheet import replies, saved_sheets
from bot.posts.markup import bold, escape, mention
from bot.posts.post import Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.database import Transaction
from rules.dice.sources import read_faces
from rules.errors import Refusal
from rules.sheets import chores, editing, opening
from rules.sheets.opening import Force
from rules.sheets.sheet import Change, Sheet, all_sheet_rules
from rules.words import choose


class Brought(NamedTuple):
    """As typed: a list, and the name of a saved fleet."""

    ships: str = ""
    fleet: str | None = None

    async def force(self, transaction: Transaction, asker: Asker, side: str) -> Force:
        saved = await transaction.fleets.find(asker.user_id, self.fleet) if self.fleet else None
        return Force(side, self.ships, saved.fleet if saved else None)


async def new(
    referee: Referee,
    asker: Asker,
    game: str | None,
    brought: Sequence[Brought],
    title: str | None,
    options: str,
    invite: int | None,
) -> Post:
    async with referee.store.read() as transaction:
        sides = zip(opening.SIDES, brought, strict=True)
        forces = [await each.force(transaction, asker, side) for side, each in sides]
        if not (game := game or next((each.fleet.game for each in forces if each.fleet), None)):
            raise Refusal("Choose a game, or one of your saved fleets.")
        sheet_rules = choose("game", game, all_sheet_rules())
        edition = await transaction.houses.edition(asker.guild_id, sheet_rules.shelf)
    job = partial(opening.start, sheet_rules.name, edition, options, forces)
    change = await referee.workers.run(job, urgent=True)
    players = list(dict.fromkeys(filter(None, (asker.user_id, invite))))
    name = " ".join((title or "").split()) or sheet_rules.title
    async with referee.store.write() as transaction:
        row = await saved_sheets.begin(
            transaction, asker.guild_id, asker.channel_id, name, change.sheet, players, not invite
        )
    return await replies.drawn(referee, row, notes=[escape(line) for line in change.lines])


async def show(
    referee: Referee,
    asker: Asker,
    sheet_id: int | None = None,
    ship: str | None = None,
    page: int = 0,
) -> Post:
    async with referee.store.read() as transaction:
        row = await saved_sheets.to_read(transaction, asker, sheet_id)
    return await replies.drawn(referee, row, ship, page)


async def add(referee: Referee, asker: Asker, brought: Brought, side: str | None) -> Post:
    async with referee.store.read() as transaction:
        row = await saved_sheets.to_edit(transaction, asker)
        mine = opening.SIDES[row.players[0] != asker.user_id]
        force = await brought.force(transaction, asker, side or mine)
    row, change = await saved_sheets.amend(
        referee, asker, row.id, partial(opening.add, force=force)
    )
    return replies.news(row, replies.told(asker.user_id, change.title, change.lines))


async def join(
    referee: Referee, asker: Asker, sheet_id: int | None = None, brought: Brought | None = None
) -> Post:
    async with referee.store.write() as transaction:
        row = await saved_sheets.join(transaction, asker, sheet_id)
    news = [f"{mention(asker.user_id)} joins."]
    if not brought or not any(brought):
        return replies.news(row, news)
    try:
        return (await add(referee, asker, brought, None)).under(news[0])
    except Refusal as refusal:
        raise Refusal(
            f"You have joined, but nothing is added (see /sheet add). {refusal}"
        ) from None


async def invite(referee: Referee, asker: Asker, player: int) -> Post:
    async with referee.store.write() as transaction:
        row = await saved_sheets.invite(transaction, asker, player)
    return replies.news(row, [f"{mention(player)} can now mark this sheet."])


async def leave(referee: Referee, asker: Asker, player: int) -> Post:
    async with referee.store.write() as transaction:
        await saved_sheets.leave(transaction, asker, player)
    return Post(f"{mention(player)} has left the sheet. Add another player with /sheet invite.")


async def end_turn(
    referee: Referee,
    asker: Asker,
    sheet_id: int | None = None,
    turn: int | None = None,
    dice: str | None = None,
) -> Post:
    job = partial(editing.end_turn, turn=turn, faces=None if dice is None else read_faces(dice))
    row, change = await saved_sheets.amend(referee, asker, sheet_id, job)
    news = replies.told(asker.user_id, change.title, change.lines or ["No timer or roll was due."])
    return replies.news(row, news)


async def undo(
    referee: Referee, asker: Asker, sheet_id: int | None = None, revision: int | None = None
) -> Post:
    row, title = await saved_sheets.undo(referee, asker, sheet_id, revision)
    return replies.news(row, replies.told(asker.user_id, "Undone", [title]))


async def correct(
    referee: Referee,
    asker: Asker,
    ship: str,
    text: str,
    sheet_id: int | None = None,
    seen: str | None = None,
) -> Post:
    job = partial(editing.correct, typed=ship, text=text, seen=seen)
    return await _mark(referee, asker, sheet_id, job)


async def ask_chore(referee: Referee, asker: Asker, sheet_id: int, kind: str, code: str) -> Post:
    async with referee.store.read() as transaction:
        row = await saved_sheets.to_edit(transaction, asker, sheet_id)
    return await referee.workers.run(partial(replies.asking, row, kind, code), urgent=True)


async def do_chore(
    referee: Referee, asker: Asker, sheet_id: int, kind: str, code: str, answer: str
) -> Post:
    job = partial(chores.do, kind=kind, code=code, answer=answer)
    return await _mark(referee, asker, sheet_id, job)


async def _mark(
    referee: Referee, asker: Asker, sheet_id: int | None, job: Callable[[Sheet], Change]
) -> Post:
    async with referee.store.read() as transaction:
        before = await saved_sheets.to_edit(transaction, asker, sheet_id)
    row, change = await saved_sheets.amend(referee, asker, before.id, job)
    arisen = await referee.workers.run(partial(replies.arising, before, row.sheet), urgent=True)
    return replies.news(row, replies.told(asker.user_id, change.title, change.lines), arisen)


async def history(referee: Referee, asker: Asker) -> Post:
    async with referee.store.read() as transaction:
        row = await saved_sheets.to_read(transaction, asker)
        return replies.history(row, await transaction.sheets.history(row.id))


async def close(referee: Referee, asker: Asker, oldest: bool) -> Post:
    async with referee.store.write() as transaction:
        row = await saved_sheets.close(transaction, asker, oldest)
    if row.channel_id != asker.channel_id:
        return Post(f"Closed your oldest sheet, {escape(row.title)}.")
    return replies.news(row, [f"{mention(asker.user_id)} closed {bold(row.title)}."])


async def reopen(referee: Referee, asker: Asker, sheet_id: int) -> Post:
    async with referee.store.write() as transaction:
        row = await saved_sheets.reopen(transaction, asker, sheet_id)
    return replies.news(row, [f"{mention(asker.user_id)} reopened {bold(row.title)}."])
