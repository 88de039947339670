"""`/campaign`, and the routes of a campaign's controls."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.features.campaigns import actions, autocomplete, chronicle, controls, lookups
from bot.features.campaigns.war import entering, opening, settling
from bot.features.campaigns.war.entering import Wishes
from bot.features.campaigns.war.series import NOUN
from bot.features.fixtures.actions import go_to_table, only_in, submit
from bot.features.fixtures.hooks import MOST_BATTLE_DAYS
from bot.features.orders.actions import give_orders, ready
from bot.features.running import players
from bot.gateway.answering import answer
from bot.gateway.channels import require_fit
from bot.gateway.options import COVERS, RULESETS, cover_in
from bot.gateway.router import Feature, answered_by
from bot.posts.post import Post
from bot.referee.asker import Asker
from bot.referee.clock.schedule import USUAL
from bot.referee.referee import Referee
from bot.referee.seating.lobby import MOST_SEATS
from bot.referee.seating.new_game import LONGEST_NAME
from rules.campaign.founding import LONGEST_WAR, SIDES, USUAL_SEASONS
from rules.errors import Refusal
from rules.game import Level

_MOST_FACTIONS = len(SIDES)
_OWN = {
    "race": "In Man O' War, the race whose ships your faction builds",
    "fleet": "One of your saved fleets, bought with the starting gold",
    "faction_name": "What your faction is called",
}
Typed = Range[str, 1, 80]
_here = partial(only_in, NOUN)


@app_commands.guild_only()
@app_commands.guild_install()
class CampaignCommands(
    commands.GroupCog, group_name="campaign", group_description="Wage a war of many battles"
):
    @app_commands.command(description="Open a campaign in this channel")
    @app_commands.describe(
        ruleset="The game that its battles are fought in",
        chart="A standard chart, or this server's own. The Aegean, if left out",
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
        **_OWN,
    )
    @app_commands.choices(ruleset=RULESETS, silent=COVERS)
    @app_commands.autocomplete(
        chart=autocomplete.charts,
        side=autocomplete.new_sides,
        race=autocomplete.races,
        fleet=autocomplete.fleets,
    )
    async def new(
        self,
        interaction: discord.Interaction,
        ruleset: str,
        chart: str | None = None,
        factions: Range[int, 2, _MOST_FACTIONS] | None = None,
        race: str = "",
        fleet: str = "",
        faction_name: str = "",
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
                wishes=Wishes(race, fleet, faction_name),
            )
            return await actions.new(referee, asker, design)

        await answer(interaction, work)

    @app_commands.command(description="Take a faction or a free seat, or make yours your own")
    @app_commands.describe(side="The faction. The emptiest, if left out", **_OWN)
    @app_commands.autocomplete(
        side=autocomplete.sides, race=autocomplete.races, fleet=autocomplete.fleets
    )
    async def join(
        self,
        interaction: discord.Interaction,
        side: Typed | None = None,
        race: str = "",
        fleet: str = "",
        faction_name: str = "",
    ) -> None:
        wishes = Wishes(race, fleet, faction_name)
        await answer(interaction, _here(partial(entering.join, typed=side, wishes=wishes)))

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
    @app_commands.autocomplete(ship=autocomplete.ships)
    async def history(
        self, interaction: discord.Interaction, season: int | None = None, ship: Typed | None = None
    ) -> None:
        await answer(interaction, partial(lookups.history, season=season, ship=ship))

    @app_commands.command(description="Hand your side of a battle to the computer")
    async def auto(self, interaction: discord.Interaction) -> None:
        await answer(interaction, actions.offer_to_hand_over)

    @app_commands.command(
        description="Accept a lopsided battle's likely cost, in place of fighting"
    )
    async def accept(self, interaction: discord.Interaction) -> None:
        await answer(interaction, settling.offer)

    @app_commands.command(description="Ask, or agree, to fight a battle on a real table")
    @app_commands.describe(
        off="Go back to playing it by post", mate="Against the computer: who will move its ships"
    )
    async def table(
        self, interaction: discord.Interaction, off: bool = False, mate: discord.User | None = None
    ) -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            if mate and mate.bot:
                raise Refusal("A bot cannot move ships on a table. Name a club-mate.")
            return await go_to_table(referee, asker, not off, mate=mate.id if mate else None)

        await answer(interaction, work)

    @app_commands.command(description="Submit a table battle's sheet for the other side to confirm")
    @app_commands.describe(winner="The faction that won, or draw")
    @app_commands.autocomplete(winner=autocomplete.winners)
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
