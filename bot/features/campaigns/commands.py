"""`/campaign`, and the routes of a campaign's controls."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.features.campaigns import actions, chronicle, controls, lookups
from bot.features.campaigns.war import opening
from bot.features.fixtures.actions import go_to_table, submit
from bot.features.fixtures.finding import require_here
from bot.features.fixtures.hooks import MOST_BATTLE_DAYS
from bot.features.fixtures.table import DRAW
from bot.features.orders.actions import give_orders, ready
from bot.features.running import players
from bot.gateway.answering import Work, answer, asker_of, services
from bot.gateway.channels import require_fit
from bot.gateway.options import COVERS, RULESETS, choices, cover_in, suggested
from bot.gateway.router import Feature, answered_by
from bot.posts.post import Post
from bot.referee.asker import Asker
from bot.referee.lobby import MOST_SEATS, UMPIRE
from bot.referee.new_game import LONGEST_NAME
from bot.referee.referee import Referee
from bot.referee.schedule import USUAL
from rules.campaign.founding import LONGEST_WAR, SIDES, USUAL_FACTIONS, USUAL_SEASONS
from rules.campaign.theatre import theatres
from rules.errors import Refusal
from rules.game import Level
from rules.words import key

_CHARTS = [Choice(name=each.title, value=name) for name, each in theatres().items()]
_MOST_FACTIONS = len(SIDES)
Typed = Range[str, 1, 80]


def _here(work: Work) -> Work:
    """What any game does, but only for a campaign, in its own channel."""

    async def checked(referee: Referee, asker: Asker) -> Post:
        # Holding the player's place, so that /ready cannot overtake their /orders here either.
        async with referee.in_turn(asker), referee.store.read() as transaction:
            await require_here(transaction, asker, "campaign")
        return await work(referee, asker)

    return checked


def _like(typed: str, names: dict[str, str], *others: str) -> list[Choice[str]]:
    pairs = [(f"{name} ({side})", side) for side, name in names.items()]
    pairs += [(other, other) for other in others]
    return choices(pair for pair in pairs if key(typed) in key(pair[0]))


async def _new_sides(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    charts, given = theatres(), interaction.namespace
    theatre = charts.get(given.chart or "") or next(iter(charts.values()))
    homes = theatre.homes.get(given.factions or USUAL_FACTIONS, ())
    names = {side: theatre.places[home].faction for side, home in zip(SIDES, homes, strict=False)}
    return _like(typed, names, UMPIRE)


async def _sides(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    try:
        game = (await services(interaction).referee.look(asker_of(interaction))).game
    except Refusal:
        return []
    return _like(typed, game.summary.sides)


async def _winners(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    # By name, since a faction's letter on the table may not be its letter in the war.
    sides = [each.name.rsplit(" (", 1)[0] for each in await _sides(interaction, "")]
    return _like(typed, {}, *sides, DRAW)


async def _ships(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return await suggested(interaction, lookups.ships_like, typed)


@app_commands.guild_only()
@app_commands.guild_install()
class CampaignCommands(
    commands.GroupCog, group_name="campaign", group_description="Wage a war of many battles"
):
    @app_commands.command(description="Open a campaign in this channel")
    @app_commands.describe(
        ruleset="The game that its battles are fought in",
        chart="The Aegean, if left out",
        factions="3, if left out. Those that nobody takes go to the computer",
        level="How well the computer's factions play. Normal, if left out",
        name="A name for this war",
        side="Your faction, or none as umpire. A, if left out",
        seats="Players to a faction. 1, if left out",
        seasons="How long the war lasts. 8, if left out",
        deadline="For a season's orders, such as 24h or 21:00 Europe/London. 48 hours, if left out",
        battle_deadline="For each turn of a battle. 24 hours, if left out",
        battle_days="After this, the computer finishes a season's battles. 14, if left out",
        silent="What a silent player's ships follow at a deadline. Standing orders, if left out",
        options="For every battle, such as limit=10",
    )
    @app_commands.choices(ruleset=RULESETS, chart=_CHARTS, silent=COVERS)
    @app_commands.autocomplete(side=_new_sides)
    async def new(
        self,
        interaction: discord.Interaction,
        ruleset: str,
        chart: str | None = None,
        factions: Range[int, 2, _MOST_FACTIONS] = USUAL_FACTIONS,
        level: Level = "normal",
        name: Range[str, 1, LONGEST_NAME] | None = None,
        side: Typed | None = None,
        seats: Range[int, 1, MOST_SEATS] = 1,
        seasons: Range[int, 1, LONGEST_WAR] = USUAL_SEASONS,
        deadline: Typed = USUAL,
        battle_deadline: Typed = opening.USUAL_BATTLE_DEADLINE,
        battle_days: Range[int, 1, MOST_BATTLE_DAYS] = opening.USUAL_BATTLE_DAYS,
        silent: str = "standing",
        options: str = "",
    ) -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            await require_fit(interaction, "campaign", threads=True)
            design = opening.CampaignProposal(
                ruleset=ruleset,
                chart=chart,
                factions=factions,
                level=level,
                seasons=seasons,
                name=name or "",
                side=side,
                seats=seats,
                deadline=deadline,
                silence=cover_in(silent) or "standing",
                battle_deadline=battle_deadline,
                battle_days=battle_days,
                options=options,
            )
            return await actions.new(referee, asker, design)

        await answer(interaction, work)

    @app_commands.command(description="Take a faction, or a free seat in one")
    @app_commands.describe(side="The faction. The emptiest, if left out")
    @app_commands.autocomplete(side=_sides)
    async def join(self, interaction: discord.Interaction, side: Typed | None = None) -> None:
        await answer(interaction, _here(partial(players.join, side=side)))

    @app_commands.command(description="Give up your seat")
    async def leave(self, interaction: discord.Interaction) -> None:
        await answer(interaction, _here(players.leave))

    @app_commands.command(description="Go on without empty seats; the computer takes the rest")
    async def start(self, interaction: discord.Interaction) -> None:
        await answer(interaction, _here(players.start))

    @app_commands.command(description="Give secret orders for the season, or see your draft")
    @app_commands.describe(
        text="Such as: A1 sail Delos; Rhodes build 2 triremes", ready="Also post them"
    )
    async def orders(
        self, interaction: discord.Interaction, text: str | None = None, ready: bool = False
    ) -> None:
        work = _here(partial(give_orders, text=text, ready=ready))
        await answer(interaction, work, typed=text or "")

    @app_commands.command(description="Post your orders. The season is played when everyone has")
    async def ready(self, interaction: discord.Interaction) -> None:
        await answer(interaction, _here(ready))

    @app_commands.command(description="Who owes orders, and which battles are being fought")
    async def status(self, interaction: discord.Interaction) -> None:
        await answer(interaction, lookups.status)

    @app_commands.command(description="The chart, with your squadrons and the enemies in sight")
    @app_commands.describe(season="As that season ended. As it is now, if left out")
    async def map(self, interaction: discord.Interaction, season: int | None = None) -> None:
        await answer(interaction, partial(lookups.chart, season=season))

    @app_commands.command(description="The war so far as an animation, as you have seen it")
    async def replay(self, interaction: discord.Interaction) -> None:
        await answer(interaction, chronicle.replay)

    @app_commands.command(description="Each faction's laurels, ports and battles won")
    async def standings(self, interaction: discord.Interaction) -> None:
        await answer(interaction, lookups.standings)

    @app_commands.command(description="The story of the war, of one season, or of a ship of yours")
    @app_commands.describe(season="One season in full, with its dice", ship="A ship of yours")
    @app_commands.autocomplete(ship=_ships)
    async def history(
        self, interaction: discord.Interaction, season: int | None = None, ship: Typed | None = None
    ) -> None:
        await answer(interaction, partial(lookups.history, season=season, ship=ship))

    @app_commands.command(description="Hand your side of a battle to the computer")
    async def auto(self, interaction: discord.Interaction) -> None:
        await answer(interaction, actions.offer_to_hand_over)

    @app_commands.command(description="Ask, or agree, to fight a battle on a real table")
    @app_commands.describe(off="Go back to playing it by post")
    async def table(self, interaction: discord.Interaction, off: bool = False) -> None:
        await answer(interaction, partial(go_to_table, wanted=not off))

    @app_commands.command(description="Submit a table battle's sheet for the other side to confirm")
    @app_commands.describe(winner="The faction that won, or draw")
    @app_commands.autocomplete(winner=_winners)
    async def result(self, interaction: discord.Interaction, winner: Typed) -> None:
        await answer(interaction, partial(submit, winner=winner))

    @app_commands.command(description="Take your faction out of the war")
    async def concede(self, interaction: discord.Interaction) -> None:
        await answer(interaction, _here(players.offer_to_concede))


CAMPAIGNS = Feature(
    (CampaignCommands,),
    {
        "chart": answered_by(lookups.chart),
        "squadrons": answered_by(lookups.squadrons),
        "news": answered_by(lookups.news),
        "suggest": answered_by(actions.suggest),
        **controls.ROUTES,
    },
)
