"""The work behind `/fleet`, which its commands, buttons and forms share."""

from functools import partial
from pathlib import PurePath

import discord

from bot.features.fleets import replies, saved_fleets
from bot.features.fleets.saved_fleets import Which
from bot.gateway.options import download
from bot.posts.markup import bold, code, escape
from bot.posts.post import Button, Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from rules.errors import Refusal
from rules.fleets import editing
from rules.fleets.editing import Change
from rules.fleets.fleet import LONGEST_NAME, FleetList, tidy
from rules.fleets.lists.files.any_file import require_small
from rules.fleets.roster import composition
from rules.words import counted

_UNNAMED = "Imported fleet"


async def new(
    referee: Referee, asker: Asker, name: str, game: str, ships: str, limit: float | None
) -> Post:
    fleet = FleetList(game=game, name=editing.required_name(name))
    steps: list[Change] = [partial(editing.limited, limit=limit)] if limit else []
    steps += [partial(editing.added, text=ships)] if ships.strip() else []
    change = partial(editing.in_turn, steps=steps)
    return replies.changed(*await saved_fleets.create(referee, asker, fleet, change))


async def amend(
    referee: Referee, asker: Asker, which: Which, change: Change, revision: int | None = None
) -> Post:
    return replies.changed(*await saved_fleets.amend(referee, asker, which, change, revision))


async def bring_in(
    referee: Referee,
    asker: Asker,
    file: discord.Attachment | None,
    text: str,
    game: str | None,
    name: str,
) -> Post:
    if file and text:
        raise Refusal("Give a file or a list, not both.")
    stem = tidy(PurePath(file.filename).stem.replace("_", " ")) if file else ""
    fallback, name = stem[:LONGEST_NAME].strip() or _UNNAMED, name and editing.required_name(name)
    try:
        source = await download(file, require_small) if file else text
        saved, draft = await saved_fleets.import_fleet(referee, asker, source, game, name, fallback)
    except Refusal as refusal:
        raise Refusal(f"Nothing was imported.\n{refusal}") from None
    # A list that was misread shows here, before anyone fights with it.
    opening = f"Imported {escape(composition(saved.fleet)) or 'a fleet with no ships'}."
    return replies.changed(saved, draft, opening)


async def share(referee: Referee, asker: Asker, which: Which) -> Post:
    saved, edition = await saved_fleets.fetch(referee, asker, which)
    audience: replies.Audience = "others" if asker.guild_id else "nobody"
    post = await referee.workers.run(partial(replies.shown, edition, saved, audience), urgent=True)
    # A DM is no server: there it is only shown.
    if asker.guild_id:
        async with referee.store.write() as transaction:
            await saved_fleets.own(transaction, asker, saved.id)
            await transaction.fleets.share(saved.id, asker.guild_id)
    return post


async def unshare(referee: Referee, asker: Asker, which: Which) -> Post:
    async with referee.store.write() as transaction:
        saved = await saved_fleets.own(transaction, asker, which)
        await transaction.fleets.unshare(saved.id)
    return Post(f"{bold(saved.fleet.name)} is private again, everywhere. Old posts of it remain.")


async def ask_to_delete(referee: Referee, asker: Asker, which: Which) -> Post:
    saved, _ = await saved_fleets.fetch(referee, asker, which)
    buttons = Button("Delete", f"fleet-delete:{saved.id}", "danger"), Button("Keep", "fleet-keep")
    return Post(
        f"Delete {bold(saved.fleet.name)}, with {counted(len(saved.fleet.ships), 'ship')}? This "
        f"cannot be undone, but {code('/fleet export')} gives you a copy. Battles are not touched.",
        rows=(buttons,),
    )


async def delete(referee: Referee, asker: Asker, which: Which) -> Post:
    async with referee.store.write() as transaction:
        saved = await saved_fleets.own(transaction, asker, which)
        await transaction.fleets.delete(saved.id)
    return Post(f"{bold(saved.fleet.name)} is deleted.")


async def keep(referee: Referee, asker: Asker) -> Post:
    return Post("Nothing was deleted.")
