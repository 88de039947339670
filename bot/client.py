"""The Discord client: it registers the commands and keeps the referee and outbox running."""

import asyncio
import hashlib
import json
import sys
from functools import partial
from typing import Any
from weakref import WeakSet

import discord
from discord import app_commands
from discord.backoff import ExponentialBackoff
from discord.ext import commands
from discord.gateway import ReconnectWebSocket

from bot.faults import log, log_fault
from bot.features.battles.commands import BATTLES
from bot.features.campaigns.commands import CAMPAIGNS
from bot.features.club.commands import CLUB
from bot.features.fleets.commands import FLEETS
from bot.features.help.commands import HELP
from bot.features.house_rules.commands import HOUSE_RULES
from bot.features.leagues.commands import LEAGUES
from bot.features.orders.commands import ORDERS
from bot.features.privacy.commands import PRIVACY, Retention
from bot.features.roster.commands import ROSTER
from bot.features.running.commands import RUNNING
from bot.features.table.commands import TABLE
from bot.gateway.access import Access
from bot.gateway.answering import answer, fail
from bot.gateway.blocking import is_blocked, refuse_blocked
from bot.gateway.channels import DiscordChannels
from bot.gateway.mentions import Mentions
from bot.gateway.router import Router
from bot.gateway.throttle import Throttle
from bot.gateway.user_installs import without_user_installs
from bot.posts.compose import compose
from bot.posts.outbox import Outbox
from bot.referee import ratings
from bot.referee.referee import Referee
from bot.referee.upkeep import ownership
from rules.errors import Refusal

# There is no voice, so its libraries are not missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
# Seconds to finish the commands in hand. Docker kills a container 10 after asking it to stop.
_GRACE = 5
FEATURES = (
    BATTLES,
    ORDERS,
    ROSTER,
    RUNNING,
    HELP,
    FLEETS,
    HOUSE_RULES,
    TABLE,
    CAMPAIGNS,
    LEAGUES,
    CLUB,
    PRIVACY,
)


class Tree(app_commands.CommandTree["Navarch"]):
    async def interaction_check(self, interaction: discord.Interaction["Navarch"], /) -> bool:
        return not is_blocked(interaction)

    async def on_error(
        self, interaction: discord.Interaction["Navarch"], error: app_commands.AppCommandError, /
    ) -> None:
        if interaction.response.is_done() or interaction.type.name == "autocomplete":
            log_fault(error, "answering a command")
        else:
            await answer(interaction, partial(fail, error))


class Navarch(commands.AutoShardedBot):
    def __init__(
        self, referee: Referee, adopt: bool = False, blocked: frozenset[int] = frozenset()
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
        )
        self.referee, self._adopt, self.blocked = referee, adopt, blocked
        # Why it has stopped itself, for the host.
        self.refusal: Refusal | None = None
        self.mentions = Mentions()
        self.outbox = Outbox(referee, DiscordChannels(self, self.mentions), compose)
        self.throttle = Throttle()
        self.router = Router(FEATURES)
        self.retention = Retention(self, referee)
        referee.chores.append(partial(ratings.keep_up, referee.store))
        self.access = Access(self, referee, blocked)
        self._listening: asyncio.Task[None] | None = None
        self.answering: WeakSet[asyncio.Task[Any]] = WeakSet()
        self._chores: list[asyncio.Task[None]] = []

    async def setup_hook(self) -> None:
        await ownership.require_owner(self.referee.store, self.application_id or 0, self._adopt)
        cogs = [cog() for feature in FEATURES for cog in feature.cogs]
        for cog in (*cogs, self.retention, self.access):
            await self.add_cog(cog)
        if not (self.application and self.application.user_integration_config):
            without_user_installs(self.tree)
        await self._sync_if_changed()
        chores = (self.outbox.run(), self._make_rounds())
        self._chores = [asyncio.create_task(chore) for chore in chores]

    async def _make_rounds(self) -> None:
        """Claim the database, then run the deadlines and the hourly checks until cancelled."""
        # No deadline may fire before players' commands can arrive.
        await self.wait_until_ready()
        present = [guild.id for guild in self.guilds]
        try:
            await ownership.claim(self.referee.store, self.application_id or 0, present)
        except Refusal as refusal:
            self.refusal, self._stopping = refusal, asyncio.create_task(self.close())
            return
        await self.access.survey()
        await asyncio.gather(
            self.referee.make_rounds(), self.access.keep_surveying(), self.retention.keep_sweeping()
        )

    async def _sync_if_changed(self) -> None:
        """Upload the commands only if they have changed, since Discord rations that."""
        tree = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, tree]).encode()).hexdigest()
        async with self.referee.store.read() as transaction:
            synced = await transaction.meta.get("commands") == digest
            ids = await transaction.meta.get("command ids")
        if not (synced and ids):
            ids = json.dumps({command.name: command.id for command in await self.tree.sync()})
            async with self.referee.store.write() as transaction:
                await transaction.meta.set("commands", digest)
                await transaction.meta.set("command ids", ids)
        self.mentions.learn(self.tree.walk_commands(), json.loads(ids))

    async def connect(self, *, reconnect: bool = True) -> None:
        # discord.py swallows a cancellation that comes while it reconnects, so it gets none.
        self._listening = asyncio.create_task(self._stay_connected(reconnect))
        await asyncio.shield(self._listening)

    async def _stay_connected(self, reconnect: bool) -> None:
        """discord.py gives up if a new socket closes before Discord's greeting, so try again."""
        backoff = ExponentialBackoff()
        while not self.is_closed():
            try:
                await super().connect(reconnect=reconnect)
                return
            except ReconnectWebSocket as lost:
                log.warning("Discord closed a new connection at once. Trying again")
                await asyncio.sleep(backoff.delay())
                if not self.is_closed():
                    await self.shards[lost.shard_id or 0].reconnect()

    async def launch_shards(self) -> None:
        # After one shard's failure, the others are still running.
        if not self.shards:
            await super().launch_shards()

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers", self.user, len(self.guilds))

    async def on_shard_disconnect(self, shard: int) -> None:
        self.referee.cut_off.add(shard)

    async def on_shard_ready(self, shard: int) -> None:
        await self._heard_again(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        await self._heard_again(shard)

    async def _heard_again(self, shard: int) -> None:
        """Before any clock runs, see what became of the games' channels meanwhile."""
        if shard in self.referee.cut_off and self.is_ready():
            await self.access.survey()
        if not self.shards[shard].is_closed():
            self.referee.cut_off.discard(shard)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # The command tree is given it too, and keeps silent if it is blocked.
        if is_blocked(interaction):
            await refuse_blocked(interaction)
        else:
            await self.router.dispatch(interaction)

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            log_fault(error, f"handling {event_method}")

    async def close(self) -> None:
        if asyncio.current_task() is self._listening:
            # discord.py is giving up. Whoever called `connect` closes, if the error reaches them.
            return
        if in_hand := set(self.answering):
            await asyncio.wait(in_hand, timeout=_GRACE)
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*self._chores, return_exceptions=True)
        await self.referee.close()
        await super().close()
