"""The form in which a player types a turn's orders."""

from functools import partial

import discord

from bot.features.orders import actions
from bot.gateway.answering import answer, asker_of, fail, services
from bot.gateway.messages import cut
from bot.gateway.router import Used, show_form
from bot.posts.post import LONGEST_BOX, Box, Form
from bot.posts.presenter import presenter_of
from bot.referee import drafts
from bot.referee.asker import Stamp
from bot.referee.referee import Referee
from rules.errors import Refusal

_MOST_BOXES = 5


async def open_form(interaction: discord.Interaction, used: Used) -> None:
    stamp = used.stamp
    # A form must be the first response, so this one read comes before acknowledging.
    try:
        referee = services(interaction).referee
        form = _form(referee, await drafts.show(referee, asker_of(interaction, stamp)))
    except Exception as error:
        await answer(interaction, partial(fail, error), stamp)
    else:
        await show_form(interaction, form)


def _form(referee: Referee, saved: drafts.Saved) -> Form:
    snapshot, draft = saved.snapshot, saved.draft
    hint, samples = presenter_of(referee, snapshot).form_help(referee, saved)
    if draft.refused:
        hint = "The last lines were refused: mend them or delete them."
    rest = "\n".join(filter(None, (draft.text, draft.refused)))
    example = "\n".join(samples[:3])
    boxes: list[Box] = []
    while len(boxes) < _MOST_BOXES:
        text, rest = cut(rest, LONGEST_BOX)
        label = "More orders" if boxes else "Your secret orders"
        boxes.append(
            Box(label, text, hint, lines=True, required=False, example=example, name="orders")
        )
        if not rest:
            title, stamp = f"Orders for {snapshot.open_turn}", Stamp.of(snapshot.game)
            return Form(title, f"form:{draft.fingerprint}", tuple(boxes), stamp)
    raise Refusal("This draft is too long for a form. Change it with /orders text.")


async def take_form(interaction: discord.Interaction, used: Used) -> None:
    text = "\n".join(filter(None, used.values))
    work = partial(actions.give_orders, text=text, replacing=used.about[0])
    await answer(interaction, work, used.stamp, typed=text)
