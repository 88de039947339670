"""`/house`: a server's own figures, scenarios and campaign charts."""

import asyncio
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.features.fleets.autocomplete import any_classes, own_fleets
from bot.features.house_rules import autocomplete, charts, drafts, form, replies, saving
from bot.gateway.answering import answer
from bot.gateway.options import RULESETS, download
from bot.gateway.router import Feature, Used
from bot.posts.post import Form, Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.tables.house_rules import House
from rules.catalogue import find_ruleset
from rules.edition import Edition
from rules.errors import Refusal
from rules.house.checking import opened_file
from rules.house.forms.proposals import Filled
from rules.house.forms.scenario_form import WAYS
from rules.house.reading import require_small, text_of
from rules.house.standard import games
from rules.house.theatres.reading import is_chart
from rules.words import choose

GAMES = [Choice(name=name, value=name) for name in games()]
_GAME = "A game, or the critical-hit tables"


def _game(typed: str) -> str:
    return choose("rule set", typed, {name: name for name in games()})


async def _stored(referee: Referee, asker: Asker, typed: str) -> tuple[str, House | None]:
    game = _game(typed)
    async with referee.store.read() as transaction:
        return game, await transaction.houses.get(asker.guild_id, game)


@app_commands.guild_only()
@app_commands.guild_install()
class HouseCommands(
    commands.GroupCog, group_name="house", group_description="This server's house rules"
):
    @app_commands.command(name="class", description="Make or change a class. Needs Manage Server")
    @app_commands.describe(
        ruleset="The game",
        like="The class to change, or to begin from",
        name="A name for a new class. Leave it out to change that one",
    )
    @app_commands.choices(ruleset=RULESETS)
    @app_commands.autocomplete(like=any_classes)
    async def class_(
        self, interaction: discord.Interaction, ruleset: str, like: str, name: str = ""
    ) -> None:
        async def make(referee: Referee, asker: Asker) -> Form:
            return await form.for_class(referee, asker, find_ruleset(ruleset).name, like, name)

        await form.open_form(interaction, make)

    @app_commands.command(description="Change a dice table. Needs Manage Server")
    @app_commands.describe(ruleset=_GAME, table="Such as: critical")
    @app_commands.choices(ruleset=GAMES)
    @app_commands.autocomplete(table=autocomplete.tables)
    async def table(self, interaction: discord.Interaction, ruleset: str, table: str) -> None:
        async def make(referee: Referee, asker: Asker) -> Form:
            return await form.for_table(referee, asker, _game(ruleset), table)

        await form.open_form(interaction, make)

    @app_commands.command(description="Make a scenario from two fleet lists. Needs Manage Server")
    @app_commands.describe(
        ruleset="The game",
        win="The way to win. The form lets you change it",
        west="One of your saved fleets, for side A. Or list the ships in the form",
        east="The same, for side B",
    )
    @app_commands.choices(ruleset=RULESETS, win=[Choice(name=way, value=way) for way in WAYS])
    @app_commands.autocomplete(west=own_fleets, east=own_fleets)
    async def scenario(
        self,
        interaction: discord.Interaction,
        ruleset: str,
        win: str = WAYS[0],
        west: str = "",
        east: str = "",
    ) -> None:
        async def make(referee: Referee, asker: Asker) -> Form:
            game = find_ruleset(ruleset).name
            return await form.for_scenario(referee, asker, game, win, (west, east))

        await form.open_form(interaction, make)

    @app_commands.command(description="Make or change a chart for campaigns. Needs Manage Server")
    @app_commands.describe(
        name="One of this server's charts to change, or a title for a new one",
        file="The chart as a text file, in place of the form",
    )
    @app_commands.autocomplete(name=autocomplete.own_charts)
    async def chart(
        self,
        interaction: discord.Interaction,
        name: str = "",
        file: discord.Attachment | None = None,
    ) -> None:
        if file is None:
            await form.open_form(interaction, partial(charts.form, name=name))
            return

        async def work(referee: Referee, asker: Asker) -> Post:
            saving.require_manager(asker)
            text = await asyncio.to_thread(text_of, await download(file, require_small))
            return await charts.preview(referee, asker, text, name)

        await answer(interaction, work)

    @app_commands.command(name="charts", description="This server's own charts for campaigns")
    @app_commands.describe(name="One to see, with its text. A manager can then remove it")
    @app_commands.autocomplete(name=autocomplete.own_charts)
    async def charts_(self, interaction: discord.Interaction, name: str = "") -> None:
        await answer(interaction, partial(charts.show, name=name))

    @app_commands.command(description="Add a file to the house rules here. Needs Manage Server")
    @app_commands.describe(file="A race from /house download, or any part of a house-rules file")
    async def add(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            saving.require_manager(asker)
            text = await asyncio.to_thread(text_of, data := await download(file, require_small))
            if await asyncio.to_thread(is_chart, text):
                return await charts.preview(referee, asker, text)
            job = partial(opened_file, data)
            game, text, _ = await referee.workers.run(job, urgent=True)
            filled = Filled(subject="addition", game=game, texts=(text,))
            return await drafts.preview(referee, asker, filled)

        await answer(interaction, work)

    @app_commands.command(description="A game's classes, tables and scenarios, as a file to edit")
    @app_commands.describe(
        ruleset=_GAME,
        standard="The standard game, not this server's file",
        race="Only this race's ships, for another server to add to its own",
    )
    @app_commands.choices(ruleset=GAMES)
    @app_commands.autocomplete(race=autocomplete.own_races)
    async def download(
        self, interaction: discord.Interaction, ruleset: str, standard: bool = False, race: str = ""
    ) -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            job = partial(replies.download, *await _stored(referee, asker, ruleset), standard)
            if race:
                edition = await drafts.edition_here(referee, asker, game := _game(ruleset))
                job = partial(replies.race, Edition(game) if standard else edition, race)
            return await referee.workers.run(job, urgent=True)

        await answer(interaction, work)

    @app_commands.command(description="Check a file and play by it here. Needs Manage Server")
    @app_commands.describe(
        file="The file from /house download, with your changes",
        ruleset="Needed only if the file does not name its game",
    )
    @app_commands.choices(ruleset=GAMES)
    async def upload(
        self, interaction: discord.Interaction, file: discord.Attachment, ruleset: str | None = None
    ) -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            saving.require_manager(asker)
            try:
                found = await saving.upload(
                    referee, asker, await download(file, require_small), ruleset
                )
            except Refusal as refusal:
                raise Refusal(f"Nothing was changed. {refusal}") from None
            return replies.uploaded(*found)

        await answer(interaction, work)

    @app_commands.command(description="How this server's rules differ from the standard ones")
    @app_commands.describe(ruleset="All of them in brief, if left out")
    @app_commands.choices(ruleset=GAMES)
    async def show(self, interaction: discord.Interaction, ruleset: str | None = None) -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            if ruleset:
                job = partial(replies.shown, *await _stored(referee, asker, ruleset))
            else:
                async with referee.store.read() as transaction:
                    houses = await transaction.houses.of_server(asker.guild_id)
                    titles = [c.title for c in await transaction.houses.charts(asker.guild_id)]
                job = partial(replies.overview, houses, titles)
            return await referee.workers.run(job, urgent=True)

        await answer(interaction, work)

    @app_commands.command(description="Go back to the standard rules. Needs Manage Server")
    @app_commands.describe(ruleset=_GAME)
    @app_commands.choices(ruleset=GAMES)
    async def reset(self, interaction: discord.Interaction, ruleset: str) -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            saving.require_manager(asker)
            game, house = await _stored(referee, asker, ruleset)
            if house is None:
                raise Refusal(f"This server already plays {game} by the standard rules.")
            return replies.offer_reset(house)

        await answer(interaction, work)


async def _reset(interaction: discord.Interaction, used: Used) -> None:
    async def work(referee: Referee, asker: Asker) -> Post:
        return replies.was_reset(await saving.reset(referee, asker, *used.about))

    await answer(interaction, work, shown="in place")


async def _remove_chart(interaction: discord.Interaction, used: Used) -> None:
    await answer(interaction, partial(charts.remove, mark=used.about[0]), shown="in place")


HOUSE_RULES = Feature(
    (HouseCommands,),
    {
        "house-reset": _reset,
        "house-form": form.take_form,
        "house-edit": form.edit_pressed,
        "house-save": form.save_pressed,
        "chart-form": form.take_chart,
        "chart-edit": form.edit_chart,
        "chart-save": form.save_chart,
        "chart-remove": _remove_chart,
    },
)
