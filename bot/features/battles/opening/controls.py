"""Open the battle that `/battle new` asks for, or its panel, or offer it a thread."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import discord
from pydantic import TypeAdapter

from bot.features.battles.opening import panel
from bot.gateway.answering import answer
from bot.gateway.channels import open_thread, require_fit
from bot.gateway.permissions import missing_permissions
from bot.gateway.router import Used
from bot.posts.markup import bold, escape, mention
from bot.posts.post import Button, Post
from bot.referee.asker import Asker, Worded
from bot.referee.referee import Referee
from bot.referee.seating import lobby
from bot.referee.seating.lobby import UMPIRE, Proposal
from bot.referee.seating.new_game import Occupied, require_room
from bot.store.records import Snapshot
from rules.errors import Refusal
from rules.words import listed

NO_BOTS = "A bot cannot take a seat. Choose opponent: computer to play me."
_STORED = TypeAdapter(Proposal)
# By token, so that two taps open one battle, and two choices are both kept.
_pressing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def propose(
    interaction: discord.Interaction, referee: Referee, asker: Asker, proposal: Proposal
) -> Post:
    """With no game named, the rest is what the panel starts from."""
    await require_fit(interaction, "battle")
    try:
        if proposal.kind:
            return _opened(await lobby.open_game(referee, asker, proposal), asker)
    except Occupied as busy:
        _require_threads(interaction, busy)
        return _offer(busy, await _keep(referee, asker, proposal))
    try:
        async with referee.store.read() as transaction:
            await require_room(transaction, asker.channel_id, referee.clock())
    except Occupied as busy:
        _require_threads(interaction, busy)
    proposal = replace(proposal, kind=await panel.likely_game(referee, asker, proposal))
    token = await _keep(referee, asker, proposal)
    return await panel.panel(referee, asker, token, proposal, asks_who=False, draw=True)


def _written(proposal: Proposal) -> str:
    return _STORED.dump_json(proposal, exclude={"secret"}).decode()


async def _keep(referee: Referee, asker: Asker, proposal: Proposal) -> str:
    async with referee.store.write() as transaction:
        return await transaction.proposals.add(asker.guild_id, asker.user_id, _written(proposal))


def _require_threads(interaction: discord.Interaction, busy: Occupied) -> None:
    channel = interaction.channel
    if isinstance(channel, discord.Thread) and isinstance(channel.parent, discord.TextChannel):
        raise Worded(f"{escape(str(busy))} /battle new in <#{channel.parent_id}> can start one.")
    threads = interaction.permissions.send_messages_in_threads
    if not (threads and isinstance(channel, discord.TextChannel)):
        raise busy
    if missing := missing_permissions(interaction, threads=True):
        raise Refusal(f"{busy} I could start one for you if I were given {listed(missing)}.")


def _offer(busy: Occupied, token: str) -> Post:
    return Post(
        f"{bold(busy.name)} is already being played here, and a channel holds one game at a time. "
        "Shall I open yours in a new thread?",
        buttons=(Button("Open it in a thread", f"{panel.ROUTE}:{token}:thread", "go"),),
    )


def _opened(snapshot: Snapshot, asker: Asker) -> Post:
    game, side = snapshot.game, snapshot.side_of(asker.user_id)
    you = f"You command {bold(game.summary.sides[side])} ({side})." if side else "You are umpire."
    here = game.channel_id == asker.channel_id
    post = "the post in the channel" if here else "the post there"
    then = "It starts now." if snapshot.due else f"Others join from {post}."
    where = "" if here else f" in <#{game.channel_id}>"
    return Post(f"{bold(game.name)} is open{where}. {you} {then}")


async def pressed(interaction: discord.Interaction, used: Used) -> None:
    token, what, *values = *used.about, *used.values

    async def work(referee: Referee, asker: Asker) -> Post:
        async with _pressing.setdefault(token, asyncio.Lock()):
            async with referee.store.read() as transaction:
                stored = await transaction.proposals.get(token, asker.user_id)
            if stored is None:
                raise Refusal("That set-up has been used, or is too old. Begin with /battle new.")
            proposal = _STORED.validate_json(stored)
            if what in ("open", "thread"):
                return await _open(interaction, referee, asker, token, proposal, what == "thread")
            data: dict[str, Any] = dict(interaction.data or {})
            if any(user.get("bot") for user in data.get("resolved", {}).get("users", {}).values()):
                raise Refusal(NO_BOTS)
            proposal = panel.changed(proposal, what, values)
            asks_who = what == "opponent" and values[0] in ("invite", UMPIRE)
            draw = what in ("game", "scenario")
            post = await panel.panel(referee, asker, token, proposal, asks_who, draw)
            async with referee.store.write() as transaction:
                await transaction.proposals.update(token, _written(proposal))
            return post

    await answer(interaction, work, shown="in place")


async def _open(
    interaction: discord.Interaction,
    referee: Referee,
    asker: Asker,
    token: str,
    proposal: Proposal,
    in_thread: bool,
) -> Post:
    await require_fit(interaction, "battle", threads=in_thread)
    house = partial(_thread, interaction) if in_thread else None
    try:
        snapshot = await lobby.open_game(referee, asker, proposal, house)
    except Occupied as busy:
        _require_threads(interaction, busy)
        return _offer(busy, token)
    async with referee.store.write() as transaction:
        await transaction.proposals.drop(token)
    return _opened(snapshot, asker)


async def _thread(interaction: discord.Interaction, name: str) -> int:
    news = f"{mention(interaction.user.id)} opens {bold(name)} in a thread."
    return await open_thread(interaction, Post(news), name)
