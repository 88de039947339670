"""`/battle`, `/measure` and `/whatif`, and the routes of a battle's controls."""

from dataclasses import replace
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.features.battles import autocomplete, history, lookups, what_if
from bot.features.battles.opening import controls as opening
from bot.features.battles.opening import joining, panel, rematch
from bot.features.battles.posts import closer_look
from bot.features.battles.preview import REACH
from bot.features.battles.touch import controls
from bot.features.battles.touch.state import ROUTE
from bot.features.fleets.autocomplete import own_fleets
from bot.features.orders.replies import previewed
from bot.features.running import players
from bot.features.running.commands import request
from bot.gateway.answering import answer
from bot.gateway.channels import require_fit
from bot.gateway.options import COVERS, RULESETS, cover_in, units
from bot.gateway.router import Feature, Used, answered_by, show_form
from bot.posts.post import Post
from bot.referee import drafts
from bot.referee.asker import Asker, Stamp
from bot.referee.clock.schedule import USUAL
from bot.referee.referee import Referee
from bot.referee.seating.lobby import MOST_SEATS, UMPIRE, Proposal
from bot.referee.seating.new_game import LONGEST_NAME
from bot.referee.seating.setup import Pitch
from bot.store.tables.players import Request
from rules.battle.what_if import Stance
from rules.errors import Refusal
from rules.fleets.fleet import HIGHEST_LIMIT
from rules.game import Level

_PLACE = "A ship, or a point such as 20,14"
_TURN = "The turn's number. The latest, if left out"


