"""The attack panel's buttons, menus and form."""

from functools import partial

import discord

from bot.features.table.attack import actions
from bot.features.table.attack.panel import ROUTE
from bot.features.table.attack.presses import Press
from bot.features.table.sheet.controls import answer_at_table
from bot.gateway.router import Routes, Used, show_form
from bot.posts.post import Box, Form


async def pressed(interaction: discord.Interaction, used: Used) -> None:
    sheet_id, action, *about = used.about
    if action == "type":
        box = Box("Faces", hint="In the order that they are asked for", example="5 3 6")
        route = ":".join((ROUTE, sheet_id, "faces", *about))
        await show_form(interaction, Form("Dice from the table", route, (box,)))
        return
    work = partial(actions.press, sheet_id=int(sheet_id), press=Press(action, about, used.values))
    typed = " ".join(used.values) if action == "faces" else ""
    await answer_at_table(
        interaction, work, typed=typed, shown="private" if action == "open" else "in place"
    )


ROUTES: Routes = {ROUTE: pressed}
