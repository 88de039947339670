"""The buttons, menus and forms under a roll."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from weakref import WeakValueDictionary

import discord

from bot.features.table.requests import actions
from bot.features.table.requests.progress import Move
from bot.features.table.requests.routes import ROUTE, RollMessage
from bot.features.table.resolve import replies as resolve_replies
from bot.features.table.sheet.controls import answer_at_table
from bot.gateway.answering import Shown
from bot.gateway.router import Routes, Used, show_form
from bot.posts.post import Box, Form, Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.tables.saved_rolls import DAYS_KEPT, MOST_ROLLS_KEPT, SavedRoll
from rules.dice.sources import read_faces
from rules.errors import Refusal
from rules.tabletop.request import Request

# Presses on one message are taken one at a time, so each sees what the last did.
_LOCKS: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


@dataclass(frozen=True)
class RollPress:
    referee: Referee
    asker: Asker
    saved_roll: SavedRoll
    private: bool
    about: list[str]
    values: list[str]

    @property
    def request(self) -> Request:
        return self.saved_roll.request

    async def begin(
        self, request: Request, move: Move = actions.NO_MOVE, spent: SavedRoll | None = None
    ) -> Post:
        return await actions.begin(self.referee, self.asker, request, self.private, move, spent)

    async def carry_on(self, stage: str, request: Request, move: Move) -> Post:
        # With a sheet, any of its players may roll a die for the other, such as a save.
        shared = stage == "throwing" and request.sheet
        if self.asker.user_id != self.saved_roll.user_id and not shared:
            raise Refusal("That is another player's roll. Start your own with /resolve.")
        if self.request.stage != stage:
            raise Refusal("That has been done already.")
        message = RollMessage(self.saved_roll.token, self.saved_roll.user_id, self.private)
        return await actions.carry_on(self.referee, self.asker, request, message, move)


async def _again(press: RollPress) -> Post:
    return await press.begin(press.request.again("Again"))


async def _roll(press: RollPress) -> Post:
    return await press.begin(press.request.again().but(kind="roll"))


async def _odds(press: RollPress) -> Post:
    return await press.begin(press.request.again().but(kind="odds"))


async def _change(press: RollPress) -> Post:
    return await press.begin(press.request.again(), Move(hold=True))


async def _then(press: RollPress) -> Post:
    request, place = press.request, int(press.about[0])
    if place in request.spent:
        raise Refusal("That has been carried on already. Use the buttons under the newest result.")
    offer, spent = request.offers[place], press.saved_roll._replace(request=request.spending(place))
    if not offer.words:
        return await press.begin(request.after(offer), spent=spent)
    return await actions.end(press.referee, press.asker, spent, offer)


async def _deed(press: RollPress) -> Post:
    request = press.request
    if not request.deeds:
        raise Refusal("That has been marked already.")
    move = Move(deed=request.deeds[int((press.about + press.values)[0])])
    spent = press.saved_roll._replace(request=request.but(deeds=()))
    return await press.begin(request.again().but(kind="roll"), move, spent)


async def _aim(press: RollPress) -> Post:
    named = {"actor" if press.about[0] == "actor" else "target": press.values[0]}
    return await press.carry_on("aiming", press.request.but(**named), Move())


async def _answer(press: RollPress) -> Post:
    page, place = map(int, (*press.about, *press.values))
    if page != press.request.page or not press.request.choices:
        raise Refusal("That has been answered already.")
    return await press.carry_on(
        "aiming", press.request.but(attack=press.request.choices[place]), Move()
    )


async def _which(press: RollPress) -> Post:
    return await press.carry_on("choosing", press.request, Move(which=press.values[0]))


async def _pick(press: RollPress) -> Post:
    move = Move(hold=True, picked=(press.about[0], press.values))
    return await press.carry_on("asking", press.request, move)


async def _typed(press: RollPress) -> Post:
    typed = press.values[0]
    if press.about:
        # Names are looked up without their spaces, which would part one input from the next.
        typed = f"{press.about[0]}={''.join(typed.split())}"
    return await press.carry_on("asking", press.request.but(typed=typed), Move(hold=True))


async def _page(press: RollPress) -> Post:
    turned = press.request.but(page=press.request.page + 1)
    return await press.carry_on("asking", turned, Move(hold=True))


async def _go(press: RollPress) -> Post:
    return await press.carry_on("asking", press.request.but(asks=()), Move())


async def _face(press: RollPress) -> Post:
    """More of the table's dice, by button or by form. With none, chance rolls the rest."""
    count, *face = press.about
    so_far = press.request.faces or ()
    if press.request.stage == "throwing" and len(so_far) != int(count):
        raise Refusal("That die has been given already. The message shows which is next.")
    given = face or press.values
    request = press.request.but(faces=(*so_far, *read_faces(" ".join(given))))
    return await press.carry_on("throwing", request, Move(rest=not given))


Action = Callable[[RollPress], Awaitable[Post]]
# Old messages hold these names. A result is never rewritten, so nobody can roll one away.
_NEW_MESSAGE: dict[str, Action] = {
    "again": _again,
    "roll": _roll,
    "odds": _odds,
    "change": _change,
    "then": _then,
    "deed": _deed,
}
_IN_PLACE: dict[str, Action] = {
    "which": _which,
    "aim": _aim,
    "answer": _answer,
    "pick": _pick,
    "typed": _typed,
    "page": _page,
    "go": _go,
    "face": _face,
    "rest": _face,
}


def _form(action: str, message: RollMessage, about: list[str], values: list[str]) -> Form | None:
    if action == "type":
        box = Box("Inputs", hint="Such as: range=2 fire. What is already picked stays.")
        return Form("Type the inputs", message.route("typed"), (box,))
    if action == "faces":
        box = Box("Faces", hint="In the order that they are asked for, such as: 5 3 6")
        return Form("Dice from the table", message.route("face", *about), (box,))
    if action == "pick" and resolve_replies.ANOTHER in values:
        name = about[0].replace("-", " ").capitalize()
        return Form(name, message.route("typed", *about), (Box(name),))
    return None


async def pressed(interaction: discord.Interaction, used: Used) -> None:
    action, token, privacy, *about = used.about
    private = privacy == "1"
    if form := _form(action, RollMessage(token, interaction.user.id, private), about, used.values):
        await show_form(interaction, form)
        return

    async def work(referee: Referee, asker: Asker) -> Post:
        async with _LOCKS.setdefault(token, asyncio.Lock()):
            async with referee.store.read() as transaction:
                saved_roll = await transaction.saved_rolls.get(token, asker.channel_id)
            if saved_roll is None:
                raise Refusal(
                    f"That roll is too old. Buttons last {DAYS_KEPT} days, for a player's latest "
                    f"{MOST_ROLLS_KEPT} rolls. Type the command again."
                )
            press = RollPress(referee, asker, saved_roll, private, about, used.values)
            return await (_NEW_MESSAGE | _IN_PLACE)[action](press)

    shown: Shown = "in place" if action in _IN_PLACE else "private" if private else "public"
    typed = " ".join(used.values) if action in ("typed", "face") else ""
    await answer_at_table(interaction, work, typed=typed, shown=shown)


ROUTES: Routes = {ROUTE: pressed}
