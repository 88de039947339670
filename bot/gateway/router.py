"""Send each use of a button, menu or form to the feature that handles it.

A control's `custom_id` holds all that is needed to act on it, so it works after a restart.
"""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

import discord
from discord.ext import commands

from bot.faults import log_fault
from bot.gateway.answering import Work, answer
from bot.gateway.control_ids import read_id, write_id
from bot.gateway.replies import respond
from bot.posts.post import LONGEST_BOX, Form
from bot.referee.asker import Stamp
from rules.words import clipped


class Used(NamedTuple):
    """What a handler is told about the control that was used."""

    # The parts of the route after the handler's name.
    about: list[str]
    # What was picked from a menu, or typed in each box of a form.
    values: list[str]
    stamp: Stamp | None


Handler = Callable[[discord.Interaction, Used], Awaitable[None]]
Routes = Mapping[str, Handler]


class Feature(NamedTuple):
    """What a feature adds to the bot: its slash commands, and its controls' handlers by name."""

    cogs: tuple[type[commands.Cog], ...]
    routes: Routes


class Router:
    def __init__(self, features: Iterable[Feature]) -> None:
        self.handlers: dict[str, Handler] = {}
        for feature in features:
            self.add(feature.routes)

    def add(self, routes: Routes) -> None:
        if taken := self.handlers.keys() & routes.keys():
            raise ValueError(f"Two features have the same route: {sorted(taken)}")
        self.handlers.update(routes)

    async def dispatch(self, interaction: discord.Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        if (found := read_id(data.get("custom_id", ""))) is None:
            return
        route, stamp = found
        name, *about = route.split(":")
        try:
            await self.handlers[name](interaction, Used(about, list(_values_in(data)), stamp))
        except Exception as error:
            log_fault(error, f"answering the {name} route")


def answered_by(work: Work) -> Handler:
    """The handler of a button that has no arguments and is answered privately."""
    return lambda interaction, used: answer(interaction, work, used.stamp)


def _values_in(part: dict[str, Any]) -> Iterator[str]:
    yield from part.get("values", [])
    if "value" in part:
        yield part["value"] or ""
    for child in [*part.get("components", []), *filter(None, [part.get("component")])]:
        yield from _values_in(child)


async def show_form(interaction: discord.Interaction, form: Form) -> None:
    """Open a form. Discord allows this only as the first response to an interaction."""
    modal = discord.ui.Modal(
        title=clipped(form.title, 45), custom_id=write_id(form.route, form.stamp)
    )
    for number, box in enumerate(form.boxes):
        field: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=f"{box.name}-{number}",
            style=discord.TextStyle.paragraph if box.lines else discord.TextStyle.short,
            default=box.text or None,
            placeholder=clipped(box.example, 100) or None,
            required=box.required,
            max_length=LONGEST_BOX,
        )
        hint = clipped(box.hint, 100) or None
        label = clipped(box.label, 45)
        modal.add_item(discord.ui.Label(text=label, description=hint, component=field))
    # The library keeps no stopped form in memory.
    modal.stop()
    await respond(partial(interaction.response.send_modal, modal))
