"""The buttons, menus and forms of `/ship` and `/fleet`."""

import asyncio
from functools import partial
from typing import cast

import discord

from bot.features.fleets import actions, lookups, replies
from bot.features.fleets.saved_fleets import Which, fetch
from bot.gateway.answering import answer, asker_of, fail, services
from bot.gateway.router import Routes, Used, show_form
from bot.posts.markup import length
from bot.posts.post import Box, Form
from rules.errors import Refusal
from rules.fleets import editing
from rules.fleets.exports import as_text
from rules.fleets.fleet_rules import fleet_rules_for

_LONGEST_BOX = 4000


async def open_list(interaction: discord.Interaction, which: Which, whole: bool) -> None:
    """A form for more ships, or for the whole list."""
    try:
        saved, edition = await fetch(services(interaction).referee, asker_of(interaction), which)
        fleet_rules = await asyncio.to_thread(fleet_rules_for, edition)
        text = as_text(fleet_rules, saved.fleet, costed=False) if whole else ""
        if length(text) > _LONGEST_BOX:
            raise Refusal(
                "That list is too long for a form. Change one ship with /fleet edit, "
                "or export the fleet and import it again."
            )
    except Exception as error:
        return await answer(interaction, partial(fail, error))
    then = f"fleet-edited:{saved.id}:{saved.revision}" if whole else f"fleet-added:{saved.id}"
    box = Box("The list" if whole else "Ships to add", text, fleet_rules.example, lines=True)
    return await show_form(interaction, Form(saved.fleet.name, then, (box,)))


async def open_import(interaction: discord.Interaction, game: str | None, name: str) -> None:
    boxes = (
        Box("The list", hint="4x Trireme, or rows copied from a spreadsheet", lines=True),
        Box("The fleet's name", name, required=False),
    )
    await show_form(interaction, Form("Import a fleet", f"fleet-pasted:{game or ''}", boxes))


async def pick_class(interaction: discord.Interaction, used: Used) -> None:
    await answer(interaction, partial(lookups.look_up, name=used.values[0]), shown="in place")


async def compare(interaction: discord.Interaction, used: Used) -> None:
    work = partial(lookups.look_up, name=":".join(used.about), other=used.values[0])
    await answer(interaction, work)


async def show(interaction: discord.Interaction, used: Used) -> None:
    await answer(interaction, partial(replies.show, which=int((used.about or used.values)[0])))


async def show_ship(interaction: discord.Interaction, used: Used) -> None:
    fleet, _, ship = ":".join([*used.about, *used.values]).partition(":")
    await answer(interaction, partial(replies.ship_of, which=int(fleet), ship=ship))


async def export(interaction: discord.Interaction, used: Used) -> None:
    form = cast(replies.Format, used.values[0])
    await answer(interaction, partial(replies.export, which=int(used.about[0]), form=form))


async def ask_for_ships(interaction: discord.Interaction, used: Used) -> None:
    await open_list(interaction, int(used.about[0]), whole=False)


async def ask_for_list(interaction: discord.Interaction, used: Used) -> None:
    await open_list(interaction, int(used.about[0]), whole=True)


async def take_ships(interaction: discord.Interaction, used: Used) -> None:
    change = partial(editing.added, text=used.values[0])
    work = partial(actions.amend, which=int(used.about[0]), change=change)
    await answer(interaction, work, typed=used.values[0])


async def take_list(interaction: discord.Interaction, used: Used) -> None:
    (fleet, revision), change = (
        map(int, used.about),
        partial(editing.rewritten, text=used.values[0]),
    )
    work = partial(actions.amend, which=fleet, change=change, revision=revision)
    await answer(interaction, work, typed=used.values[0])


async def take_import(interaction: discord.Interaction, used: Used) -> None:
    text, name = used.values
    work = partial(actions.bring_in, file=None, text=text, game=used.about[0], name=name.strip())
    await answer(interaction, work, typed=text)


async def delete(interaction: discord.Interaction, used: Used) -> None:
    await answer(interaction, partial(actions.delete, which=int(used.about[0])), shown="in place")


async def keep(interaction: discord.Interaction, used: Used) -> None:
    await answer(interaction, actions.keep, shown="in place")


ROUTES: Routes = {
    "ship": pick_class,
    "ship-versus": compare,
    "fleet-show": show,
    "fleet-ship": show_ship,
    "fleet-export": export,
    "fleet-add": ask_for_ships,
    "fleet-edit": ask_for_list,
    "fleet-added": take_ships,
    "fleet-edited": take_list,
    "fleet-pasted": take_import,
    "fleet-delete": delete,
    "fleet-keep": keep,
}