@app_commands.guild_only()
@app_commands.guild_install()
class BattleCommands(commands.GroupCog, group_name="battle", group_description="Fight a battle"):
    @app_commands.command(description="Open a battle in this channel or thread")
    @app_commands.describe(
        ruleset="The game to play. If left out, you set the battle up by touch",
        scenario="The fleets and the chart. A small first battle, if left out",
        name="A name for this battle",
        side="Your side, or none as umpire. A, if left out",
        opponent="Who you play. Another player, unless you give a level",
        level="How well the computer plays. Normal, if left out",
        invite="Keep the other side for this player. As umpire, side B",
        invite_a="As umpire: keep side A for this player",
        seats="Players a side. 1, if left out",
        deadline="Such as 24h, 2 days, 21:00 Europe/London or none. 48 hours, if left out",
        silent="What a silent player's ships follow at the deadline. Standing orders, if left out",
        options="Changes to the scenario, such as limit=10 or deploy=players",
        points="Instead of a scenario: each side brings a fleet of up to this many points",
        fleet="Your saved fleet. One is raised for you, if left out",
        chart="With points or a fleet: the waters to fight in. Any, if left out",
    )
    @app_commands.rename(invite_a="invite-a")
    @app_commands.choices(ruleset=RULESETS, silent=COVERS)
    @app_commands.autocomplete(
        scenario=autocomplete.scenarios, fleet=own_fleets, chart=autocomplete.charts
    )
    async def new(
        self,
        interaction: discord.Interaction,
        ruleset: str = "",
        scenario: str | None = None,
        name: Range[str, 1, LONGEST_NAME] | None = None,
        side: Literal["A", "B", "umpire"] | None = None,
        opponent: Literal["player", "computer"] | None = None,
        level: Level | None = None,
        invite: discord.User | None = None,
        invite_a: discord.User | None = None,
        seats: Range[int, 1, MOST_SEATS] = 1,
        deadline: Range[str, 1, 80] = USUAL,
        options: str = "",
        silent: str = "standing",
        points: Range[int, 1, HIGHEST_LIMIT] | None = None,
        fleet: str | None = None,
        chart: str | None = None,
    ) -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            if any(guest and guest.bot for guest in (invite, invite_a)):
                raise Refusal(opening.NO_BOTS)
            proposal = Proposal(
                kind=ruleset,
                scenario=scenario,
                name=name,
                options=options,
                side=side or (UMPIRE if invite_a else None),
                seats=seats,
                computer=opponent == "computer" if opponent else bool(level and not invite),
                level=level or "normal",
                deadline=deadline,
                silence=cover_in(silent) or "standing",
                invite=invite.id if invite else None,
                invite_a=invite_a.id if invite_a else None,
                pitch=Pitch(points, chart, fleet) if points or chart or fleet else None,
            )
            return await opening.propose(interaction, referee, asker, proposal)

        await answer(interaction, work)

    @app_commands.command(description="Take a free seat in this battle")
    @app_commands.describe(
        side="The side to join. The emptier one, if left out",
        fleet="Your saved fleet, in a battle with a points limit",
    )
    @app_commands.autocomplete(fleet=own_fleets)
    async def join(
        self,
        interaction: discord.Interaction,
        side: Literal["A", "B"] | None = None,
        fleet: str | None = None,
    ) -> None:
        await answer(interaction, partial(joining.join, side=side, fleet=fleet))

    @app_commands.command(description="Give up your seat")
    async def leave(self, interaction: discord.Interaction) -> None:
        await answer(interaction, players.leave)

    @app_commands.command(description="Go on without empty seats; the computer takes an empty side")
    async def start(self, interaction: discord.Interaction) -> None:
        await answer(interaction, players.start)

    @app_commands.command(description="Who is playing, and who owes orders by when")
    async def status(self, interaction: discord.Interaction) -> None:
        await answer(interaction, players.status)

    @app_commands.command(description="The map after any turn, whole or zoomed in on a ship")
    @app_commands.describe(turn=_TURN, ship="The ship to zoom in on")
    @app_commands.autocomplete(ship=units)
    async def map(
        self, interaction: discord.Interaction, turn: int | None = None, ship: str | None = None
    ) -> None:
        await answer(interaction, partial(lookups.chart, turn=turn, ship=ship))

    @app_commands.command(description="Everything that happened in a turn, with every die")
    @app_commands.describe(turn=_TURN)
    async def report(self, interaction: discord.Interaction, turn: int | None = None) -> None:
        await answer(interaction, partial(lookups.report, turn=turn))

    @app_commands.command(name="list", description="Your battles, those waiting on you first")
    async def mine(self, interaction: discord.Interaction) -> None:
        await answer(interaction, history.my_battles)

    @app_commands.command(description="An animation of one turn, or of the whole battle")
    @app_commands.describe(turn="The turn's number. The whole battle, if left out")
    async def replay(self, interaction: discord.Interaction, turn: int | None = None) -> None:
        await answer(interaction, lambda referee, asker: history.replay(referee, asker, turn))

    @app_commands.command(description="This battle as a JSON file, with only what you may see")
    async def export(self, interaction: discord.Interaction) -> None:
        await answer(interaction, history.export)

    @app_commands.command(description="Wins and losses in this server")
    @app_commands.describe(player="One player's record. Everyone's, if left out")
    async def record(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        who = player.id if player else None
        await answer(interaction, lambda referee, asker: history.record(referee, asker, who))

    @app_commands.command(description="Give the battle to the other side")
    async def concede(self, interaction: discord.Interaction) -> None:
        await answer(interaction, players.offer_to_concede)

    @app_commands.command(description="Offer the other side a draw")
    async def draw(self, interaction: discord.Interaction) -> None:
        await request(interaction, Request("agreed draw"))


class MeasureCommand(commands.Cog):
    @app_commands.command(description="Range, bearing and the turn needed")
    @app_commands.rename(start="from", end="to")
    @app_commands.describe(start=_PLACE, end=_PLACE)
    @app_commands.autocomplete(start=units, end=units)
    @app_commands.guild_only()
    async def measure(self, interaction: discord.Interaction, start: str, end: str) -> None:
        await answer(interaction, partial(lookups.measured, start=start, end=end))


class WhatIfCommand(commands.Cog):
    @app_commands.command(description="See your draft played against trial orders for the enemy")
    @app_commands.describe(
        enemy="What the whole fleet does. It comes on, if you give nothing",
        text="Trial orders for the enemy's ships, such as: B1 ram A2; B2 port 45, ahead full",
    )
    @app_commands.guild_only()
    async def whatif(
        self, interaction: discord.Interaction, enemy: Stance | None = None, text: str = ""
    ) -> None:
        await answer(interaction, partial(what_if.tried, stance=enemy, text=text), typed=text)


async def _stance_pressed(interaction: discord.Interaction, used: Used) -> None:
    work = partial(what_if.tried, stance=what_if.stance_in(used.about[0]))
    await answer(interaction, work, used.stamp, shown="in place")


async def _trial_pressed(interaction: discord.Interaction, used: Used) -> None:
    await show_form(interaction, what_if.form(used.stamp))


async def _trial_typed(interaction: discord.Interaction, used: Used) -> None:
    text = used.values[0]
    await answer(interaction, partial(what_if.tried, text=text), used.stamp, typed=text)


async def _join_pressed(interaction: discord.Interaction, used: Used) -> None:
    await answer(interaction, partial(joining.press_join, side=used.about[0]), used.stamp)


async def _rematch_pressed(interaction: discord.Interaction, used: Used) -> None:
    async def work(referee: Referee, asker: Asker) -> Post:
        await require_fit(interaction, "battle")
        return await rematch.offer(referee, asker)

    await answer(interaction, work, used.stamp)


async def _fleet_picked(interaction: discord.Interaction, used: Used) -> None:
    game_id, rewinds, side = used.about

    async def work(referee: Referee, asker: Asker) -> Post:
        asker = replace(asker, stamp=Stamp(int(game_id), 0, int(rewinds)))
        return await joining.with_picked(referee, asker, side, used.values[0])

    await answer(interaction, work, shown="in place")


async def _reach_pressed(interaction: discord.Interaction, used: Used) -> None:
    async def work(referee: Referee, asker: Asker) -> Post:
        return await previewed(referee, await drafts.show(referee, asker), page=used.about[0])

    await answer(interaction, work, used.stamp, shown="in place")


async def _fight_picked(interaction: discord.Interaction, used: Used) -> None:
    await answer(interaction, partial(closer_look.close_up, number=int(used.values[0])), used.stamp)


BATTLES = Feature(
    (BattleCommands, MeasureCommand, WhatIfCommand),
    {
        "touch": controls.open_panel,
        ROUTE: controls.pressed,
        REACH: _reach_pressed,
        what_if.ROUTE: _stance_pressed,
        what_if.TYPE: _trial_pressed,
        what_if.TYPED: _trial_typed,
        panel.ROUTE: opening.pressed,
        "join": _join_pressed,
        "bring": _fleet_picked,
        "rematch": _rematch_pressed,
        closer_look.CLOSER: _fight_picked,
        closer_look.WATCH: answered_by(closer_look.watch),
        "roster": answered_by(lookups.roster),
        "report": answered_by(partial(lookups.report, turn=None)),
    },
)
