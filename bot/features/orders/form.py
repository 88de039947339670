"""The orders form. It is routed by its `custom_id`, so one left open survives a restart."""

import re
from functools import partial
from typing import Any

import discord

from bot.features.help.guide import as_typed_by
from bot.features.orders import actions
from bot.gateway.answering import answer, asker_of, fail, services
from bot.gateway.messages import CUSTOM_ID, custom_id, cut
from bot.gateway.replies import respond
from bot.gateway.router import values_in
from bot.posts.post import Button
from bot.posts.seating import span
from bot.referee import drafts
from bot.referee.asker import Stamp
from rules.catalogue import rulesets
from rules.errors import Refusal
from rules.words import clipped

_BOX = 4000
_MOST_BOXES = 5


def stamp_in(match: re.Match[str]) -> Stamp:
    return Stamp(int(match["game"]), int(match["step"]), int(match["rewinds"]))


async def open_form(interaction: discord.Interaction, stamp: Stamp) -> None:
    # A form must be the first response, so this one read comes before acknowledging.
    try:
        form = _form(await drafts.show(services(interaction).referee, asker_of(interaction, stamp)))
    except Exception as error:
        await answer(interaction, partial(fail, error), stamp)
    else:
        await respond(partial(interaction.response.send_modal, form))


def _form(saved: drafts.Saved) -> discord.ui.Modal:
    snapshot, draft = saved.snapshot, saved.draft
    form = discord.ui.Modal(
        title=f"Orders for {snapshot.open_turn}",
        custom_id=custom_id(Button("", "form", Stamp.of(snapshot.game), about=draft.fingerprint)),
    )
    ruleset = rulesets().get(snapshot.game.kind)
    samples = [as_typed_by(saved.seat.side, o) for o, _ in (ruleset.examples if ruleset else ())]
    hint = f"One order to a line. Yours: {span(snapshot.units(saved.seat))}."
    if ruleset is None:
        hint = "One order to a line: sail, blockade, split, merge, build, repair, fight or avoid."
    if draft.refused:
        hint = "The last lines were refused: mend them or delete them."
    rest = "\n".join(filter(None, (draft.text, draft.refused)))
    for number in range(_MOST_BOXES):
        text, rest = cut(rest, _BOX)
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=f"orders-{number}",
            style=discord.TextStyle.paragraph,
            default=text or None,
            placeholder=clipped("\n".join(samples[:3]), 100) or None,
            required=False,
            max_length=_BOX,
        )
        label = "More orders" if number else "Your secret orders"
        form.add_item(discord.ui.Label(text=label, description=clipped(hint, 100), component=box))
        if not rest:
            # The library keeps no stopped form in memory.
            form.stop()
            return form
    raise Refusal("This draft is too long for a form. Change it with /orders text.")


async def take_form(interaction: discord.Interaction) -> None:
    data: dict[str, Any] = dict(interaction.data or {})
    if match := re.fullmatch(CUSTOM_ID, data.get("custom_id", "")):
        text = "\n".join(filter(None, values_in(data)))
        work = partial(actions.give_orders, text=text, replacing=match["about"])
        await answer(interaction, work, stamp_in(match), typed=text)
