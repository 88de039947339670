"""Carry out a press on the attack panel, and store the panel with any change to the sheet."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from bot.features.table.attack import presses
from bot.features.table.attack.presses import Press
from bot.features.table.requests.routes import RollMessage
from bot.features.table.sheet import saved_sheets
from bot.features.table.sheet.replies import buttons_after
from bot.posts.post import Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.tables.saved_rolls import SavedRoll, new_token
from rules.sheets.attack_panel import Panel
from rules.sheets.attacks import Attack
from rules.tabletop.request import Request

# One player's presses are taken one at a time, so that a double tap rolls once.
_LOCKS: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def press(referee: Referee, asker: Asker, sheet_id: int, press: Press) -> Post:
    token = f"panel-{sheet_id}-{asker.user_id}"
    async with _LOCKS.setdefault(token, asyncio.Lock()):
        while True:
            # If another change got to the sheet first, nobody has seen these dice: roll afresh.
            with suppress(saved_sheets.Moved):
                return await _try(referee, asker, sheet_id, token, press)


async def said(referee: Referee, asker: Asker, sheet_id: int, attack: Attack) -> Post:
    """A typed attack's public result, or else the private panel, which asks what is lacking."""
    post = await press(referee, asker, sheet_id, Press("said", [], [], attack))
    return post.announces if post.announces and not attack.then else replace(post, private=True)


async def _try(referee: Referee, asker: Asker, sheet_id: int, token: str, press: Press) -> Post:
    async with referee.store.read() as transaction:
        row = await saved_sheets.to_edit(transaction, asker, sheet_id)
        saved = await transaction.saved_rolls.get(token, asker.channel_id)
    # A panel that has been cleared away with the old rolls only forgets its last choices.
    panel = (saved and saved.request.panel) or Panel()
    message = RollMessage(new_token(), asker.user_id, private=False)
    job = partial(presses.answer, row, panel, press, message)
    panel, post, result = await referee.workers.run(job, urgent=True)
    place = asker.guild_id, asker.channel_id
    async with referee.store.write() as transaction:
        rolls = transaction.saved_rolls
        # A sentence that rolls at once shows no new panel, so the one on the screen must stay good.
        if not (press.said and result) or press.said.then:
            await rolls.put(SavedRoll(token, asker.user_id, Request(panel=panel)), *place)
        if result is None:
            return post
        await rolls.add(SavedRoll(message.token, asker.user_id, result.request), *place)
        # Undo must never take back an earlier change, under a result that marked nothing.
        marks = result.change.sheet != row.sheet
        row = await saved_sheets.save(transaction, asker, row, result.change)
    buttons = buttons_after(row if marks else replace(row, latest=0))
    return replace(post, announces=replace(result.post, rows=(*result.post.rows, buttons)))
