"""`/league`, and the route of its Join button."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.features.battles import autocomplete
from bot.features.fixtures.actions import go_to_table, only_in
from bot.features.fixtures.hooks import MOST_BATTLE_DAYS
from bot.features.fleets.autocomplete import own_fleets
from bot.features.leagues import actions, entering, posts
from bot.features.leagues.series import NOUN
from bot.features.running import players, replies
from bot.gateway.answering import answer
from bot.gateway.channels import require_fit
from bot.gateway.options import RULESETS, suggested
from bot.gateway.router import Feature, answered_by
from bot.posts.post import Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.referee.seating.new_game import LONGEST_NAME
from rules.fleets.fleet import HIGHEST_LIMIT
from rules.league.state import FEWEST_PLAYERS, MOST_PLAYERS, Format

Typed = Range[str, 1, 80]
_here = partial(only_in, NOUN)


async def _winners(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return await suggested(interaction, actions.winners_like, typed)


@app_commands.guild_only()
@app_commands.guild_install()
class LeagueCommands(
    commands.GroupCog, group_name=NOUN, group_description="Run a round robin or a knockout"
):
    @app_commands.command(description="Open a league in this channel")
    @app_commands.describe(
        ruleset="The game that its battles are fought in",
        format="A round robin, if left out",
        scenario="Every battle's scenario. The game's first, if left out",
        points="Instead of a scenario: players bring their own fleets, to this limit",
        fleet="Your saved fleet, in a league of own fleets",
        chart="With own fleets: the kind of chart. A new one each round, if left out",
        name="A name for this league",
        players="It starts by itself with this many. 32, if left out",
        deadline="For each turn, such as 48h or 21:00 Europe/London. 24 hours, if left out",
        round_days="After this, the computer finishes a round's battles. 21, if left out",
        options="For every battle, such as limit=10",
        umpire="Run it without playing in it",
    )
    @app_commands.choices(ruleset=RULESETS)
    @app_commands.autocomplete(
        scenario=autocomplete.scenarios, fleet=own_fleets, chart=autocomplete.charts
    )
    async def new(
        self,
        interaction: discord.Interaction,
        ruleset: str,
        format: Format = "round robin",
        scenario: str | None = None,
        points: Range[int, 1, HIGHEST_LIMIT] | None = None,
        fleet: str | None = None,
        chart: str | None = None,
        name: Range[str, 1, LONGEST_NAME] | None = None,
        players: Range[int, FEWEST_PLAYERS, MOST_PLAYERS] = MOST_PLAYERS,
        deadline: Typed = entering.USUAL_DEADLINE,
        round_days: Range[int, entering.FEWEST_DAYS, MOST_BATTLE_DAYS] = entering.USUAL_DAYS,
        options: str = "",
        umpire: bool = False,
    ) -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            await require_fit(interaction, NOUN, threads=True)
            design = entering.LeagueProposal(
                ruleset=ruleset,
                format=format,
                scenario=scenario,
                points=points,
                fleet=fleet,
                chart=chart,
                name=name or "",
                players=players,
                deadline=deadline,
                round_days=round_days,
                options=options,
                umpire=umpire,
            )
            return await actions.new(referee, asker, design)

        await answer(interaction, work)

    @app_commands.command(description="Enter this league, or change your fleet before it starts")
    @app_commands.describe(fleet="Your saved fleet, in a league with a points limit")
    @app_commands.autocomplete(fleet=own_fleets)
    async def join(self, interaction: discord.Interaction, fleet: str | None = None) -> None:
        await answer(interaction, _here(partial(actions.join, fleet=fleet)))

    @app_commands.command(description="Leave this league, forfeiting the battles still to come")
    async def leave(self, interaction: discord.Interaction) -> None:
        await answer(interaction, _here(players.leave))

    @app_commands.command(description="Make the draw with those who have joined")
    async def start(self, interaction: discord.Interaction) -> None:
        await answer(interaction, _here(players.start))

    @app_commands.command(description="The table or the bracket, and the battles being fought")
    async def standings(self, interaction: discord.Interaction) -> None:
        await answer(interaction, actions.standings)

    @app_commands.command(description="Call off this league, or end it with no champion")
    async def end(self, interaction: discord.Interaction) -> None:
        await answer(interaction, _here(partial(replies.confirmation, act="end")))

    @app_commands.command(description="Ask, or agree, to fight your battle on a real table")
    @app_commands.describe(off="Go back to playing it by post")
    async def table(self, interaction: discord.Interaction, off: bool = False) -> None:
        await answer(interaction, partial(go_to_table, wanted=not off))

    @app_commands.command(description="Submit a table battle's result for your opponent to confirm")
    @app_commands.describe(winner="The player who won, or draw")
    @app_commands.autocomplete(winner=_winners)
    async def result(self, interaction: discord.Interaction, winner: Typed) -> None:
        await answer(interaction, partial(actions.submit, winner=winner))


LEAGUES = Feature((LeagueCommands,), {posts.JOIN: answered_by(actions.join)})
