"""Keys, menus and forms. Each is routed by its `custom_id` alone, so it outlives a restart."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import discord

from bot.faults import log_fault
from bot.gateway.messages import ROUTED
from bot.gateway.replies import respond
from bot.posts.post import Form
from rules.words import clipped


class Used(NamedTuple):
    # The parts of the route after the handler's name.
    about: list[str]
    # What was picked from a menu, or typed in each box of a form.
    values: list[str]


Handler = Callable[[discord.Interaction, Used], Awaitable[None]]
_HANDLERS: dict[str, Handler] = {}


def route(name: str) -> Callable[[Handler], Handler]:
    """Old messages keep their routes, so a name is never changed."""
    return lambda handler: _HANDLERS.setdefault(name, handler)


async def dispatch(interaction: discord.Interaction) -> None:
    data: dict[str, Any] = dict(interaction.data or {})
    if not data.get("custom_id", "").startswith(ROUTED):
        return
    name, *about = data["custom_id"].removeprefix(ROUTED).split(":")
    try:
        await _HANDLERS[name](interaction, Used(about, list(values_in(data))))
    except Exception as error:
        log_fault(error, f"answering the {name} route")


def values_in(part: dict[str, Any]) -> Iterator[str]:
    yield from part.get("values", [])
    if "value" in part:
        yield part["value"] or ""
    for child in [*part.get("components", []), *filter(None, [part.get("component")])]:
        yield from values_in(child)


async def show_form(interaction: discord.Interaction, form: Form) -> None:
    """This must be the first response."""
    modal = discord.ui.Modal(title=clipped(form.title, 45), custom_id=ROUTED + form.route)
    for number, box in enumerate(form.boxes):
        field: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=f"box-{number}",
            style=discord.TextStyle.paragraph if box.lines else discord.TextStyle.short,
            default=box.text or None,
            required=box.required,
            max_length=4000,
        )
        hint = clipped(box.hint, 100) or None
        label = clipped(box.label, 45)
        modal.add_item(discord.ui.Label(text=label, description=hint, component=field))
    # The library keeps no stopped form in memory.
    modal.stop()
    await respond(partial(interaction.response.send_modal, modal))
