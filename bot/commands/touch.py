"""Orders by touch, and `/learn`."""

import asyncio
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.ext import commands

from bot.commands.answering import answer
from bot.commands.battle import RULESETS
from bot.commands.channels import missing_permissions
from bot.commands.routing import Used, route
from bot.posts import coach, orders, panel
from bot.posts.markup import escape
from bot.posts.places import ROUTE, Place
from bot.posts.post import Button, Post
from bot.referee import drafts, lobby
from bot.referee.asking import Asker, Stale, Stamp
from bot.referee.referee import Referee
from rules.battle.coaching import tutor_of
from rules.catalogue import find_ruleset
from rules.errors import Refusal
from rules.words import listed

# A nudge builds on the draft as it stands, so two quick presses must not both read the same one.
_PRESSING: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()


async def open_panel(interaction: discord.Interaction, stamp: Stamp) -> None:
    """From a private message, the panel takes its place."""
    private = interaction.message is not None and interaction.message.flags.ephemeral
    work = partial(_press, place=Place(stamp), choice="")
    await answer(interaction, work, stamp, shown="in place" if private else "private")


@route(ROUTE)
async def pressed(interaction: discord.Interaction, used: Used) -> None:
    place, control = Place.read(used.about)
    choice = used.values[0] if control in ("who", "what") else control
    work = partial(_press, place=place, choice=choice, ticked=tuple(used.values))
    await answer(interaction, work, place.stamp, shown="in place")


async def _press(
    referee: Referee, asker: Asker, place: Place, choice: str, ticked: tuple[str, ...] = ()
) -> Post:
    async with _PRESSING.setdefault((asker.channel_id, asker.user_id), asyncio.Lock()):
        try:
            return await _act(referee, asker, place, choice, ticked)
        except Stale as stale:
            button = Button("Orders for this turn", "touch", stale.now, "main")
            return Post(escape(str(stale)), buttons=(button,))


async def _act(
    referee: Referee, asker: Asker, place: Place, choice: str, ticked: tuple[str, ...]
) -> Post:
    if choice in ("post", "withdraw"):
        saved = await drafts.set_ready(referee, asker, choice == "post")
        if saved.snapshot.due:
            return orders.readied(saved)
        units = saved.snapshot.units(saved.seat)
        mine = tuple(code for code in place.ships if code in units)
        return await panel.shown(referee, saved, replace(place, ships=mine))
    saved = await drafts.show(referee, asker)
    if not choice:
        return await panel.shown(referee, saved, place)
    job = partial(panel.Panel.of(referee, saved).press, place, choice, ticked)
    place, text, remark = await referee.workers.run(job, urgent=True)
    news = [remark] * bool(remark)
    if text:
        before, saved = saved.draft.text, await drafts.write(referee, asker, text)
        news = panel.echo(before, saved.draft.text)
    return await panel.shown(referee, saved, place, news)


async def _learn(interaction: discord.Interaction, game: str) -> None:
    async def work(referee: Referee, asker: Asker) -> Post:
        if not asker.guild_id or not interaction.is_guild_integration():
            raise Refusal("A battle needs a channel in a server that I have been added to.")
        if missing := missing_permissions(interaction):
            raise Refusal(f"I cannot run a battle here until I am given {listed(missing)}.")
        ruleset = find_ruleset(game)
        tutor = tutor_of(ruleset)
        proposal = lobby.Proposal(
            ruleset.name, tutor.scenario, side=tutor.side, computer=True, guided=True
        )
        return coach.enrolled(await lobby.open_game(referee, asker, proposal), tutor.side)

    await answer(interaction, work)


@route("learn")
async def learn_pressed(interaction: discord.Interaction, used: Used) -> None:
    await _learn(interaction, used.about[0])


class LearnCommand(commands.Cog):
    @app_commands.command(description="A first battle against the computer, with a lesson a turn")
    @app_commands.describe(ruleset="The game to learn")
    @app_commands.choices(ruleset=RULESETS)
    @app_commands.guild_only()
    @app_commands.guild_install()
    async def learn(self, interaction: discord.Interaction, ruleset: str) -> None:
        await _learn(interaction, ruleset)


COGS: tuple[type[commands.Cog], ...] = (LearnCommand,)
